#pragma once

#include <cstdint>
#include <optional>

namespace dice::detail::arithmetic {

enum class Fault {
    None,
    Overflow,
    DivisionByZero,
    NegativeCount,  ///< of dice or repeats
    NegativeSelect, ///< of dice to keep or drop
    NoFaces,
    BadRank,
    EndlessExplosion,
    EndlessReroll,
};

/// What went wrong and how to mend it.
const char* describe(Fault fault);

/// Thrown where some outcome meets a fault. The innermost node being evaluated signs it, and `distribution`
/// turns it into an Error with a caret.
struct FaultError {
    Fault fault;
    std::optional<std::uint32_t> location{};
};

/// Runs `work`, and lays a fault that has no place yet at this node.
template <class Work>
auto locatingFaults(std::uint32_t location, const Work& work) {
    try {
        return work();
    } catch (FaultError& error) {
        error.location = error.location.value_or(location);
        throw;
    }
}

} // namespace dice::detail::arithmetic
