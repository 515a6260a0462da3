#include "check/task/facts.hpp"

#include "check/task/trail.hpp"

#include <numeric>
#include <set>

namespace zuul::detail::check::task {
namespace {

/// The places to which the effects of rules can move one thing.
struct Destinations {
    std::vector<Place> places{};
    bool toAnyRoom = false;
    bool toAnyHolder = false; ///< Even to one that does not accept it.

    bool operator==(const Destinations&) const = default;
};

/// Adds every place where the leader can be to the destinations of a thing that goes to its place.
void follow(const Model& model, const State& initial, ThingId leader, const Destinations& led, Destinations& sent) {
    constexpr std::size_t mostRoomsListed = 64;
    std::vector<Place>& places = sent.places;
    places.insert(places.end(), led.places.begin(), led.places.end());
    places.insert(places.end(),
                  {initial.placeOf(leader), model.startPlace(leader), isLiftable(model, leader) ? inHand : nowhere});
    std::ranges::replace(places, worn, inHand);
    world::sortUnique(places);
    sent.toAnyHolder = sent.toAnyHolder || world::contains(places, inHand);
    sent.toAnyRoom = sent.toAnyRoom || led.toAnyRoom || places.size() > mostRoomsListed;
    if (sent.toAnyRoom) {
        std::erase_if(places, isRoom);
    }
}

std::vector<Destinations> listDestinations(const Model& model, const State& initial) {
    std::vector<Destinations> destinations(model.things.size());
    std::set<std::pair<ThingId, ThingId>> links; // A leader, and a thing that can be sent to its place.
    for (const Rule& rule : model.rules) {
        for (const Effect& effect : rule.effects) {
            if (effect.kind == Effect::Kind::SwapThings) {
                links.insert({{effect.other, effect.subject}, {effect.subject, effect.other}});
            } else if (effect.kind == Effect::Kind::MoveBeside) {
                links.emplace(effect.other, effect.subject);
            } else if (movesThing(effect)) {
                Destinations& sent = destinations[effect.subject];
                sent.places.insert(sent.places.end(), effect.places.begin(), effect.places.end());
                sent.toAnyRoom = sent.toAnyRoom || effect.places.empty();
            }
        }
    }
    for (auto pending = links; !pending.empty();) {
        const auto [leader, thing] = pending.extract(pending.begin()).value();
        Destinations sent = destinations[thing];
        follow(model, initial, leader, destinations[leader], sent);
        if (sent != destinations[thing]) {
            destinations[thing] = std::move(sent);
            pending.insert(links.lower_bound({thing, 0}), links.lower_bound({thing, none}));
        }
    }
    return destinations;
}

/// The domain of a thing's location variable, sorted.
std::vector<Place> listPlaces(const Model& model, const State& initial, ThingId thing, const Destinations& sent) {
    std::vector<Place> places = sent.places;
    places.insert(places.end(), {nowhere, initial.placeOf(thing), model.startPlace(thing)});
    const bool canBeHeld = isLiftable(model, thing) || std::ranges::any_of(places, isHeld);
    if (canBeHeld) {
        places.insert(places.end(), {inHand, model.things[thing].wearable ? worn : inHand});
        for (ThingId holder = 0; holder < model.things.size(); ++holder) {
            const ThingModel& other = model.things[holder];
            if (holder != thing && (other.container || other.supporter) &&
                (sent.toAnyHolder || other.accepts.empty() || std::ranges::count(other.accepts, thing) > 0)) {
                places.push_back(inThing(holder));
            }
        }
    }
    for (RoomId room = 0; room < model.rooms.size() && (canBeHeld || sent.toAnyRoom); ++room) {
        places.push_back(inRoom(room));
    }
    world::sortUnique(places);
    return places;
}

/// Walks the conditions and amounts that affect play, and all their parts.
struct RuleWalker {
    const Model& model;
    std::function<void(const Condition&)> visitTest;
    /// Also gets the counter that the amount is assigned to, or `none`.
    std::function<void(const Amount&, VarId)> visitAmount;

    void walk(const Amount& amount, VarId assigned) const {
        visitAmount(amount, assigned);
        std::ranges::for_each(amount.parts, [&](const Amount& part) { walk(part, assigned); });
        std::ranges::for_each(amount.tests, [&](const Condition& test) { walk(test); });
    }

    void walk(const Condition& condition) const {
        visitTest(condition);
        if (const AmountId id = comparedAmount(model, condition); id != none) {
            walk(model.amounts[id], none);
        }
        std::ranges::for_each(condition.parts, [&](const Condition& part) { walk(part); });
    }

