// The small languages inside a world's strings. Each reports its mistakes to the loader.
#pragma once

#include "load/loader.hpp"

namespace zuul::detail::inline load {

/// What a condition may ask about. Each allows more than the one before.
enum class Allowed : std::uint8_t {
    Facts, ///< For `dark` and `light`, on which sight itself depends.
    Sight, ///< Also `near` and `in darkness`. For what is merely shown, which must not use up luck.
    Luck,  ///< Also rolls.
};

Condition parseCondition(Loader& loader, std::string_view text, int line, Allowed allowed);

/// Adds the effect, or its score, to the rule.
void parseEffect(Loader& loader, std::string_view text, int line, Rule& rule);

Text parseText(Loader& loader, std::string_view text, int line);

/// The verb and objects of an `on`, `after` or `except`, and how many objects it names or leaves open with `*`.
struct ParsedPattern {
    Pattern pattern{};
    int objects = 0;
};

std::optional<ParsedPattern> parsePattern(Loader& loader, std::string_view text, int line);

} // namespace zuul::detail::inline load
