#include "devdice/range/range_chart.hpp"

#include "common/progress_meter.hpp"
#include "common/streams.hpp"
#include "devdice/output.hpp"

namespace devdice {
namespace {

/// More curves than this cannot be told apart on one chart.
constexpr std::size_t maxChartedRolls = 12;

dice::Distribution oddsToChart(const std::string& roll) {
    try {
        app::ProgressMeter meter("Working out the odds of " + roll);
        return dice::distribution(dice::parse(roll), {.progress = meter.callback()});
    } catch (const dice::LimitError& error) {
        throw dice::LimitError(error.getLimit(), roll + " is too large to chart (" + error.getLimit() +
                                                     "); chart a narrower range, or use --json for each roll's mean "
                                                     "and standard deviation");
    }
}

} // namespace

std::vector<std::string> rollsToChart(const dice::Range& range, const dice::SolverOptions& options,
                                      std::uint64_t listed) {
    std::vector<std::string> charted;
    dice::RollSequence rolls = dice::findRolls(range, options);
    for (std::optional<dice::Roll> roll; listed > 0 && (roll = rolls.next()); --listed) {
        if (roll->isNegated()) { // The same dice without the minus came earlier, and have the same odds.
            continue;
        }
        if (charted.size() == maxChartedRolls) {
            app::printHint("the chart shows the first " + std::to_string(maxChartedRolls) +
                           " rolls; --sort chooses which come first");
            break;
        }
        charted.push_back(roll->toString());
    }
    return charted;
}

void chartRolls(const std::vector<std::string>& rolls, const RangeArguments& arguments) {
    dice::report::Report chart(chartOnly);
    for (const std::string& roll : rolls) {
        chart.add({roll}, oddsToChart(roll));
    }
    if (arguments.chart) {
        app::print("\n");
        chart.writeText(app::out(), terminalStyle());
    }
    if (arguments.svg) {
        saveSvg(chart, *arguments.svg);
    }
}

} // namespace devdice
