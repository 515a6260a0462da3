#pragma once

#include "fit/design_limits.hpp"
#include "fit/float_pmf.hpp"
#include "fit/term.hpp"

namespace dice::detail::fit {

[[nodiscard]] SummaryStats statsOfFairDice(int count, int size);

/// Far cheaper than the term's full odds.
[[nodiscard]] SummaryStats statsOf(const Term& term, WorkBudget& work);

/// A term's odds, from `stats.low` up. Explosions are cut off where `distribution` cuts them by default.
[[nodiscard]] FloatPmf pmfOf(const Term& term, const SummaryStats& stats, WorkBudget& work);

} // namespace dice::detail::fit
