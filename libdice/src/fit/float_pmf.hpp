// The odds of a roll in floating point, which the search uses because it scores thousands of rolls for each it returns.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace dice::detail::fit {

/// Figures of a roll that are much cheaper than its full odds. The ends and the cumulants add up over independent
/// terms.
struct SummaryStats {
    std::int64_t low = 0;
    std::int64_t high = 0;
    double mean = 0;
    double variance = 0;
    double skew = 0;     ///< The third cumulant, which is 0 for fair dice.
    double kurtosis = 0; ///< The fourth cumulant.
    double peak = 1;     ///< An upper bound on the chance of any one total.
    /// Set for an exploding roll, whose `low` or `high` is only where its tail was cut off.
    bool isUnbounded = false;

    [[nodiscard]] std::int64_t getWidth() const { return high - low; }
};

[[nodiscard]] inline SummaryStats operator+(const SummaryStats& a, const SummaryStats& b) {
    return {a.low + b.low,   a.high + b.high,         a.mean + b.mean,          a.variance + b.variance,
            a.skew + b.skew, a.kurtosis + b.kurtosis, std::min(a.peak, b.peak), a.isUnbounded || b.isUnbounded};
}

/// A probability mass function: the chances of consecutive totals, lowest first.
using FloatPmf = std::vector<double>;

/// Writes the odds of the sum of two independent rolls into `sum`, which must be neither of them.
void convolve(const FloatPmf& a, const FloatPmf& b, FloatPmf& sum);

/// Writes the cumulative distribution: `cdf[i]` is the sum of the first `i` chances, so it has one more element.
void toCdf(const FloatPmf& pmf, std::vector<double>& cdf);

/// Writes the odds of a roll plus one fair die into `sum`, in linear time, given the roll's `cdf`.
void addFairDie(std::span<const double> cdf, std::size_t size, FloatPmf& sum);

/// Whether every chance agrees as far as rounding allows.
[[nodiscard]] bool isSamePmf(const FloatPmf& a, const FloatPmf& b);

} // namespace dice::detail::fit
