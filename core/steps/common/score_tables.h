#pragma once

#include "core/eval/bootstrap.h"
#include "core/schema/step_descriptor.h"
#include "core/steps/common/input_identity.h"

namespace sparselens {

// Building blocks of the tables and figures of a ModelsReport.

SPARSELENS_JSON_FIELDS(Estimate, value, low, high)

/// The paired test of the score of model `first` minus that of model `second`.
struct ModelDifference : Estimate {
    std::size_t first = 0;
    std::size_t second = 0;
    double p = 1;
};
SPARSELENS_DERIVED_JSON_FIELDS(ModelDifference, Estimate, first, second, p)

/// One for each pair of models.
std::vector<ModelDifference> computePairwiseDifferences(std::span<const Resampled> scores);

/// A table with a row for each of the report's models, initially with only its name.
ResultTable makeModelTable(const ModelsReport& report, std::string id, std::string title, std::string note);
/// Empty if `number` is unset or NaN.
Cell makeNumberCell(std::optional<double> number, double factor = 1);
Cell makeEstimateCell(const std::optional<Estimate>& estimate);

/// Adds a column with one member of each of `rows`.
template <class Row, class Number>
void addNumberColumn(ResultTable& table, Column column, const std::vector<Row>& rows, Number Row::* member,
                     double factor = 1) {
    table.addColumn(std::move(column), [&](std::size_t row) { return makeNumberCell(rows.at(row).*member, factor); });
}

/// An empty table of paired tests, and its rows for one data set.
ResultTable makeDifferencesTable(std::string id, std::string note);
void addDifferences(ResultTable& table, const ModelsReport& report, const std::string& data,
                    std::span<const ModelDifference> differences);

/// Removes the tables that have no rows.
std::vector<ResultTable> removeEmptyTables(std::vector<ResultTable> tables);

/// For example "598 of 638 concepts".
std::string formatCoverage(std::size_t used, std::size_t total, std::string_view singular,
                           std::string_view plural = {});

/// User-supplied names may be invalid file names, so files are numbered from 1.
std::string makeNumberedId(std::string_view id, std::size_t index);
void addNumbered(Report& report, ResultTable table, std::size_t index);

/// Grouped bars, with 95% intervals where there are any. `table` has a row for each of the report's models: its name,
/// and then scores.
Figure makeTableBars(const ModelsReport& report, const ResultTable& table, std::string valueTitle);

} // namespace sparselens
