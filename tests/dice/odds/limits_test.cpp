#include "helpers.hpp"

#include <algorithm>

namespace test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// The name of the limit that the roll meets, or nothing.
std::string limitMet(const std::string& roll, const dice::OddsOptions& options = {}) {
    try {
        oddsOf(roll, options);
    } catch (const dice::LimitError& error) {
        EXPECT_THAT(error.what(), testing::AllOf(HasSubstr(error.getLimit()), HasSubstr("simulate")));
        return error.getLimit();
    }
    return "";
}

TEST(OddsErrors, AreFoundHoweverUnlikely) {
    const std::pair<const char*, const char*> cases[] = {
        {"1/(100d6-600)", "divide by zero"},
        {"1/(d6!-61)", "divide by zero"},
        {"(50d6-51)d6", "number of dice can be negative"},
        {"3d6kh(20d6-21)", "keep or drop can be negative"},
        {"d(20d6-20)", "at least one face"},
        {"matches(3d6, d6-1)", "second argument"},
        {"d1!", "never stop"},
        {"3d6kh1!>0", "never stop"},
        {"d2r1r2", "never stop"},
        {"(d2+d2)r<5", "never stop"},
        {"d2*4611686018427387904", "too large"},
        {"2d{1,4611686018427387904}", "too large"},
    };
    for (const auto& failing : cases) {
        EXPECT_THAT([&] { oddsOf(failing.first); }, ThrowsMessage<dice::Error>(HasSubstr(failing.second)))
            << failing.first;
    }
}

TEST(OddsErrors, PointAtTheirPlace) {
    EXPECT_THAT([] { oddsOf("3 + d6/(d6-1)"); }, ThrowsMessage<dice::Error>(testing::ContainsRegex("\n {9,10}\\^$")));
}

TEST(OddsErrors, DoNotComeFromWhatCannotHappen) {
    EXPECT_EQ(oddsOf("let r = d6-1 in if r == 0 then 0 else 60/r").getMax(), 60);
    EXPECT_EQ(oddsOf("d6 > 6 and 1/0").getMax(), 0);
    EXPECT_EQ(oddsOf("1/(d6!-61)", {.depth = 9}).getMin(), -1);
}

TEST(OddsCut, LiesWhereADieGetsLessThanOnceInABillion) {
    const dice::ExplosionCut six = *oddsOf("3d6!").getCut();
    EXPECT_EQ(six.depth, 12);
    EXPECT_EQ(six.chance, fraction(1, toThe(6, 12)));
    EXPECT_EQ(oddsOf("d6!").getMax(), 78);
    EXPECT_EQ(oddsOf("4d10!kh2").getCut()->depth, 10);
    EXPECT_EQ(oddsOf("d6!>=5").getCut()->depth, 19);
    EXPECT_EQ(oddsOf("4d6kh1!").getCut()->depth, 13);
}

