#include "check/search/breadth_first.hpp"

#include <map>
#include <numeric>

namespace zuul::detail::check::search {
namespace {

/// Each edge is stored twice, forwards and backwards, in addition to the states.
constexpr std::size_t maxStoredEdges = 25'000'000;

/// The edges of state `id` are `targets[starts[id]]` up to `targets[starts[id + 1]]`.
struct Edges {
    std::vector<std::uint32_t> starts{0};
    std::vector<StateId> targets{};

    [[nodiscard]] std::span<const StateId> of(StateId id) const {
        return std::span(targets).subspan(starts[id], starts[id + 1] - starts[id]);
    }

    [[nodiscard]] Edges reversed() const {
        Edges back{std::vector<std::uint32_t>(starts.size()), std::vector<StateId>(targets.size())};
        for (const StateId target : targets) {
            ++back.starts[target];
        }
        std::partial_sum(back.starts.begin(), back.starts.end(), back.starts.begin());
        for (StateId id = 0; id + 1 < starts.size(); ++id) {
            for (const StateId target : of(id)) {
                back.targets[--back.starts[target]] = id;
            }
        }
        return back;
    }
};

/// Marks every state from which a marked state can be reached.
void spreadBackwards(const Edges& edges, std::vector<bool>& marked) {
    const Edges back = edges.reversed();
    std::vector<StateId> pending;
    for (StateId id = 0; id < marked.size(); ++id) {
        if (marked[id]) {
            pending.push_back(id);
        }
    }
    while (!pending.empty()) {
        const StateId id = pending.back();
        pending.pop_back();
        for (const StateId source : back.of(id)) {
            if (!marked[source]) {
                marked[source] = true;
                pending.push_back(source);
            }
        }
    }
}

/// A belief state: the sorted states that a player who ignores the dice may be in. States already won are omitted.
using Belief = std::vector<StateId>;

/// The belief after the action. Returns nothing if the action may lose the game, or cannot be played in some state.
/// It also does once the space's chanceWork() has passed `lastChanceWork`.
std::optional<Belief> progressBelief(StateSpace& space, StateTable& states, const Belief& belief, const Action& action,
                                     std::uint64_t lastChanceWork) {
    Belief next;
    for (const StateId id : belief) {
        space.enter(states[id]);
        const std::uint32_t count = space.play(action);
        if (count == 0 || space.chanceWork() > lastChanceWork) {
            return std::nullopt;
        }
        for (std::uint32_t outcome = 0; outcome < count; ++outcome) {
            if (!space.hasEnded(space.outcome(outcome))) {
                next.push_back(states.intern(space.outcome(outcome)).id);
            } else if (!space.isWon(space.outcome(outcome))) {
                return std::nullopt;
            }
        }
    }
    world::sortUnique(next);
    return next;
}

/// The actions that are candidates in any state of the belief.
std::vector<Action> listActions(StateSpace& space, const StateTable& states, const Belief& belief,
                                const task::CandidateActions& candidates) {
    std::vector<Action> actions;
    for (const StateId id : belief) {
        space.enter(states[id]);
        for (const Action& action : space.actions(candidates)) {
            if (std::ranges::count(actions, action) == 0) {
                actions.push_back(action);
            }
        }
    }
    return actions;
}

/// Chooses outcomes for the actions under which the game lasts until the final one. Such outcomes must exist.
Path chooseOutcomes(StateSpace& space, PackedView from, const std::vector<Action>& actions) {
    std::map<PackedState, Path> courses{{{from.begin(), from.end()}, {}}};
    for (const Action& action : actions) {
        std::map<PackedState, Path> longer;
        for (const auto& [state, path] : courses) {
            space.enter(state);
            for (std::uint32_t outcome = space.play(action); outcome-- > 0;) {
                const PackedView next = space.outcome(outcome);
                Path& course = longer[{next.begin(), next.end()}] = path;
                course.push_back({action, outcome});
            }
        }
        courses = std::move(longer);
    }
    return courses.begin()->second;
}

} // namespace

SearchResult findShortestWin(StateSpace& space, PackedView from, const task::CandidateActions& candidates,
                             std::size_t most) {
    SearchTree tree(space, from, most);
    SearchResult result{SearchStatus::Impossible};
    for (StateId id = 0; id < tree.size() && !result.found(); ++id) {
        if (tree.isOverfull()) {
            return {};
        }
        anyMove(space, tree[id], candidates, [&](const Move& move, PackedView next) {
            if (space.isWon(next)) {
                result = tree.foundBy(id, move);
                result.isShortest = true;
            } else if (!space.hasEnded(next)) {
                tree.add(next, id, move);
            }
            return result.found();
        });
    }
    return result;
}

SearchResult findConformantWin(StateSpace& space, PackedView from, const task::CandidateActions& candidates,
                               std::size_t most) {
    struct Node {
        const Belief* belief;
        std::size_t parent;
        Action action;
    };
    StateTable states(space.width());
    std::map<Belief, std::size_t> seen{{{states.intern(from).id}, 0}};
    std::vector<Node> nodes{{&seen.begin()->first, 0, {}}};
    const std::size_t capacity = space.budget().allow(most, StateTable::bytesEach(space.width()) + 160);
    const std::uint64_t lastChanceWork = space.lastChanceWork(capacity);
    for (std::size_t index = 0, held = 1; index < nodes.size(); ++index) {
        const Belief& belief = *nodes[index].belief;
        for (const Action& action : listActions(space, states, belief, candidates)) {
            const std::optional<Belief> next = progressBelief(space, states, belief, action, lastChanceWork);
            if (space.chanceWork() > lastChanceWork) {
                return {};
            }
            if (next && next->empty()) {
                std::vector<Action> actions{action};
                for (std::size_t at = index; at != 0; at = nodes[at].parent) {
                    actions.push_back(nodes[at].action);
                }
                std::ranges::reverse(actions);
                return {SearchStatus::Found, chooseOutcomes(space, from, actions)};
            }
            if (next && !seen.contains(*next)) {
                nodes.push_back({&seen.emplace(*next, nodes.size()).first->first, index, action});
                held += next->size();
                space.budget().countState();
            }
        }
        if (std::max<std::size_t>(held, states.size()) > capacity) {
            return {};
        }
    }
    return {SearchStatus::Impossible};
}

SearchResult findNearestDeadEnd(StateSpace& space, PackedView from, const task::CandidateActions& candidates,
                                std::size_t most) {
    SearchTree tree(space, from, most);
    Edges edges;
    std::vector<bool> canWin;
    for (StateId id = 0; id < tree.size(); ++id) {
        if (tree.isOverfull() || edges.targets.size() > maxStoredEdges) {
            return {};
        }
        canWin.push_back(false);
        anyMove(space, tree[id], candidates, [&](const Move& move, PackedView next) {
            if (space.hasEnded(next)) {
                canWin[id] = canWin[id] || space.isWon(next);
            } else if (const StateId target = tree.add(next, id, move).id; target != id) {
                edges.targets.push_back(target);
            }
            return false;
        });
        edges.starts.push_back(static_cast<std::uint32_t>(edges.targets.size()));
    }
    spreadBackwards(edges, canWin);
    // The first dead end in breadth-first order has a parent that can still win, so the last move is the fatal one.
    const auto first = static_cast<StateId>(std::find(canWin.begin(), canWin.end(), false) - canWin.begin());
    return first == tree.size() ? SearchResult{SearchStatus::Impossible}
                                : SearchResult{SearchStatus::Found, tree.pathTo(first)};
}

bool visitEveryMove(StateSpace& space, PackedView from, const task::CandidateActions& candidates, std::size_t most,
                    const std::function<bool(PackedView)>& visit) {
    StateTable states(space.width());
    states.intern(from);
    const std::size_t capacity = space.budget().allow(most, StateTable::bytesEach(space.width()));
    const std::uint64_t lastChanceWork = space.lastChanceWork(capacity);
    for (StateId id = 0; id < states.size(); ++id) {
        const auto isStopped = [&](const Move&, PackedView next) {
            if (!space.hasEnded(next) && states.intern(next).isNew) {
                space.budget().countState();
            }
            return !visit(next) || states.size() > capacity || space.chanceWork() > lastChanceWork;
        };
        if (anyMove(space, states[id], candidates, isStopped)) {
            return false;
        }
    }
    return true;
}

} // namespace zuul::detail::check::search
