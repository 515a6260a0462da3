// Error messages. When the parser cannot go on, these functions guess what was meant and suggest it.
#include "notation/parser.hpp"

#include "notation/mends.hpp"
#include "notation/printer.hpp"
#include "support/spelling.hpp"
#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <algorithm>
#include <array>

namespace dice::detail::notation {
namespace {

/// What went wrong and how to fix it.
const char* describe(Fault fault) {
    switch (fault) {
    case Fault::Overflow:
        return "the result can be too large for 64 bits (about 9.2e18); use smaller numbers";
    case Fault::DivisionByZero:
        return "this can divide by zero; keep the divisor away from 0, as in max(1, ...)";
    case Fault::NegativeCount:
        return "the number of dice can be negative; keep it at 0 or more, as in (max(0, ...))d6";
    case Fault::NegativeSelect:
        return "the number of dice to keep or drop can be negative; keep it at 0 or more, as in kh(max(0, ...))";
    case Fault::NegativeExponent:
        return "the exponent can be negative, which would give a fraction; keep it at 0 or more, as in max(0, ...)";
    case Fault::NoFaces:
        return "a die needs at least one face; give a size of 1 or more";
    case Fault::BadRank:
        return "the second argument of matches must be 1 or more: 1 is the largest set, 2 the next";
    case Fault::EndlessExplosion:
        return "every face explodes, so the roll would never stop; leave a face that does not, as in d6!>=5";
    case Fault::EndlessReroll:
        return "every face is rerolled, so the roll would never stop; leave a face that stays, or use ro to reroll "
               "once";
    case Fault::None:
        break;
    }
    return "";
}

std::string inBackticks(std::string_view text) {
    return "`" + support::excerpt(text) + "`";
}

/// Advice for a word that means something in other rollers or at the table, or null.
const char* foreignWord(std::string_view word) {
    const std::string_view letters(word.begin(), std::ranges::find_if_not(word, support::isLetter));
    constexpr std::array<std::pair<std::string_view, const char*>, 13> table{{
        {"adv", "for advantage, write 2d20kh1"},
        {"advantage", "for advantage, write 2d20kh1"},
        {"dis", "for disadvantage, write 2d20kl1"},
        {"disadvantage", "for disadvantage, write 2d20kl1"},
        {"w", "dice are written with d, as in 2d6"},
        {"e", "to explode dice, write 3d6! or 3d6!>=5"},
        {"f", "failures follow a count of successes, as in 10d10cs>=8f1"},
        {"cf", "failures follow a count of successes, as in 10d10cs>=8f1"},
        {"s", "to sort dice, write 8d6sort; to drop the lowest, write 4d6dl1"},
        {"b", "to keep the best dice, write 4d6kh3"},
        {"h", "to keep the highest dice, write 4d6kh3"},
        {"l", "to keep the lowest dice, write 2d20kl1"},
        {"d", "d needs a size, as in d6, d%, dF or d{1,2,3}"},
    }};
    const auto found = std::ranges::find(table, letters, &decltype(table)::value_type::first);
    return found == table.end() ? nullptr : found->second;
}

/// Whether a node is dice whose size was typed as `00`, which is how a percentile die is marked.
bool hasSizeDoubleZero(const Tree& tree, NodeId node) {
    const Dice* dice = tree.diceOf(node);
    const auto* faces = dice == nullptr ? nullptr : std::get_if<NumberedFaces>(&dice->faces);
    return std::string_view(tree.text).substr(tree[faces == nullptr ? node : faces->size].offset).starts_with("00");
}

} // namespace

void checkLength(std::size_t bytes, std::size_t most) {
    if (bytes > most) {
        throw LimitError("maxRollBytes",
                         "the roll is longer than " + std::to_string(most) +
                             " bytes (the limit maxRollBytes); shorten it with counts, runs of faces or repeat");
    }
}

void fail(const Tree& tree, NodeId node, Fault fault) {
    if (fault == Fault::NoFaces && hasSizeDoubleZero(tree, node)) {
        throw PlacedError("d00 has no faces; for percentile dice, write d100", tree.text, tree[node].offset);
    }
    throw PlacedError(describe(fault), tree.text, tree[node].offset);
}

void Parser::failForValue() {
    const std::size_t here = in_.position();
    if (in_.atEnd()) {
        in_.fail(tree_.nodes.empty() && !in_.isNested() ? "there is no roll here; try 2d6+3"
                                                        : "the roll ends too soon; put dice or a number here");
    }
    if (in_.peek() == '[') {
        in_.fail("square brackets hold a label, after the dice, as in 2d6[fire]; to group, use ( )");
    }
    if (in_.word() == "not") {
        in_.fail("not needs brackets here, as in 1 + (not d6 > 3)");
    }
    in_.fail("dice or a number should come before " +
             inBackticks(in_.typed(here, here + std::max<std::size_t>(in_.word().size(), 1))) + ", as in 2d6+3");
}

void Parser::failForName(std::string_view word) {
    if (in_.peek() == '@') {
        in_.fail("the name " + inBackticks(word) +
                 " has no value; write its number instead, or give it one with --set");
    }
    std::vector<std::string> known;
    std::ranges::transform(scope_, std::back_inserter(known), &Binding::name);
    std::ranges::transform(constants_, std::back_inserter(known), &Constant::name);
    for (const std::string& name : known) {
        if (word.starts_with(name) && startsDice(word.substr(name.size()))) {
            in_.fail("a name needs brackets to count dice: (" + name + ")" + std::string(word.substr(name.size())));
        }
        if (word == "d" + name) {
            in_.fail("a name needs brackets to be a size: d(" + name + ")");
        }
    }
    if (word.size() > 2) {
        known.insert(known.end(), {"min", "max", "abs", "ceil", "floor", "round", "repeat", "matches", "let"});
    }
    if (const char* advice = word.size() > 1 || word == "d" ? foreignWord(word) : nullptr) {
        in_.fail(inBackticks(word) + " is not a roll; " + advice);
    }
    if (const std::optional<std::string> meant = support::closestWord(word, known)) {
        in_.fail(inBackticks(word) + " is not known; did you mean " + inBackticks(*meant) + "?");
    }
    const std::string shown = support::excerpt(word);
    in_.fail(inBackticks(word) +
             " is neither dice nor a known name; write dice such as 2d6+3, or name a value first: let " + shown +
             " = 3 in ..., or --set " + shown + "=3");
}

void Parser::failAfterValue(const std::string& wanted) {
    const std::size_t here = in_.skipSpaces();
    const char next = in_.peek();
    const std::string_view word = in_.word();
    if (support::isDigit(next) || next == '(' || next == '{' || startsDice(in_.rest())) {
        in_.fail(wanted.empty() ? "an operator is missing; put +, - or * between the two parts"
                                : "an operator is missing, or else " + wanted);
    }
    if (const char* advice = foreignWord(word)) {
        in_.fail(inBackticks(word) + " is not known here; " + advice);
    }
    if (!in_.rest().starts_with("d") && modifierAhead() && (next == '!' || word.size() <= 4)) {
        in_.fail("a modifier goes straight after its dice, before any label, as in 4d6kh3+2 or 2d6![fire]; for a named "
                 "pool, write {p}kh1");
    }
    if (!wanted.empty()) {
        in_.fail(wanted);
    }
    if (next == ')' || next == '}' || next == ']') {
        in_.fail(std::string("this ") + next + " closes nothing; remove it, or add its partner");
    }
    if (next == ',' || next == ';') {
        in_.fail("give one roll at a time, with no separators in its numbers; for a pool of totals, write {2d6, d8}");
    }
    if (!word.empty()) {
        in_.fail(
            inBackticks(word) +
            " is not a modifier (kh, kl, dh, dl, !, r, ro, min, max, cs, crit, sort); to add a note, put # before it");
    }
    in_.fail(inBackticks(in_.typed(here, here + 1)) + " has no meaning in a roll; remove it, or put # before a note");
}

void Parser::failIfMendable() {
    // Each edit costs a search and a parse, and a longer roll would not fit in a message.
    constexpr std::size_t longestMended = 200;
    constexpr int mostEdits = 8;
    if (tree_.text.size() > longestMended) {
        return;
    }
    std::string text = tree_.text;
    std::string reason;
    for (int edits = 0; edits <= mostEdits; ++edits) {
        Parser attempt(text, options_);
        try {
            attempt.readRoll();
        } catch (const LimitError&) {
            return;
        } catch (const ParseError&) {
            const Scanner& in = attempt.in_;
            const std::optional<Edit> edit = findEdit(in.plain(), in.position());
            if (!edit) {
                return;
            }
            reason = edits == 0 ? edit->reason : reason;
            const std::size_t first = in.offsetOf(edit->first);
            const std::size_t size = in.offsetOf(edit->last) - first;
            text.replace(first, size, edit->makesLabel ? "[" + text.substr(first, size) + "]" : edit->text);
            continue;
        }
        // The canonical text would show a constant's value in place of its name.
        const Tree& mended = attempt.tree_;
        in_.fail(reason + "; write " +
                 (attempt.usesConstants_
                      ? support::printable(text)
                      : print(mended, mended.root) + (mended.comment.empty() ? "" : " # " + mended.comment)));
    }
}

void Parser::hintAtTimes(NodeId left, NodeId right) {
    const auto* times = tree_.as<Number>(left);
    const Dice* dice = tree_.diceOf(right);
    if (times != nullptr && times->value > 1 && dice != nullptr && tree_.as<Number>(dice->count) != nullptr) {
        const std::string count = std::to_string(times->value);
        const std::string rolled = print(tree_, right);
        hints_.push_back(count + "x" + rolled + " multiplies one roll by " + count + "; for " + count +
                         " rolls, use dicebag -n " + count + " or repeat(" + count + ", " + rolled + ")");
    }
}

} // namespace dice::detail::notation
