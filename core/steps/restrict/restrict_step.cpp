#include "core/steps/restrict/restrict_step.h"

#include "core/base/text.h"
#include "core/io/metadata/row_condition.h"
#include "core/io/vectors/word_list.h"
#include "core/steps/common/vector_results.h"
#include "core/transform/combine.h"

namespace sparselens {
namespace {

void describeRestrict(ParameterList& list, RestrictSettings& settings) {
    list.add("words", settings.words, "Keep the words listed here");
    list.add("top", settings.top, "Keep the first N rows").setRange(1).setUnit("N");
    list.add("where", settings.where, "Keep the rows with this value in a column; or use !=, <, <=, > or >=")
        .setUnit("COLUMN=VALUE");
}

Result runRestrict(const RestrictSettings& settings, std::span<const Input> inputs, const TaskContext& task) {
    const SourceSpace space = getSpaces(inputs).front();
    const std::vector<std::size_t> rows =
        makeIndexRange<std::size_t>(std::min(settings.top.value_or(SIZE_MAX), space.vectors->getRowCount()));
    ListedRows found{rows, {}};
    if (!settings.words.empty())
        found = space.vectors->words().selectRows(rows).getRows(readWordList(settings.words, {}, task).rows.labels);
    if (found.rows.empty())
        throw Error(space.name,
                    "none of its words would be left; it has words like " + space.vectors->words().formatSample());
    if (!settings.where.empty())
        found.rows =
            RowCondition(settings.where).filterRows(*space.vectors->getRowInfo(), std::move(found.rows), space.name);
    Result result = makeVectorsResult(space.vectors->selectRows(found.rows));
    result.report["missing"] = found.missing.size();
    if (found.missing.size() > 0)
        result.warnings.push_back({space.name, "it lacks " + formatCount(found.missing.size(), "listed word") +
                                                   ", such as " + found.missing.formatSample()});
    result.arrays["missing"] = std::move(found.missing);
    return result;
}

} // namespace

const StepDescriptor restrictKind =
    defineStep<RestrictSettings>({.name = "restrict",
                                  .title = "Restricted vectors",
                                  .command = "derive restrict",
                                  .summary = "Keep the listed words, the first rows, or those with a value in a column",
                                  .inputs = {{"VECTORS", "A file of vectors, or a MODEL"}},
                                  .output = StepOutput::Vectors},
                                 {describeRestrict, runRestrict});

Step makeRestrictStep(const RestrictSettings& settings) {
    return {std::string(restrictKind.name), writeArguments(describeRestrict, settings)};
}

RestrictSettings parseRestrictSettings(const Json& stored) {
    return readArguments(describeRestrict, stored);
}

} // namespace sparselens
