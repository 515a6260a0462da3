#include "notation/parser.hpp"

#include "notation/printer.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <array>

namespace dice::detail::notation {
namespace {

struct Spelling {
    std::string_view text;
    Select::Kind kind;
};

/// Longer spellings first.
constexpr std::array<Spelling, 8> selections{{{"kh", Select::Kind::KeepHighest},
                                              {"kl", Select::Kind::KeepLowest},
                                              {"dh", Select::Kind::DropHighest},
                                              {"dl", Select::Kind::DropLowest},
                                              {"ph", Select::Kind::DropHighest},
                                              {"pl", Select::Kind::DropLowest},
                                              {"k", Select::Kind::KeepHighest},
                                              {"d", Select::Kind::DropLowest}}};

/// Whether the letters that start `text` are exactly a modifier's name. A modifier after a space must pass this test,
/// so that `d6 d8` is not read as "drop 8", nor `d20 reflex` as a reroll.
bool startsWithWholeModifier(std::string_view text) {
    constexpr std::array<std::string_view, 15> names{"kh", "kl", "k",   "dh",  "dl", "ph", "pl", "r",
                                                     "rr", "ro", "min", "max", "mi", "ma", "cs"};
    const std::string_view letters(text.begin(), std::ranges::find_if_not(text, support::isLetter));
    const bool isCall = (letters == "min" || letters == "max") && text.substr(3).starts_with('(');
    return std::ranges::find(names, letters) != names.end() && !isCall;
}

/// Appends a modifier. Adjacent rerolls form one condition.
void append(std::vector<Modifier>& modifiers, Modifier modifier) {
    const auto* next = std::get_if<Reroll>(&modifier);
    auto* last = modifiers.empty() ? nullptr : std::get_if<Reroll>(&modifiers.back());
    if (next != nullptr && last != nullptr && !next->once && !last->once) {
        last->conditions.push_back(next->conditions.front());
    } else {
        modifiers.push_back(std::move(modifier));
    }
}

} // namespace

bool Parser::modifierAhead() {
    const std::size_t end = in_.position();
    if (in_.skipSpaces() != end) {
        const bool found = startsWithWholeModifier(in_.rest());
        in_.moveTo(found ? in_.position() : end);
        return found;
    }
    const std::string_view text = in_.rest();
    constexpr std::array<std::string_view, 10> starts{"!", "k", "d", "r", "ph", "pl", "mi", "ma", "cs", "explode("};
    const bool otherDice = text.starts_with("df") || text.starts_with("d%") || text.starts_with("d{");
    return !otherDice && std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

NodeId Parser::withModifiers(std::size_t start, Pool pool, Members members) {
    for (marksAndOrder(pool, members); !pool.successes && modifierAhead(); marksAndOrder(pool, members)) {
        const char first = in_.peek();
        const auto action =
            std::ranges::find_if(pickOpenings, [&](std::string_view word) { return in_.rest().starts_with(word); });
        if (action != pickOpenings.end()) {
            if (members == Members::Named) {
                in_.fail("a named pool takes only kh, kl, dh, dl, min, max and cs; put this modifier where the pool is "
                         "named");
            }
            pool.modifiers.emplace_back(pick(static_cast<Pick::Action>(action - pickOpenings.begin()), pool));
            continue;
        }
        if (members == Members::Named && (first == '!' || first == 'r')) {
            if (in_.rest().starts_with("!=")) {
                break;
            }
            in_.fail(
                "a named pool is already rolled; explode or reroll where it is named, as in: let p = 3d6! in {p}kh1");
        }
        switch (first) {
        case '!':
            append(pool.modifiers, explode(members));
            break;
        case 'r':
            append(pool.modifiers, reroll(members));
            break;
        case 'm':
            append(pool.modifiers, clamp());
            break;
        case 'c':
            pool.successes = successes();
            break;
        default:
            append(pool.modifiers, select());
        }
    }
    if (pool.successes && !in_.rest().starts_with("!=") && modifierAhead()) {
        in_.fail("cs turns the pool into a count, so it comes last; put this modifier before it");
    }
    return add(start, std::move(pool));
}

void Parser::marksAndOrder(Pool& pool, Members members) {
    while (true) {
        const std::size_t start = in_.position();
        if (const bool isCritical = in_.take("crit"); isCritical || in_.take("fumble")) {
            if (members != Members::Dice) {
                in_.failAt(start, "crit and fumble mark dice as they are rolled; put this on them, as in d20crit>=19");
            }
            pool.marks.push_back({isCritical ? Mark::Kind::Critical : Mark::Kind::Fumble,
                                  conditionOr(isCritical ? highestFace : lowestFace, members)});
        } else if (in_.take("sort")) {
            pool.order = in_.take("(down)") ? Order::Descending : Order::Ascending;
            if (members == Members::Named || in_.peek() == '(') {
                in_.failAt(start, "write sort or sort(down) where the dice are rolled, as in 8d6sort(down)");
            }
        } else {
            return;
        }
    }
}

Select Parser::select() {
    const auto spelling = std::ranges::find_if(selections, [&](const Spelling& entry) { return in_.take(entry.text); });
    const std::optional<NodeId> count = operand(false);
    return {spelling->kind, count ? *count : add(in_.position(), Number{1})};
}

Clamp Parser::clamp() {
    const bool atLeast = in_.take("min") || in_.take("mi");
    if (!atLeast && !in_.take("max")) {
        in_.take("ma");
    }
    const std::optional<NodeId> bound = operand(true);
    if (!bound) {
        in_.fail("min and max after dice need a number, as in 3d6min2 or 3d6max(n)");
    }
    return {atLeast ? Clamp::Kind::AtLeast : Clamp::Kind::AtMost, *bound};
}

Explode Parser::explode(Members members) {
    in_.take("!");
    Explode::Kind kind = Explode::Kind::Add;
    if (in_.take("!")) {
        kind = Explode::Kind::Compound;
    } else if (in_.peek(1) != 'h' && in_.peek(1) != 'l' && in_.take("p")) { // `!pl1` explodes, then drops
        kind = Explode::Kind::Penetrate;
    }
    return {kind, conditionOr(highestFace, members)};
}

Reroll Parser::reroll(Members members) {
    const bool once = in_.take("ro");
    if (!once && (in_.peek(2) == 'o' || !in_.take("rr"))) { // `rro1` is `r`, then `ro1`
        in_.take("r");
    }
    return {once, {conditionOr(lowestFace, members)}};
}

Pick Parser::pick(Pick::Action action, const Pool& pool) {
    const std::size_t start = in_.position();
    in_.take(pickOpenings.at(static_cast<std::size_t>(action)));
    Pick pick{action};
    do {
        pickItem(pick);
    } while (in_.takeSymbol(","));
    expect(")", "a ( is still open; close it with )");
    if (pick.conditions.empty() && !pick.ranks()) {
        in_.failAt(start, "this picks no dice; give a face, a comparison, or a rank such as `lowest 1`");
    }
    if ((pick.most || pick.again) && !pick.redraws()) {
        in_.failAt(start, "`most` and `again` go only with reroll or explode");
    }
    if (pick.ranks() && (pick.most || (pick.again && (action == Pick::Action::Reroll || !pick.conditions.empty() ||
                                                      !std::holds_alternative<Dice>(pool.source))))) {
        in_.failAt(start, "`highest` and `lowest` do not go with `most`, and go with `again` only to explode dice of "
                          "one kind by rank alone, as in 4d6explode(highest 1, again)");
    }
    if (pick.most &&
        (!std::holds_alternative<Dice>(pool.source) || (action == Pick::Action::Reroll && !pool.modifiers.empty()))) {
        in_.failAt(start, "`most` needs dice of one kind, and a reroll with it must be their first modifier");
    }
    return pick;
}

void Parser::pickItem(Pick& pick) {
    const auto count = [&] {
        in_.skipSpaces();
        const std::optional<std::int64_t> number = in_.takeNumber();
        if (!number) {
            in_.fail("a number of dice goes here, as in reroll(lowest 2) or explode(6, most 1)");
        }
        return *number;
    };
    if (in_.takeKeyword("highest")) {
        pick.highest = std::max(pick.highest, count());
    } else if (in_.takeKeyword("lowest")) {
        pick.lowest = std::max(pick.lowest, count());
    } else if (in_.takeKeyword("most")) {
        const std::int64_t most = count();
        pick.most = std::min(most, pick.most.value_or(most));
    } else if (in_.takeKeyword("again")) {
        pick.again = true;
    } else {
        const Operator relation = in_.takeRelation().value_or(Operator::Equal);
        in_.skipSpaces();
        const std::optional<NodeId> number = operand(true);
        if (!number) {
            in_.fail("a face, a comparison or a rank goes here, as in keep(3), drop(<2) or reroll(lowest 1)");
        }
        pick.conditions.push_back({relation, *number});
    }
}

Successes Parser::successes() {
    const auto required = [&](const char* reason) {
        in_.skipSpaces();
        const std::optional<Operator> relation = in_.takeRelation();
        in_.skipSpaces();
        const std::optional<NodeId> number = operand(relation.has_value());
        if (!number) {
            in_.fail(reason);
        }
        return Condition{relation.value_or(Operator::Equal), *number};
    };
    in_.take("cs");
    if (const bool isEven = in_.take("=even"); isEven || in_.take("=odd")) {
        return {{Operator::SameParity, add(in_.position(), Number{isEven ? 0 : 1})}, {}};
    }
    Successes counting{required("cs needs a condition, as in 10d10cs>=8, 4dFcs=-1 or 5d6cs>(n)"), {}};
    if (!in_.rest().starts_with("fumble") && in_.take("f")) {
        counting.failure = required("f needs a condition, as in 10d10cs>=8f1");
    }
    return counting;
}

std::optional<NodeId> Parser::operand(bool mayBeNegative) {
    const std::size_t start = in_.position();
    if (in_.peek() == '(') {
        return bracketed();
    }
    const std::optional<std::int64_t> number = mayBeNegative ? in_.takeSigned() : in_.takeNumber();
    return number ? std::optional(add(start, Number{*number})) : std::nullopt;
}

Condition Parser::conditionOr(NodeId face, Members members) {
    const std::size_t start = in_.position();
    const std::optional<Operator> relation = in_.takeRelation();
    if (const std::optional<NodeId> number = operand(relation.has_value())) {
        return {relation.value_or(Operator::Equal), *number};
    }
    if (relation) {
        in_.failAt(start, "to test each die, attach a number or a bracket, as in d6!>=5; to compare the total, leave a "
                          "space before the sign, as in d6! >= 5");
    }
    if (members != Members::Dice) {
        in_.fail("a total has no highest or lowest face, so write the condition out, as in (2d6)!12 or (2d6)ro<7");
    }
    return {Operator::Equal, face};
}

} // namespace dice::detail::notation
