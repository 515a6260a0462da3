// Approximate odds, for weights that have grown too long to compute with. They are still a Pmf, so every method takes
// them. Each chance is rounded to within about 2^-1279, and never to 0, so the same values can occur. That step is
// 2^257 times finer than the least normal double: even such a chance keeps 12 digits through 200 squarings.
#pragma once

#include "pmf/pmf.hpp"

namespace dice::detail::pmf {

/// The most limbs in a rounded weight.
constexpr std::size_t roundedWidth = 20;
constexpr mp_bitcnt_t roundedBits = roundedWidth * GMP_NUMB_BITS - 1;

/// The odds with rounded weights. Their total is a power of two, so a mixture of such odds needs no longer one.
PmfPtr rounded(Budget& budget, const Pmf& pmf);

/// The rounded odds of the sum of two values. Tails whose chances are too small to count are not multiplied out.
PmfPtr roundedSum(Budget& budget, const Pmf& left, const Pmf& right);

/// The rounded odds of the sum of `count` dice, whose exact weights must be longer than rounded ones. They are computed
/// one after another, and only their leading bits are kept (convolution_power.cpp). Null if the die does not suit the
/// recurrence there, or if it would cost more than `costToBeat`. The die must have several faces.
PmfPtr roundedPower(Budget& budget, const Pmf& die, std::int64_t count, Cost costToBeat);

} // namespace dice::detail::pmf
