#include "report/results.hpp"
#include "support/strings.hpp"

#include <fmt/format.h>

#include <ostream>

namespace dice::detail::report {
namespace {

/// A spreadsheet runs a cell that starts like a formula, quoted or not, unless an apostrophe comes first.
std::string textCell(std::string text) {
    if (support::trim(text).find_first_of("=+-@") == 0) {
        text.insert(0, "'");
    }
    if (text.find_first_of(",;\"") == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char character : text) {
        quoted.append(character == '"' ? 2 : 1, character);
    }
    return quoted + '"';
}

std::string csvTitle(const Entry& entry, const Results& results) {
    std::string title = entry.label.getTitle();
    if (results.options.simulatedRolls > 0) {
        title += " (estimate)";
    }
    if (entry.isApproximate()) {
        title += " (approximate)";
    }
    if (results.options.view != View::Exactly && !results.isSummary()) {
        title += results.options.view == View::AtLeast ? " (at least)" : " (at most)";
    }
    return textCell(title);
}

void writeRow(std::ostream& out, std::string_view row) {
    out.write(row.data(), static_cast<std::streamsize>(row.size())).put('\n');
}

void writeSummaryRows(std::ostream& out, const Results& results) {
    const std::uint64_t rolls = results.options.simulatedRolls;
    writeRow(out, std::string("roll,min,max,mean,sd,median,mode") + (rolls > 0 ? ",mean_margin" : ""));
    for (const Entry& entry : results.entries) {
        if (entry.isEmpty()) {
            writeRow(out, csvTitle(entry, results) + (rolls > 0 ? ",,,,,,," : ",,,,,,"));
            continue;
        }
        const Statistics& statistics = *entry.statistics;
        std::string mean =
            statistics.success ? formatProbability(*statistics.success) : fmt::to_string(toDouble(statistics.mean));
        if (results.getPrecision(entry) == Precision::Fractions) {
            mean = statistics.mean.get_str();
        }
        const std::string margin =
            rolls > 0 ? fmt::format(",{}", marginOfMean(statistics.standardDeviation, rolls)) : "";
        writeRow(out,
                 fmt::format("{},{},{},{},{},{},{}{}", csvTitle(entry, results), statistics.min, statistics.max, mean,
                             statistics.standardDeviation, statistics.median, statistics.modes.front(), margin));
    }
}

std::optional<std::int64_t> lowestToCome(const std::vector<CumulativeWeights>& columns) {
    std::optional<std::int64_t> lowest;
    for (const CumulativeWeights& column : columns) {
        if (const auto next = column.peek(); next && (!lowest || *next < *lowest)) {
            lowest = next;
        }
    }
    return lowest;
}

void writeOutcomeRows(std::ostream& out, const Results& results) {
    const View view = results.options.view;
    std::vector<CumulativeWeights> columns;
    std::string row = "value";
    for (const Entry& entry : results.entries) {
        if (entry.odds) {
            columns.emplace_back(*entry.odds);
        }
        row += "," + csvTitle(entry, results);
    }
    writeRow(out, row);
    while (const auto value = lowestToCome(columns)) {
        row = std::to_string(*value);
        auto column = columns.begin();
        for (const Entry& entry : results.entries) {
            row += ',';
            if (entry.odds) {
                const Precision precision = results.getPrecision(entry);
                column->advanceTo(*value);
                row += precision == Precision::Fractions
                           ? column->getFraction(view).get_str()
                           : formatProbability(column->getWeight(view), column->getDenominator(), precision);
                ++column;
            }
        }
        writeRow(out, row);
    }
}

} // namespace
} // namespace dice::detail::report

void dice::report::Report::writeCsv(std::ostream& out) const {
    using namespace detail::report;
    results_->isSummary() ? writeSummaryRows(out, *results_) : writeOutcomeRows(out, *results_);
}
