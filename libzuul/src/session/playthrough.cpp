#include "session/playthrough.hpp"

#include <dice/error.hpp>

namespace zuul::detail::inline session {

Playthrough::Playthrough(const Model& model, const dice::Rng& rng)
    : model_(&model), state_(model), now_{rng}, seen_(model.rooms.size()) {
    seen_[state_.room()] = !isDark(model, state_);
}

RoomId Playthrough::previousRoom() const {
    return trails_.isEmpty(now_.trail) ? none : trails_.last(now_.trail);
}

void Playthrough::beginCommand(std::string label) {
    nextLabel_ = std::move(label);
}

Playthrough::Entry& Playthrough::entry(const Position& before) {
    if (nextLabel_ || past_.empty()) {
        past_.push_back({std::exchange(nextLabel_, std::nullopt).value_or(""), before});
    }
    return past_.back();
}

void Playthrough::forgetOldCommands() {
    while (past_.size() > maxUndo || (past_.size() > 1 && changesKept_ > maxUndoChanges)) {
        changesKept_ -= past_.front().changes.size();
        past_.pop_front();
    }
}

const Turn& Playthrough::play(const Action& action, Listener& listener, bool isBack) {
    const Position before = now_;
    const RoomId from = state_.room();
    DiceChance chance(*model_, now_.rng);
    ++now_.turns; // So that a text shows the turn that it is part of.
    try {
        step(*model_, state_, action, chance, turn_, &listener);
    } catch (...) {
        state_.takeBack(turn_.changes);
        now_ = before;
        throw;
    }
    if (turn_.outcome == Turn::Outcome::Impossible || turn_.outcome == Turn::Outcome::Runaway) {
        now_ = before;
        return turn_;
    }
    Entry& command = entry(before);
    command.changes.insert(command.changes.end(), turn_.changes.begin(), turn_.changes.end());
    changesKept_ += turn_.changes.size();
    version_ += turn_.changes.empty() ? 0U : 1U;
    if (const RoomId room = state_.room(); !seen_[room] && !isDark(*model_, state_)) {
        seen_[room] = true;
        command.seenFlipped.push_back(room);
    }
    followTrail(action, from, isBack);
    forgetOldCommands();
    return turn_;
}

Trails::Mark& Playthrough::beamerTrail(ThingId beamer) {
    auto& trails = now_.beamerTrails;
    const auto found = std::ranges::find(trails, beamer, &std::pair<ThingId, Trails::Mark>::first);
    return found != trails.end() ? found->second : trails.emplace_back(beamer, Trails::start).second;
}

void Playthrough::followTrail(const Action& action, RoomId from, bool isBack) {
    const bool worked = turn_.byBuiltIn && turn_.outcome == Turn::Outcome::Succeeded;
    if (worked && action.verb == verbId(BuiltIn::Charge)) {
        beamerTrail(action.first) = now_.trail;
    } else if (worked && action.verb == verbId(BuiltIn::Fire)) {
        now_.trail = std::exchange(beamerTrail(action.first), Trails::start);
        from = static_cast<RoomId>(turn_.changes.front().before - 1); // Firing first spends the charge.
    }
    if (state_.room() != from) {
        const bool wentBack = isBack && state_.room() == previousRoom();
        now_.trail = wentBack ? trails_.withoutLast(now_.trail) : trails_.with(now_.trail, from);
    }
}

bool Playthrough::wouldHarm(const Action& action) {
    dice::Rng luck = now_.rng;
    DiceChance chance(*model_, luck);
    const auto isLoss = [&](const Change& change) {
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
        step(*model_, state_, action, chance, turn_);
        harms = std::ranges::any_of(turn_.changes, isLoss);
    } catch (const dice::Error&) { // NOLINT(bugprone-empty-catch): what cannot be foreseen counts as harm.
    }
    state_.takeBack(turn_.changes);
    return harms;
}

std::optional<std::string> Playthrough::undo() {
    if (past_.empty()) {
        return std::nullopt;
    }
    Entry last = std::move(past_.back());
    past_.pop_back();
    changesKept_ -= last.changes.size();
    state_.takeBack(last.changes);
    now_ = std::move(last.before);
    for (const RoomId room : last.seenFlipped) {
        seen_[room].flip();
    }
    ++version_;
    return std::move(last.label);
}

Snapshot Playthrough::snapshot() const {
    Snapshot snapshot{.state = state_, .rng = now_.rng, .turns = now_.turns, .trail = trails_.rooms(now_.trail)};
    for (RoomId room = 0; room < seen_.size(); ++room) {
        if (seen_[room]) {
            snapshot.seen.push_back(room);
        }
    }
    for (const auto& [beamer, mark] : now_.beamerTrails) {
        if (!trails_.isEmpty(mark)) {
            snapshot.beamerTrails[beamer] = trails_.rooms(mark);
        }
    }
    return snapshot;
}

void Playthrough::adopt(const Snapshot& snapshot) {
    Entry& command = entry(now_);
    for (VarId variable = 0; variable < model_->variables.size(); ++variable) {
        if (const Value before = state_.get(variable); before != snapshot.state.get(variable)) {
            command.changes.push_back({variable, before});
            ++changesKept_;
        }
    }
    state_ = snapshot.state;
    std::vector<bool> seen(seen_.size());
    for (const RoomId room : snapshot.seen) {
        seen[room] = true;
    }
    seen[state_.room()] = seen[state_.room()] || !isDark(*model_, state_);
    for (RoomId room = 0; room < seen.size(); ++room) {
        if (seen[room] != seen_[room]) {
            command.seenFlipped.push_back(room);
        }
    }
    seen_ = std::move(seen);

    now_ = {snapshot.rng, snapshot.turns};
    std::vector<Trails::Mark> marks{Trails::start};
    for (const RoomId room : snapshot.trail) {
        marks.push_back(trails_.with(marks.back(), room));
    }
    now_.trail = marks.back();
    for (const auto& [beamer, rooms] : snapshot.beamerTrails) {
        // What it has in common with the player's trail is stored once, as it was before the save.
        const auto fork = std::ranges::mismatch(rooms, snapshot.trail).in1;
        Trails::Mark mark = marks[static_cast<std::size_t>(fork - rooms.begin())];
        std::for_each(fork, rooms.end(), [&](RoomId room) { mark = trails_.with(mark, room); });
        beamerTrail(beamer) = mark;
    }
    ++version_;
    forgetOldCommands();
}

} // namespace zuul::detail::inline session
