// Adds the outputs of programs to a report. Unlike a roll's odds, an output may be empty, approximate, named or joint.
#include "report/results.hpp"
#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <dice/program.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace dice::detail::report {
namespace {

/// Categorical if there are at least two names, and every value that occurs has one. With one name, such as "miss" for
/// 0 damage, the values stay numbers.
Kind kindOf(const Entry& entry) {
    const auto isNamed = [&](std::int64_t value) { return entry.names.contains(value); };
    const bool isAllNamed =
        entry.odds && entry.names.size() > 1 && std::ranges::all_of(entry.odds->getValues(), isNamed);
    return isAllNamed ? Kind::Categorical : Kind::Numeric;
}

void addParts(Entry& joint, const std::vector<OutputPart>& parts) {
    const std::vector<Outcome> tuples = joint.odds->outcomes();
    std::set<std::string> names;
    for (const OutputPart& part : parts) {
        const std::string name = part.name.empty() ? fmt::format("part {}", names.size() + 1) : part.name;
        if (!names.insert(name).second || tuples.front().value < 0 || tuples.back().value >= std::ssize(part.values)) {
            throw Error("each part of a joint output needs a name of its own, and a value for each outcome");
        }
        std::vector<Outcome> outcomes = tuples;
        for (Outcome& outcome : outcomes) {
            outcome.value = part.values[static_cast<std::size_t>(outcome.value)];
        }
        Entry margin{.label = {.name = name},
                     .odds = Distribution(outcomes),
                     .source = joint.source,
                     .names = part.valueNames,
                     .valueInTuple = part.values};
        margin.kind = kindOf(margin);
        joint.parts.push_back(std::move(margin));
    }
    joint.kind = Kind::Joint;
}

/// The part with this name, or else at this position.
std::size_t findPart(const Entry& joint, const std::string& wanted) {
    std::vector<std::string> names;
    std::optional<std::size_t> atPosition;
    for (std::size_t part = 0; part < joint.parts.size(); ++part) {
        if (joint.parts[part].label.name == wanted) {
            return part;
        }
        atPosition = wanted == std::to_string(part + 1) ? part : atPosition;
        names.push_back('`' + support::excerpt(joint.parts[part].label.name) + '`');
    }
    if (!atPosition) {
        throw Error(fmt::format("\"{}\" has no part `{}`; give {}, or a position from 1 to {}",
                                support::excerpt(joint.label.name), support::excerpt(wanted),
                                support::excerpt(support::join(names, ", ", " or "), 200), names.size()));
    }
    return *atPosition;
}

} // namespace
} // namespace dice::detail::report

void dice::report::Report::add(const ProgramOutput& output) {
    using namespace detail::report;
    Entry entry{.label = {.name = output.name}, .odds = output.getOdds(), .source = Source::ExactOutput};
    if (!output.distribution) {
        entry.source = entry.odds ? Source::ApproximateOutput : Source::EmptyOutput;
    }
    if (entry.odds && !output.parts.empty()) {
        addParts(entry, output.parts);
        if (!results_->options.given.empty()) {
            entry.given = findPart(entry, results_->options.given);
        }
    } else {
        entry.names = output.valueNames;
        entry.kind = kindOf(entry);
    }
    if (results_->measure) {
        entry.label.parameters = output.loops;
        entry.statement = output.statement;
        entry.pattern = output.pattern;
    }
    results_->add(std::move(entry));
}
