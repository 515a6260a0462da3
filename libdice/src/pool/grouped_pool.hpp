// A pool, before anything is asked of it. Its dice fall into a few groups, within which they are independent and
// alike. A hand says how many dice each group has. A plain pool has one hand; an exploding pool has many, such as
// "three dice that exploded and four that did not"; after a keep, each face that was kept is a group of its own.
#pragma once

#include "pool/query.hpp"

#include <vector>

namespace dice::detail::pool {

struct Group {
    PmfPtr values;     ///< what one of its dice shows
    std::int64_t kind; ///< which fresh die it draws. Kinds are numbered in pool order, which settles ties.
};

struct GroupedPool {
    std::vector<Group> groups;
    KeyInterner compositions; ///< for each hand, the dice in each group
    PmfPtr odds;              ///< of the hands, by their numbers in `counts`

    [[nodiscard]] std::size_t size() const { return odds->size(); }
    Key operator[](std::size_t composition) const {
        return compositions[static_cast<std::size_t>(odds->values[composition])];
    }
    /// The most dice that each group has in any hand.
    [[nodiscard]] std::vector<std::int64_t> mostDice() const;
};

/// Throws Faulted on overflow.
std::int64_t diceIn(Key composition);
/// The place of an equal group in the list, to which it is added if there is none.
std::size_t findOrAddGroup(Budget& budget, std::vector<Group>& groups, const Group& group);

GroupedPool fixedPool(Budget& budget, std::vector<Group> groups, Key counts);
/// Joins equal groups, and leaves out those that never have a die.
GroupedPool simplified(Budget& budget, const GroupedPool& pool);
/// Two independent pools as one, with the groups of both in turn.
GroupedPool concatenated(Budget& budget, const GroupedPool& left, const GroupedPool& right);

} // namespace dice::detail::pool
