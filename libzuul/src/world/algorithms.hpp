#pragma once

#include "world/ids.hpp"

#include <algorithm>
#include <vector>

namespace zuul::detail::world {

template <typename Range, typename Item, typename... Projection>
bool contains(const Range& range, const Item& item, Projection... projection) {
    return std::ranges::find(range, item, projection...) != std::end(range);
}

template <typename Item>
void sortUnique(std::vector<Item>& items) {
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Returns one thing from each cycle of things that contain one another. It follows `placeOf` outwards from every thing
/// and labels each thing with the first walk that reached it; a walk that meets its own label is a cycle. O(things).
template <typename PlaceOf>
std::vector<ThingId> findCycles(std::size_t things, PlaceOf placeOf) {
    std::vector<ThingId> loops;
    std::vector<ThingId> walkOf(things, none);
    for (ThingId walk = 0; walk < things; ++walk) {
        Place at = inThing(walk);
        for (; isThing(at) && walkOf[thingAt(at)] == none; at = placeOf(thingAt(at))) {
            walkOf[thingAt(at)] = walk;
        }
        if (isThing(at) && walkOf[thingAt(at)] == walk) {
            loops.push_back(thingAt(at));
        }
    }
    return loops;
}

} // namespace zuul::detail::world
