// A summary, or a list of tests, is drawn with a row for each result, and so is a program with too many outputs to
// tell their curves apart. Any other numbers are drawn as their chart. Named and joint outcomes get pictures of their
// own, one below the other.
#include "report/axes.hpp"
#include "report/canvas.hpp"
#include "report/family.hpp"
#include "report/outcome_tables.hpp"
#include "report/results.hpp"
#include "support/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace dice::detail::report {
namespace {

/// As many as there are colours.
constexpr std::size_t mostStackedNames = 7;

constexpr double rowHeight = 26;
constexpr double boxHeight = 14;
constexpr double rightOfRows = Canvas::width - 190;

bool showsSuccess(const Results& results) {
    return results.isAllTests() || results.isAllYesOrNo();
}

bool hasRowForEach(const Results& results) {
    const bool isCrowded = results.isProgram() && results.entries.size() > maxPlotLines;
    return results.isSummary() || showsSuccess(results) || (isCrowded && results.hasStatistics());
}

void drawSuccesses(Canvas& canvas, const Results& results) {
    RowFrame frame(canvas, results.getShortTitles(), 0, 100, rightOfRows);
    for (std::size_t row = 0; row < results.entries.size(); ++row) {
        const mpq_class& chance = results.entries[row].statistics->mean;
        const double y = frame.addRow(row, rowHeight);
        frame.drawSpan(0, 100, y, boxHeight, Canvas::faintInk);
        frame.drawSpan(0, 100 * toDouble(chance), y, boxHeight, colourOfSeries(0));
        canvas.drawText({rightOfRows + 16, y}, formatPercent(chance, results.getPrecision()));
    }
    frame.drawAxis(results.isProgram() ? "Chance of 1" : "Chance of success", "%");
}

void drawSpread(Canvas& canvas, RowFrame& frame, const Statistics& statistics, double y) {
    const double mean = toDouble(statistics.mean);
    const double deviation = statistics.standardDeviation;
    canvas.drawLine(
        {{frame.xOf(static_cast<double>(statistics.min)), y}, {frame.xOf(static_cast<double>(statistics.max)), y}},
        colourOfSeries(0), 2);
    frame.drawSpan(mean - deviation, mean + deviation, y, boxHeight, "#9fcbe8");
    canvas.drawDot({frame.xOf(mean), y}, 4, colourOfSeries(0), fmt::format("{}..{}", statistics.min, statistics.max));
    canvas.drawText({rightOfRows + 16, y}, fmt::format("mean {:.4g}, sd {:.3g}", mean, deviation));
}

void drawSpreads(Canvas& canvas, const Results& results) {
    double low = std::numeric_limits<double>::max();
    double high = -low;
    for (const Entry& entry : results.entries) {
        if (entry.statistics) {
            low = std::min(low, static_cast<double>(entry.statistics->min));
            high = std::max(high, static_cast<double>(entry.statistics->max));
        }
    }
    high = std::max(high, low + std::max(1.0, std::abs(low) * 1e-9));
    RowFrame frame(canvas, results.getShortTitles(), low, high, rightOfRows);
    for (std::size_t row = 0; row < results.entries.size(); ++row) {
        const double y = frame.addRow(row, rowHeight);
        if (const std::optional<Statistics>& statistics = results.entries[row].statistics) {
            drawSpread(canvas, frame, *statistics, y);
        } else {
            canvas.drawText({rightOfRows + 16, y}, "no outcomes");
        }
    }
    frame.drawAxis("Value", "");
    canvas.addNote("Line: minimum to maximum. Box: one standard deviation either side of the mean. Dot: mean.");
}

void drawNumeric(Canvas& canvas, const Results& results) {
    if (std::ranges::all_of(results.entries, &Entry::isEmpty)) {
        return;
    }
    if (const std::string heading = results.getHeading(); !heading.empty()) {
        canvas.addHeading(heading);
    }
    if (hasRowForEach(results)) {
        showsSuccess(results) ? drawSuccesses(canvas, results) : drawSpreads(canvas, results);
    } else {
        drawChart(canvas, results.getChart());
    }
    const bool sharesNames = results.sharesNames();
    for (const Entry& entry : results.entries) {
        if (!entry.names.empty() && (!sharesNames || &entry == &results.entries.front())) {
            canvas.addNote((sharesNames ? "" : "In " + entry.label.getTitle() + ", ") + listNames(entry.names) + ".");
        }
    }
}

void drawChanceList(Canvas& canvas, const ChanceList& list, Precision precision) {
    const double height = list.titles.size() > 12 ? 20 : 32;
    const double longest = 100 * toDouble(std::ranges::max(list.chances));
    RowFrame frame(canvas, list.titles, 0, std::max(longest, 1e-9), Canvas::width - 100);
    canvas.extend(6);
    for (std::size_t row = 0; row < list.titles.size(); ++row) {
        const mpq_class& chance = list.chances[row];
        const double y = frame.addRow(row, height);
        frame.drawSpan(0, 100 * toDouble(chance), y, 0.75 * height, colourOfSeries(0), formatChance(chance, precision));
        canvas.drawText({frame.xOf(100 * toDouble(chance)) + 8, y}, formatPercent(chance, precision));
    }
    canvas.extend(6);
}

/// Each row of the table is one bar, cut into a piece for each column.
void drawStackedBars(Canvas& canvas, const CrossTable& table) {
    drawLegend(canvas, table.columns.labels, 11);
    canvas.extend(8);
    RowFrame frame(canvas, table.rows.labels, 0, 100, Canvas::width - 40);
    for (std::size_t row = 0; row < table.cells.size(); ++row) {
        const double y = frame.addRow(row, 30);
        double from = 0;
        for (std::size_t column = 0; column < table.cells[row].size(); ++column) {
            const Cell& cell = table.cells[row][column];
            const double to = from + (100 * toDouble(*cell.figure));
            frame.drawSpan(from, to, y, 24, colourOfSeries(column),
                           table.columns.labels[column] + ": " + cell.format());
            std::string text = formatPercent(*cell.figure, cell.precision);
            const auto fits = [&] { return widthOfText(text) + 6 < frame.xOf(to) - frame.xOf(from); };
            text = fits() ? text : fmt::format("{}%", std::lround(to - from));
            if (fits()) {
                canvas.drawTextOn(colourOfSeries(column), {frame.xOf((from + to) / 2), y}, text);
            }
            from = to;
        }
    }
    frame.drawAxis(table.caption, "%");
}

void drawCategorical(Canvas& canvas, const Results& results) {
    const Chart chart = results.getChart();
    if (chart.series.size() == 1) {
        const ChanceList list = listCategories(chart);
        canvas.addHeading(chart.titles.front());
        if (chart.view != View::Exactly) {
            canvas.addCaption(list.caption);
        }
        drawChanceList(canvas, list, chart.precision);
    } else if (const CrossTable table = tabulateCategories(chart);
               chart.view == View::Exactly && chart.names.size() <= mostStackedNames) {
        drawStackedBars(canvas, table);
    } else {
        canvas.addHeading(table.caption);
        drawHeatMap(canvas, table);
    }
}

void drawSections(Canvas& canvas, const Results& results);

void drawJoint(Canvas& canvas, const Results& results) {
    const Entry& joint = results.entries.front();
    const auto addNote = [&](const std::string& note) {
        if (!note.empty()) {
            canvas.addNote(note);
        }
    };
    canvas.addHeading(joint.label.name);
    if (results.isSummary() || !hasTables(joint)) {
        drawSections(canvas, results.getParts(joint, results.options.content));
    }
    if (results.isSummary()) {
        return;
    }
    if (hasTables(joint)) {
        for (const CrossTable& table : tabulateJoint(joint, results)) {
            canvas.addCaption(table.caption);
            drawHeatMap(canvas, table);
            addNote(table.note);
        }
    } else {
        const ChanceList list = listTuples(joint, results);
        canvas.addCaption(list.caption);
        drawChanceList(canvas, list, results.getPrecision());
        addNote(list.note);
    }
}

void drawSections(Canvas& canvas, const Results& results) {
    if (results.isAllNumeric()) {
        drawNumeric(canvas, results);
        return;
    }
    const std::vector<Results> sections = results.getSections();
    for (const Results& section : sections) {
        canvas.extend(&section == &sections.front() ? 0 : Canvas::lineHeight);
        switch (section.entries.front().kind) {
        case Kind::Numeric:
            drawNumeric(canvas, section);
            break;
        case Kind::Categorical:
            drawCategorical(canvas, section);
            break;
        case Kind::Joint:
            drawJoint(canvas, section);
            break;
        }
    }
}

/// What a screen reader says of the picture.
std::string describePicture(const Results& results) {
    if (std::ranges::all_of(results.entries, &Entry::isEmpty)) {
        return "No results";
    }
    if (results.isAllNumeric() && hasRowForEach(results)) {
        return showsSuccess(results) ? "The chance of success of each roll" : "The range, mean and spread of each roll";
    }
    const auto titles = results.isAllNumeric() ? results.getChart().titles : results.getShortTitles();
    return "The odds of " + support::join(titles, ", ", " and ");
}

} // namespace
} // namespace dice::detail::report

void dice::report::Report::writeSvg(std::ostream& out) const {
    using namespace detail::report;
    results_->checkGiven();
    const bool isPlot = results_->measure && !results_->entries.empty();
    const std::optional<Family> family = isPlot ? std::optional(arrangeFamily(*results_)) : std::nullopt;
    Canvas canvas(family ? family->getCaption() : describePicture(*results_));
    family ? drawFamily(canvas, *family) : drawSections(canvas, *results_);
    for (const std::string& note : getNotes()) {
        canvas.addNote(note);
    }
    canvas.write(out);
}
