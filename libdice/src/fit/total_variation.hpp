#pragma once

#include "fit/design_limits.hpp"
#include "fit/float_pmf.hpp"

#include <dice/distribution.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace dice::detail::fit {

/// The values `residue + multiplier * slot`, for every integer `slot`. A roll with a multiplier reaches only such
/// values, so the search measures positions in slots.
struct ValueLattice {
    std::int64_t multiplier = 1;
    std::int64_t residue = 0;

    /// The lattice with this multiplier that contains `value`.
    [[nodiscard]] static ValueLattice through(std::int64_t value, std::int64_t multiplier) {
        return {multiplier, ((value % multiplier) + multiplier) % multiplier};
    }

    [[nodiscard]] bool holds(std::int64_t value) const { return (value - residue) % multiplier == 0; }
    [[nodiscard]] std::int64_t valueAt(std::int64_t slot) const { return residue + (multiplier * slot); }
    [[nodiscard]] std::int64_t slotAtOrBelow(std::int64_t value) const {
        return (value - through(value - residue, multiplier).residue - residue) / multiplier;
    }
    [[nodiscard]] std::int64_t slotAtOrAbove(std::int64_t value) const { return slotAtOrBelow(value - 1) + 1; }
};

/// A target's curve in floating point.
struct Curve {
    std::span<const std::int64_t> values;
    std::vector<double> chances;

    /// The greatest common divisor of the gaps between its values, or 1 if it has only one value.
    [[nodiscard]] std::int64_t findStride() const;
    /// The lattice with this multiplier that contains the most of its probability.
    [[nodiscard]] ValueLattice findLattice(std::int64_t multiplier) const;
};

/// Lower bounds on the error of a sum of terms, which hold at every offset.
struct ErrorBound {
    double ofRoll = 0;
    double ofLongerRolls = 0; ///< For every sum that adds more terms to it.
};

/// The slots `first..last`.
struct SlotRange {
    std::int64_t first;
    std::int64_t last;
};

/// The total variation distance from one curve to rolls on one lattice, and bounds on it.
class TotalVariation {
public:
    TotalVariation(const Curve& curve, const ValueLattice& lattice);

    /// A weak bound that needs only the roll's summary statistics.
    [[nodiscard]] ErrorBound lowerBound(const SummaryStats& stats) const;
    /// A stronger bound, from the roll's cumulative distribution.
    [[nodiscard]] ErrorBound lowerBound(std::span<const double> cdf, WorkBudget& work) const;

    /// Where a roll's median must lie for its distance to be at most `limit`.
    [[nodiscard]] SlotRange medianRange(double limit) const;

    /// The distance to a roll whose lowest total is at slot `start`.
    [[nodiscard]] double measure(const FloatPmf& pmf, std::int64_t start, WorkBudget& work) const;

    /// The slots at which the curve is above zero, ascending.
    [[nodiscard]] const std::vector<std::int64_t>& getSlots() const { return slots_; }

private:
    /// The greatest probability, `mass`, that the curve has in any `length` consecutive slots.
    struct Window {
        std::size_t length;
        double mass;
    };

    /// The shortest window that holds this share of the curve.
    [[nodiscard]] Window findWindow(double share) const;

    std::vector<std::int64_t> slots_;
    std::vector<double> chances_;
    std::vector<double> cdf_;
    std::vector<Window> windows_;
};

} // namespace dice::detail::fit
