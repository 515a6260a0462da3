#include "report/results.hpp"
#include "report/text_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace dice::detail::report {
namespace {

std::string describeModes(const Statistics& statistics, const Results& results) {
    constexpr std::size_t mostListed = 3;
    const std::vector<std::int64_t>& modes = statistics.modes;
    if (statistics.isUniform) {
        return results.options.simulatedRolls > 0 ? "none seen" : "all";
    }
    if (modes.size() <= mostListed) {
        return fmt::to_string(fmt::join(modes, ", "));
    }
    const bool isRun = mpz_class(modes.back()) - modes.front() == modes.size() - 1;
    return isRun ? fmt::format("{}..{}", modes.front(), modes.back())
                 : fmt::format("{} and {} more", modes.front(), modes.size() - 1);
}

std::string describeMean(const Statistics& statistics, const Results& results, bool usesUnicode) {
    std::string mean = formatDecimal(statistics.mean);
    if (results.options.simulatedRolls > 0) {
        const double margin = marginOfMean(statistics.standardDeviation, results.options.simulatedRolls);
        mean += (usesUnicode ? " ± " : " +/- ") + (std::isfinite(margin) ? formatDecimal(margin) : "?");
    } else if (results.options.fractions && statistics.mean.get_den() != 1) {
        mean += " (" + statistics.mean.get_str() + ")";
    }
    return mean;
}

/// A variance that is too small for a double rounds to 0, which would wrongly say that the result never varies.
std::string describeDeviation(const Statistics& statistics) {
    return statistics.standardDeviation == 0 && statistics.min != statistics.max
               ? "<1e-150"
               : formatDecimal(statistics.standardDeviation);
}

TextTable tabulateStatistics(const Results& results, bool usesUnicode) {
    const bool isAlone = results.entries.size() == 1;
    const bool isEstimate = results.options.simulatedRolls > 0;
    TextTable table{{"Roll", isEstimate ? "Lowest seen" : "Minimum", isEstimate ? "Highest seen" : "Maximum", "Mean",
                     isAlone ? "Standard deviation" : "Std dev", "Median", "Mode"}};
    const bool hasSuccess =
        std::ranges::any_of(results.entries, [](const Entry& entry) { return entry.statistics->success.has_value(); });
    if (hasSuccess) {
        table.front().emplace_back("Success");
    }
    for (const std::string& label : results.getShortTitles()) {
        const Statistics& statistics = *results.entries[table.size() - 1].statistics;
        table.push_back({label, std::to_string(statistics.min), std::to_string(statistics.max),
                         describeMean(statistics, results, usesUnicode), describeDeviation(statistics),
                         std::to_string(statistics.median), describeModes(statistics, results)});
        if (hasSuccess) {
            table.back().push_back(statistics.success ? formatChance(*statistics.success, results.getPrecision()) : "");
        }
    }
    return table;
}

/// Writes a line for each chance: its title, its percentage and, except in a summary, a bar whose full width is 100%.
void writeChances(TextWriter& out, const std::vector<std::string>& titles, const std::vector<mpq_class>& chances,
                  const Results& results) {
    constexpr std::size_t longestChanceBar = 50;
    std::vector<std::string> percents;
    std::vector<std::string> fractions;
    for (const mpq_class& chance : chances) {
        percents.push_back(formatPercent(chance, results.getPrecision()));
        fractions.push_back(results.options.fractions ? " " + chance.get_str() : "");
    }
    const std::size_t width = out.getWidth();
    const std::vector<std::string> labels = out.titlesOrKey(titles, width * 2 / 3);
    const std::size_t used = widestOf(labels) + columnGap.size() + widestOf(percents) + widestOf(fractions) + 1;
    const std::size_t barWidth = results.isSummary() ? 0 : std::min(longestChanceBar, width - std::min(width, used));
    for (std::size_t row = 0; row < labels.size(); ++row) {
        const std::string figures = padRight(labels[row], widestOf(labels) + columnGap.size()) +
                                    padLeft(percents[row], widestOf(percents)) + fractions[row];
        out.writeLine(padRight(figures, used) +
                      (chances[row] == 0 ? "" : out.drawBar(toDouble(chances[row]), barWidth, 0)));
    }
}

void writeSuccesses(TextWriter& out, const Results& results) {
    std::vector<mpq_class> chances;
    chances.reserve(results.entries.size());
    for (const Entry& entry : results.entries) {
        chances.push_back(entry.statistics->success.value());
    }
    if (chances.size() == 1) {
        out.writeHeading(results.getShortTitles().front());
        writeChances(out, {"Chance of success", "Chance of failure"}, {chances[0], 1 - chances[0]}, results);
    } else {
        out.writeHeading("Chance of success");
        writeChances(out, results.getShortTitles(), chances, results);
    }
}

void writeComparison(TextWriter& out, const Comparison& comparison, const Results& results) {
    const std::vector<std::string> labels = results.getShortTitles();
    const bool namesThem = labels[0] != labels[1] && widestOf(labels) <= out.getWidth() / 2;
    writeChances(
        out,
        {(namesThem ? labels[0] : "The first") + " wins", "They tie", (namesThem ? labels[1] : "The second") + " wins"},
        {comparison.greater, comparison.equal, comparison.less}, results);
}

} // namespace
} // namespace dice::detail::report

void dice::report::Report::writeText(std::ostream& stream, const TextStyle& style) const {
    using namespace detail::report;
    TextWriter out(stream, style);
    if (results_->entries.empty()) {
        return;
    }
    if (const std::string heading = results_->getHeading(); !heading.empty()) {
        out.writeHeading(heading);
        out.writeLine();
    }
    if (results_->isAllTests()) {
        writeSuccesses(out, *results_);
    } else if (results_->hasStatistics()) {
        const TextTable table = tabulateStatistics(*results_, out.usesUnicode());
        results_->entries.size() == 1 ? out.writeBlocks(table) : out.writeTable(table);
    }
    if (!results_->isSummary() && !results_->isAllTests()) {
        if (results_->hasStatistics()) {
            out.writeLine();
        }
        writeTextChart(out, results_->getChart(),
                       results_->options.mentionsFlags ? " `devdice stats --csv` lists them all." : "");
    }
    if (const std::optional<Comparison> comparison = results_->compareTwo()) {
        out.writeLine();
        writeComparison(out, *comparison, *results_);
    }
    for (const std::string& note : results_->getNotes()) {
        out.writeLine();
        out.writeParagraph(note);
    }
}
