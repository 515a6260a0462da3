#include "support/random_rolls.hpp"

#include <dice/expression.hpp>

#include <gmock/gmock.h>

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using TextPairs = std::vector<std::pair<std::string, std::string>>;

/// The roll that a message ends with.
std::string mendIn(const std::string& message) {
    const std::size_t at = message.find("write ");
    return at == std::string::npos ? "no mend in: " + message : message.substr(at + 6);
}

/// The mend in the error or the one hint that a text gets.
std::string mendOf(const std::string& text) {
    try {
        const std::vector<std::string> hints = dice::parse(text).getHints();
        return hints.size() == 1 ? mendIn(hints.front()) : std::to_string(hints.size()) + " hints";
    } catch (const dice::ParseError& error) {
        return mendIn(error.getReason());
    }
}

std::vector<std::int64_t> seededTotals(const std::string& text) {
    std::vector<std::int64_t> totals(100);
    dice::Rng rng(1);
    dice::parse(text).rollTotals(rng, totals);
    return totals;
}

TEST(Mends, PointProgramsToDevdiceRun) {
    const auto pointsThere = [](const char* text) {
        try {
            return dice::parse(text).toString().empty();
        } catch (const dice::ParseError& error) {
            return error.getReason().find("`devdice run") != std::string::npos;
        }
    };
    for (const char* text :
         {"output 3d6", "output", "Output[count 6 in 3d6] named \"x\"", "X: 2 output Xd6", "\\ note \\ output d6",
          "function: f { result: 1 }", "loop N over {1..3} {", "set \"explode depth\" to 3", "X: d6\noutput X"}) {
        EXPECT_TRUE(pointsThere(text)) << text;
    }
    for (const char* text : {"d6 # note: output", "d6[output] +", "d6 + # damage output", "outputs", "loop"}) {
        EXPECT_FALSE(pointsThere(text)) << text;
    }
}

TEST(Mends, NameWhatWasMeant) {
    const TextPairs mends{
        {"4d6-L", "4d6dl1"},
        {"2d20 - H + 3", "2d20dh1+3"},
        {"5d6-2L", "5d6dl2"},
        {"8k6", "8d6"},
        {"2W6+1w4", "2d6+d4"},
        {"k20", "d20"},
        {"3T6", "3d6"},
        {"6d10>=8!>=9", "6d10!>=9cs>=8"},
        {"6d10>7!", "6d10!cs>7"},
        {"3d6>3f1", "3d6cs>3f1"},
        {"6d10 t7", "6d10cs>=7"},
        {"6d10 t7 f1", "6d10cs>=7f<=1"},
        {"6d10 t8 ie10", "6d10!>=10cs>=8"},
        {"4d6 d1", "4d6dl1"},
        {"1d20cf1", "d20"},
        {"1d20cs>19cf<2+5", "d20+5"},
        {"6d10cs>=8df=1", "6d10cs>=8f1"},
        {"1@3d6", "3d6kh1"},
        {"2@3d6", "3d6kh2kl1"},
        {"1d20 keep watch", "d20 # keep watch"},
        {"/roll 1d20+5 for Initiative", "d20+5 # for Initiative"},
        {"2d6 Fire + 1d4 cold", "2d6[Fire]+d4 # cold"},
        {"1d20+5 adv", "2d20kh1+5"},
        {"4d6 drop lowest", "4d6dl1"},
        {"2d6x", "2d6!"},
        {"1d10x>=9", "d10!>=9"},
        {"2d6e6", "2d6!6"},
        {"8d6s", "8d6sort"},
        {"4d6s1", "4d6dl1"},
        {"[[1d4]]d6", "(d4)d6"},
        {"output [highest 3 of 4d6]", "4d6kh3"},
        {"sum largest 3 4d6", "4d6kh3"},
        {"count 7 < 5d10", "5d10cs>7"},
        {"d20+5 vs 15", "d20+5>=15"},
        {"!r d20 ! Stealth", "d20 # Stealth"},
        {"(3+3)d6>5", "(3+3)d6cs>5"},
        {"{5d6!!}>8", "{5d6!!}cs>8"},
        {"1d2d4", "(d2)d4"},
        {"(2d20)kh1", "2d20kh1"},
        {"1d20cs>19+5", "d20"},
        {"2d20kh1cs20", "2d20kh1"},
        {"(2d6)r1", "2d6r1"},
    };
    for (const auto& [typed, meant] : mends) {
        EXPECT_EQ(mendOf(typed), meant) << typed;
    }
    EXPECT_THAT([] { std::ignore = dice::parse("1d00").roll(); },
                testing::ThrowsMessage<dice::Error>(HasSubstr("write d100")));
}

