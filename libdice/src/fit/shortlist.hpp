#pragma once

#include "fit/formula.hpp"
#include "fit/objective.hpp"
#include "fit/term_stack.hpp"

#include <cstddef>
#include <vector>

namespace dice::detail::fit {

/// A roll with its scores.
struct ScoredRoll {
    Formula formula;
    Effort effort;
    Loss loss;
    /// The chances of its totals, which are `stride` apart. Together they identify its odds up to an offset.
    FloatPmf pmf;
    std::int64_t stride = 1;
};

/// The best rolls so far, and the Pareto frontier of error against effort.
class Shortlist {
public:
    Shortlist(std::size_t capacity, bool maySubtract, WorkBudget& work)
        : capacity_(capacity), maySubtract_(maySubtract), work_(work) {}

    /// The highest error with which a roll of at least this many effort points could be kept. It may be negative.
    [[nodiscard]] double getLimit(int points) const;

    void offer(TermStack& stack, std::int64_t multiplier, const Placement& placement);

    /// Best first.
    [[nodiscard]] const std::vector<ScoredRoll>& getBest() const { return best_; }
    /// Best first, each easier to roll than the one before.
    [[nodiscard]] const std::vector<ScoredRoll>& getFrontier() const { return frontier_; }

private:
    void addToBest(const ScoredRoll& roll);
    void addToFrontier(const ScoredRoll& roll);

    std::size_t capacity_;
    bool maySubtract_;
    WorkBudget& work_;
    std::vector<ScoredRoll> best_;
    std::vector<ScoredRoll> frontier_;
};

} // namespace dice::detail::fit
