// Numbers as people and spreadsheets write them, read exactly.
#pragma once

#include <gmpxx.h>

#include <optional>
#include <string>
#include <string_view>

namespace dice::detail::input {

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
