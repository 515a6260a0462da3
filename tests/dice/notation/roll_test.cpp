#include "roller/compiled.hpp"
#include "support/random_rolls.hpp"

#include <dice/expression.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <thread>

namespace {

dice::Result rollWithSeed(const std::string& text, std::uint64_t seed = 1) {
    dice::Rng rng(seed);
    return dice::parse(text).roll(rng);
}

/// The total, or else the first line of the error.
template <class Roll>
std::string outcomeOf(Roll roll) {
    try {
        return std::to_string(roll());
    } catch (const dice::Error& error) {
        const std::string message = error.what();
        return message.substr(0, message.find('\n'));
    }
}

TEST(Roll, DoesArithmetic) {
    const std::vector<std::pair<const char*, std::int64_t>> sums{
        {"2+3*4", 14},
        {"10-3-2", 5},
        {"7/2", 3},
        {"-7/2", -4},
        {"-7%3", 2},
        {"7%-3", -2},
        {"ceil(-7/2)", -3},
        {"round(5/2)", 3},
        {"round(-5/2)", -2},
        {"round(5/-2)", -2},
        {"abs(2-5)", 3},
        {"min(3,1,2)+max(4,6)", 7},
        {"not 1 == 2", 1},
        {"2 and 3", 1},
        {"1 or 0 and 0", 1},
        {"0 and 1/0", 0},
        {"1 or 1/0", 1},
        {"if 0 then 1/0 else 4", 4},
        {"0d6", 0},
        {"0d1!", 0},
        {"5d1kh9", 5},
        {"5d1dl9", 0},
        {"{1,5,3}kh2", 8},
        {"{1,5,3}dl1dh1", 3},
        {"{1,5,3}min2max4", 9},
        {"{1,5,9}cs>4f1", 1},
        {"matches({1,2,2,3,3,3}, 2)", 2},
        {"matches({1,1}, 2)", 0},
        {"let p={1,5} in {p}kh1+p", 11},
        {"let a=1,a=a+1 in a", 2},
        {"{9223372036854775807,1,-2}", 9223372036854775806},
    };
    for (const auto& [text, total] : sums) {
        EXPECT_EQ(rollWithSeed(text).total, total) << text;
    }
}

TEST(Roll, NamesEachFault) {
    const std::vector<std::pair<const char*, const char*>> faults{
        {"d6/0", "divide by zero"},
        {"d6%0", "divide by zero"},
        {"4d0", "at least one face"},
        {"(1-3)d6", "negative"},
        {"3d6kh(0-1)", "negative"},
        {"d1!", "never stop"},
        {"d2r1r2", "never stop"},
        {"d{2,4,4}r2r4", "never stop"},
        {"d1000000000000!>0", "never stop"},
        {"d6r<4r>3", "never stop"},
        {"9223372036854775807+d6", "64 bits"},
        {"2d{9223372036854775807}", "64 bits"},
        {"-9223372036854775808/-1", "64 bits"},
        {"matches(3d6,0)", "1 or more"},
    };
    for (const auto& fault : faults) {
        EXPECT_THAT(outcomeOf([&] { return rollWithSeed(fault.first).total; }), testing::HasSubstr(fault.second))
            << fault.first;
    }
    EXPECT_EQ(rollWithSeed("d1000r<777r>777").total, 777); // long, but it stops
}

TEST(Roll, StopsAtItsLimits) {
    const auto limitOf = [](const std::string& text, bool everyDie) {
        try {
            std::ignore = everyDie ? dice::parse(text).roll().total : dice::parse(text).rollTotal();
            return std::string();
        } catch (const dice::LimitError& error) {
            return error.getLimit();
        }
    };
    EXPECT_EQ(limitOf("10000000d6", false), "");
    EXPECT_EQ(limitOf("10000000d6+d6", false), "maxDice");
    EXPECT_EQ(limitOf("9999999999999999d5", true), "maxDice");
    EXPECT_EQ(limitOf("(5)r5", false), "maxDice");
    EXPECT_EQ(limitOf("1000000d6", true), "");
    EXPECT_EQ(limitOf("1500000d6", true), "maxResultBytes");
    EXPECT_EQ(limitOf("10000d6[" + std::string(60'000, 'a') + "]", true), "maxResultBytes");

    std::string dropped = "1000000d6";
    for (int modifier = 0; modifier < 199; ++modifier) {
        dropped += "dl0";
    }
    EXPECT_EQ(limitOf(dropped, false), "");
    EXPECT_EQ(limitOf(dropped + "dl0", false), "maxRollSteps");
}

TEST(Roll, KeepsTheEarlierOfEqualDice) {
    for (const char* text : {"3d1kh2", "3d1kl2", "3d1dl1", "3d1dh1"}) {
        EXPECT_EQ(rollWithSeed(text).working, "[1, 1, ~1~]") << text;
    }
}

TEST(Roll, KeepsTheDiceWithFewEnoughBeforeThem) {
    for (std::uint64_t seed = 0; seed < 500; ++seed) {
        const std::size_t kept = seed % 8;
        const bool highest = seed % 3 == 0;
        const std::vector<dice::RolledDie> dice =
            rollWithSeed((highest ? "7d4kh" : "7d4kl") + std::to_string(kept), seed).dice;
        for (const dice::RolledDie& die : dice) {
            const auto comesBefore = [&](const dice::RolledDie& other) {
                return other.face == die.face ? &other < &die : (other.face > die.face) == highest;
            };
            ASSERT_EQ(die.kept, std::cmp_less(std::ranges::count_if(dice, comesBefore), kept)) << seed;
        }
    }
}

TEST(Roll, ReportsEveryDie) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        const dice::Result result = rollWithSeed("(3d4ro1!p[a] + {2d4!!max9+d{1,2}r}kh2 + repeat(2, 2d4)kl1)[b]", seed);
        std::int64_t sum = 0;
        for (const dice::RolledDie& die : result.dice) {
            sum += die.kept ? die.value : 0;
            ASSERT_TRUE(!die.rerolled || (die.face == 1 && !die.kept)) << result.working;
            ASSERT_TRUE(!die.exploded || die.face == 4) << result.working;
        }
        ASSERT_EQ(sum, result.total) << result.working;
        ASSERT_EQ(result.dice.front().label + result.dice.back().label, "ab");
    }
}

TEST(Roll, MarksTheWorking) {
    EXPECT_EQ(rollWithSeed("d1ro1min3 * (2 + 1)").working, "[~1r~, 1->3] * (2 + 1)");
    EXPECT_EQ(rollWithSeed("{d1+1, 5, 3d1}cs>=5f2").working, "{2f ([1] + 1), 5*, 3 [1, 1, 1]}");
    EXPECT_EQ(rollWithSeed("d1max0!!0").working, "[1!+1->1]");
    EXPECT_EQ(rollWithSeed("let p = (d1)d1 in p > 1 and d6").working, "let p = ([1])[1] in 1 > 1 and ...");
}

TEST(Roll, FlagsKeptDiceThatMeetAMark) {
    EXPECT_EQ(rollWithSeed("2d1critkh1fumble<1").working, "[1 crit, ~1~]");
    EXPECT_EQ(rollWithSeed("{d{3}+d{4}}cs3fumble").working, "{[3* fumble] + [4 fumble]}");
    const dice::Result result = rollWithSeed("200d20crit>=19fumble");
    for (const dice::RolledDie& die : result.dice) {
        EXPECT_EQ(die.critical, die.face >= 19);
        EXPECT_EQ(die.fumble, die.face == 1);
    }
    EXPECT_EQ(result.total, rollWithSeed("200d20").total);
    EXPECT_EQ(dice::parse("d20crit>=19").withAdvantage().toString(), "2d20kh1crit>=19");
    for (const char* text : {"{d6, d8}crit6", "let p = 3d6 in {p}sort", "3d6sort(up)", "d6crit>"}) {
        EXPECT_THROW(std::ignore = dice::parse(text), dice::ParseError) << text;
    }
}

TEST(Roll, SortingChangesOnlyTheOrderShown) {
    const auto valuesOf = [](const std::string& text) {
        std::vector<std::int64_t> values;
        std::ranges::transform(rollWithSeed(text).dice, std::back_inserter(values), &dice::RolledDie::value);
        return values;
    };
    std::vector<std::int64_t> values = valuesOf("30d6r1!kh9");
    std::ranges::sort(values);
    EXPECT_EQ(valuesOf("30d6sortr1!kh9"), values);
    std::ranges::reverse(values);
    EXPECT_EQ(valuesOf("{30d6r1!kh9}sort(down)"), values);
    EXPECT_EQ(rollWithSeed("{3, 1, 2}kh2sort").working, "{~1~, 2, 3}");
}

TEST(Roll, CanonicalTextAndEveryPathGiveTheSameRolls) {
    test::RandomRolls rolls(1);
    constexpr std::uint64_t rolled = 1500; // fewer, because a total that never stops runs to the limit of dice
    int sound = 0;
    for (std::uint64_t seed = 0; seed < 5000; ++seed) {
        const std::string text = rolls.next(static_cast<int>(seed % 4));
        const dice::Expression typed = dice::parse(text);
        const dice::Expression canonical = dice::parse(typed.toString());
        ASSERT_EQ(canonical.toString(), typed.toString()) << text;
        if (seed >= rolled) {
            continue;
        }
        dice::Rng full(seed);
        dice::Rng quick(seed);
        try {
            const std::int64_t total = typed.roll(full).total;
            ASSERT_EQ(canonical.rollTotal(quick), total) << text;
            ASSERT_EQ(full, quick) << text;
            ++sound;
        } catch (const dice::LimitError& error) {
            ASSERT_EQ(error.getLimit(), "maxResultBytes") << text;
        } catch (const dice::Error&) {
            ASSERT_THROW(std::ignore = canonical.rollTotal(quick), dice::Error) << text;
        }
    }
    EXPECT_GT(sound, 1200);
}

TEST(Roll, PlainSumsMatchTheGeneralRoller) {
    dice::Rng choices(2);
    const auto upTo = [&](int most) { return std::to_string(dice::Die(most + 1).roll(choices) - 1); };
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
        std::string text = upTo(9);
        for (std::uint64_t term = 0; term <= seed % 3; ++term) {
            text += (seed + term) % 4 == 0 ? "-" : "+";
            text += upTo(seed % 2 == 0 ? 5 : 32);
            text += (seed % 7 == 0 ? "d3" : "d1") + upTo(seed % 5 == 0 ? 99'999 : 9);
            for (const char* select : {"kh", "dl", "kl", "dh"}) {
                text += upTo(2) == "0" ? select + upTo(3) : "";
            }
        }
        const dice::Expression roll = dice::parse(text);
        ASSERT_TRUE(dice::detail::roller::PlainSum::of(dice::detail::roller::treeOf(roll))) << text;
        dice::Rng full(seed);
        dice::Rng quick(seed);
        std::array<std::int64_t, 4> totals{};
        roll.rollTotals(quick, totals);
        for (const std::int64_t total : totals) {
            ASSERT_EQ(total, roll.roll(full).total) << text;
        }
    }
}

TEST(Roll, ThreadsShareAnExpression) {
    const dice::Expression shared = dice::parse("let p = 8d{1..6}! in {p}kh3 + matches(p)");
    std::array<std::array<std::int64_t, 500>, 4> totals{};
    {
        std::vector<std::jthread> threads;
        threads.reserve(totals.size());
        for (auto& own : totals) {
            threads.emplace_back([&] {
                dice::Rng rng(1);
                shared.rollTotals(rng, own);
                own[0] += dice::Expression(shared).roll(rng).total;
            });
        }
    }
    EXPECT_THAT(totals, testing::Each(totals[0]));
}

TEST(NamedDice, AreReportedAsIfRolledInPlace) {
    const std::pair<const char*, const char*> cases[] = {
        {"let p = 4d6 in {p}kh1", "4d6kh1"},
        {"let p = 6d6 in {p}cs6f1", "6d6cs6f1"},
        {"let p = 4d3!! in {p}kh2cs>3", "4d3!!kh2cs>3"},
        {"let p = 5d6r1, q = {p}kh3 in {q}kl2cs>3", "5d6r1kh3kl2cs>3"},
        {"let a = 3d6, b = 2d8 in {a+b+d4}kh2cs>4", "{3d6+2d8+d4}kh2cs>4"},
        {"let p = {2d6+d8} in {p}dl1", "{2d6+d8}dl1"},
        {"let p = repeat(3, 2d6) in {p}kh1", "repeat(3, 2d6)kh1"},
        {"let a = 2d6, b = d8+1 in {a, b}kh1", "{2d6, d8+1}kh1"},
        {"repeat(2, let p = 3d6 in {p}kl1)", "repeat(2, 3d6kl1)"},
        {"let p = 3d6 in {p}kh1 + p", "3d6"},
        {"let p = 3d6 in {p}kh2 + {p}kh1", "3d6kh2"},
        {"let p = 3d6 in 5", "3d6"},
    };
    const auto diceOf = [](const char* text, std::uint64_t seed) {
        dice::Rng rng(seed);
        std::vector<std::tuple<std::int64_t, bool, int>> all;
        for (const dice::RolledDie& die : dice::parse(text).roll(rng).dice) {
            all.emplace_back(die.face, die.kept, die.successes);
        }
        return all;
    };
    for (const auto& [named, plain] : cases) {
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            EXPECT_EQ(diceOf(named, seed), diceOf(plain, seed)) << named;
        }
    }
}

} // namespace
