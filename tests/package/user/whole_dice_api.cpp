// Uses every public name of libdice 1.0. Later releases may add to this file, but must pass it as it stands.
#include "expect.hpp"

#include <dice/bag.hpp>
#include <dice/design.hpp>
#include <dice/die.hpp>
#include <dice/distribution.hpp>
#include <dice/error.hpp>
#include <dice/expression.hpp>
#include <dice/input.hpp>
#include <dice/progress.hpp>
#include <dice/range.hpp>
#include <dice/rng.hpp>
#include <dice/solver.hpp>

#include <functional>
#include <random>
#include <sstream>

namespace {

template <class Value>
std::string printed(const Value& value) {
    std::ostringstream out;
    out << value;
    return out.str();
}

void useDice() {
    dice::Rng rng(1);
    const dice::Rng::State state = rng.getState();
    const dice::Rng::result_type word = rng();
    EXPECT(dice::Rng(state)() == word && dice::Rng() != dice::defaultRng() && dice::Rng::min() < dice::Rng::max());

    std::minstd_rand narrow;
    dice::Die die(1);
    EXPECT(die.roll() == 1 && die.roll(rng) == 1 && die.roll(narrow) == 1 && die != dice::Die());
    EXPECT(die.getFaceValue() == 1 && die.getNumFaces() == 1 && die.toString() == "d1 = 1" && printed(die) == "d1 = 1");
    std::vector<int> faces(200);
    die.rollMany(rng, faces);
    EXPECT(faces.back() == 1);

    dice::Bag bag{die};
    bag.add(die);
    EXPECT(bag.roll() == 2 && bag.roll(narrow) == 2 && bag.total() == 2 && bag.size() == 2 && dice::Bag().empty());
    EXPECT(bag.end() - bag.begin() == 2 && printed(bag) == bag.toString());
    EXPECT(dice::Bag::random(5).size() == 5 && dice::Bag::random(3, {8}, rng).begin()->getNumFaces() == 8);
}

void useExpressions() {
    dice::Rng rng(1);
    const dice::Expression roll =
        dice::parse("(n)d1kh1[hit] # note", dice::ParseOptions{.constants = {dice::Constant{.name = "n", .value = 2}}});
    EXPECT(roll.toString() == "2d1kh1[hit] # note" && roll.getComment() == "note" && roll.getHints().empty());
    const dice::Result result = roll.roll(rng);
    const dice::RolledDie& last = result.dice.back();
    EXPECT(result.total == roll.roll().total && !result.working.empty() && last.die == "d1" && last.label == "hit");
    EXPECT(last.face == 1 && last.value == 1 && !last.kept && !last.rerolled && !last.exploded && last.successes == 0);
    std::vector<std::int64_t> totals(3);
    roll.rollTotals(rng, totals);
    EXPECT(totals[2] == roll.rollTotal() && roll.rollTotal(rng) == 1);

    const auto mistake = thrownBy<dice::ParseError>([] { return dice::parse("2d6+"); });
    EXPECT(mistake.getColumn() == 5 && mistake.getText() == "2d6+" && !mistake.getReason().empty());
    EXPECT(thrownBy<dice::LimitError>([] { return dice::parse("999999999999d6").roll(); }).getLimit() == "maxDice");
    thrownBy<dice::Error>([] { return dice::Die(0); });
}

void useOdds() {
    const dice::Distribution odds = dice::distribution(dice::parse("2d2"));
    EXPECT(odds == dice::Distribution({dice::Outcome{.value = 2, .weight = 1}, {3, 2}, {4, 1}}));
    EXPECT(odds.getValues().size() == 3 && odds.getWeight(3) == 2 && odds.getDenominator() == 4 && !odds.getCut());
    EXPECT(odds.getMin() == 2 && odds.getMax() == 4 && odds.outcomes()[1].weight == 2 &&
           odds.probabilities()[0] == 0.25);
    EXPECT(odds.exactly(3) == mpq_class(1, 2) && odds.atLeast(3) == odds.atMost(3) && odds.mean() == 3);
    EXPECT(dice::toDouble(odds.variance()) == dice::toDouble(1, 2) && odds.standardDeviation() > 0.7);
    EXPECT(odds.quantile(1) == 4 && odds.median() == 3 && odds.modes().size() == 1);
    const dice::Comparison comparison = odds.compare(odds);
    EXPECT(comparison.less == comparison.greater && comparison.equal == mpq_class(3, 8));

    const dice::Progress stop = [](double) { return false; };
    const dice::OddsOptions options{.depth = 2, .maxWork = 1'000'000'000, .maxMemory = 100'000'000};
    const dice::ExplosionCut cut = dice::distribution(dice::parse("d2!"), options).getCut().value();
    EXPECT(cut.depth == 2 && cut.chance == mpq_class(1, 4));
    thrownBy<dice::Cancelled>([&] { return dice::distribution(dice::parse("d6"), {.progress = stop}); });
}

void useRanges() {
    const dice::Range range(15, 5);
    EXPECT(range.getMin() == 5 && range.getMax() == 15 && range.getWidth() == 10 && printed(range) == range.toString());
    EXPECT(dice::isStandardSize(20) && dice::standardSizes().size() == 7 && dice::realDieFor(3, {4, 6}) == 6);

    const dice::Roll roll({dice::DiceGroup{.count = 2, .size = 6}}, 3, false);
    EXPECT(roll.getDice().size() == 1 && roll.getAdjustment() == 3 && !roll.isNegated() && !roll.isMixed());
    EXPECT(roll.getDiceCount() == 2 && roll.getRange() == range && roll.mean() == 10 && roll.standardDeviation() > 2);
    EXPECT(roll.toString() == "2d6+3" && printed(roll) == "2d6+3" && dice::findRolls(range).next() == roll);

    using enum dice::RollOrder;
    for (const dice::RollOrder order : {Adjustment, Fewest, Flat, Peaked}) {
        const dice::SolverOptions options{
            .sizes = {4, 6, 8}, .nonstandard = false, .negate = true, .mixed = true, .order = order};
        dice::RollSequence rolls = dice::findRolls(range, options);
        EXPECT(std::ranges::distance(rolls) == 4 && dice::countRolls(range, options) == 4);
    }
    EXPECT(dice::nearestRanges({4, 12}).size() == 2);
    const dice::EvenRoll even = dice::findEvenRoll({1, 6});
    EXPECT(even.expression == "d6" && !even.instructions.empty() && even.diceCount == 1 && even.averageDice == 1);
    EXPECT(even.mean == 3.5 && even.standardDeviation > 1 && even.isFewest);
    EXPECT(dice::maxRangeEnd >= 1'000'000'000'000'000'000);
}

void useInput() {
    EXPECT(dice::parseRange("(4..16)") == dice::Range(5, 15) && dice::parseSizes("6,4").front() == 4);
    using enum dice::RangeFault;
    for (const auto& fault : {std::pair{"n..3", Minimum}, {"3..n", Maximum}, {"m..n", BothEnds}, {"(1..2)", Empty}}) {
        EXPECT(thrownBy<dice::RangeError>([&] { return dice::parseRange(fault.first); }).getFault() == fault.second);
    }
    std::istringstream in("yes\n\n1..6\n");
    std::ostringstream out;
    EXPECT(dice::askYesNo(in, out, "? ") == true && dice::askInteger(in, out, "? ", 7) == 7);
    EXPECT(dice::askRange(in, out) == dice::Range(1, 6) && !dice::askRange(in, out, "? "));
}

void useDesign() {
    std::istringstream csv("1,1\n2,1\n3,1\n4,1\n");
    const dice::ChanceTarget chance = dice::parseChance(">=3:50%");
    EXPECT(chance.min == 3 && !chance.max && chance.chance == 0.5 && !chance.describeTotals().empty());
    const dice::DesignTarget target{.range = dice::Range(1, 4),
                                    .mean = 2.5,
                                    .standardDeviation = 1.118,
                                    .chances = {chance},
                                    .curves = {dice::readCurve(csv)}};
    const dice::DesignOptions options{
        .sizes = {4, 6}, .maxDice = 2, .plain = true, .limit = 1, .maxWork = 100'000'000, .progress = {}};
    const dice::DesignResult result = dice::design(target, options);
    const dice::Fit& best = result.fits.at(0);
    EXPECT(best.expression.toString() == "d4" && best.odds == target.curves[0] && best.error == 0);
    EXPECT(result.easier.empty() && result.whyNone.empty() && result.isComplete);
}

/// A function that gains an overload no longer has one address, and a new template may steal a conversion.
void useAddresses() {
    dice::Rng rng(1);
    const dice::Expression roll = dice::parse("d1");
    auto borrowed = std::ref(rng);
    EXPECT(std::invoke(&dice::Expression::roll, roll, rng).total == roll.rollTotal(borrowed));
    EXPECT(std::invoke(&dice::Expression::rollTotal, roll, rng) == 1);
    EXPECT(std::invoke(&dice::Distribution::quantile, dice::distribution(roll), 1) == 1);
}

} // namespace

int main() {
    useAddresses();
    useDice();
    useExpressions();
    useOdds();
    useRanges();
    useInput();
    useDesign();
}
