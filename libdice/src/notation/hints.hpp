// Hints are for text that is a valid roll, but probably not the one that its writer meant: it means something else in
// other dice rollers, or a part of it cannot change the result.
#pragma once

#include "notation/tree.hpp"

#include <string>
#include <vector>

namespace dice::detail::notation {

/// Appends the hints for a tree. `inBrackets` tells, for each node, whether it was typed in brackets. `usesConstants`
/// turns off those about idle parts, since a part that is idle for one value of a constant is needed for another.
void addHints(const Tree& tree, const std::vector<bool>& inBrackets, bool usesConstants,
              std::vector<std::string>& hints);

/// Appends only the hints about modifiers of dice that cannot change the result. Those hold in any notation, so they
/// suit a translation.
void addHintsAtIdleDice(const Tree& tree, std::vector<std::string>& hints);

} // namespace dice::detail::notation
