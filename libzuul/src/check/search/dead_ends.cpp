// Decides whether a world has a dead end, cheapest method first. Reversibility analysis can only prove that there is
// none, and probes can only find one. Breadth-first search and symbolic reachability do both, within the budget.
//
// A probe plays like a careless player, and then asks the Prover whether the game can still be won. Only the choice of
// moves is a guess: a dead end that it reports has been played and proved.
#include "check/search/dead_ends.hpp"

#include "check/analysis/reversibility.hpp"
#include "check/search/breadth_first.hpp"

namespace zuul::detail::check::search {
namespace {

/// A world with at most this many states is searched breadth first, which finds the nearest dead end.
constexpr std::size_t tinyWorldStates = 4'000;
constexpr std::uint64_t firstProbeWork = 50'000;
/// With few variables, the probes before symbolic reachability are kept short.
constexpr std::uint64_t shortProbeWork = 500'000;
constexpr std::uint64_t longProbeWork = 60'000'000;
constexpr int maxUndecidedProbes = 8;

class Prober {
public:
    explicit Prober(Prover& prover) : prover_(prover), space_(prover.space()) {}

    /// Follows part of the win, and then idles until the state repeats or the game would end. It tries just before the
    /// win, where the turn that was one too many is easiest to identify, then halfway, then at the start.
    DeadEndResult probeByIdling(const Path& win) {
        const std::optional<Action> idle = play::findIdleCommand(prover_.model());
        for (const std::size_t kept :
             {win.size() - std::min<std::size_t>(2, win.size()), win.size() / 2, std::size_t{0}}) {
            Path path(win.begin(), win.begin() + static_cast<std::ptrdiff_t>(kept));
            StateTable seen(space_.width());
            seen.intern(endOf(path));
            while (idle && seen.size() <= Facts::maxCounterRange && goOn(path, seen[seen.size() - 1], *idle)) {
                if (!seen.intern(space_.outcome(path.back().outcome)).isNew) {
                    break;
                }
            }
            if (DeadEndResult found = seen.size() > 1 ? judge(path) : DeadEndResult{}; found.isDecided()) {
                return found;
            }
        }
        return {};
    }

    /// Goes straight to where the suspect operator applies, and plays it. If that is no dead end, it tries again after
    /// dropping everything, and then also after locking every door on the way.
    DeadEndResult probeSuspect(const Operator& suspect) {
        const Task& task = *prover_.task();
        const auto isReady = [&](PackedView state) {
            return !space_.hasEnded(state) && std::ranges::all_of(suspect.guard, [&](const Precondition& pre) {
                return pre.admits(task.facts->find(pre.variable, space_.valueIn(state, pre.variable)));
            });
        };
        const SearchResult way =
            undecided_ < maxUndecidedProbes ? prover_.findWayTo(suspect.guard, isReady, Effort::Quick) : SearchResult{};
        undecided_ += way.gaveUp() ? 1 : 0;
        if (!way.found()) {
            return {};
        }
        const Action& action = task.parts[suspect.part].action;
        if (DeadEndResult found = tryEachOutcome(way.path, action); found.isDecided()) {
            return found;
        }
        for (const bool locksUp : {false, true}) {
            const Path careless = dropAll(locksUp ? lockingUp(way.path) : way.path, isReady);
            if (careless.size() == way.path.size() || !isReady(endOf(careless))) {
                continue;
            }
            if (DeadEndResult found = tryEachOutcome(careless, action); found.isDecided()) {
                return minimize(std::move(found), way.path);
            }
        }
        return {};
    }

private:
    [[nodiscard]] PackedState endOf(const Path& path) { return space_.follow(prover_.start(), path).back(); }

    /// Appends the action to the path, with an outcome that does not end the game. Returns false if there is none.
    bool goOn(Path& path, PackedView from, const Action& action) {
        space_.enter(from);
        for (std::uint32_t outcome = space_.play(action); outcome-- > 0;) {
            if (!space_.hasEnded(space_.outcome(outcome))) {
                path.push_back({action, outcome});
                return true;
            }
        }
        return false;
    }

