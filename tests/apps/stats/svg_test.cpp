#include "devdice.hpp"

namespace {

using testing::HasSubstr;

TEST(SvgFile, AFailedWriteLeavesWhatWasThere) {
    for (const std::string setUp : {"true", "mv a.svg b; ln -s b a.svg", "ln a.svg b"}) {
        const test::ScratchFolder folder;
        folder.write("a.svg", "old");
        const std::string before = test::shell(setUp + "; ls -A", folder).out;
        EXPECT_EQ(test::shell("ulimit -f 1; devdice stats 3d6 --svg a.svg", folder).exitCode, 2) << setUp;
        EXPECT_EQ(test::shell("ulimit -f 1; devdice stats 3d6 --svg new.svg", folder).exitCode, 2) << setUp;
        EXPECT_EQ(folder.read("a.svg"), "old") << setUp;
        EXPECT_EQ(test::shell("ls -A", folder).out, before) << setUp;
    }
}

TEST(SvgFile, KeepsLinksPermissionsAndPipes) {
    const test::ScratchFolder folder;
    const test::Finished done = test::shell(
        "umask 027; echo >a; chmod 604 a; ln -s a link; ln -s new dangling; seq 9999 >b; ln b hard; mkfifo pipe;"
        "cat pipe >piped & for f in link dangling hard pipe; do devdice stats d6 --svg $f >/dev/null; done; wait;"
        "stat -c %A a link new dangling pipe",
        folder);
    EXPECT_EQ(done.out + done.err, "-rw----r--\nlrwxrwxrwx\n-rw-r-----\nlrwxrwxrwx\nprw-r-----\n");
    for (const char* name : {"a", "new", "b", "piped"}) {
        EXPECT_EQ(folder.read(name), test::outputOf("stats d6 --svg -")) << name;
    }
}

TEST(SvgFile, ADashPrintsThePictureAlone) {
    for (const std::string words : {"stats 3d6", "range 3..18", "range 1..7 --even", "design --like 2d6 --plain"}) {
        const test::ScratchFolder folder;
        test::devdice(words + " --svg a.svg", folder);
        EXPECT_EQ(test::outputOf(words + " --svg -"), folder.read("a.svg")) << words;
        test::expectRefusal(words + " --svg - --json", 2, "name of a file");
    }
    test::expectRefusal("range 1..3 --svg -", 1, "no roll");
    test::expectRefusal("design --range 1..3 --sizes 20 --plain --svg -", 1, "no roll");
}

TEST(SvgChart, ALineBreaksAtValuesThatCannotOccur) {
    const auto curvesIn = [](const std::string& rolls) {
        return test::shell("devdice stats " + rolls + " --svg - | grep -c 'polyline.*stroke-width=.2'").out;
    };
    EXPECT_EQ(curvesIn("d6 d8"), "2\n");
    EXPECT_EQ(curvesIn("'d{1,2,4,5,20,21}' d8"), "4\n");
    EXPECT_EQ(curvesIn("'d4*2' d8"), "1\n");
    EXPECT_EQ(curvesIn("'d4*2' d8 --at-least"), "2\n");
}

} // namespace