TEST(OddsCut, FollowsTheDepthGiven) {
    const dice::Distribution odds = oddsOf("d20! + d4!", {.depth = 2});
    EXPECT_EQ(odds.getMax(), 72);
    EXPECT_EQ(odds.getCut()->chance, fraction(1, 16));
    EXPECT_TRUE(oddsOf("d6!", {.depth = 0}) == oddsOf("d6"));
    EXPECT_THROW(oddsOf("d6", {.depth = -1}), dice::Error);
    EXPECT_NE(limitMet("d6!", {.depth = 2'000'000'000}), "");
}

TEST(OddsCut, IsNotReportedWhereNothingIsCut) {
    for (const char* roll : {"3d6r1", "d6!7", "0d6!", "d6min7!7"}) {
        EXPECT_FALSE(oddsOf(roll).getCut()) << roll;
    }
}

TEST(OddsLimits, RefuseHugeRollsBeforeWorkingOnThem) {
    for (const char* roll : {
             "1000000d1000000",
             "d9000000000000000000",
             "d{-4000000000000000000..4000000000000000000}",
             "9999999999999999d5",
             "9999999999999999d5kh1",
             "9999999999999999d5dl1dh1",
             "9999999999999999d5!kh1",
             "9999999999999999d5cs5",
             "matches(9999999999999999d5)",
             "matches(1000d1000, 20)",
             "(1000d1000)d1000",
             "(d1000)d1000",
             "5000d100kh2500",
             "1000d6!kh50",
             "d100000!>1",
             "d10000*d10000",
             "let a = d100, b = d100, c = d100, e = d100, g = d100 in a*a + b*b + c*c + e*e + g*g",
         }) {
        int reports = 0; // one for every few milliseconds of work
        EXPECT_NE(limitMet(roll, {.progress = [&](double) { return ++reports < 10; }}), "") << roll;
    }
}

/// The least value of a limit under which a roll is answered.
template <class Fits>
std::uint64_t leastThatFits(const Fits& fits) {
    std::uint64_t low = 0;
    std::uint64_t high = 1U << 26U;
    while (high - low > 1) {
        const std::uint64_t middle = (low + high) / 2;
        (fits(middle) ? high : low) = middle;
    }
    return high;
}

TEST(OddsLimits, MaxWorkHoldsToTheStep) {
    const auto meets = [](std::uint64_t work) { return limitMet("12d10dl2dh2", {.maxWork = work}); };
    const std::uint64_t least = leastThatFits([&](std::uint64_t work) { return meets(work).empty(); });
    EXPECT_GT(least, 10'000U);
    EXPECT_EQ(meets(least), "");
    EXPECT_EQ(meets(least - 1), "maxWork");
}

TEST(OddsLimits, MaxMemoryHoldsToTheByte) {
    const auto meets = [](std::size_t bytes) { return limitMet("100d6", {.maxMemory = bytes}); };
    const std::size_t least = leastThatFits([&](std::size_t bytes) { return meets(bytes).empty(); });
    constexpr std::size_t answerBytes = std::size_t{501} * (5 + 1) * 8;
    EXPECT_GE(least, answerBytes);
    EXPECT_LT(least, 2 * answerBytes);
    EXPECT_EQ(meets(least), "");
    EXPECT_EQ(meets(least - 1), "maxMemory");
}

TEST(OddsLimits, LeaveRoomForLargeRolls) {
    for (const char* roll : {"1000d6", "1000d20", "200d20kh100", "let p = 20d10 in {p}cs=({p}kh1)",
                             "let p = 20d10, t = d10 in {p}cs>=(t) + p", "20d20kh10ro1", "{5d12!+5d10!+5d8!}kh5"}) {
        EXPECT_EQ(limitMet(roll, {.maxWork = 100'000'000, .maxMemory = std::size_t{32} << 20U}), "") << roll;
    }
}

TEST(OddsLimits, NamesAndDropsStayCheap) {
    for (const char* roll : {
             "let a = d100, b = d100, c = d100, e = d100 in max(a,b,c,e)-min(a,b,c,e)",
             "let a = 3d6, b = 3d6, c = 3d6, e = 3d6, g = 3d6, h = 3d6 in max(a,b,c,e,g,h)-min(a,b,c,e,g,h)",
             "let a = d100 in let b = d100, c = d100, e = d100 in a+b+c+e-min(a,b,c,e)",
             "let a = 20d10, b = 20d8 in {a+b}kh3 - {a+b}kl3",
             "let a = 20d10 in {a+d12}kh3",
             "let p = 20d10 in {p}cs>=(d10)",
             "let p = 20d10 in let t = d10 in {p}cs>=(t)",
             "20d6!>=4dl1",
             "20d6!>=4dh1",
         }) {
        EXPECT_EQ(limitMet(roll, {.maxWork = 500'000'000}), "") << roll;
    }
}

TEST(OddsLimits, MixedDiceCostLittleMoreThanOneKind) {
    EXPECT_EQ(limitMet("{6d12+6d10+6d8+6d6}kh10", {.maxWork = 500'000}), "");
}

TEST(OddsLimits, MaxNestingBoundsNamesThatDependOnEachOther) {
    const auto chainOf = [](int names) {
        std::string text = "let n0 = d2";
        for (int i = 1; i < names; ++i) {
            const std::string last = "n" + std::to_string(i - 1);
            text += ", n" + std::to_string(i) + " = if " + last + " * " + last + " == 4 then d2 else 0";
        }
        const std::string last = "n" + std::to_string(names - 1);
        return text + " in " + last + " + " + last + " + d2";
    };
    EXPECT_EQ(limitMet(chainOf(200)), "");
    EXPECT_EQ(limitMet(chainOf(201)), "maxNesting");
}

TEST(OddsProgress, RisesFromZeroToOne) {
    for (const char* roll : {"80d20dl20dh20", "300d20kh150", "(d100)d100"}) {
        std::vector<double> reports;
        oddsOf(roll, {.progress = [&](double done) {
                   reports.push_back(done);
                   return true;
               }});
        ASSERT_GT(reports.size(), 4U) << roll;
        EXPECT_TRUE(std::ranges::is_sorted(reports)) << roll;
        EXPECT_EQ(reports.front(), 0);
        EXPECT_EQ(reports.back(), 1);
        EXPECT_THAT(reports[reports.size() / 2], testing::AllOf(testing::Gt(0.1), testing::Lt(0.9))) << roll;
    }
}

TEST(OddsProgress, CancelsEveryMethod) {
    for (const char* roll : {"2000d20", "600d20kh300", "200d20dl50dh50", "matches(1000d100)", "d1000*d1000", "d20!>1",
                             "let p = 12d10 in repeat(2, {p}cs>(d10))", "40d6!>=4dl2"}) {
        int reports = 0;
        EXPECT_THROW(oddsOf(roll, {.progress = [&](double) { return ++reports < 3; }}), dice::Cancelled) << roll;
        EXPECT_EQ(reports, 3) << roll;
    }
}

} // namespace
} // namespace test
