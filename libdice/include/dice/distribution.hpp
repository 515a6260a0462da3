#pragma once

#include <dice/error.hpp>
#include <dice/expression.hpp>
#include <dice/progress.hpp>
#include <dice/rng.hpp>

#include <gmpxx.h>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace dice::detail::eval {
struct DistributionData;
} // namespace dice::detail::eval

namespace dice {

/// How `distribution` cuts explosions, and what it may spend.
struct OddsOptions {
    /// The most dice that one die may add by exploding; the last of them does not explode. If unset, each explosion is
    /// cut off at a depth that a die reaches less than once in a billion rolls.
    std::optional<int> depth{};
    /// Called at the start, every few milliseconds and at the end, with an estimate that never falls.
    Progress progress{};
    /// The most steps of work. A step takes about a nanosecond, and their count is the same on every run.
    std::uint64_t maxWork = 10'000'000'000;
    /// The most bytes held in tables at one time.
    std::size_t maxMemory = std::size_t{512} << 20U;
};

/// A value that a roll can give. Its chance is its weight over the sum of all weights.
struct Outcome {
    std::int64_t value = 0;
    mpz_class weight;
};

/// Where explosions were cut. Of several cuts, this is the one that a die is likeliest to reach.
struct ExplosionCut {
    /// The most dice that one die could add by exploding.
    int depth = 0;
    /// The chance that a die adds that many. For an explosion after a keep, a drop or a `!` it is an upper bound.
    mpq_class chance;
};

/// The chances that one roll is less than, equal to or greater than another. They add up to 1.
struct Comparison {
    mpq_class less;
    mpq_class equal;
    mpq_class greater;
};

/// Exact odds: positive integer weights over one denominator, in lowest terms.
/// Immutable, cheap to copy and safe to share between threads. Every fraction that it returns is canonical.
class Distribution {
    using Data = detail::eval::DistributionData;

    /// Either side of an arithmetic operator: a Distribution or a whole number.
    struct Operand {
        Operand(const Distribution& odds) : data(odds.data_) {}
        Operand(std::int64_t number);
        template <std::floating_point Real>
        Operand(Real) = delete;

        std::shared_ptr<const Data> data;
    };

public:
    /// Takes outcomes in any order, adds the weights of equal values and leaves out weights of zero.
    /// Throws Error if a weight is negative or none is positive.
    explicit Distribution(const std::vector<Outcome>& outcomes);

    /// The values that can occur, ascending; never empty. Valid as long as this object or a copy of it lives.
    [[nodiscard]] std::span<const std::int64_t> getValues() const;
    /// The weight of a value, or 0 if it cannot occur.
    [[nodiscard]] mpz_class getWeight(std::int64_t value) const;
    /// The sum of all weights.
    [[nodiscard]] const mpz_class& getDenominator() const;
    /// The lowest value that can occur.
    [[nodiscard]] std::int64_t getMin() const;
    /// The highest value that can occur (with explosions, within the cut).
    [[nodiscard]] std::int64_t getMax() const;
    /// Set if an explosion was cut, so that the odds are those of a roll whose explosions end there.
    [[nodiscard]] const std::optional<ExplosionCut>& getCut() const;

    /// A copy of every value with its weight, ascending.
    [[nodiscard]] std::vector<Outcome> outcomes() const;
    /// The chance of each of `getValues()`, rounded as by `toDouble`.
    [[nodiscard]] std::vector<double> probabilities() const;

    /// The chance of exactly this value.
    [[nodiscard]] mpq_class exactly(std::int64_t value) const;
    /// The chance of this value or more. One pass over the outcomes: for a whole curve, add up `outcomes()`.
    [[nodiscard]] mpq_class atLeast(std::int64_t value) const;
    /// The chance of this value or less. One pass over the outcomes.
    [[nodiscard]] mpq_class atMost(std::int64_t value) const;

