// The names from world/ that the whole checker uses without qualification.
#pragma once

#include "world/queries.hpp"

namespace zuul::detail::check {

using world::Action, world::BuiltIn, world::Condition, world::Effect, world::Ending, world::ExitModel, world::Model,
    world::Place, world::RoomId, world::RoomModel, world::Rule, world::RuleId, world::State, world::ThingId,
    world::ThingModel, world::Value, world::VarId, world::Variable, world::endingVar, world::inHand, world::inRoom,
    world::inThing, world::isHeld, world::isRoom, world::isThing, world::locationVar, world::none, world::nowhere,
    world::roomAt, world::roomVar, world::thingAt, world::unlimited, world::verbId, world::worn;

} // namespace zuul::detail::check
