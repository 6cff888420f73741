// Include this after <hwy/foreach_target.h>, in a file that Highway compiles once for each instruction set.
// Hence there is no include guard.
#include "core/numeric/padded.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sparselens::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, floatsPerCacheLine>;
using Floats = hn::Vec<FloatTag>;
inline constexpr FloatTag floats;
inline constexpr hn::RebindToSigned<FloatTag> integers;
using Integers = hn::Vec<decltype(integers)>;
inline constexpr std::size_t lanes = hn::MaxLanes(floats);

inline float computeSum(Floats values) {
    return hn::GetLane(hn::SumOfLanes(floats, values));
}

/// Calls `visit` with each index below `length`, in ascending order, whose lane is true in `getMask(first index of a
/// vector)`. Highway's Compress() would copy a 1 KB table to the stack in every call with AVX2.
HWY_INLINE void forEachTrueLane(std::size_t length, const auto& getMask, const auto& visit) {
    constexpr std::size_t wordBits = 64;
    for (std::size_t first = 0; first < length; first += wordBits) {
        std::uint64_t word = 0;
        for (std::size_t j = 0; j < wordBits && first + j < length; j += lanes) {
            std::uint8_t bytes[8]{};
            hn::StoreMaskBits(integers, getMask(first + j), bytes);
            word |= (std::uint64_t(bytes[0]) | std::uint64_t(lanes > 8 ? bytes[1] : 0) << 8) << j;
        }
        for (; word != 0; word &= word - 1)
            visit(first + hwy::Num0BitsBelowLS1Bit_Nonzero64(word));
    }
}

} // namespace sparselens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
