// The methods that the planner prefers to the dynamic programme over faces. Each suits only some pools and queries.
#pragma once

#include "pool/pool_spec.hpp"

namespace dice::detail::pool {

/// The sum of the highest or lowest few of identical dice (order_statistics.cpp). The window must keep some dice and
/// drop at one end only. Null if the method does not suit the die, or would cost more than `costToBeat`.
PmfPtr sumOfExtremes(Budget& budget, const Pmf& die, RankWindow window, Cost costToBeat);

/// The joint odds of Matches queries without filters, for dice whose faces are equally likely (largest_sets.cpp).
PmfPtr largestSets(Budget& budget, std::size_t faces, std::size_t dice, std::span<const Query> queries,
                   AnswerCodes& codes);

/// The odds of what one kept die scores. This and the next two, in independent_scores.cpp, need an additive query that
/// drops no dice.
PmfPtr scoresOf(Budget& budget, const PmfPtr& die, const Query& query);
/// The answer for a pool of one term that has no keep or drop.
PmfPtr scoreEach(Budget& budget, ExplosionCuts& cuts, PoolSpec spec, const Query& query);
/// The answer for a pool of one term whose last keep or drop is among the filters of `stage`.
PmfPtr scoreKept(Budget& budget, ExplosionCuts& cuts, PoolSpec spec, std::size_t stage, const Query& query);

} // namespace dice::detail::pool
