// Text as a terminal shows it. This needs utf8proc, so the target dice::dice must not include it.
#pragma once

#include "support/utf8.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <string_view>
#include <vector>

namespace support {

/// Terminal columns: 0 for a combining mark, 2 for East Asian scripts and emoji, else 1.
inline std::size_t displayWidth(char32_t code) {
    return code < 0x80 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(code)));
}

inline std::size_t displayWidth(std::string_view text) {
    std::size_t width = 0;
    forEachCharacter(text, [&](Decoded character) { width += displayWidth(character.code); });
    return width;
}

/// The size in bytes of the longest start of `text` that fits `width` columns. It has at least one character.
inline std::size_t fittingBytes(std::string_view text, std::size_t width) {
    std::size_t size = 0;
    for (std::size_t used = 0; size < text.size();) {
        const Decoded character = decodeUtf8(text.substr(size));
        used += displayWidth(character.code);
        if (used > width && size > 0) {
            break;
        }
        size += character.size;
    }
    return size;
}

/// What to do with a word that is wider than a line.
enum class LongWords { Break, Overflow };

/// Breaks one line at spaces, to fit `width` columns. The pieces are views of `text`; empty text gives one.
inline std::vector<std::string_view> wrap(std::string_view text, std::size_t width, LongWords longWords) {
    std::vector<std::string_view> lines;
    do {
        std::size_t end = fittingBytes(text, width);
        if (const std::size_t space = text.rfind(' ', end); end < text.size() && space != text.npos && space > 0) {
            end = space;
        } else if (longWords == LongWords::Overflow) {
            end = std::min(text.find(' ', end), text.size());
        }
        lines.push_back(text.substr(0, end));
        text.remove_prefix(std::min(text.find_first_not_of(' ', end), text.size()));
    } while (!text.empty());
    return lines;
}

} // namespace support
