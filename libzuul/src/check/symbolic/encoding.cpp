#include "check/symbolic/encoding.hpp"

#include "check/analysis/zones.hpp"

#include <unordered_map>

namespace zuul::detail::check::symbolic {
namespace {

/// whereLoadAllows() builds one set for each subset of the containers that can be carried.
constexpr std::size_t maxCarriedHolders = 8;

std::vector<PartId> listTickParts(const Task& task) {
    std::vector<PartId> ticks;
    for (PartId part = 0; part < task.parts.size(); ++part) {
        if (task.parts[part].kind == TurnPart::Kind::Tick && !task.of(part).empty()) {
            ticks.push_back(part);
        }
    }
    return ticks;
}

std::vector<ThingId> listCarriedHolders(const Task& task, const State& initial) {
    std::vector<ThingId> holders;
    for (ThingId thing = 0; thing < task.model->things.size(); ++thing) {
        if (task.model->things[thing].holdsThings &&
            (task.facts->mayBeCarried(thing) || isThing(initial.placeOf(thing)))) {
            holders.push_back(thing);
        }
    }
    return holders;
}

} // namespace

Encoding::Encoding(const Task& task, const State& initial, bool zones, std::uint64_t effort, Budget& budget)
    : task_(&task), facts_(task.facts), initial_(initial), order_(orderVariables(task, task.factsOf(initial))),
      ticks_(listTickParts(task)), sets_(assignChildren(zones), effort, budget), levels_(facts_->variableCount()) {
    for (std::uint32_t level = 2; level <= sets_.height(); ++level) {
        levels_[variableAt(level)] = level;
    }
}

/// Gives each fact its child index, and returns the width of each level.
std::vector<std::uint32_t> Encoding::assignChildren(bool zones) {
    const FactList same = zones ? analysis::mergeZones(*task_) : FactList{};
    childOf_.resize(facts_->size());
    std::vector<std::uint32_t> widths{testing() + 1};
    for (const VarId variable : order_) {
        std::uint32_t& width = widths.emplace_back();
        for (const FactId fact : facts_->domainOf(variable)) {
            childOf_[fact] = same.empty() || same[fact] == fact ? width++ : childOf_[same[fact]];
        }
    }
    return widths;
}

Event Encoding::eventOf(const Operator& op) const {
    Event event;
    const auto cross = [&](VarId variable, const FactList& from) {
        const FactId written = task_->effectOn(op, variable);
        LocalEvent& local = event.emplace_back(LocalEvent{levels_[variable]});
        for (const FactId fact : from) {
            local.arcs.emplace_back(childOf_[fact], childOf_[written == none ? fact : written]);
        }
        world::sortUnique(local.arcs);
    };
    for (const Precondition& pre : op.guard) {
        cross(pre.variable, pre.facts);
    }
    for (const FactId fact : op.effects) {
        if (const VarId variable = facts_->variableOf(fact); findPrecondition(op.guard, variable) == nullptr) {
            cross(variable, facts_->domainOf(variable));
        }
    }
    if (task_->isCommand(op)) {
        event.push_back({1, {{opening, firstTick}, {settled, firstTick}}});
    } else {
        const auto phase = firstTick + static_cast<std::uint32_t>(std::ranges::find(ticks_, op.part) - ticks_.begin());
        event.push_back({1, {{phase, phase + 1}}});
    }
    std::ranges::sort(event, std::greater{}, &LocalEvent::level);
    return event;
}

SetId Encoding::where(const Guard& guard, std::uint32_t phase) {
    SetId set = unitSet;
    for (std::uint32_t level = 1; level <= sets_.height(); ++level) {
        const Precondition* pre = level == 1 ? nullptr : findPrecondition(guard, variableAt(level));
        const std::span<SetId> row = sets_.row(level);
        std::ranges::fill(row, pre != nullptr || (level == 1 && phase != none) ? emptySet : set);
        if (pre != nullptr) {
            std::ranges::for_each(pre->facts, [&](FactId fact) { row[childOf_[fact]] = set; });
        } else if (level == 1 && phase != none) {
            row[phase] = set;
        }
        set = sets_.make(level);
    }
    return set;
}

/// The states in which the costs of all variables sum to at most `bound`. It is built top down, memoized on the level
/// and the remaining bound. A variable without a level has its initial value.
SetId Encoding::whereSumIsAtMost(std::int64_t bound, const Costs& costs) {
    for (VarId variable = 0; variable < levels_.size(); ++variable) {
        if (levels_[variable] == 0) {
            const std::optional<std::int64_t> cost = costs(variable, initial_.values()[variable]);
            if (!cost) {
                return emptySet;
            }
            bound -= *cost;
        }
    }
    std::map<std::pair<std::uint32_t, std::int64_t>, SetId> known;
    const std::function<SetId(std::uint32_t, std::int64_t)> build = [&](std::uint32_t level, std::int64_t left) {
        if (level == 0) {
            return left >= 0 ? unitSet : emptySet;
        }
        if (const auto found = known.find({level, left}); found != known.end()) {
            return found->second;
        }
        const std::span<SetId> row = sets_.row(level);
        if (level == 1) {
            std::ranges::fill(row, build(0, left));
        }
        for (const FactId fact : level == 1 ? FactList{} : facts_->domainOf(variableAt(level))) {
            const std::optional<std::int64_t> cost = costs(variableAt(level), facts_->valueOf(fact));
            row[childOf_[fact]] = cost ? build(level - 1, left - *cost) : emptySet;
        }
        constexpr std::size_t maxSums = 1'000'000;
        return known.size() < maxSums ? known[{level, left}] = sets_.make(level) : throw MddTooLarge{};
    };
    return build(sets_.height(), bound);
}

/// The states in which `lifted` can be picked up. A thing counts as load if it is held or is inside a carried holder.
/// For each guess at which holders are carried, the load is a sum over single variables, and each holder's own place
/// checks the guess.
SetId Encoding::whereLoadAllows(ThingId lifted) {
    const Model& model = *task_->model;
    const std::vector<ThingId> holders = listCarriedHolders(*task_, initial_);
    if (holders.size() > maxCarriedHolders) {
        throw MddTooLarge{};
    }
    SetId allowed = emptySet;
    for (std::uint32_t guess = 0; guess < 2U << holders.size(); ++guess) {
        // The top bit guesses that the thing is carried already, in which case the load does not matter.
        const bool alreadyCarried = (guess >> holders.size()) != 0;
        const auto isGuessed = [&](ThingId thing) {
            const auto index = static_cast<std::size_t>(std::ranges::find(holders, thing) - holders.begin());
            return index < holders.size() && (guess >> index & 1U) != 0;
        };
        const Costs costs = [&](VarId variable, Value value) -> std::optional<std::int64_t> {
            const ThingId thing = facts_->thingOf(variable);
            if (thing == none) {
                return variable == model.maxLoadCounter && !alreadyCarried ? -std::int64_t{value} : 0;
            }
            const bool carried =
                isHeld(value) || (isThing(value) && isGuessed(thingAt(value))) || (thing == lifted && !alreadyCarried);
            if ((thing == lifted && !carried) ||
                (std::ranges::count(holders, thing) > 0 && carried != isGuessed(thing))) {
                return std::nullopt;
            }
            return carried && !alreadyCarried ? model.things[thing].weight : 0;
        };
        allowed = sets_.unite(allowed, whereSumIsAtMost(model.maxLoadCounter == none ? model.maxLoad : 0, costs));
    }
    return allowed;
}

SetId Encoding::passing(const task::LimitTest& limit) {
    if (limit.lifted != none) {
        return whereLoadAllows(limit.lifted);
    }
    const Model& model = *task_->model;
    const Place place = limit.filled;
    return whereSumIsAtMost(std::int64_t{task::capacityOf(model, place)} - 1, [&](VarId variable, Value value) {
        const ThingId thing = facts_->thingOf(variable);
        return std::optional<std::int64_t>(thing != none && value == place && !model.things[thing].fixed ? 1 : 0);
    });
}

bool Encoding::contains(SetId set, std::uint32_t phase, const std::function<Value(VarId)>& valueOf) const {
    for (std::uint32_t level = sets_.height(); level > 1 && set != emptySet; --level) {
        const VarId variable = variableAt(level);
        set = sets_.child(set, childOf_[facts_->find(variable, valueOf(variable))]);
    }
    return set != emptySet && sets_.child(set, phase) != emptySet;
}

Guard Encoding::nearestIn(SetId set) const {
    struct Choice {
        std::uint32_t differences = 0;
        FactId fact = none;
    };
    std::unordered_map<SetId, Choice> known;
    const std::function<Choice(SetId)> choose = [&](SetId node) {
        if (const auto found = known.find(node); found != known.end() || sets_.levelOf(node) == 1) {
            return found != known.end() ? found->second : Choice{};
        }
        const VarId variable = variableAt(sets_.levelOf(node));
        Choice best{none};
        for (FactId fact = facts_->begin(variable); fact < facts_->end(variable); ++fact) {
            if (const SetId inner = sets_.child(node, childOf_[fact]); inner != emptySet) {
                const std::uint32_t differences =
                    choose(inner).differences + (facts_->valueOf(fact) == initial_.values()[variable] ? 0 : 1);
                best = differences < best.differences ? Choice{differences, fact} : best;
            }
        }
        return known[node] = best;
    };
    Guard guard;
    while (sets_.levelOf(set) > 1) {
        const FactId fact = choose(set).fact;
        guard.push_back({facts_->variableOf(fact), {fact}});
        set = sets_.child(set, childOf_[fact]);
    }
    std::ranges::sort(guard);
    return guard;
}

} // namespace zuul::detail::check::symbolic
