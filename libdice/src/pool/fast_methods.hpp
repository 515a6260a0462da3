// The methods that the planner prefers to the dynamic programme over faces. Each suits only some pools and queries.
#pragma once

#include "pool/pool_spec.hpp"

namespace dice::detail::pool {

/// The sum of the kept dice of one kind, for a window that keeps some and drops at one end only.
/// Null if that would cost more than `rival`.
PmfPtr sumOfExtremes(Budget& budget, const Pmf& die, RankWindow window, Cost costToBeat);

/// The joint odds of questions that are all Matches with no filter, for dice whose faces are equally likely.
PmfPtr largestSets(Budget& budget, std::size_t faces, std::size_t dice, std::span<const Query> queries,
                   AnswerCodes& codes);

/// What one kept die scores.
PmfPtr scoresOf(Budget& budget, const PmfPtr& die, const Query& query);
/// For a recipe of one term with no keep or drop.
PmfPtr scoreEach(Budget& budget, ExplosionCuts& cuts, PoolSpec spec, const Query& query);
/// For a recipe of one term whose last keep or drop is among the filters of `stage`.
PmfPtr scoreKept(Budget& budget, ExplosionCuts& cuts, PoolSpec spec, std::size_t stage, const Query& query);

} // namespace dice::detail::pool
