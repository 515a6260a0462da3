// What a host is told of a game besides its text. None of it gives away what the player has not seen.
#pragma once

#include "parse/parse.hpp"

#include <zuul/game.hpp>

namespace zuul::detail::session {

/// `prose` renders the state of `scope`. The view's choices are the `actions`.
View makeView(const parse::Scope& scope, const play::Prose& prose, const std::vector<Action>& actions);

/// Appends the events of a turn that made these changes and left this state.
void addEvents(const Model& model, const State& state, std::span<const world::Change> changes,
               std::vector<Event>& events);

} // namespace zuul::detail::session
