// UTF-8 for messages and terminals. Nothing here depends on the locale, and invalid bytes are never fatal.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace support {

constexpr char32_t replacementCharacter = 0xFFFD;

struct Decoded {
    char32_t code;
    std::size_t size; ///< in bytes, at least 1
    bool valid;
};

constexpr bool isContinuationByte(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// The character that starts `text`, which is not empty. An invalid byte reads as one U+FFFD.
constexpr Decoded decodeUtf8(std::string_view text) {
    constexpr Decoded invalid{replacementCharacter, 1, false};
    constexpr std::array<char32_t, 5> leastForSize{0, 0, 0x80, 0x800, 0x10000};
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80U) {
        return {lead, 1, true};
    }
    const std::size_t size = 2U + (lead >= 0xE0U ? 1U : 0U) + (lead >= 0xF0U ? 1U : 0U);
    if (lead < 0xC0U || lead > 0xF4U || text.size() < size) {
        return invalid;
    }
    char32_t code = lead & (0x7FU >> size);
    for (const char byte : text.substr(1, size - 1)) {
        if (!isContinuationByte(byte)) {
            return invalid;
        }
        code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < leastForSize[size] || code > 0x10FFFF || surrogate ? invalid : Decoded{code, size, true};
}

inline void appendUtf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const unsigned following = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    text += static_cast<char>((0xFF80U >> following) | (code >> (6U * following)));
    for (unsigned left = following; left-- > 0;) {
        text += static_cast<char>(0x80U | ((code >> (6U * left)) & 0x3FU));
    }
}

/// Calls `visit(Decoded)` for each character.
template <class Visit>
constexpr void forEachCharacter(std::string_view text, Visit visit) {
    while (!text.empty()) {
        const Decoded character = decodeUtf8(text);
        visit(character);
        text.remove_prefix(character.size);
    }
}

/// The offset of the first invalid byte, or npos.
constexpr std::size_t findInvalidUtf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const Decoded character = decodeUtf8(text.substr(at));
        if (!character.valid) {
            return at;
        }
        at += character.size;
    }
    return std::string_view::npos;
}

constexpr std::size_t countCharacters(std::string_view text) {
    std::size_t count = 0;
    forEachCharacter(text, [&](Decoded) { ++count; });
    return count;
}

/// The start of the character that holds byte `offset`, or the end of the text.
constexpr std::size_t characterStart(std::string_view text, std::size_t offset) {
    if (offset >= text.size()) {
        return text.size();
    }
    for (int back = 0; back < 3 && offset > 0 && isContinuationByte(text[offset]); ++back) {
        --offset;
    }
    return offset;
}

constexpr bool isControl(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0);
}

/// Text that is safe to echo on one line: tabs and line ends become spaces; other controls and invalid bytes, U+FFFD.
inline std::string printable(std::string_view text) {
    std::string safe;
    forEachCharacter(text, [&](Decoded character) {
        const char32_t standIn = character.code >= '\t' && character.code <= '\r' ? U' ' : replacementCharacter;
        appendUtf8(safe, isControl(character.code) ? standIn : character.code);
    });
    return safe;
}

/// A user's text for quoting in a message: printable, and cut with `...` after `maxBytes`.
inline std::string excerpt(std::string_view text, std::size_t maxBytes = 40) {
    const std::size_t end = characterStart(text, maxBytes);
    return printable(text.substr(0, end)) + (end < text.size() ? "..." : "");
}

} // namespace support
