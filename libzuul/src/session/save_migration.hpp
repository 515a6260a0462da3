#pragma once

#include "session/save_format.hpp"

#include <span>

namespace zuul::detail::session {

/// A saved value whose variable the world no longer has: the author has removed or renamed it since.
struct Orphan {
    Variable::Kind kind;
    std::string name;
    Value value; ///< For a beamer's charge, 1.
};

/// Carries the lock of a renamed exit over into the snapshot. Throws SaveError if leaving an orphan out could put a
/// lock, a lid or a beamer back as it started. Orphaned flags, counters and marks of rules are left out.
void migrate(const Model& model, std::span<const Orphan> orphans, Snapshot& snapshot);

} // namespace zuul::detail::session
