// Gathers the results of the cases of a random choice into one die. A case whose result is the empty die is left out,
// and the others share its chance.
#pragma once

#include "program/runtime.hpp"

#include <optional>

namespace dice::detail::program {

/// The weight of a case is the product of two factors, and the weights of all cases add up to `total`.
class Tally {
public:
    Tally(Runtime& runtime, const Natural& total, bool isRounded)
        : runtime_(runtime), total_(total), isRounded_(isRounded), numbers_(runtime.budget, total),
          weights_(runtime.budget, 0, total.width()) {}

    void add(std::int64_t number, Digits weight, Digits factor) { pmf::addProduct(numbers_[number], weight, factor); }
    void add(const Die& die, Digits weight, Digits factor);
    Die finish();

private:
    void mixWaitingDice();

    Runtime& runtime_;
    Natural total_;
    bool isRounded_;
    pmf::Accumulator numbers_;
    /// Many cases tend to give the very same die, so dice wait here while their weights add up.
    std::vector<Die> waiting_;
    pmf::Weights weights_; ///< of the waiting dice
    std::size_t waitingLimbs_ = 0;
    std::optional<pmf::Mixture> mixture_;
};

} // namespace dice::detail::program
