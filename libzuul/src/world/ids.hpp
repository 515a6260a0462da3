#pragma once

#include <cstdint>
#include <limits>

namespace zuul::detail::world {

// Each is an index into the Model's vector of that kind, which is in file order.
using RoomId = std::uint32_t;
using ThingId = std::uint32_t;
using VarId = std::uint32_t;
using RuleId = std::uint32_t;
using VerbId = std::uint32_t;
using RollId = std::uint32_t;
using AmountId = std::uint32_t;
using TopicId = std::uint32_t;
using ExitWordId = std::uint32_t;

/// The absence of any of the ids above.
inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

/// The value of one variable of the State.
using Value = std::int32_t;

/// Where a thing is: one of the three constants, a room, or (below zero) in or on another thing.
using Place = Value;
inline constexpr Place nowhere = 0;
inline constexpr Place inHand = 1;
inline constexpr Place worn = 2;

constexpr Place inRoom(RoomId room) {
    return static_cast<Place>(room) + worn + 1;
}

constexpr Place inThing(ThingId thing) {
    return -1 - static_cast<Place>(thing);
}

constexpr bool isRoom(Place place) {
    return place > worn;
}

constexpr bool isThing(Place place) {
    return place < nowhere;
}

constexpr bool isHeld(Place place) {
    return place == inHand || place == worn;
}

constexpr RoomId roomAt(Place place) {
    return static_cast<RoomId>(place - worn - 1);
}

constexpr ThingId thingAt(Place place) {
    return static_cast<ThingId>(-1 - place);
}

/// A variable that remembers a room holds this value, or 0 while it remembers none.
constexpr Value bookmarkOf(RoomId room) {
    return static_cast<Value>(room) + 1;
}

constexpr RoomId bookmarkedRoom(Value bookmark) {
    return static_cast<RoomId>(bookmark - 1);
}

/// The first variables are these two, then one location for each thing. The rest follow in no fixed order.
inline constexpr VarId roomVar = 0;
inline constexpr VarId endingVar = 1;

constexpr VarId locationVar(ThingId thing) {
    return thing + endingVar + 1;
}

} // namespace zuul::detail::world
