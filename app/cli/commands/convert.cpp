#include "app/cli/vectors_options.h"
#include "app/cli/vectors_output.h"

namespace sparselens {
namespace {

class ConvertCommand final : public Command {
    void declare(Arguments& arguments) override {
        arguments.add("VECTORS", path_, "A file of vectors, or a MODEL").setRequired();
        output_.declare(arguments, "OUT");
        arguments.addChoice("--pool", pooling_, poolingNames,
                            "Make one vector of each word's rows, before normalising");
        options_.declare(arguments);
    }

    CommandOutput run(Session& session) override {
        output_.check(session);
        return output_.write(*loadPooled(path_,
                                         pooling_.transform([](Pooling pooling) { return PoolSettings{pooling}; }),
                                         options_, session),
                             session);
    }

    std::filesystem::path path_;
    std::optional<Pooling> pooling_;
    VectorsOptions options_;
    VectorsOutput output_;
};

} // namespace

extern const CommandEntry convertEntry{"convert", "Write vectors in another format", makeCommand<ConvertCommand>};

} // namespace sparselens
