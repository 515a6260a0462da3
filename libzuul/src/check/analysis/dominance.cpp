// Dominance by simulation. Two players are in states that differ only in a few variables. The "better" state dominates
// if its player can answer each move of the other, with the same command or by idling, so that the new states again
// differ in a way that dominates. Only operators that touch those variables need an answer. The differences are
// explored from the one asked about, up to a fixed amount of work, and the results are cached.
//
// The better player must also win whenever the other does, lose only when the other does, and never carry more or fill
// a place more where a limit applies. No tick may touch the variables. The task must be exact, and idling free.
#include "check/analysis/dominance.hpp"

namespace zuul::detail::check::analysis {
namespace {

/// The most operators examined for one query.
constexpr std::size_t maxComparisonWork = 30'000;
/// isUseless() gives up on an operator whose effects can overwrite more combinations of values than this.
constexpr std::size_t maxEarlierValues = 1'000;

FactList afterOperator(const Task& task, const Operator& op, FactList facts) {
    for (FactId& fact : facts) {
        const FactId written = task.effectOn(op, task.facts->variableOf(fact));
        fact = written == none ? fact : written;
    }
    return facts;
}

bool mentions(const Facts& facts, const FactList& list, VarId variable) {
    return std::ranges::any_of(list, [&](FactId fact) { return facts.variableOf(fact) == variable; });
}

FactList writesOutside(const Facts& facts, const Operator& op, const FactList& apart) {
    FactList effects = op.effects;
    std::erase_if(effects, [&](FactId fact) { return mentions(facts, apart, facts.variableOf(fact)); });
    return effects;
}

} // namespace

Dominance::Dominance(const Task& task, Budget& budget)
    : task_(&task), budget_(&budget), testing_(task.facts->size()), writing_(task.facts->size()),
      blindlyWriting_(task.facts->variableCount()), ticked_(task.facts->variableCount()) {
    for (const Operator& op : task.operators) {
        const bool tick = task.kindOf(op) == TurnPart::Kind::Tick;
        weighs_ = weighs_ || op.limit.lifted != none;
        counts_ = counts_ || op.limit.filled != nowhere;
        for (const Precondition& pre : op.guard) {
            ticked_[pre.variable] = ticked_[pre.variable] || tick;
            for (const FactId fact : pre.facts) {
                testing_[fact].push_back(&op);
            }
        }
        for (const FactId fact : op.effects) {
            const VarId variable = task.facts->variableOf(fact);
            ticked_[variable] = ticked_[variable] || tick;
            writing_[fact].push_back(&op);
            if (findPrecondition(op.guard, variable) == nullptr) {
                blindlyWriting_[variable].push_back(&op);
            }
        }
    }
}

Dominance::Difference Dominance::differ(const FactList& better, const FactList& worse) {
    Difference difference;
    for (std::size_t index = 0; index < better.size(); ++index) {
        if (better[index] != worse[index]) {
            difference.first.push_back(better[index]);
            difference.second.push_back(worse[index]);
        }
    }
    return difference;
}

bool Dominance::admits(const Operator& op, const FactList& facts) const {
    return std::ranges::all_of(facts, [&](FactId fact) {
        const Precondition* pre = findPrecondition(op.guard, task_->facts->variableOf(fact));
        return pre == nullptr || pre->admits(fact);
    });
}

/// Whether `copy` applies wherever `op` does, ignoring the variables of the facts in `apart`.
bool Dominance::appliesWherever(const Operator& copy, const Operator& op, const FactList& apart) const {
    return std::ranges::all_of(copy.guard, [&](const Precondition& wanted) {
        const Precondition* pre = findPrecondition(op.guard, wanted.variable);
        return mentions(*task_->facts, apart, wanted.variable) ||
               (pre != nullptr && std::ranges::includes(wanted.facts, pre->facts));
    });
}

/// Whether the better player passes every LimitTest that the other does.
bool Dominance::passesLimitsAsWell(const Difference& difference) const {
    const Model& model = *task_->model;
    return std::ranges::all_of(difference.first, [&](FactId fact) {
        const VarId variable = task_->facts->variableOf(fact);
        const ThingId thing = task_->facts->thingOf(variable);
        if (thing == none) {
            return !weighs_ || variable != model.maxLoadCounter;
        }
        const Place place = task_->facts->valueOf(fact);
        return (!weighs_ || place == nowhere || isRoom(place)) &&
               (!counts_ || task::capacityOf(model, place) == unlimited || model.things[thing].fixed);
    });
}

/// The smallest difference that can remain after the worse player applies `op` and the better one answers. Returns
/// nothing if there is no answer.
std::optional<Dominance::Difference> Dominance::answer(const Operator& op, const Difference& difference) {
    const FactList& worse = difference.second;
    const FactList worseAfter = afterOperator(*task_, op, worse);
    const FactList shared = writesOutside(*task_->facts, op, worse);
    std::optional<Difference> best;
    const auto consider = [&](const FactList& betterAfter) {
        Difference next = differ(betterAfter, worseAfter);
        if (!best || next.first.size() < best->first.size()) {
            best = std::move(next);
        }
    };
    if (shared.empty()) {
        consider(difference.first);
    }
    const auto tryCopy = [&](const Operator& copy) {
        if (admits(copy, difference.first) && appliesWherever(copy, op, difference.second) &&
            (!copy.limit.exists() || copy.limit == op.limit) &&
            writesOutside(*task_->facts, copy, difference.second) == shared) {
            consider(afterOperator(*task_, copy, difference.first));
        }
    };
    tryCopy(op);
    if ((best && best->first.empty()) || (shared.empty() && op.effects.size() < 2)) {
        return best;
    }
    // Another operator of the same command can answer only if it has the same effects on the shared variables.
    const auto writersOf = [&](FactId fact) {
        return std::span(std::ranges::equal_range(writing_[fact], op.part, {}, &Operator::part));
    };
    const FactId rarest =
        std::ranges::min(shared.empty() ? op.effects : shared, {}, [&](FactId fact) { return writersOf(fact).size(); });
    for (const Operator* copy : writersOf(rarest)) {
        tryCopy(*copy);
    }
    work_ += writersOf(rarest).size();
    return best;
}

/// Whether the ending that holds under `op` certainly holds with these facts too.
bool Dominance::endsLikewise(const Operator& op, const FactList& facts) const {
    return std::ranges::any_of(task_->of(op.part), [&](const Operator& twin) {
        return task_->ends(twin) && !twin.byChance && !op.byChance && admits(twin, facts) &&
               appliesWherever(twin, op, facts);
    });
}

/// Whether every move of the worse player has an answer. Appends the resulting differences to `next`.
bool Dominance::matchAll(const Difference& difference, std::vector<Difference>& next) {
    const auto& [better, worse] = difference;
    const auto matches = [&](const Operator* op) {
        budget_->spend();
        if (++work_ > maxComparisonWork) {
            return false;
        }
        if (op->effects.empty() || !admits(*op, difference.second)) {
            return true;
        }
        if (task_->ends(*op)) {
            return task_->loses(*op) || endsLikewise(*op, difference.first);
        }
        std::optional<Difference> answered = answer(*op, difference);
        return answered && (next.push_back(std::move(*answered)), true);
    };
    const auto losesNoSooner = [&](const Operator* op) {
        return !task_->loses(*op) || !admits(*op, difference.first) || endsLikewise(*op, difference.second);
    };
    for (std::size_t index = 0; index < worse.size(); ++index) {
        const VarId variable = task_->facts->variableOf(worse[index]);
        if (variable == roomVar || ticked_[variable] || !std::ranges::all_of(testing_[better[index]], losesNoSooner) ||
            !std::ranges::all_of(testing_[worse[index]], matches) ||
            !std::ranges::all_of(blindlyWriting_[variable], matches)) {
            return false;
        }
    }
    return passesLimitsAsWell(difference);
}

bool Dominance::holds(const FactList& better, const FactList& worse) {
    const Difference asked = differ(better, worse);
    if (asked.first.empty() || !task_->exact || !task_->idleIsFree) {
        return asked.first.empty();
    }
    std::set<Difference> assumed;
    work_ = 0;
    for (std::vector<Difference> pending{asked}; !pending.empty();) {
        const Difference difference = std::move(pending.back());
        pending.pop_back();
        const auto known = known_.find(difference);
        if ((known != known_.end() && known->second) || !assumed.insert(difference).second) {
            continue;
        }
        if (known != known_.end() || !matchAll(difference, pending)) {
            known_[work_ > maxComparisonWork ? asked : difference] = known_[asked] = false;
            return false;
        }
    }
    for (const Difference& difference : assumed) {
        known_[difference] = true;
    }
    return true;
}

bool Dominance::isUseless(const Operator& op) {
    if (!task_->isCommand(op) || op.effects.empty() || task_->effectOn(op, roomVar) != none) {
        return false;
    }
    std::vector<FactList> earlier{{}};
    for (const FactId written : op.effects) {
        const FactList values = task_->allowedBy(op, task_->facts->variableOf(written));
        if (earlier.size() * values.size() > maxEarlierValues) {
            return false;
        }
        for (const FactList& start : std::exchange(earlier, {})) {
            for (const FactId value : values) {
                earlier.emplace_back(start).push_back(value);
            }
        }
    }
    return std::ranges::all_of(earlier, [&](const FactList& before) { return holds(before, op.effects); });
}

} // namespace zuul::detail::check::analysis
