// What the operators and the built-in functions of one run share.
#pragma once

#include "program/code.hpp"
#include "program/dice_math.hpp"

#include <dice/program.hpp>

#include <functional>
#include <map>

namespace dice::detail::program {

/// What `set` changes.
struct Settings {
    bool lowestFirst = false;
    std::int64_t explodeDepth = 2;
    std::int64_t functionDepth = 10;
};

/// Whether results are remembered, sequences reused and rolls lazy. The tests turn that off, to compare.
enum class Shortcuts : bool { Off, On };

/// A string of a call, with its `[VARIABLES]` filled in.
struct FilledString {
    std::string text;
    std::vector<std::uint32_t> offsets; ///< where each byte stands in the program, and then the closing quote
};

/// A function of the program that a built-in one was given by name.
struct NamedFunction {
    std::string_view signature;
    std::size_t arity;
    /// An ordinary call, with `arity` arguments.
    std::function<Value(std::span<const Value> arguments)> call;
};

/// What a built-in function may ask of the machine that runs it. `string` is the argument that stands for a string.
class Host {
public:
    virtual ~Host() = default;

    virtual FilledString fill(const Value& string) = 0;
    /// Throws Mistake unless the string names exactly one function.
    virtual NamedFunction function(const Value& string) = 0;
    /// Passes a warning on, the first time that it is given.
    virtual void warn(const std::string& warning) = 0;
};

/// Numbers the tuples of each length, so that a Pmf can hold their odds.
class TupleCodes {
public:
    explicit TupleCodes(Budget& budget) : budget_(budget) {}

    /// `tuple` must not be a view that `tupleOf` gave.
    std::int64_t codeOf(Numbers tuple) {
        pmf::KeyInterner& codes = byLength_.try_emplace(tuple.size(), budget_, tuple.size()).first->second;
        budget_.spend(10 + codes.insertCost());
        return codes.insert(tuple);
    }
    /// Valid until the next call of `codeOf`.
    [[nodiscard]] Numbers tupleOf(std::int64_t code, std::size_t parts) const {
        return byLength_.at(parts)[static_cast<std::size_t>(code)];
    }

private:
    Budget& budget_;
    std::map<std::size_t, pmf::KeyInterner> byLength_;
};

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
    TupleCodes tuples{budget};
    std::map<std::string, Value> rolls; ///< the latest dice of `[roll "..."]`, by their text
    std::optional<ExplosionCut> cut{};  ///< the likeliest that those have made, on which any later output may rest
    Host* host = nullptr;
};

} // namespace dice::detail::program
