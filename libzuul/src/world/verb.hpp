#pragma once

#include "world/rule.hpp"
#include "world/stock_verbs.hpp"

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace zuul::detail::world {

/// The built-in verbs, implemented in play/built_in_verbs.cpp. These numbers are their VerbIds; the author's follow.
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

/// What kind of id an object of a verb is.
enum class Slot : std::uint8_t { Empty, Thing, ExitWord, Topic };

/// The objects that a verb takes. `fewest` is how many of them the player must give.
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

/// An entry of a verb's rule index. It is keyed by the first object that the rule names and, for an On rule whose
/// `when` starts with `at ROOM`, by that room. `none` in either key means any.
struct IndexedRule {
    std::uint32_t first = none;
    RoomId room = none;
    RuleId rule = none;

    auto operator<=>(const IndexedRule&) const = default;
};

struct Verb {
    std::string name{};
    Grammar grammar{};
    /// What the player may type for it. If this is empty (a world can take a verb's words away), nobody can use it.
    std::vector<std::string> phrases{};
    bool secret = false;  ///< Kept out of help, completion and typo correction.
    Text otherwise{};     ///< For an author's verb: the reply when no rule fires, or empty for the stock one.
    StockId stock = none; ///< The stock verb that it was promoted from, because a rule names it.
    std::vector<IndexedRule> onRules{};    ///< Sorted. Includes the rules whose verb is `*`.
    std::vector<IndexedRule> afterRules{}; ///< Likewise.
    std::vector<ExitWordId> namedExits{};  ///< For `go`: the words that patterns name. Sorted.

    [[nodiscard]] bool hasRules() const { return !onRules.empty() || !afterRules.empty(); }
};

} // namespace zuul::detail::world
