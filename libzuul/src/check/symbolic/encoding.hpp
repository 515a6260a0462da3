#pragma once

#include "check/symbolic/saturation.hpp"
#include "check/task/task.hpp"

#include <functional>

namespace zuul::detail::check::symbolic {

/// The task's variables, lowest level first, in an order that tends to keep diagrams small. Any order is correct.
std::vector<VarId> orderVariables(const Task& task, const FactList& from);

/// Encodes a task in decision diagrams: variables as levels, guards as sets and operators as events. Level 1 holds the
/// phase of the turn instead of a variable, so that the command and each tick can be separate events.
class Encoding {
public:
    static constexpr std::uint32_t opening = 0;   ///< Before the first turn, when no ending has been tested.
    static constexpr std::uint32_t settled = 1;   ///< Between turns.
    static constexpr std::uint32_t firstTick = 2; ///< Each tick has a phase, and testing() follows the last.

    /// With `zones`, facts that mergeZones() finds equivalent share a child.
    Encoding(const Task& task, const State& initial, bool zones, std::uint64_t effort, Budget& budget);

    [[nodiscard]] Mdd& sets() { return sets_; }
    /// The phase in which the endings are tested.
    [[nodiscard]] std::uint32_t testing() const { return firstTick + static_cast<std::uint32_t>(ticks_.size()); }

    /// The event for an operator of a command or a tick, including its change of phase.
    [[nodiscard]] Event eventOf(const Operator& op) const;
    /// The states that satisfy the guard in the given phase, or in any phase if that is `none`.
    SetId where(const Guard& guard, std::uint32_t phase = none);
    /// The states in which the test passes.
    SetId passing(const task::LimitTest& limit);

    [[nodiscard]] bool contains(SetId set, std::uint32_t phase, const std::function<Value(VarId)>& valueOf) const;
    /// The member of the set that differs from the initial state in the fewest variables.
    [[nodiscard]] Guard nearestIn(SetId set) const;

private:
    /// What a value of a variable adds to a sum. Returning nothing excludes the value.
    using Costs = std::function<std::optional<std::int64_t>(VarId, Value)>;

    [[nodiscard]] VarId variableAt(std::uint32_t level) const { return order_[level - 2]; }
    std::vector<std::uint32_t> assignChildren(bool zones);
    SetId whereSumIsAtMost(std::int64_t bound, const Costs& costs);
    SetId whereLoadAllows(ThingId lifted);

    const Task* task_;
    const Facts* facts_;
    State initial_;
    std::vector<VarId> order_;
    std::vector<PartId> ticks_;
    std::vector<std::uint32_t> childOf_; ///< For each fact, its index among a node's children.
    Mdd sets_;
    std::vector<std::uint32_t> levels_; ///< Each variable's level, or 0 if it is not in the task.
};

} // namespace zuul::detail::check::symbolic
