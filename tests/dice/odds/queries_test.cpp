#include "helpers.hpp"

#include <dice/rng.hpp>

#include <cmath>
#include <limits>
#include <thread>

namespace test {
namespace {

using testing::ElementsAre;

TEST(OddsQueries, GiveChances) {
    const dice::Distribution odds = oddsOf("2d6");
    EXPECT_EQ(odds.getDenominator(), 36);
    EXPECT_EQ(odds.getMin(), 2);
    EXPECT_EQ(odds.getMax(), 12);
    EXPECT_EQ(odds.getWeight(7), 6);
    EXPECT_EQ(odds.outcomes()[1].weight, 2);
    EXPECT_EQ(odds.exactly(7).get_str(), "1/6");
    EXPECT_EQ(odds.exactly(1), 0);
    EXPECT_EQ(odds.exactly(13), 0);
    EXPECT_EQ(odds.atLeast(10).get_str(), "1/6");
    EXPECT_EQ(odds.atMost(3).get_str(), "1/12");
    EXPECT_EQ(odds.atLeast(std::numeric_limits<std::int64_t>::min()), 1);
    EXPECT_EQ(odds.atMost(1), 0);
    EXPECT_EQ(oddsOf("d4*10").exactly(15), 0);
}

TEST(OddsQueries, GiveFigures) {
    const dice::Distribution odds = oddsOf("4d6dl1");
    EXPECT_EQ(odds.mean(), fraction(15869, 1296));
    EXPECT_EQ(oddsOf("d6-10").variance(), fraction(35, 12));
    EXPECT_DOUBLE_EQ(oddsOf("d6").standardDeviation(), std::sqrt(35.0 / 12));
    EXPECT_THAT(odds.modes(), ElementsAre(13));
    EXPECT_THAT(oddsOf("3d6").modes(), ElementsAre(10, 11));
    EXPECT_EQ(oddsOf("d2+9000000000000000000").variance(), fraction(1, 4));
}

TEST(OddsQueries, GiveQuantiles) {
    const dice::Distribution odds = oddsOf("d6");
    EXPECT_EQ(odds.median(), 3);
    EXPECT_EQ(odds.quantile(0), 1);
    EXPECT_EQ(odds.quantile(1), 6);
    EXPECT_EQ(odds.quantile(mpq_class(-2, -4)), 3);
    EXPECT_EQ(odds.quantile(fraction(501, 1000)), 4);
    for (const mpq_class& share : {mpq_class(-1, 9), mpq_class(10, 9), mpq_class(1, 0)}) {
        EXPECT_THROW(std::ignore = odds.quantile(share), dice::Error);
    }
}

TEST(OddsQueries, CompareTwoRolls) {
    const auto [less, equal, greater] = oddsOf("2d6").compare(oddsOf("d12"));
    EXPECT_EQ(less, fraction(5, 12));
    EXPECT_EQ(equal, fraction(1, 12));
    EXPECT_EQ(greater, fraction(1, 2));
    EXPECT_TRUE(oddsOf("d6") == oddsOf("ceil(d12/2)"));
    EXPECT_FALSE(oddsOf("d6") == oddsOf("d6+1"));
    EXPECT_FALSE(oddsOf("d6") == oddsOf("d6ro1"));
}

TEST(OddsQueries, StayRightFarBeyondADouble) {
    const dice::Distribution odds = oddsOf("1000d6");
    EXPECT_EQ(odds.exactly(6000), fraction(1, toThe(6, 1000)));
    EXPECT_EQ(odds.atLeast(3501), odds.atMost(3499));
    EXPECT_EQ(odds.median(), 3500);
    EXPECT_EQ(odds.quantile(1 - fraction(1, toThe(6, 1000))), 5999);
    EXPECT_NEAR(odds.probabilities()[2500], 0.0073858, 1e-7);
    const dice::Comparison self = odds.compare(odds);
    EXPECT_EQ(self.less, self.greater);
    EXPECT_EQ(self.equal, oddsOf("2000d6").exactly(7000));
}

TEST(OddsQueries, TakeOutcomesFromTheCaller) {
    const dice::Distribution odds({{5, 2}, {-1, 4}, {9, 0}, {5, 4}});
    EXPECT_THAT(std::vector(odds.getValues().begin(), odds.getValues().end()), ElementsAre(-1, 5));
    EXPECT_EQ(odds.getDenominator(), 5);
    EXPECT_FALSE(odds.getCut());
    EXPECT_THROW(dice::Distribution(std::vector<dice::Outcome>{}), dice::Error);
    EXPECT_THROW(dice::Distribution({{1, 0}, {2, 0}}), dice::Error);
    EXPECT_THROW(dice::Distribution({{1, 2}, {2, -1}}), dice::Error);
}

TEST(OddsToDouble, RoundsAsDivisionDoes) {
    dice::Rng rng(8);
    const mpz_class huge = toThe(3, 2000);
    for (unsigned i = 0; i < 5000; ++i) {
        const auto above = static_cast<double>(rng() >> (11 + i % 50));
        const auto below = static_cast<double>((rng() >> (11 + i % 47)) | 1U);
        ASSERT_EQ(dice::toDouble(huge * above, huge * below), above / below);
    }
}

TEST(OddsToDouble, HandlesTheEdges) {
    using Limits = std::numeric_limits<double>;
    EXPECT_EQ(dice::toDouble(0, 5), 0);
    EXPECT_EQ(dice::toDouble(1, -4), -0.25);
    EXPECT_EQ(dice::toDouble(toThe(2, 53) + 1, 1), 0x1p53);
    EXPECT_EQ(dice::toDouble(toThe(2, 53) + 3, 1), 0x1p53 + 4);
    EXPECT_EQ(dice::toDouble(1, toThe(2, 1022)), Limits::min());
    EXPECT_EQ(dice::toDouble(1, toThe(2, 1074)), Limits::denorm_min());
    EXPECT_EQ(dice::toDouble(1, toThe(2, 1075)), 0);
    EXPECT_EQ(dice::toDouble(1, toThe(2, 1075) - 1), Limits::denorm_min());
    EXPECT_EQ(dice::toDouble(3, toThe(2, 1075)), 2 * Limits::denorm_min());
    EXPECT_EQ(dice::toDouble(1, toThe(10, 5000)), 0);
    EXPECT_EQ(dice::toDouble(mpz_class(Limits::max()), 1), Limits::max());
    EXPECT_EQ(dice::toDouble(toThe(2, 1024), 1), Limits::infinity());
    EXPECT_EQ(dice::toDouble(-toThe(10, 5000), 1), -Limits::infinity());
    EXPECT_THROW(std::ignore = dice::toDouble(1, 0), dice::Error);
}

TEST(OddsThreads, ShareOneDistributionAndOneExpression) {
    const dice::Expression roll = dice::parse("let p = 8d6! in {p}kh3 + matches(p)");
    std::optional<dice::Distribution> shared = dice::distribution(roll, {.depth = 3});
    const mpq_class mean = shared->mean();
    std::vector<std::jthread> threads;
    threads.reserve(4);
    for (int i = 0; i < 4; ++i) {
        threads.emplace_back([&roll, &mean, odds = *shared] {
            EXPECT_TRUE(dice::distribution(roll, {.depth = 3}) == odds);
            EXPECT_EQ(odds.mean(), mean);
            EXPECT_EQ(odds.atMost(odds.median()) + odds.atLeast(odds.median() + 1), 1);
            EXPECT_EQ(odds.compare(odds).less, odds.compare(odds).greater);
            EXPECT_EQ(odds.probabilities().size(), odds.outcomes().size());
            EXPECT_EQ(odds.getCut()->depth, 3);
        });
    }
    shared.reset(); // so that one of the threads frees it
}

TEST(OddsQuantile, OfADoubleIsThatOfTheFractionMeant) {
    for (const int faces : {3, 6, 10, 20, 100}) {
        const dice::Distribution odds = oddsOf("d" + std::to_string(faces));
        for (int face = 1; face <= faces; ++face) {
            EXPECT_EQ(odds.quantile(static_cast<double>(face) / faces), face);
            EXPECT_EQ(odds.quantile(static_cast<float>(face) / static_cast<float>(faces)), face);
        }
    }
    const dice::Distribution ten = oddsOf("d10");
    EXPECT_EQ(ten.quantile(0.0), 1);
    EXPECT_EQ(oddsOf("d{1:4000000000000000000,2:4000000000000000001}").quantile(0.5), 2); // 0.5 is exact.
    EXPECT_EQ(ten.quantile(std::nextafter(0.9, 1.0)), 10);
    EXPECT_EQ(ten.quantile({9, 10}), 9);
    EXPECT_EQ(ten.quantile(1U), 10);
    EXPECT_EQ(oddsOf("100d6").quantile(1.0), 600);
    for (const double bad : {-0.1, 1.1}) {
        EXPECT_THROW(std::ignore = ten.quantile(bad), dice::Error);
    }
}

} // namespace
} // namespace test
