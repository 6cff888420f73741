#include "core/factor/descent.h"

#include "core/numeric/products.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/factor/descent.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/simd.h"

HWY_BEFORE_NAMESPACE();
namespace sparselens::kernels::HWY_NAMESPACE {

// A coordinate violates the KKT conditions by |slope| if it is active, and by max(slope, 0) if not. Floats order like
// their bits, so one integer maximum finds both the worst violation and its index: a coordinate's filter clears the
// sign if it is active, and puts its index in the low bits.
constexpr std::int32_t indexBits = maxDescentLength - 1;
constexpr std::int32_t activeFilter = INT32_MAX & ~indexBits;
constexpr std::int32_t inactiveFilter = ~indexBits;

void startDescent(const Descent& problem, SparseRow guess, std::size_t length) {
    const Descent local = problem; // A copy, which stores cannot alias.
    auto filter = hn::Iota(integers, inactiveFilter);
    for (std::size_t j = 0; j < getPaddedLength(length); j += lanes, filter += hn::Set(integers, lanes)) {
        hn::Store(hn::Load(floats, local.correlations + j) - hn::Set(floats, local.lambda), floats, local.slope + j);
        hn::Store(hn::BitCast(floats, filter), floats, local.filters + j);
    }
    for (std::size_t k = 0; k < guess.size(); ++k) {
        local.code[guess.columns[k]] = guess.values[k];
        local.filters[guess.columns[k]] = std::bit_cast<float>(activeFilter | guess.columns[k]);
    }
    if (guess.size() > 0)
        kernels::addRows(guess, -1, local.gram, length, local.slope);
}

/// The state of a problem being solved. Each step updates two coordinates, the worst violators in the even and in the
/// odd vectors, which halves the passes over the slope.
struct Running {
    const Descent* problem;
    std::array<std::int32_t, 2> worst;
    std::array<float, 2> change;
};

/// Returns the change in the coordinate.
HWY_INLINE float moveCoordinate(const Descent& problem, std::int32_t j, float step) {
    const float old = problem.code[j];
    const auto moved = std::bit_cast<std::int32_t>(old + step * problem.inverseDiagonal[j]);
    const std::int32_t negative = moved >> 31; // A branch here would be unpredictable.
    const auto value = std::bit_cast<float>(moved & ~negative);
    problem.code[j] = value;
    problem.filters[j] = std::bit_cast<float>(activeFilter | (negative & INT32_MIN) | j);
    return value - old;
}

#if HWY_TARGET != HWY_SCALAR
/// The largest of the even lanes and that of the odd ones.
template <class Tag>
HWY_INLINE std::array<std::int32_t, 2> alternateMaxima(Tag tag, hn::Vec<Tag> keys) {
    if constexpr (hn::MaxLanes(Tag()) > 2) {
        const hn::Half<Tag> half;
        return alternateMaxima(half, hn::Max(hn::LowerHalf(half, keys), hn::UpperHalf(half, keys)));
    } else {
        std::array<std::int32_t, 2> both{};
        hn::StoreU(keys, tag, both.data());
        return both;
    }
}
#endif

/// The maximum lane of each, at the cost of one reduction.
HWY_INLINE std::array<std::int32_t, 2> computeMaxima(Integers first, Integers second) {
#if HWY_TARGET == HWY_SCALAR
    return {hn::GetLane(first), hn::GetLane(second)};
#else
    return alternateMaxima(
        integers, hn::Max(hn::InterleaveLower(integers, first, second), hn::InterleaveUpper(integers, first, second)));
#endif
}

/// Applies the last two coordinate updates to the slope, and selects the next two.
HWY_INLINE void updateSlope(Running& running, std::size_t length) {
    float* slope = running.problem->slope;
    const float* filters = running.problem->filters;
    const float* firstRow = running.problem->gram[running.worst[0] & indexBits];
    const float* secondRow = running.problem->gram[running.worst[1] & indexBits];
    const Floats firstChange = hn::Set(floats, running.change[0]);
    const Floats secondChange = hn::Set(floats, running.change[1]);
    const Floats lowBits = hn::BitCast(floats, hn::Set(integers, indexBits));
    const auto keysAt = [&](std::size_t j) HWY_ATTR {
        Floats updated = hn::NegMulAdd(firstChange, hn::Load(floats, firstRow + j), hn::Load(floats, slope + j));
        updated = hn::NegMulAdd(secondChange, hn::Load(floats, secondRow + j), updated);
        hn::Store(updated, floats, slope + j);
        return hn::BitCast(integers, hn::And(hn::Or(updated, lowBits), hn::Load(floats, filters + j)));
    };

    auto even = hn::Zero(integers);
    auto odd = hn::Zero(integers);
    std::size_t j = 0;
    for (; j + lanes < length; j += 2 * lanes) {
        even = hn::Max(even, keysAt(j));
        odd = hn::Max(odd, keysAt(j + lanes));
    }
    if (j < length)
        even = hn::Max(even, keysAt(j));
    running.worst = computeMaxima(even, odd);
}

unsigned descend(std::span<const Descent> problems, std::size_t length, Relaxation relaxation, std::size_t maxSteps) {
    std::array<Running, maxInterleavedDescents> running{};
    std::size_t count = 0;
    for (const Descent& problem : problems)
        running[count++].problem = &problem;

    for (std::size_t step = 0; count > 0; ++step) {
        for (Running& one : std::span(running).first(count))
            updateSlope(one, length);
        if (step == maxSteps)
            break;
        const float overshoot = std::min(relaxation.first + relaxation.rise * float(step), relaxation.last);
        // The scalar stores of all problems are grouped, so that they complete before vector loads read their cache
        // lines.
        for (std::size_t r = 0; r < count;) {
            Running& one = running[r];
            const Descent& problem = *one.problem;
            if (std::max(one.worst[0], one.worst[1]) <= std::bit_cast<std::int32_t>(problem.tolerance)) {
                one = running[--count];
                continue;
            }
            const std::int32_t first = one.worst[0] & indexBits;
            const std::int32_t second = one.worst[1] & indexBits;
            const float change = moveCoordinate(problem, first, overshoot * problem.slope[first]);
            const float slope = problem.slope[second] - change * problem.gram[first][second];
            one.change = {change, moveCoordinate(problem, second, overshoot * slope)};
            ++r;
        }
    }
    unsigned unfinished = 0;
    for (const Running& one : std::span(running).first(count))
        unfinished |= 1U << (one.problem - problems.data());
    return unfinished;
}

Solution finishDescent(const Descent& problem, std::size_t length, std::uint32_t* columns, float* values) {
    const Descent local = problem;
    std::size_t count = 0;
    forEachTrueLane(
        length,
        [&](std::size_t j)
            HWY_ATTR { return hn::RebindMask(integers, hn::Load(floats, local.code + j) > hn::Zero(floats)); },
        [&](std::size_t j) { columns[count++] = std::uint32_t(j); });
    float twiceGain = 0;
    for (std::size_t k = 0; k < count; ++k) {
        const std::uint32_t j = columns[k];
        values[k] = std::exchange(local.code[j], 0.0F);
        twiceGain += values[k] * (local.correlations[j] - local.lambda + local.slope[j]);
    }
    return {count, twiceGain / 2};
}

} // namespace sparselens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sparselens::kernels {

HWY_EXPORT(startDescent);
HWY_EXPORT(descend);
HWY_EXPORT(finishDescent);

void startDescent(const Descent& problem, SparseRow guess, std::size_t length) {
    HWY_DYNAMIC_DISPATCH(startDescent)(problem, guess, length);
}

Solution finishDescent(const Descent& problem, std::size_t length, std::uint32_t* columns, float* values) {
    return HWY_DYNAMIC_DISPATCH(finishDescent)(problem, length, columns, values);
}

unsigned descend(std::span<const Descent> problems, std::size_t length, Relaxation relaxation, std::size_t maxSteps) {
    return HWY_DYNAMIC_DISPATCH(descend)(problems, length, relaxation, maxSteps);
}

} // namespace sparselens::kernels
#endif
