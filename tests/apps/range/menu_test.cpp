#include "support/process.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

const std::string diceMenu = "\nDice Menu\n"
                             "1) Calculate dice Statistics\n"
                             "2) determine Roll for Range\n"
                             "3) set roll-determining Options\n"
                             "4) Quit\n"
                             "Your choice: \n";
const std::string farewell = "\nThank you for using the DDP!!\nEndeavor to have an enclosed day!\n";
const std::string firstPause = "No roll found yet. Should we try negative adjustments? \n";

std::string pauseAt(const std::string& adjustment) {
    return "Problem! We've hit a negative adjustment of " + adjustment +
           " and still have not located a dice roll candidate. Should we continue the search? \n";
}

std::string dialogueFromBytes(const std::string& input) {
    const test::Finished finished = test::run({"devdice"}, input);
    EXPECT_EQ(finished.exitCode, 0);
    EXPECT_EQ(finished.err, "");
    EXPECT_THAT(finished.out, EndsWith(farewell));
    return finished.out;
}

/// All that the program says when each `|` is a press of Enter.
std::string dialogue(std::string keys) {
    std::ranges::replace(keys, '|', '\n');
    return dialogueFromBytes(keys);
}

/// What it says for one range, after some keys in the options menu.
std::string answer(const std::string& optionKeys, const std::string& rangeAndReplies) {
    const std::string said = dialogue("3|" + optionKeys + "6|2|" + rangeAndReplies);
    const std::string opening = "Thank you!! Calculating...\n";
    const std::size_t start = said.find(opening) + opening.size();
    return said.substr(start, said.find("Another range awaits.") - start);
}

TEST(DiceMenu, SaysEveryWordOfASession) {
    EXPECT_EQ(dialogue("2|[5..15]|yes|(0..7)|no|3|6|4|"),
              "Welcome to the Developer's Dice Program!!!\n" + diceMenu +
                  "Enter your desired range: \nThank you!! Calculating...\nRoll 2d6+3 to get [5..15]\n"
                  "Another range awaits. Do you desire it? \n"
                  "Enter your desired range: \nThank you!! Calculating...\nRoll d6 to get [1..6]\n"
                  "Another range awaits. Do you desire it? \n" +
                  diceMenu +
                  "\nOptions Menu\n"
                  "1) Detect that negative adjustments are Hopeless [NO]\n"
                  "2) Pause calculations every [10] tries to ask \"go on?\"\n"
                  "3) include All roll combinations [YES]\n"
                  "4) allow nonStandard dice sizes [NO]\n"
                  "5) allow die portion of roll to be Negated [NO]\n"
                  "X) allow miXed die sizes in one roll [NO]\n"
                  "Z) accept die siZes [4,6,8,10,12,20,100]\n"
                  "6) Return to dice Menu\n"
                  "Your choice: \n" +
                  diceMenu + farewell);
}

TEST(DiceMenu, TakesEachCapitalLetterInEitherCase) {
    const std::string byNumber = dialogue("1|d2|1|d2|2|1-6|n|3|1|1|1|2|5|3|4|5|x|z|6|6|3|6|4|never read|");
    EXPECT_EQ(dialogue("C|d2|S|d2|R|1-6|n|O|D|H|D|P|5|A|S|N|X|Z|6|R|O|M|Q|"), byNumber);
    EXPECT_EQ(dialogue("c|d2|s|d2| r |1-6|n|o|d|h|d|p|5|a|s|n|x|z|6|r|o|m|quit|"), byNumber);
    EXPECT_THAT(byNumber, HasSubstr("Hopeless [YES]\n2) Pause calculations every [5] tries to ask \"go on?\"\n"
                                    "3) include All roll combinations [NO]\n4) allow nonStandard dice sizes [YES]\n"
                                    "5) allow die portion of roll to be Negated [YES]\n"
                                    "X) allow miXed die sizes in one roll [YES]\nZ) accept die siZes [6]\n"));
}

TEST(DiceMenu, RefusesWhatIsNotOnIt) {
    for (const std::string keys : {"|", "5|", "22|", "2.0|", "d|", "range|", "\xFF|", "3|7|", "3|no|", "3|q|"}) {
        EXPECT_THAT(dialogue(keys), AllOf(HasSubstr("That is not on the menu."), Not(HasSubstr("desired range"))))
            << keys;
    }
}

TEST(DiceMenu, EndsQuietlyWhereverTheInputEnds) {
    const std::string keys = "3|2|1|z|4,6|6|1|d4|2|1-16|y|y|y|y|y|4-12|y|n|n|";
    for (std::size_t end = keys.find('|'); end != std::string::npos; end = keys.find('|', end + 1)) {
        EXPECT_THAT(dialogue(keys.substr(0, end)), testing::StartsWith("Welcome"));
    }
}

TEST(DiceMenu, ReadsInputAsAnyEditorSavesIt) {
    const std::string expected = dialogue("3|2||6|2|5..15|n|4|");
    const std::string windows = "3\r\n2\r\n\r\n6\r\n2\r\n5..15\r\nn\r\n4\r\n";
    std::string utf16 = "\xFF\xFE";
    for (const char byte : windows) {
        utf16 += {byte, '\0'};
    }
    EXPECT_EQ(dialogueFromBytes("\xEF\xBB\xBF" + windows), expected);
    EXPECT_EQ(dialogueFromBytes(utf16), expected);
}

TEST(DiceMenu, RefusesAHugeLineWhole) {
    const std::string huge = "1" + std::string(2'000'000, ' ') + "2|";
    EXPECT_THAT(dialogue(huge + "2|" + huge + "1-6|"),
                AllOf(HasSubstr("not on the menu"), HasSubstr("over 4096 bytes"), HasSubstr("Roll d6 to")));
}

