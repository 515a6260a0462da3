// The outcomes are written one at a time, since the weights of one large roll can fill hundreds of megabytes.
#include "report/family.hpp"
#include "report/outcome_tables.hpp"
#include "report/results.hpp"
#include "support/json_writer.hpp"

#include <fmt/format.h>

#include <tuple>

namespace dice::detail::report {
namespace {

using support::Json;
using support::JsonText;
using support::JsonWriter;

/// Adds a chance as a number, and if fractions are wanted, as a fraction too.
void addChance(JsonWriter& json, const std::string& key, const mpq_class& chance, Precision precision) {
    json.addDecimal(JsonText(key), formatProbability(chance, precision));
    if (precision == Precision::Fractions) {
        json.addMembers({{"exact_" + key, chance.get_str()}});
    }
}

void addTuple(JsonWriter& json, std::int64_t tuple, const Entry& joint, Precision precision) {
    Json values = Json::array();
    for (const Entry& part : joint.parts) {
        values.push_back(partOf(tuple, part));
    }
    json.addMembers({{"values", values}});
    if (joint.given) {
        addChance(json, "conditional", conditionalChance(tuple, joint), precision);
    }
}

void addOutcomes(JsonWriter& json, const Entry& entry, View view, Precision precision) {
    const Distribution& odds = *entry.odds;
    const mpz_class& denominator = odds.getDenominator();
    mpz_class cumulative = view == View::AtLeast ? denominator : 0;
    const JsonText valueKey("value");
    const JsonText weightKey("weight");
    const JsonText chanceKey("probability");
    const JsonText cumulativeKey(view == View::AtLeast ? "at_least" : "at_most");
    for (const std::int64_t value : odds.getValues()) {
        const mpz_class weight = odds.getWeight(value);
        json.openObject();
        json.addDecimal(valueKey, fmt::format_int(value).c_str());
        if (entry.kind == Kind::Joint) {
            addTuple(json, value, entry, precision);
        } else if (const auto name = entry.names.find(value); name != entry.names.end()) {
            json.addMembers({{"name", name->second}});
        }
        if (precision != Precision::Approximate) {
            weight.fits_ulong_p() ? json.addDigits(weightKey, fmt::format_int(weight.get_ui()).c_str())
                                  : json.addDigits(weightKey, weight.get_str());
        }
        json.addDecimal(chanceKey, formatProbability(weight, denominator, precision));
        if (view == View::AtLeast) {
            json.addDecimal(cumulativeKey, formatProbability(cumulative, denominator, precision));
            cumulative -= weight;
        } else if (view == View::AtMost) {
            cumulative += weight;
            json.addDecimal(cumulativeKey, formatProbability(cumulative, denominator, precision));
        }
        json.close();
    }
}

Json jsonOf(const Entry& entry) {
    const Label& label = entry.label;
    Json members;
    if (!label.expression.empty()) {
        members["expression"] = label.expression;
    }
    members["title"] = entry.source == Source::Roll ? label.getTitle() : label.name;
    for (const Constant& parameter : label.parameters) {
        members["for"][parameter.name] = parameter.value;
    }
    if (entry.isApproximate()) {
        members["exact"] = false;
    }
    if (entry.given) {
        members["given"] = entry.parts[*entry.given].label.name;
    }
    if (!entry.pattern.empty()) {
        members["pattern"] = entry.pattern;
    }
    return members;
}

void addStatistics(JsonWriter& json, const Entry& entry, const Results& results) {
    const Precision precision = results.getPrecision(entry);
    if (!entry.statistics) {
        for (const char* figure : {"min", "max", "mean", "exact_mean", "sd", "median", "mode"}) {
            if (precision == Precision::Fractions || std::string_view(figure) != "exact_mean") {
                json.addMembers({{figure, nullptr}});
            }
        }
        json.addMembers({{"truncated", entry.cut.has_value()}});
        return;
    }
    const Statistics& statistics = *entry.statistics;
    json.addMembers({{"min", statistics.min}, {"max", statistics.max}, {"mean", toDouble(statistics.mean)}});
    if (precision == Precision::Fractions) {
        json.addMembers({{"exact_mean", statistics.mean.get_str()}});
    }
    json.addMembers(
        {{"sd", statistics.standardDeviation}, {"median", statistics.median}, {"mode", statistics.modes.front()}});
    if (statistics.success) {
        addChance(json, "success", *statistics.success, precision);
    }
    if (const std::uint64_t rolls = results.options.simulatedRolls; rolls > 0) {
        const Json estimate{{"rolls", rolls},
                            {"mean_margin", marginOfMean(statistics.standardDeviation, rolls)},
                            {"chance_margin", marginOfChance(rolls)}};
        json.addMembers({{"estimate", estimate}});
    }
    json.addMembers({{"truncated", entry.cut.has_value()}});
    if (entry.cut) {
        json.openObjectAt("cut");
        json.addMembers({{"depth", entry.cut->depth}});
        addChance(json, "probability", entry.cut->chance, precision);
        json.close();
    }
}

void addFigure(JsonWriter& json, const Entry& entry, const Results& results) {
    const Precision precision = results.getPrecision(entry);
    if (!entry.figure) {
        json.addMembers({{"plot", nullptr}});
    } else if (results.measure->isChance()) {
        addChance(json, "plot", *entry.figure, precision);
    } else {
        json.addMembers({{"plot", toDouble(*entry.figure)}});
        if (precision == Precision::Fractions) {
            json.addMembers({{"exact_plot", entry.figure->get_str()}});
        }
    }
}

void addResult(JsonWriter& json, const Entry& entry, const Results& results) {
    json.openObject(jsonOf(entry));
    if (results.hasStatistics()) {
        addStatistics(json, entry, results);
    }
    if (results.measure) {
        addFigure(json, entry, results);
    }
    if (entry.isEmpty()) {
        json.addMembers({{"denominator", "0"}});
    } else if (!entry.isApproximate()) {
        const mpz_class& denominator = entry.odds ? entry.odds->getDenominator() : entry.statistics->denominator;
        json.addMembers({{"denominator", denominator.get_str()}});
    }
    if (entry.kind == Kind::Joint) {
        json.openArrayAt("parts");
        for (const Entry& part : entry.parts) {
            addResult(json, part, results);
        }
        json.close();
    }
    if (!results.isSummary() || entry.kind == Kind::Categorical) { // Names have no summary but their chances.
        json.openArrayAt("outcomes");
        if (entry.odds) {
            addOutcomes(json, entry, entry.kind == Kind::Joint ? View::Exactly : results.options.view,
                        results.getPrecision(entry));
        }
        json.close();
    }
    json.close();
}

} // namespace
} // namespace dice::detail::report

void dice::report::Report::writeJson(std::ostream& out) const {
    using namespace detail::report;
    results_->checkGiven();
    if (results_->measure && !results_->entries.empty()) {
        std::ignore = arrangeFamily(*results_); // Every format refuses the same plots.
    }
    JsonWriter json(out);
    json.openObject();
    json.openArrayAt("results");
    for (const Entry& entry : results_->entries) {
        addResult(json, entry, *results_);
    }
    json.close();
    if (const std::optional<Comparison> comparison = results_->compareTwo()) {
        json.openObjectAt("comparison");
        addChance(json, "greater", comparison->greater, results_->getPrecision());
        addChance(json, "equal", comparison->equal, results_->getPrecision());
        addChance(json, "less", comparison->less, results_->getPrecision());
        json.close();
    }
    json.close();
}
