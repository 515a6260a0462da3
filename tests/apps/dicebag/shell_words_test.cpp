#include "support/process.hpp"

#include <gmock/gmock.h>

namespace {

TEST(ShellWords, JoinNumbersModifiersAndNotes) {
    for (const auto& [words, totals] : {std::pair{"d1 -1", "0\n"},
                                        {"d1 −3", "-2\n"},
                                        {"2 d1 -1 3 D1", "1\n3\n"},
                                        {"4d1 kh3", "3\n"},
                                        {"'d1 # hit' +5 -1", "5\n"},
                                        {"d1 '#' to hit 2d1", "1\n2\n"}}) {
        const test::Finished finished = test::shell(std::string("dicebag --total ") + words);
        EXPECT_EQ(finished.out, totals) << words;
        EXPECT_EQ(finished.err, "") << words;
    }
}

TEST(ShellWords, HintAtTwoRollsThatLookLikeOne) {
    for (const auto& [command, mend] : {std::pair{"dicebag d20 -d4", "write d20-d4"},
                                        {"dicebag d20 -1d4", "write d20-1d4"},
                                        {"dicebag 3d6 2", "write 3d6+2"},
                                        {"dicebag 6 4d6", "-n 6"},
                                        {"dicebag 4d6 d1", "write 4d6dl1"},
                                        {"devdice stats d20 10", "write d20+10"},
                                        {"devdice stats d20 -1", "write d20-1"}}) {
        const test::Finished finished = test::shell(command);
        EXPECT_EQ(finished.exitCode, 0) << command;
        EXPECT_THAT(finished.err, testing::AllOf(testing::HasSubstr("are two rolls"), testing::HasSubstr(mend)));
    }
    EXPECT_EQ(test::shell("dicebag d20+5 2d6 d8").err, "");
    EXPECT_THAT(test::shell("dicebag 6d10 t7").err, testing::HasSubstr("write 6d10cs>=7"));
}

TEST(ShellWords, PointANewUserToTheRightCommand) {
    for (const auto& [command, mend] : {std::pair{"touch a.txt; dicebag a.txt", "use -f a.txt"},
                                        {"touch a.dice; devdice stats a.dice", "use devdice run a.dice"},
                                        {"devdice stats 4d6 kh3", "write 4d6kh3"},
                                        {"devdice 3d6", "devdice stats ROLL"}}) {
        const test::Finished finished = test::shell(command);
        EXPECT_EQ(finished.exitCode, 2) << command;
        EXPECT_THAT(finished.err, testing::HasSubstr(mend));
    }
}

} // namespace
