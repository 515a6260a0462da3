// Small string helpers for ASCII. Unlike <cctype>, they ignore the locale and take any byte.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace support {

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

constexpr bool isSpace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

constexpr char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr bool isLetter(char c) {
    return lower(c) >= 'a' && lower(c) <= 'z';
}

inline std::string lower(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        c = lower(c);
    }
    return result;
}

inline std::string upper(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        c = isLetter(c) ? static_cast<char>(lower(c) - 'a' + 'A') : c;
    }
    return result;
}

constexpr std::string_view trim(std::string_view text) {
    while (!text.empty() && isSpace(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && isSpace(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

/// The number that is all of the text, but for spaces around it and a leading `+`; unset if it is not one, or does not
/// fit.
template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
    text = trim(text);
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// The pieces between separators, empty ones too.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        pieces.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    pieces.push_back(text);
    return pieces;
}

/// Joins strings, with `lastSeparator` before the last: `join(words, ", ", " or ")`.
template <class Strings>
std::string join(const Strings& pieces, std::string_view separator, std::string_view lastSeparator) {
    std::string text;
    std::size_t index = 0;
    for (const auto& piece : pieces) {
        if (++index > 1) {
            text += index == std::size(pieces) ? lastSeparator : separator;
        }
        text += piece;
    }
    return text;
}

template <class Strings>
std::string join(const Strings& pieces, std::string_view separator) {
    return join(pieces, separator, separator);
}

} // namespace support
