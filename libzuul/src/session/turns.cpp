// The commands of a Session that take turns: actions, `go to` and `back`.
#include "play/actions.hpp"
#include "play/pathfinding.hpp"
#include "session/session.hpp"
#include "session/view.hpp"

#include "support/utf8.hpp"

#include <dice/error.hpp>
#include <fmt/format.h>

namespace zuul::detail::session {

bool Session::askHost(LineContext& context, const Action& action) {
    const auto handler =
        action.verb < world::builtInCount ? options_.verbs.end() : options_.verbs.find(model_->verbs[action.verb].name);
    if (handler == options_.verbs.end() || !handler->second) {
        return false;
    }
    context.narrator.sayLine(handler->second(context.game, play::listObjectIds(*model_, action)));
    return true;
}

void Session::reportTurn(LineContext& context, const play::Turn& turn) {
    const bool isDone =
        turn.outcome == play::Turn::Outcome::Succeeded || (turn.byBuiltIn && context.narrator.isAnswered());
    context.note(isDone ? Reply::Outcome::Done : Reply::Outcome::Refused);
    if (turn.outcome != play::Turn::Outcome::Impossible) {
        ++context.reply.turns;
        addEvents(*model_, history_.state(), turn.changes, context.reply.events);
    }
}

bool Session::playTurn(LineContext& context, const Action& action, bool isBack) {
    play::Narrator& narrator = context.narrator;
    if (++context.turns > world::maxTurnsPerLine) {
        return context.refuse("too_many_turns", {.word = std::to_string(world::maxTurnsPerLine)});
    }
    const std::size_t start = narrator.written();
    narrator.setAnswered(askHost(context, action));
    try {
        narrator.abridge(isBrief_ && action.verb == verbId(BuiltIn::Go) ? &history_.seen() : nullptr);
        const play::Turn& turn = history_.playTurn(action, narrator, isBack);
        narrator.abridge(nullptr);
        if (turn.outcome == play::Turn::Outcome::Runaway) {
            narrator.retract(start);
            return context.refuse(
                "runaway", {.word = fmt::format("{}:{}", model_->source, model_->rules[turn.fired.back()].line)});
        }
        reportTurn(context, turn);
        if (turn.outcome != play::Turn::Outcome::Impossible && narrator.written() == start) {
            narrator.say(turn.outcome == play::Turn::Outcome::Succeeded ? Message("done") : Message("nothing_happens"));
        }
        if (history_.state().hasEnded() && model_->maxScore > 0) {
            showScore(context);
        }
        return !history_.state().hasEnded();
    } catch (const dice::Error& error) {
        narrator.abridge(nullptr);
        narrator.retract(start);
        return context.refuse("bad_roll", {.word = support::printable(error.what())});
    }
}

void Session::updatePronouns(const parse::ActionCommand& command) {
    if (model_->verbs[command.verb].grammar.first != Slot::Thing || command.firsts.front() == none) {
        return;
    }
    const bool hasSecond = model_->verbs[command.verb].grammar.second == Slot::Thing && command.second != none;
    for (const ThingId thing : {hasSecond ? command.second : command.firsts.back(), command.firsts.back()}) {
        pronouns_.person = model_->things[thing].character && !model_->things[thing].plural ? thing : pronouns_.person;
    }
    pronouns_.it = command.firsts.back();
    if (command.firsts.size() > 1 || model_->things[pronouns_.it].plural) {
        pronouns_.them = command.firsts;
    }
}

bool Session::runActions(LineContext& context, const parse::ActionCommand& command) {
    updatePronouns(command);
    const State& state = history_.state();
    for (const std::uint32_t first : command.firsts) {
        const Action action{command.verb, first, command.second};
        if (command.firsts.size() > 1 && !model_->lexicon.isTwoWord() &&
            (command.verb == verbId(BuiltIn::Examine) || command.verb >= world::builtInCount)) {
            context.narrator.say("each_thing", {first}); // The other verbs name the thing in their replies.
        }
        if (play::needsGrabFirst(*model_, state, action)) {
            if (!playTurn(context, {verbId(BuiltIn::Grab), first})) {
                return false;
            }
            if (!isHeld(state.placeOf(first))) {
                continue;
            }
        }
        if (!playTurn(context, action)) {
            return false;
        }
    }
    return true;
}

bool Session::walk(LineContext& context, RoomId to) {
    play::Narrator& narrator = context.narrator;
    const std::vector<const ExitModel*> route = play::findPath(*model_, history_.state(), history_.seen(), to);
    if (route.empty() && to != history_.state().room()) {
        return context.refuse("go_to_no_way");
    }
    if (route.empty()) {
        narrator.say("go_to_here");
    }
    for (const ExitModel* exit : route) {
        narrator.passThrough(exit == route.back() ? none : exit->to);
        const bool goesOn = playTurn(context, {verbId(BuiltIn::Go), exit->word});
        narrator.passThrough(none);
        if (!goesOn || history_.state().room() != exit->to) {
            return false;
        }
    }
    return true;
}

/// `back` is played as a `go`, so it takes a turn even when there is no way back.
bool Session::goBack(LineContext& context) {
    const RoomId to = history_.previousRoom();
    const ExitWordId word = to == none ? none : play::findWayBack(*model_, history_.state(), to);
    context.narrator.setNoDoor(to == none ? Message("back_at_start") : Message("no_way_back"));
    const bool goesOn = playTurn(context, {verbId(BuiltIn::Go), word}, true);
    context.narrator.setNoDoor(std::nullopt);
    return goesOn;
}

} // namespace zuul::detail::session
