// `devdice design`: turns the flags into a target, and prints the rolls or the values that fit it best.
#include "common/progress_meter.hpp"
#include "devdice/commands.hpp"
#include "devdice/output.hpp"
#include "devdice/tune.hpp"
#include "support/json_writer.hpp"
#include "support/strings.hpp"
#include "support/unicode.hpp"

#include <dice/design.hpp>
#include <dice/input.hpp>

#include <algorithm>

namespace devdice {
namespace {

constexpr std::string_view cutShort =
    "The search stopped at its limit of work before trying everything, so a better fit may "
    "exist. Fewer dice (--max-dice) or fewer sizes (--sizes) let it finish.";

/// Enough for a giant's hit points.
constexpr int defaultSameSizeDice = 40;

/// The flags, as the library takes them.
struct DesignRequest {
    dice::DesignTarget target;
    dice::DesignOptions options;
    std::vector<std::string> curveNames; ///< One for each of the target's curves.
};

void addLikeness(DesignRequest& request, const std::string& roll) {
    const dice::Expression expression = dice::parse(roll);
    std::ranges::for_each(expression.getHints(), app::printHint);
    app::ProgressMeter meter("Working out the odds");
    request.target.curves.push_back(dice::distribution(expression, {.progress = meter.callback()}));
    request.curveNames.push_back(support::printable(expression.toString()));
}

void addCurveFile(DesignRequest& request, const std::string& path) {
    const std::string name = path == "-" ? "standard input" : support::printable(path);
    try {
        request.target.curves.push_back(dice::readCurve(*app::openInput(path)));
    } catch (const dice::LimitError& error) {
        throw app::Failure(name + ": " + error.what(), app::Exit::Limit);
    } catch (const dice::Error& error) {
        throw app::Failure(name + ": " + error.what());
    }
    request.curveNames.push_back(name.substr(name.rfind('/') + 1));
}

dice::ChanceTarget readSuccess(const std::string& chance) {
    try {
        return dice::parseChance(">=1:" + chance);
    } catch (const dice::Error&) {
        throw app::Failure("--success takes a chance such as 65% or 0.65, not `" + support::excerpt(chance) + "`");
    }
}

DesignRequest readDesignRequest(const DesignArguments& arguments) {
    if (!arguments.range && !arguments.mean && !arguments.sd && arguments.chances.empty() && !arguments.success &&
        !arguments.like && !arguments.curve) {
        throw app::Failure(
            "say what to aim for with --range, --mean, --sd, --chance, --success, --like or --curve; see "
            "`devdice design --help`");
    }
    DesignRequest request{.target = {.mean = arguments.mean, .standardDeviation = arguments.sd}};
    if (arguments.range) {
        request.target.range = dice::parseRange(*arguments.range);
    }
    std::ranges::transform(arguments.chances, std::back_inserter(request.target.chances), dice::parseChance);
    if (arguments.success) {
        request.target.chances.push_back(readSuccess(*arguments.success));
        const bool wantsTest = arguments.loops.empty() && request.target.chances.size() == 1 && !arguments.mean &&
                               !arguments.sd && !arguments.like && !arguments.curve && !arguments.range;
        if (wantsTest && arguments.plain) {
            throw app::Failure("--success alone asks for a test such as d20>=8, which is no sum; leave out --plain");
        }
        request.target.range = wantsTest ? dice::Range(0, 1) : request.target.range;
    }

    dice::DesignOptions& options = request.options;
    if (arguments.sizes) {
        options.sizes = dice::parseSizes(*arguments.sizes);
    }
    options.maxDice = arguments.maxDice.value_or(options.maxDice);
    options.maxSameSizeDice = arguments.maxDice ? 0 : defaultSameSizeDice;
    options.limit = arguments.limit.value_or(options.limit);
    options.plain = arguments.plain;

    if (arguments.curve) {
        addCurveFile(request, *arguments.curve);
    }
    if (arguments.like) {
        addLikeness(request, *arguments.like);
    }
    return request;
}

dice::DesignResult searchForFits(DesignRequest request) {
    app::ProgressMeter meter("Searching");
    request.options.progress = meter.callback();
    return dice::design(request.target, request.options);
}

/// The best roll beside each wanted curve.
dice::report::Report chartOfBest(const dice::report::Label& label, const dice::Distribution& odds,
                                 const DesignRequest& request) {
    dice::report::Report chart(chartOnly());
    chart.add(label, odds);
    for (std::size_t index = 0; index < request.curveNames.size(); ++index) {
        chart.add({"wanted: " + request.curveNames[index]}, request.target.curves[index]);
    }
    return chart;
}

support::Json withFigures(support::Json object, const dice::Distribution& odds, double error,
                          const dice::DesignTarget& target) {
    object.update({{"min", odds.getMin()},
                   {"max", odds.getMax()},
                   {"mean", dice::toDouble(odds.mean())},
                   {"sd", odds.standardDeviation()},
                   {"error", error}});
    for (const dice::ChanceTarget& chance : target.chances) {
        object["chances"].push_back(dice::toDouble(chance.chanceIn(odds)));
    }
    return object;
}

void printAsJson(const dice::DesignResult& result, const dice::DesignTarget& target) {
    support::JsonWriter json(app::out());
    json.openObject();
    for (const auto& [key, fits] : {std::pair("rolls", &result.fits), std::pair("easier", &result.easier)}) {
        json.openArrayAt(key);
        for (const dice::Fit& fit : *fits) {
            json.add(withFigures({{"expression", fit.expression.toString()}}, fit.odds, fit.error, target));
        }
        json.close();
    }
    json.addMembers({{"complete", result.isComplete}});
    if (result.even) {
        json.addMembers(
            {{"even", {{"expression", result.even->expression}, {"instructions", result.even->instructions}}}});
    }
    json.close();
}

void printAsJson(const dice::TuneResult& result, const dice::DesignTarget& target) {
    support::JsonWriter json(app::out());
    json.openObject();
    json.openArrayAt("settings");
    for (const dice::TuneFit& setting : result.settings) {
        support::Json object;
        for (const dice::Constant& value : setting.values) {
            object["values"][value.name] = value.value;
        }
        json.add(withFigures(object, setting.odds, setting.error, target));
    }
    json.close();
    json.close();
}

/// Shows a DesignResult or a TuneResult. `chart` is of the best fit, and unset if there is none.
template <class Result>
app::Exit showFits(const Result& result, const std::optional<dice::report::Report>& chart,
                   const dice::DesignTarget& target, const DesignArguments& arguments) {
    if (arguments.svg && chart) {
        saveSvg(*chart, *arguments.svg);
    }
    if (arguments.json) {
        printAsJson(result, target);
    } else if (arguments.svg != "-") {
        dice::report::writeFits(app::out(), target, result, terminalStyle());
        if (chart) {
            app::print("\n");
            chart->writeText(app::out(), terminalStyle());
        }
    }
    if (!chart && (arguments.json || arguments.svg == "-")) {
        app::printError("no roll meets this target: " + result.whyNone);
    }
    return chart ? app::Exit::Done : app::Exit::No;
}

app::Exit findRolls(const DesignRequest& request, const DesignArguments& arguments) {
    const dice::DesignResult result = searchForFits(request);
    std::optional<dice::report::Report> chart;
    if (!result.fits.empty()) {
        chart = chartOfBest({result.fits.front().expression.toString()}, result.fits.front().odds, request);
    }
    const app::Exit exit = showFits(result, chart, request.target, arguments);
    if (!result.isComplete && arguments.svg == "-") {
        app::printHint(cutShort);
    } else if (!result.isComplete && !arguments.json) {
        const auto lines = support::wrap(cutShort, app::terminalWidth(), support::LongWords::Overflow);
        app::print("\n" + support::join(lines, "\n") + "\n");
    }
    return exit;
}

app::Exit findValues(const DesignRequest& request, const DesignArguments& arguments) {
    const auto [result, hints] = tuneMechanic(request.target, request.options.limit, arguments);
    std::ranges::for_each(hints, app::printHint);
    std::optional<dice::report::Report> chart;
    if (!result.settings.empty()) {
        const dice::TuneFit& best = result.settings.front();
        chart = chartOfBest({arguments.roll.value_or(arguments.program.value_or("")), best.values}, best.odds, request);
    }
    const app::Exit exit = showFits(result, chart, request.target, arguments);
    if (!result.whyLeftOut.empty()) {
        app::printHint(result.whyLeftOut.substr(0, result.whyLeftOut.find('\n')));
    }
    return exit;
}

} // namespace

app::Exit runDesign(const DesignArguments& arguments) {
    printsOnlySvg(arguments.svg, arguments.json, "--json");
    checkSvgSpares(arguments.program, arguments.svg);
    checkSvgSpares(arguments.curve, arguments.svg);
    if (arguments.loops.empty() == (arguments.roll || arguments.program)) {
        throw app::Failure(
            arguments.loops.empty()
                ? "say which values to try, as in --for n=1..10; to aim for a roll's odds, put --like before it"
                : "--for needs a roll to tune, such as '(n)d6', or a program after --run");
    }
    const DesignRequest request = readDesignRequest(arguments);
    return arguments.loops.empty() ? findRolls(request, arguments) : findValues(request, arguments);
}

} // namespace devdice
