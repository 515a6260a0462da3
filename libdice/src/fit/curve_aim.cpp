// The distance is the largest difference between the chances that curve and roll give to any one set of values, so
// every set gives a bound on it. The sets used here are windows of consecutive values. If the curve has 68% in some
// window and the roll has at most 50% in any window of that length, they are at least 0.18 apart at any offset. Adding
// dice never makes a roll more concentrated, so that also rules out every longer roll.
#include "fit/curve_aim.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

namespace dice::detail::designer {

std::int64_t Curve::findStride() const {
    std::int64_t stride = 0;
    for (const std::int64_t value : values) {
        stride = std::gcd(stride, value - values.front());
    }
    return std::max<std::int64_t>(stride, 1);
}

Lattice Curve::findLattice(std::int64_t multiplier) const {
    std::map<std::int64_t, double> masses;
    for (std::size_t index = 0; index < values.size(); ++index) {
        masses[Lattice::through(values[index], multiplier).residue] += chances[index];
    }
    return {multiplier, std::ranges::max_element(masses, {}, [](const auto& entry) { return entry.second; })->first};
}

CurveAim::CurveAim(const Curve& curve, const Lattice& lattice) {
    for (std::size_t index = 0; index < curve.values.size(); ++index) {
        if (lattice.holds(curve.values[index])) {
            slots_.push_back(lattice.slotAtOrBelow(curve.values[index]));
            chances_.push_back(curve.chances[index]);
        }
    }
    accumulate(chances_, below_);
    if (!slots_.empty()) {
        windows_ = {findWindow(0.4), findWindow(0.7), findWindow(0.97)};
    }
}

CurveAim::Window CurveAim::findWindow(double share) const {
    std::int64_t width = slots_.back() - slots_.front();
    for (std::size_t first = 0, last = 0; last < slots_.size(); ++last) {
        for (; first <= last && below_[last + 1] - below_[first] >= share * below_.back(); ++first) {
            width = std::min(width, slots_[last] - slots_[first]);
        }
    }
    double mass = 0;
    for (std::size_t first = 0, last = 0; last < slots_.size(); ++last) {
        while (slots_[last] - slots_[first] > width) {
            ++first;
        }
        mass = std::max(mass, below_[last + 1] - below_[first]);
    }
    return {static_cast<std::size_t>(width) + 1, mass};
}

Floor CurveAim::findFloor(const Outline& outline) const {
    const double offLattice = 1 - below_.back();
    Floor floor{offLattice, offLattice};
    for (const auto [length, mass] : windows_) {
        floor.ofLongerRolls = std::max(floor.ofLongerRolls, mass - (static_cast<double>(length) * outline.peak));
        const bool fitsWindow = static_cast<std::size_t>(outline.getWidth()) < length;
        floor.ofRoll = std::max({floor.ofRoll, floor.ofLongerRolls, fitsWindow ? 1 - mass : 0});
    }
    return floor;
}

Floor CurveAim::findFloor(std::span<const double> below, Work& work) const {
    const double offLattice = 1 - below_.back();
    Floor floor{offLattice, offLattice};
    for (const auto [length, mass] : windows_) {
        double most = length < below.size() ? 0 : 1;
        for (std::size_t end = length; end < below.size(); ++end) {
            most = std::max(most, below[end] - below[end - length]);
        }
        floor.ofLongerRolls = std::max(floor.ofLongerRolls, mass - most);
        floor.ofRoll = std::max(floor.ofRoll, std::abs(mass - most));
    }
    work.spend(windows_.size() * below.size());
    return floor;
}

Slots CurveAim::placeMedian(double limit) const {
    constexpr std::int64_t far = std::numeric_limits<std::int64_t>::max() / 2;
    // Half the roll lies at or below its median, so nearly half the curve must; and the same above.
    const double needed = 0.5 - limit;
    if (needed <= 0 || needed > below_.back()) {
        return {-far, far};
    }
    const auto enoughBelow = std::ranges::lower_bound(below_, needed) - below_.begin() - 1;
    const auto enoughAbove = std::ranges::upper_bound(below_, below_.back() - needed) - below_.begin() - 1;
    return {slots_[static_cast<std::size_t>(enoughBelow)],
            slots_[std::min(slots_.size() - 1, static_cast<std::size_t>(enoughAbove))]};
}

double CurveAim::measure(const Shape& shape, std::int64_t start, Work& work) const {
    const auto first = static_cast<std::size_t>(std::ranges::lower_bound(slots_, start) - slots_.begin());
    const std::int64_t end = start + std::ssize(shape);
    double shared = 0;
    std::size_t index = first;
    for (; index < slots_.size() && slots_[index] < end; ++index) {
        shared += std::min(chances_[index], shape[static_cast<std::size_t>(slots_[index] - start)]);
    }
    work.spend(20 + index - first);
    return std::max(0.0, 1 - shared);
}

} // namespace dice::detail::designer
