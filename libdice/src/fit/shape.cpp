#include "fit/shape.hpp"

#include <cmath>
#include <numeric>

namespace dice::detail::designer {

void convolve(const Shape& a, const Shape& b, Shape& sum) {
    const Shape& shorter = a.size() < b.size() ? a : b;
    const Shape& longer = a.size() < b.size() ? b : a;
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

void accumulate(const Shape& shape, std::vector<double>& below) {
    below.resize(shape.size() + 1);
    below[0] = 0;
    std::partial_sum(shape.begin(), shape.end(), below.begin() + 1);
}

void addFairDie(std::span<const double> below, std::size_t size, Shape& sum) {
    const std::size_t totals = below.size() - 1;
    const double face = 1 / static_cast<double>(size);
    sum.resize(totals + size - 1);
    for (std::size_t i = 0; i < sum.size(); ++i) {
        sum[i] = face * (below[std::min(i + 1, totals)] - below[i < size ? 0 : i + 1 - size]);
    }
}

bool isSameShape(const Shape& a, const Shape& b) {
    constexpr double rounding = 1e-12;
    return std::ranges::equal(a, b, [](double x, double y) { return std::abs(x - y) < rounding; });
}

} // namespace dice::detail::designer
