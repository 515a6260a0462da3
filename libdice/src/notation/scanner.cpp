#include "notation/scanner.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <dice/error.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace dice::detail::notation {
namespace {

using namespace std::string_view_literals;

/// Stands for a character that can be part only of a label or a comment.
constexpr char foreign = '\x7f';

void appendPlain(std::string& plain, char32_t code) {
    constexpr char32_t fullWidthShift = U'！' - U'!';
    if (code >= U'！' && code <= U'～') {
        code -= fullWidthShift;
    }
    const bool wideSpace =
        (code >= 0x2000 && code <= 0x200B) ||
        std::u32string_view(U"\u00A0\u202F\u205F\u2060\u3000\uFEFF").find(code) != std::u32string_view::npos;
    if (wideSpace || (code < 0x80 && support::isSpace(static_cast<char>(code)))) {
        plain += ' ';
    } else if (code > ' ' && code < 0x80) {
        plain += support::lower(static_cast<char>(code));
    } else if ((code >= 0x2010 && code <= 0x2014) || code == U'−') { // hyphens and dashes
        plain += '-';
    } else {
        constexpr std::array<std::pair<char32_t, std::string_view>, 6> signs{
            {{U'×', "*"}, {U'÷', "/"}, {U'≥', ">="}, {U'≤', "<="}, {U'≠', " !="}, {U'…', ".."}}};
        const auto sign = std::ranges::find(signs, code, &decltype(signs)::value_type::first);
        plain += sign == signs.end() ? std::string_view(&foreign, 1) : sign->second;
    }
}

bool isWordCharacter(char c) {
    return support::isLetter(c) || support::isDigit(c) || c == '_';
}

} // namespace

Scanner::Level::Level(Scanner& in) : depth_(&in.depth_) {
    if (*depth_ >= in.deepest_) {
        const std::string reason = "this is nested more than " + std::to_string(in.deepest_) +
                                   " deep (the limit maxNesting); drop some brackets, or name parts with let";
        throw LimitError("maxNesting", withCaret(reason, in.text_, in.offsetOf(in.at_)));
    }
    ++*depth_;
}

Scanner::Scanner(std::string_view text, int deepest) : text_(text), deepest_(deepest) {
    plain_.reserve(text.size());
    offsets_.reserve(text.size() + 1);
    std::uint32_t offset = 0;
    support::forEachCharacter(text, [&](support::Decoded character) {
        appendPlain(plain_, character.code);
        offsets_.resize(plain_.size(), offset);
        offset += static_cast<std::uint32_t>(character.size);
    });
    offsets_.push_back(offset);
    blankComments();
}

void Scanner::blankComments() {
    for (std::size_t at = 0; at < plain_.size(); ++at) {
        if (plain_[at] == '[') { // a label may hold a #
            at = std::min(plain_.find(']', at), plain_.size());
        } else if (plain_[at] == '#') {
            const std::size_t first = at + 1;
            for (; at < plain_.size() && text_[offsets_[at]] != '\n' && text_[offsets_[at]] != '\r'; ++at) {
                plain_[at] = ' ';
            }
            const std::string line = typed(first, at);
            comment_ += comment_.empty() || line.empty() ? line : " " + line;
        }
    }
}

std::string_view Scanner::word() const {
    const std::string_view text = rest();
    return support::isDigit(peek()) ? ""sv
                                    : std::string_view(text.begin(), std::ranges::find_if_not(text, isWordCharacter));
}

std::size_t Scanner::skipSpaces() {
    while (peek() == ' ') {
        ++at_;
    }
    return at_;
}

bool Scanner::take(std::string_view piece) {
    const bool found = rest().starts_with(piece);
    at_ += found ? piece.size() : 0;
    return found;
}

bool Scanner::takeSymbol(std::string_view symbol) {
    skipSpaces();
    return take(symbol);
}

bool Scanner::takeKeyword(std::string_view keyword) {
    skipSpaces();
    return word() == keyword && take(keyword);
}

std::optional<Operator> Scanner::takeRelation() {
    constexpr std::array<std::pair<std::string_view, Operator>, 7> relations{{{"==", Operator::Equal},
                                                                              {"!=", Operator::NotEqual},
                                                                              {"<=", Operator::LessEqual},
                                                                              {">=", Operator::GreaterEqual},
                                                                              {"<", Operator::Less},
                                                                              {">", Operator::Greater},
                                                                              {"=", Operator::Equal}}};
    for (const auto& [symbol, relation] : relations) {
        if (take(symbol)) {
            return relation;
        }
    }
    return std::nullopt;
}

std::optional<std::int64_t> Scanner::takeSigned() {
    const std::string_view text = rest();
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc::result_out_of_range) {
        fail("this number is too large; the most is 9223372036854775807");
    }
    if (error != std::errc{}) {
        return std::nullopt;
    }
    at_ += static_cast<std::size_t>(end - text.data());
    if (peek() == '.' && support::isDigit(peek(1))) {
        fail("dice use whole numbers only; for a fraction, multiply and divide, as in d6*3/2");
    }
    return number;
}

std::optional<std::int64_t> Scanner::takeNumber() {
    return support::isDigit(peek()) ? takeSigned() : std::nullopt;
}

std::string Scanner::takeUpTo(char closer, const std::string& reason) {
    const std::size_t first = at_;
    const std::size_t last = plain_.find(closer, first);
    if (last == std::string::npos) {
        failAt(first - 1, reason);
    }
    at_ = last + 1;
    return typed(first, last);
}

std::string Scanner::typed(std::size_t first, std::size_t last) const {
    return support::printable(support::trim(text_.substr(offsets_[first], offsets_[last] - offsets_[first])));
}

void Scanner::failAt(std::size_t position, const std::string& reason) {
    at_ = position;
    throw ParseError(reason, std::string(text_), offsets_[position]);
}

bool startsDice(std::string_view text) {
    if (text.size() < 2 || text[0] != 'd') {
        return false;
    }
    if (text[1] == 'f') { // `dfkh1` is dice and `dfense` a name
        return text.size() == 2 || !isWordCharacter(text[2]) || "cdkmprx"sv.find(text[2]) != std::string_view::npos ||
               text.substr(2).starts_with("explode(");
    }
    const std::size_t size = text.find_first_not_of(' ', 1);
    return "%{("sv.find(text[1]) != std::string_view::npos || (size < text.size() && support::isDigit(text[size]));
}

bool startsCountedDice(std::string_view text) {
    return startsDice(text) || text.starts_with("dfsort") || text.starts_with("dffumble");
}

bool isKeyword(std::string_view word) {
    constexpr std::array keywords{"abs"sv,     "and"sv, "ceil"sv, "else"sv, "floor"sv, "if"sv,     "in"sv,    "let"sv,
                                  "matches"sv, "max"sv, "min"sv,  "not"sv,  "or"sv,    "repeat"sv, "round"sv, "then"sv};
    return std::ranges::find(keywords, word) != keywords.end();
}

bool isName(std::string_view text) {
    return !text.empty() && !support::isDigit(text[0]) && std::ranges::all_of(text, isWordCharacter) &&
           !isKeyword(text) && !startsDice(text);
}

} // namespace dice::detail::notation
