#include "devdice.hpp"

#include <sstream>

namespace {

using test::expectRefusal;
using test::outputOf;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

TEST(StatsText, ShowsTheFiguresAndAChart) {
    EXPECT_EQ(outputOf("stats 2d3", "COLUMNS=28"), R"(2d3
Minimum             2
Maximum             6
Mean                4.00
Standard deviation  1.15
Median              4
Mode                4

2  11.11% ██████
3  22.22% ████████████
4  33.33% ██████████████████
5  22.22% ████████████
6  11.11% ██████
)");
}

TEST(StatsText, PutsTwoRollsSideBySideInAscii) {
    EXPECT_EQ(outputOf("stats d2 2d2 --exact", "LC_ALL=C COLUMNS=60"),
              R"(Roll  Minimum  Maximum        Mean  Std dev  Median  Mode
d2          1        2  1.50 (3/2)     0.50       1   all
2d2         2        4        3.00     0.71       3     3

   d2                           2d2
1  50.00% 1/2 ################
2  50.00% 1/2 ################  25.00% 1/4 ########
3                               50.00% 1/2 ################
4                               25.00% 1/4 ########

d2 wins       0% 0
They tie  12.50% 1/8 #####
2d2 wins  87.50% 7/8 ##################################
)");
}

TEST(StatsText, FitsEveryWidth) {
    for (const std::size_t width : {34U, 50U, 80U, 200U}) {
        for (const char* rolls : {"100d6", "'d6!' d20 --at-least", "'(n)d6' --for n=1..9", "'d20>n' --for n=1..3",
                                  "'d4 # 剣の攻撃 with a title too long for a column' d6"}) {
            const std::string text = outputOf(std::string("stats ") + rolls, "COLUMNS=" + std::to_string(width));
            for (const std::string_view line : support::split(text, '\n')) {
                EXPECT_LE(support::displayWidth(line), width) << line;
            }
        }
    }
    EXPECT_THAT(outputOf("stats d2 d4", "COLUMNS=1"), HasSubstr("4  25.00%\n"));
}

TEST(StatsText, FoldedRowsHoldEveryRoll) {
    for (const std::string roll :
         {"100d6", "'d6!'", "d1000", "'d20*d20*d20'", "'30d10-500'", "'d1000*9000000000000000-d2'"}) {
        std::istringstream lines(outputOf("stats " + roll));
        EXPECT_THAT(lines.str(), HasSubstr("folded")) << roll;
        double total = 0;
        int rows = 0;
        for (std::string line, label; std::getline(lines, line); ++rows) {
            double percent = 0;
            std::istringstream(line) >> label >> percent;
            total += line.find("% ") == std::string::npos ? 0 : percent;
        }
        EXPECT_NEAR(total, 100, 0.15) << roll;
        EXPECT_LT(rows, 66) << roll;
    }
}

TEST(StatsText, FoldsOnlyWhatIsLong) {
    EXPECT_THAT(outputOf("stats 2d20"), Not(HasSubstr("folded")));
    EXPECT_THAT(outputOf("stats 'd2*1000'"), ContainsRegex("1000  50.00%[^\n]*\n2000  50.00%"));
    EXPECT_THAT(outputOf("stats 'd{1,2,900}'"), HasSubstr("\n  ⋮\n900  33.33%"));
    EXPECT_THAT(outputOf("stats d100"), HasSubstr("96..100  5.00%"));
}

TEST(StatsText, CumulativeViews) {
    EXPECT_THAT(outputOf("stats 2d6 --at-least"),
                AllOf(HasSubstr("at least"), HasSubstr(" 2    100%"), HasSubstr(" 7  58.33%")));
    EXPECT_THAT(outputOf("stats 2d6 --at-most"),
                AllOf(HasSubstr("at most"), HasSubstr("12    100%"), HasSubstr(" 6  41.67%")));
    EXPECT_THAT(outputOf("stats d100 --at-least"), HasSubstr("96   5.00%"));
    EXPECT_THAT(outputOf("stats d100 --at-most"), HasSubstr("95  95.00%"));
}

TEST(StatsText, OnlyTheImpossibleIsZeroAndOnlyTheCertainAHundred) {
    EXPECT_THAT(outputOf("stats '1000d6==6000'"), AllOf(HasSubstr("7.1e-777%"), HasSubstr(">99.99%")));
    EXPECT_THAT(outputOf("stats '6d6==36'"), HasSubstr("0.0021%"));
    EXPECT_THAT(outputOf("stats 'd6>6'"), AllOf(ContainsRegex("success +0%"), ContainsRegex("failure +100%")));
}

TEST(StatsText, AComparisonShowsItsChanceOfSuccess) {
    EXPECT_THAT(outputOf("stats 'd20+5>=15' --exact"), HasSubstr("Chance of success  55.00% 11/20"));
    EXPECT_THAT(outputOf("stats 'd20>10' 2d6"), AllOf(HasSubstr("Success"), HasSubstr("50.00%")));
    for (const std::string roll : {"d2-1", "'d2-1 # a>b'", "'d6cs>=5'"}) {
        EXPECT_THAT(outputOf("stats " + roll), Not(HasSubstr("uccess"))) << roll;
    }
}

TEST(StatsText, SaysThatExplosionsWereCut) {
    EXPECT_THAT(outputOf("stats 'd6!' --depth 2 --summary", "COLUMNS=200"),
                AllOf(HasSubstr("cut after 2 fresh dice"), HasSubstr("2.78%"), Not(HasSubstr("█"))));
    EXPECT_THAT(outputOf("stats d6"), Not(HasSubstr("cut")));
}

TEST(StatsText, ForGivesARowToEachValue) {
    EXPECT_EQ(
        outputOf("stats 'd4+n>=4 # Hit' --for n=0,2 --summary"),
        "Hit\n\nChance of success\nn=0  25.00%\nn=2  75.00%\n\nn=0 wins   6.25%\nThey tie  37.50%\nn=2 wins  56.25%\n");
}

TEST(StatsText, HintsGoToStderr) {
    const test::Finished finished = test::devdice("stats '10d10>=8'");
    EXPECT_THAT(finished.err, HasSubstr("cs"));
    EXPECT_THAT(finished.out, Not(HasSubstr("hint")));
}

TEST(StatsText, RefusesBadInput) {
    expectRefusal("stats 2d6+", 2, "^");
    expectRefusal("stats d6 'd6/(d2-1)'", 2, "in d6/(d2-1): ");
    expectRefusal("stats 1000000d1000000", 3, "--simulate");
    expectRefusal("stats '(n)d6' --for n", 2, "n=1..10");
    expectRefusal("stats '(n)d6' --for n=1..x", 2, "n=1..10");
    expectRefusal("stats '(n)d6' --for n=1 --for n=2", 2, "twice");
    expectRefusal("stats d6 --for n=1..2", 2, "no roll uses");
    expectRefusal("stats '(n)d6' --for n=-1..1", 2, "-1");
    expectRefusal("stats d6 --simulate 10 --depth 2", 2, "--depth");
    expectRefusal("stats d6 --svg no/such/folder.svg", 2, "no/such/folder.svg");
}

#ifndef TEST_SANITIZED // 256 MB of weights take too long there
TEST(StatsText, TheLimitOfBytesIsExactAndASummaryGoesRoundIt) {
    EXPECT_THAT(outputOf("stats 1000d20+n --for n=1..25"), HasSubstr("n=25"));
    expectRefusal("stats 1000d20+n --for n=1..26", 3, "maxReportBytes");
    EXPECT_THAT(outputOf("stats 1000d20+n --for n=1..26 --summary"), HasSubstr("n=26"));
}
#endif

TEST(StatsText, TheLimitOfResultsIsExact) {
    EXPECT_THAT(outputOf("stats d2+n --for n=1..1000 --summary"), HasSubstr("n=1000"));
    expectRefusal("stats d2+n --for n=0..1000", 3, "maxResults");
    expectRefusal("stats d2+n+m --for n=1..77 --for m=1..13", 3, "maxResults");
    expectRefusal("stats d2+n d4 --for n=1..1000", 3, "maxResults");
}

TEST(StatsText, ALabelDoesNotHideAComparison) {
    for (const std::string roll : {"d20[athletics]>=15", "(d20[a]>=15)[b]", "d20[a]+5[b]>=20", "d20[a]<7 # save"}) {
        EXPECT_THAT(outputOf("stats '" + roll + "'"), HasSubstr("Chance of success  30.00%")) << roll;
    }
}

} // namespace
