#include "twin.hpp"

#include "range/change_making.hpp"
#include "range/sizes.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <random>
#include <ranges>
#include <set>

namespace {

using dice::Range;
using dice::Roll;
using dice::RollOrder;
using dice::SolverOptions;
using testing::ElementsAre;

constexpr std::array everyOrder{RollOrder::Adjustment, RollOrder::Fewest, RollOrder::Flat, RollOrder::Peaked};

static_assert(std::ranges::input_range<dice::RollSequence>);

std::vector<Roll> firstRolls(const Range& range, const SolverOptions& options, std::size_t most = SIZE_MAX) {
    std::vector<Roll> rolls;
    for (const Roll& roll : dice::findRolls(range, options)) {
        rolls.push_back(roll);
        if (rolls.size() == most) {
            break;
        }
    }
    return rolls;
}

std::vector<std::string> textsOf(const std::vector<Roll>& rolls) {
    std::vector<std::string> texts(rolls.size());
    std::ranges::transform(rolls, texts.begin(), &Roll::toString);
    return texts;
}

std::vector<std::string> answers(const Range& range, const SolverOptions& options = {}) {
    return textsOf(firstRolls(range, options));
}

std::vector<std::string> sortedTexts(const std::vector<Roll>& rolls) {
    std::vector<std::string> texts = textsOf(rolls);
    std::ranges::sort(texts);
    return texts;
}

bool isInOrder(const std::vector<Roll>& rolls, RollOrder order) {
    return std::ranges::is_sorted(rolls, {}, [&](const Roll& roll) { return twin::rankOf(roll, order); });
}

std::vector<SolverOptions> everySetOfOptions(const std::vector<int>& sizes = dice::standardSizes()) {
    std::vector<SolverOptions> sets(8);
    for (unsigned bits = 0; bits < sets.size(); ++bits) {
        sets[bits] = {sizes, (bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
    }
    return sets;
}

std::string describe(const Range& range, const SolverOptions& options) {
    return range.toString() + testing::PrintToString(std::tie(options.sizes, options.nonstandard, options.negate,
                                                              options.mixed, options.order));
}

void expectAgreesWithTwin(const Range& range, SolverOptions options) {
    const std::vector<std::string> expected = sortedTexts(twin::allRolls(range, options));
    EXPECT_EQ(dice::countRolls(range, options), expected.size()) << describe(range, options);
    for (const RollOrder order : everyOrder) {
        options.order = order;
        const std::vector<Roll> rolls = firstRolls(range, options);
        EXPECT_EQ(sortedTexts(rolls), expected) << describe(range, options);
        EXPECT_TRUE(isInOrder(rolls, order)) << describe(range, options);
    }
}

std::vector<int> randomSizes(std::mt19937& random, unsigned mostSizes, unsigned largest) {
    std::vector<int> sizes(1 + random() % mostSizes);
    std::ranges::generate(sizes, [&] { return static_cast<int>(2 + random() % (largest - 1)); });
    return sizes;
}

TEST(FindRolls, GivesTheManualsExamples) {
    EXPECT_THAT(answers({5, 15}), ElementsAre("2d6+3"));
    EXPECT_THAT(answers({4, 12}), ElementsAre());
    EXPECT_THAT(answers({4, 12}, {.nonstandard = true}), ElementsAre("4d3", "2d5+2", "8d2-4"));
    EXPECT_THAT(answers({-10, -5}, {.negate = true}), ElementsAre("d6-11", "-(1d6)-4"));
    EXPECT_THAT(answers({5, 15}, {.negate = true, .mixed = true}),
                ElementsAre("2d6+3", "d4+d8+3", "-(2d6)+17", "-(1d4+1d8)+17"));
    EXPECT_THAT(answers({1, 59}, {.sizes = {30}}), ElementsAre("2d30-1"));
    EXPECT_THAT(answers({7, 7}, {.nonstandard = true, .negate = true, .mixed = true}), ElementsAre("7"));
}

TEST(FindRolls, AgreesWithBruteForceOnSmallRangesUnderEverySetOfOptions) {
    for (const SolverOptions& options : everySetOfOptions()) {
        for (std::int64_t width = 0; width <= (options.nonstandard ? 24 : 60); ++width) {
            for (const std::int64_t min : {-7, 1, 4, 13}) {
                expectAgreesWithTwin({min, min + width}, options);
            }
        }
    }
}

TEST(FindRolls, AgreesWithBruteForceOnRandomSizes) {
    std::mt19937 random(1);
    for (int round = 0; round < 60; ++round) {
        const auto min = static_cast<std::int64_t>(random() % 30) - 10;
        const auto width = static_cast<std::int64_t>(random() % 28);
        for (const SolverOptions& options : everySetOfOptions(randomSizes(random, 4, 24))) {
            expectAgreesWithTwin({min, min + width}, options);
        }
    }
}

TEST(FindRolls, AgreesWithBruteForceWhereRollsAreFewAndFarBetween) {
    std::mt19937 random(2);
    for (int round = 0; round < 100; ++round) {
        std::vector<int> sizes = randomSizes(random, 4, 300);
        std::ranges::for_each(sizes, [](int& size) { size += 60; });
        expectAgreesWithTwin({1, static_cast<std::int64_t>(random() % 4000)}, {.sizes = sizes, .mixed = true});
    }
}

TEST(FindRolls, AgreesWithBruteForceOnALongList) {
    expectAgreesWithTwin({1, 170}, {.mixed = true});
}

TEST(FindRolls, StaysExactAtTheWidestRanges) {
    for (SolverOptions options : everySetOfOptions()) {
        for (const RollOrder order : everyOrder) {
            options.order = order;
            const Range range(-dice::maxRangeEnd, dice::maxRangeEnd - (options.mixed ? 7 : 0));
            const std::vector<Roll> rolls = firstRolls(range, options, 500);
            const std::vector<std::string> texts = textsOf(rolls);
            SCOPED_TRACE(describe(range, options));
            EXPECT_EQ(rolls.size(), std::min(dice::countRolls(range, options), mpz_class(500)));
            EXPECT_EQ(std::set(texts.begin(), texts.end()).size(), rolls.size());
            EXPECT_TRUE(isInOrder(rolls, order));
            EXPECT_TRUE(std::ranges::all_of(rolls, [&](const Roll& roll) { return roll.getRange() == range; }));
        }
    }
}

TEST(FindRolls, FindsTheFewestDiceThatATableOfEveryWidthFinds) {
    constexpr std::size_t widest = 3000;
    std::vector<std::int64_t> fewest(widest + 1, INT32_MAX);
    fewest[0] = 0;
    for (const int size : dice::standardSizes()) {
        for (auto width = static_cast<std::size_t>(size - 1); width <= widest; ++width) {
            fewest[width] = std::min(fewest[width], fewest[width + 1 - static_cast<std::size_t>(size)] + 1);
        }
    }
    const SolverOptions options{.mixed = true, .order = RollOrder::Fewest};
    for (std::size_t width = 0; width <= widest; ++width) {
        const auto roll = dice::findRolls({0, static_cast<std::int64_t>(width)}, options).next();
        ASSERT_EQ(roll ? roll->getDiceCount() : INT32_MAX, fewest[width]) << width;
    }
    // Past a few hundred, every further 99 of width is one more d100.
    constexpr std::int64_t more = 10'000'000'000'000'000;
    EXPECT_EQ(dice::findRolls({0, 2999 + 99 * more}, options).next()->getDiceCount(), fewest[2999] + more);
}

TEST(FindRolls, EveryRollParsesBackToItsRangeAndSpread) {
    for (const SolverOptions& options : everySetOfOptions()) {
        for (const Range& range :
             {Range(1, 16), Range(-10, -5), Range(4, 12), Range(-3, -3), Range(0, 0), Range(9, 19)}) {
            for (const Roll& roll : dice::findRolls(range, options)) {
                const dice::Distribution odds = dice::distribution(dice::parse(roll.toString()));
                ASSERT_EQ(Range(odds.getMin(), odds.getMax()), range) << roll;
                ASSERT_EQ(std::ssize(odds.getValues()), range.getWidth() + 1) << roll;
                ASSERT_DOUBLE_EQ(dice::toDouble(odds.mean()), roll.mean()) << roll;
                ASSERT_DOUBLE_EQ(odds.standardDeviation(), roll.standardDeviation()) << roll;
            }
        }
    }
}

TEST(RollSequence, IsReadOnceByNextAndByIteratorAlike) {
    dice::RollSequence rolls = dice::findRolls({4, 12}, {.nonstandard = true});
    EXPECT_EQ(rolls.begin()->toString(), "4d3");
    EXPECT_EQ(rolls.next()->toString(), "4d3");
    dice::RollSequence moved = std::move(rolls);
    auto at = moved.begin();
    ++at; // It steps over a roll that nobody has looked at.
    EXPECT_EQ(at->toString(), "8d2-4");
    ++at;
    EXPECT_TRUE(at == moved.end());
    EXPECT_THROW(*at, dice::Error);
    EXPECT_EQ(moved.next(), std::nullopt);
}

TEST(CountRolls, AgreesWithTheRecurrence) {
    std::mt19937 random(3);
    for (int round = 0; round < 12; ++round) {
        const SolverOptions options{.sizes = round < 2 ? dice::standardSizes() : randomSizes(random, 8, 120),
                                    .nonstandard = round % 2 == 1,
                                    .mixed = true};
        const std::vector<mpz_class> ways = twin::countsUpTo(20'000, options);
        for (std::size_t width = 0; width < ways.size(); width += 1 + width / 8) {
            const Range range(0, static_cast<std::int64_t>(width));
            ASSERT_EQ(dice::countRolls(range, options), ways[width]) << describe(range, options);
        }
    }
}

TEST(CountRolls, AgreesWithAClosedFormAtTheWidestRange) {
    // There are round((W + 3)^2 / 12) ways to write W with ones, twos and threes.
    const mpz_class root("2000000000000000003");
    EXPECT_EQ(dice::countRolls({-dice::maxRangeEnd, dice::maxRangeEnd}, {.sizes = {2, 3, 4}, .mixed = true}),
              (root * root + 6) / 12);
}

TEST(NearestRanges, AgreeWithTryingEachWidth) {
    std::mt19937 random(4);
    for (int round = 0; round < 40; ++round) {
        for (const SolverOptions& options : everySetOfOptions(randomSizes(random, 3, 40))) {
            const Range range(3, 4 + static_cast<std::int64_t>(random() % 70));
            const auto nearest = [&](std::int64_t step) {
                std::int64_t max = range.getMax() + step;
                while (dice::countRolls({3, max}, options) == 0) {
                    max += step;
                }
                return Range(3, max);
            };
            EXPECT_THAT(dice::nearestRanges(range, options), ElementsAre(nearest(-1), nearest(1)))
                << describe(range, options);
        }
    }
}

TEST(NearestRanges, StayWithinTheEnds) {
    constexpr std::int64_t top = dice::maxRangeEnd;
    EXPECT_THAT(dice::nearestRanges({top - 8, top}), ElementsAre(Range(top - 8, top - 1), Range(top - 9, top)));
    EXPECT_THAT(dice::nearestRanges({-top, top}, {.sizes = {4}}), ElementsAre(Range(-top, top - 2)));
    EXPECT_THAT(dice::nearestRanges({7, 7}), ElementsAre(Range(7, 10)));
}

TEST(RealDieFor, IsTheSmallestMultiple) {
    EXPECT_EQ(dice::realDieFor(3, {12, 4, 6}), 6);
    EXPECT_EQ(dice::realDieFor(6, {12, 4, 6}), 6);
    EXPECT_EQ(dice::realDieFor(7, {12, 4, 6}), std::nullopt);
    EXPECT_EQ(dice::realDieFor(0, {12, 4, 6}), std::nullopt);
}

/// The limit that stops a search, or nothing.
std::string limitMet(const SolverOptions& options) {
    try {
        static_cast<void>(dice::findRolls({1, 100'000'000}, options).next());
        return "";
    } catch (const dice::LimitError& error) {
        return error.getLimit();
    }
}

TEST(SolverLimits, HoldJustUnderAndJustOver) {
    EXPECT_EQ(limitMet({.sizes = {dice::detail::range::maxListedSize}}), "");
    EXPECT_EQ(limitMet({.sizes = {dice::detail::range::maxListedSize + 1}}), "maxListedSize");

    std::vector<int> sizes(dice::detail::range::maxListedSizes);
    std::iota(sizes.begin(), sizes.end(), 2);
    EXPECT_EQ(limitMet({.sizes = sizes}), "");
    sizes.push_back(1000);
    EXPECT_EQ(limitMet({.sizes = sizes}), "maxListedSizes");

    constexpr auto faces = static_cast<int>(dice::detail::range::maxMixingWork / 2);
    EXPECT_EQ(limitMet({.sizes = {6, faces - 6}, .mixed = true}), "");
    EXPECT_EQ(limitMet({.sizes = {6, faces - 5}, .mixed = true}), "maxMixingWork");
    EXPECT_EQ(limitMet({.sizes = {6, faces - 5}}), "");
}

TEST(SolverLimits, BoundTheTablesForLargeSizesThatLieCloseTogether) {
    const auto peakedFrom = [](int size) {
        return limitMet({.sizes = {size, size + 1, size + 2}, .mixed = true, .order = RollOrder::Peaked});
    };
    EXPECT_EQ(peakedFrom(1414), "");
    EXPECT_EQ(peakedFrom(1415), "maxMixingEntries");
    EXPECT_EQ(peakedFrom(55'000), "maxMixingEntries");
}

TEST(SolverLimits, RefuseSizesThatAreNoDice) {
    for (const std::vector<int>& sizes : {std::vector<int>{}, {1, 6}, {0}, {-4}}) {
        EXPECT_THROW(static_cast<void>(dice::findRolls({1, 6}, {.sizes = sizes})), dice::Error);
        EXPECT_THROW(static_cast<void>(dice::countRolls({1, 6}, {.sizes = sizes})), dice::Error);
        EXPECT_THROW(static_cast<void>(dice::findEvenRoll({1, 6}, {.sizes = sizes})), dice::Error);
    }
}

} // namespace
