#include "world/words.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

namespace zuul::detail::world {
namespace {

/// Calls `visit` on each character of the Unicode decomposition of `code`: "é" gives "e" and a combining accent.
template <typename Visit>
void decompose(char32_t code, int options, Visit visit) {
    std::array<utf8proc_int32_t, 18> parts{}; // Unicode has no longer decomposition.
    const auto count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(code), parts.data(), parts.size(),
                                               static_cast<utf8proc_option_t>(options), nullptr);
    std::for_each_n(parts.begin(), std::min(count, std::ssize(parts)),
                    [&](utf8proc_int32_t part) { visit(static_cast<char32_t>(part)); });
}

char32_t toLower(char32_t code) {
    return static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(code)));
}

/// Lowers only the capitals whose case world format 1 ignores: those of European Latin, Vietnamese, modern Greek, most
/// Cyrillic and Armenian. Any more would merge names that a valid world tells apart, such as "Ɓa" and "ɓa".
char32_t foldCase(char32_t code) {
    const auto in = [&](char32_t first, char32_t last) { return code >= first && code <= last; };
    const bool isLatin =
        code < 0x180 || in(0x1E00, 0x1E95) || in(0x1EA0, 0x1EFF) || code == U'Ơ' || code == U'Ư' || in(U'Ș', U'Ț');
    return isLatin || in(0x386, 0x3AB) || in(0x400, 0x42F) || in(0x48A, 0x4BF) || in(0x4D0, 0x556) ? toLower(code)
                                                                                                   : code;
}

/// Whether world format 1 ignores this lower-case letter's accents in ids: those of European Latin, Vietnamese, modern
/// Greek and four Cyrillic letters. Any more would merge names that a valid world tells apart, such as "mā" and "mǎ".
bool losesAccents(char32_t code) {
    return code < 0x180 || (code >= 0x1EA0 && code <= 0x1EF9) || (code >= 0x390 && code <= 0x3CE) ||
           std::u32string_view(U"ơưșțёйїў").find(code) != std::u32string_view::npos;
}

void appendFolded(std::string& word, char32_t code) {
    // Unicode does not decompose these, but players type the plain letter for them.
    constexpr std::u32string_view variants = U"đħıłøς";
    constexpr std::u32string_view plain = U"dhiloσ";
    code = foldCase(code);
    if (const std::size_t at = variants.find(code); at != std::u32string_view::npos) {
        support::appendUtf8(word, plain[at]);
    } else if (code == U'ß') {
        word += "ss";
    } else {
        decompose(code, losesAccents(code) ? UTF8PROC_DECOMPOSE : 0, [&](char32_t part) {
            if (part < 0x300 || part > 0x36F) { // That block holds the combining accents.
                support::appendUtf8(word, part);
            }
        });
    }
}

/// What a character means to the splitter. A Gap separates words, a Stop ends a command, and Key is `keyMark`.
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

enum class Splitting : std::uint8_t { Phrase, Display, Line };

void appendLetter(std::string& word, char32_t code, Splitting splitting) {
    if (code < 0x80) {
        word += support::lower(static_cast<char>(code));
    } else if (splitting == Splitting::Display) {
        support::appendUtf8(word, foldCase(code));
    } else {
        appendFolded(word, code);
    }
}

Words splitAs(std::string_view text, Splitting splitting, Words words = {}) {
    words.clear();
    words.reserve(4);
    std::string word;
    const auto endWord = [&] {
        if (!word.empty()) {
            words.push_back(std::move(word));
            word.clear();
        }
    };
    while (!text.empty()) {
        const auto isPlain = [](char byte) { return byte >= 'a' && byte <= 'z'; };
        const std::string_view plain(text.begin(), std::ranges::find_if_not(text, isPlain));
        text.remove_prefix(plain.size());
        if (word.empty() && !plain.empty() && (text.empty() || text.front() == ' ')) { // Most words need no folding.
            words.emplace_back(plain);
            text.remove_prefix(text.empty() ? 0 : 1);
            continue;
        }
        word += plain;
        if (text.empty()) {
            break;
        }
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

Words splitForDisplay(std::string_view text) {
    return splitAs(text, Splitting::Display);
}

Words splitLine(std::string_view line, Words spare) {
    return splitAs(line, Splitting::Line, std::move(spare));
}

std::string keyOf(std::string_view text) {
    return support::join(splitWords(text), "_");
}

std::string stemOf(std::string_view word, std::size_t length) {
    std::string stem;
    for (; length > 0 && !word.empty(); --length) {
        const support::Decoded character = support::decodeUtf8(word);
        appendLetter(stem, character.code, Splitting::Phrase);
        word.remove_prefix(character.size);
    }
    return stem;
}

std::string looseForm(std::string_view word) {
    std::string loose;
    support::forEachCharacter(word, [&](support::Decoded character) {
        decompose(character.code, UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE,
                  [&](char32_t part) { appendLetter(loose, toLower(part), Splitting::Phrase); });
    });
    return loose;
}

std::string composed(std::string_view text) {
    utf8proc_uint8_t* bytes = nullptr;
    const std::vector<utf8proc_uint8_t> source(text.begin(), text.end());
    const auto size = utf8proc_map(source.data(), std::ssize(source), &bytes, UTF8PROC_COMPOSE);
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
    return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

std::string capitalized(std::string_view text) {
    const support::Decoded first = support::decodeUtf8(text.empty() ? " " : text);
    const auto capital = static_cast<char32_t>(utf8proc_totitle(static_cast<utf8proc_int32_t>(first.code)));
    std::string result;
    support::appendUtf8(result, capital);
    return capital == first.code ? std::string(text) : result.append(text.substr(first.size));
}

} // namespace zuul::detail::world
