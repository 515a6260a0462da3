// Roll20. Its `<` and `>` include the number itself, and the order of its modifiers does not matter: rerolls and
// explosions happen as the dice are rolled, then keeps and drops, and then the count.
#include "dialect/reader.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace dice::detail::dialect {

struct Reader::Roll20Modifiers {
    std::vector<Test> rerolls{};
    bool rerollsOnce = false;
    std::string explosion{}; ///< `!`, `!!` or `!p`
    std::optional<Test> explodesOn{};
    std::string selections{};
    std::string marks{}; ///< native `crit`, `fumble` and `sort`
    std::optional<Test> success{};
    std::optional<Test> failure{};
    std::optional<std::int64_t> setSize{}; ///< By `mt`: the value is the number of sets of so many equal dice or more.
    std::optional<Test> setFaces{};

    /// The native count of successes, with each number changed by `adjust`.
    template <class Adjust>
    [[nodiscard]] std::string count(const Adjust& adjust) const {
        const auto text = [&](const Test& test) { return Test{test.relation, adjust(test.operand)}.text(); };
        return (success ? "cs" + text(*success) : "") + (failure ? "f" + text(*failure) : "");
    }
};

namespace {

/// `mt` is written out as a test of each set, from the largest down.
constexpr std::int64_t mostSetsCounted = 100;
constexpr std::int64_t largestRerolledDie = 1'000'000;

/// A die that is rerolled wherever it stands, among the dice that explosions add too, is in effect a die with other
/// weights. Returns its faces, or nothing if every face is rerolled for ever. All operands must be known.
std::string facesAfterRerolls(std::int64_t low, std::int64_t high, const std::vector<Test>& tests, bool once) {
    std::set<std::int64_t> starts{low, high + 1};
    for (const Test& test : tests) {
        const std::int64_t operand = std::clamp(test.operand.value.value(), low - 1, high);
        starts.insert({std::max(operand, low), operand + 1});
    }
    const auto isRerolled = [&](std::int64_t face) {
        return std::ranges::any_of(tests, [&](const Test& test) {
            return arithmetic::holds(test.relation, face, test.operand.value.value());
        });
    };
    std::int64_t rerolled = 0;
    for (auto start = starts.begin(); *start <= high; ++start) {
        rerolled += isRerolled(*start) ? *std::next(start) - *start : 0;
    }
    std::vector<std::string> runs;
    for (auto start = starts.begin(); *start <= high; ++start) {
        const std::int64_t stays = isRerolled(*start) ? 0 : 1;
        if (const std::int64_t weight = once ? (stays * (high - low + 1)) + rerolled : stays; weight > 0) {
            runs.push_back(std::to_string(*start) + ".." + std::to_string(*std::next(start) - 1) + ":" +
                           std::to_string(weight));
        }
    }
    return runs.empty() ? "" : "{" + support::join(runs, ",") + "}";
}

std::string rerollsOf(const std::vector<Test>& tests, bool once) {
    std::vector<std::string> texts(tests.size());
    std::ranges::transform(tests, texts.begin(), &Test::text);
    if (once && tests.size() > 1) {
        return "reroll(" + support::join(texts, ", ") + ")";
    }
    return tests.empty() ? "" : (once ? "ro" : "r") + support::join(texts, "r");
}

std::string countOfSets(const std::string& pool, std::int64_t mostSets, std::int64_t setSize) {
    std::string text = "let p = " + pool + " in ";
    for (std::int64_t rank = 1; rank <= std::max<std::int64_t>(mostSets, 1); ++rank) {
        text += (rank == 1 ? "(matches(p, " : " + (matches(p, ") + std::to_string(rank) +
                ") >= " + std::to_string(setSize) + ")";
    }
    return text;
}

/// As facesAfterRerolls(), but empty if the die is too large or a reroll's number is not known before the roll.
std::string listFacesLeft(std::int64_t low, std::int64_t high, const std::vector<Test>& rerolls, bool once) {
    const auto isKnown = [](const Test& test) { return test.operand.value.has_value(); };
    return high >= 1 && high <= largestRerolledDie && std::ranges::all_of(rerolls, isKnown)
               ? facesAfterRerolls(low, high, rerolls, once)
               : "";
}

} // namespace

