// toml++ 3.3 goes wrong in two ways. Its test for white space reaches "unreachable" code for many letters outside
// ASCII, and it applies that test outside strings and after a backslash. And it assumes, without looking, that a key
// follows the `[` of a heading, that a value in a list is not `}`, and that a time follows a date's `T` or space.
#include "load/toml_guard.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

namespace zuul::detail::load {
namespace {

/// Stands for the `[` of a heading among the open brackets, where `[` itself means a list.
constexpr char headingBracket = 'h';

bool isBeyondAscii(char byte) {
    return static_cast<unsigned char>(byte) >= 0x80U;
}

bool startsBeyondAscii(std::string_view text) {
    return !text.empty() && isBeyondAscii(text.front());
}

std::string_view withoutLeadingBlanks(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

std::string sawFirstOf(std::string_view text) {
    return text.empty() || text.front() == '\n'
               ? "saw the end of the line"
               : fmt::format("saw '{}'", text.substr(0, support::decodeUtf8(text).size));
}

/// Whether toml++ drops this character after a line-ending backslash.
bool isSkippedAsSpace(char32_t code) {
    return (code >= U'\u2000' && code <= U'\u200B') ||
           std::u32string_view(U" \t\r\n\u00A0\u1680\u180E\u202F\u205F\u2060\u3000\uFEFF").find(code) !=
               std::u32string_view::npos;
}

/// Whether `text` starts with `shape`, in which `0` stands for any digit.
bool startsWithShape(std::string_view text, std::string_view shape) {
    return std::ranges::equal(text.substr(0, shape.size()), shape, [](char actual, char wanted) {
        return wanted == '0' ? support::isDigit(actual) : support::lower(actual) == wanted;
    });
}

bool startsDateWithBrokenTime(std::string_view value) {
    return (startsWithShape(value, "0000-00-00t") && !startsWithShape(value, "0000-00-00t0")) ||
           (startsWithShape(value, "0000-00-00 0") && !startsWithShape(value, "0000-00-00 00"));
}

/// toml++ looks ahead through an unquoted value up to the next separator, even past a quote, as in `1"é"`.
std::string checkValue(std::string_view value) {
    constexpr std::size_t lookAhead = 256;
    if (std::string_view("\"'[{").find(value.front()) != std::string_view::npos) {
        return "";
    }
    if (startsDateWithBrokenTime(value)) {
        return "Error while parsing date-time: expected a time";
    }
    constexpr std::string_view dateAndTime = "0000-00-00 0";
    value = value.substr(startsWithShape(value, dateAndTime) ? dateAndTime.size() : 0, lookAhead);
    value = value.substr(0, value.find_first_of(" \t\r\n,]}#"));
    return std::ranges::any_of(value, isBeyondAscii) ? "Error while parsing value: could not determine value type" : "";
}

/// `heading` starts with `[`. Returns its mistake if no key follows.
std::string checkHeading(std::string_view heading) {
    const std::string_view key = withoutLeadingBlanks(heading.substr(heading.starts_with("[[") ? 2 : 1));
    const bool startsKey = !key.empty() && (support::isLetter(key.front()) || support::isDigit(key.front()) ||
                                            std::string_view("_-\"'").find(key.front()) != std::string_view::npos);
    return startsKey ? "" : "Error while parsing table header: expected a key, " + sawFirstOf(key);
}

/// Copies a """string""". The first character after a line-ending backslash is written as an escape if it is not ASCII.
void copyMultiLineString(std::string_view string, GuardedToml& guarded) {
    bool isSkipping = false;
    while (!string.empty()) {
        const support::Decoded character = support::decodeUtf8(string);
        std::size_t length = character.size;
        if (character.code == U'\\') {
            const std::string_view next = withoutLeadingBlanks(string.substr(1));
            if (startsBeyondAscii(next)) {
                guarded.mistake = "Error while parsing string: unknown escape sequence, " + sawFirstOf(next);
                return;
            }
            isSkipping = next.starts_with('\n') || next.starts_with('\r');
            length = std::min<std::size_t>(2, string.size());
        } else if (isSkipping && !isSkippedAsSpace(character.code)) {
            isSkipping = false;
            if (startsBeyondAscii(string)) {
                guarded.text += fmt::format("\\U{:08X}", static_cast<std::uint32_t>(character.code));
                string.remove_prefix(length);
                continue;
            }
        }
        guarded.text += string.substr(0, length);
        string.remove_prefix(length);
    }
}

/// Returns the mistake, if any, at the start of `rest`, which is outside strings and comments. `open` holds the
/// brackets that are open there, and `previous` is the last character before it that is not a space or a tab.
std::string checkToken(std::string_view rest, std::string_view open, char previous) {
    if (startsBeyondAscii(rest)) {
        return sawFirstOf(rest) + " outside quotes";
    }
    if (rest.front() == '[' && open.empty() && previous == '\n') {
        return checkHeading(rest);
    }
    if (rest.front() == '}' && open.ends_with('[')) {
        return "Error while parsing array: expected a value or ']', saw '}'";
    }
    const bool startsItem = open.ends_with('[') && (previous == '[' || previous == ',' || previous == '\n');
    return previous == '=' || startsItem ? checkValue(rest) : "";
}

} // namespace

std::size_t stringLength(std::string_view text) {
    const char mark = text.front();
    const bool isLong = text.starts_with(std::string(3, mark));
    const std::string_view closer = text.substr(0, isLong ? 3 : 1);
    for (std::size_t at = closer.size(); at < text.size(); ++at) {
        if (text.substr(at).starts_with(closer)) {
            // A multi-line string may end in quotes of its own.
            return isLong ? std::min(text.find_first_not_of(mark, at), text.size()) : at + 1;
        }
        if (text[at] == '\n' && !isLong) {
            return at;
        }
        if (text[at] == '\\' && mark == '"' && !text.substr(at).starts_with("\\\n")) {
            ++at;
        }
    }
    return text.size();
}

GuardedToml guardToml(std::string_view text) {
    GuardedToml guarded;
    guarded.text.reserve(text.size());
    std::string open;
    char previous = '\n';
    while (!text.empty() && guarded.mistake.empty()) {
        const char first = text.front();
        std::size_t length = 1;
        if (first == '"' || first == '\'') {
            length = stringLength(text);
        } else if (first == '#') {
            length = std::min(text.find('\n'), text.size());
        } else {
            guarded.mistake = checkToken(text, open, previous);
        }
        if (text.starts_with(R"(""")")) {
            copyMultiLineString(text.substr(0, length), guarded);
        } else if (guarded.mistake.empty()) {
            guarded.text += text.substr(0, length);
        }
        if (first == '[' || first == '{') {
            const bool isHeading = first == '[' && (open.empty() ? previous == '\n' : open.back() == headingBracket);
            open += isHeading ? headingBracket : first;
        } else if ((first == ']' || first == '}') && !open.empty()) {
            open.pop_back();
        }
        previous = first == ' ' || first == '\t' ? previous : first;
        text.remove_prefix(length);
    }
    if (!guarded.mistake.empty()) {
        guarded.text += '\x01'; // No place in TOML allows a control character.
    }
    return guarded;
}

} // namespace zuul::detail::load
