// A roll as the search sees it. It works in floating point, since it weighs thousands of rolls for each that it
// returns.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace dice::detail::designer {

/// What is known of a roll without its odds. The ends and the cumulants add up over independent terms.
struct Outline {
    std::int64_t low = 0;
    std::int64_t high = 0;
    double mean = 0;
    double variance = 0;
    double skew = 0;     ///< the third cumulant, which is 0 for fair dice
    double kurtosis = 0; ///< the fourth cumulant
    double peak = 1;     ///< no total is likelier than this
    /// An explosion has no end: `low` or `high` is then only where its odds were cut.
    bool isEndless = false;

    [[nodiscard]] std::int64_t getWidth() const { return high - low; }
};

[[nodiscard]] inline Outline operator+(const Outline& a, const Outline& b) {
    return {a.low + b.low,   a.high + b.high,         a.mean + b.mean,          a.variance + b.variance,
            a.skew + b.skew, a.kurtosis + b.kurtosis, std::min(a.peak, b.peak), a.isEndless || b.isEndless};
}

/// The chances of consecutive totals, lowest first.
using Shape = std::vector<double>;

/// Writes the shape of the sum of two independent rolls into `sum`, which must be neither of them.
void convolve(const Shape& a, const Shape& b, Shape& sum);

/// Writes the chance of a total under each of a shape's, and then of any, into `below`.
void accumulate(const Shape& shape, std::vector<double>& below);

/// Writes the shape of a roll plus one fair die into `sum`, in a step for each total. `below` is as from `accumulate`.
void addFairDie(std::span<const double> below, std::size_t size, Shape& sum);

/// Whether every chance agrees as far as rounding allows.
[[nodiscard]] bool isSameShape(const Shape& a, const Shape& b);

} // namespace dice::detail::designer
