// The words that the player has met. Completion and typo correction offer no others, so they never spoil a puzzle.
#pragma once

#include "parse/parse.hpp"

namespace zuul::detail::parse {

/// These return words as they are displayed, with accents. A word may repeat.
Words knownVerbWords(const Scope& scope);
Words knownThingWords(const Scope& scope);
Words knownExitWords(const Scope& scope);
Words knownRoomWords(const Scope& scope);

/// The known words that could complete the last word of the line, sorted.
Words completeWord(const Scope& scope, std::string_view line);

/// The usual word for each command that has a use in this world, joined by spaces.
std::string listCommandWords(const Model& model);

} // namespace zuul::detail::parse
