// What every reader of typed text shares: normalising the text, and reading an integer or any other number from it.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <optional>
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

/// The parts of a number's text. `1,234` may be a decimal or over a thousand, so the caller decides from context.
struct Numeral {
    bool isNegative = false;
    std::string digits;      ///< Includes any points and commas.
    int exponent = 0;        ///< The -5 of `4e-5`.
    std::string denominator; ///< The 36 of `1/36`, or empty.
    bool isPercent = false;

    /// The decimal mark, `.` or `,`, if the digits alone settle it. Otherwise 0.
    [[nodiscard]] char findDecimalMark() const;
    /// The point or comma in a number such as `1,234`, where it could also separate thousands. Otherwise 0.
    [[nodiscard]] char findAmbiguousMark() const;
    /// The exact value, with 50% as 1/2. An ambiguous mark is read as the decimal mark if it equals `decimalMark`.
    [[nodiscard]] mpq_class evaluate(char decimalMark) const;
};

/// Reads `-3`, `(3)`, `0,25`, `1,234.5`, `1 234`, `12.5 %`, `4e-7` or `1/36`. Nothing for any other text.
[[nodiscard]] std::optional<Numeral> readNumeral(std::string_view text);

} // namespace dice::detail::input