TEST(DiceMenu, TheLimitOfALineIsExact) {
    const std::string longest = "2" + std::string((1U << 20U) - 1, ' ');
    EXPECT_THAT(dialogue(longest + "|1-6|"), HasSubstr("Roll d6 to"));
    EXPECT_THAT(dialogue(longest + " |"), HasSubstr("not on the menu"));
}

TEST(DiceMenu, ShowsStatisticsOnceARollIsSound) {
    EXPECT_THAT(dialogue("1|3d|d6/0|3d6|4|"), AllOf(HasSubstr("Sorry, "), HasSubstr("10.5")));
}

TEST(OptionsMenu, TakesOnlyAUsefulPause) {
    const std::string said = dialogue("3|2|0|ten|2.5|-9223372036854775808|-15|2||");
    EXPECT_THAT(said,
                HasSubstr("How many negative adjustment trials before I stop and ask to go on? [10] \nWith zero"));
    EXPECT_THAT(said,
                AllOf(HasSubstr("`ten` is not"), HasSubstr("`2.5` is a decimal"), HasSubstr("too far from zero")));
    EXPECT_THAT(said.substr(said.find("go on? [15]")), HasSubstr("every [15] tries"));
}

TEST(OptionsMenu, TakesOnlySoundSizes) {
    const std::string said = dialogue("3|z|1,6|2000000|d30 d7|z||");
    EXPECT_THAT(said, AllOf(HasSubstr("at least 2 faces"), HasSubstr("maxListedSize")));
    EXPECT_THAT(said.substr(said.find("accept? [7,30]")), HasSubstr("siZes [7,30]"));
}

TEST(RangeDialogue, PausesOnTheWayToANegativeAdjustment) {
    EXPECT_EQ(answer("", "-10..-5|y|what|y|"), firstPause + pauseAt("-10") + "Please answer yes or no.\n" +
                                                   pauseAt("-10") + "Roll d6-11 to get [-10..-5]\n");
    EXPECT_EQ(answer("", "-9..-4|y|"), firstPause + "Roll d6-10 to get [-9..-4]\n");
    EXPECT_EQ(answer("2|4|", "-10..-5|y|y|y|"),
              firstPause + pauseAt("-4") + pauseAt("-8") + "Roll d6-11 to get [-10..-5]\n");
}

TEST(RangeDialogue, SighsOnlyWhenThereIsNoRoll) {
    EXPECT_THAT(
        answer("", "4..12|y|y|n|"),
        AllOf(testing::StartsWith(firstPause + pauseAt("-10") + pauseAt("-20") +
                                  "*sigh* You cannot achieve a range of [4..12] by rolling standard die sizes.\n"),
              HasSubstr("option X (miXed sizes) finds d4+d6+2"), Not(HasSubstr("--"))));
    for (const char* keys : {"-10..-5|n|", "-10..-5|y|n|"}) {
        EXPECT_THAT(answer("", keys),
                    AllOf(HasSubstr("search was stopped"), Not(HasSubstr("sigh")), Not(HasSubstr("d6"))));
    }
}

TEST(RangeDialogue, CountsItsPausesPastSixtyFourBits) {
    EXPECT_THAT(answer("2|9000000000000000000|", "4..12|y|y|n|"), HasSubstr(pauseAt("-18000000000000000000")));
}

TEST(RangeDialogue, DoesNotPauseWhenItKnows) {
    EXPECT_THAT(answer("h|", "4..12|"), testing::StartsWith("*sigh*"));
    EXPECT_EQ(answer("h|", "-1000000000000..-999999999995|"),
              "Roll d6-1000000000001 to get [-1000000000000..-999999999995]\n");
    EXPECT_EQ(answer("x|a|", "1..21|"), "Roll 4d6-3 to get [1..21]\n");
    EXPECT_EQ(answer("", "-7..-7|"), "Roll -7 to get [-7..-7]\n");
    EXPECT_EQ(answer("x|", "-10..-5|").substr(0, firstPause.size()), firstPause); // Mixing finds nothing here.
}

TEST(RangeDialogue, AsksToGoOnOnlyWhileRollsRemain) {
    EXPECT_EQ(answer("2|1|", "3..18|y|"), "Roll 3d6 to get [3..18]\nGo on? \nRoll 5d4-2 to get [3..18]\n");
    EXPECT_EQ(answer("2|1|", "3..18|n|"), "Roll 3d6 to get [3..18]\nGo on? \n");
    EXPECT_EQ(answer("2|2|", "3..18|"), "Roll 3d6 to get [3..18]\nRoll 5d4-2 to get [3..18]\n");
    EXPECT_EQ(answer("2|1|a|", "3..18|"), "Roll 3d6 to get [3..18]\n");
}

TEST(RangeDialogue, ExplainsEachNonStandardDieOnceBeforeItPauses) {
    EXPECT_EQ(answer("2|1|s|n|z|6|", "1..3|y|y|n|"), "Roll d3 to get [1..3]\n"
                                                     "  For a d3, roll a d6, divide by 2 and round up.\nGo on? \n"
                                                     "Roll 2d2-1 to get [1..3]\n"
                                                     "  For a d2, roll a d6, divide by 3 and round up.\nGo on? \n"
                                                     "Roll -(1d3)+4 to get [1..3]\nGo on? \n");
}

TEST(RangeDialogue, GoesOnAfterALimit) {
    EXPECT_THAT(dialogue("3|x|z|6,1000000|6|2|1..2000000|y|1..6|"),
                AllOf(HasSubstr("maxMixingWork"), HasSubstr("Roll d6 to get [1..6]")));
}

} // namespace
