#pragma once

#include "fit/lattice.hpp"
#include "fit/shape.hpp"
#include "fit/work.hpp"

#include <dice/distribution.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace dice::detail::designer {

/// A target's curve in floating point.
struct Curve {
    std::span<const std::int64_t> values;
    std::vector<double> chances;

    /// The step between its values, or 1 if it has only one.
    [[nodiscard]] std::int64_t findStride() const;
    /// The lattice of this multiplier that holds the most of it.
    [[nodiscard]] Lattice findLattice(std::int64_t multiplier) const;
};

/// Bounds on an error, whatever the offset.
struct Floor {
    double ofRoll = 0;
    double ofLongerRolls = 0; ///< for the roll with any terms added
};

/// The slots `first..last`.
struct Slots {
    std::int64_t first;
    std::int64_t last;
};

/// The total variation distance from one curve to rolls on one lattice, and bounds on it.
class CurveAim {
public:
    CurveAim(const Curve& curve, const Lattice& lattice);

    [[nodiscard]] Floor findFloor(const Outline& outline) const;
    [[nodiscard]] Floor findFloor(std::span<const double> below, Work& work) const;

    /// Where a roll's median must lie for its distance to be at most `limit`.
    [[nodiscard]] Slots placeMedian(double limit) const;

    /// The distance to a shape whose lowest total is at slot `start`.
    [[nodiscard]] double measure(const Shape& shape, std::int64_t start, Work& work) const;

    /// The slots at which the curve is above zero, ascending.
    [[nodiscard]] const std::vector<std::int64_t>& getSlots() const { return slots_; }

private:
    /// The most of the curve that so many consecutive slots hold.
    struct Window {
        std::size_t length;
        double mass;
    };

    [[nodiscard]] Window findWindow(double share) const;

    std::vector<std::int64_t> slots_;
    std::vector<double> chances_;
    std::vector<double> below_;
    std::vector<Window> windows_;
};

} // namespace dice::detail::designer
