#include "roll/batch.hpp"
#include "roll/bulk.hpp"

#include <dice/die.hpp>
#include <dice/expression.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

namespace {

/// Gives the digits of one number, and notes when more are wanted than it has.
template <unsigned Least, unsigned Most>
struct Digits {
    struct RanOut {};
    unsigned number;
    int left;

    static constexpr unsigned min() { return Least; }
    static constexpr unsigned max() { return Most; }
    unsigned operator()() {
        if (left-- == 0) {
            throw RanOut{};
        }
        return Least + std::exchange(number, number / (Most - Least + 1)) % (Most - Least + 1);
    }
};

template <class Key>
void expectFlat(const std::map<Key, int>& counts, std::size_t keys) {
    ASSERT_EQ(counts.size(), keys);
    for (const auto& [key, count] : counts) {
        ASSERT_EQ(count, counts.begin()->second);
    }
}

TEST(Fairness, EverySequenceOfANarrowGeneratorGivesFlatFaces) {
    using Narrow = Digits<3, 7>;
    for (int size = 1; size <= 125; ++size) {
        std::map<int, int> counts;
        for (unsigned number = 0; number < 5 * 5 * 5 * 5; ++number) {
            try {
                Narrow generator{number, 4};
                ++counts[dice::Die(size).roll(generator)];
            } catch (const Narrow::RanOut&) { // NOLINT(bugprone-empty-catch): such a sequence gives no face yet
            }
        }
        expectFlat(counts, static_cast<std::size_t>(size));
    }
}

TEST(Fairness, EverySixteenBitWordGivesFlatBatches) {
    for (const int size : {1, 2, 3, 5, 6, 7, 10, 20, 100, 127, 1000, 20'000, 40'000}) {
        const auto word = [](int number) { return static_cast<std::uint16_t>(number); };
        std::vector<int> faces(dice::detail::roll::dicePerWord(word(size)));
        std::map<int, int> counts;
        for (int bits = 0; bits <= 0xFFFF; ++bits) {
            if (dice::detail::roll::spendWord(word(bits), word(size), std::span(faces))) {
                int outcome = 0;
                for (const int face : faces) {
                    ASSERT_TRUE(face >= 1 && face <= size);
                    outcome = outcome * size + face - 1;
                }
                ++counts[outcome];
            }
        }
        expectFlat(counts, static_cast<std::size_t>(std::lround(std::pow(size, faces.size()))));
    }
}

TEST(Fairness, EveryBulkPieceGivesFlatFaces) {
    for (const unsigned size : {3U, 6U, 20U, 100U, 1000U, 1024U}) {
        std::map<unsigned, int> counts;
        for (unsigned sample = 0; sample <= 0xFFFF; ++sample) {
            if ((sample * size & 0xFFFFU) >= dice::detail::roll::rejectedBelow(static_cast<std::uint16_t>(size))) {
                ++counts[sample * size >> 16U];
            }
        }
        expectFlat(counts, size);
    }
}

/// Fails if the counts are more than five standard deviations from even, or suspiciously close to it.
void expectChiSquare(const std::vector<double>& counts, double trials) {
    const double expected = trials / static_cast<double>(counts.size());
    double chiSquare = 0;
    for (const double count : counts) {
        chiSquare += (count - expected) * (count - expected) / expected;
    }
    const double freedom = static_cast<double>(counts.size()) - 1;
    const double spread = 2 / (9 * freedom); // Wilson and Hilferty's normal approximation
    EXPECT_NEAR((std::cbrt(chiSquare / freedom) - 1 + spread) / std::sqrt(spread), 0, 5);
}

template <class Fill>
void expectFair(Fill fill) {
    for (const int size : {6, 20, 100}) {
        std::vector<int> faces(200'000);
        fill(size, faces);
        const auto sides = static_cast<std::size_t>(size);
        const auto side = [&](std::size_t index) { return static_cast<std::size_t>(faces[index] - 1); };
        std::vector<double> singles(sides);
        std::vector<double> pairs(sides * sides);
        for (std::size_t index = 0; index < faces.size(); index += 2) {
            ++singles.at(side(index));
            ++singles.at(side(index + 1));
            ++pairs.at(side(index) * sides + side(index + 1));
        }
        expectChiSquare(singles, static_cast<double>(faces.size()));
        expectChiSquare(pairs, static_cast<double>(faces.size()) / 2);
    }
}

template <class Generator>
void expectFairWith(Generator generator) {
    expectFair([&](int size, std::span<int> faces) {
        std::ranges::generate(faces, [&] { return dice::Die(size).roll(generator); });
    });
}

TEST(Fairness, SingleDiceWithAnyGenerator) {
    expectFairWith(dice::Rng(1));
    expectFairWith(std::mt19937(2));
    expectFairWith(std::mt19937_64(3));
    expectFairWith(std::minstd_rand(4));
    expectFairWith(std::ranlux24_base(5));
    expectFairWith(std::independent_bits_engine<std::mt19937, 3, unsigned>(6));
}

TEST(Fairness, BulkDice) {
    dice::Rng rng(7);
    expectFair([&](int size, std::span<int> faces) { dice::Die(size).rollMany(rng, faces); });
}

TEST(Fairness, TheDiceOfAPool) {
    dice::Rng rng(8);
    expectFair([&](int size, std::span<int> faces) {
        const dice::Result result = dice::parse(std::to_string(faces.size()) + "d" + std::to_string(size)).roll(rng);
        std::ranges::transform(result.dice, faces.begin(),
                               [](const dice::RolledDie& die) { return static_cast<int>(die.face); });
    });
}

// Plain remainders would make the lowest third of these faces twice as likely as the rest.
TEST(Fairness, HugeDice) {
    constexpr std::int64_t third = std::int64_t{1} << 61U;
    const dice::Expression huge = dice::parse("(d" + std::to_string(3 * third) + "-1)/" + std::to_string(third));
    dice::Rng rng(9);
    std::vector<double> counts(3);
    for (int roll = 0; roll < 30'000; ++roll) {
        ++counts.at(static_cast<std::size_t>(huge.rollTotal(rng)));
    }
    expectChiSquare(counts, 30'000);
}

TEST(Bulk, EveryPathGivesThePortableFaces) {
    const auto rollers = dice::detail::roll::blockRollers();
    for (const int size : {1, 2, 6, 20, 100, 1000, 1024, 1025, std::numeric_limits<int>::max()}) {
        for (const std::size_t count : {0U, 1U, 127U, 128U, 129U, 20'011U}) {
            dice::Rng reference(count);
            std::vector<int> expected(count);
            dice::detail::roll::rollInBulk(rollers.front().roll, reference, size, expected);
            EXPECT_TRUE(std::ranges::all_of(expected, [&](int face) { return face >= 1 && face <= size; }));
            for (const auto& roller : std::span(rollers).subspan(1)) {
                dice::Rng rng(count);
                std::vector<int> faces(count);
                dice::detail::roll::rollInBulk(roller.roll, rng, size, faces);
                EXPECT_TRUE(faces == expected && rng == reference) << roller.name << " " << count << "d" << size;
            }
        }
    }
}

} // namespace
