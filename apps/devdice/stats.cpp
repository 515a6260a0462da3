// `devdice stats`: lists the rolls that the `--for` loops make, finds the odds of each, and hands them to dice::report.
#include "common/program.hpp"
#include "common/progress_meter.hpp"
#include "devdice/commands.hpp"
#include "devdice/loops.hpp"
#include "devdice/output.hpp"
#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <dice/expression.hpp>
#include <dice/report.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

namespace devdice {
namespace {

struct LabelledRoll {
    dice::Expression expression;
    dice::report::Label label; ///< Its parameters are the values of the `--for` names that the roll uses.
};

/// The most results in one report, since `--for n=1..1000000` is more likely a mistake than meant.
constexpr std::size_t maxResults = 1000;

using Constants = std::vector<dice::Constant>;

void checkResultCount(std::uint64_t count) {
    if (count > maxResults) {
        throw dice::LimitError("maxResults", fmt::format("that is more than {} results (maxResults); ask for fewer "
                                                         "rolls, or give --for fewer values",
                                                         maxResults));
    }
}

/// Extends each combination with each value of the loop.
std::vector<Constants> combine(const std::vector<Constants>& combinations, const dice::TuneParameter& loop) {
    checkResultCount(combinations.size() * loop.values.size());
    std::vector<Constants> longer;
    for (const Constants& constants : combinations) {
        for (const std::int64_t value : loop.values) {
            longer.emplace_back(constants).push_back({loop.name, value});
        }
    }
    return longer;
}

LabelledRoll readRoll(const std::string& roll, const dice::ParseOptions& options, const Constants& constants) {
    const dice::Expression expression = dice::parse(roll, withConstants(options, constants));
    // The canonical text has numbers in place of the names, so a roll with names goes by its text as typed.
    const std::string text = constants.empty() ? expression.toString() : std::string(support::trim(roll));
    return {expression,
            {.name = expression.getComment().empty() ? text : expression.getComment(),
             .parameters = constants,
             .expression = expression.toString(),
             .isTest = expression.hasTest()}};
}

/// Each roll in turn, once for each combination of values of the names that it uses.
/// Throws dice::Error and app::Failure.
std::vector<LabelledRoll> listRolls(const StatsArguments& arguments) {
    const std::vector<dice::TuneParameter> loops = readLoops(arguments.loops, "maxResults", maxResults);
    const auto loopsOfRolls = findLoopsOfRolls(arguments.rolls, arguments.reading, loops);
    std::vector<LabelledRoll> listed;
    for (std::size_t i = 0; i < arguments.rolls.size(); ++i) {
        std::vector<Constants> combinations(1);
        for (const dice::TuneParameter& loop : loopsOfRolls[i]) {
            combinations = combine(combinations, loop);
        }
        checkResultCount(listed.size() + combinations.size());
        for (const Constants& constants : combinations) {
            listed.push_back(readRoll(arguments.rolls[i], arguments.reading, constants));
        }
    }
    return listed;
}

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
    dice::report::Report report(reportOptions(arguments.report, arguments.simulate.value_or(0)));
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
        if (bytes > maxReportBytes && rolls.size() > 2 && !arguments.report.summary && !arguments.report.plot) {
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
    checkReportFlags(arguments.report);
    if (arguments.report.plot && arguments.loops.empty()) {
        throw app::Failure("--plot needs a name that varies, as in `devdice stats '(n)d6' --for n=1..10 --plot mean`");
    }
    const std::vector<LabelledRoll> rolls = listRolls(arguments);
    printHints(rolls);
    showReport(buildReport(rolls, arguments), arguments.report);
    return app::Exit::Done;
}

} // namespace devdice
