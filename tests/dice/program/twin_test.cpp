// Each fast method against a slow, obvious twin, on seeded small inputs.
#include "dice/program/shown.hpp"
#include "program/machine.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace {

using test::shown;

class ProgramPieces {
public:
    int between(int low, int high) { return low + static_cast<int>(random_() % static_cast<unsigned>(high - low + 1)); }
    std::string oneOf(std::initializer_list<std::string_view> choices) {
        return std::string(*(choices.begin() + random_() % choices.size()));
    }
    std::string sequence(int low, int high) {
        std::string text = "{" + std::to_string(between(low, high));
        for (int more = between(0, 3); more > 0; --more) {
            text += "," + std::to_string(between(low, high));
        }
        return text + "}";
    }
    std::string pool() {
        const int count = between(1, 4);
        return std::to_string(count) + "d" + sequence(-2, 4);
    }
    std::string order() { return oneOf({"", R"(set "position order" to "lowest first" )"}); }
    /// The form with each `%` replaced by the next of what `make` gives.
    template <class Make>
    std::string filled(const std::string& form, const Make& make) {
        std::string text;
        for (const char letter : form) {
            text += letter == '%' ? make() : std::string(1, letter);
        }
        return text;
    }
    std::string expression(int depth) {
        if (depth == 0) {
            return oneOf({"1", "2", "A", "B", "N", "d2", "d3", "2d2", "{1,2}", "S", "#S"});
        }
        return filled(oneOf({"(%+%)", "(%-%)", "(%>%)", "[f %]", "[f %]", "[g %]", "[g %]", "{%,%}", "1@(%)",
                             "[explode %]", "[highest of % and %]", "%"}),
                      [&] { return expression(depth - 1); });
    }
    std::string body() {
        const std::string first = oneOf({"A: % ", "B: % ", "S: {S, 1} ", "S: {N, S} ", "if #S > 2 { A: % } ", ""});
        return filled(first + "if N = 1 { result: % } result: %", [&] { return expression(between(0, 2)); });
    }

private:
    std::mt19937 random_{13}; // its numbers are the same everywhere
};

/// The built-in functions and the operators on dice, written in the language so that they visit every roll.
constexpr std::string_view slowFunctions = R"(
    function: count V:s among S:s { C: 0 loop A over V { loop B over S { C: C + (A = B) } } result: C }
    function: S:s has N:n { result: (S = N) > 0 }
    function: P:s at S:s { result: P@S }
    function: ranks A:n to B:n of S:s and T:s {
        ALL: {S, T}
        if 1@[sort {1, 2}] = 1 { result: {A..B}@[reverse [sort ALL]] }
        result: {A..B}@[sort ALL]
    }
    function: larger A:n or B:n { if A > B { result: A } result: B }
    function: size N:n { result: [larger N or -N] }
    function: sum S:s { result: S + 0 }
    function: N:n times D:d { result: NdD }
    function: burst N:n of D:d left L:n {
        if L > 0 & N = [maximum of D] { result: N + [burst D of D left L - 1] }
        result: N
    }
)";

TEST(ProgramTwin, FastMethodsAgreeWithVisitingEveryRoll) {
    ProgramPieces pieces;
    for (int round = 0; round < 150; ++round) {
        std::string start = std::string(slowFunctions) + pieces.order();
        start += "P: " + pieces.pool();
        start += " Q: " + pieces.pool();
        start += " V: " + pieces.sequence(0, 5);
        start += " K: " + std::to_string(pieces.between(0, 5));
        const std::string op = pieces.oneOf({"+", "-", "*", "/", "&", "|", "=", "!=", "<", "<=", ">", ">="});
        start += " function: A:n with B:n { result: A " + op + " B } output ";
        for (const auto& [fast, slow] : std::initializer_list<std::pair<std::string, std::string>>{
                 {"[count V in P]", "[count V among P]"},
                 {"[count P in V]", "[count P among V]"},
                 {"[count P in Q]", "[count P among Q]"},
                 {"[P contains Q]", "[P has Q]"},
                 {"V@P", "[V at P]"},
                 {"[highest K of P]", "[ranks 1 to K of P and {}]"},
                 {"[lowest K of P and Q]", "[ranks #P + #Q - K + 1 to 99 of P and Q]"},
                 {"[middle K of P]", "[ranks 1 + (#P - K) / 2 to K + (#P - K) / 2 of P and {}]"},
                 {"[highest of P and Q]", "[larger P or Q]"},
                 {"[absolute P]", "[size P]"},
                 {"[sort P]", "[sum P]"},
                 {"PdQ", "[P times Q]"},
                 {"[explode P]", "[burst P of P left 2]"},
                 {"P " + op + " Q", "[P with Q]"},
             }) {
            ASSERT_EQ(shown(start + fast), shown(start + slow)) << start << fast;
        }
    }
}

