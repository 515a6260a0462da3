// Puts what was proved into words that an author can act on.
#pragma once

#include "check/report/coverage.hpp"

namespace zuul::detail::check::report {

/// One warning for each room, thing, rule and ending that never comes into play, sorted by line.
std::vector<Problem> listWarnings(const Model& model, const Coverage& coverage);

/// Explains how far a player gets in a world that cannot be won.
std::vector<std::string> explainUnwinnable(const Model& model, const Coverage& coverage);

/// Explains what the last move of a path from the start changed, and what it put out of reach.
std::vector<std::string> explainDeadEnd(Prover& prover, const Path& path);

} // namespace zuul::detail::check::report