TEST(Mends, ParseAndMeanWhatWasMeantForAnyDiceInAnyPlace) {
    const TextPairs suffixes{{"-L", "dl1"},
                             {"-H", "dh1"},
                             {" d1", "dl1"},
                             {" t3", "cs>=3"},
                             {">2!", "!cs>2"},
                             {">=2!>=4", "!>=4cs>=2"},
                             {"cs>2r1", "r1cs>2"},
                             {">2f1", "cs>2f1"},
                             {" ie4", "!>=4"},
                             {"x>3", "!>3"},
                             {"b2", "kh2"},
                             {" keep lowest 2", "kl2"},
                             {"sd", ""}};
    const TextPairs places{{"", ""}, {"", "+2"}, {"1 + (", ")*2"}, {"max(d4[Ünï], ", ") # Note"}, {"", " - 1 to hit"}};
    for (const char* rolled : {"3d4", "4D6", "12d10", "5d%"}) {
        for (const auto& [typed, meant] : suffixes) {
            for (const auto& [before, after] : places) {
                const auto placed = [&, &head = before](const std::string& suffix, const std::string& tail) {
                    return std::string(head).append(rolled).append(suffix).append(tail);
                };
                const std::string mend = mendOf(placed(typed, after));
                SCOPED_TRACE(placed(typed, after) + " gave " + mend);
                EXPECT_EQ(seededTotals(mend), seededTotals(placed(meant, after.substr(0, after.find(" to")))));
            }
        }
    }
}

TEST(Mends, AreLookedForInRollsOfUpTo200Bytes) {
    EXPECT_EQ(mendOf(std::string(195, ' ') + "4d6-L"), "4d6dl1");
    EXPECT_THAT(mendOf(std::string(196, ' ') + "4d6-L"), HasSubstr("name a value first"));
}

TEST(Hints, NameAPartThatCannotChangeTheResult) {
    const TextPairs hints{
        {"d20kh1", "leaves nothing out"}, {"4d6dl0", "takes no dice"},     {"2d6kh0", "no dice are left"},
        {"3d6!>6", "Roll20's > is >="},   {"2d6ro<1", "Roll20's < is <="}, {"4d6r7", "no die can meet"},
        {"2d6min1", "raises no die"},     {"2d6max6", "lowers no die"},    {"5d6cs>=7", "no die can meet"},
        {"5d6cs>=1", "every die passes"}, {"5d6cs6f0", "condition of f"},  {"d20+5>25", "never true"},
        {"d20+5>=6", "always true"},      {"6#4d6", "no dice are rolled"}};
    for (const auto& [typed, hint] : hints) {
        EXPECT_THAT(dice::parse(typed).getHints(), ElementsAre(HasSubstr(hint))) << typed;
    }
    for (const char* plain : {"4d6d1", "2d6!kh2", "d6!>=6", "d6!!min7", "d20+5>=25", "d20+5>=7", "d10cs>=8",
                              "2d20cs<=12", "(d4)d6kh3", "3d6!pr0", "1<2", "(2d6)ro<7", "d6! > 9"}) {
        EXPECT_THAT(dice::parse(plain).getHints(), IsEmpty()) << plain;
    }
    EXPECT_THAT(dice::parse("(n)d6kh1", {.constants = {{"n", 1}}}).getHints(), IsEmpty());
}

TEST(Hints, CallATestCertainOnlyIfItIs) {
    test::RandomRolls rolls(12);
    int certain = 0;
    for (int i = 0; i < 600; ++i) {
        const std::string text = "(" + rolls.next(1) + ")" + (i % 2 == 0 ? ">" : "<=") + std::to_string(i % 13 - 2);
        const dice::Expression roll = dice::parse(text);
        if (roll.getHints().empty() || !roll.getHints().back().starts_with(roll.toString() + " is ")) {
            continue;
        }
        const bool always = roll.getHints().back().find("always") != std::string::npos;
        try {
            EXPECT_THAT(seededTotals(text), testing::Each(always ? 1 : 0)) << text;
            ++certain;
        } catch (const dice::Error&) {
            continue; // some random rolls divide by zero or never stop
        }
    }
    EXPECT_GT(certain, 100);
}

TEST(Hints, NameAConstantThatIsGivenTwice) {
    const dice::Expression roll = dice::parse("str", {.constants = {{"str", 1}, {"STR", 2}}});
    EXPECT_EQ(roll.rollTotal(), 1);
    EXPECT_THAT(roll.getHints(), ElementsAre(HasSubstr("`str` is given twice")));
}

TEST(Comments, EndWithTheirLine) {
    const TextPairs texts{{"d20 # attack\n+ 5", "d20+5 # attack"},
                          {"d20 # a [b\r\n+ 5 # c\r\n", "d20+5 # a [b c"},
                          {"# first\rmax(d6[#1], # ) \n2)", "max(d6[#1], 2) # first )"},
                          {"d6 #", "d6"}};
    for (const auto& [typed, canonical] : texts) {
        EXPECT_EQ(dice::parse(typed).toString(), canonical);
    }
}

} // namespace
