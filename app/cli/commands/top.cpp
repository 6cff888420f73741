#include "app/cli/figure_options.h"
#include "app/cli/label_options.h"
#include "app/cli/vectors_options.h"
#include "core/base/index_lists.h"
#include "core/base/text.h"
#include "core/figure/model_figures.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

class TopCommand final : public Command {
    void declare(Arguments& arguments) override {
        arguments.add("MODEL", path_, "A MODEL, or any file of vectors").setRequired();
        arguments.add("-n,--count", count_, "Words a dimension. Default: 10").setRange(1);
        arguments.add("-d,--dimension", dimensions_, "Only this dimension, from 0. May be repeated");
        arguments.addOutputFile("-o,--output", output_, "A figure of those dimensions: .pdf, .svg, .png or .csv");
        labels_.declare(arguments);
        vectors_.declare(arguments);
        figures_.declare(arguments);
    }

    CommandOutput run(Session& session) override {
        if (!output_.empty() && dimensions_.empty())
            throw UsageError("specify the dimensions to draw with --dimension N");
        const EmbeddingPtr vectors = vectors_.loadNormalized({&path_, 1}, session).front().result->vectors;
        const std::vector<Ranking> top = topWords(*vectors, count_);
        const std::vector<std::size_t> active = countActiveWords(*vectors);
        const std::map<std::size_t, std::string> labels = labels_.getLabels(*vectors);
        CommandOutput commandOutput;
        if (dimensions_.empty())
            dimensions_ = makeIndexRange<std::size_t>(top.size());
        for (const std::size_t dimension : dimensions_) {
            if (dimension >= top.size())
                throw Error(path_.string(),
                            fmt::format("its dimensions are 0 to {}, not {}", top.size() - 1, dimension));
            Json entry{{"index", dimension},
                       {"active_words", active[dimension]},
                       {"words", Json::array()},
                       {"values", Json::array()}};
            for (const auto [row, value] : top[dimension]) {
                entry["words"].push_back(sanitizeUtf8(vectors->words()[row]));
                entry["values"].push_back(value);
            }
            if (labels.contains(dimension))
                entry["label"] = labels.at(dimension);
            commandOutput.json["dimensions"].push_back(std::move(entry));
            commandOutput.text +=
                fmt::format("{:>4}  {}{}\n", dimension, labels.contains(dimension) ? labels.at(dimension) + ": " : "",
                            top[dimension].empty() ? "(unused)" : listWords(vectors->words(), top[dimension], count_));
        }
        if (!output_.empty()) {
            Figure figure = makeDimensionsFigure(*vectors, top, dimensions_);
            for (std::size_t panel = 0; panel < dimensions_.size(); ++panel) {
                if (labels.contains(dimensions_[panel]))
                    figure.panels[panel].title = labels.at(dimensions_[panel]);
            }
            figures_.writeFile(figure, output_);
        }
        return commandOutput;
    }

    std::filesystem::path path_;
    std::size_t count_ = 10;
    std::vector<std::size_t> dimensions_;
    std::filesystem::path output_;
    LabelOptions labels_;
    VectorsOptions vectors_;
    FigureOptions figures_;
};

} // namespace

extern const CommandEntry topEntry{"top", "List each dimension's top words", makeCommand<TopCommand>};

} // namespace sparselens
