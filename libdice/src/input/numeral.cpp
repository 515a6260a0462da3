// Numbers as people and spreadsheets write them, read exactly.

#include "input/typed_text.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <cstdlib>

namespace dice::detail::input {
namespace {

constexpr std::size_t groupSize = 3;
/// Far beyond the chance of any roll whose odds can be written out, yet 10 to this power is quick to compute.
constexpr std::int64_t largestExponent = 99'999;
constexpr std::string_view marks = ".,";

bool isDigits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, support::isDigit);
}

/// Whether the digits are grouped in thousands by this separator, as in `12,345,678`.
bool isGrouped(std::string_view text, char separator) {
    const auto groups = support::split(text, separator);
    const auto isWholeGroup = [](std::string_view group) { return group.size() == groupSize && isDigits(group); };
    return groups.size() > 1 && isDigits(groups[0]) && groups[0].size() <= groupSize && groups[0][0] != '0' &&
           std::all_of(groups.begin() + 1, groups.end(), isWholeGroup);
}

bool isWholePart(std::string_view text) {
    return isDigits(text) ||
           std::ranges::any_of(std::string_view(".,' "), [&](char mark) { return isGrouped(text, mark); });
}

bool isDecimal(std::string_view text) {
    const std::size_t mark = text.find_last_of(marks);
    if (mark == std::string_view::npos || text.find(text[mark]) != mark) {
        return false;
    }
    const std::string_view whole = text.substr(0, mark);
    const std::string_view decimals = text.substr(mark + 1);
    return whole.empty() ? isDigits(decimals) : isWholePart(whole) && (decimals.empty() || isDigits(decimals));
}

bool takeSuffix(std::string_view& text, char suffix) {
    const bool isThere = text.ends_with(suffix);
    text = support::trim(text.substr(0, text.size() - (isThere ? 1 : 0)));
    return isThere;
}

bool takePrefix(std::string_view& text, char prefix) {
    const bool isThere = text.starts_with(prefix);
    text = support::trim(text.substr(isThere ? 1 : 0));
    return isThere;
}

/// Removes the sign, and returns whether it is negative: `-3`, `3-`, or `(3)` as in accounting.
bool takeSign(std::string_view& text) {
    if (text.starts_with('(') && text.ends_with(')')) {
        return takePrefix(text, '(') && takeSuffix(text, ')');
    }
    return !takePrefix(text, '+') && (takePrefix(text, '-') || takeSuffix(text, '-'));
}

} // namespace

char Numeral::findAmbiguousMark() const {
    const std::size_t mark = digits.find_first_of(marks);
    return mark != std::string::npos && isDecimal(digits) && isGrouped(digits, digits[mark]) ? digits[mark] : '\0';
}

char Numeral::findDecimalMark() const {
    const std::size_t mark = digits.find_last_of(marks);
    if (mark == std::string::npos || findAmbiguousMark() != '\0') {
        return '\0';
    }
    const char other = digits[mark] == '.' ? ',' : '.';
    return isDecimal(digits) ? digits[mark] : other;
}

mpq_class Numeral::evaluate(char decimalMark) const {
    const char ownMark = findDecimalMark();
    const std::size_t mark = digits.find(ownMark != '\0' ? ownMark : decimalMark);
    const auto decimals = static_cast<long>(mark == std::string::npos ? 0 : digits.size() - mark - 1);
    const long tens = exponent - decimals - (isPercent ? 2 : 0);
    mpz_class power;
    mpz_ui_pow_ui(power.get_mpz_t(), 10, static_cast<unsigned long>(std::labs(tens)));

    std::string bare = digits;
    std::erase_if(bare, [](char character) { return !support::isDigit(character); });
    mpq_class value(mpz_class(bare, 10), denominator.empty() ? mpz_class(1) : mpz_class(denominator, 10));
    (tens < 0 ? value.get_den() : value.get_num()) *= power;
    value.canonicalize();
    return isNegative ? mpq_class(-value) : value;
}

std::optional<Numeral> readNumeral(std::string_view text) {
    const std::string typed = normalizeTyped(text);
    std::string_view rest = typed;
    Numeral numeral;
    takePrefix(rest, '\''); // a spreadsheet's mark for a number kept as text
    numeral.isPercent = takeSuffix(rest, '%');
    numeral.isNegative = takeSign(rest);
    if (const std::size_t slash = rest.find('/'); slash != std::string_view::npos) {
        numeral.denominator = support::trim(rest.substr(slash + 1));
        if (!isDigits(numeral.denominator) || numeral.denominator.find_first_not_of('0') == std::string::npos) {
            return std::nullopt;
        }
        rest = support::trim(rest.substr(0, slash));
    } else if (const std::size_t letter = rest.find_first_of("eE"); letter != std::string_view::npos) {
        const TypedInteger exponent = readInteger(rest.substr(letter + 1), -largestExponent, largestExponent);
        if (!exponent.isInteger()) {
            return std::nullopt;
        }
        numeral.exponent = static_cast<int>(exponent.value);
        rest = rest.substr(0, letter);
    }
    numeral.digits = rest;
    return isWholePart(rest) || isDecimal(rest) ? std::optional(numeral) : std::nullopt;
}

} // namespace dice::detail::input
