#pragma once

#include "fit/term.hpp"

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace dice::detail::designer {

/// A whole roll: `(sum of terms) * multiplier + offset`.
struct Recipe {
    std::vector<Term> terms;
    std::int64_t multiplier = 1;
    std::int64_t offset = 0;
};

/// How hard a roll is at the table; less is easier. The members are in the order in which they decide.
struct Effort {
    /// Steps, dice, subtractions, one for an offset, and another if it is large.
    int points = 0;
    int dice = 0;
    std::int64_t offsetSize = 0;
    /// People would sooner reroll their low faces than their high ones, and add an offset than take it away.
    int annoyances = 0;
    int faces = 0;

    friend auto operator<=>(const Effort&, const Effort&) = default;
};

[[nodiscard]] Effort measureEffort(const Recipe& recipe);

/// The easiest way to write the same odds: `d6-d6` for `2d6-7`, `d6r1` for `d6r6+1`.
[[nodiscard]] Recipe simplify(const Recipe& recipe, bool maySubtract);

[[nodiscard]] std::string toString(const Recipe& recipe);

} // namespace dice::detail::designer
