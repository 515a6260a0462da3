#pragma once

#include "world/rule.hpp"

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace zuul::detail::inline world {

/// The built-in verbs. Their VerbIds are these numbers; the author's verbs follow them.
/// What each does to the state when no `on` rule stands in for it is in play/verbs.cpp.
enum class BuiltIn : std::uint8_t {
    Go,
    Look,
    List,
    Wait,
    Examine,
    Grab,
    Release,
    Put,
    Give,
    Open,
    Close,
    Lock,
    Unlock,
    Wear,
    Doff,
    Talk,
    Ask,
    Charge,
    Fire,
};

constexpr VerbId verbId(BuiltIn verb) {
    return static_cast<VerbId>(verb);
}

inline constexpr VerbId builtInCount = verbId(BuiltIn::Fire) + 1;

/// What an object of a verb is an id of.
enum class Slot : std::uint8_t { Empty, Thing, ExitWord, Topic };

/// How a verb is used. `fewest` counts the objects that the player must give.
struct Grammar {
    Slot first = Slot::Empty;
    Slot second = Slot::Empty;
    int fewest = 0;
};

struct BuiltInVerb {
    std::string_view name;
    Grammar grammar;
};

inline constexpr std::array<BuiltInVerb, builtInCount> builtInVerbs{{
    {"go", {Slot::ExitWord, Slot::Empty, 1}},
    {"look", {}},
    {"list", {}},
    {"wait", {}},
    {"examine", {Slot::Thing, Slot::Empty, 1}},
    {"grab", {Slot::Thing, Slot::Empty, 1}},
    {"release", {Slot::Thing, Slot::Empty, 1}},
    {"put", {Slot::Thing, Slot::Thing, 2}},
    {"give", {Slot::Thing, Slot::Thing, 2}},
    {"open", {Slot::Thing, Slot::Empty, 1}},
    {"close", {Slot::Thing, Slot::Empty, 1}},
    {"lock", {Slot::Thing, Slot::Thing, 1}},
    {"unlock", {Slot::Thing, Slot::Thing, 1}},
    {"wear", {Slot::Thing, Slot::Empty, 1}},
    {"doff", {Slot::Thing, Slot::Empty, 1}},
    {"talk", {Slot::Thing, Slot::Empty, 1}},
    {"ask", {Slot::Thing, Slot::Topic, 2}},
    {"charge", {Slot::Thing, Slot::Empty, 1}},
    {"fire", {Slot::Thing, Slot::Empty, 1}},
}};

/// A rule that may match a verb, filed under the first object of its pattern (`none` for any), and for an On rule
/// whose `when` starts by asking for a room, under that room.
struct FiledRule {
    std::uint32_t first = none;
    RoomId room = none;
    RuleId rule = none;

    auto operator<=>(const FiledRule&) const = default;
};

struct Verb {
    std::string name{};
    Grammar grammar{};
    /// What the player may type for it. Empty if the author's verbs took them all: nobody can then use the verb.
    std::vector<std::string> phrases{};
    bool secret = false;              ///< Kept out of help, completion and the mending of typos.
    Text otherwise{};                 ///< The reply to an author's verb when no rule answers; empty for the stock one.
    std::vector<FiledRule> onRules{}; ///< Sorted. Includes the rules whose verb is `*`.
    std::vector<FiledRule> afterRules{};  ///< Likewise.
    std::vector<ExitWordId> namedExits{}; ///< For `go`: the words that patterns name. Sorted.
    int line = 0;

    [[nodiscard]] bool hasRules() const { return !onRules.empty() || !afterRules.empty(); }
};

} // namespace zuul::detail::inline world
