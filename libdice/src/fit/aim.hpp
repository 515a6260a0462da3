#pragma once

#include "fit/curve_aim.hpp"
#include "fit/draft.hpp"
#include "fit/errors.hpp"

#include <optional>
#include <vector>

namespace dice::detail::designer {

/// The offset at which a sum of dice fits best, and how well.
struct Placement {
    std::int64_t offset = 0;
    Miss miss;
};

/// A whole target, as seen by rolls with one multiplier.
class Aim {
public:
    /// `curves` are the target's.
    Aim(const DesignTarget& target, const std::vector<Curve>& curves, std::int64_t multiplier, Work& work);

    [[nodiscard]] std::int64_t getMultiplier() const { return lattice_.multiplier; }

    [[nodiscard]] bool hasCurve() const { return !curves_.empty(); }

    /// Infinite where the range cannot be met. It asks for the draft's odds only if its outline leaves some hope of an
    /// error within either of `limits`.
    [[nodiscard]] Floor findFloor(Draft& draft, const Floor& limits) const;

    /// Nothing if the error is above `limit` at every offset. The draft's floor must be finite.
    [[nodiscard]] std::optional<Placement> place(Draft& draft, double limit) const;

private:
    class Scan;

    struct Chance {
        Slots slots;
        Figure figure;
    };

    [[nodiscard]] Floor findFloorOfFigures(const Outline& outline) const;
    [[nodiscard]] double deviationOf(const Outline& outline) const;
    void listLandmarks(const DesignTarget& target);

    Work& work_;
    Lattice lattice_;
    std::optional<Range> range_;
    std::optional<Figure> mean_;
    std::optional<Figure> deviation_;
    std::vector<Chance> chances_;
    std::vector<CurveAim> curves_;
    /// The slots where a curve or a chance begins or ends. Far from them, moving a roll changes only its mean.
    std::vector<std::int64_t> landmarks_;
};

} // namespace dice::detail::designer
