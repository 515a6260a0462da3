#pragma once

#include <cstdint>
#include <string>

namespace zuul::twin {

/// `Scripted` adds arithmetic, counts, swaps, bookmarks, steps, `win`, `lose` and rules that run at the start.
enum class RuleStyle : std::uint8_t { Plain, Scripted };

/// The text of a small world that mixes the features of the format. Each room, thing, rule and ending has a line to
/// itself, and every roll is of one d2.
std::string makeRandomWorld(std::uint64_t seed, RuleStyle style = RuleStyle::Plain);

/// Lines to append to such a world, which remove or replace some of the lists of `[words]`.
std::string makeRandomWords(std::uint64_t seed);

} // namespace zuul::twin
