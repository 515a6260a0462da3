// A mixed exploding pool such as `{5d12!+5d10!+5d8!}` has as many compositions as the product of those of its terms,
// which is soon far too many. So each term stays a separate sub-pool. The dynamic programme runs from the top face
// down, and adds a sub-pool only on reaching its highest face. By then the explosions of the larger dice have been
// placed and their compositions have merged into a few states, so the costs add up and do not multiply.
#pragma once

#include "pool/grouped_pool.hpp"

namespace dice::detail::pool {

/// Sorts sub-pools by highest face, descending, and joins those that cannot be added one after another. It also leaves
/// out dice that cannot change an answer, and forgets the kinds.
std::vector<GroupedPool> orderSubPools(Budget& budget, std::vector<GroupedPool> subPools,
                                       std::span<const Query> queries);

/// Finds a sub-pool of random size that would be added too late: so few dice are sure to be still to come that a query
/// which counts from the bottom cannot rank the dice being placed. Its least size must then be a separate case.
std::optional<std::size_t> subPoolToSplit(std::span<const GroupedPool> subPools, std::span<const Query> queries);

/// A stand-in for the union of the sub-pools, from which to plan the face order and the state. It has all their groups,
/// and only two compositions: one of the least total size and one of the greatest.
GroupedPool outlineOf(Budget& budget, std::span<const GroupedPool> subPools);

std::int64_t fewestDice(const GroupedPool& pool);

} // namespace dice::detail::pool
