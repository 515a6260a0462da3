#include "notation/parser.hpp"

#include "notation/hints.hpp"
#include "notation/mends.hpp"
#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <algorithm>
#include <limits>

namespace dice::detail::notation {

Parser::Parser(std::string_view text, const ParseOptions& options)
    : in_(text, options.limits.maxNesting), options_(options) {
    tree_.text = text;
    for (const Constant& constant : options.constants) {
        std::string word = support::lower(constant.name);
        const bool isQuoted = support::lower(text).find("@{" + word + "}") != std::string::npos;
        if (options.dialect == Dialect::Native && !isName(word) && !isQuoted) {
            throw Error("`" + support::excerpt(constant.name) +
                        "` cannot be a name; use a word such as n or level, which does not read as dice or a keyword");
        }
        if (const auto first = std::ranges::find(constants_, word, &Constant::name); first != constants_.end()) {
            hints_.push_back("the constant `" + support::excerpt(word) + "` is given twice, and its first value, " +
                             std::to_string(first->value) + ", is used; remove or rename one");
            continue;
        }
        constants_.push_back({std::move(word), constant.value});
    }
}

Tree Parser::parse(std::vector<std::string>& hints) {
    try {
        readRoll();
    } catch (const ParseError&) {
        failIfMendable();
        if (looksLikeProgram(tree_.text)) {
            throw ParseError(
                "this is an AnyDice program, not a roll; use `devdice run FILE` or `devdice run -e 'TEXT'`", tree_.text,
                0);
        }
        throw;
    }
    if (options_.dialect == Dialect::Native) {
        addHints(tree_, inBrackets_, usesConstants_, hints_);
    } else if (!usesConstants_ && constants_.empty()) { // A translation has numbers in place of its constants.
        addHintsAtIdleDice(tree_, hints_);
    }
    hints.insert(hints.end(), hints_.begin(), hints_.end());
    return std::move(tree_);
}

void Parser::readRoll() {
    if (in_.takeSymbol("/") && !in_.take("roll") && !in_.take("r")) {
        in_.failAt(in_.position() - 1,
                   "the only chat commands known here are /r and /roll; give the roll alone, as in 2d6+3");
    }
    tree_.root = expression();
    tree_.comment = in_.comment();
    in_.skipSpaces();
    if (!in_.atEnd()) {
        failAfterValue("");
    }
}

NodeId Parser::inner() {
    const Scanner::Level level(in_);
    return expression();
}

NodeId Parser::logic(Logic::Kind kind) {
    const std::size_t start = in_.skipSpaces();
    const bool isOr = kind == Logic::Kind::Or;
    std::vector<NodeId> operands;
    do {
        operands.push_back(isOr ? logic(Logic::Kind::And) : negation());
    } while (in_.takeKeyword(isOr ? "or" : "and"));
    return operands.size() == 1 ? operands.front() : add(start, Logic{kind, std::move(operands)});
}

NodeId Parser::negation() {
    const std::size_t start = in_.skipSpaces();
    if (!in_.takeKeyword("not")) {
        return comparison();
    }
    const Scanner::Level level(in_);
    return add(start, Unary{Unary::Kind::Not, negation()});
}

NodeId Parser::comparison() {
    const std::size_t start = in_.skipSpaces();
    const NodeId left = sum();
    const std::optional<Operator> relation = in_.takeRelation();
    if (!relation) {
        return left;
    }
    const NodeId right = sum();
    if (const std::size_t second = in_.position(); in_.takeRelation()) {
        in_.failAt(second, "comparisons do not chain; join two with and, as in let r = d20 in r > 5 and r < 10");
    }
    return add(start, Chain{left, {{*relation, right}}});
}

NodeId Parser::sum() {
    const std::size_t start = in_.skipSpaces();
    Chain chain{product(), {}};
    while (true) {
        if (in_.take("+")) {
            chain.steps.push_back({Operator::Add, product()});
        } else if (in_.take("-")) {
            chain.steps.push_back({Operator::Subtract, product()});
        } else {
            return addChain(start, std::move(chain));
        }
    }
}

NodeId Parser::product() {
    const std::size_t start = in_.skipSpaces();
    Chain chain{signedTerm(), {}};
    while (true) {
        const bool letter = in_.takeSymbol("x");
        if (letter && in_.rest().find_first_not_of(' ') == std::string_view::npos) {
            in_.failAt(in_.position() - 1, "x multiplies here, as in d6x10; to explode dice, write d6!");
        }
        if (letter || in_.take("*")) {
            chain.steps.push_back({Operator::Multiply, signedTerm()});
        } else if (in_.take("/")) {
            chain.steps.push_back({Operator::Divide, signedTerm()});
        } else if (in_.take("%")) {
            chain.steps.push_back({Operator::Remainder, signedTerm()});
        } else {
            return addChain(start, std::move(chain));
        }
        if (letter && chain.steps.size() == 1) {
            hintAtTimes(chain.first, chain.steps.front().operand);
        }
    }
}

NodeId Parser::addChain(std::size_t start, Chain chain) {
    return chain.steps.empty() ? chain.first : add(start, std::move(chain));
}

NodeId Parser::signedTerm() {
    constexpr std::int64_t least = std::numeric_limits<std::int64_t>::min();
    const std::size_t start = in_.skipSpaces();
    if (in_.peek() != '-' && in_.peek() != '+') {
        return term();
    }
    if (in_.take("-9223372036854775808")) { // the one number whose magnitude does not fit
        return add(start, Number{least});
    }
    const Scanner::Level level(in_);
    if (in_.take("+")) {
        return signedTerm();
    }
    in_.take("-");
    const NodeId operand = signedTerm();
    if (const auto* number = tree_.as<Number>(operand);
        number != nullptr && number->value != least && tree_[operand].label.empty()) {
        tree_.nodes[operand] = {Number{-number->value}, in_.offsetOf(start), {}};
        return operand;
    }
    return add(start, Unary{Unary::Kind::Negate, operand});
}

NodeId Parser::term() {
    const std::size_t start = in_.position();
    const NodeId node = primary();
    return in_.takeSymbol("[") ? labelled(start, node) : node;
}

NodeId Parser::labelled(std::size_t start, NodeId node) {
    const std::size_t first = in_.position();
    std::string label = in_.takeUpTo(']', "this label is not closed; end it with ], as in 2d6[fire]");
    if (label.empty()) {
        in_.failAt(first - 1, "this label is empty; put a word in it, as in 2d6[fire], or remove it");
    }
    if (in_.takeSymbol("[")) {
        in_.failAt(in_.position() - 1, "a part takes one label; put both words in it, as in 2d6[fire, magic]");
    }
    if (!tree_[node].label.empty()) {
        node = add(start, Chain{node, {}});
    }
    tree_.nodes[node].label = std::move(label);
    return node;
}

NodeId Parser::primary() {
    const std::size_t start = in_.position();
    if (const std::optional<std::int64_t> value = in_.takeNumber()) {
        const NodeId number = add(start, Number{*value});
        in_.skipSpaces();
        return startsCountedDice(in_.rest()) ? dice(start, number) : number;
    }
    if (startsDice(in_.rest())) {
        return dice(start, add(start, Number{1}));
    }
    if (in_.peek() == '(') {
        return afterBracket(start, bracketed());
    }
    if (in_.take("{")) {
        return group(start);
    }
    if (in_.take("@{")) {
        const std::string quoted = in_.takeUpTo('}', "this name is not closed; end it with }, as in @{str mod}");
        if (quoted.find_first_of("#[") != std::string::npos) {
            in_.failAt(start, "a name cannot have # or [ in it; rename it");
        }
        return outerName(start, support::lower(quoted));
    }
    if (in_.take("pow(")) { // It is no keyword, so `pow` can still be a name.
        in_.moveTo(in_.position() - 1);
        return call(start, "pow");
    }
    if (isName(in_.word())) {
        return name(start);
    }
    if (in_.takeKeyword("if")) {
        return ifThenElse(start);
    }
    if (in_.takeKeyword("let")) {
        return let(start);
    }
    for (const std::string_view function : {"min", "max", "abs", "ceil", "floor", "round", "repeat", "matches"}) {
        if (in_.takeKeyword(function)) {
            return call(start, function);
        }
    }
    failForValue();
}

NodeId Parser::bracketed() {
    in_.take("(");
    const NodeId node = inner();
    expect(")", "a ( is still open; close it with )");
    inBrackets_[node] = true;
    return node;
}

NodeId Parser::ifThenElse(std::size_t start) {
    const NodeId test = inner();
    if (!in_.takeKeyword("then")) {
        failAfterValue("if needs a then, as in: if d20 >= 10 then 2d6 else 0");
    }
    const NodeId then = inner();
    if (!in_.takeKeyword("else")) {
        failAfterValue("if needs an else; for nothing, write else 0");
    }
    return add(start, If{test, then, inner()});
}

NodeId Parser::let(std::size_t start) {
    const std::size_t outerNames = scope_.size();
    std::vector<Let::Binding> bindings;
    do {
        in_.skipSpaces();
        const std::string word(in_.word());
        if (!isName(word)) {
            in_.fail(
                "let needs a name here, a word that does not read as dice or a keyword, as in: let r = d20 in r+5");
        }
        in_.take(word);
        if (!in_.takeSymbol("=")) {
            in_.fail("the name needs an = and a value, as in: let r = d20 in r+5");
        }
        const NodeId value = inner();
        const auto slot = static_cast<Slot>(tree_.slotNames.size());
        slotIsPool_.push_back(makePool(value));
        tree_.slotNames.push_back(word);
        scope_.push_back({word, slot});
        bindings.push_back({slot, value});
    } while (in_.takeSymbol(","));
    if (!in_.takeKeyword("in")) {
        failAfterValue("let needs an in before the roll that uses the names, as in: let r = d20 in r+5");
    }
    const NodeId body = inner();
    scope_.resize(outerNames);
    return add(start, Let{std::move(bindings), body});
}

NodeId Parser::name(std::size_t start) {
    const std::string_view word = in_.word();
    const auto bound =
        std::find_if(scope_.rbegin(), scope_.rend(), [&](const Binding& binding) { return binding.name == word; });
    in_.take(word);
    return bound != scope_.rend() ? add(start, Name{bound->slot}) : outerName(start, std::string(word));
}

NodeId Parser::outerName(std::size_t start, const std::string& word) {
    const auto constant = std::ranges::find(constants_, word, &Constant::name);
    if (constant == constants_.end() && (!options_.allowsOpenNames || word.empty())) {
        in_.moveTo(start);
        failForName(word);
    }
    usesConstants_ = true;
    return constant != constants_.end() ? add(start, Number{constant->value}) : add(start, OpenName{word});
}

std::vector<NodeId> Parser::arguments(std::string_view function) {
    if (!in_.takeSymbol("(")) {
        in_.fail(std::string(function) + " takes its arguments in brackets: " + std::string(function) + "(...)");
    }
    std::vector<NodeId> nodes;
    do {
        nodes.push_back(inner());
    } while (in_.takeSymbol(","));
    expect(")", "the ( of " + std::string(function) + " is still open; close it with )");
    return nodes;
}

NodeId Parser::call(std::size_t start, std::string_view function) {
    const std::vector<NodeId> given = arguments(function);
    const auto require = [&](bool holds, const char* usage) {
        if (!holds) {
            in_.failAt(start, std::string(function) + usage);
        }
    };
    if (function == "repeat") {
        require(given.size() == 2, " takes a count and a roll, as in repeat(6, 4d6dl1)");
        return withModifiers(start, {Repeat{given[0], given[1]}, {}, {}}, Members::Totals);
    }
    NodeId node = 0;
    if (function == "matches") {
        require(given.size() <= 2 && makePool(given[0]),
                " takes a pool of dice and perhaps a rank, as in matches(5d6) or matches(5d6, 2)");
        node = add(start, Matches{given[0], given.size() == 2 ? given[1] : add(start, Number{1})});
    } else if (function == "min" || function == "max") {
        require(given.size() >= 2,
                " takes two or more totals; for the highest or lowest die of a pool, write 3d6kh1 or 3d6kl1");
        Chain chain{given[0], {}};
        for (const NodeId operand : std::span(given).subspan(1)) {
            chain.steps.push_back({function == "min" ? Operator::Min : Operator::Max, operand});
        }
        node = add(start, std::move(chain));
    } else if (function == "pow") {
        require(given.size() == 2, " takes a base and an exponent, as in pow(2, d4)");
        node = add(start, Chain{given[0], {{Operator::Power, given[1]}}});
    } else {
        require(given.size() == 1, " takes one argument; remove the others");
        node = function == "abs" ? add(start, Unary{Unary::Kind::Abs, given[0]}) : rounded(start, function, given[0]);
    }
    return in_.rest().starts_with("!=") ? node : afterBracket(start, node); // `matches(p)!=3` is a comparison
}

NodeId Parser::rounded(std::size_t start, std::string_view function, NodeId division) {
    auto* chain = std::get_if<Chain>(&tree_.nodes[division].form);
    if (chain == nullptr || chain->steps.empty() || chain->steps.back().op != Operator::Divide) {
        in_.failAt(start, std::string(function) + " rounds a division, which must be the last operation in it, as in " +
                              std::string(function) + "((2d6+1)/2)");
    }
    chain->steps.back().op = Operator::DivideRound;
    if (function != "round") {
        chain->steps.back().op = function == "ceil" ? Operator::DivideUp : Operator::DivideDown;
    }
    return division;
}

void Parser::expect(std::string_view symbol, const std::string& reason) {
    if (!in_.takeSymbol(symbol)) {
        failAfterValue(reason);
    }
}

} // namespace dice::detail::notation
