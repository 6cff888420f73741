#include "core/steps/sweep/sweep_runs.h"

#include "core/base/text.h"
#include "core/eval/diagnostics/dist_ratio.h"
#include "core/eval/diagnostics/matching.h"
#include "core/eval/diagnostics/reconstruction.h"
#include "core/factor/encode.h"
#include "core/io/hash.h"
#include "core/numeric/correlation.h"
#include "core/steps/brain/brain_step.h"
#include "core/steps/common/dimension_reports.h"
#include "core/steps/common/evaluation_step.h"
#include "core/steps/common/model_inputs.h"
#include "core/steps/norms/norms_step.h"
#include "core/steps/registry.h"
#include "core/steps/similarity/similarity_step.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

using NamedScores = std::vector<std::pair<std::string, Json>>;

FitOptions makeSweptOptions(const SweepSettings& settings, std::size_t dimensions, const CodingRule& rule) {
    FitOptions options;
    options.dimensions = dimensions;
    if (const auto* limit = std::get_if<ActiveLimit>(&rule))
        options.active = limit->count;
    else
        options.lambda = std::get<L1Penalty>(rule).lambda;
    options.lexicon = settings.lexicon;
    return options;
}

/// The number of coding rules before the first lambda that is too large for the data. A trial fit is rejected as the
/// full one is.
std::size_t countUsableRules(const SweepSettings& settings, std::span<const FitView> views, const TaskContext& task) {
    if (!settings.activeCounts.empty())
        return settings.activeCounts.size();
    for (std::size_t count = settings.lambdas.size(); count > 1; --count) {
        FitOptions trial = makeSweptOptions(settings, 1, L1Penalty{settings.lambdas[count - 1]});
        trial.maxIterations = 1;
        try {
            fit(views, trial, {task.stop, {}});
            return count;
        } catch (const Error&) {
            continue;
        }
    }
    return 1;
}

void requirePoint(std::size_t point, std::size_t points) {
    if (point >= points)
        throw Error(fmt::format("the sweep's points are 0 to {}, not {}", points - 1, point));
}

NamedScores computeHeadlineScores(const std::string& kind, const Json& report) {
    if (kind == normsKind.name) {
        const NormsReport norms = report;
        return {{"F1, " + norms.norms, norms.scores.front().f1}};
    }
    if (kind == brainKind.name) {
        const BrainEstimates mean = report.get<BrainReport>().groups.back().scores.front();
        return {{"2 vs. 2", mean.twoVsTwo.value}, {"RSA", mean.rsa.value}};
    }
    NamedScores scores;
    for (const PairSetScores& dataset : report.get<SimilarityReport>().datasets)
        scores.emplace_back("ρ, " + dataset.name, dataset.spearman.front().value);
    return scores;
}

class Sweep {
public:
    Sweep(SweepSettings settings, std::span<const Input> inputs, const TaskContext& task)
        : settings_(std::move(settings)), views_(makeFitViews(settings_.views, inputs)), task_(task),
          quiet_{task.stop, {}} {}

    Result run() {
        result_.report["points"] = Json::array();
        for (const FitView& view : views_)
            result_.report["normalize"].push_back(getName(view.resolveNormalization()));
        for (const std::size_t dimensions : settings_.dimensions) {
            std::vector<ResultPtr> bySeed(settings_.seeds);
            for (const CodingRule& rule : settings_.listCodingRules()) {
                if (!fitEachSeed(dimensions, rule, bySeed))
                    break;
                for (std::size_t seed = 0; seed < bySeed.size(); ++seed)
                    addPoint(bySeed[seed], bySeed.size() > 1 ? bySeed[(seed + 1) % bySeed.size()] : nullptr);
            }
        }
        result_.report["fits"] = result_.report["points"].size();
        return std::move(result_);
    }

private:
    /// Replaces the models of the previous rule. A lambda too large for the data ends its series, unless it is the
    /// first.
    bool fitEachSeed(std::size_t dimensions, const CodingRule& rule, std::vector<ResultPtr>& bySeed) {
        FitOptions options = makeSweptOptions(settings_, dimensions, rule);
        const std::size_t all = settings_.listCodingRules().size() * settings_.dimensions.size() * settings_.seeds;
        for (ResultPtr& model : bySeed) {
            task_.report("Fitting", double(result_.report["points"].size() + options.seed) / double(all));
            try {
                model = std::make_shared<const Result>(makeModelResult(
                    fit(views_, options, quiet_, {.warmStart = model ? model->model.get() : nullptr}).model, {}));
            } catch (const Error& error) {
                if (!model)
                    throw;
                result_.warnings.push_back(
                    {formatCount(dimensions, "dimension"), fmt::format("stopped early: {}", error.what())});
                return false;
            }
            ++options.seed;
        }
        return true;
    }

    NamedScores computePointScores(const ResultPtr& fitted, const ResultPtr& otherSeed) {
        std::vector<EmbeddingPtr> vectors;
        std::ranges::transform(views_, std::back_inserter(vectors), &FitView::vectors);
        const auto intrusion = computeMeanWithInterval(computeDistRatios(*fitted->vectors, 0, quiet_));
        NamedScores scores{{"Error", computeResiduals(*fitted->model, vectors, quiet_).overall},
                           {"DistRatio", intrusion ? Json(intrusion->value) : Json()}};
        if (otherSeed) {
            const Matching matching = matchColumns(*fitted->vectors, *otherSeed->vectors, quiet_);
            double sum = 0;
            for (std::size_t dimension = 0; dimension < matching.partners.size(); ++dimension)
                sum += matching.computeStrength(dimension);
            scores.emplace_back("Reproducibility", sum / double(matching.partners.size()));
        }
        const Input model{fitted->model->options.active
                              ? fmt::format("the model at K {}", *fitted->model->options.active)
                              : fmt::format("the model at lambda {}", fitted->model->getLambda()),
                          fitted};
        for (const Step& evaluation : settings_.evaluations) {
            const ResultPtr scored = runStep(evaluation, {&model, 1}, quiet_);
            std::ranges::move(computeHeadlineScores(evaluation.kind, scored->report), std::back_inserter(scores));
            for (const Warning& warning : scored->warnings) {
                if (std::ranges::count(result_.warnings, warning) == 0)
                    result_.warnings.push_back(warning);
            }
        }
        return scores;
    }