    /// The expected value.
    [[nodiscard]] mpq_class mean() const;
    /// The expected square of the distance from the mean.
    [[nodiscard]] mpq_class variance() const;
    /// The square root of the variance.
    [[nodiscard]] double standardDeviation() const;
    /// The lowest value `v` with `atMost(v) >= share`. Throws Error unless the share is from 0 to 1.
    /// A share that is exactly the `double` or `float` of a simpler chance stands for that chance. So 0.9 gives 9 for a
    /// d10, although that double is a little over 9/10.
    [[nodiscard]] std::int64_t quantile(const mpq_class& share) const;
    /// The quantile at one half: 3 for a d6.
    [[nodiscard]] std::int64_t median() const;
    /// The likeliest values, ascending: several if they tie.
    [[nodiscard]] std::vector<std::int64_t> modes() const;

    /// How this roll fares against an independent one: `greater` is the chance that this one is higher.
    [[nodiscard]] Comparison compare(const Distribution& other) const;
    /// Whether both give every value the same chance. Cuts are not compared.
    [[nodiscard]] bool operator==(const Distribution& other) const;

    // The operations below keep the likeliest cut of their operands, and ignore `OddsOptions::depth`. They throw
    // LimitError and Cancelled as `distribution` does, and whatever a function that is passed to them throws.

    /// The odds of a function of the value. The function is called once for each value.
    [[nodiscard]] Distribution map(const std::function<std::int64_t(std::int64_t)>& function,
                                   const OddsOptions& options = {}) const;
    /// The odds of a function of this roll and an independent one. The function is called once for each pair of values.
    [[nodiscard]] Distribution combine(const Distribution& other,
                                       const std::function<std::int64_t(std::int64_t, std::int64_t)>& function,
                                       const OddsOptions& options = {}) const;
    /// The odds given that the value meets a condition, as when others are rerolled. Throws Error if none does.
    [[nodiscard]] Distribution given(const std::function<bool(std::int64_t)>& condition,
                                     const OddsOptions& options = {}) const;
    /// The sum of `count` independent rolls, which for none is 0. Throws Error for a negative count or an overflow.
    [[nodiscard]] Distribution sumOf(std::int64_t count, const OddsOptions& options = {}) const;
    /// The odds of choosing one of several rolls by weight, and rolling it. Throws Error if a weight is negative or
    /// none is positive.
    [[nodiscard]] static Distribution mixture(const std::vector<std::pair<Distribution, mpz_class>>& cases,
                                              const OddsOptions& options = {});

    /// Arithmetic on two independent rolls, or on a roll and a whole number, within the default limits: `a + a` is two
    /// rolls, and `2 * a` one. As in the notation, `/` rounds down and `%` takes the divisor's sign. Throws Error if
    /// any outcome overflows or divides by zero.
    friend Distribution operator+(const Operand& left, const Operand& right) { return apply('+', left, right); }
    friend Distribution operator-(const Operand& left, const Operand& right) { return apply('-', left, right); }
    friend Distribution operator*(const Operand& left, const Operand& right) { return apply('*', left, right); }
    friend Distribution operator/(const Operand& left, const Operand& right) { return apply('/', left, right); }
    friend Distribution operator%(const Operand& left, const Operand& right) { return apply('%', left, right); }
    friend Distribution operator-(const Distribution& odds) { return apply('-', 0, odds); }

    /// Draws a value with exactly its chance. The same seed gives the same values on every platform and in every
    /// release. The first call builds a table as large as the weights, and each call then searches it.
    [[nodiscard]] std::int64_t sample(Rng& rng = defaultRng()) const;

private:
    [[nodiscard]] static Distribution apply(char sign, const Operand& left, const Operand& right);
    explicit Distribution(std::shared_ptr<const Data> data);
    friend Data;

    std::shared_ptr<const Data> data_;
};

/// The exact odds of a roll. Throws Error if any outcome, however unlikely, divides by zero, overflows, asks for
/// impossible dice or never stops, or if the depth is negative; LimitError past `maxWork` or `maxMemory`;
/// Cancelled once `progress` returns false.
[[nodiscard]] Distribution distribution(const Expression& expression, const OddsOptions& options = {});

/// The double nearest to a quotient, however large its two parts. Below about 5e-324 that is 0, so ask the exact
/// figure whether a thing can happen. Throws Error if the denominator is 0.
[[nodiscard]] double toDouble(const mpz_class& numerator, const mpz_class& denominator);
/// The double nearest to a fraction. Throws Error if its denominator is 0.
[[nodiscard]] double toDouble(const mpq_class& fraction);

} // namespace dice
