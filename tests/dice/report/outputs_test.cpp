// Reports of a program's outputs, which may be empty, approximate or very many.
#include <dice/program.hpp>
#include <dice/report.hpp>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace {

using dice::ProgramOutput;
using dice::report::Content;
using dice::report::Report;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

ProgramOutput exactOutput(const std::string& name, const std::string& roll) {
    return {name, dice::distribution(dice::parse(roll)), {}, {}};
}

ProgramOutput emptyOutput() {
    return {"void", {}, {}, {}};
}

ProgramOutput roundedOutput() {
    return {"near", {}, {1, 2, 9}, {1 / 3.0, 2 / 3.0, 0}};
}

struct Written {
    explicit Written(const std::vector<ProgramOutput>& outputs, const dice::report::Options& options = {}) {
        Report report(options);
        for (const ProgramOutput& output : outputs) {
            report.add(output);
        }
        std::ostringstream out;
        report.writeText(out);
        text = out.str();
        out.str("");
        report.writeCsv(out);
        csv = out.str();
        out.str("");
        report.writeSvg(out);
        svg = out.str();
        out.str("");
        report.writeJson(out);
        json = nlohmann::json::parse(out.str());
    }

    std::string text;
    std::string csv;
    std::string svg;
    nlohmann::json json;
};

TEST(ProgramOutputs, ThatAreEmptyHaveNoFigures) {
    const Written alone({emptyOutput()});
    EXPECT_EQ(alone.json, nlohmann::json::parse(R"({"results": [{"title": "void", "min": null, "max": null,
        "mean": null, "sd": null, "median": null, "mode": null, "truncated": false, "denominator": "0",
        "outcomes": []}]})"));
    EXPECT_THAT(alone.text, HasSubstr("empty die"));
    EXPECT_THAT(alone.svg, HasSubstr("empty die"));

    const Written pair({emptyOutput(), exactOutput("coin", "d2")});
    EXPECT_EQ(pair.csv, "value,void,coin\n1,,0.5\n2,,0.5\n");
    EXPECT_FALSE(pair.json.contains("comparison"));
    EXPECT_THAT(Written({emptyOutput()}, {.content = Content::Summary}).csv, testing::EndsWith("\nvoid,,,,,,\n"));
}

TEST(ProgramOutputs, ThatAreApproximateHaveNoWeightsOrFractions) {
    const Written written({roundedOutput(), exactOutput("coin", "d2")}, {.fractions = true});
    const nlohmann::json& near = written.json["results"][0];
    EXPECT_EQ(near["exact"], false);
    EXPECT_EQ(near["max"], 9);
    EXPECT_EQ(near["outcomes"][0], nlohmann::json::parse(R"({"value": 1, "probability": 0.333333333333})"));
    EXPECT_FALSE(near.contains("denominator") || near.contains("exact_mean"));
    EXPECT_FALSE(written.json["comparison"].contains("exact_less"));
    EXPECT_EQ(written.json["results"][1]["exact_mean"], "3/2");
    EXPECT_EQ(written.csv, "value,near (approximate),coin\n1,0.333333333333,1/2\n2,0.666666666667,1/2\n9,0,0\n");
    EXPECT_THAT(written.text, AllOf(HasSubstr("approximate"), HasSubstr("<1e-298%"), HasSubstr("50.00% 1/2")));
    EXPECT_THAT(written.svg, HasSubstr("approximate"));
    EXPECT_THROW(Report().add({"short", {}, {1, 2}, {1}}), dice::Error);
}

TEST(ProgramOutputs, OfEveryKindGoTogetherInEveryView) {
    using dice::report::View;
    for (const Content content : {Content::All, Content::Summary, Content::Outcomes}) {
        for (const View view : {View::Exactly, View::AtLeast, View::AtMost}) {
            const Written written({emptyOutput(), roundedOutput(), exactOutput("coin", "d2")}, {content, view});
            for (const std::string& format : {written.text, written.csv, written.svg, written.json.dump()}) {
                EXPECT_THAT(format, AllOf(HasSubstr("void"), HasSubstr("near"), HasSubstr("coin")));
            }
        }
    }
}

TEST(ProgramOutputs, ShareAChartOnlyIfNoneLosesDetail) {
    EXPECT_THAT(Written({exactOutput("a", "d4"), exactOutput("b", "d6")}).text,
                testing::ContainsRegex("\n1  25.00% [^\n]* 16.67%"));
    EXPECT_THAT(Written({exactOutput("a", "d4"), exactOutput("b", "d500")}).text, HasSubstr("\na\n1  25.00%"));
}

TEST(ProgramOutputs, ThatAreAllYesOrNoGetOneBarEach) {
    const Written written({exactOutput("easy", "d4>1"), exactOutput("hard", "d4>3"), exactOutput("never", "0")});
    EXPECT_THAT(written.text,
                testing::ContainsRegex("Chance of 1\neasy   75.00% [^\n]*\nhard   25.00% [^\n]*\nnever      0%"));
    EXPECT_THAT(written.svg, AllOf(HasSubstr("Chance of 1"), HasSubstr("75.00%")));
    EXPECT_FALSE(written.json["results"][0].contains("success"));
}

TEST(ProgramOutputs, KeepTheirNamesAndAreToldApart) {
    const Written written(std::vector(200, exactOutput(" =a\t<b>", "d4")));
    EXPECT_EQ(written.json["results"][199]["title"], " =a\t<b>");
    EXPECT_THAT(written.csv, testing::StartsWith("value,' =a <b>,"));
    EXPECT_THAT(written.text, HasSubstr("\n =a <b> (200)\n1  25.00%"));
    EXPECT_THAT(written.svg, AllOf(HasSubstr("=a &#60;b&#62; (200)"), HasSubstr("mean 2.5"), Not(HasSubstr("<b>"))));
}

} // namespace
