#include "core/steps/reconstruction/reconstruction_step.h"

#include "core/base/text.h"
#include "core/steps/common/score_tables.h"
#include "core/steps/encode/encode_step.h"

namespace sparselens {
namespace {

struct ReconstructionReport : ModelsReport {
    std::size_t rows = 0;
    std::size_t dimensions = 0;
    double fvu = 0;
    double l0 = 0;
    double deadFraction = 0;
};
SPARSELENS_DERIVED_JSON_FIELDS(ReconstructionReport, ModelsReport, rows, dimensions, fvu, l0, deadFraction)

Result runReconstruction(const ViewNumbers& views, Inputs inputs, const TaskContext& task) {
    Result encoded = runEncode(views, inputs, task);
    const std::optional<double> fvu = encoded.model->fvu;
    if (!fvu)
        throw Error(inputs[1].name, "the rows have zero variance after normalisation, so the FVU is undefined");
    const SparseMatrix& codes = *encoded.vectors->getSparse();
    ReconstructionReport report{{},
                                codes.getRowCount(),
                                codes.width,
                                *fvu,
                                double(codes.values.size()) / double(codes.getRowCount()),
                                double(codes.countEmptyColumns()) / double(codes.width)};
    report.models = {sanitizeUtf8(inputs.front().name)};
    return {nullptr, nullptr, report, std::move(encoded.warnings)};
}

std::vector<ResultTable> makeReconstructionTables(const ReconstructionReport& report) {
    ResultTable table = makeModelTable(report, "reconstruction", "Reconstruction",
                                       "FVU is the sum of squared errors over the sum of squared deviations from the "
                                       "mean vector. A dimension is dead if none of these rows uses it.");
    table.addColumn({"Rows", 0}, [&](std::size_t) { return makeNumberCell(report.rows); });
    table.addColumn({"FVU", 4}, [&](std::size_t) { return makeNumberCell(report.fvu); });
    table.addColumn({"Active dimensions per row (L0)", 1}, [&](std::size_t) { return makeNumberCell(report.l0); });
    table.addColumn({"% dead dimensions", 1}, [&](std::size_t) { return makeNumberCell(report.deadFraction, 100); });
    return {table};
}

} // namespace

const StepDescriptor reconstructionKind = defineStep<ViewNumbers>(
    {.name = "reconstruction",
     .title = "Reconstruction",
     .command = "eval reconstruction",
     .summary = "Measure how well a model reconstructs held-out rows",
     .inputs = {{.name = "MODEL", .help = "Encodes the rows", .isModel = true},
                {"VECTORS", "The rows, in one or more of the model's views", 1, unlimitedCount}},
     .makeTables = callWithTypedReport<makeReconstructionTables>,
     .tableIds = {"reconstruction"}},
    {.describe = describeEncode, .run = runReconstruction, .validate = validateEncode});

} // namespace sparselens
