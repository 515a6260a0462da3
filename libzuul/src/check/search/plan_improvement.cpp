#include "check/search/plan_improvement.hpp"

#include "check/analysis/zones.hpp"
#include "check/search/breadth_first.hpp"

#include <set>

namespace zuul::detail::check::search {
namespace {

/// The most alternative states, and outcomes of them, followed at any one step of a path. Any others are assumed to
/// miss the goal.
constexpr StateId maxLayerStates = 2'000;
constexpr std::uint64_t maxLayerOutcomes = 200'000;
constexpr std::size_t maxRetries = 20;

/// The states that a prefix of a path can lead to under any luck. State 0 is the one on the path itself.
struct StateLayer {
    StateTable states;
    std::vector<std::vector<StateId>> next{}; ///< Each state's successors in the next layer; `none` if not followed.
    std::vector<bool> canSucceed{};           ///< Whether the remaining commands can reach the goal from each state.
};

std::vector<StateLayer> buildLayers(StateSpace& space, PackedView from, const Path& path) {
    std::vector<StateLayer> layers;
    for (const PackedState& state : space.follow(from, path)) {
        layers.emplace_back(StateLayer{StateTable(space.width())}).states.intern(state);
    }
    for (std::size_t index = 0; index < path.size(); ++index) {
        StateLayer& layer = layers[index];
        StateTable& later = layers[index + 1].states;
        const std::uint64_t lastChanceWork = space.chanceWork() + maxLayerOutcomes;
        for (StateId id = 0; id < layer.states.size(); ++id) {
            std::vector<StateId>& next = layer.next.emplace_back();
            if (space.chanceWork() > lastChanceWork) {
                next.push_back(none);
                continue;
            }
            const Action& action = path[index].action;
            space.enter(layer.states[id]);
            for (std::uint32_t outcome = space.play(action); outcome-- > 0;) {
                next.push_back(id == 0 || later.size() < maxLayerStates ? later.intern(space.outcome(outcome)).id
                                                                        : none);
            }
        }
    }
    return layers;
}

/// Plays the rest of the path without step `skipped`, and returns the steps played if they win. It passes over steps
/// that now do nothing and, with `keepsToRooms`, those that were originally made in another room.
std::optional<Path> winWithout(StateSpace& space, const Path& path, const std::vector<PackedState>& states,
                               std::size_t skipped, bool keepsToRooms) {
    Path rest;
    PackedState state = states[skipped];
    for (std::size_t index = skipped + 1; index < path.size() && !space.hasEnded(state); ++index) {
        if (state == states[index]) {
            rest.insert(rest.end(), path.begin() + static_cast<std::ptrdiff_t>(index), path.end());
            return rest;
        }
        const Move& move = path[index];
        if (keepsToRooms && space.valueIn(state, roomVar) != space.valueIn(states[index], roomVar)) {
            continue;
        }
        if (space.enter(state); space.play(move.action) <= move.outcome) {
            continue;
        }
        if (const PackedView next = space.outcome(move.outcome); !std::ranges::equal(next, state)) {
            state.assign(next.begin(), next.end());
            rest.push_back(move);
        }
    }
    return space.isWon(state) ? std::optional(std::move(rest)) : std::nullopt;
}

/// A lower bound on the number of reachable states: the ways to place the player, and the things at hand, within the
/// player's zone. `same` is the result of mergeZones().
double countArrangements(const Task& task, const FactList& same, const State& state) {
    const auto countLike = [&](FactId fact) {
        const VarId variable = task.facts->variableOf(fact);
        return static_cast<double>(
            std::count(&same[task.facts->begin(variable)], &same[task.facts->end(variable) - 1] + 1, same[fact]));
    };
    double count = countLike(state.room());
    for (const FactId fact : task.factsOf(state)) {
        const VarId variable = task.facts->variableOf(fact);
        const FactId here =
            task.facts->thingOf(variable) == none ? none : task.facts->find(variable, inRoom(state.room()));
        if (here != none && (task.facts->valueOf(fact) == inHand || same[fact] == same[here])) {
            count *= countLike(here);
        }
    }
    return count;
}

/// Whether the world has more than maxShortestStates states. If zones do not show it, the states are counted, starting
/// from the point of the win at which the player holds most, since states multiply fastest there.
bool hasTooManyStates(Prover& prover, PackedView from, const Path& win) {
    StateSpace& space = prover.space();
    std::vector<PackedState> states = space.follow(from, win);
    states.pop_back();
    const Task* task = prover.task();
    const FactList same = task != nullptr && task->exact ? analysis::mergeZones(*task) : FactList{};
    std::pair<std::size_t, const PackedState*> fullest{0, nullptr};
    for (const PackedState& packed : states) {
        const State& state = space.enter(packed);
        if (!same.empty() && countArrangements(*task, same, state) > maxShortestStates) {
            return true;
        }
        std::size_t held = 0;
        for (State::Contents thing = state.contents(inHand); !thing.empty(); ++thing) {
            ++held;
        }
        fullest = held >= fullest.first ? std::pair(held, &packed) : fullest;
    }
    return !visitEveryMove(space, *fullest.second, prover.relevantActions(), maxShortestStates,
                           [](PackedView) { return true; });
}

/// Repeats each step that needs luck, if a bounded number of tries is certain to succeed.
Path repeatLuckySteps(StateSpace& space, PackedView from, Path path) {
    std::vector<std::size_t> lucky = listLuckySteps(space, from, path, space.winTest());
    for (std::size_t passed = 0; passed < lucky.size() && lucky.size() <= maxRetries;) {
        const auto step = static_cast<std::ptrdiff_t>(lucky[passed++]);
        Path longer = path;
        for (std::size_t retry = 0; retry < maxRetries; ++retry) {
            longer.insert(longer.begin() + step + 1, {path[static_cast<std::size_t>(step)].action});
            if (!space.canFollow(from, longer) || !space.isWon(space.follow(from, longer).back())) {
                break;
            }
            if (auto fewer = listLuckySteps(space, from, longer, space.winTest()); fewer.size() < lucky.size()) {
                path = std::move(longer);
                lucky = std::move(fewer);
                --passed;
                break;
            }
        }
    }
    return path;
}

} // namespace

std::vector<std::size_t> listLuckySteps(StateSpace& space, PackedView from, const Path& path, const GoalTest& goal) {
    std::vector<StateLayer> layers = buildLayers(space, from, path);
    for (std::size_t index = layers.size(); index-- > 0;) {
        StateLayer& layer = layers[index];
        for (StateId id = 0; id < layer.states.size(); ++id) {
            const auto leadsOn = [&](StateId next) { return next != none && layers[index + 1].canSucceed[next]; };
            const bool isOver = index == path.size() || space.hasEnded(layer.states[id]);
            layer.canSucceed.push_back(isOver ? goal(layer.states[id]) : std::ranges::any_of(layer.next[id], leadsOn));
        }
    }
    std::vector<std::size_t> lucky;
    std::set<StateId> onCourse{0};
    for (std::size_t index = 0; index < path.size(); ++index) {
        bool mayFail = false;
        for (const StateId id : std::exchange(onCourse, {})) {
            for (const StateId next : layers[index].next[id]) {
                const bool fails = next == none || !layers[index + 1].canSucceed[next];
                mayFail = mayFail || fails;
                if (!fails) {
                    onCourse.insert(next);
                }
            }
        }
        if (mayFail) {
            lucky.push_back(index);
        }
    }
    return lucky;
}

// Greedy action elimination. Each pass plays O(steps^2) turns.
Path trimWin(StateSpace& space, PackedView from, const SearchResult& win) {
    Path path = win.path;
    if (win.isShortest) {
        return path;
    }
    const auto needsLuck = [&](const Path& other) {
        return !listLuckySteps(space, from, other, space.winTest()).empty();
    };
    const bool mustStaySure = !space.model().rules.empty() && !needsLuck(path);
    for (std::size_t before = 0; std::exchange(before, path.size()) != path.size();) {
        std::vector<PackedState> states = space.follow(from, path);
        for (std::size_t index = 0; index < path.size(); ++index) {
            std::optional<Path> rest = winWithout(space, path, states, index, true);
            rest = rest ? rest : winWithout(space, path, states, index, false);
            if (!rest) {
                continue;
            }
            rest->insert(rest->begin(), path.begin(), path.begin() + static_cast<std::ptrdiff_t>(index));
            if (!mustStaySure || !needsLuck(*rest)) {
                path = std::move(*rest);
                states = space.follow(from, path);
            }
        }
    }
    return path;
}

BestWin improveWin(Prover& prover, PackedView from, const Path& win, Effort effort) {
    StateSpace& space = prover.space();
    const auto countLuck = [&](const Path& path) { return listLuckySteps(space, from, path, space.winTest()).size(); };
    SearchResult shortest = findShortestWin(space, from, prover.usefulActions(), quickStates);
    const bool isSmall = effort == Effort::Thorough && (shortest.gaveUp() || countLuck(shortest.path) > 0) &&
                         !hasTooManyStates(prover, from, win);
    if (shortest.gaveUp() && isSmall) {
        shortest = findShortestWin(space, from, prover.usefulActions(), maxShortestStates);
    }
    BestWin best{shortest.found() ? shortest.path : win, shortest.found()};
    if (countLuck(best.path) == 0) {
        return best;
    }
    // Dominance may answer each outcome with a different command. A conformant plan cannot, so it is not pruned.
    const SearchResult sure =
        findConformantWin(space, from, prover.relevantActions(), isSmall ? maxShortestStates : quickStates);
    if (!sure.gaveUp()) {
        return sure.found() ? BestWin{sure.path, true} : best;
    }
    SearchResult other{SearchStatus::Found, repeatLuckySteps(space, from, best.path)};
    if (countLuck(other.path) > 0) {
        other = prover.findWinAvoidingChance(from);
        other.path = repeatLuckySteps(space, from, other.found() ? trimWin(space, from, other) : win);
    }
    const std::size_t luck = countLuck(other.path);
    const bool isBetter = luck == 0 || (!best.shortest && luck < countLuck(best.path));
    return isBetter ? BestWin{other.path, best.shortest && other.path.size() == best.path.size()} : best;
}

} // namespace zuul::detail::check::search
