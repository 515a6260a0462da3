#pragma once

#include "fit/shape.hpp"
#include "fit/term.hpp"
#include "fit/work.hpp"

namespace dice::detail::designer {

[[nodiscard]] Outline outlineOfFairDice(int count, int size);

/// A term's range and cumulants, at far less than the cost of its shape.
[[nodiscard]] Outline outlineOf(const Term& term, Work& work);

/// A term's odds, from `outline.low` up. Explosions are cut where exact odds cut them by default.
[[nodiscard]] Shape shapeOf(const Term& term, const Outline& outline, Work& work);

} // namespace dice::detail::designer
