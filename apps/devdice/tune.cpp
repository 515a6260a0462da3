#include "devdice/tune.hpp"

#include "common/progress_meter.hpp"
#include "devdice/loops.hpp"
#include "devdice/program_source.hpp"
#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <algorithm>
#include <set>

namespace devdice {
namespace {

/// The library's limit on all combinations. Here it keeps one name's list of values from filling memory.
constexpr std::size_t mostValuesOfName = 100'000;

const dice::ProgramOutput& chooseOutput(const std::vector<dice::ProgramOutput>& outputs,
                                        const std::optional<std::string>& wanted) {
    if (outputs.empty()) {
        throw dice::Error("the program made no output; add a line such as `output Nd6`");
    }
    if (const auto named = std::ranges::find(outputs, wanted, &dice::ProgramOutput::name); named != outputs.end()) {
        return *named;
    }
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        if (wanted ? *wanted == std::to_string(i + 1) : outputs.size() == 1) {
            return outputs[i];
        }
    }
    throw dice::Error("give --output a name, such as '" + support::excerpt(outputs.front().name) +
                      "', or a position from 1 to " + std::to_string(outputs.size()));
}

dice::Distribution oddsOfOutput(const dice::ProgramOutput& output) {
    if (!output.parts.empty()) {
        throw dice::Error("the output has several parts; output the one to tune alone, as in `output 1@X`");
    }
    if (const std::optional<dice::Distribution> odds = output.getOdds()) {
        return *odds;
    }
    throw dice::Error("the output is the empty die");
}

} // namespace

Tuned tuneMechanic(const dice::DesignTarget& target, std::size_t limit, const DesignArguments& arguments) {
    std::vector<dice::TuneParameter> names = readLoops(arguments.loops, "maxSettings", mostValuesOfName);
    dice::ProgramOptions options = programOptions(arguments.program.value_or(""), arguments.settings);
    const std::string text = arguments.roll ? *arguments.roll : readProgram(arguments.program.value());
    double count = 1;
    for (dice::TuneParameter& name : names) {
        count *= static_cast<double>(name.values.size());
        name.name = arguments.roll ? name.name : variableNamed(name.name);
        if (options.overrides.contains(name.name)) {
            throw app::Failure("--set and --for both name `" + support::excerpt(name.name) + "`; leave one out");
        }
    }
    if (arguments.roll) {
        findLoopsOfRolls({text}, {}, names); // It refuses a name that the roll lacks.
    }
    app::ProgressMeter meter("Tuning");
    double done = -1;
    options.progress = [&, show = meter.callback()](double share) { return show((done + share) / count); };
    std::set<std::string> hints;
    options.onWarning = [&](const std::string& warning) { hints.insert(warning); };
    bool isHinted = false;
    const auto mechanic = [&](const std::vector<dice::Constant>& values) {
        ++done;
        if (arguments.roll) {
            const dice::Expression roll = dice::parse(text, {values});
            if (!isHinted && !roll.getHints().empty()) { // Those of other values differ only in their numbers.
                hints.insert(roll.getHints().begin(), roll.getHints().end());
                isHinted = true;
            }
            return dice::distribution(roll, {.progress = options.progress});
        }
        for (const dice::Constant& value : values) {
            options.overrides[value.name] = std::to_string(value.value);
        }
        return oddsOfOutput(chooseOutput(dice::runProgram(text, options), arguments.output));
    };
    return {dice::tune(target, names, mechanic, limit), {hints.begin(), hints.end()}};
}

} // namespace devdice
