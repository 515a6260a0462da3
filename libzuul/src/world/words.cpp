#include "world/words.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

namespace zuul::detail::inline world {
namespace {

/// Capitals from `first` to `last`, `stride` apart, each `distance` before its small letter.
struct CaseRange {
    char32_t first;
    char32_t last;
    char32_t stride;
    char32_t distance;
};

constexpr auto caseRanges = std::to_array<CaseRange>({
    {U'A', U'Z', 1, 32},   {0xC0, 0xD6, 1, 32},   {0xD8, 0xDE, 1, 32},    {0x100, 0x12E, 2, 1},   {0x132, 0x136, 2, 1},
    {0x139, 0x147, 2, 1},  {0x14A, 0x176, 2, 1},  {0x179, 0x17D, 2, 1},   {0x1A0, 0x1A0, 1, 1},   {0x1AF, 0x1AF, 1, 1},
    {0x218, 0x21A, 2, 1},  {0x386, 0x386, 1, 38}, {0x388, 0x38A, 1, 37},  {0x38C, 0x38C, 1, 64},  {0x38E, 0x38F, 1, 63},
    {0x391, 0x3A1, 1, 32}, {0x3A3, 0x3AB, 1, 32}, {0x400, 0x40F, 1, 80},  {0x410, 0x42F, 1, 32},  {0x48A, 0x4BE, 2, 1},
    {0x4D0, 0x52E, 2, 1},  {0x531, 0x556, 1, 48}, {0x1E00, 0x1E94, 2, 1}, {0x1EA0, 0x1EFE, 2, 1},
});

bool isCapitalIn(const CaseRange& range, char32_t code) {
    return code >= range.first && code <= range.last && (code - range.first) % range.stride == 0;
}

char32_t toSmall(char32_t code) {
    for (const CaseRange& range : caseRanges) {
        if (isCapitalIn(range, code)) {
            return code + range.distance;
        }
    }
    return code;
}

char32_t withoutAccent(char32_t code) {
    // Each row is a plain letter and then the letters that fold to it.
    static constexpr auto families = std::to_array<std::u32string_view>({
        U"aàáâãäåāăąạảấầẩẫậắằẳẵặ",
        U"cçćĉċč",
        U"dďđ",
        U"eèéêëēĕėęěẹẻẽếềểễệ",
        U"gĝğġģ",
        U"hĥħ",
        U"iìíîïĩīĭįıİỉị",
        U"jĵ",
        U"kķ",
        U"lĺļľł",
        U"nñńņň",
        U"oòóôõöøōŏőơọỏốồổỗộớờởỡợ",
        U"rŕŗř",
        U"sśŝşšș",
        U"tţťț",
        U"uùúûüũūŭůűųưụủứừửữự",
        U"wŵ",
        U"yýÿŷŸỳỵỷỹ",
        U"zźżž",
        U"αά",
        U"εέ",
        U"ηή",
        U"ιίϊΐ",
        U"οό",
        U"υύϋΰ",
        U"ωώ",
        U"σς",
        U"её",
        U"ий",
        U"ії",
        U"уў",
    });
    for (const std::u32string_view family : families) {
        if (family.find(code) != std::u32string_view::npos) {
            return family.front();
        }
    }
    return code;
}

enum class Sign : std::uint8_t { Letter, Gap, Comma, Stop, Dot, Key };

Sign signOf(char32_t code) {
    if (code < 0x80) {
        const auto byte = static_cast<char>(code);
        if (support::isLetter(byte) || support::isDigit(byte) || byte == '/' || byte == '\\') {
            return Sign::Letter;
        }
    }
    switch (code) {
    case U',':
    case U'、':
    case U'，':
    case U'،':
        return Sign::Comma;
    case U';':
    case U'!':
    case U'?':
    case U'\n':
    case U'。':
    case U'！':
    case U'？':
        return Sign::Stop;
    case U'.':
        return Sign::Dot;
    case keyMark:
        return Sign::Key;
    default:
        const bool isPunctuation = (code >= 0x2000 && code <= 0x206F) || (code >= 0x3000 && code <= 0x3003) ||
                                   (code >= 0x3008 && code <= 0x3011) || code == 0xFEFF;
        return code < 0xC0 || isPunctuation ? Sign::Gap : Sign::Letter;
    }
}

enum class Splitting : std::uint8_t { Phrase, ForShow, Line };

void appendLetter(std::string& word, char32_t code, Splitting splitting) {
    if (code < 0x80) {
        word += support::lower(static_cast<char>(code));
    } else if (splitting == Splitting::ForShow) {
        support::appendUtf8(word, toSmall(code));
    } else if (code == U'ß') {
        word += "ss";
    } else if (code < 0x300 || code > 0x36F) { // Those are the combining accents.
        support::appendUtf8(word, withoutAccent(toSmall(code)));
    }
}

Words splitAs(std::string_view text, Splitting splitting) {
    Words words;
    words.reserve(4);
    std::string word;
    const auto endWord = [&] {
        if (!word.empty()) {
            words.push_back(std::move(word));
            word.clear();
        }
    };
    while (!text.empty()) {
        const support::Decoded character = support::decodeUtf8(text);
        text.remove_prefix(character.size);
        const Sign sign = signOf(character.code);
        if (sign == Sign::Letter || (character.code == U'_' && word.starts_with(keyMark))) {
            appendLetter(word, character.code, splitting);
            continue;
        }
        endWord();
        if (splitting != Splitting::Line || sign == Sign::Gap) {
            continue;
        }
        if (sign == Sign::Key) {
            word = keyMark;
        } else if (sign == Sign::Dot && !text.empty() && !support::isSpace(text.front())) {
            words.emplace_back(dotMark);
        } else {
            words.emplace_back(sign == Sign::Comma ? commaMark : stopMark);
        }
    }
    endWord();
    return words;
}

} // namespace

Words splitWords(std::string_view text) {
    return splitAs(text, Splitting::Phrase);
}

Words splitForShow(std::string_view text) {
    return splitAs(text, Splitting::ForShow);
}

Words splitLine(std::string_view line) {
    return splitAs(line, Splitting::Line);
}

std::string keyOf(std::string_view text) {
    return support::join(splitWords(text), "_");
}

std::string capitalized(std::string_view text) {
    if (text.empty()) {
        return {};
    }
    const support::Decoded first = support::decodeUtf8(text);
    for (const CaseRange& range : caseRanges) {
        if (first.code > range.distance && isCapitalIn(range, first.code - range.distance)) {
            std::string result;
            support::appendUtf8(result, first.code - range.distance);
            return result.append(text.substr(first.size));
        }
    }
    return std::string(text);
}

} // namespace zuul::detail::inline world
