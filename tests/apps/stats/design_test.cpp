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
    EXPECT_EQ(report, nlohmann::json::parse(R"json({"rolls": [{"expression": "d4", "min": 1, "max": 4, "mean": 2.5,
        "sd": 1.118033988749895, "error": 0.5}], "easier": [], "complete": true,
        "even": {"expression": "ceil(d4/2)", "instructions": "Roll d4; divide by 2 and round up."}})json"));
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

TEST(DesignCommand, PrefersWhatRulebooksPrint) {
    for (const auto& [flags, roll] :
         std::initializer_list<std::pair<std::string, std::string>>{{"--mean 45", "10d8"},
                                                                    {"--mean 45 --range 10..80", "10d8"},
                                                                    {"--mean 17 --range 8..26", "2d10+6"},
                                                                    {"--like '5d6cs>=5' --sizes 6", "5d6cs>=5"},
                                                                    {"--like '9d10cs>=8f1' --sizes 10", "9d10cs>=8f1"},
                                                                    {"--success 65%", "d20>=8"}}) {
        EXPECT_EQ(jsonOf("design --limit 1 " + flags)["rolls"][0]["expression"], roll) << flags;
    }
    EXPECT_EQ(jsonOf("design --mean 45 --max-dice 6 --limit 1")["rolls"][0]["expression"], "6d12+6");
}

TEST(DesignCommand, OffersTheEvenRollForAFlatCurve) {
    EXPECT_EQ(jsonOf("design --like d20 --sizes 6 --max-dice 3")["even"]["instructions"],
              jsonOf("range 1..20 --even --sizes 6")["rolls"][0]["instructions"]);
    EXPECT_FALSE(jsonOf("design --like d20 --max-dice 1").contains("even"));
}

TEST(DesignCommand, TunesARollOrAProgram) {
    const auto best = jsonOf("design '(n)d6cs>=(t) >= 2' --for n=1..10 --for t=2..6 --success 65%")["settings"][0];
    EXPECT_EQ(best["values"], nlohmann::json({{"n", 6}, {"t", 5}}));
    EXPECT_NEAR(best["chances"][0].get<double>(), 473.0 / 729, 1e-12);
    const test::ScratchFolder folder;
    folder.write("two.dice", R"(N: 1 S: 6 output NdS output Nd4 named "small")");
    EXPECT_EQ(
        jsonOf("design --run two.dice --for n=1..9 --mean 15 --output small", folder)["settings"][0]["values"]["N"], 6);
    EXPECT_EQ(jsonOf("design --run two.dice --for n=1..9 --mean 15 --output 1 --set S=9",
                     folder)["settings"][0]["values"]["N"],
              3);
    expectRefusal("design --run two.dice --for n=1..9 --mean 15", 2, "give --output a name", folder);
    expectRefusal("design --run two.dice --for n=1..9 --mean 15 --output 1 --svg two.dice", 2, "write over", folder);
    expectRefusal("design --curve two.dice --svg ./two.dice", 2, "write over", folder);
    folder.write("deep.dice", "N: 1 function: f K:n { if K = 0 { result: 0 } result: 1 + [f K-1] } output 1 + [f N]");
    EXPECT_THAT(test::devdice("design --run deep.dice --for n=2,20 --mean 3", folder).err, HasSubstr("depth"));
    EXPECT_THAT(test::devdice("design '(n)d6>4' --for n=2,3 --success 50%").err, HasSubstr("tests the total"));
    expectRefusal("design --success 65", 2, "--success takes a chance");
    expectRefusal("design --success 65% --plain", 2, "leave out --plain");
    expectRefusal("design '(n)d6' --for n=1,000 --mean 3", 2, "write 1000");
    expectRefusal("design --range 1,000", 2, "looks like one number");
    expectRefusal("design --mean 7 --plain=15", 2, "takes no number");
    expectRefusal("--json design --mean 7", 2, "put it after `design`");
    expectRefusal("design 3d6 --mean 15", 2, "put --like before it");
    expectRefusal("design 3d6 --for n=1..9 --mean 15", 2, "no roll uses the `n`");
    expectRefusal("design a+b --for a=1..1000 --for b=1..101 --mean 15", 3, "maxSettings");
    EXPECT_THAT(test::devdice("design d6/n --for n=0..2 --mean 2").err,
                HasSubstr("1 of 3 settings has no odds; with n=0"));
    EXPECT_EQ(test::devdice("design '(n)d6' --for n=1..3 --range 1..7").exitCode, 1);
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
