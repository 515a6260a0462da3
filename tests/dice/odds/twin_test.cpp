#include "helpers.hpp"
#include "random_pools.hpp"
#include "support/brute_force_odds.hpp"
#include "support/random_rolls.hpp"

#include <cmath>

namespace test {
namespace {

template <class Rolls>
std::map<Verdict, int> verdictsOn(Rolls rolls, int count) {
    std::map<Verdict, int> verdicts;
    for (int i = 0; i < count; ++i) {
        const std::string text = rolls.next();
        const int depth = i % 3;
        const Verdict verdict = compareWithTwin(dice::parse(text), depth, 10'000);
        EXPECT_NE(verdict, Verdict::Differ) << text << " at depth " << depth;
        ++verdicts[verdict];
    }
    return verdicts;
}

TEST(OddsTwin, AgreesOnRandomRolls) {
    constexpr int count = 4000 / share;
    auto verdicts = verdictsOn(RandomRolls(1), count);
    EXPECT_GT(verdicts[Verdict::Agree], count * 9 / 10);
    EXPECT_GT(verdicts[Verdict::BothRefuse], count / 100);
}

TEST(OddsTwin, AgreesOnRandomPools) {
    constexpr int count = 2000 / share;
    EXPECT_GT(verdictsOn(RandomPools(2), count)[Verdict::Agree], count * 7 / 10);
}

TEST(OddsTwin, AgreesOnRareForms) {
    for (const char* text : {
             "{d4+d6}kh1!",
             "{d6+d4}kl1ro",
             "{d3+d4+d3}dh1dl1!",
             "{d4+d6}min4kh1!!",
             "2d4kh1!kh1!",
             "2d4!!4!!1",
             "2d4min5!5",
             "{d4+5d{9}}kh2r<9",
             "{d{1}, d{2,3}}kh1r1",
             "{d{1}, d{2,3}}kl1r1",
             "2d3explode(highest 2, again)",
             "2d3explode(highest 1, lowest 1, again)kl2",
             "3d3kh2min2explode(lowest 2, again)cs2",
             "d2!!explode(lowest 1, again)",
             "{d2+d3explode(highest 1, again)}kh2",
             "0d6explode(highest 1, again)",
             "d4crit(1/(d2-1))",
             "0d1!",
             "repeat(0, 1/0)",
             "repeat(d2-1, 1/0)",
             "0d6kh(-1)",
             "let p = 3d4, q = {p}kh2 in 5",
             "let p = 3d4 in if p > 20 then {p}kh(-1) else {p}kh1",
             "let p = 3d4 in if p > 11 then {p}kh(-1) else {p}kh1",
             "let p = 3d4 in matches(p, {p}cs>2)",
             "let p = 3d4 in {p}cs=({p}kh({p}cs>({p}kl1)))",
             "let p = 3d4, t = d4, u = t+t in {p}cs>(u-t) + p",
             "let p = 3d4 in let t = d4 in {p}cs>(t) + p",
             "let a = d4 in repeat(3, a)kh2",
             "let a = d4 in (a)ro1",
             "let n = d3, p = (n)d3, q = {p}dl(n-1), s = {q}min2 in s*100 + q*10 + n",
             "let p = 6d4 in matches(p)*1000 + matches(p, 2)*100 + matches(p, 4)*10 + matches(p, 5)",
             "3d{-9223372036854775807,0}kh1",
             "3d{-9223372036854775807,0}kh2",
             "d{-9223372036854775807,9223372036854775807} + d{0}",
             "d{-9223372036854775807,9223372036854775806} + d{0,1}",
             "-d2 - (d{-9223372036854775807,0} - 1)",
             "2d{-4000000000000000000,0,4000000000000000000}",
             "3d{-4000000000000000000,0,4000000000000000000}kh2",
             "4d{1:4000000000000000000,2:4000000000000000001,3}",
             "4d{1:4000000000000000000,2:4000000000000000000,3}kh3",
         }) {
        EXPECT_THAT(compareWithTwin(dice::parse(text), 2, 1'000'000),
                    testing::AnyOf(Verdict::Agree, Verdict::BothRefuse))
            << text;
    }
}

/// How far the counts of a sample lie from the odds, in standard deviations of chi-square. Rare values are pooled.
double misfit(const dice::Distribution& odds, const std::vector<std::int64_t>& sample) {
    std::map<std::int64_t, double> counts;
    for (const std::int64_t total : sample) {
        ++counts[total];
    }
    const std::vector<double> chances = odds.probabilities();
    auto unexplained = static_cast<double>(sample.size());
    double chiSquare = 0;
    double bins = 0;
    double seen = 0;
    double expected = 0;
    for (std::size_t i = 0; i < chances.size(); ++i) {
        seen += counts[odds.getValues()[i]];
        expected += chances[i] * static_cast<double>(sample.size());
        if (expected >= 20) {
            chiSquare += std::pow(seen - expected, 2) / expected;
            unexplained -= seen;
            seen = expected = 0;
            ++bins;
        }
    }
    if (unexplained > seen) {
        return HUGE_VAL; // a total that the odds call impossible
    }
    return std::cbrt(chiSquare / bins) * std::sqrt(4.5 * bins) - std::sqrt(4.5 * bins); // Wilson and Hilferty
}

template <class Rolls>
void expectRollerToAgree(Rolls rolls, int count) {
    dice::Rng rng(3);
    std::vector<std::int64_t> sample(2000);
    int compared = 0;
    for (int i = 0; i < count; ++i) {
        const dice::Expression roll = dice::parse(rolls.next());
        std::optional<dice::Distribution> odds;
        try {
            odds = dice::distribution(roll, {.maxWork = 5'000'000});
        } catch (const dice::Error&) {
            continue;
        }
        roll.rollTotals(rng, sample);
        EXPECT_LT(misfit(*odds, sample), 5.5) << roll.toString();
        ++compared;
    }
    EXPECT_GT(compared, count * 7 / 10);
}

TEST(OddsAndRoller, AgreeOnRandomRolls) {
    expectRollerToAgree(RandomRolls(4), 1500 / share);
}

TEST(OddsAndRoller, AgreeOnRandomPools) {
    expectRollerToAgree(RandomPools(5), 600 / share);
}

TEST(OddsAndRoller, TheComparisonCanFail) {
    dice::Rng rng(6);
    std::vector<std::int64_t> sample(2000);
    dice::parse("3d6ro1").rollTotals(rng, sample);
    EXPECT_GT(misfit(oddsOf("3d6"), sample), 5.5);
}

} // namespace
} // namespace test
