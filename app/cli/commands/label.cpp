#include "app/cli/label_options.h"
#include "app/cli/vectors_options.h"
#include "core/base/text.h"
#include "core/eval/diagnostics/carry_over.h"
#include "core/eval/label_suggestions.h"
#include "core/inspect/dimensions.h"
#include "core/io/annotation_file.h"
#include "core/io/benchmarks/read_norms.h"
#include "core/io/bytes/output.h"
#include "core/steps/common/evaluation_data.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

class LabelCommand final : public Command {
    void declare(Arguments& arguments) override {
        arguments.add("MODEL", path_, "A MODEL, or any file of vectors").setRequired();
        arguments.addOutputSet("-o,--output", output_, "The table of labels to write").setValueName("FILE");
        labels_.declare(arguments);
        arguments.add("--from", source_, "Carry --dimension-labels over from this model. It counts as the second input")
            .setValueName("MODEL2");
        arguments.add("--least", min_, "The correlation from which a label is carried over. Default: 0.7")
            .setRange(0, 1);
        arguments.add("--norms", norms_, "Property norms, which suggest labels for dimensions without one")
            .setValueName("FILE");
        reading_.declare(arguments, listParameters(describeNormsReading));
        vectors_.declare(arguments);
    }

    CommandOutput run(Session& session) override {
        if (!output_.empty())
            session.getOutputGuard().reserveAnnotationFile(output_);
        const std::vector<Input> inputs =
            vectors_.loadNormalized(source_.empty() ? std::vector{path_} : std::vector{path_, source_}, session);
        const EmbeddingPtr& vectors = inputs.front().result->vectors;
        Annotations annotations = labels_.getAnnotations(*inputs.back().result->vectors);
        if (!source_.empty() && annotations.empty())
            throw UsageError("--from needs that model's labels, as --dimension-labels FILE");
        if (!source_.empty())
            annotations =
                transferAnnotations(annotations, *inputs.back().result->vectors, *vectors, min_, session.getTask());
        if (!norms_.empty())
            addSuggestions(annotations, vectors, session);

        const std::vector<std::string> top = listTopWordTexts(*vectors, annotatedTopWords);
        if (!output_.empty()) {
            const std::string table = formatAnnotationsCsv(annotations, top);
            checkAnnotationsPreserved(output_, table);
            writeFile(output_, table);
        }
        CommandOutput commandOutput{{{"labels", Json::array()}}, {}};
        for (const auto& [dimension, annotation] : annotations) {
            const auto& [label, tags, note] = annotation;
            commandOutput.json["labels"].push_back(
                {{"dimension", dimension}, {"label", label}, {"tags", tags}, {"note", note}});
            commandOutput.text += fmt::format("{:>4}  {}{}: {}\n", dimension, label,
                                              note.empty() ? "" : " (" + note + ')', top[dimension]);
        }
        commandOutput.text +=
            fmt::format("Annotated: {} of {}\n", annotations.size(), formatCount(top.size(), "dimension"));
        return commandOutput;
    }

    void addSuggestions(Annotations& annotations, const EmbeddingPtr& vectors, Session& session) const {
        const EvaluationData reading = readArguments(describeNormsReading, reading_.getArguments());
        const LoadedNorms loaded = readNorms(norms_, reading.getNormsOptions(), session.getTask());
        session.warn(loaded.warnings, norms_.string());
        acceptSuggestions(annotations, suggestLabels({path_.string(), vectors}, loaded.norms, session.getTask()));
    }

    std::filesystem::path path_;
    std::filesystem::path output_;
    std::filesystem::path source_;
    std::filesystem::path norms_;
    double min_ = dimensionMatchThreshold;
    ParameterOptions reading_;
    LabelOptions labels_;
    VectorsOptions vectors_;
};

} // namespace

extern const CommandEntry labelEntry{"label", "Write, carry over and suggest labels of dimensions",
                                     makeCommand<LabelCommand>};

} // namespace sparselens
