// The methods that planner.cpp chooses among. `faceDp` suits any pool and queries; the others are faster for some.
#pragma once

#include "pool/face_order.hpp"
#include "pool/pool_spec.hpp"

namespace dice::detail::pool {

/// The joint odds of the answers to any queries about any pool (face_dp.cpp), as codes in `codes`.
PmfPtr faceDp(Budget& budget, const GroupedPool& pool, std::span<const Query> queries, AnswerCodes& codes,
              Direction direction = Direction::Cheapest);
/// The same for the union of independent sub-pools.
PmfPtr faceDp(Budget& budget, std::vector<GroupedPool> subPools, std::span<const Query> queries, AnswerCodes& codes);

/// Estimates what `faceDp` costs to sum the `kept` highest or lowest of `count` identical dice.
Cost faceDpCost(const Pmf& die, std::int64_t count, std::int64_t kept);

/// The sum of the highest or lowest few of identical dice (order_statistics.cpp). The window must keep some dice and
/// drop at one end only. Null if the method does not suit the die, or would cost more than `costToBeat`.
PmfPtr sumOfExtremes(Budget& budget, const Pmf& die, RankWindow window, Cost costToBeat);

enum class When { Cheaper, Always };
/// An additive query that drops a few dice from one end of an exploding pool (dropped_extremes.cpp). Null for any other
/// pool or query, and with `When::Cheaper` if `faceDp` should cost less.
PmfPtr scoreAfterDrops(Budget& budget, ExplosionCuts& cuts, const PoolSpec& spec, const Query& query, When when);

/// The joint odds of Matches queries without filters, for dice whose faces are equally likely (largest_sets.cpp).
PmfPtr largestSets(Budget& budget, std::size_t faces, std::size_t dice, std::span<const Query> queries,
                   AnswerCodes& codes);

/// The odds of what one kept die scores. This and the next three, in independent_scores.cpp, need an additive query
/// that drops no dice.
PmfPtr scoresOf(Budget& budget, const PmfPtr& die, const Query& query);
/// The answer for a pool whose modifiers have been applied.
PmfPtr scorePool(Budget& budget, const GroupedPool& pool, const Query& query);
/// The answer for a pool of one term that has no keep or drop.
PmfPtr scoreEach(Budget& budget, ExplosionCuts& cuts, PoolSpec spec, const Query& query);
/// The answer for a pool of one term whose last keep or drop is among the filters of `stage`.
PmfPtr scoreKept(Budget& budget, ExplosionCuts& cuts, PoolSpec spec, std::size_t stage, const Query& query);

} // namespace dice::detail::pool
