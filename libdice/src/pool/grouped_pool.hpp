// A random pool, after its rerolls and explosions. Its dice fall into a few groups, within which they are independent
// and identically distributed. A composition says how many dice each group has, and may itself be random.
//
// `4d6` has one group and the one composition (4). `4d6!` has two groups, the dice that show 6 and those that do not,
// and the compositions (0, 4), (1, 4), (2, 4) and so on. After a keep, each face that can be kept is a group of its
// own.
#pragma once

#include "pool/query.hpp"

#include <vector>

namespace dice::detail::pool {

struct Group {
    PmfPtr values;     ///< what one of its dice shows
    std::int64_t kind; ///< The plain die that a reroll draws. Kinds are numbered in pool order, which breaks ties.
};

struct GroupedPool {
    std::vector<Group> groups;
    KeyInterner compositions; ///< each is the number of dice in each group
    PmfPtr odds;              ///< of the compositions, by their numbers in `compositions`

    /// The number of compositions that can occur.
    [[nodiscard]] std::size_t size() const { return odds->size(); }
    Key operator[](std::size_t composition) const {
        return compositions[static_cast<std::size_t>(odds->values[composition])];
    }
    /// The most dice that each group has in any composition.
    [[nodiscard]] std::vector<std::int64_t> mostDice() const;
};

/// The size of the pool. Throws FaultError on overflow.
std::int64_t diceIn(Key composition);
std::size_t findOrAddGroup(Budget& budget, std::vector<Group>& groups, const Group& group);

/// A pool with only one composition.
GroupedPool fixedPool(Budget& budget, std::vector<Group> groups, Key counts);
/// Joins equal groups, and leaves out those that never have a die.
GroupedPool simplified(Budget& budget, const GroupedPool& pool);
/// Two independent pools as one, which has the groups of `left` and then those of `right`.
GroupedPool concatenated(Budget& budget, const GroupedPool& left, const GroupedPool& right);

} // namespace dice::detail::pool
