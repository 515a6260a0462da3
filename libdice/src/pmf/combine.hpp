// Arithmetic on independent random values. Each function throws FaultError if some outcome has a fault.
#pragma once

#include "pmf/pmf.hpp"

namespace dice::detail::pmf {

/// The odds of `left op right`, by the cheapest method that applies.
PmfPtr combine(Budget& budget, Operator op, const PmfPtr& left, const PmfPtr& right);
/// The same, from every pair of values.
PmfPtr combinePairs(Budget& budget, Operator op, const Pmf& left, const Pmf& right);

/// The sum of two values.
PmfPtr convolve(Budget& budget, const PmfPtr& left, const PmfPtr& right);
/// The sum of `count` independent copies of a die.
PmfPtr convolutionPower(Budget& budget, const PmfPtr& die, std::int64_t count);

/// The weights with which `left < right` and `left == right`, out of the product of the two totals.
struct OrderWeights {
    Natural less;
    Natural equal;
};
OrderWeights orderWeights(const Pmf& left, const Pmf& right);

} // namespace dice::detail::pmf
