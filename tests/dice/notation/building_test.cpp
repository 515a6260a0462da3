// What a host builds on: terms, open names, new rolls from old, limits and the habits of a value type.
#include "support/random_rolls.hpp"

#include <dice/distribution.hpp>
#include <dice/expression.hpp>

#include <gmock/gmock.h>

#include <random>
#include <set>
#include <sstream>
#include <unordered_set>

namespace {

using Totals = std::map<std::string, std::int64_t>;
using Texts = std::initializer_list<std::pair<const char*, const char*>>;

void listFaces(const dice::RolledTerm& term, std::multiset<std::int64_t>& faces) {
    for (const dice::RolledTerm& part : term.terms) {
        listFaces(part, faces);
    }
    for (const dice::RolledDie& die : term.dice) {
        faces.insert(die.face);
    }
}

std::string writtenOut(const dice::RolledTerm& term) {
    std::string text;
    for (const dice::RolledTerm& part : term.terms) {
        text += part.lead + writtenOut(part);
    }
    return text + term.tail + (term.dice.empty() ? "" : "<" + term.text + ">");
}

TEST(Terms, HoldTheDiceAndTheTotalOfARoll) {
    test::RandomRolls rolls(15);
    int compared = 0;
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
        const dice::Expression roll = dice::parse("(" + rolls.next() + ")[a] * 2 - (" + rolls.next(0) + ")[b]",
                                                  {.limits = dice::RollLimits::forChat()});
        dice::Rng first(seed);
        dice::Rng second(seed);
        dice::Result result;
        dice::Breakdown parts;
        try {
            result = roll.roll(first);
            parts = roll.rollTerms(second);
        } catch (const dice::Error&) {
            continue;
        }
        std::multiset<std::int64_t> expected;
        std::multiset<std::int64_t> faces;
        std::ranges::for_each(result.dice, [&](const dice::RolledDie& die) { expected.insert(die.face); });
        listFaces(parts.whole, faces);
        ASSERT_EQ(faces, expected) << roll;
        ASSERT_EQ(parts.whole.total, result.total) << roll;
        ASSERT_EQ(parts.totalsByLabel["a"], parts.whole.terms[0].total) << roll;
        ASSERT_EQ(parts.totalsByLabel["a"] + parts.totalsByLabel["b"], result.total) << roll;
        ++compared;
    }
    EXPECT_GT(compared, 700);
}

TEST(Terms, CanBeWrittenOutAnotherWay) {
    EXPECT_EQ(writtenOut(dice::parse("max(1, (2d6kh1[fire] - 3)*2) + (d4)d8").rollTerms().whole),
              "max(1, (<2d6kh1> - 3) * 2) + (<d4>)<(d4)d8>");
}

TEST(Terms, ShareTheTotalAmongLabels) {
    for (const auto& [text, totals] : std::initializer_list<std::pair<const char*, Totals>>{
             {"7d1[fire] + 3d1[cold] + 2 - 1[fire]", {{"fire", 6}, {"cold", 3}, {"", 2}}},
             {"(2d1[fire] + 1)[cold] * 3", {{"fire", 6}, {"cold", 3}}},
             {"7d1[fire]/2 + (d1[a] + d1[b])/2", {{"fire", 3}, {"", 1}}},
             {"{2d1[a], 3d1[b]}kh1 + {d1[c] + 2d{2}[d]}kh2", {{"b", 3}, {"c", 0}, {"d", 4}}},
             {"if d1[hit] then -2d1[fire] else 5[cold]", {{"fire", -2}}}}) {
        EXPECT_EQ(dice::parse(text).rollTerms().totalsByLabel, totals) << text;
    }
}

TEST(Terms, TheNaturalRollIsTheD20ThatCounts) {
    dice::Rng rng(1);
    for (int round = 0; round < 50; ++round) {
        const dice::Breakdown parts = dice::parse("d1 + 2d20ro<5kl1 + 4").rollTerms(rng);
        EXPECT_EQ(parts.natural, parts.whole.total - 5);
    }
    EXPECT_FALSE(dice::parse("3d6").rollTerms().natural);
}

TEST(OpenNames, AreListedAndBoundLater) {
    const dice::Expression roll =
        dice::parse("(Level)d1 - str + level + prof", {.constants = {{"prof", 2}}, .allowsOpenNames = true});
    EXPECT_EQ(roll.toString(), "(level)d1-str+level+2");
    EXPECT_THAT(roll.getOpenNames(), testing::ElementsAre("level", "str"));
    EXPECT_EQ(roll.bind({{"STR", -3}, {"level", 4}, {"dex", 9}}).rollTotal(), 13);
    const dice::Expression half = roll.bind({{"level", 1}});
    EXPECT_THAT([&] { return half.rollTotal(); },
                testing::ThrowsMessage<dice::Error>(testing::HasSubstr("`str` has no value")));
    EXPECT_THROW(std::ignore = half.roll(), dice::Error);
    EXPECT_THROW(std::ignore = dice::distribution(half), dice::Error);
    EXPECT_THROW(std::ignore = dice::parse("d20+str"), dice::ParseError);
}

