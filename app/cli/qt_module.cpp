#include "app/cli/qt_module.h"

#include "core/base/error.h"
#include "core/base/system.h"

namespace sparselens {

const QtServices& loadQtServices() {
    try {
        return *reinterpret_cast<const QtServices* (*)()>(
            loadModuleFunction("sparselens_qt", "sparselensQtServices"))();
    } catch (const Error& error) {
        throw Error(std::string("the window, figures and downloads require the Qt module, which cannot be loaded: ") +
                    error.what());
    }
}

} // namespace sparselens
