#include "app/cli/label_options.h"
#include "app/cli/report_output.h"
#include "app/cli/vectors_options.h"
#include "core/figure/view_reports.h"
#include "core/figure/word_figures.h"
#include "core/inspect/dimensions.h"
#include "core/io/vectors/word_list.h"
#include "core/steps/common/model_inputs.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

/// Draws one figure of some words in one space.
class WordFigureCommand : public Command {
protected:
    virtual void declareFigure(Arguments& arguments) = 0;
    [[nodiscard]] virtual NotedFigure draw(const EmbeddingPtr& vectors, std::span<const std::string> names,
                                           const TaskContext& task) const = 0;

    std::vector<std::string> words_;

private:
    void declare(Arguments& arguments) final {
        arguments.add("MODEL", path_, "A MODEL, or any file of vectors").setRequired();
        arguments.add("WORD", words_, "The words to show");
        arguments.add("--items", items_, "A file of further words").setValueName("FILE");
        arguments.addOutputFile("-o,--output", output_, "The figure: .pdf, .svg, .png or .csv").setRequired();
        declareFigure(arguments);
        labels_.declare(arguments);
        vectors_.declare(arguments);
        figures_.declare(arguments);
    }

    CommandOutput run(Session& session) final {
        const Lexicon listed = items_.empty() ? Lexicon() : readWordList(items_, {}, session.getTask()).rows.labels;
        for (std::size_t i = 0; i < listed.size(); ++i)
            words_.emplace_back(listed[i]);
        const EmbeddingPtr vectors = vectors_.loadNormalized({&path_, 1}, session).front().result->vectors;
        const auto [figure, note] = draw(vectors, labels_.getNames(*vectors), session.getTask());
        figures_.writeFile(figure, output_);
        return {{{"note", note}}, fmt::format("Wrote {}: {}\n", output_.string(), note)};
    }

    std::filesystem::path path_;
    std::filesystem::path items_;
    std::filesystem::path output_;
    LabelOptions labels_;
    VectorsOptions vectors_;
    FigureOptions figures_;
};

struct HeatmapCommand final : WordFigureCommand {
    void declareFigure(Arguments& arguments) override {
        arguments.add("-n,--count", count, "Of dimensions. Default: 20").setRange(1);
    }
    [[nodiscard]] NotedFigure draw(const EmbeddingPtr& vectors, std::span<const std::string> names,
                                   const TaskContext&) const override {
        return makeWordHeatmap(*vectors, words_, names, count);
    }

    std::size_t count = 20;
};

struct PairCommand final : WordFigureCommand {
    void declareFigure(Arguments&) override {}
    [[nodiscard]] NotedFigure draw(const EmbeddingPtr& vectors, std::span<const std::string> names,
                                   const TaskContext&) const override {
        if (words_.size() != 2)
            throw UsageError("this command requires 2 words");
        const Figure figure = makeWordPairFigure(*vectors, words_[0], words_[1], names);
        return {figure, figure.title};
    }
};

struct MapCommand final : WordFigureCommand {
    void declareFigure(Arguments& arguments) override {
        arguments.add("-x", x, "A dimension like 12, or a principal component. Default: pc1");
        arguments.add("-y", y, "Likewise. Default: pc2");
        arguments.add("-n,--count", count, "Of words, if none is given. Default: 1000").setRange(1, maxMappedWords);
    }
    [[nodiscard]] NotedFigure draw(const EmbeddingPtr& vectors, std::span<const std::string> names,
                                   const TaskContext& task) const override {
        const WordMap map = mapWords(vectors, words_, count, {parseMapAxis(x), parseMapAxis(y)}, names, task);
        return {makeWordMapFigure(map), map.note};
    }

    std::string x = "pc1";
    std::string y = "pc2";
    std::size_t count = 1000;
};

class ViewsCommand final : public Command {
    void declare(Arguments& arguments) override {
        arguments.add("MODEL", path_, "A joint model").setRequired();
        arguments.add("VECTORS", paths_, "Those that it was fitted to").setRequired();
        labels_.declare(arguments);
        output_.declare(arguments);
        vectors_.declare(arguments);
    }

    CommandOutput run(Session& session) override {
        const Input input = loadInput(path_, {}, session);
        const Model& model = getModel(input);
        if (model.views.size() < 2)
            throw Error(input.name, "it has 1 modality, and this command requires a joint model");
        vectors_.checkNormalization(model, paths_.size());
        std::vector<Input> views = findFittedViews(model, vectors_.load(paths_, session));
        shortenNames(views);
        const std::vector<Ranking> top = topWords(*model.codes, coherenceCandidates);
        std::vector<std::string> names;
        std::vector<Coherence> coherence;
        for (const Input& view : views) {
            coherence.push_back(computeViewCoherence(*view.result->vectors, model.views[names.size()].normalizer,
                                                     model.codes->words(), top, session.getTask()));
            names.push_back(view.name);
        }
        Report report = makeModalityReport(names, coherence, labels_.getNames(*model.codes));
        Json json{{"views", names}};
        for (std::size_t dimension = 0; dimension < top.size(); ++dimension)
            json["belongs_to"].push_back(report.tables.front().formatCellAt(dimension, 2));
        return output_.finish(json, report.tables, [&] { return report; }, session);
    }

    std::filesystem::path path_;
    std::vector<std::filesystem::path> paths_;
    LabelOptions labels_;
    ReportOutput output_;
    VectorsOptions vectors_;
};

} // namespace

extern const std::array<CommandEntry, 5> showEntries{{
    {"show", "Draw words and dimensions"},
    {"show heatmap", "Words by their largest dimensions", makeCommand<HeatmapCommand>},
    {"show pair", "Compare two words", makeCommand<PairCommand>},
    {"show map", "Words on two dimensions or principal components", makeCommand<MapCommand>},
    {"show views", "Which modality each dimension of a joint model belongs to", makeCommand<ViewsCommand>},
}};

} // namespace sparselens
