// Sends what dice::report writes to the terminal or to a file.
#pragma once

#include "common/program.hpp"
#include "common/streams.hpp"
#include "devdice/commands.hpp"

#include <dice/report.hpp>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <sstream>

namespace devdice {

/// The options for a bare chart, with no statistics.
inline dice::report::Options chartOnly() {
    return {.content = dice::report::Content::Outcomes, .mentionsFlags = true};
}

/// What stdout can show.
inline dice::report::TextStyle terminalStyle() {
    return {.width = app::terminalWidth(), .colour = app::usesColour(), .unicode = app::usesUnicode()};
}

/// Whether `--svg -` was given. The picture is then all that goes to stdout. Throws app::Failure if another flag
/// wants stdout too.
inline bool printsOnlySvg(const std::optional<std::string>& path, bool isStdoutTaken, const std::string& otherFlags) {
    if (path == "-" && isStdoutTaken) {
        throw app::Failure("--svg - takes standard output, so it does not go with " + otherFlags +
                           "; give --svg the name of a file");
    }
    return path == "-";
}

/// Throws app::Failure if the chart would be written over a file that the command reads.
inline void checkSvgSpares(const std::optional<std::string>& input, const std::optional<std::string>& svg) {
    if (std::error_code ignored; input && svg && std::filesystem::equivalent(*input, *svg, ignored)) {
        throw app::Failure("--svg would write over the file that is being read; give the chart another name");
    }
}

/// The path `-` is stdout. Throws app::Failure.
inline void saveSvg(const dice::report::Report& report, const std::string& path) {
    std::ostringstream svg;
    report.writeSvg(svg);
    path == "-" ? app::print(svg.str()) : app::writeFile(path, svg.str());
}

/// Throws app::Failure if the flags do not go together.
inline void checkReportFlags(const ReportArguments& arguments) {
    printsOnlySvg(arguments.svg, arguments.json || arguments.csv, "--json or --csv");
    if (arguments.plot == "" || arguments.against == "" || arguments.given == "") {
        throw app::Failure("--plot, --against and --given each need a word, as in --plot mean");
    }
    if (arguments.given && (arguments.plot || arguments.summary)) {
        throw app::Failure("--given shows a table of outcomes, so it does not go with --plot or --summary");
    }
}

inline dice::report::Options reportOptions(const ReportArguments& arguments, std::uint64_t simulatedRolls = 0) {
    using dice::report::Content;
    using dice::report::View;
    const View otherView = arguments.atMost ? View::AtMost : View::Exactly;
    return {.content = arguments.summary ? Content::Summary : Content::All,
            .view = arguments.atLeast ? View::AtLeast : otherView,
            .fractions = arguments.exact,
            .simulatedRolls = simulatedRolls,
            .mentionsFlags = true,
            .plot = arguments.plot.value_or(""),
            .against = arguments.against.value_or(""),
            .given = arguments.given.value_or("")};
}

/// Writes the report in the formats that the flags ask for.
inline void showReport(const dice::report::Report& report, const ReportArguments& arguments) {
    if (arguments.svg) {
        saveSvg(report, *arguments.svg);
    }
    if (arguments.json) {
        report.writeJson(app::out());
    } else if (arguments.csv) {
        report.writeCsv(app::out());
        std::ranges::for_each(report.getNotes(), app::printHint);
    } else if (arguments.svg != "-") {
        report.writeText(app::out(), terminalStyle());
    }
}

} // namespace devdice
