#include "core/numeric/vector_moments.h"

namespace sparselens {

void VectorMoments::add(std::span<const float> values) {
    if (count++ == 0) {
        origin.assign_range(values);
        sums = sumsOfSquares = std::vector<double>(values.size());
    }
    for (std::size_t k = 0; k < values.size(); ++k) {
        const double difference = values[k] - origin[k];
        sums[k] += difference;
        sumsOfSquares[k] += difference * difference;
    }
}

double sumSquaredDeviations(std::span<const VectorMoments> parts) {
    std::vector<double> mean;
    double count = 0;
    double deviations = 0;
    // The pairwise update of Chan, Golub and LeVeque.
    for (const VectorMoments& part : parts) {
        if (part.count == 0)
            continue;
        mean.resize(part.sums.size());
        const double fraction = part.count / (count + part.count);
        for (std::size_t k = 0; k < mean.size(); ++k) {
            const double shift = part.origin[k] + part.sums[k] / part.count - mean[k];
            deviations +=
                part.sumsOfSquares[k] - part.sums[k] * part.sums[k] / part.count + shift * shift * count * fraction;
            mean[k] += shift * fraction;
        }
        count += part.count;
    }
    return deviations;
}

} // namespace sparselens
