#include "session/history.hpp"

#include "play/narrator.hpp"
#include "support/utf8.hpp"

#include <dice/error.hpp>
#include <fmt/format.h>
#include <zuul/game.hpp>

namespace zuul::detail::session {

History::History(const Model& model, const dice::Rng& rng)
    : model_(&model), state_(model), now_{rng}, seen_(model.rooms.size()) {
    begin(state_, now_.rng);
    seen_[state_.room()] = !world::isDark(model, state_);
}

/// Runs the `at_start` rules. As in a turn, they are taken back if they loop or a roll cannot be made.
void History::begin(State& state, dice::Rng& rng) {
    const std::int64_t turns = 0;
    Reply reply;
    play::Narrator narrator(*model_, state, turns, reply);
    play::DiceChance chance(*model_, rng);
    try {
        play::begin(*model_, state, chance, turn_, &narrator);
        if (turn_.outcome == play::Turn::Outcome::Runaway) {
            narrator.retract(0);
            narrator.say("runaway",
                         {.word = fmt::format("{}:{}", model_->source, model_->rules[turn_.fired.back()].line)});
        }
    } catch (const dice::Error& error) {
        state.takeBack(turn_.changes);
        narrator.retract(0);
        narrator.say("bad_roll", {.word = support::printable(error.what())});
    }
    openingText_ = std::move(reply.text);
}

RoomId History::previousRoom() const {
    return stacks_.isEmpty(now_.trail) ? none : stacks_.last(now_.trail);
}

void History::beginCommand(std::string label) {
    nextLabel_ = std::move(label);
    startsEntry_ = true;
}

History::Entry& History::entry(const Position& before) {
    if (!startsEntry_ && depth_ > 0) {
        return past_[slotAt(depth_ - 1)];
    }
    if (depth_ == world::maxUndo) {
        forgetOldest();
    }
    const std::size_t slot = slotAt(depth_++);
    Entry& command = slot < past_.size() ? past_[slot] : past_.emplace_back(Entry{before});
    command.before = before;
    if (!std::exchange(startsEntry_, false)) {
        nextLabel_.clear();
    }
    command.label = std::move(nextLabel_);
    command.seenFlipped = std::vector<RoomId>(); // It may be long, so its memory is not kept.
    return command;
}

void History::record(Entry& command, world::Change change) {
    changes_.push_back(change);
    ++command.changes;
}

void History::set(VarId variable, Value value) {
    const Value before = state_.get(variable);
    if (before == value) {
        return;
    }
    if (startsEntry_ || depth_ > 0) {
        // Undoing restores the earliest value, so one record of a variable is enough however often a host sets it.
        Entry& command = entry(now_);
        const std::ranges::subrange own(changes_.end() - static_cast<std::ptrdiff_t>(command.changes), changes_.end());
        if (!world::contains(own, variable, &world::Change::variable)) {
            record(command, {variable, before});
        }
    }
    state_.set(variable, value);
    ++version_;
}

void History::forgetOldest() {
    for (std::size_t& left = past_[oldest_].changes; left > 0; --left) {
        changes_.pop_front();
    }
    oldest_ = slotAt(1);
    --depth_;
}

void History::limitChanges() {
    while (depth_ > 1 && changes_.size() > world::maxUndoChanges) {
        forgetOldest();
    }
}

const play::Turn& History::playTurn(const Action& action, play::Narrator& narrator, bool isBack) {
    const Position before = now_;
    const RoomId from = state_.room();
    play::DiceChance chance(*model_, now_.rng);
    ++now_.turns; // Counted first, so that `{turns}` includes this turn.
    try {
        play::step(*model_, state_, action, chance, turn_, &narrator);
    } catch (...) {
        state_.takeBack(turn_.changes);
        now_ = before;
        throw;
    }
    if (!turn_.wasPlayed()) {
        now_ = before;
        return turn_;
    }
    Entry& command = entry(before);
    for (const world::Change change : turn_.changes) {
        record(command, change);
    }
    version_ += turn_.changes.empty() ? 0U : 1U;
    if (const RoomId room = state_.room(); !seen_[room] && !world::isDark(*model_, state_)) {
        seen_[room] = true;
        command.seenFlipped.push_back(room);
    }
    followTrail(action, from, isBack);
    limitChanges();
    return turn_;
}

BackStacks::Mark& History::beamerTrail(ThingId beamer) {
    auto& trails = now_.beamerTrails;
    const auto found = std::ranges::find(trails, beamer, &std::pair<ThingId, BackStacks::Mark>::first);
    return found != trails.end() ? found->second : trails.emplace_back(beamer, BackStacks::start).second;
}

/// Updates the back stack after a turn. Firing a beamer restores the stack that the player had on charging it.
void History::followTrail(const Action& action, RoomId from, bool isBack) {
    const bool worked = turn_.builtInSucceeded();
    if (worked && action.verb == verbId(BuiltIn::Charge)) {
        beamerTrail(action.first) = now_.trail;
    } else if (worked && action.verb == verbId(BuiltIn::Fire)) {
        now_.trail = std::exchange(beamerTrail(action.first), BackStacks::start);
        from = world::bookmarkedRoom(turn_.changes.front().before); // The first change cleared the charge.
    }
    if (state_.room() != from) {
        const bool wentBack = isBack && state_.room() == previousRoom();
        now_.trail = wentBack ? stacks_.withoutLast(now_.trail) : stacks_.with(now_.trail, from);
    }
}

bool History::wouldHarm(const Action& action) {
    dice::Rng rng = now_.rng;
    play::DiceChance chance(*model_, rng);
    const auto isLoss = [&](const world::Change& change) {
        const Variable& variable = model_->variables[change.variable];
        const Value now = state_.get(change.variable);
        switch (variable.kind) {
        case Variable::Kind::Ending:
            return !model_->endings[state_.ending()].win;
        case Variable::Kind::Location:
            return now == nowhere || (isThing(now) && model_->things[thingAt(now)].character);
        default:
            return variable.kind == Variable::Kind::Charge && change.before != 0;
        }
    };
    bool harms = true;
    try {
        play::step(*model_, state_, action, chance, turn_);
        harms = std::ranges::any_of(turn_.changes, isLoss);
    } catch (const dice::Error&) { // NOLINT(bugprone-empty-catch): what cannot be foreseen counts as harm.
    }
    state_.takeBack(turn_.changes);
    return harms;
}

std::optional<std::string> History::undo() {
    if (depth_ == 0) {
        return std::nullopt;
    }
    Entry& last = past_[slotAt(--depth_)];
    for (; last.changes > 0; --last.changes) {
        state_.takeBack({&changes_.back(), 1});
        changes_.pop_back();
    }
    now_ = std::move(last.before);
    for (const RoomId room : last.seenFlipped) {
        seen_[room].flip();
    }
    ++version_;
    return std::move(last.label);
}

Snapshot History::snapshot() const {
    Snapshot snapshot{
        .state = state_, .rng = now_.rng, .turns = now_.turns, .trail = stacks_.rooms(now_.trail), .hasBegun = true};
    for (RoomId room = 0; room < seen_.size(); ++room) {
        if (seen_[room]) {
            snapshot.seen.push_back(room);
        }
    }
    for (const auto& [beamer, mark] : now_.beamerTrails) {
        if (!stacks_.isEmpty(mark)) {
            snapshot.beamerTrails[beamer] = stacks_.rooms(mark);
        }
    }
    return snapshot;
}

void History::adopt(Snapshot snapshot) {
    openingText_.clear();
    if (!snapshot.hasBegun) {
        begin(snapshot.state, snapshot.rng);
    }
    Entry& command = entry(now_);
    for (VarId variable = 0; variable < model_->variables.size(); ++variable) {
        if (const Value before = state_.get(variable); before != snapshot.state.get(variable)) {
            record(command, {variable, before});
        }
    }
    state_ = snapshot.state;
    std::vector<bool> seen(seen_.size());
    for (const RoomId room : snapshot.seen) {
        seen[room] = true;
    }
    seen[state_.room()] = seen[state_.room()] || !world::isDark(*model_, state_);
    for (RoomId room = 0; room < seen.size(); ++room) {
        if (seen[room] != seen_[room]) {
            command.seenFlipped.push_back(room);
        }
    }
    seen_ = std::move(seen);

    now_ = {snapshot.rng, snapshot.turns};
    std::vector<BackStacks::Mark> marks{BackStacks::start};
    for (const RoomId room : snapshot.trail) {
        marks.push_back(stacks_.with(marks.back(), room));
    }
    now_.trail = marks.back();
    for (const auto& [beamer, rooms] : snapshot.beamerTrails) {
        // Share the nodes that it has in common with the player's stack, as it did before the save.
        const auto fork = std::ranges::mismatch(rooms, snapshot.trail).in1;
        BackStacks::Mark mark = marks[static_cast<std::size_t>(fork - rooms.begin())];
        std::for_each(fork, rooms.end(), [&](RoomId room) { mark = stacks_.with(mark, room); });
        beamerTrail(beamer) = mark;
    }
    ++version_;
    limitChanges();
}

} // namespace zuul::detail::session
