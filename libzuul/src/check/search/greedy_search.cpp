// Greedy best-first search with deferred evaluation and preferred operators. A state is queued under its parent's
// heuristic value, behind the sibling that the heuristic prefers, and is evaluated only when it is taken out. On most
// worlds that costs about one evaluation for each move of the path.
//
// On a plateau such a search drowns in ways of scattering things about. So, as in the best-first width search of
// Lipovetzky and Geffner, a state that is not novel goes to a second open list, which gets a small share of the
// expansions. If the search still stalls, it restarts ordered by penalties (see listPenalties), which make it act like
// a thorough player who does everything and takes everything.
#include "check/search/greedy_search.hpp"

#include "support/interner.hpp"

#include <queue>
#include <unordered_set>

namespace zuul::detail::check::search {
namespace {

struct OpenEntry {
    std::size_t penalties = 0; ///< The sum of the state's penalties, or 0 in the first search.
    Distance distance{};
    bool notPreferred = false; ///< The state was not reached by the preferred action.
    StateId id = 0;

    auto operator<=>(const OpenEntry&) const = default;
};

using OpenList = std::priority_queue<OpenEntry, std::vector<OpenEntry>, std::greater<>>;

/// One expansion in this many is taken from the second open list.
constexpr std::size_t deferredShare = 16;
/// Past this many outcomes of one move, each is evaluated at once, because expanding a poor one costs far more.
constexpr std::uint32_t manyOutcomes = 64;

/// A state is novel if one of its facts has not yet been seen in the same room at the same stage of progress.
class Novelty {
public:
    /// Records the state, and returns whether it was novel. The first fact must be the room.
    bool isNew(const FactList& facts, std::size_t stage) {
        constexpr std::size_t maxRemembered = 2'000'000;
        if (seen_.size() > maxRemembered) {
            seen_.clear();
        }
        const std::size_t before = seen_.size();
        const std::uint64_t context = support::mixHash(support::mixHash(0, stage), facts.front());
        for (const FactId fact : facts) {
            seen_.insert(support::mixHash(context, fact));
        }
        return seen_.size() > before;
    }

private:
    std::unordered_set<std::uint64_t> seen_;
};

/// Gives each fact a penalty: a large one if it shows that an irreversible step has not been taken yet, and one more if
/// it is the place of a thing that is not carried.
std::vector<std::size_t> listPenalties(const Task& task) {
    const Facts& facts = *task.facts;
    std::vector<bool> canGain(facts.size());
    std::vector<bool> canLose(facts.size());
    for (const Operator& op : task.operators) {
        for (const FactId written : op.effects) {
            canGain[written] = true;
            if (const Precondition* pre = findPrecondition(op.guard, facts.variableOf(written))) {
                std::ranges::for_each(pre->facts, [&](FactId fact) { canLose[fact] = true; });
            }
        }
    }
    const std::size_t stepNotTaken = task.variables.size();
    std::vector<std::size_t> penalties(facts.size());
    for (FactId fact = facts.end(roomVar); fact < facts.size(); ++fact) {
        const Place place = facts.valueOf(fact);
        if (facts.thingOf(facts.variableOf(fact)) == none) {
            penalties[fact] = canGain[fact] ? 0 : stepNotTaken;
        } else if (canLose[fact] || !canGain[fact]) {
            penalties[fact] =
                stepNotTaken + (isHeld(place) || (isThing(place) && facts.mayBeCarried(thingAt(place))) ? 0 : 1);
        }
    }
    return penalties;
}

class GreedySearch {
public:
    /// With `penalties`, states with a lower sum always come first. Without them, the search gives up when it stalls.
    GreedySearch(StateSpace& space, const Task& task, PackedView from, const SearchProblem& problem,
                 std::vector<std::size_t> penalties)
        : space_(space), task_(task), problem_(problem), penalties_(std::move(penalties)),
          idle_(play::findIdleCommand(space.model()).value_or(Action{})),
          tree_(space, from, task::maxSearchBytes / (StateTable::bytesEach(space.width()) + (6 * sizeof(OpenEntry)))) {}

