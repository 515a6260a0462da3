#pragma once

#include <cstdint>

namespace dice::detail::inline roll {

/// Dice in one bag or roll, with fresh dice and the members of pools. It bounds memory, and ends a reroll of
/// totals that cannot stop.
constexpr std::uint64_t maxDice = 10'000'000;

} // namespace dice::detail::inline roll
