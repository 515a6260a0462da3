#include "program/tally.hpp"

#include <algorithm>
#include <utility>

namespace dice::detail::program {
namespace {

constexpr std::size_t mostWaitingDice = 128;
constexpr std::size_t mostWaitingLimbs = std::size_t{1} << 20U;

} // namespace

void Tally::add(const Die& die, Digits weight, Digits factor) {
    if (!die.odds) {
        return;
    }
    if (die.odds->size() == 1) {
        add(die.odds->min(), weight, factor);
        return;
    }
    const auto place = static_cast<std::size_t>(std::ranges::find(waiting_, die.odds, &Die::odds) - waiting_.begin());
    runtime_.budget.spend(10 + real(place));
    if (place == waiting_.size()) {
        waiting_.push_back(die);
        weights_.resize(waiting_.size());
        waitingLimbs_ += die.odds->size() * die.width();
    }
    isRounded_ = isRounded_ || die.isRounded;
    pmf::addProduct(weights_[place], weight, factor);
    if (waiting_.size() == mostWaitingDice || waitingLimbs_ > mostWaitingLimbs) {
        mixWaitingDice();
    }
}

void Tally::mixWaitingDice() {
    if (!mixture_) {
        mixture_.emplace(runtime_.budget, total_);
    }
    // The last die tends to have the longest total, of which the others' are factors.
    for (std::size_t i = waiting_.size(); i-- > 0;) {
        const Die die = runtime_.math.affordable(waiting_[i], real(waiting_[i].width() + total_.width()));
        isRounded_ = isRounded_ || die.isRounded;
        mixture_->add(weights_[i], *die.odds);
    }
    waiting_.clear();
    weights_.resize(0);
    waitingLimbs_ = 0;
}

Die Tally::finish() {
    PmfPtr odds = numbers_.finishConditioned();
    if (mixture_ || !waiting_.empty()) {
        mixWaitingDice();
        if (odds) {
            mixture_->add(numbers_.mass(), *odds);
        }
        odds = mixture_->finishConditioned();
    }
    return runtime_.math.toDie(std::move(odds), isRounded_);
}

} // namespace dice::detail::program
