#pragma once

#include <cstdint>

namespace dice::detail::roll {

/// The most dice in one bag or roll, including those that rerolls and explosions add. It bounds memory, and ends a
/// reroll whose condition always holds.
constexpr std::uint64_t maxDice = 10'000'000;

} // namespace dice::detail::roll
