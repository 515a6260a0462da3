// Translates the tests and effects of a Script into the language of rules.
#pragma once

#include "import/world_writer.hpp"

namespace zuul::detail::import {

using world::Words;

/// A rule, or one of the steps under its `then`.
struct Step {
    std::string comment{};
    Words when{}; ///< All must hold.
    Words effects{};
    std::string say{};
    std::string elseSay{};
    std::vector<Step> then{};

    [[nodiscard]] bool isIdle() const { return effects.empty() && say.empty() && then.empty(); }
};

inline constexpr std::string_view tooMuch = "I've too much to carry!";

/// The tests, if any, that a pick-up must pass. The original refuses one only when the load is exactly at its limit,
/// though actions can take it past that.
Words roomToCarry(const WorldWriter& out);

std::string conditionFor(const WorldWriter& out, const Test& test);

/// All of a routine's rule but its trigger.
Step stepFor(const WorldWriter& out, const Routine& routine);

} // namespace zuul::detail::import
