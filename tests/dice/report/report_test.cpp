// dice::report as a library. tests/apps/stats covers the details of each format, through devdice.
#include <dice/report.hpp>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <iomanip>
#include <sstream>

namespace {

using dice::report::Content;
using dice::report::Options;
using dice::report::Report;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Report reportOf(const std::vector<std::string>& rolls, const Options& options = {}) {
    Report report(options);
    for (const std::string& roll : rolls) {
        report.add({roll}, dice::distribution(dice::parse(roll)));
    }
    return report;
}

std::string textOf(const Report& report, const dice::report::TextStyle& style = {}) {
    std::ostringstream out;
    report.writeText(out, style);
    return out.str();
}

std::string written(const Report& report, void (Report::*write)(std::ostream&) const) {
    std::ostringstream out;
    (report.*write)(out);
    return out.str();
}

TEST(Report, TheStyleDecidesWidthColourAndCharacters) {
    const Report report = reportOf({"2d2"}, {.content = Content::Outcomes});
    EXPECT_EQ(textOf(report, {.width = 14}), "2  25.00% ██\n3  50.00% ████\n4  25.00% ██\n");
    EXPECT_EQ(textOf(report, {.width = 12, .unicode = false}), "2  25.00% #\n3  50.00% ##\n4  25.00% #\n");
    EXPECT_THAT(textOf(report, {.colour = true}), HasSubstr("\x1b[36m█"));
    EXPECT_EQ(textOf(report, {.width = 0}), "2  25.00%\n3  50.00%\n4  25.00%\n");
}

TEST(Report, AResultNeedsNoExpression) {
    Report report;
    report.add({"loot\n"}, dice::Distribution({{1, 3}, {5, 1}}));
    const auto result = nlohmann::json::parse(written(report, &Report::writeJson))["results"][0];
    EXPECT_EQ(result["title"], "loot ");
    EXPECT_EQ(result["mean"], 2);
    EXPECT_FALSE(result.contains("expression"));
    EXPECT_EQ(written(report, &Report::writeCsv), "value,loot \n1,0.75\n5,0.25\n");
}

TEST(Report, ResultsThatShareANameGoByTheirParameters) {
    Report report({.content = Content::Summary});
    for (const int ones : {1, 3, 7}) {
        report.add({.name = "Hit", .parameters = {{"n", ones}}, .isTest = true},
                   dice::Distribution({{0, 1}, {1, ones}}));
    }
    EXPECT_EQ(textOf(report), "Hit\n\nChance of success\nn=1  50.00%\nn=3  75.00%\nn=7  87.50%\n");
}

TEST(Report, EveryContentCanBeWrittenWithAnyNumberOfResults) {
    for (const Content content : {Content::All, Content::Summary, Content::Outcomes}) {
        for (std::size_t count = 0; count <= 4; ++count) {
            const Report report = reportOf(std::vector<std::string>(count, "d6!"), {.content = content});
            const auto json = nlohmann::json::parse(written(report, &Report::writeJson));
            EXPECT_EQ(json["results"].size(), count);
            EXPECT_EQ(json.contains("comparison"), count == 2 && content != Content::Outcomes);
            EXPECT_EQ(textOf(report).empty(), count == 0);
            EXPECT_THAT(written(report, &Report::writeCsv), testing::EndsWith("\n"));
            EXPECT_THAT(written(report, &Report::writeSvg), testing::EndsWith("</svg>\n"));
        }
    }
}

TEST(Report, MentionsFlagsOnlyWhenAsked) {
    EXPECT_THAT(textOf(reportOf({"d20!"})), AllOf(HasSubstr("cut"), HasSubstr("folded"), Not(HasSubstr("--"))));
    EXPECT_THAT(textOf(reportOf({"d20!"}, {.mentionsFlags = true})), AllOf(HasSubstr("--depth"), HasSubstr("--csv")));
}

TEST(Report, IgnoresTheFormatFlagsOfTheStream) {
    const Report report = reportOf({"d20"});
    for (const auto write : {&Report::writeCsv, &Report::writeJson, &Report::writeSvg}) {
        std::ostringstream out;
        out << std::hex << std::setw(9999);
        (report.*write)(out);
        EXPECT_EQ(out.str(), written(report, write));
    }
}

TEST(Report, RoundsATinyChanceToTwoDigits) {
    for (const auto& [denominator, shown] :
         {std::pair{8'000'000, " 1.2e-5%"}, {10'020'000, " 1.0e-5%"}, {10'100'000, " 9.9e-6%"}}) {
        Report report;
        report.add({.name = "rare", .isTest = true}, dice::Distribution({{0, denominator - 1}, {1, 1}}));
        EXPECT_THAT(textOf(report), HasSubstr(shown));
    }
}

TEST(Simulate, CountsTheTotalsThatRollingGives) {
    const dice::Expression roll = dice::parse("4d6dl1");
    dice::Rng rng(1);
    std::vector<dice::Outcome> totals(1000);
    for (dice::Outcome& total : totals) {
        total = {roll.rollTotal(rng), 1};
    }
    rng = dice::Rng(1);
    EXPECT_EQ(dice::report::simulate(roll, totals.size(), rng), dice::Distribution(totals));
    EXPECT_THROW(std::ignore = dice::report::simulate(roll, 0), dice::Error);
    EXPECT_THROW(std::ignore = dice::report::simulate(roll, 9, rng, [](double) { return false; }), dice::Cancelled);
}

} // namespace
