#pragma once

#include <cstdint>
#include <variant>
#include <vector>

namespace dice::detail::range {

/// Rolls a die as the next lower digit, in base `values`. That divides `size`, and the face is divided down to it.
struct NextDigit {
    int size;
    int values;
};

/// Starts again if the number so far is over `highest`.
struct RerollOver {
    std::int64_t highest;
};

/// Divides the number so far, rounding up.
struct DivideBy {
    std::int64_t divisor;
};

using EvenStep = std::variant<NextDigit, RerollOver, DivideBy>;

/// How to roll a uniform number. After each step, the number so far is uniform from 1 to some bound.
struct EvenPlan {
    std::vector<EvenStep> steps;
    double averageDice = 0;
    bool isFewest = true;
};

/// The most sets of dice that planEvenRoll tries. The standard sizes need far fewer, at any width.
inline constexpr std::int64_t maxEvenSets = 5'000'000;

/// The plan for 1 to `values` that rolls the fewest dice on average. `sizes` is not empty, and is smallest first.
[[nodiscard]] EvenPlan planEvenRoll(std::int64_t values, const std::vector<int>& sizes);

} // namespace dice::detail::range
