#include "world/state.hpp"

#include "world/model.hpp"

namespace zuul::detail::world {

State::State(const Model& model)
    : next_(model.things.size(), none), first_(slotOf(inRoom(static_cast<RoomId>(model.rooms.size()))), none) {
    values_.reserve(model.variables.size());
    for (const Variable& variable : model.variables) {
        values_.push_back(variable.start);
    }
    // Last first, so that each goes to the head of its list.
    for (auto thing = static_cast<ThingId>(next_.size()); thing-- > 0;) {
        if (const Place place = placeOf(thing); place != nowhere) {
            next_[thing] = first_[slotOf(place)];
            first_[slotOf(place)] = thing;
        }
    }
}

/// The link in the place's list that points, or would point, at the thing.
ThingId& State::linkTo(ThingId thing, Place place) {
    ThingId* link = &first_[slotOf(place)];
    while (*link < thing) {
        link = &next_[*link];
    }
    return *link;
}

void State::set(VarId variable, Value value) {
    if (watcher_ != nullptr) {
        watcher_->wrote(variable, value);
    }
    write(variable, value);
}

void State::write(VarId variable, Value value) {
    const Value before = values_[variable];
    values_[variable] = value;
    if (before == value || variable < locationVar(0) || variable - locationVar(0) >= next_.size()) {
        return;
    }
    const ThingId thing = variable - locationVar(0);
    if (before != nowhere) {
        linkTo(thing, before) = next_[thing];
    }
    if (value != nowhere) {
        ThingId& link = linkTo(thing, value);
        next_[thing] = link;
        link = thing;
    }
}

void State::takeBack(std::span<const Change> changes) {
    for (std::size_t index = changes.size(); index-- > 0;) {
        write(changes[index].variable, changes[index].before);
    }
}

} // namespace zuul::detail::world
