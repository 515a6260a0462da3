#pragma once

#include "check/search/prover.hpp"

namespace zuul::detail::check {

enum class Extent : std::uint8_t { Solution, Everything };

/// Implements zuul::check() and zuul::solve(). Tests use `methods` to turn single methods off.
CheckReport runChecker(const World& world, const CheckOptions& options, Extent extent,
                       const search::Methods& methods = {});

} // namespace zuul::detail::check
