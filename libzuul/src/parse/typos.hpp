#pragma once

#include "parse/reading.hpp"

namespace zuul::detail::inline parse {

struct Mending {
    Words words;
    Reading reading;
    bool isObvious = true; ///< No other mending is as near.
};

/// The position of the word that kept a reading from working, or `noWord`.
std::size_t badWordOf(const Reading& reading);

/// The command with its bad word, and any after it, mended into words that the player knows, if it then reads better.
std::optional<Mending> mendTypos(const Scope& scope, const Words& words, std::size_t badWord);

} // namespace zuul::detail::inline parse
