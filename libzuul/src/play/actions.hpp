// Matches actions against rules, and lists the actions that a player can take.
#pragma once

#include "world/queries.hpp"

#include <optional>

namespace zuul::detail::play {

/// Whether the world has removed `go` but kept `back`, which is played as a `go`.
bool goesOnlyBack(const Model& model);

/// Whether any command can lead to this verb. step() refuses the other verbs, and the checker tries all of these, so no
/// way of wording a command can do what the checker has not tried.
inline bool isPlayable(const Model& model, VerbId verb) {
    return !model.verbs[verb].phrases.empty() || (verb == verbId(BuiltIn::Go) && goesOnlyBack(model));
}

bool matches(const Model& model, const Pattern& pattern, const Action& action);

/// Whether one of the rule's patterns matches and none of its exceptions does.
bool matches(const Model& model, const Rule& rule, const Action& action);

/// The rules of a verb's index that match the action, in the order in which they are tried.
std::vector<RuleId> listMatching(const Model& model, const std::vector<world::IndexedRule>& index,
                                 const Action& action);

/// Whether the game does an implicit take: a `grab` of the first object, as a turn of its own, before the action. It
/// does for `put` and `wear` of a portable thing that is not held, unless an On rule matches the action.
bool needsGrabFirst(const Model& model, const State& state, const Action& action);

/// The ids that the world gives to the action's objects.
std::vector<std::string> listObjectIds(const Model& model, const Action& action);

/// The candidates for `grab` with no noun: the portable things in reach, or if there are none, the fixed ones.
std::vector<ThingId> listForBareGrab(const Model& model, const State& state, const std::vector<ThingId>& inReach);

/// Finds a command, such as `wait`, that can always be typed and only passes the turn. A world may have none.
std::optional<Action> findIdleCommand(const Model& model);

/// The successor generator for a search over states. It reuses its buffers, so keep one for many calls.
class ActionLister {
public:
    explicit ActionLister(const Model& model);

    /// Lists enough actions to reach every state that one turn can reach. An action that triggers no rule and changes
    /// nothing is left out, since it equals an idle verb such as `wait`. If goesOnlyBack(), the one `go` has no exit
    /// word, and stands for `back`. The result is valid until the next call.
    const std::vector<Action>& list(const State& state);

private:
    /// For a verb without rules: only the actions with which the built-in behaviour might change something.
    void listPlausible(const State& state, VerbId verb);
    void listAll(const State& state, VerbId verb);
    void listPuts(const State& state, ThingId thing);
    void listObjects(const State& state, VerbId verb, Slot slot, bool optional,
                     std::vector<std::uint32_t>& objects) const;
    [[nodiscard]] bool mayChangeState(const Action& action, const State& state) const;
    [[nodiscard]] bool meetsRule(const Action& action) const;

    const Model* model_;
    VerbId idleVerb_; ///< The verb of findIdleCommand(), or `none`.
    std::vector<ThingId> inReach_;
    std::vector<std::uint32_t> firsts_;
    std::vector<std::uint32_t> seconds_;
    std::vector<Action> actions_;
};

} // namespace zuul::detail::play
