#pragma once

#include "pool/face_order.hpp"

namespace dice::detail::pool {

/// The joint odds of the answers to any questions about any pool, by their numbers in the ledger.
PmfPtr faceDp(Budget& budget, const GroupedPool& pool, std::span<const Query> queries, AnswerCodes& codes,
              Direction direction = Direction::Cheapest);
/// The same for a pool made of independent parts.
PmfPtr faceDp(Budget& budget, std::vector<GroupedPool> subPools, std::span<const Query> queries, AnswerCodes& codes);

/// About what a sweep costs to sum so many dice of one kind, kept at one end.
Cost faceDpCost(const Pmf& die, std::int64_t count, std::int64_t kept);

} // namespace dice::detail::pool
