#include "devdice.hpp"

namespace {

using test::expectRefusal;
using test::jsonOf;
using test::outputOf;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

TEST(DesignCommand, ReadsEachCsvThatStatsWrites) {
    for (const std::string flags : {"", "--exact", "--at-least", "--at-most --exact"}) {
        const test::ScratchFolder folder;
        folder.write("curve.csv", outputOf("stats '3d6dl1+2 # Total, by weight' --csv " + flags));
        const auto best = jsonOf("design --curve curve.csv --max-dice 3", folder)["rolls"][0];
        EXPECT_EQ(best["expression"], "3d6kh2+2") << flags;
        EXPECT_EQ(best["error"], 0) << flags;
    }
}

TEST(DesignCommand, ReadsACurveFromAPipe) {
    EXPECT_THAT(outputOf("stats d8-d4 --csv | devdice design --curve - --max-dice 2"), HasSubstr("Roll d8-d4 to"));
}

TEST(DesignCommand, JsonHasTheFiguresOfEachRoll) {
    const auto report = jsonOf("design --like d2 --sizes 4 --plain --max-dice 1 --mean 2.5 --limit 1");
    EXPECT_EQ(report, nlohmann::json::parse(R"({"rolls": [{"expression": "d4", "min": 1, "max": 4, "mean": 2.5,
        "sd": 1.118033988749895, "error": 0.5}], "easier": [], "complete": true})"));
}

TEST(DesignCommand, ShowsTheBestBesideTheTarget) {
    const test::ScratchFolder folder;
    const std::string text = test::devdice("design --like 4d6dl1 --plain --max-dice 3 --svg fit.svg", folder).out;
    EXPECT_THAT(text, AllOf(HasSubstr("The closest roll is 3d6+2"), ContainsRegex("3d6\\+2 +wanted: 4d6dl1\n")));
    EXPECT_THAT(folder.read("fit.svg"), AllOf(HasSubstr(">3d6+2<"), HasSubstr(">wanted: 4d6dl1<")));
}

TEST(DesignCommand, HasAColumnForEachChance) {
    EXPECT_THAT(outputOf("design --chance '>=15:35%' --chance 2..3:10% --max-dice 1"),
                AllOf(ContainsRegex(">=15 +2\\.\\.3 +Error"),
                      ContainsRegex("d20\\+1 +2\\.\\.21 +11.50 +5.77 +35.00% +10.00% +0\n")));
}

TEST(DesignCommand, SaysNoWithTheReason) {
    const test::Finished text = test::devdice("design --range 1..20 --mean 30");
    EXPECT_EQ(text.exitCode, 1);
    EXPECT_THAT(text.out, HasSubstr("No roll meets"));
    const test::Finished json = test::devdice("design --range 1..5 --plain --json");
    EXPECT_EQ(json.exitCode, 1);
    EXPECT_TRUE(nlohmann::json::parse(json.out)["rolls"].empty());
    EXPECT_THAT(json.err, HasSubstr("covers [1..5]"));
}

#ifndef TEST_SANITIZED // it spends all its work
TEST(DesignCommand, SaysWhenItStoppedShort) {
    EXPECT_THAT(outputOf("design --like 40d20 --plain --max-dice 100"), HasSubstr("stopped"));
}
#endif

TEST(DesignCommand, RefusesBadInput) {
    const test::ScratchFolder folder;
    folder.write("bad.csv", "value,weight\n1,2\n2,-1\n");
    expectRefusal("design", 2, "--range");
    expectRefusal("design --curve bad.csv", 2, "bad.csv: row 3", folder);
    expectRefusal("design --curve missing.csv", 2, "missing.csv");
    expectRefusal("design --chance '>=15:135%'", 2, "100%");
    expectRefusal("design --sd -1", 2, "negative");
    expectRefusal("design --mean 7 --sizes 1,6", 2, "1");
    expectRefusal("design --like 2d6+", 2, "^");
    expectRefusal("design --mean 7 --max-dice 101", 3, "maxDesignDice");
}

TEST(DesignCommand, ClaimsNoEndThatExplosionsPass) {
    const auto tableFor = [](const std::string& roll) {
        return test::outputOf("design --sizes 6 --max-dice 2 --limit 1 --like '" + roll + "'");
    };
    EXPECT_THAT(tableFor("d6!-d6!"), testing::ContainsRegex("wanted. +open-ended"));
    EXPECT_THAT(tableFor("2d6!"), testing::ContainsRegex("wanted. +2 up.*2d6! +2 up"));
    EXPECT_THAT(tableFor("9-d6!"), testing::ContainsRegex("wanted. +8 down"));
}

} // namespace
