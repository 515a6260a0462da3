// How a miss of each figure counts towards a roll's error. A miss too small to notice at the table counts as none, so
// that 3d6 is not beaten to a deviation of 3 by something far harder to roll.
#pragma once

#include <dice/design.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace dice::detail::designer {

/// An error, and what it would be if no miss were forgiven.
struct Miss {
    double error = 0;
    double unforgiven = 0;

    Miss& operator+=(const Miss& other) {
        error += other.error;
        unforgiven += other.unforgiven;
        return *this;
    }
};

/// A wanted figure.
struct Figure {
    double wanted = 0;
    double tolerance = 0;
    double scale = 1;

    [[nodiscard]] Miss missOf(double actual) const {
        constexpr double rounding = 1e-12;
        const double difference = std::abs(actual - wanted);
        return {difference > tolerance + rounding ? difference / scale : 0, difference / scale};
    }
};

/// Errors are compared and reported in steps of this size, so that rounding does not part equal fits.
inline constexpr double errorSteps = 1e9;

[[nodiscard]] inline double roundError(double error) {
    // Not a half, on which the error of many a roll falls exactly.
    constexpr double roundingPoint = 0.4871;
    return std::floor((error * errorSteps) + roundingPoint) / errorSteps;
}

/// The miss of a mean or a deviation that counts as 1: about the width of what is wanted.
[[nodiscard]] inline double scaleOf(const DesignTarget& target) {
    constexpr double deviationsInWidth = 4;
    constexpr double usualWidth = 20;
    double width = usualWidth;
    if (target.range) {
        width = static_cast<double>(target.range->getWidth());
    } else if (target.standardDeviation) {
        width = deviationsInWidth * *target.standardDeviation;
    } else if (!target.curves.empty()) {
        width = deviationsInWidth * target.curves.front().standardDeviation();
    }
    return std::max(1.0, width);
}

[[nodiscard]] inline Figure wantedMean(double mean, double scale) {
    return {mean, 0.05, scale};
}

[[nodiscard]] inline Figure wantedDeviation(double deviation, double scale) {
    return {deviation, std::max(0.05, deviation / 100), scale};
}

[[nodiscard]] inline Figure wantedChance(double chance) {
    return {chance, std::min({0.005, chance / 20, (1 - chance) / 20}), 1};
}

} // namespace dice::detail::designer
