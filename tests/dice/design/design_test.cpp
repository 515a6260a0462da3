#include "twin.hpp"

#include "fit/design_limits.hpp"

#include <gmock/gmock.h>

namespace {

using testing::HasSubstr;

const dice::DesignOptions fewDice{.maxDice = 4};

std::string bestFor(const dice::DesignTarget& target, const dice::DesignOptions& options = fewDice) {
    return dice::design(target, options).fits.at(0).expression.toString();
}

dice::DesignTarget like(const std::string& roll) {
    return {.curves = {twin::oddsOf(roll)}};
}

std::string limitOf(const dice::DesignTarget& target, const dice::DesignOptions& options) {
    try {
        static_cast<void>(dice::design(target, options));
    } catch (const dice::LimitError& error) {
        return error.getLimit();
    }
    return "";
}

TEST(Design, WritesTheSameOddsInTheEasiestWay) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"4d6dl1+2", "4d6kh3+2"},     {"2d6-7", "d6-d6"},
        {"21-2d20kl1", "2d20kh1"},    {"d20+d4-5", "d20-d4"},
        {"d6r6+1", "d6r1"},           {"d4*10+d4*10", "2d4*10"},
        {"{d6,d8}kh1", "{d6+d8}kh1"}, {"12", "12"},
        {"(d10-1)*10+d10", "d100"},   {"30-d6!", "30-d6!"},
        {"d6*1000000", "d6*1000000"}, {"3d20dl1dh1", "3d20dh1dl1"}};
    for (const auto& [roll, easiest] : cases) {
        EXPECT_EQ(bestFor(like(roll)), easiest) << roll;
    }
}

TEST(Design, FindsExactOddsAmongAllEightDiceAndFinishes) {
    const dice::DesignTarget target = like("3d20kh1-2d6ro1+2d8kl1+d12");
    const dice::DesignResult result = dice::design(target);
    EXPECT_EQ(result.fits.at(0).odds, target.curves[0]);
    EXPECT_TRUE(result.isComplete);
}

TEST(Design, FindsAnAwkwardRollBehindRoundedPercentages) {
    const dice::Distribution odds = twin::oddsOf("6d6ro1kh3");
    std::vector<dice::Outcome> rounded;
    for (const auto& [value, chance] : twin::chancesOf(odds)) {
        rounded.push_back({value, std::lround(chance * 10000)});
    }
    EXPECT_EQ(bestFor({.curves = {dice::Distribution(rounded)}}, {.sizes = {4, 6, 8}}), "6d6ro1kh3");
}

TEST(Design, GivesWhatADesignerWouldChoose) {
    EXPECT_EQ(bestFor({.mean = 7}), "2d6");
    EXPECT_EQ(bestFor({.mean = 10.5, .standardDeviation = 3}), "3d6");
    EXPECT_EQ(bestFor({.chances = {{15, {}, 0.35}}}), "d20+1");
    EXPECT_EQ(bestFor({.range = dice::Range(1, 37)}), "4d10-3");
    EXPECT_EQ(bestFor({.range = dice::Range(7, 7)}), "7");
    EXPECT_EQ(bestFor({.range = dice::Range(1, 10), .chances = {{10, 10, 0.01}, {1, 1, 0.19}}}), "2d10kl1");
    EXPECT_EQ(bestFor({.range = dice::Range(1000, 6000)}), "d6*1000");
}

TEST(Design, OffersEasierRollsBesideTheBest) {
    const dice::DesignResult result = dice::design({.range = dice::Range(1, 20), .chances = {{15, {}, 0.35}}});
    ASSERT_FALSE(result.easier.empty());
    EXPECT_EQ(result.easier.back().expression.toString(), "d20");
}

TEST(Design, KeepsToTheTable) {
    const dice::DesignOptions options{.sizes = {7, 3}, .maxDice = 3, .plain = true, .limit = 100};
    const dice::DesignResult result = dice::design(like("4d6kh3"), options);
    EXPECT_EQ(result.fits.size(), 10U);
    for (const dice::Fit& fit : result.fits) {
        EXPECT_THAT(fit.expression.toString(), testing::MatchesRegex("([23]?d[37]\\+?)*-?[0-9]*"));
        EXPECT_LE(fit.expression.roll().dice.size(), 3U);
    }
}

