// Compares the fast methods with the general ones, on rolls too large for the brute-force twin.
#include "helpers.hpp"

#include "pmf/accumulator.hpp"
#include "pmf/combine.hpp"
#include "pool/methods.hpp"

#include <dice/die.hpp>

#include <cmath>

namespace test {
namespace {

using namespace dice::detail::pmf;
using namespace dice::detail::pool;

class OddsMethods : public testing::Test {
protected:
    int upTo(int most) { return dice::Die(most).roll(rng); }

    /// A few runs of equal weights, with gaps, a common step, and now and then weights past a word.
    PmfPtr randomDie() {
        std::vector<dice::Outcome> faces;
        mpz_class total;
        const int step = upTo(3);
        std::int64_t face = upTo(20) - 10;
        for (int plateaus = upTo(4); plateaus > 0; --plateaus) {
            const mpz_class large = toThe(7, upTo(8) == 1 ? 30 : 0);
            const mpz_class weight = large * upTo(5);
            for (int size = upTo(5) + (faces.empty() ? 1 : 0); size > 0; --size) {
                faces.push_back({face += step, weight});
                total += weight;
            }
            face += upTo(3) == 1 ? step : 0;
        }
        Accumulator accumulator(budget, Natural{total});
        for (const auto& [value, weight] : faces) {
            addTo(accumulator[value], Natural(weight));
        }
        return accumulator.finish();
    }

    PmfPtr byFaceDp(const PmfPtr& die, std::int64_t count, std::span<const Query> queries, AnswerCodes& codes) {
        return faceDp(budget, fixedPool(budget, {{die, 0}}, {&count, 1}), queries, codes);
    }

