// Which actions a player can cause, and which rules they meet.
#pragma once

#include "world/queries.hpp"

namespace zuul::detail::inline play {

bool matches(const Model& model, const world::Pattern& pattern, const Action& action);

/// Whether one of the rule's patterns matches and none of its exceptions does.
bool matches(const Model& model, const world::Rule& rule, const Action& action);

/// Whether the game answers this command with a `grab` of its first object, as a turn of its own, before the action.
/// It does so for `put` and `wear` of a loose thing that is not held, unless an On rule matches the action.
bool needsGrabFirst(const Model& model, const State& state, const Action& action);

/// What `grab` with no noun may mean, among the things in reach: the loose ones, or failing that the fixed ones.
std::vector<ThingId> listForBareGrab(const Model& model, const State& state, const std::vector<ThingId>& inReach);

/// Lists the moves from a state. It keeps its storage, so keep one.
class ActionLister {
public:
    explicit ActionLister(const Model& model);

    /// Actions that a player can type here, enough of them to reach every state that one turn can reach. An action
    /// that meets no rule and that the built-in verb must refuse is left out, since `wait` or a like verb that has no
    /// rules passes the turn in the same way. Valid until the next call.
    const std::vector<Action>& list(const State& state);

private:
    void listPlausible(const State& state, VerbId verb);
    void listAll(const State& state, VerbId verb);
    void listPuts(const State& state, ThingId thing);
    void listObjects(const State& state, VerbId verb, Slot slot, bool optional,
                     std::vector<std::uint32_t>& objects) const;
    [[nodiscard]] bool mayChangeState(const Action& action, const State& state) const;
    [[nodiscard]] bool meetsRule(const Action& action) const;

    const Model* model_;
    VerbId idleVerb_ = none;
    std::vector<ThingId> inReach_;
    std::vector<std::uint32_t> firsts_;
    std::vector<std::uint32_t> seconds_;
    std::vector<Action> actions_;
};

} // namespace zuul::detail::inline play
