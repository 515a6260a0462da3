// The ways in which a well-formed roll can still have no value, such as a division by zero.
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

/// What went wrong and how to fix it.
const char* describe(Fault fault);

/// Thrown while odds are computed, if some outcome has a fault. The caller turns it into an Error with a caret.
struct FaultError {
    Fault fault;
    std::optional<std::uint32_t> location{}; ///< as the caller numbers the parts of its roll, such as a NodeId
};

/// Runs `work`. A FaultError that has no location yet is given this one, so the innermost location wins.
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
