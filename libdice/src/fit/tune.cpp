// Tunes a user's own mechanic by grid search: each combination of values gets its exact odds, and the error that
// `design` would give a roll with those odds. A mechanic may be any program, so nothing is assumed about its shape.
#include "fit/design_limits.hpp"
#include "fit/loss.hpp"
#include "fit/target_checks.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace dice::detail::fit {
namespace {

double totalVariationDistance(const Distribution& first, const Distribution& second) {
    const std::vector<double> ours = first.probabilities();
    const std::vector<double> theirs = second.probabilities();
    const auto values = second.getValues();
    double shared = 0;
    for (std::size_t i = 0; i < ours.size(); ++i) {
        const auto match = std::ranges::lower_bound(values, first.getValues()[i]);
        if (match != values.end() && *match == first.getValues()[i]) {
            shared += std::min(ours[i], theirs[static_cast<std::size_t>(match - values.begin())]);
        }
    }
    return std::max(0.0, 1 - shared);
}

Loss lossOf(const Distribution& odds, const DesignTarget& target) {
    Loss loss;
    if (target.mean) {
        loss += wantedMean(*target.mean, scaleOf(target)).lossAt(toDouble(odds.mean()));
    }
    if (target.standardDeviation) {
        loss += wantedDeviation(*target.standardDeviation, scaleOf(target)).lossAt(odds.standardDeviation());
    }
    for (const ChanceTarget& chance : target.chances) {
        loss += wantedChance(chance.chance).lossAt(toDouble(chance.chanceIn(odds)));
    }
    for (const Distribution& curve : target.curves) {
        const double distance = totalVariationDistance(odds, curve);
        loss += {distance, distance};
    }
    return {roundError(loss.error), roundError(loss.strict)};
}

std::size_t countSettings(const std::vector<TuneParameter>& names) {
    double count = 1;
    for (const TuneParameter& name : names) {
        count *= static_cast<double>(name.values.size());
    }
    if (names.empty() || count == 0) {
        throw Error("there is nothing to tune; give at least one name, and at least one value for each");
    }
    checkAtMost(count, maxSettings, "maxSettings", "the combinations of values may be no more than",
                "try a few values far apart first, and then those near the best");
    return static_cast<std::size_t>(count);
}

/// The combination with this index. The last name changes fastest.
std::vector<Constant> valuesAt(std::size_t index, const std::vector<TuneParameter>& names) {
    std::vector<Constant> values(names.size());
    for (std::size_t i = names.size(); i-- > 0; index /= names[i].values.size()) {
        values[i] = {names[i].name, names[i].values[index % names[i].values.size()]};
    }
    return values;
}

std::string describeFailure(const std::vector<Constant>& values, const Error& error) {
    std::vector<std::string> words;
    words.reserve(values.size());
    for (const Constant& value : values) {
        words.push_back(value.name + '=' + std::to_string(value.value));
    }
    return "with " + support::join(words, ", ") + ": " + error.what();
}

} // namespace
} // namespace dice::detail::fit

dice::TuneResult dice::tune(const DesignTarget& target, const std::vector<TuneParameter>& names,
                            const std::function<Distribution(const std::vector<Constant>&)>& mechanic,
                            std::size_t limit) {
    using namespace detail::fit;
    checkTarget(target);
    checkLimit(limit);
    const std::size_t count = countSettings(names);
    TuneResult result{.whyNone = findContradiction(target)};
    if (!result.whyNone.empty()) {
        return result;
    }
    std::multimap<std::pair<double, double>, TuneFit> best;
    std::size_t failures = 0;
    std::string firstFailure;
    for (std::size_t index = 0; index < count; ++index) {
        const std::vector<Constant> values = valuesAt(index, names);
        try {
            const Distribution odds = mechanic(values);
            if (!target.range || (odds.getMin() == target.range->getMin() && odds.getMax() == target.range->getMax())) {
                const Loss loss = lossOf(odds, target);
                best.emplace(std::pair(loss.error, loss.strict), TuneFit{values, odds, loss.error});
            }
        } catch (const Cancelled&) {
            throw;
        } catch (const LimitError& error) {
            throw LimitError(error.getLimit(), describeFailure(values, error));
        } catch (const Error& error) {
            firstFailure = failures++ == 0 ? describeFailure(values, error) : firstFailure;
        }
        if (best.size() > limit) {
            best.erase(std::prev(best.end()));
        }
    }
    if (failures == count) {
        throw Error(firstFailure);
    }
    if (failures > 0) {
        result.whyLeftOut = std::to_string(failures) + " of " + std::to_string(count) + " settings " +
                            (failures == 1 ? "has" : "have") + " no odds; " + firstFailure;
    }
    for (auto& [rank, setting] : best) {
        result.settings.push_back(std::move(setting));
    }
    if (best.empty()) {
        result.whyNone = "none of these values gives the range " + target.range.value().toString();
    }
    return result;
}
