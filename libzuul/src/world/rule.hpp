// Conditions, effects, texts and rules as plain data that can be inspected.
//
// These are the only primitives. Wandering, trades, topics, time limits and transporters are compiled down to them (see
// load/shorthands.cpp), so neither play nor the checker needs to know that those exist.
#pragma once

#include "world/ids.hpp"

#include <compare>
#include <string>
#include <vector>

namespace zuul::detail::world {

enum class Comparison : std::uint8_t { Equal, NotEqual, Less, AtMost, Greater, AtLeast };

constexpr bool compare(std::int64_t left, Comparison comparison, std::int64_t right) {
    switch (comparison) {
    case Comparison::Equal:
        return left == right;
    case Comparison::NotEqual:
        return left != right;
    case Comparison::Less:
        return left < right;
    case Comparison::AtMost:
        return left <= right;
    case Comparison::Greater:
        return left > right;
    case Comparison::AtLeast:
        return left >= right;
    }
    return false;
}

/// A test of the state. `And` and `Or` short-circuit from left to right, so a roll in them may be skipped.
struct Condition {
    enum class Kind : std::uint8_t {
        Always,
        Never,
        Compare,    ///< Variable `subject` against `value`: flags, counters, `at`, `in`, `holding`, `is open`.
        Here,       ///< Thing `subject` lies directly in the player's room, or is a shared thing present there.
        Near,       ///< Thing `subject` is in reach: see isInReach().
        Moved,      ///< Thing `subject` is not where it started.
        AtBookmark, ///< The player is in the room that variable `subject` remembers.
        Relation,   ///< Model::amounts[subject] against `value`.
        Dark,       ///< The player cannot see: see isDark().
        Roll,       ///< Model::rolls[subject] passes. Only in the `when` of rules, steps, exits and endings.
        Not,        ///< Negates its only part.
        And,
        Or,
    };

    Kind kind = Kind::Always;
    Comparison comparison = Comparison::Equal;
    std::uint32_t subject = none;
    Value value = 0;
    std::vector<Condition> parts{};

    static Condition never() { return {.kind = Kind::Never}; }
    static Condition equals(VarId variable, Value value) {
        return {.kind = Kind::Compare, .subject = variable, .value = value};
    }
};

/// A text template, compiled to a list of pieces with jumps for its `{if}`s. Showing it never changes the state.
struct Text {
    struct Piece {
        enum class Kind : std::uint8_t { Literal, Counter, Amount, Placeholder, JumpUnless, Jump };

        Kind kind = Kind::Literal;
        std::string literal{};
        std::uint32_t target = none; ///< A VarId, an AmountId, a Placeholder, or the piece to jump to.
        Condition condition{};
    };

    std::vector<Piece> pieces{};

    [[nodiscard]] bool empty() const { return pieces.empty(); }
};

/// One instruction of a rule. Only `Take` heeds weights, and none heeds capacities.
struct Effect {
    enum class Kind : std::uint8_t {
        Set,            ///< Variable `subject` becomes `value`, which is within its range.
        Add,            ///< `value` is added to variable `subject`, and the sum clamped to its range.
        Assign,         ///< Counter `subject` becomes Model::amounts[other], clamped to its range.
        SwapCounters,   ///< Counters `subject` and `other` exchange their values, each clamped to its range.
        Move,           ///< Thing `subject` goes to one of `places`, unless that would put it inside itself.
        MoveHere,       ///< Thing `subject` goes to the player's room.
        MoveBeside,     ///< Thing `subject` goes to the place of thing `other`.
        MoveToBookmark, ///< Thing `subject` goes to the room that variable `other` remembers, if there is one.
        SwapThings,     ///< Things `subject` and `other` exchange their places, unless one is inside the other.
        Take,           ///< Thing `subject` goes into the hand, the only one of `places`, if the load limit allows.
        Go,             ///< The player goes to one of `places`, which are all rooms.
        BookmarkHere,   ///< Variable `subject` remembers the player's room.
        GoToBookmark,   ///< The player goes to the room that variable `subject` remembers, if there is one.
        SwapRooms,      ///< BookmarkHere and GoToBookmark at once.
        Say,            ///< Shows `text`.
        Look,           ///< Shows the room.
        List,           ///< Shows what is held.
        JumpUnless,     ///< Unless `condition` holds, the rule skips ahead to its effect number `other`.
    };

    Kind kind = Kind::Set;
    std::uint32_t subject = none;
    Value value = 0;
    std::uint32_t other = none;
    std::vector<Place> places{}; ///< Chance picks one when there are several.
    bool announced = false;      ///< Whether the player is told when the thing comes into or leaves view.
    Condition condition{};
    Text text{};
};

/// Whether `subject` is a thing that the effect may move.
inline bool movesThing(const Effect& effect) {
    return effect.kind >= Effect::Kind::Move && effect.kind <= Effect::Kind::Take;
}

inline bool movesPlayer(const Effect& effect) {
    return effect.kind == Effect::Kind::Go || effect.kind == Effect::Kind::GoToBookmark ||
           effect.kind == Effect::Kind::SwapRooms;
}

/// A parsed command that takes one turn. The verb's Grammar says whether `first` and `second` are things, exit words or
/// topics. `none` is an omitted object, an unknown exit word or an unknown topic.
struct Action {
    VerbId verb = none;
    std::uint32_t first = none;
    std::uint32_t second = none;

    auto operator<=>(const Action&) const = default;
};

/// The actions that trigger a rule. A member that is `none` matches anything.
struct Pattern {
    VerbId verb = none;
    std::uint32_t first = none;
    std::uint32_t second = none;
};

enum class Trigger : std::uint8_t { On, After, Enter, EveryTurn, Start };

struct Rule {
    Trigger trigger = Trigger::On;
    std::vector<Pattern> patterns{}; ///< On and After: one of these must match...
    std::vector<Pattern> except{};   ///< ...and none of these.
    std::vector<RoomId> rooms{};     ///< Enter: the rooms that it is for, or empty for every room.
    Condition when{};
    std::vector<Effect> effects{};
    Text say{};
    bool atStart = false; ///< It runs before the first turn. True for Start, and for some EveryTurn rules.
    bool succeeds = true; ///< On: whether the After rules run.
    VarId retired = none; ///< For `once`: set when the rule fires, and it never fires while set.
    VarId scored = none;  ///< Set when the rule fires, if it has a score. Nothing in the world reads it.
    int score = 0;
    bool generated = false; ///< Compiled from a shorthand, so the author never wrote it as a rule.
    int line = 0;
};

struct Ending {
    Condition when{};
    bool win = false;
    Text say{};
    bool generated = false; ///< The time limit's, or that of the effect `win` or `lose`.
    std::string name{};     ///< For saves, like Variable::name.
    int line = 0;
};

} // namespace zuul::detail::world
