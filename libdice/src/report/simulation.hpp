// The margins of error of odds that `simulate` estimated, at 95% confidence.
#pragma once

#include <cstdint>

namespace dice::detail::report {

/// The true mean lies this close to the simulated one 19 times in 20. Infinite for a single roll.
double marginOfMean(double standardDeviation, std::uint64_t rolls);

/// A true chance lies this close to the simulated one at least 19 times in 20.
double marginOfChance(std::uint64_t rolls);

} // namespace dice::detail::report
