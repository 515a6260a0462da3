// Avrae's `d20` library. An operation is a verb and a selector: `k3` keeps the threes, and `kh3` the highest three.
// Neighbouring operations with one verb act once, on all that any of their selectors selects.
#include "dialect/reader.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace dice::detail::dialect {
namespace {

struct Selector {
    char kind; ///< `h`, `l`, `<`, `>` or `=`
    Integer number;

    [[nodiscard]] bool ranks() const { return kind == 'h' || kind == 'l'; }
    /// As an item of a native `keep(...)`.
    [[nodiscard]] std::string text() const {
        if (ranks()) {
            return (kind == 'h' ? "highest " : "lowest ") + number.text;
        }
        return (kind == '=' ? "" : std::string(1, kind)) + asOperand(number);
    }
};

/// The native modifier for a verb. It is empty if there are no selectors and the verb then does nothing.
std::string modifierFor(std::string_view verb, const std::vector<Selector>& selectors) {
    if (selectors.empty()) {
        return verb == "k" ? "kh0" : "";
    }
    const Selector& first = selectors.front();
    if (selectors.size() == 1 && first.ranks() && (verb == "k" || verb == "p")) {
        return std::string{verb == "k" ? 'k' : 'd', first.kind} + first.number.text;
    }
    if (selectors.size() == 1 && !first.ranks() && (verb == "e" || verb == "ro")) {
        return (verb == "e" ? "!" : "ro") + first.text();
    }
    std::vector<std::string> items(selectors.size());
    std::ranges::transform(selectors, items.begin(), &Selector::text);
    const std::string list = support::join(items, ", ");
    if (verb == "ra") { // One die is added, whichever selector chose it.
        return std::ranges::any_of(selectors, &Selector::ranks) ? "explode(highest 1)"
                                                                : "explode(" + list + ", most 1)";
    }
    if (verb == "rr" || verb == "e") {
        return verb == "rr" ? "r" + support::join(items, "r") : "explode(" + list + ", again)";
    }
    if (verb == "ro") {
        return "reroll(" + list + ")";
    }
    return (verb == "k" ? "keep(" : "drop(") + list + ")";
}

/// Reads `h`, `l`, `<` or `>`. With none of them, a selector tests for equality.
char takeSelectorKind(notation::Scanner& in) {
    for (const std::string_view kind : {"h", "l", "<", ">"}) {
        if (in.peek() == kind.front() && in.take(kind)) {
            return kind.front();
        }
    }
    return '=';
}

} // namespace

Part Reader::avraeExpression() {
    Part left = sumOf(summands());
    while (in_.peek() != '=' || in_.peek(1) == '=') {
        const std::optional<Operator> relation = in_.takeRelation();
        if (!relation) {
            break;
        }
        Fraction first = valueOf(std::move(left));
        left = {algebra_.combine(*relation, std::move(first), valueOf(sumOf(summands())))};
    }
    return left;
}

Part Reader::avraeDice(const Integer& count) {
    const std::string faces =
        in_.take("%") ? "{0,10,20,30,40,50,60,70,80,90}" : std::to_string(in_.takeNumber().value());
    Part dice{{{asOperand(count) + "d" + faces, Precedence::Atom, Integer::Sign::NotNegative}}, Part::Shape::Dice};
    const std::size_t end = in_.position();
    avraeOperations(dice, true);
    if (in_.position() == end && count.sign == Integer::Sign::Positive && !faces.starts_with('{')) {
        dice.value.numerator.sign = Integer::Sign::Positive;
    }
    return dice;
}

/// Brackets around one value are no set: an operation on them reaches the dice or the set inside.
Part Reader::avraeSet() {
    in_.take("(");
    std::vector<Part> members;
    bool isSet = true;
    while (!in_.takeSymbol(")")) {
        members.push_back(inner());
        if (!in_.takeSymbol(",")) {
            expect(")");
            isSet = members.size() > 1;
            break;
        }
    }
    const bool hasOperation = in_.peek() == 'k' || in_.peek() == 'p';
    if (members.empty()) {
        members.push_back({{literal(0)}});
    }
    Part set = !isSet && (!hasOperation || members[0].shape != Part::Shape::Value) ? std::move(members[0])
                                                                                   : poolOf(std::move(members));
    avraeOperations(set, false);
    return set;
}

void Reader::avraeOperations(Part& part, bool areForDice) {
    constexpr std::array<std::string_view, 8> verbs{"k", "p", "rr", "ro", "ra", "e", "mi", "ma"};
    const auto allowed = std::span(verbs).first(areForDice ? verbs.size() : 2);
    Integer& pool = part.value.numerator;
    for (auto verb = allowed.begin(); (verb = std::ranges::find_if(allowed, [&](std::string_view each) {
                                           return in_.take(each);
                                       })) != allowed.end();) {
        const std::size_t start = in_.position() - verb->size();
        const bool clamps = verb->starts_with('m');
        std::vector<Selector> selectors;
        do {
            const char kind = takeSelectorKind(in_);
            const std::optional<std::int64_t> number = in_.takeNumber();
            if (!number || (clamps && kind != '=')) {
                in_.failAt(
                    start,
                    clamps ? "mi and ma take a plain number, as in 4d6mi2"
                           : "in Avrae an operation needs a selector with a number, as in 4d6kh3, 2d6ro<3 or 2d6e6");
            }
            Selector& selector = selectors.emplace_back(Selector{kind, literal(*number)});
            if (!selector.ranks()) {
                selector.number = apply(Operator::Multiply, selector.number, part.value.denominator);
            } else if (*number == 0) { // It selects nothing.
                selectors.pop_back();
            }
        } while (!clamps && in_.take(*verb));
        if (const auto byRank = std::ranges::count_if(selectors, &Selector::ranks); byRank > 0 && *verb == "rr") {
            in_.failAt(start, "there is always a highest and a lowest die, so this rr would never stop; use ro");
        } else if (byRank > 0 && byRank < std::ssize(selectors) && *verb == "e") {
            in_.failAt(start, "dice cannot explode here by both rank and face at once; use one of them, or ra");
        }
        pool.text += clamps ? (*verb == "mi" ? "min" : "max") + selectors[0].text() : modifierFor(*verb, selectors);
        pool.sign = std::min(pool.sign, Integer::Sign::NotNegative);
    }
    refuseOtherModifiers(areForDice ? "k, p, rr, ro, ra, e, mi or ma" : "k or p");
}

} // namespace dice::detail::dialect