void Reader::refuseRoll20Extras() {
    constexpr std::array<std::pair<std::string_view, const char*>, 6> extras{{
        {"?{", "a query asks a player at the table; write the answer in its place"},
        {"%{", "an ability belongs to a character sheet; paste its roll instead"},
        {"&{template", "a roll template lays out a chat message; give one of its inline rolls alone"},
        {"&{", "a roll option such as &{tracker} acts on the table; leave it out"},
        {"$[[", "this reuses a roll from elsewhere in the message; write the roll itself"},
        {"t[", "a rollable table belongs to a game; write its values as the faces of a die, in the native notation"},
    }};
    const std::string_view plain = in_.plain();
    for (const auto& [opening, reason] : extras) {
        for (std::size_t at = plain.find(opening); at != std::string_view::npos; at = plain.find(opening, at + 1)) {
            if (opening != "t[" || at == 0 || !support::isLetter(plain[at - 1])) {
                in_.failAt(at, reason);
            }
        }
    }
    for (std::size_t at = 0; at < plain.size(); ++at) { // The scanner has blanked each # outside a label.
        const std::size_t offset = in_.offsetOf(at);
        if (plain[at] == ' ' && text_[offset] == '#' && offset + 1 < text_.size() &&
            support::isLetter(text_[offset + 1])) {
            in_.failAt(at, "a macro belongs to a game; paste its text instead, or for a note put a space after the #");
        }
    }
}

std::optional<Test> Reader::comparePoint() {
    std::optional<Operator> relation = in_.peek() == '!' ? std::nullopt : in_.takeRelation();
    const bool isNegative = relation && in_.take("-");
    std::optional<Integer> number = operand();
    if (relation && !number) {
        in_.fail("a number should follow the comparison, as in 3d6>4");
    }
    if (relation == Operator::Less || relation == Operator::Greater) {
        relation = relation == Operator::Less ? Operator::LessEqual : Operator::GreaterEqual;
    }
    if (!number) {
        return std::nullopt;
    }
    return Test{relation.value_or(Operator::Equal), isNegative ? negated(std::move(*number)) : std::move(*number)};
}

/// Reads a reroll or an explosion, if one comes next.
bool Reader::roll20Redraw(Roll20Modifiers& modifiers, std::int64_t lowestFace) {
    const std::size_t start = in_.position();
    if (in_.take("r")) {
        const bool once = in_.take("o");
        if (!modifiers.rerolls.empty() && once != modifiers.rerollsOnce) {
            in_.failAt(start, "r and ro on the same dice have no agreed order; use one of them");
        }
        modifiers.rerollsOnce = once;
        modifiers.rerolls.push_back(comparePoint().value_or(Test{Operator::Equal, literal(lowestFace)}));
    } else if (in_.take("!")) {
        if (!modifiers.explosion.empty()) {
            in_.failAt(start, "these dice explode already; give one condition, as in 3d6!>5");
        }
        modifiers.explosion = in_.take("!") || in_.take("p") ? in_.plain().substr(start, 2) : "!";
        modifiers.explodesOn = comparePoint();
    }
    return in_.position() != start;
}

/// Reads a mark for criticals, fumbles or matching dice, if one comes next.
bool Reader::roll20Mark(Roll20Modifiers& modifiers) {
    const std::size_t start = in_.position();
    if (const bool isCritical = in_.take("cs"); isCritical || in_.take("cf")) {
        modifiers.marks += isCritical ? "crit" : "fumble";
        const std::optional<Test> test = comparePoint();
        modifiers.marks += test ? test->text() : "";
    } else if (in_.take("m")) {
        modifiers.marks.insert(0, "sort"); // Roll20 colours equal dice alike; here they stand side by side.
        const bool counts = in_.take("t");
        const std::int64_t size = std::max<std::int64_t>(in_.takeNumber().value_or(2), 1);
        modifiers.setFaces = comparePoint();
        modifiers.setSize = counts ? std::optional(size) : std::nullopt;
    }
    return in_.position() != start;
}

