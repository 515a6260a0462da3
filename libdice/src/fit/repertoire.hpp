#pragma once

#include "fit/term.hpp"

#include <vector>

namespace dice::detail::designer {

/// Every term with a modifier that the search may use, fewest steps first and then fewest dice. Those with the shape
/// of an easier one are left out. `sizes` must be ascending.
[[nodiscard]] std::vector<Term> listModifiedTerms(const std::vector<int>& sizes, int maxDice);

} // namespace dice::detail::designer
