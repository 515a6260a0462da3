// What the operators and the built-in functions of one run share.
#pragma once

#include "program/code.hpp"
#include "program/dice_math.hpp"

#include <dice/program.hpp>

namespace dice::detail::program {

/// What `set` changes.
struct Settings {
    bool lowestFirst = false;
    std::int64_t explodeDepth = 2;
    std::int64_t functionDepth = 10;
};

/// Whether results are remembered and sequences reused. The tests turn that off, to compare.
enum class Shortcuts : bool { Off, On };

struct Runtime {
    Runtime(const ProgramOptions& options, Shortcuts shortcuts)
        : budget(options.maxWork, options.maxMemory, options.progress),
          math(budget, options.maxWork, options.maxMemory), takesShortcuts(shortcuts == Shortcuts::On) {}

    Value die(Die odds) { return Value::newPool(budget, std::move(odds)); }
    Value emptyDie() { return Value::newPool(budget, {}, 0); }
    /// One die for any value: the sum of a pool, or the one number that a number or a sequence comes to.
    Die summed(const Value& value) {
        return value.pool() != nullptr ? math.sumOf(*value.pool()) : math.constant(totalOf(budget, value));
    }

    Budget budget;
    DiceMath math;
    Settings settings;
    bool takesShortcuts;
};

} // namespace dice::detail::program
