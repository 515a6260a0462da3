#pragma once

#include <cstdint>
#include <string>

namespace zuul::twin {

/// The text of a small world that mixes the features of the format. Each room, thing, rule and ending has a line to
/// itself, and every roll is of one d2.
std::string makeRandomWorld(std::uint64_t seed);

/// Lines to append to such a world, which remove or replace some of the lists of `[words]`.
std::string makeRandomWords(std::uint64_t seed);

} // namespace zuul::twin
