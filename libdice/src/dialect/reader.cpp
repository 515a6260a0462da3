#include "dialect/reader.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

namespace dice::detail::dialect {
namespace {

using Level = notation::Scanner::Level;

/// A translation may be this many times as long as the longest text that is allowed.
constexpr std::size_t mostGrowth = 4;

constexpr std::array<std::string_view, 10> functions{"floor", "ceil", "round", "abs", "trunc",
                                                     "sign",  "min",  "max",   "pow", "clamp"};
constexpr std::size_t functionsOfRoll20 = 4;

bool isAmong(std::string_view word, std::string_view words) {
    return !word.empty() && std::ranges::count(support::split(words, ' '), word) > 0;
}

std::string_view lettersAt(std::string_view text) {
    return {text.begin(), std::ranges::find_if_not(text, support::isLetter)};
}

} // namespace

std::string Test::text() const {
    return (relation == Operator::Equal ? "" : std::string(notation::symbolOf(relation))) + asOperand(operand);
}

Reader::Reader(std::string_view text, const ParseOptions& options)
    : in_(text, options.limits.maxNesting), text_(text), options_(options) {}

std::string Reader::dialectName() const {
    return std::array{"libdice", "Roll20", "Foundry", "Avrae"}.at(static_cast<std::size_t>(options_.dialect));
}

Translation Reader::read() {
    if (is(Dialect::Roll20)) {
        refuseRoll20Extras();
    }
    Translation translation{.text = {}, .comment = skipToInlineRoll()};
    const std::size_t start = in_.position();
    const bool isInline = !translation.comment.empty();
    Part total = isInline ? inlineRoll() : expression();
    translation.text = algebra_.finish(is(Dialect::Avrae) ? truncated(valueOf(std::move(total)))
                                                          : wholeOf(std::move(total), start, "the total"));
    notation::checkLength(translation.text.size(),
                          std::min(notation::maxRollBytes, mostGrowth * options_.limits.maxRollBytes));
    readNote(translation, isInline);
    translation.hints = std::move(hints_);
    return translation;
}

void Reader::skipCommand() {
    const std::size_t start = in_.skipSpaces();
    if (!in_.take("/") && !(is(Dialect::Avrae) && in_.take("!"))) {
        return;
    }
    const std::string_view command = lettersAt(in_.rest());
    const char* const others =
        is(Dialect::Roll20) ? "gr gmroll" : "gmr gmroll br broll blindroll sr selfroll pr publicroll";
    if (!isAmong(command, "r roll") && (is(Dialect::Avrae) || !isAmong(command, others))) {
        in_.failAt(start, "this chat command makes no single roll; give the roll alone, or after /roll");
    }
    in_.take(command);
}

std::string Reader::skipToInlineRoll() {
    skipCommand();
    const std::size_t start = in_.skipSpaces();
    const std::size_t opening = in_.plain().find("[[", start);
    const std::string_view word = lettersAt(in_.rest());
    if (is(Dialect::Avrae) || opening == std::string_view::npos || word.empty() || notation::startsDice(in_.rest()) ||
        word == "d" || word == "math" || in_.peek(word.size()) == '(') {
        return "";
    }
    in_.moveTo(opening);
    return in_.typed(start, opening);
}

void Reader::readNote(Translation& translation, bool isAfterInlineRoll) {
    const std::size_t end = in_.plain().substr(0, in_.position()).find_last_not_of(' ') + 1;
    const std::size_t start = in_.skipSpaces();
    if (const std::size_t second = in_.plain().find("[[", start);
        second != std::string_view::npos && !is(Dialect::Avrae)) {
        in_.failAt(second, "this is a second roll; give one at a time, or join them with +");
    }
    const char next = in_.peek();
    const std::string_view word = lettersAt(in_.rest());
    const bool looksLikeRoll = support::isDigit(next) || next == '(' || notation::startsDice(in_.rest());
    if (!isAfterInlineRoll &&
        (std::string_view(")]},<>=^").find(next) != std::string_view::npos || (looksLikeRoll && !is(Dialect::Avrae)))) {
        in_.fail(looksLikeRoll ? "an operator is missing; put +, - or * between the two parts"
                               : "`" + std::string(1, next) + "` has no meaning here in " + dialectName() +
                                     "; remove it, or attach it to its dice, or put # before a note");
    }
    std::string note = in_.typed(end, in_.plain().size());
    note = support::trim(std::string_view(note).substr(note.starts_with('#') || note.starts_with('\\') ? 1 : 0));
    if (isAmong(word, "adv dis advantage disadvantage")) {
        hints_.push_back("`" + std::string(word) + "` after the roll is only a note; to roll two d20, write " +
                         (word[0] == 'a' ? "2d20kh1" : "2d20kl1"));
    } else if (looksLikeRoll || isAmong(word, "k kh kl dh dl r ro rr ra e x xo cs cf mi ma min max ph pl") ||
               next == '!') {
        hints_.push_back("`" + support::excerpt(note) +
                         "` after the roll is only a note; a modifier goes straight "
                         "after its dice, and other dice after a + or a -");
    }
    translation.comment += (translation.comment.empty() || note.empty() ? "" : " ") + note;
}

Part Reader::inner() {
    const Level level(in_);
    return expression();
}

Part Reader::expression() {
    if (is(Dialect::Foundry)) {
        return sumOf(summands());
    }
    return is(Dialect::Roll20) ? roll20Expression() : avraeExpression();
}

std::vector<Summand> Reader::summands() {
    std::vector<Summand> terms;
    std::size_t bytes = 0;
    for (Operator op = Operator::Add;; op = in_.take("+") ? Operator::Add : Operator::Subtract) {
        in_.take(op == Operator::Subtract ? "-" : "");
        const std::size_t diceBefore = diceTerms_;
        terms.push_back({op, product(), diceTerms_ > diceBefore});
        bytes += terms.back().part.value.numerator.text.size();
        notation::checkLength(bytes, mostGrowth * options_.limits.maxRollBytes);
        in_.skipSpaces();
        if (in_.peek() != '+' && in_.peek() != '-') {
            return terms;
        }
    }
}

Part Reader::sumOf(std::vector<Summand> terms) {
    Part sum = std::move(terms.front().part);
    for (Summand& term : std::span(terms).subspan(1)) {
        Fraction left = valueOf(std::move(sum));
        sum = {algebra_.combine(term.op, std::move(left), valueOf(std::move(term.part)))};
    }
    return sum;
}

Part Reader::product() {
    Part result = signedPart();
    while (true) {
        in_.skipSpaces();
        const char sign = in_.peek();
        if ((sign != '*' && sign != '/' && sign != '%') ||
            in_.rest().starts_with("**")) { // In Avrae, `**` starts a note in bold.
            return result;
        }
        const bool floors = is(Dialect::Avrae) && in_.take("//");
        in_.moveTo(in_.position() + (floors ? 0 : 1));
        Fraction left = valueOf(std::move(result));
        Fraction right = valueOf(signedPart());
        if (sign == '%') {
            result = {algebra_.remainder(std::move(left), std::move(right),
                                         is(Dialect::Avrae) ? RemainderSign::OfDivisor : RemainderSign::OfDividend)};
        } else {
            result = {algebra_.combine(sign == '*' ? Operator::Multiply : Operator::Divide, std::move(left),
                                       std::move(right))};
        }
        if (floors) {
            result = {{rounded(Operator::DivideDown, std::move(result.value))}};
        }
    }
}

Part Reader::signedPart() {
    const bool isNegative = in_.takeSymbol("-");
    if (!isNegative && !in_.take("+")) {
        return power();
    }
    const Level level(in_);
    Fraction value = valueOf(signedPart());
    value.numerator = isNegative ? negated(std::move(value.numerator)) : std::move(value.numerator);
    return {std::move(value)};
}

Part Reader::power() {
    Part base = labelled();
    if (is(Dialect::Avrae) || !in_.takeSymbol("**")) {
        return base;
    }
    const Level level(in_);
    const std::size_t start = in_.skipSpaces();
    Integer exponent = wholeOf(signedPart(), start, "this exponent");
    return {algebra_.power(valueOf(std::move(base)), std::move(exponent))};
}

Part Reader::labelled() {
    std::vector<std::string> labels;
    const auto readLabels = [&] {
        for (in_.skipSpaces(); in_.peek() == '[' && (in_.peek(1) != '[' || is(Dialect::Avrae)); in_.skipSpaces()) {
            in_.take("[");
            labels.push_back(in_.takeUpTo(']', "this label is not closed; end it with ], as in 2d6[fire]"));
        }
    };
    if (is(Dialect::Roll20)) {
        readLabels();
    }
    Part part = primary();
    labels.push_back(std::move(part.label));
    readLabels();
    std::erase(labels, "");
    part.label = support::join(labels, ", ");
    return part;
}

std::optional<Part> Reader::computedNumber(std::size_t start) {
    if (in_.take("(")) {
        Part part{valueOf(inner())};
        expect(")");
        return part;
    }
    if (in_.peek() == '@' || in_.rest().starts_with("[[")) {
        return in_.peek() == '@' ? attribute() : inlineRoll();
    }
    in_.take("math.");
    const std::string_view function = in_.word();
    const bool isCall = function.size() > 1 && in_.peek(function.size()) == '(' &&
                        (function[0] != 'd' || !support::isDigit(function[1]));
    return isCall ? std::optional(call(start, function)) : std::nullopt;
}

Part Reader::primary() {
    const std::size_t start = in_.skipSpaces();
    std::optional<Part> part = number();
    if (!part && in_.peek() == '(' && is(Dialect::Avrae)) {
        return avraeSet();
    }
    if (!part && !is(Dialect::Avrae)) {
        if (in_.take("{")) {
            return is(Dialect::Roll20) ? roll20Group(start) : foundryPool();
        }
        part = computedNumber(start);
    }
    const char size = in_.peek(1);
    const bool hasDice = in_.peek() == 'd' &&
                         (support::isDigit(size) ||
                          std::string_view(is(Dialect::Avrae) ? "%" : "%(f[@c").find(size) != std::string_view::npos);
    if (!hasDice) {
        if (!part) {
            in_.fail(in_.atEnd()
                         ? "the roll ends too soon; put dice or a number here"
                         : "dice or a number should come here, as in 2d6+3; " + dialectName() + " has no such form");
        }
        return std::move(*part);
    }
    if (part && is(Dialect::Roll20)) {
        part = Part{{rounded(Operator::DivideRound, std::move(part->value))}};
    }
    const Integer count = part ? wholeOf(std::move(*part), start, "this number of dice") : literal(1);
    in_.take("d");
    ++diceTerms_;
    if (is(Dialect::Avrae)) {
        return avraeDice(count);
    }
    return is(Dialect::Roll20) ? roll20Dice(start, count) : foundryDice(start, count);
}

std::optional<Part> Reader::number() {
    const std::size_t start = in_.position();
    if (!support::isDigit(in_.peek(in_.peek() == '.' ? 1 : 0))) {
        return std::nullopt;
    }
    std::int64_t digits = 0;
    std::int64_t scale = 1;
    for (bool isDecimal = false; support::isDigit(in_.peek()) || (!isDecimal && in_.peek() == '.');
         in_.moveTo(in_.position() + 1)) {
        using arithmetic::Overflow;
        if (in_.peek() == '.') {
            isDecimal = true;
        } else if (Overflow::multiply(digits, 10, digits) || Overflow::add(digits, in_.peek() - '0', digits) ||
                   Overflow::multiply(scale, isDecimal ? 10 : 1, scale)) {
            in_.failAt(start, "this number has too many digits; use at most 18");
        }
    }
    const std::int64_t common = std::gcd(digits, scale);
    return Part{{literal(digits / common), literal(scale / common)}};
}

Part Reader::call(std::size_t start, std::string_view function) {
    const auto known = std::span(functions).first(is(Dialect::Roll20) ? functionsOfRoll20 : functions.size());
    in_.take(function);
    function = function == "clamped" ? "clamp" : function;
    if (std::ranges::count(known, function) == 0) {
        in_.failAt(start, "the function `" + support::excerpt(function) + "` is not known here; use " +
                              support::join(known, ", ", " or "));
    }
    in_.take("(");
    std::vector<Part> given = list();
    expect(")");
    const bool isExtreme = function == "min" || function == "max";
    if (const std::size_t wanted = function == "clamp" ? 3 : 1 + (function == "pow" ? 1 : 0);
        !isExtreme && given.size() != wanted) {
        in_.failAt(start, std::string(function) + " takes " +
                              std::array{"one argument", "two arguments", "three arguments"}.at(wanted - 1));
    }
    Fraction value = valueOf(std::move(given.front()));
    if (function == "pow") {
        return {algebra_.power(std::move(value), wholeOf(std::move(given[1]), start, "this exponent"))};
    }
    for (std::size_t i = 1; i < given.size(); ++i) {
        const bool raises = function == "max" || (function == "clamp" && i == 1);
        value =
            algebra_.combine(raises ? Operator::Max : Operator::Min, std::move(value), valueOf(std::move(given[i])));
    }
    if (function == "abs") {
        value.numerator = magnitudeOf(value.numerator);
    } else if (function == "sign") {
        value = {apply(Operator::Max, apply(Operator::Min, std::move(value.numerator), literal(1)), literal(-1))};
    } else if (function == "trunc") {
        value = {truncated(std::move(value))};
    } else if (function == "round") {
        value = {rounded(Operator::DivideRound, std::move(value))};
    } else if (function == "floor" || function == "ceil") {
        value = {rounded(function == "ceil" ? Operator::DivideUp : Operator::DivideDown, std::move(value))};
    }
    return {std::move(value)};
}

Part Reader::inlineRoll() {
    in_.take("[[");
    skipCommand();
    const std::size_t diceBefore = diceTerms_;
    Part part{valueOf(inner())};
    diceTerms_ = diceBefore;
    expect("]]");
    return part;
}

Part Reader::attribute() {
    const std::size_t start = in_.position();
    std::string name;
    if (is(Dialect::Roll20) && in_.take("@{")) {
        name = in_.takeUpTo('}', "this attribute is not closed; end it with }, as in @{strength_mod}");
    } else if (is(Dialect::Foundry) && in_.take("@")) {
        while (support::isLetter(in_.peek()) || support::isDigit(in_.peek()) || in_.peek() == '_' ||
               in_.peek() == '.') {
            in_.moveTo(in_.position() + 1);
        }
        name = in_.plain().substr(start + 1, in_.position() - start - 1);
    }
    if (name.empty() || name.find_first_of("#[{") != std::string::npos) {
        in_.failAt(start, is(Dialect::Roll20) ? "an attribute is written as @{strength_mod}"
                                              : "an attribute is written as @abilities.str.mod");
    }
    const auto constant = std::ranges::find(options_.constants, support::lower(name),
                                            [](const Constant& each) { return support::lower(each.name); });
    if (constant != options_.constants.end()) {
        return {{literal(constant->value)}};
    }
    if (!options_.allowsOpenNames) {
        in_.failAt(start, "the attribute `" + support::excerpt(name) +
                              "` has no value here; write its number instead, or give it one with --set");
    }
    return {{{"@{" + name + "}"}}};
}

std::optional<Integer> Reader::operand() {
    const std::size_t start = in_.position();
    std::optional<Part> part = number();
    if (!part && !support::isLetter(in_.peek())) { // A letter starts the next modifier, and never a call.
        part = computedNumber(start);
    }
    if (part && is(Dialect::Roll20) && in_.plain()[start - 1] == 'd') {
        return rounded(Operator::DivideRound, valueOf(std::move(*part)));
    }
    return part ? std::optional(wholeOf(std::move(*part), start, "this number")) : std::nullopt;
}

Fraction Reader::valueOf(Part part) const {
    Integer& number = part.value.numerator;
    notation::checkLength(number.text.size(), mostGrowth * options_.limits.maxRollBytes);
    if (!part.label.empty()) {
        number.text =
            enclosed(number, number.text.ends_with(']') ? notation::tighter(Precedence::Atom) : Precedence::Atom) +
            "[" + part.label + "]";
        number.precedence = Precedence::Atom;
    }
    return std::move(part.value);
}

Integer Reader::wholeOf(Part part, std::size_t start, const std::string& what) {
    if (!part.value.isSurelyWhole()) {
        in_.failAt(
            start,
            what + " can be a fraction, which " + dialectName() +
                " would keep, but dice here give whole numbers; put floor(...), ceil(...) or round(...) around it");
    }
    return rounded(Operator::Divide, valueOf(std::move(part)));
}

Part Reader::poolOf(std::vector<Part> members) {
    std::vector<Fraction> values;
    values.reserve(members.size());
    for (Part& member : members) {
        values.push_back(valueOf(std::move(member)));
    }
    Part pool{
        {{{}, Precedence::Atom, Integer::Sign::NotNegative, std::nullopt, 0}, algebra_.toCommonDenominator(values)},
        Part::Shape::Totals};
    Integer& all = pool.value.numerator;
    for (const Fraction& value : values) {
        all.text += (all.text.empty() ? "" : ", ") + value.numerator.text;
        all.sign = std::min(all.sign, value.numerator.sign);
        all.factor = std::gcd(all.factor, value.numerator.factor);
    }
    all.text = values.size() == 1 ? "repeat(1, " + all.text + ")" : "{" + all.text + "}";
    return pool;
}

std::vector<Part> Reader::list() {
    std::vector<Part> parts;
    do {
        parts.push_back(inner());
    } while (in_.takeSymbol(","));
    return parts;
}

void Reader::expect(std::string_view symbol) {
    if (!in_.takeSymbol(symbol)) {
        in_.fail("an operator or a closing " + std::string(symbol) + " should come here");
    }
}

void Reader::refuseOtherModifiers(const std::string& known) {
    if (support::isLetter(in_.peek()) || in_.peek() == '!' ||
        (is(Dialect::Foundry) && std::string_view("<>=").find(in_.peek()) != std::string_view::npos)) {
        if (!is(Dialect::Avrae) || !in_.rest().starts_with("!=")) {
            in_.fail("this is no modifier that " + dialectName() + " allows here; use " + known +
                     ", or put a space before a note");
        }
    }
}

std::optional<std::string> Reader::selection() {
    const char action = in_.peek();
    if (action != 'k' && action != 'd') {
        return std::nullopt;
    }
    in_.moveTo(in_.position() + 1);
    const bool isHigh = in_.take("h") || (!in_.take("l") && action == 'k');
    return std::string{action, isHigh ? 'h' : 'l'} + asOperand(operand().value_or(literal(1)));
}

} // namespace dice::detail::dialect
