#include "support/process.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace {

using test::run;
using testing::HasSubstr;
using testing::MatchesRegex;

TEST(Dicebag, DrawsABag) {
    EXPECT_THAT(run({"dicebag"}).out, MatchesRegex("(d(4|6|8|10|12|20|100) = [0-9]+, ){4}d[0-9]+ = [0-9]+\n"));
    EXPECT_THAT(run({"dicebag", "--dice", "2", "--sizes", "d6, 20", "-n", "3"}).out,
                MatchesRegex("(d(6|20) = [0-9]+, d(6|20) = [0-9]+\n){3}"));
    EXPECT_EQ(nlohmann::json::parse(run({"dicebag", "--sizes", "1", "--json"}).out)["total"], 5);
}

TEST(Dicebag, JoinsShellWords) {
    EXPECT_EQ(run({"dicebag", "1d1", "+", "2", "3d1", "+1", "-d1", "-abs(2)", "/r", "2", "x", "3", "--total"}).out,
              "3\n4\n-1\n-2\n6\n");
}

TEST(Dicebag, GivesTheSameTotalsInEveryFormat) {
    const std::string rolls = "dicebag 4d6dl1+2 '3d6!' --seed 9 -n 20";
    const std::string totals = test::shell(rolls + " --total").out;
    EXPECT_EQ(std::ranges::count(totals, '\n'), 40);
    EXPECT_EQ(test::shell(rolls + " | sed 's/.* = //'").out, totals);
    EXPECT_EQ(test::shell(rolls + R"( --json | sed 's/.*"total":\([0-9]*\).*/\1/')").out, totals);
}

TEST(Dicebag, WritesEveryDieAsJson) {
    const auto roll = nlohmann::json::parse(run({"dicebag", R"(2d1kh1["é\] # x)", "--json"}).out);
    EXPECT_EQ(roll["expression"], R"(2d1kh1["é\] # x)");
    EXPECT_EQ(roll["dice"][0]["die"], "d1");
    EXPECT_EQ(roll["dice"][0]["label"], R"("é\)");
    EXPECT_EQ(roll["dice"][1]["value"], 1);
    EXPECT_EQ(roll["dice"][1]["kept"], false);
}

TEST(Dicebag, ReadsFilesAsPeopleSaveThem) {
    const std::u16string text = u"\uFEFF# pack\r\n\r\n2d1 \u2212 1\r\n3";
    std::string utf16;
    for (const char16_t unit : text) {
        utf16 += {static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
    }
    for (const std::string& bytes : {std::string("2d1-1\n3\n"),
                                     std::string("\xEF\xBB\xBF"
                                                 "2d1-1\r\n \r\n3 # x"),
                                     std::string("2d1-1\r3\r"), utf16}) {
        const test::Finished done = run({"dicebag", "-f", "-", "--total"}, bytes);
        EXPECT_EQ(done.out + done.err, "1\n3\n");
    }
}

TEST(Dicebag, RollsTheRestOfAFileWithABadLine) {
    const test::Finished done = run({"dicebag", "-f", "-", "--total"}, "1\n2d\n" + std::string(300'000, '1') + "\n4\n");
    EXPECT_EQ(done.exitCode, 2);
    EXPECT_EQ(done.out, "1\n4\n");
    EXPECT_THAT(done.err, testing::AllOf(HasSubstr("line 2: "), HasSubstr("line 3: ")));
}

TEST(Dicebag, GoesOnAfterAMistakeAtThePrompt) {
    const test::Finished done = run({"dicebag", "-i", "--total"}, "oops\n\n5\nquit\n6\n");
    EXPECT_EQ(done.exitCode, 0);
    EXPECT_EQ(done.out, "5\n");
    EXPECT_THAT(done.err, HasSubstr("oops"));
}

TEST(Dicebag, KeepsHintsAndLogsOffStdout) {
    const test::Finished done = run({"dicebag", "2d1>=1", "--total", "--verbose"});
    EXPECT_EQ(done.out, "1\n");
    EXPECT_THAT(done.err, testing::AllOf(HasSubstr("2d1cs>=1"), HasSubstr("--seed")));
}

TEST(Dicebag, RefusesWithTheRightCode) {
    const std::vector<std::tuple<const char*, int, const char*>> refusals{
        {"d6 2d6+", 2, "ends too soon"},   {"99999999d6", 3, "maxDice"},   {"-n -1", 2, "whole number"},
        {"--seed 1.5", 2, "whole number"}, {"--sizes 6,,8", 2, "--sizes"}, {"--dice 0", 2, "--dice"},
        {"--dice 99999999", 3, "maxDice"}, {"--dice 2 d6", 2, "bag"},      {"--totl", 2, "`--total`"},
        {"-f missing", 2, "missing"},      {"-f .", 2, "irectory"},        {"d6 >/dev/full", 2, "No space"},
    };
    for (const auto& [words, code, message] : refusals) {
        const test::Finished done = test::shell(std::string("dicebag ") + words);
        EXPECT_EQ(done.exitCode, code) << words;
        EXPECT_EQ(done.out, "") << words;
        EXPECT_THAT(done.err, HasSubstr(message)) << words;
    }
}

TEST(Dicebag, EndsQuietlyOnAClosedPipe) {
    const test::Finished done = test::shell("{ dicebag d1 --total -n 99999999999; echo $? >&2; } | head -n 1");
    EXPECT_EQ(done.out, "1\n");
    EXPECT_EQ(done.err, "0\n");
}

TEST(Dicebag, ALineOfAFilePastALimitExitsWith3) {
    const std::string longest = "1" + std::string(65'535, ' ');
    EXPECT_EQ(run({"dicebag", "-f", "-"}, longest).exitCode, 0);
    for (const std::string& line : {longest + " ", std::string(300'000, '1'), std::string("99999999d6")}) {
        const test::Finished done = run({"dicebag", "-f", "-", "--total"}, line + "\n4\n");
        EXPECT_EQ(done.exitCode, 3);
        EXPECT_EQ(done.out, "4\n");
    }
}

// With no file named, dd sets its flags on the pipe that it shares with the next command.
TEST(Dicebag, WaitsForNonBlockingStreams) {
    const test::Finished written =
        test::shell("{ dd oflag=nonblock count=0 status=none; dicebag d1 --total -n 200000; } | { sleep 0.3; wc -l; }");
    EXPECT_EQ(written.out + written.err, "200000\n");
    const test::Finished read =
        test::shell("{ sleep 0.3; echo 7; } | { dd iflag=nonblock count=0 status=none; dicebag -f - --total; }");
    EXPECT_EQ(read.out + read.err, "7\n");
}

} // namespace
