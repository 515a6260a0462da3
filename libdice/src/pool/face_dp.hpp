#pragma once

#include "pool/face_order.hpp"

namespace dice::detail::pool {

/// The joint odds of the answers to any queries about any pool, as codes in `codes`.
PmfPtr faceDp(Budget& budget, const GroupedPool& pool, std::span<const Query> queries, AnswerCodes& codes,
              Direction direction = Direction::Cheapest);
/// The same for the union of independent sub-pools.
PmfPtr faceDp(Budget& budget, std::vector<GroupedPool> subPools, std::span<const Query> queries, AnswerCodes& codes);

/// Estimates what `faceDp` costs to sum the `kept` highest or lowest of `count` identical dice.
Cost faceDpCost(const Pmf& die, std::int64_t count, std::int64_t kept);

} // namespace dice::detail::pool
