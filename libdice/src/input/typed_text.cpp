#include "input/typed_text.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <algorithm>
#include <charconv>

namespace dice::detail::input {
namespace {

char32_t keyboardForm(char32_t code) {
    switch (code) {
    case U'\u2010': // hyphen
    case U'\u2011': // no-break hyphen
    case U'\u2012': // figure dash
    case U'\u2013': // en dash
    case U'\u2014': // em dash
    case U'\u2212': // minus
        return U'-';
    case U'\u00A0': // no-break space
    case U'\u2009': // thin space
    case U'\u202F': // narrow no-break space
    case U'\uFEFF': // byte order mark
        return U' ';
    default:
        return code;
    }
}

} // namespace

TypedInteger readInteger(std::string_view text, std::int64_t min, std::int64_t max) {
    using Kind = TypedInteger::Kind;
    text = support::trim(text);
    if (text.empty()) {
        return {.kind = Kind::Blank};
    }
    const std::string_view digits = text.substr(text.front() == '+' || text.front() == '-' ? 1 : 0);
    const auto others = std::ssize(digits) - std::ranges::count_if(digits, support::isDigit);
    if (others == 1 && digits.size() > 1 && digits.find('.') != std::string_view::npos) {
        return {.kind = Kind::Decimal};
    }
    if (others > 0 || digits.empty()) {
        return {.kind = Kind::Word};
    }
    const std::string_view number = text.front() == '+' ? digits : text;
    std::int64_t value = 0;
    const bool fits = std::from_chars(number.data(), number.data() + number.size(), value).ec == std::errc{};
    return {.kind = fits && value >= min && value <= max ? Kind::Integer : Kind::TooLarge, .value = value};
}

std::string normalizeTyped(std::string_view text) {
    std::string typed;
    support::forEachCharacter(
        text, [&](support::Decoded character) { support::appendUtf8(typed, keyboardForm(character.code)); });
    return std::string(support::trim(typed));
}

std::string whyNotInteger(std::string_view text, TypedInteger::Kind kind) {
    const std::string quoted = '`' + support::excerpt(support::trim(text)) + '`';
    switch (kind) {
    case TypedInteger::Kind::Blank:
        return "A number is missing.";
    case TypedInteger::Kind::Decimal:
        return quoted + " is a decimal.";
    case TypedInteger::Kind::TooLarge:
        return quoted + " is too far from zero.";
    default:
        return quoted + " is not a whole number in digits.";
    }
}

} // namespace dice::detail::input
