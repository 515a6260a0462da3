// The chance of each value of one or more distributions, drawn as text or as SVG.
#pragma once

#include "report/numbers.hpp"
#include "report/text_writer.hpp"

#include <dice/report.hpp>

#include <string>
#include <vector>

namespace dice::detail::report {

using dice::report::View;

struct Chart {
    std::vector<Distribution> series; ///< To be drawn, a chart needs at least one.
    std::vector<std::string> titles;  ///< One for each series.
    View view = View::Exactly;
    Precision precision = Precision::Rounded;
};

/// Writes bars that fit the width, with several series side by side. If values had to share a row, a last paragraph
/// says so, and ends with `advice`.
void writeTextChart(TextWriter& out, const Chart& chart, std::string_view advice);

/// Whether the text chart would have all its series in one row of columns, and fold no values but those of the tails.
bool fitsSideBySide(TextWriter& out, const Chart& chart);

/// Writes the chart with axes and a legend. The heading, which may be empty, goes above it, and the notes below.
void writeSvgChart(std::ostream& out, const Chart& chart, std::string_view heading,
                   const std::vector<std::string>& notes);

/// What a view shows, for a heading or an axis.
constexpr const char* describe(View view) {
    if (view == View::Exactly) {
        return "Chance";
    }
    return view == View::AtLeast ? "Chance of at least this value" : "Chance of at most this value";
}

} // namespace dice::detail::report
