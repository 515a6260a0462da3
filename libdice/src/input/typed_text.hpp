// What every reader of typed text shares: normalising the text, and reading an integer from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace dice::detail::input {

/// The longest line that a question takes as an answer. It bounds the memory for input that has no line ends.
inline constexpr std::size_t maxAnswerBytes = 4096;

/// An integer, or the reason why some text is not one.
struct TypedInteger {
    enum class Kind : std::uint8_t { Integer, TooLarge, Decimal, Word, Blank };

    Kind kind = Kind::Blank;
    std::int64_t value = 0; ///< Meaningful only for an integer.

    [[nodiscard]] bool isInteger() const { return kind == Kind::Integer; }
};

/// Reads decimal digits with an optional sign, and spaces around them. Outside `min` to `max`, it is TooLarge.
[[nodiscard]] TypedInteger readInteger(std::string_view text, std::int64_t min = INT64_MIN,
                                       std::int64_t max = INT64_MAX);

/// Trims the text, and replaces the typographic dashes and spaces of word processors with ASCII ones.
[[nodiscard]] std::string normalizeTyped(std::string_view text);

/// Why text that is not an integer was refused, as a sentence.
[[nodiscard]] std::string whyNotInteger(std::string_view text, TypedInteger::Kind kind);

} // namespace dice::detail::input
