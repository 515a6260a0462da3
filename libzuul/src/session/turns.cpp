#include "play/actions.hpp"
#include "play/route.hpp"
#include "session/session.hpp"

#include "support/utf8.hpp"

#include <dice/error.hpp>
#include <fmt/core.h>

namespace zuul::detail::inline session {

const Turn* Session::playTurn(Exchange& exchange, const Action& action, bool isBack) {
    Narrator& narrator = exchange.narrator;
    if (++exchange.turns > maxTurnsPerLine) {
        narrator.say("too_many_turns", {.word = std::to_string(maxTurnsPerLine)});
        return nullptr;
    }
    const std::size_t start = narrator.written();
    try {
        const Turn& turn = play_.play(action, narrator, isBack);
        if (turn.outcome == Turn::Outcome::Runaway) {
            narrator.retract(start);
            narrator.say("runaway",
                         {.word = fmt::format("{}:{}", model_->source, model_->rules[turn.fired.back()].line)});
            return nullptr;
        }
        if (turn.outcome != Turn::Outcome::Impossible && narrator.written() == start) {
            narrator.say(turn.outcome == Turn::Outcome::Succeeded ? Message("done") : Message("nothing_happens"));
        }
        if (play_.state().hasEnded() && model_->maxScore > 0) {
            showScore(exchange);
        }
        return play_.state().hasEnded() ? nullptr : &turn;
    } catch (const dice::Error& error) {
        narrator.retract(start);
        narrator.say("bad_roll", {.word = support::printable(error.what())});
        return nullptr;
    }
}

void Session::remember(const Order& order) {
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

bool Session::carryOut(Exchange& exchange, const Order& order) {
    remember(order);
    const State& state = play_.state();
    for (const std::uint32_t first : order.firsts) {
        const Action action{order.verb, first, order.second};
        if (order.firsts.size() > 1 && (order.verb == verbId(BuiltIn::Examine) || order.verb >= builtInCount)) {
            exchange.narrator.say("each_thing", {first}); // The other verbs name the thing in their replies.
        }
        if (needsGrabFirst(*model_, state, action)) {
            if (playTurn(exchange, {verbId(BuiltIn::Grab), first}) == nullptr) {
                return false;
            }
            if (!isHeld(state.placeOf(first))) {
                continue;
            }
        }
        if (playTurn(exchange, action) == nullptr) {
            return false;
        }
    }
    return true;
}

bool Session::walk(Exchange& exchange, RoomId to) {
    Narrator& narrator = exchange.narrator;
    const std::vector<const ExitModel*> route = findRoute(*model_, play_.state(), play_.seen(), to);
    if (route.empty()) {
        narrator.say(to == play_.state().room() ? Message("go_to_here") : Message("go_to_no_way"));
        return to == play_.state().room();
    }
    for (const ExitModel* exit : route) {
        narrator.passThrough(exit == route.back() ? none : exit->to);
        const bool goesOn = playTurn(exchange, {verbId(BuiltIn::Go), exit->word}) != nullptr;
        narrator.passThrough(none);
        if (!goesOn || play_.state().room() != exit->to) {
            return false;
        }
    }
    return true;
}

/// Even when there is no way back it is a turn, as a `go` through no door is.
bool Session::goBack(Exchange& exchange) {
    const RoomId to = play_.previousRoom();
    const ExitWordId word = to == none ? none : findWayBack(*model_, play_.state(), to);
    exchange.narrator.setNoDoor(to == none ? Message("back_at_start") : Message("no_way_back"));
    const bool goesOn = playTurn(exchange, {verbId(BuiltIn::Go), word}, true) != nullptr;
    exchange.narrator.setNoDoor(std::nullopt);
    return goesOn;
}

} // namespace zuul::detail::inline session
