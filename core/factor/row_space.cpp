#include "core/factor/row_space.h"

#include "core/base/parallel.h"

#include <algorithm>

namespace sparselens {
namespace {

bool isWide(const ViewColumns& view, std::size_t words, std::size_t atoms) {
    constexpr std::size_t maxValues = 1 << 25; // Two copies are held, as doubles.
    // A fit multiplies each word by each atom about 300 times, and four times as fast as the double precision here.
    return words * view.width <= maxValues && 2 * view.width > 3 * words &&
           40 * atoms * (view.width - words) > words * view.width;
}

} // namespace

bool RowSpace::isWorthwhile(const RowSource& source, std::size_t atoms) {
    return source.getViewSets().size() == 1 && std::ranges::any_of(source.getViews(), [&](const ViewColumns& view) {
               return isWide(view, source.getRowCount(), atoms);
           });
}

double RowSpace::estimateWorkingBytes(const RowSource& source) {
    return 16 * double(source.getRowCount()) * double(source.getWidth() + source.getRowCount());
}

DoubleMatrix RowSpace::getRows(std::size_t view) const {
    const ViewColumns& columns = original_.getViews()[view];
    DoubleMatrix rows{original_.getRowCount(), columns.width};
    forEachBlockInParallel(rows.rows, 64, [&](std::size_t begin, std::size_t end) {
        std::vector<float> joint(original_.getWidth());
        for (std::size_t row = begin; row < end; ++row) {
            original_.read(row, joint.data());
            std::copy_n(joint.data() + columns.first, columns.width, rows.getRow(row).data());
        }
    });
    return rows;
}

RowSpace::RowSpace(const RowSource& source, std::size_t atoms, const TaskContext& task)
    : original_(source), factors_(source.getViews().size()) {
    task.report("Preparing", std::nullopt);
    std::vector<ModelView> views;
    std::vector<EmbeddingPtr> vectors;
    for (std::size_t v = 0; v < factors_.size(); ++v) {
        DoubleMatrix rows = getRows(v);
        if (isWide(source.getViews()[v], source.getRowCount(), atoms)) {
            DoubleMatrix products = computeRowProducts(rows, rows, task);
            // Duplicate and zero rows would make it singular. This is far below float32 resolution.
            for (std::size_t i = 0; i < products.rows; ++i)
                products(i, i) += 1e-9 * products(i, i) + 1e-100;
            rows = factors_[v].emplace(std::move(products), task).getLowerTriangle();
        }
        Matrix values(rows.rows, rows.columns);
        std::ranges::copy(rows.values, values.data());
        views.push_back({{}, {}, rows.columns, source.getViews()[v].weight, {Normalization::None, {}}});
        vectors.push_back(std::make_shared<const Embedding>(source.getRowInfo(), std::move(values)));
    }
    reduced_.emplace(std::move(views), std::move(vectors), JointLexicon::Shared, task);
}

PaddedMatrix RowSpace::liftDictionary(const PaddedMatrix& dictionary, const TaskContext& task) const {
    PaddedMatrix atoms(dictionary.getRowCount(), original_.getWidth());
    for (std::size_t v = 0; v < factors_.size(); ++v) {
        const ViewColumns& from = reduced_->getViews()[v];
        const ViewColumns& to = original_.getViews()[v];
        DoubleMatrix part{dictionary.getRowCount(), from.width};
        for (std::size_t j = 0; j < part.rows; ++j)
            std::copy_n(dictionary[j] + from.first, from.width, part.getRow(j).data());
        if (factors_[v])
            part = computeRowProducts(factors_[v]->solveLowerTriangular(std::move(part), task),
                                      getRows(v).getTranspose(), task);
        for (std::size_t j = 0; j < part.rows; ++j)
            std::ranges::copy(part.getRow(j), atoms[j] + to.first);
    }
    return atoms;
}

} // namespace sparselens
