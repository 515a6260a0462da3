// How the difference from a wanted mean, standard deviation or chance counts towards a roll's error. A difference too
// small to notice in play counts as none, so that 3d6 (2.96) does not lose a standard deviation of 3 to a far harder
// roll.
#pragma once

#include <dice/design.hpp>

#include <algorithm>
#include <cmath>

namespace dice::detail::fit {

/// An error, and what it would be with no tolerances, which breaks ties.
struct Loss {
    double error = 0;
    double strict = 0;

    Loss& operator+=(const Loss& other) {
        error += other.error;
        strict += other.strict;
        return *this;
    }
};

/// One wanted number. A difference within `tolerance` is no error, and a larger one is divided by `scale`.
struct ScalarTarget {
    double wanted = 0;
    double tolerance = 0;
    double scale = 1;

    [[nodiscard]] Loss lossAt(double actual) const {
        constexpr double rounding = 1e-12;
        const double difference = std::abs(actual - wanted);
        return {difference > tolerance + rounding ? difference / scale : 0, difference / scale};
    }
};

/// Errors are rounded to multiples of one over this, so that floating-point noise does not separate equal fits.
inline constexpr double errorSteps = 1e9;

[[nodiscard]] inline double roundError(double error) {
    // Not 0.5, because many errors are short binary fractions that would fall exactly on the boundary.
    constexpr double roundingPoint = 0.4871;
    return std::floor((error * errorSteps) + roundingPoint) / errorSteps;
}

/// The difference in mean or standard deviation that counts as an error of 1: roughly the target's width.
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

[[nodiscard]] inline ScalarTarget wantedMean(double mean, double scale) {
    return {mean, 0.05, scale};
}

[[nodiscard]] inline ScalarTarget wantedDeviation(double deviation, double scale) {
    return {deviation, std::max(0.05, deviation / 100), scale};
}

[[nodiscard]] inline ScalarTarget wantedChance(double chance) {
    return {chance, std::min({0.005, chance / 20, (1 - chance) / 20}), 1};
}

} // namespace dice::detail::fit
