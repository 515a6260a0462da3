// `devdice stats`: finds the odds of each roll, and hands them to dice::report.
#include "common/progress_meter.hpp"
#include "devdice/commands.hpp"
#include "devdice/output.hpp"
#include "devdice/rolls.hpp"
#include "support/utf8.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace devdice {
namespace {

/// The most bytes of weights that a report keeps, over all its results, if there are more than two.
constexpr std::size_t maxReportBytes = std::size_t{256} << 20U;

std::size_t bytesOf(const dice::Distribution& odds) {
    return odds.getValues().size() * (sizeof(std::int64_t) + mpz_sizeinbase(odds.getDenominator().get_mpz_t(), 256));
}

/// A roll that `--for` repeats gives its hints once.
void printHints(const std::vector<LabelledRoll>& rolls) {
    std::set<std::string> names;
    for (const LabelledRoll& roll : rolls) {
        if (!roll.expression.getHints().empty() && names.insert(roll.label.name).second) {
            std::ranges::for_each(roll.expression.getHints(), app::printHint);
        }
    }
}

dice::report::Options reportOptions(const StatsArguments& arguments) {
    using dice::report::Content;
    using dice::report::View;
    const View otherView = arguments.atMost ? View::AtMost : View::Exactly;
    return {.content = arguments.summary ? Content::Summary : Content::All,
            .view = arguments.atLeast ? View::AtLeast : otherView,
            .fractions = arguments.exact,
            .simulatedRolls = arguments.simulate.value_or(0),
            .mentionsFlags = true};
}

/// `prefix` goes before the message of any error.
dice::Distribution findOdds(const dice::Expression& expression, const StatsArguments& arguments, dice::Rng& rng,
                            const dice::Progress& progress, const std::string& prefix) {
    try {
        return arguments.simulate ? dice::report::simulate(expression, *arguments.simulate, rng, progress)
                                  : dice::distribution(expression, {.depth = arguments.depth, .progress = progress});
    } catch (const dice::Cancelled&) {
        throw;
    } catch (const dice::LimitError& error) {
        const char* advice =
            arguments.simulate ? "" : "\nFor an estimate instead, use `devdice stats ROLL --simulate 1000`.";
        throw dice::LimitError(error.getLimit(), prefix + error.what() + advice);
    } catch (const dice::Error& error) {
        throw dice::Error(prefix + error.what());
    }
}

dice::report::Report buildReport(const std::vector<LabelledRoll>& rolls, const StatsArguments& arguments) {
    dice::report::Report report(reportOptions(arguments));
    dice::Rng rng = arguments.seed ? dice::Rng(*arguments.seed) : dice::Rng();
    app::ProgressMeter meter(arguments.simulate ? "Rolling" : "Working out the odds");
    double done = 0;
    const dice::Progress progress = [&, show = meter.callback()](double share) {
        return show((done + share) / static_cast<double>(rolls.size()));
    };
    std::size_t bytes = 0;
    for (const auto& [expression, label] : rolls) {
        const std::string prefix = rolls.size() > 1 ? "in " + support::excerpt(label.getTitle(), 80) + ": " : "";
        const dice::Distribution odds = findOdds(expression, arguments, rng, progress, prefix);
        app::log(fmt::format("{} has {} outcomes", label.getTitle(), odds.getValues().size()));
        bytes += bytesOf(odds);
        if (bytes > maxReportBytes && rolls.size() > 2 && !arguments.summary) {
            throw dice::LimitError("maxReportBytes",
                                   fmt::format("the outcomes of these rolls take more than {} MB (maxReportBytes); add "
                                               "--summary, or ask for fewer at a time",
                                               maxReportBytes >> 20U));
        }
        report.add(label, odds);
        ++done;
    }
    return report;
}

} // namespace

app::Exit runStats(const StatsArguments& arguments) {
    const std::vector<LabelledRoll> rolls = listRolls(arguments.rolls, arguments.loops);
    printHints(rolls);
    const dice::report::Report report = buildReport(rolls, arguments);
    if (arguments.svg) {
        saveSvg(report, *arguments.svg);
    }
    if (arguments.json) {
        report.writeJson(app::out());
    } else if (arguments.csv) {
        report.writeCsv(app::out());
        std::ranges::for_each(report.getNotes(), app::printHint);
    } else {
        report.writeText(app::out(), terminalStyle());
    }
    return app::Exit::Done;
}

} // namespace devdice
