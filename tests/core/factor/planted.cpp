#include "tests/core/factor/planted.h"

#include "core/base/random.h"

#include <algorithm>
#include <cmath>

namespace sparselens::test {

EmbeddingPtr makePlantedVectors(std::size_t rows, std::size_t columns, std::uint64_t seed, std::size_t first) {
    constexpr std::size_t directions = 12;
    Random random(seed);
    Matrix atoms(directions, columns);
    for (float& value : atoms.getValues())
        value = float(random.drawUniform() - 0.5);

    Lexicon words;
    Matrix values(rows, columns);
    for (std::size_t i = 0; i < rows; ++i) {
        words.append(std::string("w").append(std::to_string(first + i)));
        Random mixture(first + i);
        for (int term = 0; term < 3; ++term) {
            const std::size_t atom = mixture.drawBelow(directions);
            const double weight = 0.2 + mixture.drawUniform();
            for (std::size_t k = 0; k < columns; ++k)
                values(i, k) += float(weight * atoms(atom, k) + 0.03 * (random.drawUniform() - 0.5));
        }
    }
    return std::make_shared<const Embedding>(std::move(words), std::move(values));
}

Audit auditModel(const Model& model, const std::vector<EmbeddingPtr>& vectors) {
    Audit result;
    const std::size_t atoms = model.dictionary.getRowCount();
    const Forest forest(model.options.tree, atoms);
    std::vector<std::vector<double>> columnValues(model.dictionary.getColumnCount()); // Times the root of the weight.
    for (std::size_t i = 0; i < model.codes->getRowCount(); ++i) {
        std::vector<float> code(atoms);
        model.codes->copyRow(i, code);
        std::vector<double> slope(atoms, -model.getLambda());
        std::size_t offset = 0;
        for (std::size_t v = 0; v < vectors.size(); offset += model.views[v++].width) {
            const auto row = vectors[v] ? vectors[v]->words().find(model.codes->words()[i]) : std::nullopt;
            if (!row)
                continue;
            const ModelView& view = model.views[v];
            std::vector<float> target(view.width);
            vectors[v]->copyRow(*row, target);
            view.normalizer.apply(target);
            for (std::size_t k = 0; k < view.width; ++k) {
                const float* column = model.dictionary.data() + offset + k;
                const std::size_t stride = model.dictionary.getColumnCount();
                double residual = target[k];
                for (std::size_t j = 0; j < atoms; ++j)
                    residual -= double(code[j]) * column[j * stride];
                columnValues[offset + k].push_back(std::sqrt(view.weight) * target[k]);
                result.fvu += view.weight * residual * residual;
                result.objective += view.weight * residual * residual / 2;
                for (std::size_t j = 0; j < atoms; ++j)
                    slope[j] += view.weight * residual * column[j * stride];
            }
        }
        // In a tree, a dimension can increase only with its ancestors, and decrease only to the sum of its children.
        std::vector<double> capacity(code.begin(), code.end());
        for (std::size_t j = 0; j < atoms; ++j) {
            result.objective += model.getLambda() * code[j];
            if (const auto parent = forest.getParent(j)) {
                slope[j] += slope[*parent];
                capacity[*parent] -= code[j];
                result.childrenAboveParent += code[j] > code[*parent];
            }
        }
        for (std::size_t j = 0; j < atoms; ++j) {
            const bool canFall = capacity[j] > 1e-5 * code[j];
            result.worstActiveSlope = std::max(result.worstActiveSlope, canFall ? std::abs(slope[j]) : 0);
            result.worstKktViolation = std::max(result.worstKktViolation, canFall ? std::abs(slope[j]) : slope[j]);
        }
    }
    result.objective /= double(model.codes->getRowCount());
    double deviations = 0;
    for (const std::vector<double>& values : columnValues) {
        const double sum = std::accumulate(values.begin(), values.end(), 0.0);
        for (const double value : values)
            deviations += std::pow(value - sum / double(values.size()), 2);
    }
    result.fvu /= deviations;

    for (const float value : model.codes->getSparse()->values)
        result.smallestCode = std::min<double>(result.smallestCode, value);
    const float* atom = model.dictionary.data();
    for (std::size_t j = 0; j < atoms; ++j) {
        for (const ModelView& view : model.views) {
            result.longestAtom =
                std::max(result.longestAtom, std::sqrt(std::inner_product(atom, atom + view.width, atom, 0.0)));
            atom += view.width;
        }
    }
    return result;
}

FitOptions fitOptions(std::size_t dimensions, double lambda) {
    FitOptions options;
    options.dimensions = dimensions;
    options.lambda = lambda;
    return options;
}

FitOptions makeActiveOptions(std::size_t dimensions, std::size_t active) {
    FitOptions options;
    options.dimensions = dimensions;
    options.active = active;
    return options;
}

Fitted fitOne(const EmbeddingPtr& vectors, const FitOptions& options, const TaskContext& task) {
    const FitView view{vectors, "vectors"};
    return fit({&view, 1}, options, task);
}

} // namespace sparselens::test