    SearchResult run(Heuristic& heuristic) {
        const std::size_t patience =
            penalties_.empty() ? std::max(problem_.effort / 16, 10 * task_.model->rooms.size()) : allStates;
        std::size_t fewestMilestones = allStates;
        std::size_t stalledSince = 0;
        queue_.emplace();
        for (std::size_t effort = 0; !(queue_.empty() && deferred_.empty()) && !result_.found(); ++effort) {
            if (effort > problem_.effort || effort - stalledSince > patience || tree_.isOverfull()) {
                return {};
            }
            const bool wasDeferred = queue_.empty() || (!deferred_.empty() && effort % deferredShare == 0);
            if (const std::size_t milestones = evaluateNext(heuristic, wasDeferred); milestones < fewestMilestones) {
                fewestMilestones = milestones;
                stalledSince = effort;
            }
        }
        return result_;
    }

private:
    [[nodiscard]] std::size_t penaltiesIn(PackedView state) const {
        std::size_t sum = 0;
        for (const VarId variable : penalties_.empty() ? std::span<const VarId>() : task_.variables) {
            sum += penalties_[task_.facts->find(variable, space_.valueIn(state, variable))];
        }
        return sum;
    }

    /// Evaluates the best state of one open list, and expands or defers it. Returns its number of milestones.
    std::size_t evaluateNext(Heuristic& heuristic, bool wasDeferred) {
        OpenList& source = wasDeferred ? deferred_ : queue_;
        const StateId id = source.top().id;
        source.pop();
        space_.budget().spend(heuristic.cost());
        const FactList facts = task_.factsOf(space_.enter(tree_[id]));
        const std::optional<Estimate> estimate = heuristic.estimate(facts);
        if (!estimate) {
            return allStates;
        }
        const std::size_t penalties = penaltiesIn(tree_[id]);
        if (wasDeferred || novelty_.isNew(facts, penalties_.empty() ? estimate->distance.milestones : penalties)) {
            expand(id, *estimate, heuristic);
        } else {
            deferred_.push({penalties, estimate->distance, false, id});
        }
        return estimate->distance.milestones;
    }

    std::optional<Estimate> estimateEagerly(Heuristic& heuristic, PackedView state) {
        FactList facts;
        for (const VarId variable : task_.variables) {
            facts.push_back(task_.facts->find(variable, space_.valueIn(state, variable)));
        }
        space_.budget().spend(heuristic.cost());
        return heuristic.estimate(facts);
    }

    void expand(StateId id, const Estimate& estimate, Heuristic& heuristic) {
        const auto room = static_cast<RoomId>(space_.valueIn(tree_[id], roomVar));
        const std::uint32_t mostOutcomes = !problem_.avoidsChance ? none : idle_.verb == none ? 1 : space_.play(idle_);
        const Action preferred = estimate.next.verb == none ? idle_ : estimate.next;
        anyMove(space_, tree_[id], *problem_.candidates, [&](const Move& move, PackedView next) {
            if (space_.outcomeCount() > mostOutcomes) {
                return false;
            }
            if (problem_.isGoal(next)) {
                result_ = tree_.foundBy(id, move);
                return true;
            }
            if (space_.hasEnded(next) || (problem_.isDeadEnd && problem_.isDeadEnd(next))) {
                return false;
            }
            if (const auto [child, isNew] = tree_.add(next, id, move); isNew) {
                const Distance distance = space_.outcomeCount() > manyOutcomes
                                              ? estimateEagerly(heuristic, next).value_or(estimate).distance
                                              : estimate.distance;
                const bool notPreferred = move.action != preferred;
                const bool waits = notPreferred && !problem_.promising->has(move.action, room);
                (waits ? deferred_ : queue_).push({penaltiesIn(next), distance, notPreferred, child});
            }
            return false;
        });
    }

    StateSpace& space_;
    const Task& task_;
    const SearchProblem& problem_;
    std::vector<std::size_t> penalties_;
    Action idle_;
    SearchTree tree_;
    Novelty novelty_;
    OpenList queue_;
    OpenList deferred_; ///< The second open list: states that are not novel, or come of an unpromising action.
    SearchResult result_{SearchStatus::Impossible};
};

} // namespace

SearchResult searchGreedily(StateSpace& space, const Task& task, Heuristic& heuristic, PackedView from,
                            const SearchProblem& problem) {
    if (SearchResult result = GreedySearch(space, task, from, problem, {}).run(heuristic); !result.gaveUp()) {
        return result;
    }
    return GreedySearch(space, task, from, problem, listPenalties(task)).run(heuristic);
}

} // namespace zuul::detail::check::search
