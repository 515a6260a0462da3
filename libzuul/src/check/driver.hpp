// The checker's entry points, with settings that the public functions fix and the tests vary.
#pragma once

#include "check/search/prover.hpp"

#include <zuul/game.hpp>

namespace zuul::detail::check {

enum class Extent : std::uint8_t { Solution, Everything };

/// Implements zuul::check() and zuul::solve(). Tests use `methods` to turn single methods off.
CheckReport runChecker(const World& world, const CheckOptions& options, Extent extent,
                       const search::Methods& methods = {});

/// Implements zuul::makeHintSource(). Without a time limit, hints do not depend on the machine's speed.
HintSource makeHintSource(std::optional<std::chrono::seconds> patience);

} // namespace zuul::detail::check
