#pragma once

#include <dice/distribution.hpp>
#include <dice/expression.hpp>
#include <dice/progress.hpp>
#include <dice/range.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dice {

/// How often the total should fall between two values.
struct ChanceTarget {
    std::optional<std::int64_t> min{}; ///< The lowest total that counts. Unset, there is none.
    std::optional<std::int64_t> max{}; ///< The highest total that counts. Unset, there is none.
    double chance = 0;                 ///< From 0 to 1.

    /// The totals that count, as `15 or more` or `7 to 9`.
    [[nodiscard]] std::string describeTotals() const;
    /// How often these odds give a total that counts.
    [[nodiscard]] mpq_class chanceIn(const Distribution& odds) const;
};

/// What is wanted of a roll. A roll's error is the sum of its errors against each target that is set.
///
/// Differences in the mean and the standard deviation are divided by a scale, which is at least 1. It is the first of
/// these that exists: the range's width, four times the wanted standard deviation, four times the first curve's, 20.
struct DesignTarget {
    /// The lowest and the highest total. Rolls with other ends are left out, so it adds no error.
    std::optional<Range> range{};
    /// The error is the difference divided by the scale, or 0 if the difference is within 0.05.
    std::optional<double> mean{};
    /// The error is the difference divided by the scale, or 0 if the difference is within 0.05 or 1%.
    std::optional<double> standardDeviation{};
    /// The error of each is the difference, or 0 if that is within both 0.005 and a twentieth of the way to 0 or 1.
    std::vector<ChanceTarget> chances{};
    /// The error of each is the total variation distance: 0 for the same odds, and 1 for no value in common.
    std::vector<Distribution> curves{};
};

/// Which rolls are allowed, and how long the search may run.
struct DesignOptions {
    std::vector<int> sizes = standardSizes(); ///< The available die sizes, in any order.
    int maxDice = 8;                          ///< The most dice in a roll, before rerolls and explosions.
    bool plain = false;                       ///< Only sums of dice and a number.
    std::size_t limit = 5;                    ///< The most rolls to return.
    /// The most steps of work. A step takes about a nanosecond, and their count is the same on every run.
    std::uint64_t maxWork = 1'000'000'000;
    Progress progress{}; ///< Called every few milliseconds.
    /// If above `maxDice`, the most dice in a plain sum of one size, such as `10d8`, or in a pool of successes.
    int maxSameSizeDice = 0;
};

/// A roll, and how far it is from the target.
struct Fit {
    Expression expression; ///< The roll.
    Distribution odds;     ///< Its exact odds.
    double error = 0;      ///< To nine decimals; 0 if it meets every target.
};

/// What `design` found.
struct DesignResult {
    /// The smallest error first, and of equal errors the easiest to roll. No two have the same odds.
    std::vector<Fit> fits{};
    /// A few rolls that fit a little worse than all of `fits`, but are clearly easier to roll. The best comes first.
    std::vector<Fit> easier{};
    /// If `fits` is empty, the reason: the targets contradict each other, or no roll has the range.
    std::string whyNone{};
    /// False if `maxWork` ran out first. Easy rolls are tried before hard ones.
    bool isComplete = true;
    /// If the first curve is flat and no single die gives it: what `findEvenRoll` gives for its range.
    std::optional<EvenRoll> even{};
};

/// The rolls that come closest to a target: success pools, and sums of mixed dice with keep and drop, rerolls,
/// explosions, a multiplier and an offset. Throws Error for a target that is empty or makes no sense and for bad
/// options, LimitError for a target or options past the manual's limits or if `maxWork` runs out before any roll is
/// found, and Cancelled once `progress` returns false.
[[nodiscard]] DesignResult design(const DesignTarget& target, const DesignOptions& options = {});

/// A number in a mechanic that `tune` may choose.
struct TuneParameter {
    std::string name;                 ///< Handed to the mechanic with each value.
    std::vector<std::int64_t> values; ///< Those to try. Of equal fits, the one with earlier values wins.
};

/// One value for each parameter, and how far the mechanic then is from the target.
struct TuneFit {
    std::vector<Constant> values; ///< In the order of the names.
    Distribution odds;            ///< What the mechanic gave.
    double error = 0;             ///< As for a Fit.
};

/// What `tune` found.
struct TuneResult {
    std::vector<TuneFit> settings{}; ///< The closest first.
    std::string whyNone{};           ///< If there is none: the targets contradict each other, or none has the range.
    std::string whyLeftOut{};        ///< If the mechanic failed for some settings: how many, and the first reason.
};

/// Tries every combination of values, and returns the `limit` best. `mechanic` gives the odds for one combination, as
/// `distribution(parse(text, {values}))` does. If it throws LimitError or Cancelled, or throws Error every time, so
/// does `tune`. Also throws as `design` does for the target, and LimitError past `maxSettings`.
[[nodiscard]] TuneResult tune(const DesignTarget& target, const std::vector<TuneParameter>& names,
                              const std::function<Distribution(const std::vector<Constant>& values)>& mechanic,
                              std::size_t limit = 5);

/// Reads a comparison or a range, a colon and a chance: `>=15:35%`, `<3:0.1`, `20:1/20`, `7..9:40%`. Throws Error.
[[nodiscard]] ChanceTarget parseChance(std::string_view text);

/// Reads a table of values and their weights, counts or percentages, as a spreadsheet or AnyDice saves it.
/// Throws Error, naming the row, for what is wrong or could be read in two ways, and LimitError past
/// `maxCurveBytes` or for weights with too many digits.
[[nodiscard]] Distribution readCurve(std::istream& in);

} // namespace dice
