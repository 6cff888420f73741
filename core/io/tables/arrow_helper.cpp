#include "core/io/tables/arrow_helper.h"

#include "core/base/error.h"

#include <cstdlib>

namespace sparselens {
namespace {

std::filesystem::path getArrowHelperPath() {
    if (const char* specified = std::getenv("SPARSELENS_ARROW"))
        return specified;
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() /
           "lib/sparselens/sparselens-arrow";
}

std::filesystem::path requireArrowHelper(const std::string& file) {
    if (!isArrowHelperInstalled())
        throw Error(file,
                    "Parquet and Arrow files need Apache Arrow, which this build lacks. Install micromamba, mamba or "
                    "conda and run installer/run again, which then takes libarrow and libparquet from conda-forge");
    return getArrowHelperPath();
}

} // namespace

bool isArrowHelperInstalled() {
    std::error_code ignored;
    return std::filesystem::is_regular_file(getArrowHelperPath(), ignored);
}

ArrowHelper::ArrowHelper(std::string file, std::vector<std::string> arguments)
    : reader([this](std::span<char> bytes) {
          if (!process_.read(bytes))
              throw Error(file_, "Apache Arrow terminated while it processed the file, which may be damaged");
      }),
      writer([this](std::span<char> bytes) {
          // A helper that stops reading has sent a Failure or has terminated, and either throws.
          while (!process_.write({bytes.data(), bytes.size()}))
              receiveMessage();
      }),
      file_(std::move(file)), process_(requireArrowHelper(file_), std::move(arguments)) {}

ArrowMessage ArrowHelper::receiveMessage() {
    ArrowMessage message{};
    reader.transfer(message);
    if (message != ArrowMessage::Failure)
        return message;
    std::string shard;
    std::string cause;
    reader.transfer(shard);
    reader.transfer(cause);
    throw shard.empty() ? Error(file_, cause) : Error(file_, shard, cause);
}

} // namespace sparselens
