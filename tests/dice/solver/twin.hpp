// A brute-force reference for the solver: try every count of every size.
#pragma once

#include <dice/solver.hpp>

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <vector>

namespace twin {

inline std::vector<int> sizesInForce(const dice::SolverOptions& options) {
    std::vector<int> sizes;
    for (int size = 2; size <= std::ranges::max(options.sizes); ++size) {
        const auto admits = [&](int listed) { return options.nonstandard ? listed % size == 0 : listed == size; };
        if (std::ranges::any_of(options.sizes, admits)) {
            sizes.push_back(size);
        }
    }
    return sizes;
}

template <class Visit>
void forEachSetOfDice(std::vector<int> sizes, std::int64_t width, std::vector<dice::DiceGroup> dice,
                      const Visit& visit) {
    if (width == 0) {
        visit(dice);
    } else if (!sizes.empty()) {
        dice.push_back({0, sizes.back()});
        sizes.pop_back();
        for (; width >= 0; width -= dice.back().size - 1, ++dice.back().count) {
            forEachSetOfDice(sizes, width, dice, visit);
        }
    }
}

/// Every roll for the range, in no order.
inline std::vector<dice::Roll> allRolls(const dice::Range& range, const dice::SolverOptions& options) {
    std::vector<dice::Roll> rolls;
    forEachSetOfDice(sizesInForce(options), range.getWidth(), {}, [&](const std::vector<dice::DiceGroup>& dice) {
        const dice::Range sum = dice::Roll(dice).getRange();
        if (options.mixed || !dice::Roll(dice).isMixed()) {
            rolls.emplace_back(dice, range.getMin() - sum.getMin());
            if (options.negate && !dice.empty()) {
                rolls.emplace_back(dice, range.getMax() + sum.getMin(), true);
            }
        }
    });
    return rolls;
}

/// The number of sets of dice for each width up to `widest`, by the textbook recurrence.
inline std::vector<mpz_class> countsUpTo(std::size_t widest, const dice::SolverOptions& options) {
    std::vector<mpz_class> ways(widest + 1);
    ways[0] = 1;
    for (const int size : sizesInForce(options)) {
        const auto step = static_cast<std::size_t>(size - 1);
        for (std::size_t width = step; width <= widest; ++width) {
            ways[width] += ways[width - step];
        }
    }
    return ways;
}

__extension__ using Rank = std::tuple<bool, int, __int128>;

/// A roll's place in an order, as the manual words it. Rolls that tie may come in any order.
inline Rank rankOf(const dice::Roll& roll, dice::RollOrder order) {
    std::tuple_element_t<2, Rank> spread = 0;
    for (const dice::DiceGroup& group : roll.getDice()) {
        spread += decltype(spread){group.count} * (std::int64_t{group.size} * group.size - 1);
    }
    const std::int64_t adjustment = roll.getRange().getMin() - roll.getDiceCount(); // A twin goes by its plain roll's.
    switch (order) {
    case dice::RollOrder::Fewest:
        return {false, 0, roll.getDiceCount()};
    case dice::RollOrder::Flat:
        return {false, 0, -spread};
    case dice::RollOrder::Peaked:
        return {false, 0, spread};
    default:
        return roll.isMixed() ? Rank{roll.isNegated(), 2, roll.getDiceCount()}
                              : Rank{roll.isNegated(), adjustment < 0 ? 1 : 0, std::abs(adjustment)};
    }
}

} // namespace twin
