// sparselens-arrow: reads Parquet and Arrow files and writes Parquet for Sparselens, which starts it and exchanges the
// messages of core/io/tables/arrow_protocol.h with it.
// Usage: sparselens-arrow read DIRECTORY FILE... | sparselens-arrow write FILE

#include "app/modules/arrow/commands.h"

#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
    using namespace sparselens;
    // Neither can fail unless Sparselens has terminated.
    StandardChannel input([](std::span<char> bytes) {
        if (std::fread(bytes.data(), 1, bytes.size(), stdin) != bytes.size())
            std::_Exit(EXIT_FAILURE);
    });
    StandardChannel output([](std::span<char> bytes) {
        if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size())
            std::_Exit(EXIT_FAILURE);
    });
    try {
        if (argc >= 4 && std::string_view(argv[1]) == "read") {
            sendFiles(argv[2], {argv + 3, argv + argc}, output);
        } else if (argc == 3 && std::string_view(argv[1]) == "write") {
            receiveParquet(argv[2], input);
            output.send(ArrowMessage::End);
        } else {
            std::fputs("This helper is started by sparselens.\n", stderr);
            return EXIT_FAILURE;
        }
    } catch (const ShardError& error) {
        output.send(ArrowMessage::Failure, std::string(error.shard), std::string(error.what()));
    } catch (const std::exception& error) {
        output.send(ArrowMessage::Failure, std::string(), std::string(error.what()));
    }
    return EXIT_SUCCESS;
}
