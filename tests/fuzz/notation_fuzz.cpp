// Checks that any text either throws dice::Error, or prints as text that parses back to the same roll. `roll` and
// `rollTotal` must then agree.
#include "fuzz/require.hpp"

#include <dice/expression.hpp>

#include <optional>

namespace {

using fuzzing::require;

/// Nothing if the roll has a fault. A LimitError passes through, since only `roll` limits the size of its result.
template <class Roll>
std::optional<std::int64_t> totalOf(Roll roll) {
    try {
        dice::Rng rng(1);
        return roll(rng);
    } catch (const dice::LimitError&) {
        throw;
    } catch (const dice::Error&) {
        return std::nullopt;
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::optional<dice::Expression> typed;
    try {
        typed = dice::parse({reinterpret_cast<const char*>(data), size});
    } catch (const dice::Error&) {
        return 0;
    }
    try {
        const dice::Expression canonical = dice::parse(typed->toString());
        require(canonical.toString() == typed->toString());
        const auto total = totalOf([&](dice::Rng& rng) { return typed->roll(rng).total; });
        require(total == totalOf([&](dice::Rng& rng) { return canonical.rollTotal(rng); }));
    } catch (const dice::LimitError&) {
        return -1; // too slow to keep in the corpus
    }
    return 0;
}
