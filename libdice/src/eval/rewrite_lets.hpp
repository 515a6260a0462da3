// Rewrites the `let`s of a tree into forms that have the same odds and far fewer cases to condition on.
#pragma once

#include "notation/tree.hpp"

namespace dice::detail::eval {

/// The result is only for computing odds: it rolls its dice in another order, a child may come after its parent, and
/// some nodes cannot be reached from the root.
notation::Tree withCheaperLets(notation::Tree tree);

} // namespace dice::detail::eval
