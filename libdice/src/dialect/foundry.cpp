// Foundry Virtual Tabletop. Modifiers act in the order written. Those that count, and `min` and `max`, change only what
// a die is worth, and later modifiers still test its face.
#include "dialect/reader.hpp"

#include "support/strings.hpp"

#include <array>

namespace dice::detail::dialect {

/// What the dice of a term are worth.
struct Reader::FoundryScore {
    std::optional<Test> counted{}; ///< By `cs`, `cf`, `even` or `odd`: a die that passes is worth 1, and any other 0.
    bool countsFailures = false;
    std::optional<Test> failed{}; ///< By `df` or `sf`: a die that passes is worth -1, or its face negated.
    bool subtractsFace = false;
    std::optional<Test> margin{}; ///< By `ms`.
    std::string clamps{};
    /// An `x` or `r` after a count or a clamp. Its fresh dice are worth their faces.
    struct LateRedraw {
        Test test;
        bool explodes;
        bool again;
    };
    std::optional<LateRedraw> late{};
};

namespace {

Test opposite(Test test) {
    constexpr std::array opposites{Operator::NotEqual, Operator::Equal,     Operator::GreaterEqual,
                                   Operator::Greater,  Operator::LessEqual, Operator::Less};
    if (test.relation == Operator::SameParity) {
        return {test.relation, literal(test.operand.value == 0 ? 1 : 0)};
    }
    test.relation = opposites.at(static_cast<std::size_t>(test.relation) - static_cast<std::size_t>(Operator::Equal));
    return test;
}

std::string countOf(const Test& test) {
    if (test.relation == Operator::SameParity) {
        return test.operand.value == 0 ? "cs=even" : "cs=odd";
    }
    return "cs" + test.text();
}

bool passesHigh(const Test& test) {
    return test.relation == Operator::Greater || test.relation == Operator::GreaterEqual;
}

/// Whether it is sure that no face passes both. If one does, then so does a face within 1 of an operand.
bool areDisjoint(const Test& a, const Test& b) {
    if (!a.operand.value || !b.operand.value || a.relation == Operator::SameParity) {
        return false;
    }
    for (const std::int64_t operand : {*a.operand.value, *b.operand.value}) {
        for (const std::int64_t step : {-1, 0, 1}) {
            if (std::int64_t face = 0; !arithmetic::Overflow::add(operand, step, face) &&
                                       arithmetic::holds(a.relation, face, *a.operand.value) &&
                                       arithmetic::holds(b.relation, face, *b.operand.value)) {
                return false;
            }
        }
    }
    return true;
}

/// For the pool named `p`: the sum of the dice that pass.
std::string sumWhere(const Test& test) {
    if (test.relation == Operator::Equal || test.relation == Operator::NotEqual) {
        const std::string equals = "{p}cs" + asOperand(test.operand) + " * " + asOperand(test.operand);
        return test.relation == Operator::Equal ? equals : "(p - " + equals + ")";
    }
    return std::string(passesHigh(test) ? "{p}kh" : "{p}kl") + "({p}" + countOf(test) + ")";
}

/// For the pool named `p`: what the dice that do not pass are worth under `scoring`, a native count or clamps.
std::string scoreWithout(const std::string& scoring, const Test& test) {
    if (test.relation != Operator::Equal) {
        return std::string(passesHigh(test) ? "{p}dh" : "{p}dl") + "({p}" + countOf(test) + ")" + scoring;
    }
    return "{p}" + scoring + " - {p}" + countOf(test) + " * repeat(1, " + test.operand.text + ")" + scoring;
}

} // namespace

std::optional<Test> Reader::foundryTest() {
    const std::optional<Operator> relation = in_.peek() == '!' ? std::nullopt : in_.takeRelation();
    std::optional<Integer> number = operand();
    if (relation && !number) {
        in_.fail("a number should follow the comparison, as in 6d10cs>=8");
    }
    return number ? std::optional(Test{relation.value_or(Operator::Equal), std::move(*number)}) : std::nullopt;
}

/// Reads what follows `r`, `rr`, `x` or `xo`. A number before a comparison, as in `r1=1`, is the most dice to draw.
std::string Reader::foundryRedraw(bool explodes, bool again, const Test& usual, bool isFirst) {
    const std::size_t start = in_.position();
    const bool startsWithNumber = support::isDigit(in_.peek());
    Test test = foundryTest().value_or(usual);
    std::string most;
    if (startsWithNumber && std::string_view("<>=").find(in_.peek()) != std::string_view::npos) {
        most = ", most " + asOperand(test.operand);
        test = foundryTest().value();
        if (!explodes && !isFirst) {
            in_.failAt(start,
                       "which dice a limited reroll takes depends on their order here; make it the first modifier");
        }
    }
    // A native `r` would join with an `r` before it.
    if (most.empty() && (explodes ? again : !again || isFirst)) {
        return (explodes ? "!" : "r") + std::string(again ? "" : "o") + test.text();
    }
    return (explodes ? "explode(" : "reroll(") + test.text() + most + (again ? ", again)" : ")");
}

/// Reads what follows `df` or `sf`, which began at `start`.
void Reader::foundryFailures(FoundryScore& score, std::size_t start, bool subtractsFace) {
    const std::optional<Test> test = foundryTest();
    if (score.failed || !score.clamps.empty() ||
        (test ? score.countsFailures : !score.counted || score.counted->relation == Operator::SameParity)) {
        in_.failAt(start, "use df or sf once, with a condition or after cs, as in 6d10cs>=8df=1; not with min or max");
    }
    if (!test && score.counted) {
        score.counted->operand = algebra_.share(score.counted->operand);
        score.failed = score.countsFailures ? score.counted : opposite(*score.counted);
    }
    score.failed = test ? test : score.failed;
    score.subtractsFace = subtractsFace;
}

/// Reads one modifier that changes what the dice are worth, if one comes next.
bool Reader::foundryScoring(FoundryScore& score, const Test& highestFace) {
    const std::size_t start = in_.position();
    const std::string_view name = in_.rest().substr(0, 2);
    if (const bool isEven = in_.take("even"); isEven || in_.take("odd")) {
        score = {.counted = Test{Operator::SameParity, literal(isEven ? 0 : 1)}, .margin = score.margin};
    } else if (in_.take("cs") || in_.take("cf")) {
        const Test usual = name == "cs" ? highestFace : Test{Operator::Equal, literal(1)};
        score = {.counted = foundryTest().value_or(usual), .countsFailures = name == "cf", .margin = score.margin};
    } else if (in_.take("df") || in_.take("sf")) {
        foundryFailures(score, start, name == "sf");
    } else if (in_.take("ms")) {
        score.margin = foundryTest();
        if (!score.margin) {
            in_.fail("ms needs the number to beat, as in 3d6ms>10");
        }
    } else if (in_.take("min") || in_.take("max")) {
        const std::optional<Integer> bound = operand();
        if (!bound || score.counted || score.failed) {
            in_.failAt(start, "min and max need a number, and do not go after a count; write it as in 4d6min2");
        }
        score.clamps += (name == "mi" ? "min" : "max") + asOperand(*bound);
    }
    return in_.position() != start;
}

Integer Reader::foundryScored(Integer pool, const std::string& die, FoundryScore score) {
    if (score.late) {
        auto& [test, explodes, again] = *score.late;
        test.operand = algebra_.share(std::move(test.operand));
        const std::string scoring = score.counted ? countOf(*score.counted) : score.clamps;
        return {"let p = " + pool.text + " in " + (explodes ? "{p}" + scoring : scoreWithout(scoring, test)) +
                    " + ({p}" + countOf(test) + ")" + die + (again ? (explodes ? "!" : "r") + test.text() : ""),
                Precedence::Open};
    }
    if (!score.failed) {
        pool.text += score.counted ? countOf(*score.counted) : score.clamps;
        pool.sign = score.clamps.empty() ? pool.sign : Integer::Sign::Any;
        pool.sign = score.counted ? Integer::Sign::NotNegative : pool.sign;
        return pool;
    }
    Test& failed = *score.failed;
    const bool isOpposite = score.counted && score.counted->relation != Operator::SameParity &&
                            opposite(*score.counted).text() == failed.text() && notation::isName(failed.operand.text);
    const bool isApart = score.counted && (isOpposite || areDisjoint(*score.counted, failed));
    if (isApart && !score.subtractsFace) {
        return {pool.text + countOf(*score.counted) + "f" + failed.text()};
    }
    failed.operand = algebra_.share(std::move(failed.operand));
    std::string passed = "p - " + sumWhere(failed);
    if (score.counted) {
        score.counted->operand = algebra_.share(std::move(score.counted->operand));
        passed = isApart ? "{p}" + countOf(*score.counted) : scoreWithout(countOf(*score.counted), failed);
        passed = score.countsFailures ? "0" : passed;
    }
    return {"let p = " + pool.text + " in " + passed + " - " +
                (score.subtractsFace ? sumWhere(failed) : "{p}" + countOf(failed)),
            Precedence::Open};
}

/// After an `x` or `r` that began at `start` and follows a count or a clamp, which is seldom what its writer meant.
void Reader::checkLateRedraw(const FoundryScore& score, std::size_t start) {
    const std::string advice = "Foundry neither counts nor clamps the dice that a later x or r adds; for that, put the "
                               "x or r before the other modifiers";
    const auto isFixed = [](const std::string& text) { return text.find('(') == std::string::npos; };
    if (score.failed || !isFixed(score.counted ? countOf(*score.counted) : score.clamps) ||
        support::isLetter(in_.peek()) || std::string_view("<>=!").find(in_.peek()) != std::string_view::npos) {
        in_.failAt(start, advice);
    }
    hints_.push_back(advice);
}

/// Appends keeps, drops and redraws to the pool, and notes the other modifiers in the score.
void Reader::foundryModifiers(Integer& pool, FoundryScore& score, const Test& highestFace) {
    const std::size_t plainLength = pool.text.size();
    while (true) {
        const std::size_t here = in_.position();
        if (foundryScoring(score, highestFace)) {
            continue;
        }
        if (const std::optional<std::string> kept = selection()) {
            pool.text += *kept;
        } else if (const bool explodes = in_.take("x"); explodes || in_.take("r")) {
            const bool again = explodes ? !in_.take("o") : in_.take("r");
            const Test usual = explodes ? highestFace : Test{Operator::Equal, literal(1)};
            if (score.counted || score.failed || !score.clamps.empty()) {
                score.late = {foundryTest().value_or(usual), explodes, again};
                checkLateRedraw(score, here);
                return;
            }
            pool.text += foundryRedraw(explodes, again, usual, pool.text.size() == plainLength);
        } else {
            break;
        }
    }
    refuseOtherModifiers("r, rr, x, xo, k, kh, kl, d, dh, dl, min, max, cs, cf, even, odd, df, sf or ms");
}

Part Reader::foundryDice(std::size_t start, const Integer& count) {
    const bool isCoin = in_.take("c");
    const bool isFate = !isCoin && in_.take("f");
    std::optional<Integer> size = in_.take("%") ? literal(100) : std::optional<Integer>();
    size = isCoin || isFate ? literal(1) : size;
    size = size ? size : operand();
    if (!size) {
        in_.failAt(start, "d needs a size, as in 2d6, 4df or 3dc");
    }
    if (!size->value && support::isLetter(in_.peek())) { // A modifier may need the highest face.
        size = algebra_.share(std::move(*size));
    }
    const Test highestFace{Operator::Equal, *size};
    const std::string die = isFate ? "df" : "d" + (isCoin ? "{0,1}" : asOperand(*size));
    const std::string dice = asOperand(count) + die;
    Integer pool{dice, Precedence::Atom, isFate ? Integer::Sign::Any : Integer::Sign::NotNegative};
    FoundryScore score;
    if (isCoin && in_.peek() == 'c' && in_.peek(1) != 's' && in_.peek(1) != 'f' && in_.take("c")) {
        score.counted = foundryTest().value_or(highestFace);
    }
    foundryModifiers(pool, score, highestFace);
    if (pool.text == dice && !isCoin && !isFate && count.sign == Integer::Sign::Positive) {
        pool.sign = Integer::Sign::Positive;
    }
    Integer total = foundryScored(std::move(pool), die, score);
    if (!score.margin) {
        return {{std::move(total)}};
    }
    const bool isUnder = score.margin->relation == Operator::Less || score.margin->relation == Operator::LessEqual;
    return {{isUnder ? apply(Operator::Subtract, score.margin->operand, total)
                     : apply(Operator::Subtract, std::move(total), score.margin->operand)}};
}

Part Reader::foundryPool() {
    Part pool = poolOf(list());
    expect("}");
    std::optional<Test> counted;
    while (true) {
        if (in_.take("cs") || in_.take("cf")) {
            counted = foundryTest();
            if (!counted) {
                in_.fail("a pool has no highest face, so write the condition out, as in {2d6, 3d4}cs>7");
            }
        } else if (const std::optional<std::string> kept = selection()) {
            pool.value.numerator.text += *kept;
        } else {
            break;
        }
    }
    refuseOtherModifiers("k, kh, kl, d, dh, dl, cs or cf");
    if (!counted) {
        return pool;
    }
    counted->operand = apply(Operator::Multiply, std::move(counted->operand), pool.value.denominator);
    return {{{pool.value.numerator.text + countOf(*counted), Precedence::Atom, Integer::Sign::NotNegative}}};
}

} // namespace dice::detail::dialect
