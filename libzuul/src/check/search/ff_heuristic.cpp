// The FF heuristic of Hoffmann and Nebel. Dijkstra's algorithm gives each fact its additive cost in the delete
// relaxation, where an operator costs one more than the sum of its preconditions. A relaxed plan is then read back from
// the goal through each fact's best supporter. One evaluation visits each operator at most once.
//
// The plan's length is a poor guide in adventures, since walking towards a key does not shorten it until the key is in
// hand. So the value counts only the plan's milestones (see Distance), and breaks ties by the walk to the nearest.
#include "check/search/ff_heuristic.hpp"

#include <map>

namespace zuul::detail::check::search {
namespace {

constexpr double unreached = std::numeric_limits<double>::infinity();

/// Marks the facts that are a precondition of a goal, or of any operator other than picking that thing up.
std::vector<bool> listWantedFacts(const Task& task, const std::vector<Guard>& goals) {
    const Facts& facts = *task.facts;
    std::vector<bool> wanted(facts.size());
    const auto want = [&](const Guard& guard, VarId except) {
        for (const Precondition& pre : guard) {
            for (const FactId fact : pre.facts) {
                wanted[fact] = wanted[fact] || pre.variable != except;
            }
        }
    };
    for (const Guard& goal : goals) {
        want(goal, none);
    }
    for (const Operator& op : task.operators) {
        const bool onlyGrabs = op.effects.size() == 1 && facts.thingOf(facts.variableOf(op.effects[0])) != none &&
                               facts.valueOf(op.effects[0]) == inHand;
        if (!op.effects.empty()) {
            want(op.guard, onlyGrabs ? facts.variableOf(op.effects[0]) : none);
        }
    }
    return wanted;
}

/// Whether the operator only puts a thing down where nothing needs it. Most operators do, and they can be left out.
bool isIdleDrop(const Task& task, const Operator& op, const std::vector<bool>& wanted) {
    const Facts& facts = *task.facts;
    if (op.effects.size() != 1 || wanted[op.effects[0]]) {
        return false;
    }
    const VarId variable = facts.variableOf(op.effects[0]);
    const Precondition* before = findPrecondition(op.guard, variable);
    return facts.thingOf(variable) != none && before != nullptr &&
           before->facts == FactList{facts.find(variable, inHand)};
}

} // namespace

/// Summarizes the part of a relaxed plan that leads up to one step.
struct FfHeuristic::PlanPrefix {
    bool waits = false; ///< That part contains a milestone.
    double fetches = 0;
    double walk = 0;
    Action next{};
};

FfHeuristic::FfHeuristic(const Task& task, const std::vector<Guard>& goals,
                         const std::function<bool(const Operator&)>& usable)
    : task_(&task), needsOfFact_(task.facts->size()) {
    std::map<FactList, NeedId> known;
    const auto addStep = [&](const Operator* source, const Guard& guard) {
        const auto id = static_cast<StepId>(steps_.size());
        Step& step = steps_.emplace_back(Step{source});
        for (const Precondition& pre : guard) {
            const auto [entry, isNew] = known.try_emplace(pre.facts, static_cast<NeedId>(needs_.size()));
            if (isNew) {
                needs_.emplace_back();
                for (const FactId fact : pre.facts) {
                    needsOfFact_[fact].push_back(entry->second);
                }
            }
            needs_[entry->second].steps.push_back(id);
            step.needs.push_back(entry->second);
        }
        needCounts_.push_back(static_cast<std::uint32_t>(guard.size()));
        if (guard.empty()) {
            freeSteps_.push_back(id);
        }
    };
    const std::vector<bool> wanted = listWantedFacts(task, goals);
    for (const Operator& op : task.operators) {
        if (goals.empty() || (!op.effects.empty() && !task.ends(op) && !isIdleDrop(task, op, wanted) && usable(op))) {
            addStep(&op, op.guard);
        }
    }
    for (const Guard& goal : goals) {
        addStep(nullptr, goal);
    }
}

void FfHeuristic::offer(StepId id) {
    const Step& step = steps_[id];
    if (step.source == nullptr) {
        reached_ = reached_ == none ? id : reached_;
        return;
    }
    constexpr double greatest = 1e300; // Costs can double with each locked door.
    double cost = 1;
    for (const NeedId need : step.needs) {
        cost = std::min(cost + costs_[needs_[need].metBy], greatest);
    }
    for (const FactId fact : step.source->effects) {
        if (cost < costs_[fact]) {
            costs_[fact] = cost;
            supporters_[fact] = id;
            queue_.emplace_back(cost, fact);
            std::ranges::push_heap(queue_, std::greater{});
        }
    }
}

void FfHeuristic::meet(FactId fact) {
    for (const NeedId id : needsOfFact_[fact]) {
        if (Need& need = needs_[id]; need.metBy == none) {
            need.metBy = fact;
            for (const StepId step : need.steps) {
                if (--unmet_[step] == 0) {
                    offer(step);
                }
            }
        }
    }
}

std::optional<Estimate> FfHeuristic::estimate(const FactList& from) {
    unmet_ = needCounts_;
    costs_.assign(task_->facts->size(), unreached);
    supporters_.resize(costs_.size());
    queue_.clear();
    reached_ = none;
    for (Need& need : needs_) {
        need.metBy = none;
    }
    for (const FactId fact : from) {
        costs_[fact] = 0;
        supporters_[fact] = none;
    }
    std::ranges::for_each(freeSteps_, [&](StepId step) { offer(step); });
    std::ranges::for_each(from, [&](FactId fact) { meet(fact); });
    while (reached_ == none && !queue_.empty()) {
        std::ranges::pop_heap(queue_, std::greater{});
        const FactId fact = queue_.back().second;
        queue_.pop_back();
        meet(fact);
    }
    return reached_ == none ? std::nullopt : std::optional(evaluatePlan(extractRelaxedPlan()));
}

/// Extracts the relaxed plan, with each step after its supporters.
std::vector<FfHeuristic::StepId> FfHeuristic::extractRelaxedPlan() const {
    std::vector<StepId> plan;
    std::vector<bool> seen(steps_.size());
    std::vector<std::pair<StepId, std::size_t>> stack{{reached_, 0}};
    while (!stack.empty()) {
        const auto [step, index] = stack.back();
        if (index == steps_[step].needs.size()) {
            plan.push_back(step);
            stack.pop_back();
            continue;
        }
        ++stack.back().second;
        if (const StepId supporter = supporterOf(steps_[step].needs[index]); supporter != none && !seen[supporter]) {
            seen[supporter] = true;
            stack.emplace_back(supporter, 0);
        }
    }
    return plan;
}

/// Counts the plan's milestones, and prefers the first action towards the nearest one that waits for no other.
Estimate FfHeuristic::evaluatePlan(const std::vector<StepId>& plan) const {
    std::map<StepId, PlanPrefix> after;
    Estimate best{{0, unreached, unreached}};
    for (const StepId id : plan) {
        const Operator* source = steps_[id].source;
        PlanPrefix prefix{.next = source == nullptr ? Action{} : task_->parts[source->part].action};
        const PlanPrefix* first = nullptr;
        const auto urgency = [](const PlanPrefix& other) { return std::pair(other.fetches == 0, other.walk); };
        for (const NeedId need : steps_[id].needs) {
            if (const StepId supporter = supporterOf(need); supporter != none) {
                const PlanPrefix& before = after.at(supporter);
                prefix.waits = prefix.waits || before.waits;
                prefix.fetches += before.fetches;
                prefix.walk += before.walk;
                first = first == nullptr || urgency(before) < urgency(*first) ? &before : first;
            }
        }
        prefix.next = first == nullptr ? prefix.next : first->next;
        prefix.walk = prefix.fetches > 0 ? first->walk : prefix.walk + 1;
        if (source != nullptr && source->limit.lifted != none) {
            ++prefix.fetches;
        } else if (source == nullptr || !task_->onlyWalks(*source)) {
            Distance& distance = best.distance;
            ++distance.milestones;
            if (!prefix.waits && std::pair(prefix.fetches, prefix.walk) < std::pair(distance.fetches, distance.walk)) {
                best = {{distance.milestones, prefix.fetches, prefix.walk}, prefix.next};
            }
            prefix.waits = true;
        }
        after.emplace(id, prefix);
    }
    best.moves = plan.size();
    return best;
}

std::vector<Guard> listWinningGuards(const Task& task) {
    std::vector<Guard> guards;
    for (const Operator& op : task.operators) {
        if (task.wins(op)) {
            guards.push_back(op.guard);
        }
    }
    return guards;
}

} // namespace zuul::detail::check::search