TEST(ProgramTwin, SortedRollsWeighWhatOrderedRollsDo) {
    ProgramPieces pieces;
    for (int round = 0; round < 40; ++round) {
        std::string start = pieces.order();
        start += "D: d" + pieces.sequence(0, 9);
        start += " function: code S:s { result: 1000*1@S + 100*2@S + 10*3@S + 4@S } "
                 "function: A:n B:n C:n E:n { result: [code [sort {A, B, C, E}]] } output ";
        ASSERT_EQ(shown(start + "[code 4dD]"), shown(start + "[D D D D]")) << start;
    }
    // The first total just fits a word, and the others do not.
    for (const std::string pool : {"63d2", "64d2", "30d{1:5, 2:2, 7}"}) {
        EXPECT_EQ(shown("function: f S:s { result: S } output [f " + pool + "]"), shown("output " + pool)) << pool;
    }
}

TEST(ProgramTwin, ShortcutsChangeNoResult) {
    using namespace dice::detail::program;
    ProgramPieces pieces;
    int compared = 0;
    for (int round = 0; round < 300; ++round) {
        std::string text = "A: 1 B: 2 N: 3 S: {} function: f N:n { " + pieces.body();
        text += " } function: g N:s { " + pieces.body() + " } loop I over {2, 3, 1, 3} { ";
        text += pieces.oneOf({"A: I", "B: I", "S: {S, I}", "set \"explode depth\" to I", ""});
        text += " set \"maximum function depth\" to I output " + pieces.expression(2) + " output [f d3] }";
        const dice::ProgramOptions options{.maxWork = 5'000'000};
        std::string slow;
        try {
            slow = shown(runText(text, options, Shortcuts::Off));
        } catch (const dice::LimitError&) {
            continue;
        }
        ASSERT_EQ(shown(text), slow) << text;
        ++compared;
    }
    EXPECT_GT(compared, 200);
}

void expectTwelveDigits(const dice::ProgramOutput& rounded, const dice::Distribution& exact) {
    ASSERT_FALSE(rounded.distribution);
    ASSERT_TRUE(std::ranges::equal(rounded.values, exact.getValues()));
    const std::vector<double> chances = exact.probabilities();
    for (std::size_t i = 0; i < chances.size(); ++i) {
        ASSERT_NEAR(rounded.probabilities[i], chances[i], 1e-13 * chances[i]) << rounded.values[i];
    }
}

TEST(ProgramTwin, RoundedOddsKeepTwelveDigitsAndEveryValue) {
    for (const std::string roll : {"200dD", "201d(2*D) - d4", "[absolute 200d(D-2)]", "151d(1@45d3)"}) {
        const std::string text = "D: 1@20d3 output " + roll;
        const auto exact = dice::runProgram(text);
        const auto rounded = dice::runProgram(text, {.maxMemory = 800'000});
        expectTwelveDigits(rounded[0], exact[0].distribution.value());
    }
}

TEST(ProgramTwin, LargeSumsOfPlainDiceAreRoundedAsTheyAreComputed) {
    for (const std::string text : {"output 2501d3", "output 1500d{0, 2:7, 6}"}) {
        const auto rounded = dice::runProgram(text, {.maxMemory = std::size_t{3} << 20U});
        expectTwelveDigits(rounded[0], dice::runProgram(text)[0].distribution.value());
    }
}

TEST(ProgramTwin, RepeatedSquaringIsRoundedRatherThanRefused) {
    const auto outputs = dice::runProgram(
        "D: d{0, 1:999999} loop N over {1..29} { D: D*D if N = 5 | N = 29 { output D } } output D < 2");
    EXPECT_TRUE(outputs[0].distribution);
    ASSERT_EQ(outputs[1].values, (std::vector<std::int64_t>{0, 1}));
    const double chance = std::exp(std::ldexp(std::log1p(-1e-6), 29)); // about 7e-234
    EXPECT_NEAR(outputs[1].probabilities[1] / chance, 1, 1e-12);
    EXPECT_EQ(shown(std::vector{outputs[2]}), "1");
}

} // namespace