    /// Appends the action and updates `state`, if that changes the variable and `allows` accepts the result.
    void tryToChange(Path& path, PackedState& state, const Action& action, VarId variable, const GoalTest& allows) {
        if (variable == none || !goOn(path, state, action)) {
            return;
        }
        const PackedView next = space_.outcome(path.back().outcome);
        if (space_.valueIn(next, variable) != space_.valueIn(state, variable) && allows(next)) {
            state.assign(next.begin(), next.end());
        } else {
            path.pop_back();
        }
    }

    Path dropAll(Path path, const GoalTest& isReady) {
        PackedState state = endOf(path);
        for (ThingId thing = 0; thing < prover_.model().things.size(); ++thing) {
            tryToChange(path, state, {verbId(BuiltIn::Release), thing}, locationVar(thing), isReady);
        }
        return path;
    }

    /// The same commands, each followed by closing and locking everything that can be.
    Path lockingUp(const Path& way) {
        const GoalTest anything = [](PackedView) { return true; };
        Path path;
        PackedState state = prover_.start();
        for (const Move& move : way) {
            if (goOn(path, state, move.action)) {
                state.assign(space_.outcome(path.back().outcome).begin(), space_.outcome(path.back().outcome).end());
            }
            for (ThingId thing = 0; thing < prover_.model().things.size(); ++thing) {
                tryToChange(path, state, {verbId(BuiltIn::Close), thing}, prover_.model().things[thing].open, anything);
                tryToChange(path, state, {verbId(BuiltIn::Lock), thing}, prover_.model().things[thing].locked,
                            anything);
            }
        }
        return path;
    }

    /// Removes each careless step that the dead end does not need, so that the remaining ones show its cause.
    DeadEndResult minimize(DeadEndResult found, const Path& way) {
        for (std::size_t index = found.search.path.size() - 1; index-- > 0;) {
            const Path& path = found.search.path;
            if (index + 1 >= path.size() || std::ranges::count(way, path[index].action, &Move::action) > 0) {
                continue;
            }
            Path shorter = path;
            shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(index));
            if (DeadEndResult other = space_.canFollow(prover_.start(), shorter) ? judge(shorter) : DeadEndResult{};
                other.isDecided()) {
                found = std::move(other);
            }
        }
        return found;
    }

    DeadEndResult tryEachOutcome(Path path, const Action& action) {
        space_.enter(endOf(path));
        const std::uint32_t count = std::ranges::count(space_.actions(), action) > 0 ? space_.play(action) : 0;
        for (path.push_back({action}); path.back().outcome < count; ++path.back().outcome) {
            if (DeadEndResult found = judge(path); found.isDecided()) {
                return found;
            }
        }
        return {};
    }

    /// If the path ends in a dead end, returns its prefix up to the first dead end.
    DeadEndResult judge(Path path) {
        const std::vector<PackedState> states = space_.follow(prover_.start(), path);
        const SearchResult last = space_.hasEnded(states.back()) ? SearchResult{SearchStatus::Found}
                                                                 : prover_.findWin(states.back(), Effort::Quick);
        if (!last.impossible()) {
            undecided_ += last.gaveUp() ? 1 : 0;
            return {};
        }
        // Every successor of a dead end is a dead end or a loss, so bisection finds the first.
        std::size_t alive = 0;
        std::size_t dead = path.size();
        bool isProvedAlive = true;
        for (std::size_t middle = dead - 1; alive + 1 < dead; middle = (alive + dead) / 2) {
            const SearchResult win = prover_.findWin(states[middle], Effort::Quick);
            (win.impossible() ? dead : alive) = middle;
            isProvedAlive = win.impossible() ? isProvedAlive : win.found();
        }
        path.resize(dead);
        return DeadEndResult{{SearchStatus::Found, std::move(path)},
                             isProvedAlive || prover_.findWin(states[alive], Effort::Thorough).found()};
    }