    void walk(const Rule& rule) const {
        walk(rule.when);
        for (const Effect& effect : rule.effects) {
            if (effect.kind == Effect::Kind::JumpUnless) {
                walk(effect.condition);
            } else if (effect.kind == Effect::Kind::Assign) {
                walk(model.amounts[effect.other], effect.subject);
            } else if (effect.kind == Effect::Kind::SwapCounters) {
                walk({.kind = Amount::Kind::Counter, .subject = effect.subject}, effect.other);
                walk({.kind = Amount::Kind::Counter, .subject = effect.other}, effect.subject);
            }
        }
    }

    void walk() const {
        for (const RoomModel& room : model.rooms) {
            walk(room.dark);
            for (const ExitModel& exit : room.exits) {
                walk(exit.visible);
                walk(exit.when);
            }
        }
        std::ranges::for_each(model.things, [&](const ThingModel& thing) { walk(thing.light); });
        std::ranges::for_each(model.rules, [&](const Rule& rule) { walk(rule); });
        std::ranges::for_each(model.endings, [&](const Ending& ending) { walk(ending.when); });
    }
};

} // namespace

AmountId comparedAmount(const Model& model, const Condition& test) {
    return test.kind == Condition::Kind::Relation ? test.subject
           : test.kind == Condition::Kind::Roll   ? model.rolls[test.subject].against
                                                  : none;
}

void forEachTest(const Model& model, const std::function<void(const Condition&)>& visit) {
    RuleWalker{model, visit, [](const Amount&, VarId) {}}.walk();
}

bool countsPlaces(const Model& model) {
    bool counts = false;
    RuleWalker{model, [](const Condition&) {},
               [&](const Amount& amount, VarId) { counts = counts || amount.countsPlace(); }}
        .walk();
    return counts;
}

std::vector<VarId> listLiveVariables(const Model& model, const State& initial) {
    std::vector<bool> compared(model.variables.size());
    const auto noteTest = [&](const Condition& test) {
        if (test.kind == Condition::Kind::Compare) {
            compared[test.subject] = true;
        }
    };
    const auto noteAmount = [&](const Amount& amount, VarId assigned) {
        if (amount.kind == Amount::Kind::Counter && amount.subject != assigned) {
            compared[amount.subject] = true;
        }
    };
    RuleWalker{model, noteTest, noteAmount}.walk();
    if (const std::optional<Trail> trail = Trail::of(model)) {
        std::fill(compared.begin() + trail->firstVariable(), compared.end(), true);
    }
    const std::vector<Destinations> destinations = listDestinations(model, initial);
    std::vector<VarId> live;
    for (VarId id = 0; id < model.variables.size(); ++id) {
        const Variable& variable = model.variables[id];
        bool isLive = compared[id] || id == model.maxLoadCounter ||
                      (variable.kind != Variable::Kind::Scored && variable.kind != Variable::Kind::Counter);
        if (variable.kind == Variable::Kind::Location) {
            const ThingId thing = variable.owner;
            isLive = isLiftable(model, thing) || isHeld(initial.placeOf(thing)) || destinations[thing].toAnyRoom ||
                     !destinations[thing].places.empty();
        }
        if (isLive) {
            live.push_back(id);
        }
    }
    return live;
}

std::optional<Facts> Facts::list(const Model& model, const State& initial, const std::vector<VarId>& live) {
    const std::vector<Destinations> destinations = listDestinations(model, initial);
    Facts facts;
    facts.things_ = static_cast<ThingId>(model.things.size());
    for (VarId id = 0; id < model.variables.size(); ++id) {
        const Variable& variable = model.variables[id];
        std::vector<Value> values;
        if (!std::ranges::binary_search(live, id)) {
            values.clear();
        } else if (const ThingId thing = facts.thingOf(id); thing != none) {
            values = listPlaces(model, initial, thing, destinations[thing]);
        } else if (const std::int64_t range = std::int64_t{variable.max} - variable.min; range <= maxCounterRange) {
            for (Value step = 0; step <= range; ++step) {
                values.push_back(variable.min + step);
            }
        } else {
            return std::nullopt;
        }
        facts.values_.insert(facts.values_.end(), values.begin(), values.end());
        facts.variables_.resize(facts.values_.size(), id);
        facts.starts_.push_back(facts.size());
        if (facts.size() > maxFacts) {
            return std::nullopt;
        }
    }
    return facts;
}

bool Facts::mayBeCarried(ThingId thing) const {
    const VarId variable = locationVar(thing);
    return isLive(variable) && (find(variable, inHand) != none || isThing(valueOf(begin(variable))));
}

FactList Facts::domainOf(VarId variable) const {
    FactList facts(count(variable));
    std::iota(facts.begin(), facts.end(), begin(variable));
    return facts;
}

FactId Facts::find(VarId variable, Value value) const {
    const auto last = values_.begin() + end(variable);
    const auto found = std::lower_bound(values_.begin() + begin(variable), last, value);
    return found != last && *found == value ? static_cast<FactId>(found - values_.begin()) : none;
}

} // namespace zuul::detail::check::task
