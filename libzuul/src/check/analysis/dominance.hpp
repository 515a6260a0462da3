#pragma once

#include "check/task/budget.hpp"
#include "check/task/task.hpp"

#include <map>
#include <set>

namespace zuul::detail::check::analysis {

/// Proves that some values of a few variables are at least as good as others, whatever the rest of the state is. For
/// example, a key in hand dominates a key on the floor, and an open lock dominates a closed one.
class Dominance {
public:
    Dominance(const Task& task, Budget& budget);

    /// Whether a state with the `better` facts can be won, in no more moves, whenever the same state with the `worse`
    /// facts can. The two lists cover the same variables. False means only that there is no proof.
    bool holds(const FactList& better, const FactList& worse);

    /// Whether no shortest win needs the operator, because idling always leads to a state that is at least as good.
    bool isUseless(const Operator& op);

private:
    /// The better facts and the worse facts, for just the variables in which they differ.
    using Difference = std::pair<FactList, FactList>;
    using Index = std::vector<std::vector<const Operator*>>;

    static Difference differ(const FactList& better, const FactList& worse);
    [[nodiscard]] bool admits(const Operator& op, const FactList& facts) const;
    [[nodiscard]] bool appliesWherever(const Operator& copy, const Operator& op, const FactList& apart) const;
    [[nodiscard]] bool passesLimitsAsWell(const Difference& difference) const;
    std::optional<Difference> answer(const Operator& op, const Difference& difference);
    [[nodiscard]] bool endsLikewise(const Operator& op, const FactList& facts) const;
    bool matchAll(const Difference& difference, std::vector<Difference>& next);

    const Task* task_;
    Budget* budget_;
    Index testing_;            ///< For each fact, the operators with a precondition allowing it.
    Index writing_;            ///< For each fact, the operators that make it true.
    Index blindlyWriting_;     ///< For each variable, those that set it without testing it.
    std::vector<bool> ticked_; ///< For each variable, whether a tick tests or sets it.
    std::size_t work_ = 0;
    bool weighs_ = false; ///< Some operator tests the load limit.
    bool counts_ = false; ///< Some operator tests a capacity.
    std::map<Difference, bool> known_;
};

} // namespace zuul::detail::check::analysis
