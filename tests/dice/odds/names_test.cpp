// Joins of named pools, and the rewrites of `let`, against the brute-force twin.
#include "helpers.hpp"
#include "support/brute_force_odds.hpp"

#include <dice/rng.hpp>

namespace test {
namespace {

TEST(OddsOfNames, JoinAsDiceDo) {
    EXPECT_TRUE(oddsOf("let a = 3d6, b = 2d6 in {a+b}kh2") == oddsOf("5d6kh2"));
    EXPECT_TRUE(oddsOf("let a = 9d6!, b = 8d8 in {{a}kh2+b+d4}kh3") == oddsOf("{9d6!kh2+8d8+d4}kh3"));
}

TEST(OddsOfNames, AgreeWithTheTwinOnRandomReadings) {
    const std::vector<std::string> values{
        "d3",      "2d2",     "2d3kh1",   "d2!",     "d{-1,2}",       "(d2)d2", "0d4",
        "{d2+d3}", "{d2, 2}", "(d2-2)d2", "2d2min2", "repeat(2, d2)", "d3r1",   "(let z = d2 in z*z)d2"};
    const std::vector<std::string> readings{"max(a,b,c)",
                                            "min(c,a,b)",
                                            "(a+b+c)",
                                            "max(2,a,b,c)",
                                            "(d2+a+b+c-1)",
                                            "{a,b,c}kh2",
                                            "{a,b,c}ro1",
                                            "matches({a,b,c})",
                                            "(a+b+c-a)",
                                            "a",
                                            "{a+b}kh2",
                                            "{b+a}cs>1",
                                            "{a+b+c}dl1",
                                            "{a+a}kh3",
                                            "{a+d3!}kl2",
                                            "{{a}kh1+b}min2",
                                            "{{c}kh(d2)+b}kl1",
                                            "matches({a+b})",
                                            "repeat(2, {a+d2}kh1)",
                                            "{a}cs>=(d3)",
                                            "{b}kh(d2-b+b)",
                                            "matches(c, d2)",
                                            "repeat(2, {a}cs>(d2))",
                                            "({b}cs>(d2))ro0",
                                            "(if c > 9 then {a}kh(1/(d2-1)) else 1)",
                                            "(if d2 > 2 then {a+b}kh1 else 0)",
                                            "(let q = {a+b} in {q}kh1 - q)",
                                            "(let q = {a}dl1 in {q+c}kh1)",
                                            "{a}cs>({b+c}kl1)"};
    dice::Rng rng(12);
    const dice::Expression die = dice::parse("d1000000");
    const auto pick = [&](const std::vector<std::string>& from, std::size_t among) {
        return from[static_cast<std::size_t>(die.rollTotal(rng)) % among];
    };
    constexpr int count = 1500 / share;
    int agreed = 0;
    for (int i = 0; i < count; ++i) {
        std::string text;
        for (const char* start : {"let a = ", i % 2 == 0 ? ", b = " : " in let b = ", ", c = "}) {
            text += start + pick(values, values.size());
        }
        const std::size_t among = i % 3 == 0 ? 13 : readings.size(); // the first few are mostly those that pool
        text += " in " + pick(readings, among);
        text += i % 5 == 0 ? "" : " * 20 + " + pick(readings, among);
        const dice::Expression roll = dice::parse(text);
        EXPECT_EQ(dice::parse(roll.toString()).toString(), roll.toString());
        const Verdict verdict = compareWithTwin(roll, 1, 100'000);
        EXPECT_NE(verdict, Verdict::Differ) << text;
        agreed += verdict == Verdict::Agree ? 1 : 0;
    }
    EXPECT_GT(agreed, count * 6 / 10);
}

} // namespace
} // namespace test
