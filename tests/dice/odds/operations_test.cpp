// The operations on distributions, each beside a twin that adds up fractions outcome by outcome.
#include "helpers.hpp"

#include <array>
#include <map>
#include <thread>

namespace {

using dice::Distribution;
using test::oddsOf;
using ChanceOfValue = std::map<std::int64_t, mpq_class>;

ChanceOfValue chancesOfValues(const Distribution& odds) {
    ChanceOfValue chances;
    for (const std::int64_t value : odds.getValues()) {
        chances[value] = odds.exactly(value);
    }
    return chances;
}

template <class Function>
ChanceOfValue overAllPairs(const ChanceOfValue& left, const ChanceOfValue& right, Function function) {
    ChanceOfValue chances;
    for (const auto& [a, chanceOfA] : left) {
        for (const auto& [b, chanceOfB] : right) {
            chances[function(a, b)] += chanceOfA * chanceOfB;
        }
    }
    return chances;
}

/// A few values other than 0, with weights of one word or of several.
Distribution randomWeights(dice::Rng& rng) {
    std::vector<dice::Outcome> outcomes(1 + (rng() % 6));
    const unsigned long longest = rng() % 3 == 0 ? 150 : 1;
    for (dice::Outcome& outcome : outcomes) {
        outcome = {static_cast<std::int64_t>(1 + (rng() % 9)) * (rng() % 3 == 0 ? -1 : 1),
                   test::toThe(3, rng() % longest) + rng() % 5};
    }
    return Distribution(outcomes);
}

std::int64_t roundedDown(std::int64_t a, std::int64_t b) {
    return static_cast<std::int64_t>(std::floor(static_cast<double>(a) / static_cast<double>(b)));
}

TEST(Operations, OnTwoRollsAgreeWithEveryPair) {
    dice::Rng rng(1);
    for (int round = 0; round < 300 / test::share; ++round) {
        const Distribution a = randomWeights(rng);
        const Distribution b = randomWeights(rng);
        const auto twin = [&](auto function) { return overAllPairs(chancesOfValues(a), chancesOfValues(b), function); };
        const auto lopsided = [](std::int64_t x, std::int64_t y) { return std::max(x, 2 * y); };
        EXPECT_EQ(chancesOfValues(a + b), twin(std::plus{}));
        EXPECT_EQ(chancesOfValues(a - b), twin(std::minus{}));
        EXPECT_EQ(chancesOfValues(a * b), twin(std::multiplies{}));
        EXPECT_EQ(chancesOfValues(a / b), twin(roundedDown));
        EXPECT_EQ(chancesOfValues(a % b), twin([](auto x, auto y) { return x - (y * roundedDown(x, y)); }));
        EXPECT_EQ(chancesOfValues(a.combine(b, lopsided)), twin(lopsided));

        ChanceOfValue mixed;
        for (const auto& [odds, share] : {std::pair{a, mpq_class(2, 7)}, std::pair{b, mpq_class(5, 7)}}) {
            for (const auto& [value, chance] : chancesOfValues(odds)) {
                mixed[value] += share * chance;
            }
        }
        EXPECT_EQ(chancesOfValues(Distribution::mixture({{a, 2}, {a * 50, 0}, {b, 5}})), mixed);
    }
}

TEST(Operations, OnOneRollAgreeWithEveryValue) {
    dice::Rng rng(2);
    for (int round = 0; round < 300 / test::share; ++round) {
        const Distribution a = randomWeights(rng);
        ChanceOfValue squares;
        ChanceOfValue high;
        for (const auto& [value, chance] : chancesOfValues(a)) {
            squares[value * value] += chance;
            if (value >= a.median()) {
                high[value] = chance / a.atLeast(a.median());
            }
        }
        EXPECT_EQ(chancesOfValues(a.map([](std::int64_t value) { return value * value; })), squares);
        EXPECT_EQ(chancesOfValues(a.given([&](std::int64_t value) { return value >= a.median(); })), high);
        ChanceOfValue sum{{0, 1}};
        for (int count = 0; count < 5; ++count) {
            EXPECT_EQ(chancesOfValues(a.sumOf(count)), sum);
            sum = overAllPairs(sum, chancesOfValues(a), std::plus{});
        }
    }
}

TEST(Operations, TakeNumbersAndKeepTheLikeliestCut) {
    const Distribution d6 = oddsOf("d6");
    EXPECT_EQ(10 - 2 * d6 / 3, oddsOf("10-2*d6/3"));
    EXPECT_EQ(-d6 + 0, oddsOf("-d6"));
    EXPECT_FALSE((d6 + d6).getCut());
    EXPECT_EQ((oddsOf("d6!", {.depth = 5}) + oddsOf("d6!", {.depth = 2}).sumOf(2)).getCut().value().depth, 2);
}

TEST(Operations, RefuseWhatHasNoOdds) {
    const Distribution d6 = oddsOf("d6");
    const auto says = [](const char* words) { return testing::ThrowsMessage<dice::Error>(testing::HasSubstr(words)); };
    constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
    EXPECT_THAT([&] { return d6 / (d6 - 1); }, says("divisor can be 0"));
    EXPECT_THAT([&] { return d6 + most; }, says("64 bits"));
    EXPECT_THAT([&] { return -(d6 * 0 - most - 1); }, says("64 bits"));
    EXPECT_THAT([&] { return (d6 + most / 2).sumOf(2); }, says("64 bits"));
    EXPECT_THAT([&] { return d6.sumOf(-1); }, says("negative"));
    EXPECT_THAT([&] { return d6.given([](std::int64_t value) { return value > 6; }); }, says("no value"));
    EXPECT_THAT([&] { return Distribution::mixture({}); }, says("no case"));
    EXPECT_THAT([&] { return Distribution::mixture({{d6, 2}, {d6, -1}}); }, says("negative"));
}

TEST(Operations, KeepToTheirLimits) {
    const Distribution wide = oddsOf("d1000");
    const Distribution wider = oddsOf("d1000000");
    const auto same = [](std::int64_t value) { return value; };
    EXPECT_THROW(std::ignore = wide.sumOf(1'000'000'000), dice::LimitError);
    EXPECT_THROW(std::ignore = wider * wider, dice::LimitError);
    EXPECT_THROW(std::ignore = wider.combine(wider, std::plus{}), dice::LimitError);
    EXPECT_THROW(std::ignore = wide.map(same, {.maxWork = 1000}), dice::LimitError);
    EXPECT_THROW(std::ignore = wide.map(same, {.maxMemory = 1000}), dice::LimitError);
    EXPECT_EQ(wide.map(same, {.maxWork = 1'000'000, .maxMemory = 1'000'000}), wide);
    EXPECT_THROW(std::ignore = wide.sumOf(2, {.progress = [](double) { return false; }}), dice::Cancelled);
}

/// What a seed must give in every release: a ticket by rejection, then a walk along the weights.
std::int64_t sampleByWalking(const Distribution& odds, dice::Rng& rng) {
    const std::size_t bits = mpz_sizeinbase(odds.getDenominator().get_mpz_t(), 2);
    mpz_class ticket = odds.getDenominator();
    while (ticket >= odds.getDenominator()) {
        ticket = 0;
        for (std::size_t drawn = 0; drawn < bits; drawn += 64) {
            ticket += mpz_class(rng() >> (64 - std::min<std::size_t>(64, bits - drawn))) << drawn;
        }
    }
    for (const dice::Outcome& outcome : odds.outcomes()) {
        if (ticket -= outcome.weight; ticket < 0) {
            return outcome.value;
        }
    }
    throw std::logic_error("the weights fall short of the denominator");
}

TEST(Sampling, AgreesWithAWalkAlongTheWeights) {
    dice::Rng maker(3);
    dice::Rng ours(4);
    dice::Rng twins(4);
    for (int round = 0; round < 200; ++round) {
        const Distribution odds = randomWeights(maker).sumOf(2);
        for (int draw = 0; draw < 20; ++draw) {
            ASSERT_EQ(odds.sample(ours), sampleByWalking(odds, twins));
        }
    }
}

TEST(Sampling, IsFairWithLongWeights) {
    const mpz_class unit = test::toThe(7, 60);
    const Distribution odds({{0, unit + 1}, {1, 2 * unit}, {2, 7 * unit}});
    dice::Rng rng(5);
    std::array<int, 3> counts{};
    for (int draw = 0; draw < 20'000; ++draw) {
        ++counts.at(static_cast<std::size_t>(odds.sample(rng)));
    }
    EXPECT_NEAR(counts[0], 2000, 200);
    EXPECT_NEAR(counts[1], 4000, 250);
}

TEST(OperationsThreads, ShareAnOperand) {
    const Distribution shared = oddsOf("30d6");
    const Distribution doubled = oddsOf("60d6");
    const auto work = [&] {
        EXPECT_GE(shared.sample(), 30);
        EXPECT_EQ(shared + shared.given([](std::int64_t) { return true; }).sumOf(1), doubled);
    };
    std::thread other(work);
    work();
    other.join();
}

TEST(ToDouble, IsNearerThanEitherNeighbour) {
    dice::Rng rng(6);
    for (int round = 0; round < 5000 / test::share; ++round) {
        const mpz_class denominator = test::toThe(3, rng() % 200) + rng() % 1000;
        // Every other quotient lies as near to halfway between two doubles as its denominator allows.
        const mpz_class numerator = round % 2 == 0 ? mpz_class(test::toThe(5, rng() % 150) + rng() % 1000)
                                                   : mpz_class((denominator * (rng() >> 10U | 1U) >> 54U) + 1);
        const mpq_class exact = test::fraction(numerator, denominator);
        const double got = dice::toDouble(numerator, denominator);
        for (const double neighbour : {std::nextafter(got, 0.0), std::nextafter(got, 2 * got)}) {
            ASSERT_LE(mpq_class(abs(exact - got)), mpq_class(abs(exact - neighbour))) << exact;
        }
    }
}

} // namespace
