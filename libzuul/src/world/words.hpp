// Splits text into words and folds them. Folding lowers common capitals and removes common accents, so that "Épée" and
// "epee" compare equal. The author's words and the player's are folded alike.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace zuul::detail::world {

using Words = std::vector<std::string>;
using WordSpan = std::span<const std::string>;

// Punctuation that splitLine() returns as words of its own.
inline constexpr std::string_view commaMark = ",";
inline constexpr std::string_view stopMark = ";";
/// A dot with no space after it: it ends a command in `n.e.s`, but not in `save v1.2`.
inline constexpr std::string_view dotMark = ".";

inline bool isMark(std::string_view word) {
    return word == stopMark || word == dotMark;
}

/// The prefix of a word that names a thing or an exit exactly, by its keyOf(): `#brass_key`.
inline constexpr char keyMark = '#';

/// The folded words of a name or a phrase.
Words splitWords(std::string_view text);

/// The same words in lower case but with their accents, to show to the player.
Words splitForDisplay(std::string_view text);

/// The folded words and the marks of a player's line. The result reuses the memory of `spare`.
Words splitLine(std::string_view line, Words spare = {});

/// The folded words joined by `_`.
std::string keyOf(std::string_view text);

/// The first `length` characters of a word, folded. Unlike splitWords(), it keeps ASCII punctuation, as in "X-RAY".
std::string stemOf(std::string_view word, std::size_t length);

/// A folded word with every capital lowered and every Latin, Greek and Cyrillic accent removed, in Unicode's form NFKD.
/// Marks that make another letter, such as the dakuten of kana and Indic vowel signs, are kept.
std::string looseForm(std::string_view word);

/// The text in Unicode's form NFC, in which a letter and its accents are one character. Invalid UTF-8 is left as it is.
std::string composed(std::string_view text);

inline bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80U; });
}

/// The text with its first letter in upper case.
std::string capitalized(std::string_view text);

} // namespace zuul::detail::world
