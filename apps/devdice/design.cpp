// `devdice design`: turns the flags into a target, and prints the rolls that fit it best.
#include "common/progress_meter.hpp"
#include "devdice/commands.hpp"
#include "devdice/output.hpp"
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

DesignRequest readDesignRequest(const DesignArguments& arguments) {
    if (!arguments.range && !arguments.mean && !arguments.sd && arguments.chances.empty() && !arguments.like &&
        !arguments.curve) {
        throw app::Failure("say what to aim for with --range, --mean, --sd, --chance, --like or --curve; see "
                           "`devdice design --help`");
    }
    DesignRequest request{.target = {.mean = arguments.mean, .standardDeviation = arguments.sd}};
    if (arguments.range) {
        request.target.range = dice::parseRange(*arguments.range);
    }
    std::ranges::transform(arguments.chances, std::back_inserter(request.target.chances), dice::parseChance);

    dice::DesignOptions& options = request.options;
    if (arguments.sizes) {
        options.sizes = dice::parseSizes(*arguments.sizes);
    }
    options.maxDice = arguments.maxDice.value_or(options.maxDice);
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
dice::report::Report chartOfBest(const dice::Fit& best, const DesignRequest& request) {
    dice::report::Report chart(chartOnly);
    chart.add({best.expression.toString()}, best.odds);
    for (std::size_t index = 0; index < request.curveNames.size(); ++index) {
        chart.add({"wanted: " + request.curveNames[index]}, request.target.curves[index]);
    }
    return chart;
}

void addFits(support::JsonWriter& json, std::string_view key, const std::vector<dice::Fit>& fits) {
    json.openArrayAt(key);
    for (const dice::Fit& fit : fits) {
        json.add({{"expression", fit.expression.toString()},
                  {"min", fit.odds.getMin()},
                  {"max", fit.odds.getMax()},
                  {"mean", dice::toDouble(fit.odds.mean())},
                  {"sd", fit.odds.standardDeviation()},
                  {"error", fit.error}});
    }
    json.close();
}

void printDesignAsJson(const dice::DesignResult& result) {
    support::JsonWriter json(app::out());
    json.openObject();
    addFits(json, "rolls", result.fits);
    addFits(json, "easier", result.easier);
    json.addMembers({{"complete", result.isComplete}});
    json.close();
}

void printDesignAsText(const dice::DesignResult& result, const DesignRequest& request) {
    const dice::report::TextStyle style = terminalStyle();
    dice::report::writeFits(app::out(), request.target, result, style);
    if (result.fits.empty()) {
        return;
    }
    app::print("\n");
    chartOfBest(result.fits.front(), request).writeText(app::out(), style);
    if (!result.isComplete) {
        app::print("\n" + support::join(support::wrap(cutShort, style.width, support::LongWords::Overflow), "\n") +
                   "\n");
    }
}

} // namespace

app::Exit runDesign(const DesignArguments& arguments) {
    const bool isOnlySvg = printsOnlySvg(arguments.svg, arguments.json, "--json");
    const DesignRequest request = readDesignRequest(arguments);
    const dice::DesignResult result = searchForFits(request);
    if (arguments.svg && !result.fits.empty()) {
        saveSvg(chartOfBest(result.fits.front(), request), *arguments.svg);
    }
    if (arguments.json) {
        printDesignAsJson(result);
    } else if (!isOnlySvg) {
        printDesignAsText(result, request);
    } else if (!result.isComplete) {
        app::printHint(cutShort);
    }
    if (result.fits.empty() && (arguments.json || isOnlySvg)) {
        app::printError("no roll meets this target: " + result.whyNone);
    }
    return result.fits.empty() ? app::Exit::No : app::Exit::Done;
}

} // namespace devdice
