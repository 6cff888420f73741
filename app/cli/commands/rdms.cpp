#include "app/cli/figure_options.h"
#include "app/cli/vectors_options.h"
#include "core/figure/rdm_figures.h"
#include "core/io/benchmarks/read_rdms.h"
#include "core/steps/common/evaluation_data.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

class RdmsCommand final : public Command {
    void declare(Arguments& arguments) override {
        arguments.add("VECTORS", paths_, "Files of vectors, or MODELs");
        arguments.addOutputFile("-o,--output", output_, "The figure: .pdf, .svg, .png or .csv").setRequired();
        arguments.add("--rdm", participants_, "A file or directory of RDMs, shown as their mean. May be repeated")
            .setValueName("PATH");
        reading_.declare(arguments, listParameters(describeRdmReading));
        const Option items = arguments.add("--items", items_, "The words to show, with an optional column \"category\"")
                                 .setValueName("FILE");
        arguments.add("-n,--count", count_, "Or so many of the first that all share. Default: 60")
            .setRange(3, maxVisibleRdmWords)
            .setExcluded(items);
        arguments.addChoice("--order", layout_.order, rdmOrderNames, "Default: given");
        arguments.addFlag("--distances", distances_, "Show distances, instead of their percentiles within each RDM");
        arguments.addFlag("--no-difference", withoutDifference_, "Leave out the first RDM minus the second");
        arguments.addFlag("--second-level", secondLevel_, "Draw the correlations among all models and participants");
        vectors_.declare(arguments);
        figures_.declare(arguments);
    }

    CommandOutput run(Session& session) override {
        if (paths_.empty() && participants_.empty())
            throw UsageError("specify VECTORS, or --rdm PATH");
        const std::vector<RdmSource> sources = readSources(session);
        const std::vector<CategorisedWord> words =
            items_.empty() ? findFirstSharedWords(sources, count_) : readCategorisedWords(items_, session.getTask());
        layout_.percentiles = !distances_;
        layout_.difference = !withoutDifference_;
        const auto [figure, note] = secondLevel_ ? compareSources(sources, sources, words, session.getTask())
                                                 : compareRdms(sources, words, layout_, session.getTask());
        figures_.writeFile(figure, output_);

        Json rows = Json::array();
        for (const Category& row : getPanels(figure).front().x.categories)
            rows.push_back(row.label);
        return {{{"order", rows}, {"note", note}}, fmt::format("Wrote {}: {}\n", output_.string(), note)};
    }

    std::vector<RdmSource> readSources(Session& session) const {
        std::vector<Input> models = vectors_.loadNormalized(paths_, session);
        shortenNames(models);
        std::vector<RdmSource> sources;
        for (const Input& model : models)
            sources.push_back({model.name, model.result->vectors});
        const EvaluationData reading = readArguments(describeRdmReading, reading_.getArguments());
        for (const std::filesystem::path& path : participants_) {
            std::vector<Rdm> rdms =
                readRdms(expandDirectories({&path, 1}), reading.getRdmOptions(), session.getTask()).rdms;
            RdmSource mean{rdms.front().group + ", mean"};
            for (Rdm& rdm : rdms) {
                const auto participant = std::make_shared<const Rdm>(std::move(rdm));
                if (secondLevel_ || rdms.size() == 1)
                    sources.push_back({participant->group + ' ' + participant->name, {}, {participant}});
                else
                    mean.participants.push_back(participant);
            }
            if (!mean.participants.empty())
                sources.push_back(std::move(mean));
        }
        return sources;
    }

    std::vector<std::filesystem::path> paths_;
    std::vector<std::filesystem::path> participants_;
    std::filesystem::path items_;
    std::filesystem::path output_;
    ParameterOptions reading_;
    RdmLayout layout_;
    std::size_t count_ = 60;
    bool distances_ = false;
    bool withoutDifference_ = false;
    bool secondLevel_ = false;
    VectorsOptions vectors_;
    FigureOptions figures_;
};

} // namespace

extern const CommandEntry rdmsEntry{"rdms", "Draw the RDMs of models and participants", makeCommand<RdmsCommand>};

} // namespace sparselens
