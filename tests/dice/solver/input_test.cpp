#include <dice/input.hpp>

#include "input/typed_text.hpp"

#include <gmock/gmock.h>

#include <sstream>

namespace {

using testing::HasSubstr;

std::string rangeOrMessage(std::string_view text) {
    try {
        return dice::parseRange(text).toString();
    } catch (const dice::RangeError& error) {
        return error.what();
    }
}

TEST(ParseRange, ReadsEverySpelling) {
    for (const char* text :
         {"[5..15]", "5..15",   "[5,15]",  "5, 15",          "5-15",    "5 - 15",           "5–15",
          "5 to 15", "5TO15",   "15..5",   " [ 5 .. 15 ]\r", "(4..16)", "(4,15]",           "[5-16)",
          "(16..5]", "[15..4)", "+5..+15", "005-015",        "[5..15",  "5\u00A0—\u00A015", "\uFEFF5..15"}) {
        EXPECT_EQ(rangeOrMessage(text), "[5..15]") << text;
    }
    for (const char* text : {"[-10--5]", "-10..-5", "-5,-10", "-10 - -5", "−10–−5", "-10 to -5", "(-11--4)"}) {
        EXPECT_EQ(rangeOrMessage(text), "[-10..-5]") << text;
    }
    EXPECT_EQ(rangeOrMessage("-10-5"), "[-10..5]");
    EXPECT_EQ(rangeOrMessage("5--10"), "[-10..5]");
    EXPECT_EQ(rangeOrMessage("(6..8)"), "[7..7]");
}

TEST(ParseRange, NamesTheEndThatIsWrong) {
    using enum dice::RangeFault;
    const std::string both = "Invalid minimum! Invalid maximum! Discarding whole entry!\n";
    const std::vector<std::tuple<std::string, dice::RangeFault, std::string>> cases{
        {"[n..38]", Minimum, "Invalid minimum! Discarding the 38 maximum.\n`n` is not a whole number"},
        {"[5..n]", Maximum, "Invalid maximum! Discarding the 5 minimum.\n`n` is not a whole number"},
        {"1.5..6", Minimum, "Invalid minimum! Discarding the 6 maximum.\n`1.5` is a decimal"},
        {"-1-6.0", Maximum, "Invalid maximum! Discarding the -1 minimum.\n`6.0` is a decimal"},
        {"top-5", Minimum, "Invalid minimum! Discarding the 5 maximum.\n`top`"},
        {"7", Maximum, "Invalid maximum! Discarding the 7 minimum.\nA number is missing."},
        {"1..2..3", Maximum, "Invalid maximum! Discarding the 1 minimum.\n"},
        {"1..1e3", Maximum, "Invalid maximum! Discarding the 1 minimum.\n"},
        {"1-1,000", Minimum, "Invalid minimum!"},
        {"\xFF..3", Minimum, "Invalid minimum! Discarding the 3 maximum.\n`\uFFFD`"},
        {"[m..M]", BothEnds, both},
        {"1,000-2,000", BothEnds, both},
        {"", BothEnds, both},
        {"(", BothEnds, both},
        {"[]", BothEnds, both},
        {"(4..5)", Empty, "That range is empty!\n"},
        {"[5..5)", Empty, "That range is empty!\n"},
    };
    for (const auto& [text, fault, start] : cases) {
        EXPECT_THAT([&typed = text] { return dice::parseRange(typed); },
                    testing::Throws<dice::RangeError>(testing::Property(&dice::RangeError::getFault, fault)))
            << text;
        EXPECT_THAT(rangeOrMessage(text), testing::AllOf(testing::StartsWith(start), HasSubstr("Type "))) << text;
    }
}

TEST(ParseRange, TakesEndsUpToTheLimit) {
    EXPECT_EQ(dice::parseRange("-1000000000000000000..1000000000000000000").getWidth(), 2 * dice::maxRangeEnd);
    for (const char* text : {"1..1000000000000000001", "-1000000000000000001..1", "1..99999999999999999999999"}) {
        EXPECT_THAT(rangeOrMessage(text), HasSubstr("within 10^18 of zero")) << text;
    }
}

TEST(ParseSizes, ReadsListsAsPeopleTypeThem) {
    for (const char* text : {"4,6,30", "30, 4, 6, 4", "d4 D6 d30", "[4,6,30]", "4,6,30,\r"}) {
        EXPECT_THAT(dice::parseSizes(text), testing::ElementsAre(4, 6, 30)) << text;
    }
}

TEST(ParseSizes, SaysWhatIsWrong) {
    for (const auto& [text, reason] : {std::pair{"", "empty"},
                                       {"4,1", "at least 2 faces"},
                                       {"-6", "at least 2 faces"},
                                       {"4.5", "`4.5` is not a die size"},
                                       {"d", "`d` is not a die size"},
                                       {"2d6", "`2d6` is not a die size"},
                                       {"4294967302", "maxListedSize"},
                                       {"99999999999999999999", "maxListedSize"}}) {
        EXPECT_THAT([typed = text] { return dice::parseSizes(typed); },
                    testing::ThrowsMessage<dice::Error>(HasSubstr(reason)));
    }
}

struct Typed {
    explicit Typed(const std::string& lines) : in(lines) {}

    std::istringstream in;
    std::ostringstream out;
};

TEST(AskYesNo, RepeatsUntilAWordStartsWithYOrN) {
    Typed user("maybe\n\n\xC3\n  Yep\r\nNever");
    EXPECT_EQ(dice::askYesNo(user.in, user.out, "? "), true);
    EXPECT_EQ(user.out.str(), "? Please answer yes or no.\n? Please answer yes or no.\n? Please answer yes or no.\n? ");
    EXPECT_EQ(dice::askYesNo(user.in, user.out, "? "), false);
    EXPECT_EQ(dice::askYesNo(user.in, user.out, "? "), std::nullopt);
}

TEST(AskInteger, TakesTheDefaultOnEnterAndGivesReasons) {
    Typed user("\r\nten\n2.5\n9223372036854775808\n3 4\n-12\r\n");
    EXPECT_EQ(dice::askInteger(user.in, user.out, "How many? ", 10), 10);
    EXPECT_EQ(user.out.str(), "How many? [10] ");
    EXPECT_EQ(dice::askInteger(user.in, user.out, "How many? ", 10), -12);
    for (const char* reason : {"`ten` is not a whole", "`2.5` is a decimal", "too far from zero", "`3 4` is not"}) {
        EXPECT_THAT(user.out.str(), HasSubstr(reason));
    }
    EXPECT_EQ(dice::askInteger(user.in, user.out, "How many? ", 10), std::nullopt);
}

TEST(AskRange, AsksAgainAfterAMistake) {
    Typed user("[5..n]\n15 to 5\nwrong");
    EXPECT_EQ(dice::askRange(user.in, user.out), dice::Range(5, 15));
    EXPECT_THAT(user.out.str(), testing::MatchesRegex("Enter your desired range: Invalid maximum!.*range: "));
    EXPECT_EQ(dice::askRange(user.in, user.out), std::nullopt);
}

TEST(Questions, TakeALineUpToTheLimit) {
    Typed user(std::string(dice::detail::input::maxAnswerBytes + 1, 'y') + '\n' +
               std::string(dice::detail::input::maxAnswerBytes, 'n') + '\n');
    EXPECT_EQ(dice::askYesNo(user.in, user.out, ""), false);
    EXPECT_EQ(user.out.str(), "That line is over 4096 bytes. Type a shorter answer.\n");
}

} // namespace
