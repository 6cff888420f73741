#pragma once

#include <span>
#include <vector>

namespace sparselens {

/// The sums that give the mean and the variance of some vectors. They are of the differences from the first vector, so
/// a large mean causes no cancellation.
struct VectorMoments {
    std::vector<float> origin;
    std::vector<double> sums;
    std::vector<double> sumsOfSquares;
    double count = 0;

    void add(std::span<const float> values);
};

/// The sum of the squared distances of all the parts' vectors from their common mean.
double sumSquaredDeviations(std::span<const VectorMoments> parts);

} // namespace sparselens
