#include "check/task/facts.hpp"

#include "check/task/trail.hpp"

#include <numeric>

namespace zuul::detail::check::task {
namespace {

/// The places to which the effects of rules can move one thing.
struct Destinations {
    std::vector<Place> places{};
    bool toAnyRoom = false;
};

std::vector<Destinations> listDestinations(const Model& model) {
    std::vector<Destinations> destinations(model.things.size());
    for (const Rule& rule : model.rules) {
        for (const Effect& effect : rule.effects) {
            if (movesThing(effect)) {
                Destinations& sent = destinations[effect.subject];
                sent.places.insert(sent.places.end(), effect.places.begin(), effect.places.end());
                sent.toAnyRoom = sent.toAnyRoom || effect.kind == Effect::Kind::MoveHere;
            }
        }
    }
    return destinations;
}

/// The domain of a thing's location variable, sorted.
std::vector<Place> listPlaces(const Model& model, const State& initial, ThingId thing, const Destinations& sent) {
    std::vector<Place> places = sent.places;
    places.insert(places.end(), {nowhere, initial.placeOf(thing)});
    const bool canBeHeld = isLiftable(model, thing) || std::ranges::any_of(places, isHeld);
    if (canBeHeld) {
        places.insert(places.end(), {inHand, model.things[thing].wearable ? worn : inHand});
        for (ThingId holder = 0; holder < model.things.size(); ++holder) {
            const ThingModel& other = model.things[holder];
            if (holder != thing && (other.container || other.supporter) &&
                (other.accepts.empty() || std::ranges::count(other.accepts, thing) > 0)) {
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

void forEachTestIn(const Condition& condition, const std::function<void(const Condition&)>& visit) {
    visit(condition);
    for (const Condition& part : condition.parts) {
        forEachTestIn(part, visit);
    }
}

} // namespace

void forEachTest(const Model& model, const std::function<void(const Condition&)>& visit) {
    for (const RoomModel& room : model.rooms) {
        forEachTestIn(room.dark, visit);
        for (const ExitModel& exit : room.exits) {
            forEachTestIn(exit.visible, visit);
            forEachTestIn(exit.when, visit);
        }
    }
    std::ranges::for_each(model.things, [&](const ThingModel& thing) { forEachTestIn(thing.light, visit); });
    std::ranges::for_each(model.rules, [&](const Rule& rule) { forEachTestIn(rule.when, visit); });
    std::ranges::for_each(model.endings, [&](const Ending& ending) { forEachTestIn(ending.when, visit); });
}

std::vector<VarId> listLiveVariables(const Model& model, const State& initial) {
    std::vector<bool> compared(model.variables.size());
    forEachTest(model, [&](const Condition& test) {
        if (test.kind == Condition::Kind::Compare) {
            compared[test.subject] = true;
        }
    });
    if (const std::optional<Trail> trail = Trail::of(model)) {
        std::fill(compared.begin() + trail->firstVariable(), compared.end(), true);
    }
    const std::vector<Destinations> destinations = listDestinations(model);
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
    const std::vector<Destinations> destinations = listDestinations(model);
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
