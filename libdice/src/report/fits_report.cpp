// The text for what `design` or `tune` found: a table with the target in its first rows and a roll in each of the
// others.
#include "report/numbers.hpp"
#include "report/results.hpp"
#include "report/text_writer.hpp"

#include <dice/report.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace dice::detail::report {
namespace {

std::string shortNameOf(const ChanceTarget& chance) {
    if (chance.min && chance.max) {
        return *chance.min == *chance.max ? fmt::format("={}", *chance.min)
                                          : fmt::format("{}..{}", *chance.min, *chance.max);
    }
    if (chance.min) {
        return fmt::format(">={}", *chance.min);
    }
    return chance.max ? fmt::format("<={}", *chance.max) : "any";
}

std::string describeEnds(const Distribution& odds, bool hasMin, bool hasMax) {
    if (hasMin) {
        return hasMax ? fmt::format("{}..{}", odds.getMin(), odds.getMax()) : fmt::format("{} up", odds.getMin());
    }
    return hasMax ? fmt::format("{} down", odds.getMax()) : "open-ended";
}

/// The odds of an explosion stop at a cut, which may give them an end that the roll does not have. An end that is far
/// likelier than the cut cannot come from it; no other is claimed.
std::string describeRange(const Distribution& odds) {
    constexpr int margin = 1000; // Any of many dice may be the one that reaches the cut.
    const auto isTrueEnd = [&](std::int64_t end) {
        return !odds.getCut() || odds.exactly(end) > margin * odds.getCut()->chance;
    };
    return describeEnds(odds, isTrueEnd(odds.getMin()), isTrueEnd(odds.getMax()));
}

/// Where the roll is known, its true ends are those that stay when the cut moves.
std::string describeRange(const Fit& fit) {
    if (!fit.odds.getCut()) {
        return describeRange(fit.odds);
    }
    const Distribution shallow = distribution(fit.expression, {.depth = fit.odds.getCut()->depth > 1 ? 1 : 2});
    return describeEnds(fit.odds, shallow.getMin() == fit.odds.getMin(), shallow.getMax() == fit.odds.getMax());
}

std::vector<std::string> describeOdds(const std::string& name, const std::string& range, const Distribution& odds,
                                      const DesignTarget& target) {
    std::vector<std::string> cells{name, range, formatDecimal(odds.mean()), formatDecimal(odds.standardDeviation())};
    for (const ChanceTarget& chance : target.chances) {
        cells.push_back(formatPercent(chance.chanceIn(odds)));
    }
    return cells;
}

/// The headings, a row for the wanted statistics, and a row for each wanted curve.
TextTable tabulateTarget(const DesignTarget& target) {
    TextTable table{{"Roll", "Range", "Mean", "Std dev"},
                    {"(wanted)",
                     target.range ? fmt::format("{}..{}", target.range->getMin(), target.range->getMax()) : "",
                     target.mean ? formatDecimal(*target.mean) : "",
                     target.standardDeviation ? formatDecimal(*target.standardDeviation) : ""}};
    for (const ChanceTarget& chance : target.chances) {
        table[0].push_back(shortNameOf(chance));
        table[1].push_back(formatPercent(chance.chance));
    }
    if (!target.range && !target.mean && !target.standardDeviation && target.chances.empty()) {
        table.pop_back();
    }
    for (const Distribution& curve : target.curves) {
        table.push_back(describeOdds("(wanted)", describeRange(curve), curve, target));
    }
    table[0].emplace_back("Error");
    for (auto& row : table) {
        row.resize(table[0].size());
    }
    return table;
}

std::string formatError(double error) {
    if (error == 0) {
        return "0";
    }
    return error < 0.0001 ? "<0.0001" : fmt::format("{:.4f}", error);
}

TextTable tabulateFits(const DesignResult& result, const DesignTarget& target) {
    TextTable table = tabulateTarget(target);
    const auto addRows = [&](const std::vector<Fit>& fits, const char* remark) {
        for (const Fit& fit : fits) {
            table.push_back(describeOdds(fit.expression.toString() + remark, describeRange(fit), fit.odds, target));
            table.back().push_back(formatError(fit.error));
        }
    };
    addRows(result.fits, "");
    addRows(result.easier, " (easier)");
    return table;
}

std::string describeVerdict(const Fit& best, const DesignTarget& target) {
    const std::string roll = best.expression.toString();
    if (best.error > 0) {
        return "The closest roll is " + roll;
    }
    return "Roll " + roll + (target.curves.empty() ? " to meet the target" : " to get these very odds");
}

/// Tests have only their chances, since the other figures would say the same again.
TextTable tabulateSettings(const TuneResult& result, const DesignTarget& target) {
    TextTable table = tabulateTarget(target);
    table[0][0] = "Values";
    bool isAllTests = !target.chances.empty() && !target.mean && !target.standardDeviation;
    for (const TuneFit& setting : result.settings) {
        const std::string values = listParameters({.parameters = setting.values});
        table.push_back(describeOdds(values, describeRange(setting.odds), setting.odds, target));
        table.back().push_back(formatError(setting.error));
        isAllTests = isAllTests && setting.odds.getMin() >= 0 && setting.odds.getMax() <= 1;
    }
    if (isAllTests) {
        std::ranges::replace(table[0], ">=1", "Success");
        for (std::vector<std::string>& row : table) {
            row.erase(row.begin() + 1, row.begin() + 4);
        }
    }
    return table;
}

} // namespace
} // namespace dice::detail::report

namespace dice::report {

void writeFits(std::ostream& out, const DesignTarget& target, const DesignResult& result, const TextStyle& style) {
    detail::report::TextWriter writer(out, style);
    if (result.fits.empty()) {
        writer.writeParagraph("No roll meets this target: " + result.whyNone + ".");
        return;
    }
    writer.writeHeading(detail::report::describeVerdict(result.fits.front(), target));
    writer.writeLine();
    writer.writeTable(detail::report::tabulateFits(result, target));
    if (result.even) {
        writer.writeNote("For exactly even odds, roll " + result.even->expression + ".");
        writer.writeParagraph("At the table: " + result.even->instructions);
    }
}

void writeFits(std::ostream& out, const DesignTarget& target, const TuneResult& result, const TextStyle& style) {
    detail::report::TextWriter writer(out, style);
    if (result.settings.empty()) {
        writer.writeParagraph("No values meet this target: " + result.whyNone + ".");
        return;
    }
    const TuneFit& best = result.settings.front();
    const std::string values = detail::report::listParameters({.parameters = best.values});
    writer.writeHeading(best.error > 0 ? "The closest is " + values : "Take " + values + " to meet the target");
    writer.writeLine();
    writer.writeTable(detail::report::tabulateSettings(result, target));
}

} // namespace dice::report
