// The words that a player can be expected to know: the only ones that completion offers and typos are mended into.
#pragma once

#include "parse/parse.hpp"

namespace zuul::detail::inline parse {

/// These give words as they are shown, with their accents, and perhaps more than once.
Words knownVerbWords(const Scope& scope);
Words knownThingWords(const Scope& scope);
Words knownExitWords(const Scope& scope);
Words knownRoomWords(const Scope& scope);

/// Those that could finish the last word of the line, sorted.
Words completeWord(const Scope& scope, std::string_view line);

/// What CommandWords::getCommandList() gives.
std::string listCommandWords(const Model& model);

} // namespace zuul::detail::inline parse
