// The hands of a mixed exploding pool are a product of those of its kinds, and soon far too many. So the kinds stay
// apart, and a sweep from the top deals each in only when it reaches its highest face. By then the explosions of the
// larger dice have been placed, and their hands have merged into a few states.
#pragma once

#include "pool/grouped_pool.hpp"

namespace dice::detail::pool {

/// Orders independent pools for a sweep from the top, and joins those that it could not deal in one after another.
/// Leaves out dice that cannot change an answer. Kinds are not kept.
std::vector<GroupedPool> orderSubPools(Budget& budget, std::vector<GroupedPool> subPools,
                                       std::span<const Query> queries);

/// A part of uncertain size that would be dealt in too late: with so few dice sure to be waiting, it is not known
/// whether a die being placed is among the lowest. Its least size and its others have to be swept as two cases.
std::optional<std::size_t> subPoolToSplit(std::span<const GroupedPool> subPools, std::span<const Query> queries);

/// What a sweep plans from: the groups of all parts in turn, and hands of the least and the greatest size.
GroupedPool outlineOf(Budget& budget, std::span<const GroupedPool> subPools);

std::int64_t fewestDice(const GroupedPool& pool);

} // namespace dice::detail::pool
