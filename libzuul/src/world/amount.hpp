#pragma once

#include "world/rule.hpp"

namespace zuul::detail::world {

/// The bound on weights, counters, scores and each step of arithmetic, so that each fits a Value.
inline constexpr Value largestNumber = 2'000'000'000;

/// An arithmetic expression, such as `roll(d20) + str`.
struct Amount {
    enum class Kind : std::uint8_t {
        Number,  ///< `value`.
        Counter, ///< Variable `subject`.
        Roll,    ///< The total of Model::rolls[subject].
        CountIn, ///< The things, scenery apart, that are directly in the Place `value`. What is worn counts as in hand.
        CountHere, ///< Likewise in the player's room.
        Tally,     ///< How many of `tests` hold.
        Chain,     ///< Starts from 0, and applies each of `parts` from left to right.
    };
    enum class Operation : std::uint8_t { Add, Subtract, Multiply, Divide };

    Kind kind = Kind::Number;
    Value value = 0;
    std::uint32_t subject = none;
    Operation operation = Operation::Add; ///< As a part of a Chain. A divisor is a positive Number.
    std::vector<Amount> parts{};
    std::vector<Condition> tests{};

    [[nodiscard]] bool countsPlace() const { return kind == Kind::CountIn || kind == Kind::CountHere; }
};

/// Whether the predicate holds for the amount or for a part of it, at any depth.
template <typename Predicate>
bool anyPartOf(const Amount& amount, const Predicate& predicate) {
    bool found = predicate(amount);
    for (auto part = amount.parts.begin(); !found && part != amount.parts.end(); ++part) {
        found = anyPartOf(*part, predicate);
    }
    return found;
}

} // namespace zuul::detail::world
