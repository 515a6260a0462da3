// The limits on a design. docs/limits.md has a row for each.
#pragma once

#include <cstddef>
#include <cstdint>

namespace dice::detail::designer {

/// How far from zero a target's values may lie. The search's floating point still tells totals apart there.
inline constexpr std::int64_t maxDesignValue = 1'000'000'000'000;

/// The largest die in a design. With `maxDesignDice` it keeps one roll's odds within a hundred thousand totals.
inline constexpr int maxDesignSize = 1000;

/// The most dice that a design may allow.
inline constexpr int maxDesignDice = 100;

/// The most rolls that a design may list, each of which comes with its exact odds.
inline constexpr std::size_t maxDesignFits = 1000;

} // namespace dice::detail::designer
