#include "fit/float_pmf.hpp"

#include <cmath>
#include <numeric>

namespace dice::detail::fit {

void convolve(const FloatPmf& a, const FloatPmf& b, FloatPmf& sum) {
    const FloatPmf& shorter = a.size() < b.size() ? a : b;
    const FloatPmf& longer = a.size() < b.size() ? b : a;
    sum.assign(a.size() + b.size() - 1, 0.0);
    for (std::size_t i = 0; i < shorter.size(); ++i) {
        const double chance = shorter[i];
        if (chance == 0) {
            continue;
        }
        for (std::size_t j = 0; j < longer.size(); ++j) {
            sum[i + j] += chance * longer[j];
        }
    }
}

void toCdf(const FloatPmf& pmf, std::vector<double>& cdf) {
    cdf.resize(pmf.size() + 1);
    cdf[0] = 0;
    std::partial_sum(pmf.begin(), pmf.end(), cdf.begin() + 1);
}

void addFairDie(std::span<const double> cdf, std::size_t size, FloatPmf& sum) {
    const std::size_t totals = cdf.size() - 1;
    const double face = 1 / static_cast<double>(size);
    sum.resize(totals + size - 1);
    for (std::size_t i = 0; i < sum.size(); ++i) {
        sum[i] = face * (cdf[std::min(i + 1, totals)] - cdf[i < size ? 0 : i + 1 - size]);
    }
}

bool isSamePmf(const FloatPmf& a, const FloatPmf& b) {
    constexpr double rounding = 1e-12;
    return std::ranges::equal(a, b, [](double x, double y) { return std::abs(x - y) < rounding; });
}

} // namespace dice::detail::fit
