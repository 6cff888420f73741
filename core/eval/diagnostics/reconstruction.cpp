#include "core/eval/diagnostics/reconstruction.h"

#include "core/base/parallel.h"
#include "core/data/autoencoder.h"
#include "core/data/eigen.h"

#include <algorithm>
#include <numeric>

namespace sparselens {
namespace {

void reconstructRow(const Model& model, std::size_t view, std::size_t row, std::span<float> out) {
    const std::size_t first = model.getFirstColumn(view);
    const SparseRow code = model.codes->getSparse()->getRow(row);
    asEigen(out).setZero();
    for (std::size_t k = 0; k < code.size(); ++k)
        asEigen(out) += code.values[k] * asEigen(model.dictionary.getRow(code.columns[k]).subspan(first, out.size()));
}

} // namespace

Residuals computeResiduals(const Model& model, std::span<const EmbeddingPtr> views, const TaskContext& task) {
    std::vector<double> missed(model.codes->getRowCount());
    std::vector<double> whole = missed;
    for (std::size_t v = 0; v < views.size(); ++v) {
        const ModelView& view = model.views.at(v);
        // If words repeat, as for several images of one word, only the index distinguishes the rows.
        const bool isAligned = views[v]->words() == model.codes->words();
        forEachBlockInParallel(missed.size(), 1024, [&](std::size_t begin, std::size_t end) {
            task.throwIfCancelled();
            std::vector<float> specified(view.width);
            std::vector<float> rebuilt(view.width);
            for (std::size_t row = begin; row < end; ++row) {
                const std::optional<std::size_t> own =
                    isAligned ? row : views[v]->words().find(model.codes->words()[row]);
                if (!own)
                    continue;
                views[v]->copyRow(*own, specified);
                view.normalizer.apply(specified);
                reconstructRow(model, v, row, rebuilt);
                if (const Autoencoder* autoencoder = model.getAutoencoder())
                    autoencoder->postprocess(specified, rebuilt);
                whole[row] += view.weight * asEigen(std::span(specified)).squaredNorm();
                missed[row] +=
                    view.weight * (asEigen(std::span(specified)) - asEigen(std::span(rebuilt))).squaredNorm();
            }
        });
    }
    const auto fraction = [](double part, double all) { return all > 0 ? part / all : 0; };
    const double overall = fraction(std::reduce(missed.begin(), missed.end()), std::reduce(whole.begin(), whole.end()));
    std::ranges::transform(missed, whole, missed.begin(), fraction);
    return {std::move(missed), overall};
}

} // namespace sparselens
