// Evaluates amounts, and the conditions that compare them.
#pragma once

#include "world/queries.hpp"

namespace zuul::detail::world {

/// `chance` may be null only if the amount rolls no dice.
Value evaluate(const Model& model, const State& state, const Amount& amount, Chance* chance = nullptr);

/// Evaluates a condition of the kind Relation or Roll. If `chance` is null, one that rolls dice fails.
bool comparisonHolds(const Model& model, const State& state, const Condition& condition, Chance* chance);

} // namespace zuul::detail::world
