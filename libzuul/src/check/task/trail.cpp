#include "check/task/trail.hpp"

#include "check/task/budget.hpp"
#include "play/actions.hpp"
#include "play/pathfinding.hpp"

namespace zuul::detail::check::task {
namespace {

// A trail is stored top first. Each slot holds a room or one of these two marks, and the last holds only a mark.
constexpr VarId trailSlots = maxRetracedRooms + 1;
constexpr Value noRoom = -1;
constexpr Value forgottenRooms = -2;

std::vector<ThingId> listBeamers(const Model& model) {
    std::vector<ThingId> beamers;
    for (ThingId thing = 0; thing < model.things.size(); ++thing) {
        if (model.things[thing].charge != none) {
            beamers.push_back(thing);
        }
    }
    return beamers;
}

VarId countTrailVariables(const Model& model) {
    return static_cast<VarId>(1 + listBeamers(model).size()) * trailSlots;
}

std::vector<Value> readTrail(const State& state, VarId first) {
    const std::span<const Value> slots = state.values().subspan(first, trailSlots);
    return {slots.begin(), slots.end()};
}

void writeTrail(State& state, VarId first, const std::vector<Value>& stack, std::vector<world::Change>& changes) {
    for (VarId slot = 0; slot < trailSlots; ++slot) {
        if (const Value before = state.values()[first + slot]; before != stack[slot]) {
            changes.push_back({first + slot, before});
            state.set(first + slot, stack[slot]);
        }
    }
}

} // namespace

bool Trail::matters(const Model& model) {
    return play::goesOnlyBack(model) && std::ranges::any_of(model.rooms, [](const RoomModel& room) {
               return std::ranges::any_of(room.exits, [](const ExitModel& exit) { return exit.to != none; });
           });
}

void Trail::addTo(Model& model) {
    const Variable slot{.kind = Variable::Kind::Counter,
                        .min = forgottenRooms,
                        .max = static_cast<Value>(model.rooms.size() - 1),
                        .start = noRoom};
    model.variables.insert(model.variables.end(), countTrailVariables(model), slot);
}

std::optional<Trail> Trail::of(const Model& model) {
    return matters(model) ? std::optional(Trail(model)) : std::nullopt;
}

Trail::Trail(const Model& model)
    : model_(&model), beamers_(listBeamers(model)),
      first_(static_cast<VarId>(model.variables.size()) - countTrailVariables(model)) {}

VarId Trail::firstOf(ThingId beamer) const {
    return first_ + (static_cast<VarId>(1 + (std::ranges::find(beamers_, beamer) - beamers_.begin())) * trailSlots);
}

void Trail::push(std::vector<Value>& stack, RoomId from, RoomId to) const {
    if (std::ranges::count(model_->rooms[to].exits, from, &ExitModel::to) == 0) {
        stack.assign(trailSlots, noRoom);
        return;
    }
    stack.pop_back();
    stack.back() = stack.back() == noRoom ? noRoom : forgottenRooms;
    stack.insert(stack.begin(), static_cast<Value>(from));
}

State Trail::extend(const State& state, const std::vector<RoomId>& rooms,
                    const std::map<ThingId, std::vector<RoomId>>& beamerRooms) const {
    State extended(*model_);
    // Things are first taken out of play, so that none is inside itself on the way.
    for (ThingId thing = 0; thing < model_->things.size(); ++thing) {
        extended.set(locationVar(thing), nowhere);
    }
    for (VarId variable = 0; variable < first_; ++variable) {
        extended.set(variable, state.values()[variable]);
    }
    std::vector<world::Change> changes;
    const auto lay = [&](VarId first, const std::vector<RoomId>& trail, RoomId end) {
        std::vector<Value> stack(trailSlots, noRoom);
        for (std::size_t index = 0; index < trail.size(); ++index) {
            push(stack, trail[index], index + 1 < trail.size() ? trail[index + 1] : end);
        }
        writeTrail(extended, first, stack, changes);
    };
    lay(first_, rooms, state.room());
    for (const auto& [beamer, trail] : beamerRooms) {
        if (const Value charge = state.get(model_->things[beamer].charge); charge != 0) {
            lay(firstOf(beamer), trail, world::bookmarkedRoom(charge));
        }
    }
    return extended;
}

void Trail::step(State& state, Action action, world::Chance& chance, play::Turn& turn) const {
    std::vector<Value> stack = readTrail(state, first_);
    const bool isBack = action.verb == verbId(BuiltIn::Go);
    if (isBack && stack.front() == forgottenRooms) {
        throw Stopped{"With `go` removed, `back` retraced more than 64 rooms (maxRetracedRooms; remove `back` as well, "
                      "or keep `go`)"};
    }
    if (isBack) {
        action.first =
            stack.front() == noRoom ? none : play::findWayBack(*model_, state, static_cast<RoomId>(stack.front()));
    }
    RoomId from = state.room();
    play::step(*model_, state, action, chance, turn);
    const bool worked = turn.builtInSucceeded();
    if (worked && action.verb == verbId(BuiltIn::Charge)) {
        writeTrail(state, firstOf(action.first), stack, turn.changes);
    } else if (worked && action.verb == verbId(BuiltIn::Fire)) {
        from = world::bookmarkedRoom(turn.changes.front().before); // The first change cleared the charge.
        stack = readTrail(state, firstOf(action.first));
        writeTrail(state, firstOf(action.first), std::vector<Value>(trailSlots, noRoom), turn.changes);
    }
    if (state.room() != from && isBack && static_cast<Value>(state.room()) == stack.front()) {
        std::shift_left(stack.begin(), stack.end(), 1);
    } else if (state.room() != from) {
        push(stack, from, state.room());
    }
    writeTrail(state, first_, stack, turn.changes);
}

} // namespace zuul::detail::check::task
