#pragma once

#include <cstdint>

namespace dice::detail::designer {

/// The values that a multiplied roll can reach, `residue + multiplier * slot`. The search works in slots.
struct Lattice {
    std::int64_t multiplier = 1;
    std::int64_t residue = 0;

    /// The lattice of this multiplier that holds a value.
    [[nodiscard]] static Lattice through(std::int64_t value, std::int64_t multiplier) {
        return {multiplier, ((value % multiplier) + multiplier) % multiplier};
    }

    [[nodiscard]] bool holds(std::int64_t value) const { return (value - residue) % multiplier == 0; }
    [[nodiscard]] std::int64_t valueAt(std::int64_t slot) const { return residue + (multiplier * slot); }
    [[nodiscard]] std::int64_t slotAtOrBelow(std::int64_t value) const {
        return (value - through(value - residue, multiplier).residue - residue) / multiplier;
    }
    [[nodiscard]] std::int64_t slotAtOrAbove(std::int64_t value) const { return slotAtOrBelow(value - 1) + 1; }
};

} // namespace dice::detail::designer
