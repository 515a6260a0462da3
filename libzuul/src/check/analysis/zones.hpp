#pragma once

#include "check/task/task.hpp"

namespace zuul::detail::check::analysis {

/// Maps each fact to its class's representative. Rooms that the player can walk between freely form one class, and so
/// do a portable thing's places in those rooms. Where merging would be unsound, a fact represents itself.
FactList mergeZones(const Task& task);

} // namespace zuul::detail::check::analysis
