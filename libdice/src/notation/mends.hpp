// Edits that turn another roller's spelling into ours. The parser asks for one at the place where it failed, applies it
// and reads the text again, so a mend is shown only once the whole roll parses.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace dice::detail::notation {

/// Replaces the characters from `first` up to `last`.
struct Edit {
    std::size_t first;
    std::size_t last;
    std::string text;
    std::string reason;      ///< what is wrong with the text as typed
    bool makesLabel = false; ///< the characters stay as typed, between square brackets
};

/// The edit for a mistake at position `at` of the Scanner's normalised text, if it is a known one.
std::optional<Edit> findEdit(std::string_view text, std::size_t at);

/// Whether text that is no roll has the statements of an AnyDice program.
bool looksLikeProgram(std::string_view text);

} // namespace dice::detail::notation