    dice::Rng rng{7};
    dice::OddsOptions options;
    Budget budget{options.maxWork, options.maxMemory, options.progress};
};

TEST(OddsNatural, AgreesWithGmpRoundTheEdgeOfAWord) {
    const mpz_class word = toThe(2, 64);
    const std::vector<mpz_class> numbers{1,    6,        toThe(2, 32), word / 2,    word - 1,
                                         word, word + 1, word * 6,     toThe(6, 90)};
    for (const mpz_class& a : numbers) {
        for (const mpz_class& b : numbers) {
            const Natural left(a);
            const Natural right(b);
            EXPECT_EQ(toInteger(left + right), a + b);
            EXPECT_EQ(toInteger(left * right), a * b);
            EXPECT_EQ(toInteger(left.gcd(right)), gcd(a, b));
            EXPECT_EQ(left.divides(right), b % a == 0);
            EXPECT_TRUE(left + right - right == left && left * right / right == left && left * 0 == 0);
        }
    }
}

TEST_F(OddsMethods, PowersAndSumsMatchAddingPairs) {
    for (int round = 0; round < 150 / share; ++round) {
        const PmfPtr die = randomDie();
        const int count = upTo(30);
        PmfPtr expected = die;
        for (int i = 1; i < count; ++i) {
            expected = combinePairs(budget, Operator::Add, *expected, *die);
        }
        ASSERT_TRUE(*convolutionPower(budget, die, count) == *expected) << round;
        const PmfPtr other = convolutionPower(budget, randomDie(), upTo(6));
        for (const Operator op : {Operator::Add, Operator::Subtract, Operator::Min, Operator::Max, Operator::Less}) {
            ASSERT_TRUE(*combine(budget, op, expected, other) == *combinePairs(budget, op, *expected, *other)) << round;
        }
    }
}

TEST_F(OddsMethods, KeepingAtOneEndMatchesTheFaceDp) {
    for (int round = 0; round < 300 / share; ++round) {
        const PmfPtr die = randomDie();
        const int kept = upTo(12);
        const int count = kept + upTo(25);
        const Selection::End end = upTo(2) == 1 ? Selection::End::Highest : Selection::End::Lowest;
        const Query query{.filter = {.selections = {{end, kept}}}};
        AnswerCodes codes(budget, 1);
        const PmfPtr fast = sumOfExtremes(budget, *die, query.filter.window(count), HUGE_VAL);
        ASSERT_TRUE(fast && *fast == *byFaceDp(die, count, {&query, 1}, codes)) << round;
    }
}

TEST_F(OddsMethods, MatchesOfEvenDiceMatchTheFaceDp) {
    for (int round = 0; round < 200 / share; ++round) {
        const int faces = upTo(12);
        const int count = upTo(24);
        std::vector<Query> queries(static_cast<std::size_t>(upTo(3)), {.kind = Query::Kind::Matches});
        for (Query& query : queries) {
            query.rank = upTo(5);
        }
        AnswerCodes codes(budget, queries.size());
        const PmfPtr fast =
            largestSets(budget, static_cast<std::size_t>(faces), static_cast<std::size_t>(count), queries, codes);
        ASSERT_TRUE(*fast == *byFaceDp(numberedDie(budget, faces), count, queries, codes)) << round;
    }
}

TEST(OddsPlanner, OneRollWrittenTwoWaysHasOneDistribution) {
    const std::pair<const char*, const char*> pairs[] = {
        {"60d20", "let p = 60d20 in {p}kh1 + {p}dh1"},
        {"30d6+30d8", "let p = {30d6+30d8} in {p}kl2 + {p}dl2"},
        {"30d10kl12", "132 - 30d10kh12"},
        {"21d20dl5dh5", "231 - 21d20kh16kl11"},
        {"8d6!", "let p = 8d6! in {p}kh1 + {p}dh1"},
        {"8d6!p", "let p = 8d6! in p - {p}cs>0 + 8"},
        {"12d10!cs>=8", "let p = 12d10! in {p}cs>=9 + {p}cs8"},
        {"12d6kh4!", "let p = 12d6kh4! in {p}cs1 + p - {p}cs<2"},
        {"12d8kl5ro<3cs>4", "let p = 12d8kl5ro<3 in {p}cs5 + {p}cs>5"},
        {"{6d12+6d8}kh1", "max(6d12kh1, 6d8kh1)"},
        {"let p = 9d6 in {p}cs=({p}kh1)", "let p = 9d6 in let t = {p}kh1 + 0 in {p}cs=(t)"},
        {"20d{1,1000,1000000}", "let p = 20d3 in {p}cs1 + 1000*{p}cs2 + 1000000*{p}cs3"},
    };
    for (const auto& [one, other] : pairs) {
        EXPECT_TRUE(oddsOf(one, {.depth = 4}) == oddsOf(other, {.depth = 4})) << one << " and " << other;
    }
}

TEST(OddsPlanner, ExplodingSubPoolsAddedInTurnMatchOnePool) {
    // A keep of every die before the explosion makes the planner expand all kinds at once.
    for (const std::string pool : {"{2d4+3d3+2d2}", "{d2+3d5+d3}", "{2d3+2d{2,4}+4d2}"}) {
        for (const char* explosion : {"!", "!p", "!1"}) {
            for (const char* asked : {"{p}kh3", "{p}kl1", "{p}kl3", "{p}dl1", "{p}dh2", "{p}dl2dh1", "{p}kh9", "{p}dl5",
                                      "matches({p}dl1)*50 + {p}kl2kh1", "{p}cs>2*50 + {p}cs1"}) {
                const std::string rest = explosion + std::string(" in ") + asked;
                EXPECT_TRUE(oddsOf("let p = " + pool + rest, {.depth = 2}) ==
                            oddsOf("let p = " + pool + "dl0" + rest, {.depth = 2}))
                    << pool << rest;
            }
        }
    }
}

TEST(OddsPlanner, LargeRollsHaveTheirKnownFigures) {
    const dice::Distribution sum = oddsOf("1000d20");
    EXPECT_EQ(sum.getDenominator(), toThe(20, 1000));
    EXPECT_EQ(sum.mean(), 10500);
    EXPECT_EQ(sum.variance(), 33250);
    EXPECT_EQ(sum.getWeight(1002), 500500);

    const dice::Distribution best = oddsOf("200d20kh100");
    EXPECT_EQ(best.exactly(101), fraction(200, toThe(20, 200)));
    EXPECT_EQ(best.mean() + oddsOf("200d20kl100").mean(), 2100);

    EXPECT_NEAR(dice::toDouble(oddsOf("matches(23d365)").atLeast(2)), 0.507297, 1e-6);
    EXPECT_EQ(oddsOf("9999999999999999d1kh3").getMax(), 3);
    EXPECT_EQ(oddsOf("let p = 9223372036854775807d1 in p - {p}dl70").getMax(), 70);
}

} // namespace
} // namespace test
