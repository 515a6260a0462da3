// Ground actions: verbs with their objects filled in, such as `put key in box`.
#pragma once

#include "check/task/budget.hpp"
#include "check/task/task.hpp"

#include <functional>

namespace zuul::detail::check::task {

struct GroundActions {
    std::vector<Action> actions{};
    std::vector<RuleId> ungroundedRules{}; ///< Rules without effects that the omitted actions may trigger.
};

/// Lists the actions to ground: enough to cause every possible change of state, and each that a rule's pattern spells
/// out. With `idleMatters` it also lists those that only pass the turn. Returns nothing if there are too many.
std::optional<GroundActions> listGroundActions(const Model& model, const Facts& facts, bool idleMatters,
                                               Budget& budget);

/// The actions that a search tries in each room. If `byRoom` is empty, it tries everything that can be typed.
struct CandidateActions {
    std::vector<std::vector<Action>> byRoom{};

    [[nodiscard]] bool has(const Action& action, RoomId room) const {
        return byRoom.empty() || std::ranges::count(byRoom[room], action) > 0;
    }
};

/// Collects the actions of the operators that `wanted` accepts. An inexact task cannot rule out any action.
CandidateActions listCandidateActions(const Task& task, const std::function<bool(const Operator&)>& wanted);

} // namespace zuul::detail::check::task
