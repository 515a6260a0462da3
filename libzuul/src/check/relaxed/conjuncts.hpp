// What can be read off the text of a condition. Its *conjuncts* are the parts that must all hold.
#pragma once

#include "world/queries.hpp"

#include <optional>

namespace zuul::detail::check::relaxed {

using Conjuncts = std::vector<const Condition*>;

Conjuncts listConjuncts(const Condition& condition);

/// The truth of `test` in a state in which all the `givens` hold, if one of them settles it.
std::optional<bool> decide(const Condition& test, const Conjuncts& givens);

/// The thing that the condition asks the player to hold, or `none`. Of the sides of an `or`, only the first is read.
ThingId thingHeldBy(const Model& model, const Condition& test);

} // namespace zuul::detail::check::relaxed
