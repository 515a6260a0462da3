// Conditions, effects, texts and rules as plain data that can be inspected.
//
// These few primitives are all there is. Wandering, trades, topics, time limits and transporters are compiled down to
// them (see world/load/shorthands.cpp), so whatever reasons about a world need not know that those exist.
#pragma once

#include "world/ids.hpp"

#include <string>
#include <vector>

namespace zuul::detail::inline world {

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

/// A test of the state. `And` and `Or` run left to right and stop early, so a roll may go unrolled.
struct Condition {
    enum class Kind : std::uint8_t {
        Always,
        Never,
        Compare, ///< Variable `subject` against `value`: flags, counters, `at`, `in`, `holding`, `is open`.
        Here,    ///< Thing `subject` lies directly in the player's room, or is a shared thing present there.
        Near,    ///< Thing `subject` is in reach: see isInReach().
        Dark,    ///< The player cannot see: see isDark().
        Roll,    ///< Model::rolls[subject] passes. Only in the `when` of rules, exits and endings.
        Not,     ///< Of the one part.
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

/// A change of the state. Effects ignore weights and capacities.
struct Effect {
    enum class Kind : std::uint8_t {
        Set,      ///< Variable `subject` becomes `value`, which is within its range.
        Add,      ///< `value` is added to variable `subject`, and the sum clamped to its range.
        Move,     ///< Thing `subject` goes to one of `places`, unless that would put it inside itself.
        MoveHere, ///< Thing `subject` goes to the player's room.
        Go,       ///< The player goes to one of `places`, which are all rooms.
    };

    Kind kind = Kind::Set;
    std::uint32_t subject = none;
    Value value = 0;
    std::vector<Place> places{}; ///< Chance picks one when there are several.
    bool announced = false;      ///< Whether the player is told of a Move into or out of the room. Only words.
};

/// Words for the player, with substitutions and branches. Showing a text never changes the state.
struct Text {
    struct Piece {
        enum class Kind : std::uint8_t { Literal, Counter, Score, MaxScore, Turns, JumpUnless, Jump };

        Kind kind = Kind::Literal;
        std::string literal{};
        std::uint32_t target = none; ///< The counter's variable, or the piece to jump to.
        Condition condition{};
    };

    std::vector<Piece> pieces{};

    [[nodiscard]] bool empty() const { return pieces.empty(); }
};

/// One command in the world: a turn. What `first` and `second` are ids of is told by the verb's slots.
/// `none` is an object left out, a word that names no exit anywhere, or a topic that the world does not have.
struct Action {
    VerbId verb = none;
    std::uint32_t first = none;
    std::uint32_t second = none;

    bool operator==(const Action&) const = default;
};

/// The actions that a rule answers to. A part that is `none` matches anything.
/// When `verb` is `none`, the objects are things, and match only in slots that hold things.
struct Pattern {
    VerbId verb = none;
    std::uint32_t first = none;
    std::uint32_t second = none;
};

enum class Trigger : std::uint8_t { On, After, Enter, EveryTurn };

struct Rule {
    Trigger trigger = Trigger::On;
    std::vector<Pattern> patterns{}; ///< On and After: one of these must match...
    std::vector<Pattern> except{};   ///< ...and none of these.
    std::vector<RoomId> rooms{};     ///< Enter: the rooms that it is for, or empty for every room.
    Condition when{};
    std::vector<Effect> effects{};
    Text say{};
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
    bool generated = false; ///< The time limit's.
    std::string name{};     ///< For saves, like Variable::name.
    int line = 0;
};

} // namespace zuul::detail::inline world