    void addPoint(const ResultPtr& fitted, const ResultPtr& otherSeed) {
        Json point = fitted->report;
        point["seed"] = fitted->model->options.seed;
        Json measures;
        for (const auto& [name, score] : computePointScores(fitted, otherSeed)) {
            measures.push_back(name);
            point["scores"].push_back(score);
        }
        result_.report["measures"] = measures;
        result_.arrays.try_emplace("words", fitted->vectors->words());
        result_.arrays[fmt::format("{}/dictionary", result_.report["points"].size())] = fitted->model->dictionary;
        std::vector<double> trace;
        for (const auto& [passes, objective, sparsity, lambda] : fitted->model->trace)
            trace.insert(trace.end(), {passes, objective, sparsity, lambda});
        result_.arrays[fmt::format("{}/trace", result_.report["points"].size())] = std::move(trace);
        result_.report["points"].push_back(std::move(point));
    }

    SweepSettings settings_;
    std::vector<FitView> views_;
    const TaskContext& task_;
    TaskContext quiet_; ///< The subtasks' progress would make the bar jump.
    Result result_;
};

} // namespace

Result runSweep(const SweepSettings& settings, std::span<const Input> inputs, const TaskContext& task) {
    return Sweep(settings, inputs, task).run();
}

Result fitSweepPoint(const Json& sweepSettings, std::size_t point, std::span<const Input> inputs,
                     const TaskContext& task) {
    const SweepSettings settings = parseSweepSettings(sweepSettings);
    const std::vector<FitView> views = makeFitViews(settings.views, inputs);
    const std::size_t series = countUsableRules(settings, views, task) * settings.seeds;
    requirePoint(point, series * settings.dimensions.size());

    std::optional<Fitted> fitted;
    const std::vector<CodingRule> rules = settings.listCodingRules();
    for (const CodingRule& rule : std::span(rules).first(point % series / settings.seeds + 1)) {
        FitOptions options = makeSweptOptions(settings, settings.dimensions[point / series], rule);
        options.seed = point % settings.seeds;
        fitted = fit(views, options, task, {.warmStart = fitted ? &fitted->model : nullptr});
    }
    for (std::size_t v = 0; v < views.size(); ++v)
        fitted->model.views[v].inputHash = computeHash(*views[v].vectors);
    return makeModelResult(std::move(fitted->model), std::move(fitted->warnings));
}

Result runSweepModel(const Json& json, std::span<const Input> inputs, const TaskContext& task) {
    const Result& sweep = *inputs.front().result;
    const std::size_t index = getSweptPointIndex(json);
    requirePoint(index, sweep.report.at("points").size());
    const Json& point = sweep.report["points"][index];

    Model stored;
    stored.dictionary = getStoredArray<Matrix>(sweep, fmt::format("{}/dictionary", index));
    stored.converged = point.at("converged");
    std::vector<EncodeInput> encodeInputs;
    const SweepSettings settings = parseSweepSettings(json);
    stored.options.lexicon = settings.lexicon;
    applySweepPoint(sweep.report, index, stored.options);
    stored.coding = makeCodingRule(stored.options, stored.options.lambda);
    for (const auto& [vectors, name, specified, weight] : makeFitViews(settings.views, inputs.subspan(1))) {
        // A stored sweep that records no normalisation used `word` for dense vectors and left sparse ones as they were.
        const Normalization normalization =
            sweep.report.contains("normalize")
                ? parseNormalization(sweep.report["normalize"].at(encodeInputs.size()).get<std::string>())
                : specified.value_or(vectors->getSparse() ? Normalization::None : Normalization::Word);
        stored.views.push_back({name, computeHash(*vectors), vectors->getDimensionCount(), weight,
                                Normalizer::learn(normalization, *vectors)});
        encodeInputs.push_back({vectors, name, encodeInputs.size()});
    }
    // The codes are determined by the dictionary. Encoding covers the words of any view, of which the sweep may have
    // used fewer.
    Model model = encode(stored, encodeInputs, task).model;
    if (const auto& words = getStoredArray<Lexicon>(sweep, "words"); words != model.codes->words())
        model.codes =
            std::make_shared<const Embedding>(model.codes->selectRows(model.codes->words().getRows(words).rows));
    model.objective = point.at("objective");
    if (point.value("fvu", Json()).is_number())
        model.fvu = point["fvu"].get<double>();
    model.trace = {
        {point.at("passes"), model.objective, model.codes->getSparse()->computeSparsity(), model.getLambda()}};
    if (const auto kept = sweep.arrays.find(fmt::format("{}/trace", index)); kept != sweep.arrays.end()) {
        const auto& numbers = std::get<std::vector<double>>(kept->second);
        model.trace.clear();
        for (std::size_t at = 0; at < numbers.size(); at += 4)
            model.trace.push_back({numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]});
    }
    const std::vector<Warning> warnings = collectModelWarnings(*model.codes->getSparse());
    return makeModelResult(std::move(model), warnings);
}

} // namespace sparselens
