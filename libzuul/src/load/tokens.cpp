#include "load/script.hpp"

#include "support/strings.hpp"
#include "world/limits.hpp"

#include <charconv>
#include <utility>

namespace zuul::detail::load {
namespace {

constexpr std::string_view comparisonSigns = "<>=!";
constexpr std::string_view wordEnders = "<>=!()+*/, \t\r\n";

} // namespace

std::string_view Tokens::peek() const {
    const std::string_view rest = support::trim(rest_);
    if (rest.empty()) {
        return rest;
    }
    const bool isComparison = comparisonSigns.find(rest.front()) != std::string_view::npos;
    const std::size_t length = isComparison ? rest.find_first_not_of(comparisonSigns) : rest.find_first_of(wordEnders);
    return rest.substr(0, std::max<std::size_t>(length, 1));
}

std::string_view Tokens::peekSecond() const {
    Tokens ahead = *this;
    ahead.next();
    return ahead.peek();
}

bool Tokens::isAtNumber() const {
    const std::string_view token = peek() == "+" ? peekSecond() : peek();
    const std::string_view digits = token.substr(token.starts_with('-') ? 1 : 0);
    const std::string_view beforeMinus = digits.substr(0, digits.find('-'));
    return !beforeMinus.empty() && std::ranges::all_of(beforeMinus, support::isDigit);
}

bool Tokens::takeMinus() {
    const bool found = peek().starts_with('-');
    rest_ = support::trim(rest_).substr(found ? 1 : 0);
    return found;
}

std::string_view Tokens::next() {
    const std::string_view token = peek();
    rest_ = support::trim(rest_).substr(token.size());
    return token;
}

bool Tokens::take(std::string_view token) {
    return peek() == token && !next().empty();
}

void Tokens::expect(std::string_view token) {
    if (!take(token)) {
        fail(quote(token));
    }
}

void Tokens::expectEnd(std::string_view wanted) const {
    if (!peek().empty()) {
        fail(wanted);
    }
}

std::string_view Tokens::name(std::string_view wanted) {
    const std::string_view token = peek();
    if (token.empty() || isKeyword(token) || wordEnders.find(token.front()) != std::string_view::npos) {
        fail(wanted);
    }
    return next();
}

Value Tokens::number() {
    take("+");
    const std::string_view digits = peek().substr(0, peek().find('-', 1));
    Value value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error == std::errc::invalid_argument || end != digits.data() + digits.size()) {
        fail("a whole number");
    }
    if (error != std::errc() || value > largestNumber || value < -largestNumber) {
        fail(fmt::format("a number within {} of zero", largestNumber));
    }
    rest_ = support::trim(rest_).substr(digits.size());
    return value;
}

std::string_view Tokens::bracketed() {
    expect("(");
    int depth = 1;
    for (std::size_t at = 0; at < rest_.size(); ++at) {
        depth += (rest_[at] == '(' ? 1 : 0) - (rest_[at] == ')' ? 1 : 0);
        if (depth == 0) {
            return std::exchange(rest_, rest_.substr(at + 1)).substr(0, at);
        }
    }
    rest_ = {};
    fail("`)`");
}

void Tokens::fail(std::string_view wanted) const {
    if (peek().empty()) {
        throw ScriptError{fmt::format("{} stops short; go on with {}", quote(text_), wanted)};
    }
    throw ScriptError{fmt::format("in {}, {} is out of place; write {} there", quote(text_), quote(peek()), wanted)};
}

std::optional<Place> parsePlace(Loader& loader, Tokens& tokens, int line) {
    return loader.resolvePlace(tokens.peek() == "player" ? tokens.next() : tokens.name("a place"), line);
}

void limitNesting(const Loader& loader, std::size_t depth, int line) {
    if (depth > world::maxWorldNesting) {
        throw LimitError(
            "maxWorldNesting",
            fmt::format("{}:{}: a condition or an amount nests more than {} deep (maxWorldNesting); let a rule "
                        "keep a part of it in a flag or a counter",
                        loader.model.source, line, world::maxWorldNesting));
    }
}

VarId requireVariable(VarId variable, const ThingModel& thing, std::string_view word, std::string_view key) {
    if (variable == none) {
        throw ScriptError{fmt::format("`{}` does not apply to {}; give the thing `{}`", word, quote(thing.id), key)};
    }
    return variable;
}

} // namespace zuul::detail::load
