// The total variation distance is the largest difference between the chances that the curve and the roll give to any
// one set of values, so every set gives a lower bound. The sets used here are windows of consecutive values. If the
// curve has 68% in some window and the roll has at most 50% in any window of that length, they are at least 0.18 apart
// at every offset. Adding dice never makes a roll more concentrated, so the bound also holds for every longer roll.
#include "fit/total_variation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

namespace dice::detail::fit {

std::int64_t Curve::findStride() const {
    std::int64_t stride = 0;
    for (const std::int64_t value : values) {
        stride = std::gcd(stride, value - values.front());
    }
    return std::max<std::int64_t>(stride, 1);
}

ValueLattice Curve::findLattice(std::int64_t multiplier) const {
    std::map<std::int64_t, double> masses;
    for (std::size_t index = 0; index < values.size(); ++index) {
        masses[ValueLattice::through(values[index], multiplier).residue] += chances[index];
    }
    return {multiplier, std::ranges::max_element(masses, {}, [](const auto& entry) { return entry.second; })->first};
}

TotalVariation::TotalVariation(const Curve& curve, const ValueLattice& lattice) {
    for (std::size_t index = 0; index < curve.values.size(); ++index) {
        if (lattice.holds(curve.values[index])) {
            slots_.push_back(lattice.slotAtOrBelow(curve.values[index]));
            chances_.push_back(curve.chances[index]);
        }
    }
    toCdf(chances_, cdf_);
    if (!slots_.empty()) {
        windows_ = {findWindow(0.4), findWindow(0.7), findWindow(0.97)};
    }
}

TotalVariation::Window TotalVariation::findWindow(double share) const {
    std::int64_t width = slots_.back() - slots_.front();
    for (std::size_t first = 0, last = 0; last < slots_.size(); ++last) {
        for (; first <= last && cdf_[last + 1] - cdf_[first] >= share * cdf_.back(); ++first) {
            width = std::min(width, slots_[last] - slots_[first]);
        }
    }
    double mass = 0;
    for (std::size_t first = 0, last = 0; last < slots_.size(); ++last) {
        while (slots_[last] - slots_[first] > width) {
            ++first;
        }
        mass = std::max(mass, cdf_[last + 1] - cdf_[first]);
    }
    return {static_cast<std::size_t>(width) + 1, mass};
}

ErrorBound TotalVariation::lowerBound(const SummaryStats& stats) const {
    const double offLattice = 1 - cdf_.back();
    ErrorBound bound{offLattice, offLattice};
    for (const auto [length, mass] : windows_) {
        bound.ofLongerRolls = std::max(bound.ofLongerRolls, mass - (static_cast<double>(length) * stats.peak));
        const bool fitsWindow = static_cast<std::size_t>(stats.getWidth()) < length;
        bound.ofRoll = std::max({bound.ofRoll, bound.ofLongerRolls, fitsWindow ? 1 - mass : 0});
    }
    return bound;
}

ErrorBound TotalVariation::lowerBound(std::span<const double> cdf, WorkBudget& work) const {
    const double offLattice = 1 - cdf_.back();
    ErrorBound bound{offLattice, offLattice};
    for (const auto [length, mass] : windows_) {
        double most = length < cdf.size() ? 0 : 1;
        for (std::size_t end = length; end < cdf.size(); ++end) {
            most = std::max(most, cdf[end] - cdf[end - length]);
        }
        bound.ofLongerRolls = std::max(bound.ofLongerRolls, mass - most);
        bound.ofRoll = std::max(bound.ofRoll, std::abs(mass - most));
    }
    work.spend(windows_.size() * cdf.size());
    return bound;
}

SlotRange TotalVariation::medianRange(double limit) const {
    constexpr std::int64_t far = std::numeric_limits<std::int64_t>::max() / 2;
    // Half the roll lies at or below its median, so at least `0.5 - limit` of the curve must. The same holds above.
    const double needed = 0.5 - limit;
    if (needed <= 0 || needed > cdf_.back()) {
        return {-far, far};
    }
    const auto enoughBelow = std::ranges::lower_bound(cdf_, needed) - cdf_.begin() - 1;
    const auto enoughAbove = std::ranges::upper_bound(cdf_, cdf_.back() - needed) - cdf_.begin() - 1;
    return {slots_[static_cast<std::size_t>(enoughBelow)],
            slots_[std::min(slots_.size() - 1, static_cast<std::size_t>(enoughAbove))]};
}

double TotalVariation::measure(const FloatPmf& pmf, std::int64_t start, WorkBudget& work) const {
    const auto first = static_cast<std::size_t>(std::ranges::lower_bound(slots_, start) - slots_.begin());
    const std::int64_t end = start + std::ssize(pmf);
    double shared = 0;
    std::size_t index = first;
    for (; index < slots_.size() && slots_[index] < end; ++index) {
        shared += std::min(chances_[index], pmf[static_cast<std::size_t>(slots_[index] - start)]);
    }
    work.spend(20 + index - first);
    return std::max(0.0, 1 - shared);
}

} // namespace dice::detail::fit
