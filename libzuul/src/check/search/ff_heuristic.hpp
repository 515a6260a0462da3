#pragma once

#include "check/search/heuristic.hpp"

#include <functional>

namespace zuul::detail::check::search {

/// Estimates distances in the delete relaxation: the task in which a fact, once true, stays true. A goal that is
/// unreachable there is unreachable in the game.
class FfHeuristic final : public Heuristic {
public:
    /// Reaching any one of the `goals` is enough. Only operators that `usable` accepts are used. With no goals, all
    /// operators are used, and estimate() explores everything that is reachable.
    FfHeuristic(const Task& task, const std::vector<Guard>& goals, const std::function<bool(const Operator&)>& usable);

    std::optional<Estimate> estimate(const FactList& from) override;
    [[nodiscard]] std::size_t cost() const override { return 1 + (steps_.size() / 16); }
    /// After an estimate() with no goals: whether the operator with this index in the task was reached.
    [[nodiscard]] bool wasReached(std::size_t index) const { return unmet_[index] == 0; }

private:
    using NeedId = std::uint32_t;
    using StepId = std::uint32_t;

    /// A precondition, shared by all the steps that have it.
    struct Need {
        std::vector<StepId> steps{};
        FactId metBy = none;
    };

    /// An operator, or a goal if `source` is null.
    struct Step {
        const Operator* source = nullptr;
        std::vector<NeedId> needs{};
    };

    struct PlanPrefix;

    void offer(StepId id);
    void meet(FactId fact);
    [[nodiscard]] StepId supporterOf(NeedId need) const { return supporters_[needs_[need].metBy]; }
    [[nodiscard]] std::vector<StepId> extractRelaxedPlan() const;
    [[nodiscard]] Estimate evaluatePlan(const std::vector<StepId>& plan) const;

    const Task* task_;
    std::vector<Step> steps_;
    std::vector<Need> needs_;
    std::vector<std::vector<NeedId>> needsOfFact_;
    std::vector<std::uint32_t> needCounts_;
    std::vector<StepId> freeSteps_;

    std::vector<std::uint32_t> unmet_; ///< For each step, the number of its needs that are not yet met.
    std::vector<double> costs_;        ///< The additive cost of each fact.
    std::vector<StepId> supporters_;   ///< Each fact's best supporter, or `none` if it is true already.
    std::vector<std::pair<double, FactId>> queue_;
    StepId reached_ = none; ///< The first goal reached.
};

/// The guards under which the game is won.
std::vector<Guard> listWinningGuards(const Task& task);

} // namespace zuul::detail::check::search