TEST(Design, SaysWhyNoRollMeetsATarget) {
    const dice::Range range(1, 20);
    const std::vector<std::pair<dice::DesignTarget, std::string>> cases{
        {{.range = range, .mean = 25}, "mean between"},
        {{.range = range, .standardDeviation = 10}, "at most 9.5"},
        {{.range = range, .chances = {{21, {}, 0.1}}}, "never gives 21 or more"},
        {{.range = range, .chances = {{{}, 20, 0.5}}}, "always gives 20 or less"},
        {{.chances = {{15, {}, 0.6}, {10, {}, 0.3}}}, "which includes it"},
        {{.chances = {{15, {}, 0.6}, {3, 5, 0.6}}}, "more than 100%"},
        {{.range = dice::Range(1, 100'004)}, "covers [1..100004]"}};
    for (const auto& [target, reason] : cases) {
        const dice::DesignResult result = dice::design(target, fewDice);
        EXPECT_TRUE(result.fits.empty());
        EXPECT_THAT(result.whyNone, HasSubstr(reason));
    }
}

TEST(Design, RefusesWhatMakesNoSense) {
    for (const dice::DesignTarget& target : std::vector<dice::DesignTarget>{{},
                                                                            {.mean = std::nan("")},
                                                                            {.standardDeviation = -1},
                                                                            {.chances = {{1, {}, 1.5}}},
                                                                            {.chances = {{9, 7, 0.5}}}}) {
        EXPECT_THROW(bestFor(target), dice::Error);
    }
    for (const dice::DesignOptions& options :
         std::vector<dice::DesignOptions>{{.sizes = {}}, {.sizes = {1}}, {.maxDice = 0}, {.limit = 0}}) {
        EXPECT_THROW(bestFor({.mean = 7}, options), dice::Error);
    }
}

TEST(Design, EachLimitIsExact) {
    for (const int over : {0, 1}) {
        const auto expected = [&](const char* limit) { return over == 1 ? limit : ""; };
        const dice::DesignTarget seven{.mean = 7};
        EXPECT_EQ(limitOf({.mean = -1.0 * dice::detail::fit::maxDesignValue - over}, fewDice),
                  expected("maxDesignValue"));
        EXPECT_EQ(
            limitOf(like("d{0," + std::to_string(dice::detail::fit::maxDesignValue + over) + "}"), {.maxDice = 1}),
            expected("maxDesignValue"));
        EXPECT_EQ(limitOf(seven, {.sizes = {dice::detail::fit::maxDesignSize + over}}), expected("maxDesignSize"));
        EXPECT_EQ(limitOf(seven, {.sizes = {6}, .maxDice = dice::detail::fit::maxDesignDice + over}),
                  expected("maxDesignDice"));
        EXPECT_EQ(
            limitOf(seven, {.maxDice = 1, .limit = dice::detail::fit::maxDesignFits + static_cast<std::size_t>(over)}),
            expected("maxDesignFits"));
    }
}

TEST(Design, RefusesAListWhoseOddsWouldFillTheMemory) {
    const dice::DesignTarget target{.standardDeviation = 1e6};
    dice::DesignOptions options{.sizes = {1000}, .maxDice = 100, .plain = true, .limit = 27};
    // A search that passes the check goes on to compute exact odds, during which it reports a progress of 1.
    options.progress = [](double share) { return share < 1; };
    EXPECT_EQ(limitOf(target, options), "maxDesignBytes");
    options.limit = 26;
    EXPECT_THROW(limitOf(target, options), dice::Cancelled);
}

TEST(Design, ASearchCutShortSaysSoAndKeepsItsBest) {
    const dice::DesignResult result = dice::design(like("4d6kh3"), {.maxWork = 200'000});
    EXPECT_FALSE(result.isComplete);
    EXPECT_LT(result.fits.at(0).error, 0.1);
    EXPECT_EQ(limitOf({.range = dice::Range(1, 400)}, {.maxWork = 100}), "maxWork");
}

TEST(Design, AHostCanFollowAndCancel) {
    std::vector<double> shares;
    const auto stopAtThird = [&](double share) {
        shares.push_back(share);
        return shares.size() < 3;
    };
    EXPECT_THROW(bestFor(like("4d6kh3"), {.progress = stopAtThird}), dice::Cancelled);
    ASSERT_EQ(shares.size(), 3U);
    EXPECT_LT(shares[0], shares[2]);
}

TEST(ParseChance, ReadsEachForm) {
    const std::vector<std::tuple<std::string, std::string, double>> cases{{">=15:35%", "15 or more", 0.35},
                                                                          {" > 15 : 35 % ", "16 or more", 0.35},
                                                                          {"≤−2:0,5", "-2 or less", 0.5},
                                                                          {"<3:.1", "2 or less", 0.1},
                                                                          {"20:1/20", "20", 0.05},
                                                                          {"=1:100%", "1", 1},
                                                                          {"7..9:12.125%", "7 to 9", 0.12125},
                                                                          {"7-9:0", "7 to 9", 0},
                                                                          {"10+:25%", "10 or more", 0.25}};
    for (const auto& [text, totals, chance] : cases) {
        EXPECT_EQ(dice::parseChance(text).describeTotals(), totals) << text;
        EXPECT_EQ(dice::parseChance(text).chance, chance) << text;
    }
}

TEST(ParseChance, NamesTheFault) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {">=15", "a colon"},         {">=15:135%", "0% to 100%"},    {">=15:35", "add %"},
        {">=15:-1%", "0% to 100%"},  {">=x:5%", "before the colon"}, {">9223372036854775807:5%", "before the colon"},
        {":5%", "before the colon"}, {">=15:", "after the colon"},   {"1:1/0", "after the colon"}};
    for (const auto& [text, mend] : cases) {
        const auto parse = [&given = text] { static_cast<void>(dice::parseChance(given)); };
        EXPECT_THAT(parse, testing::ThrowsMessage<dice::Error>(HasSubstr(mend))) << text;
    }
}

} // namespace