/// `lowestFace` is set for dice, and unset for a group, which takes fewer modifiers.
Reader::Roll20Modifiers Reader::roll20Modifiers(std::optional<std::int64_t> lowestFace) {
    Roll20Modifiers modifiers;
    while (true) {
        const std::size_t start = in_.position();
        if (lowestFace && (roll20Redraw(modifiers, *lowestFace) || roll20Mark(modifiers))) {
            continue;
        }
        if (const std::optional<std::string> kept = selection()) {
            modifiers.selections += *kept;
        } else if (const bool descends = in_.take("sd"); descends || in_.take("sa") || in_.take("s")) {
            modifiers.marks += descends ? "sort(down)" : "sort";
        } else if (!modifiers.failure && in_.take("f")) {
            modifiers.failure = comparePoint();
            if (!modifiers.success || !modifiers.failure) {
                in_.failAt(start, "failures need a condition, and follow a count of successes, as in 10d10>8f1");
            }
        } else if (!modifiers.success && std::string_view("<>=").find(in_.peek()) != std::string_view::npos) {
            modifiers.success = comparePoint();
        } else {
            refuseOtherModifiers(lowestFace
                                     ? "!, !!, !p, r, ro, k, kh, kl, d, dh, dl, >, <, =, f, cs, cf, m, mt, s, sa or sd"
                                     : "k, kh, kl, d, dh, dl, >, <, =, f, s, sa or sd");
            return modifiers;
        }
    }
}

Part Reader::roll20Dice(std::size_t start, const Integer& count) {
    const bool isFate = in_.take("f");
    const std::optional<Integer> size = isFate || in_.take("%") ? literal(isFate ? 1 : 100) : operand();
    if (!size) {
        in_.failAt(start, "d needs a size, as in 2d6 or 4dF");
    }
    const std::int64_t low = isFate ? -1 : 1;
    Roll20Modifiers modifiers = roll20Modifiers(low);
    std::string faces = size->value == 0 ? "{0}" : asOperand(*size); // `0d0` and `1d0` are idioms for the number 0.
    faces = isFate ? "f" : faces;
    std::string redraws = rerollsOf(modifiers.rerolls, modifiers.rerollsOnce);
    if (!modifiers.rerolls.empty() && !modifiers.explosion.empty()) {
        faces = listFacesLeft(low, size->value.value_or(0), modifiers.rerolls, modifiers.rerollsOnce);
        if (faces.empty()) {
            in_.failAt(start, "dice that are both rerolled and exploded need plain numbers for their size and rerolls, "
                              "and a face that stays");
        }
        modifiers.explodesOn = modifiers.explodesOn.value_or(Test{Operator::Equal, *size});
        redraws.clear();
    }
    redraws += modifiers.explosion + (modifiers.explodesOn ? modifiers.explodesOn->text() : "");
    Integer pool{asOperand(count) + "d" + faces + redraws + modifiers.selections + modifiers.marks, Precedence::Atom,
                 isFate || modifiers.failure ? Integer::Sign::Any : Integer::Sign::NotNegative};
    if (modifiers.setSize) {
        const bool isFixed = count.value && modifiers.explosion.empty();
        const std::int64_t values = isFate ? 3 : size->value.value_or(mostSetsCounted + 1);
        const std::int64_t sets = isFixed ? std::min(values, *count.value / *modifiers.setSize) : values;
        if (sets > mostSetsCounted || modifiers.success || modifiers.explosion.size() > 1) {
            in_.failAt(start, "mt goes with plain or exploding dice that can make at most 100 sets, and not with a "
                              "count of successes");
        }
        pool.text += modifiers.setFaces ? "keep(" + modifiers.setFaces->text() + ")" : "";
        return {{{countOfSets(pool.text, sets, *modifiers.setSize), Precedence::Open, Integer::Sign::NotNegative}}};
    }
    if (!isFate && redraws.empty() && modifiers.selections.empty() && !modifiers.success &&
        count.sign == Integer::Sign::Positive && size->value != 0) {
        pool.sign = Integer::Sign::Positive;
    }
    pool.text += modifiers.count([](const Integer& number) { return number; });
    return {{std::move(pool)}, modifiers.success ? Part::Shape::Value : Part::Shape::Dice};
}