    Prover& prover_;
    StateSpace& space_;
    int undecided_ = 0;
};

DeadEndResult searchBreadthFirst(Prover& prover, std::size_t most) {
    prover.budget().begin("searching for dead ends");
    return {prover.methods().breadthFirst
                ? findNearestDeadEnd(prover.space(), prover.start(), prover.relevantActions(), most)
                : SearchResult{}};
}

/// Probes the next suspects until the work is spent. With `yields`, it stops once Prover::hasRuledOutDeadEnds().
DeadEndResult probe(Prover& prover, std::optional<analysis::Reversibility>& reversibility, std::uint64_t work,
                    bool yields = false) {
    prover.budget().begin("probing for dead ends");
    Prober prober(prover);
    for (std::uint64_t spent = 0;
         reversibility && prover.methods().probes && spent < work && !(yields && prover.hasRuledOutDeadEnds());) {
        const Operator* suspect = reversibility->nextSuspect();
        if (suspect == nullptr) {
            break;
        }
        const std::uint64_t before = prover.budget().work();
        if (DeadEndResult found = prober.probeSuspect(*suspect); found.isDecided()) {
            return found;
        }
        spent += prover.budget().work() - before;
    }
    return {};
}

/// Probes while a second thread runs symbolic reachability. The probes stop early only if that proves that there is no
/// dead end for them to find, so the answer does not depend on which thread is faster.
DeadEndResult probeDuringReachability(Prover& prover, std::optional<analysis::Reversibility>& reversibility,
                                      const std::function<void()>& meanwhile) {
    if (DeadEndResult found = probe(prover, reversibility, firstProbeWork); found.isDecided()) {
        return found;
    }
    meanwhile();
    // How far these probes get depends on the speed of the threads, so their states are not counted.
    const std::uint64_t states = prover.budget().states();
    DeadEndResult found = probe(prover, reversibility, shortProbeWork - firstProbeWork, true);
    prover.budget().setStates(states);
    return found;
}

DeadEndResult findDeadEndSymbolically(Prover& prover) {
    const symbolic::Reachability* reachability = prover.reachability();
    const std::optional<Guard> nearest = reachability != nullptr ? reachability->nearestDeadEnd() : std::nullopt;
    if (!nearest) {
        return {{reachability != nullptr ? SearchStatus::Impossible : SearchStatus::GaveUp}};
    }
    // The search stops at the first dead end that it meets, so the state before that one can still be won.
    const StateSpace& space = prover.space();
    const auto isDeadEnd = [&](PackedView state) {
        return !space.hasEnded(state) && !std::ranges::equal(state, prover.start()) &&
               reachability->isDeadEnd([&](VarId variable) { return space.valueIn(state, variable); });
    };
    prover.budget().begin("finding the way to a dead end");
    const SearchResult way = prover.findWayTo(*nearest, isDeadEnd, Effort::Thorough);
    return {way.found() ? way : SearchResult{}};
}

} // namespace

DeadEndResult findDeadEnd(Prover& prover, const Path& win, const std::function<void()>& meanwhile) {
    prover.budget().begin("finding which moves can be undone");
    std::optional<analysis::Reversibility> reversibility;
    if (const analysis::H2Mutexes* h2 = prover.h2()) {
        reversibility.emplace(*prover.task(), *h2, prover.initial(), prover.dominance(), prover.budget());
    }
    if (reversibility && reversibility->allReversible() && prover.methods().reversibility) {
        return {{SearchStatus::Impossible}};
    }
    const bool hasFewVariables = prover.task() != nullptr && prover.task()->variables.size() <= fewVariables;
    const std::initializer_list<std::function<DeadEndResult()>> attempts{
        [&] { return searchBreadthFirst(prover, tinyWorldStates); },
        [&] { return prover.methods().probes ? Prober(prover).probeByIdling(win) : DeadEndResult{}; },
        [&] {
            return prover.hasReachabilityJob()
                       ? probeDuringReachability(prover, reversibility, meanwhile)
                       : probe(prover, reversibility, hasFewVariables ? shortProbeWork : longProbeWork);
        },
        [&] { return findDeadEndSymbolically(prover); },
        [&] { return probe(prover, reversibility, longProbeWork); },
        [&] { return searchBreadthFirst(prover, allStates); },
    };
    for (const auto& attempt : attempts) {
        if (DeadEndResult found = attempt(); found.isDecided()) {
            return found;
        }
    }
    return {};
}

} // namespace zuul::detail::check::search
