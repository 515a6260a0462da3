// The limits on the solver and on designs. docs/limits.md has a row for each.
#pragma once

#include <cstddef>
#include <cstdint>

namespace dice {

/// The largest size in a list of die sizes. It keeps the solver's products within 128 bits.
inline constexpr int maxListedSize = 1'000'000;

/// The most sizes in a list of die sizes: enough for every die from d2 to d100.
inline constexpr std::size_t maxListedSizes = 100;

/// The most that the number of sizes times their sum may be for mixed rolls. Time and memory grow with that product,
/// and not with the range. Non-standard sizes count; sizes too large for the range do not. It admits d2 to d100 at
/// once.
inline constexpr std::int64_t maxMixingWork = 500'000;

/// How far from zero a target's values may lie. The search's floating point still tells totals apart there.
inline constexpr std::int64_t maxDesignValue = 1'000'000'000'000;

/// The largest die in a design. With `maxDesignDice` it keeps one roll's odds within a hundred thousand totals.
inline constexpr int maxDesignSize = 1000;

/// The most dice that a design may allow.
inline constexpr int maxDesignDice = 100;

/// The most rolls that a design may list, each of which comes with its exact odds.
inline constexpr std::size_t maxDesignFits = 1000;

} // namespace dice