Part Reader::roll20Group(std::size_t start) {
    const notation::Scanner::Level level(in_);
    std::vector<Summand> terms = summands();
    if (in_.take("}")) {
        return roll20SubRoll(start, std::move(terms), roll20Modifiers(std::nullopt));
    }
    if (!in_.take(",")) {
        expect("}");
    }
    Part first = sumOf(std::move(terms));
    std::vector<Part> members = list();
    members.insert(members.begin(), std::move(first));
    expect("}");
    Part pool = poolOf(std::move(members));
    const Roll20Modifiers modifiers = roll20Modifiers(std::nullopt);
    pool.value.numerator.text += modifiers.selections + modifiers.marks + modifiers.count([&](const Integer& number) {
        return apply(Operator::Multiply, number, pool.value.denominator);
    });
    return modifiers.success ? Part{{{pool.value.numerator.text}}} : pool;
}

Part Reader::roll20SubRoll(std::size_t start, std::vector<Summand> terms, const Roll20Modifiers& modifiers) {
    if (modifiers.selections.empty() && modifiers.marks.empty() && !modifiers.success) {
        return {valueOf(sumOf(std::move(terms)))};
    }
    std::vector<std::string> dice;
    std::vector<Summand> others{{Operator::Add, {{literal(0)}}}};
    std::string label;
    for (Summand& term : terms) {
        if (term.part.shape == Part::Shape::Dice && term.op == Operator::Add) {
            label = term.part.label;
            dice.push_back(valueOf(std::move(term.part)).numerator.text);
        } else if (term.hasDice) {
            in_.failAt(start, "a group with no comma acts on each die, so its dice can only be added; to act on the "
                              "total, write {ROLL, 0d0}, or put the roll in [[ ]]");
        } else {
            others.push_back(std::move(term));
        }
    }
    if (dice.size() > 1 && modifiers.success && others.size() > 1) {
        in_.failAt(start,
                   "Roll20 adds a number to the dice of only one roll before it counts; put the other rolls in [[ ]]");
    }
    Integer pool{dice.size() == 1 && label.empty() ? dice[0] : "{" + support::join(dice, " + ") + "}"};
    pool.text = (dice.empty() ? "d{0}" : pool.text) + modifiers.selections + modifiers.marks;
    if (!modifiers.success) {
        others.front().part = {{std::move(pool)}};
        return {valueOf(sumOf(std::move(others)))};
    }
    const bool hasBonus = others.size() > 1;
    if (hasBonus && others[1].op == Operator::Add) {
        others.erase(others.begin());
    }
    Integer bonus = wholeOf(sumOf(std::move(others)), start, "what is added to each die");
    bonus = modifiers.failure ? algebra_.share(std::move(bonus)) : bonus;
    return {{{pool.text + modifiers.count([&](const Integer& number) {
        return hasBonus ? apply(Operator::Subtract, number, bonus) : number;
    })}}};
}

/// A comparison after a sum, as in `1d20+5>15`, is read as that of a group.
Part Reader::roll20Expression() {
    const std::size_t start = in_.skipSpaces();
    std::vector<Summand> terms = summands();
    if (terms.size() > 1 && in_.plain()[in_.position() - 1] != ' ' &&
        std::string_view("<>=").find(in_.peek()) != std::string_view::npos) {
        return roll20SubRoll(start, std::move(terms), roll20Modifiers(std::nullopt));
    }
    return sumOf(std::move(terms));
}

} // namespace dice::detail::dialect
