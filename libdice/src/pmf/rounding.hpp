// Approximate odds, for weights that have grown too long to compute with. They are still a Pmf, so every method takes
// them. Each chance is rounded to a multiple of 2^-1279, and never to 0, so the same values can occur. That step is
// 2^257 times finer than the least normal double: even such a chance keeps 12 digits through 200 squarings.
#pragma once

#include "pmf/pmf.hpp"

namespace dice::detail::pmf {

/// The most limbs in a rounded weight.
constexpr std::size_t roundedWidth = 20;

/// The odds with rounded weights. Their total is a power of two, so a mixture of such odds needs no longer one.
PmfPtr rounded(Budget& budget, const Pmf& pmf);

/// The rounded odds of the sum of two values. Tails whose chances are too small to count are not multiplied out.
PmfPtr roundedSum(Budget& budget, const Pmf& left, const Pmf& right);

} // namespace dice::detail::pmf