TEST(NewRolls, Add) {
    using dice::parse;
    EXPECT_EQ((parse("d20>5 # a") + parse("d4-1 # b") - parse("d6+1") + -2 - -3).toString(),
              "(d20>5)+d4-1-(d6+1)-2+3 # a b");
    const dice::Expression sum = parse("let str = d6 in str") + parse("str", {.allowsOpenNames = true});
    EXPECT_EQ(dice::distribution(sum.bind({{"str", 10}})), dice::distribution(parse("d6+10")));
}

TEST(NewRolls, DoubleTheDice) {
    for (const auto& [before, after] :
         Texts{{"2d6ro<3[fire]+d8+3 # axe", "4d6ro<3[fire]+2d8+3 # axe"},
               {"4d6kh3[x]", "repeat(2, 4d6kh3)[x]"},
               {"(d4)d6/d2", "(d4*2)d6/d2"},
               {"if d20>10 then max(1, d4-1) else 0", "if d20>10 then max(1, 2d4-1) else 0"},
               {"{2d6, d8}kh1", "{4d6, 2d8}kh1"}}) {
        EXPECT_EQ(dice::parse(before).withDoubledDice().toString(), after);
    }
}

TEST(NewRolls, TakeAdvantage) {
    for (const auto& [before, after] : Texts{{"d4+d20ro1[hit]+5>=d20", "d4+2d20ro1kh1[hit]+5>=d20"},
                                             {"2d20kh1+5", "2d20kh1+5"},
                                             {"2d20kl1+5", "d20+5"},
                                             {"2d6+3", "repeat(2, 2d6+3)kh1"},
                                             {"repeat(2, 2d6+3)kl1", "2d6+3"}}) {
        EXPECT_EQ(dice::parse(before).withAdvantage().toString(), after);
    }
    EXPECT_EQ(dice::parse("d20").withDisadvantage(), dice::parse("2d20kl1"));
}

std::string limitPassed(const std::string& text, const dice::RollLimits& limits) {
    try {
        const dice::Expression roll = dice::parse(text, {.limits = limits}) + 0;
        std::ignore = roll.rollTotal();
        std::ignore = roll.rollTerms();
        return "none";
    } catch (const dice::LimitError& error) {
        return error.getLimit();
    }
}

TEST(HostLimits, HoldForEveryRollAndCannotBeRaised) {
    constexpr dice::RollLimits chat = dice::RollLimits::forChat();
    EXPECT_EQ(limitPassed("1000d6", chat), "none");
    EXPECT_EQ(limitPassed("1001d6", chat), "maxDice");
    EXPECT_EQ(limitPassed("1" + std::string(2000, ' '), chat), "maxRollBytes");
    EXPECT_EQ(limitPassed(std::string(33, '(') + "1" + std::string(33, ')'), chat), "maxNesting");
    EXPECT_EQ(limitPassed("100d6[" + std::string(1900, 'a') + "]+100d6", {.maxResultBytes = 100'000}),
              "maxResultBytes");
    EXPECT_EQ(limitPassed("1+2+3+4", {.maxRollSteps = 4}), "maxRollSteps");
    EXPECT_EQ(limitPassed("10000001d6", {.maxDice = 20'000'000}), "maxDice");
}

TEST(ExpressionValue, GoesInContainersAndStreams) {
    std::map<std::string, dice::Expression> weapons;
    EXPECT_EQ(weapons["none"].rollTotal(), 0);
    EXPECT_EQ((std::set{dice::parse("1D6 + 2"), dice::parse("d6+2"), dice::parse("d8")}.size()), 2);
    EXPECT_EQ((std::unordered_set{dice::parse("1D6 + 2"), dice::parse("d6+2"), dice::parse("d8")}.size()), 2);
    std::ostringstream text;
    text << dice::parse("1D6 + 2");
    EXPECT_EQ(text.str(), "d6+2");
}

TEST(ExpressionValue, RollsWithAnyGenerator) {
    const dice::Expression roll = dice::parse("d1000000");
    std::mt19937 first(1);
    std::mt19937 second(1);
    const std::int64_t total = roll.rollTotalWith(first);
    EXPECT_EQ(roll.rollWith(second).total, total);
    EXPECT_NE(roll.rollTermsWith(second).whole.total, total);
    std::minstd_rand narrow(1);
    EXPECT_NE(roll.rollTotalWith(narrow), roll.rollTotalWith(narrow));
}

} // namespace
