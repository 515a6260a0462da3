#include "play/actions.hpp"
#include "play/pathfinding.hpp"
#include "session/session.hpp"

#include "support/utf8.hpp"

#include <dice/error.hpp>
#include <fmt/format.h>

namespace zuul::detail::inline session {

const play::Turn* Session::playTurn(LineContext& exchange, const Action& action, bool isBack) {
    play::Narrator& narrator = exchange.narrator;
    if (++exchange.turns > world::maxTurnsPerLine) {
        narrator.say("too_many_turns", {.word = std::to_string(world::maxTurnsPerLine)});
        return nullptr;
    }
    const std::size_t start = narrator.written();
    try {
        const play::Turn& turn = history_.playTurn(action, narrator, isBack);
        if (turn.outcome == play::Turn::Outcome::Runaway) {
            narrator.retract(start);
            narrator.say("runaway",
                         {.word = fmt::format("{}:{}", model_->source, model_->rules[turn.fired.back()].line)});
            return nullptr;
        }
        if (turn.outcome != play::Turn::Outcome::Impossible && narrator.written() == start) {
            narrator.say(turn.outcome == play::Turn::Outcome::Succeeded ? Message("done") : Message("nothing_happens"));
        }
        if (history_.state().hasEnded() && model_->maxScore > 0) {
            showScore(exchange);
        }
        return history_.state().hasEnded() ? nullptr : &turn;
    } catch (const dice::Error& error) {
        narrator.retract(start);
        narrator.say("bad_roll", {.word = support::printable(error.what())});
        return nullptr;
    }
}

void Session::remember(const parse::ActionCommand& order) {
    if (model_->verbs[order.verb].grammar.first != Slot::Thing || order.firsts.front() == none) {
        return;
    }
    const bool hasSecond = model_->verbs[order.verb].grammar.second == Slot::Thing && order.second != none;
    for (const ThingId thing : {hasSecond ? order.second : order.firsts.back(), order.firsts.back()}) {
        pronouns_.person = model_->things[thing].character && !model_->things[thing].plural ? thing : pronouns_.person;
    }
    pronouns_.it = order.firsts.back();
    if (order.firsts.size() > 1 || model_->things[pronouns_.it].plural) {
        pronouns_.them = order.firsts;
    }
}

bool Session::runActions(LineContext& exchange, const parse::ActionCommand& order) {
    remember(order);
    const State& state = history_.state();
    for (const std::uint32_t first : order.firsts) {
        const Action action{order.verb, first, order.second};
        if (order.firsts.size() > 1 && (order.verb == verbId(BuiltIn::Examine) || order.verb >= world::builtInCount)) {
            exchange.narrator.say("each_thing", {first}); // The other verbs name the thing in their replies.
        }
        if (play::needsGrabFirst(*model_, state, action)) {
            if (playTurn(exchange, {verbId(BuiltIn::Grab), first}) == nullptr) {
                return false;
            }
            if (!world::isHeld(state.placeOf(first))) {
                continue;
            }
        }
        if (playTurn(exchange, action) == nullptr) {
            return false;
        }
    }
    return true;
}

bool Session::walk(LineContext& exchange, RoomId to) {
    play::Narrator& narrator = exchange.narrator;
    const std::vector<const ExitModel*> route = play::findPath(*model_, history_.state(), history_.seen(), to);
    if (route.empty()) {
        narrator.say(to == history_.state().room() ? Message("go_to_here") : Message("go_to_no_way"));
        return to == history_.state().room();
    }
    for (const ExitModel* exit : route) {
        narrator.passThrough(exit == route.back() ? none : exit->to);
        const bool goesOn = playTurn(exchange, {verbId(BuiltIn::Go), exit->word}) != nullptr;
        narrator.passThrough(none);
        if (!goesOn || history_.state().room() != exit->to) {
            return false;
        }
    }
    return true;
}

/// Even when there is no way back it is a turn, as a `go` through no door is.
bool Session::goBack(LineContext& exchange) {
    const RoomId to = history_.previousRoom();
    const ExitWordId word = to == none ? none : play::findWayBack(*model_, history_.state(), to);
    exchange.narrator.setNoDoor(to == none ? Message("back_at_start") : Message("no_way_back"));
    const bool goesOn = playTurn(exchange, {verbId(BuiltIn::Go), word}, true) != nullptr;
    exchange.narrator.setNoDoor(std::nullopt);
    return goesOn;
}

} // namespace zuul::detail::inline session
