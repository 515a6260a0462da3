// The outcomes are written one at a time, since the weights of one large roll can fill hundreds of megabytes.
#include "report/results.hpp"
#include "support/json_writer.hpp"

namespace dice::detail::report {
namespace {

using support::Json;
using support::JsonWriter;

/// Adds a chance as a number, and if fractions are wanted, as a fraction too.
void addChance(JsonWriter& json, const std::string& key, const mpq_class& chance, const Results& results) {
    json.addDecimal(key, formatProbability(chance));
    if (results.options.fractions) {
        json.addMembers({{"exact_" + key, chance.get_str()}});
    }
}

void addOutcomes(JsonWriter& json, const Distribution& odds, View view) {
    json.openArrayAt("outcomes");
    CumulativeWeights weights(odds);
    Json outcome{{"value", 0}, {"weight", ""}}; // Filling one object again is quicker than making many.
    for (const std::int64_t value : odds.getValues()) {
        weights.advanceTo(value);
        const mpz_class weight = weights.getWeight(View::Exactly);
        outcome["value"] = value;
        outcome["weight"] = weight.get_str();
        json.openObject(outcome);
        json.addDecimal("probability", formatProbability(weight, odds.getDenominator()));
        if (view != View::Exactly) {
            json.addDecimal(view == View::AtLeast ? "at_least" : "at_most",
                            formatProbability(weights.getWeight(view), odds.getDenominator()));
        }
        json.close();
    }
    json.close();
}

Json jsonOf(const Label& label) {
    Json members;
    if (!label.expression.empty()) {
        members["expression"] = label.expression;
    }
    members["title"] = label.getTitle();
    for (const Constant& parameter : label.parameters) {
        members["for"][parameter.name] = parameter.value;
    }
    return members;
}

void addStatistics(JsonWriter& json, const Statistics& statistics, const Results& results) {
    json.addMembers({{"min", statistics.min}, {"max", statistics.max}, {"mean", toDouble(statistics.mean)}});
    if (results.options.fractions) {
        json.addMembers({{"exact_mean", statistics.mean.get_str()}});
    }
    json.addMembers(
        {{"sd", statistics.standardDeviation}, {"median", statistics.median}, {"mode", statistics.modes.front()}});
    if (statistics.success) {
        addChance(json, "success", *statistics.success, results);
    }
    if (const std::uint64_t rolls = results.options.simulatedRolls; rolls > 0) {
        const Json estimate{{"rolls", rolls},
                            {"mean_margin", marginOfMean(statistics.standardDeviation, rolls)},
                            {"chance_margin", marginOfChance(rolls)}};
        json.addMembers({{"estimate", estimate}});
    }
    json.addMembers({{"truncated", statistics.cut.has_value()}});
    if (statistics.cut) {
        json.openObjectAt("cut");
        json.addMembers({{"depth", statistics.cut->depth}});
        addChance(json, "probability", statistics.cut->chance, results);
        json.close();
    }
}

} // namespace
} // namespace dice::detail::report

void dice::report::Report::writeJson(std::ostream& out) const {
    using namespace detail::report;
    JsonWriter json(out);
    json.openObject();
    json.openArrayAt("results");
    for (const Entry& entry : results_->entries) {
        json.openObject(jsonOf(entry.label));
        if (entry.statistics) {
            addStatistics(json, *entry.statistics, *results_);
        }
        const mpz_class& denominator = entry.odds ? entry.odds->getDenominator() : entry.statistics->denominator;
        json.addMembers({{"denominator", denominator.get_str()}});
        if (!results_->isSummary()) {
            addOutcomes(json, entry.odds.value(), results_->options.view);
        }
        json.close();
    }
    json.close();
    if (const std::optional<Comparison> comparison = results_->compareTwo()) {
        json.openObjectAt("comparison");
        addChance(json, "greater", comparison->greater, *results_);
        addChance(json, "equal", comparison->equal, *results_);
        addChance(json, "less", comparison->less, *results_);
        json.close();
    }
    json.close();
}
