#include "core/base/version.h"

namespace sparselens {

std::string_view getVersion() {
    return SPARSELENS_VERSION;
}

} // namespace sparselens
