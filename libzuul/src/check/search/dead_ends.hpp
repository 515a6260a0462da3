#pragma once

#include "check/search/prover.hpp"

namespace zuul::detail::check::search {

struct DeadEndResult {
    /// Found, with a path to a proved dead end, or Impossible if it is proved that there is none.
    SearchResult search{};
    /// Whether it is proved that the game could still be won before the last move.
    bool lastIsFatal = true;

    [[nodiscard]] bool isDecided() const { return !search.gaveUp(); }
};

/// `win` is a path that wins from the start.
DeadEndResult findDeadEnd(Prover& prover, const Path& win);

} // namespace zuul::detail::check::search
