#pragma once

#include "check/task/openings.hpp"

#include <zuul/check.hpp>

#include <functional>

namespace zuul::detail::check::report {

/// Checks the game from one opening that has not ended, and writes each result into the report as it is proved.
using OpeningCheck = std::function<void(const State& opening, CheckReport& report)>;

/// Checks one opening after another, until `report` is settled for the whole world: it is winnable if any opening is,
/// and free of dead ends only if all are. If `check` throws Stopped, `report` keeps what has been proved.
void checkEachOpening(const Model& model, const CheckOptions& options, bool wantsDeadEnds, Budget& budget,
                      CheckReport& report, const OpeningCheck& check);

} // namespace zuul::detail::check::report
