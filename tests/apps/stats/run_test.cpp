// `devdice run`: its flags, its files and how it ends. The language itself is tested in the library.
#include "devdice.hpp"

namespace {

using test::expectRefusal;
using test::jsonOf;
using test::outputOf;
using testing::AllOf;
using testing::HasSubstr;

/// Shell text that waits, for 20 seconds at most, until a file has some words in it.
std::string waitFor(const std::string& words, const std::string& file) {
    return "for i in $(seq 1000); do grep -qs '" + words + "' " + file + " && break; sleep 0.02; done; ";
}

TEST(Run, SaysWhichOutputsMayBeCut) {
    const nlohmann::json results = jsonOf(R"(run -e 'output d6 output 1 + [roll "d6!"]' --summary)")["results"];
    EXPECT_EQ(results[0]["truncated"], false);
    EXPECT_EQ(results[1]["cut"], jsonOf("stats 'd6!'")["results"][0]["cut"]);
}

TEST(Run, ReportsAsStatsDoes) {
    for (const std::string flags : {"", "--at-least", "--at-most --exact", "--summary"}) {
        const std::string program = R"(run -e 'output 2d6 named "2d6" output d12 named "d12"' )" + flags;
        nlohmann::json expected = jsonOf("stats 2d6 d12 " + flags);
        for (nlohmann::json& result : expected["results"]) {
            result.erase("expression");
        }
        EXPECT_EQ(jsonOf(program), expected);
        EXPECT_EQ(outputOf(program + " --csv"), outputOf("stats 2d6 d12 --csv " + flags));
        EXPECT_EQ(outputOf(program + " --svg -"), outputOf("stats 2d6 d12 --svg - " + flags));
    }
    EXPECT_EQ(outputOf(R"(run -e 'output 3d6 named "3d6"')"), outputOf("stats 3d6"));
}

TEST(Run, ReadsFilesAsPeopleSaveThem) {
    const test::ScratchFolder folder;
    const std::string clean = "X: 2\noutput Xd6 named \"hit [X]\"\n";
    std::string utf16 = "\xFF\xFE";
    for (const char character : clean) {
        utf16 += {character, '\0'};
    }
    folder.write("clean.dice", clean);
    const nlohmann::json expected = jsonOf("run clean.dice", folder);
    EXPECT_EQ(expected["results"][0]["title"], "hit 2");
    for (const std::string& saved : std::vector<std::string>{
             utf16, "\xEF\xBB\xBFX: 2\r\noutput Xd6 named \"hit [X]\"\r\n", "X: 2\routput Xd6 named \"hit [X]\"",
             "X:\u00A02\noutput\u00A0Xd6 named \u201Chit [X]\u201D"}) {
        folder.write("saved.dice", saved);
        EXPECT_EQ(jsonOf("run saved.dice", folder), expected) << saved;
        EXPECT_EQ(jsonOf("run - < saved.dice", folder), expected) << saved;
    }
}

TEST(Run, SetsVariables) {
    const auto result = jsonOf("run -e 'N: 1 D: d4 N: N + 1 output NdD' --set n=3 --set 'D = d10'")["results"][0];
    EXPECT_EQ(result["min"], 4);
    EXPECT_EQ(result["max"], 40);
    expectRefusal("run -e 'N: 1 output N' --set N", 2, "LEVEL=5");
    expectRefusal("run -e 'N: 1 output N' --set N=1 --set N=2", 2, "twice");
    expectRefusal("run -e 'N: 1 output N' --set OTHER=1", 2, "OTHER");
}

TEST(Run, NamesMistakes) {
    const test::ScratchFolder folder;
    folder.write("p.dice", "output d6\r\noutput [hihgest 1 of 2d6]\r\n");
    expectRefusal("run p.dice", 2, "p.dice:2:", folder);
    expectRefusal("run p.dice --svg ./p.dice", 2, "write over the file that is being read", folder);
    expectRefusal("run", 2, "give a program");
    expectRefusal("run missing.dice", 2, "cannot read missing.dice");
    expectRefusal("run missing.dice --watch", 2, "cannot read missing.dice");
    expectRefusal("run 'output 3d6'", 2, "put -e before it");
    expectRefusal("run - --watch", 2, "needs a file");
    expectRefusal("run -e 'output 1' --json --svg -", 2, "takes standard output");
    expectRefusal("stats 'output 3d6'", 2, "devdice run");
    EXPECT_THAT(test::shell("dicebag output 3d6").err, HasSubstr("devdice run"));
}

TEST(Run, StopsReadingAFileThatIsTooLong) {
    EXPECT_THAT(test::shell("yes | head -c 16777217 | devdice run -").err, HasSubstr("maxProgramFileBytes"));
    EXPECT_THAT(test::shell("yes | head -c 16777216 | devdice run -").err,
                testing::Not(HasSubstr("maxProgramFileBytes")));
}

TEST(Run, ShowsTheOutputsMadeBeforeALimit) {
    const test::Finished done = test::devdice("run -e 'output d6 output #{1..2000000000:1000}' --json");
    EXPECT_EQ(done.exitCode, 3) << done.err;
    EXPECT_EQ(nlohmann::json::parse(done.out)["results"].size(), 1U);
}

TEST(Run, ShowsTheOutputsMadeBeforeCtrlC) {
    const test::ScratchFolder folder;
    folder.write("p.dice", "output d2 X: 0 loop A over {1..100000} { loop B over {1..100000} { X: (X + B) / 2 } }");
    const test::Finished done = test::shell(
        "(" + waitFor("made output 1", "log") + "kill -INT $$) & exec devdice run p.dice --csv -v 2>log", folder);
    EXPECT_EQ(done.exitCode, 130) << folder.read("log");
    EXPECT_EQ(done.out, "value,output 1\n1,0.5\n2,0.5\n");
}

TEST(Run, WatchesAFileThroughMistakesAndReplacements) {
    const test::ScratchFolder folder;
    folder.write("p.dice", "output 11");
    const std::string editor = waitFor("^11,", "log") + "echo 'output +' > p.dice; " + waitFor("p.dice:", "log") +
                               "echo 'output 200 + 22' > new; rm p.dice; sleep 0.1; mv new p.dice; " +
                               waitFor("^222,", "log") + "kill -INT $$";
    EXPECT_EQ(test::shell("(" + editor + ") & exec devdice run p.dice --watch --csv >log 2>&1", folder).exitCode, 130);
    EXPECT_THAT(folder.read("log"), AllOf(HasSubstr("\n11,1\n"), HasSubstr("p.dice:"), HasSubstr("\n222,1\n")));
}

} // namespace
