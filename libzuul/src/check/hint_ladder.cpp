#include "check/hint_ladder.hpp"

#include "play/narrator.hpp"
#include "support/strings.hpp"

#include <dice/error.hpp>
#include <zuul/game.hpp>

namespace zuul::detail::check {
namespace {

/// Notes whether a turn reads any of the marked variables.
class Dependence final : public world::Watcher {
public:
    explicit Dependence(const std::vector<bool>& marked) : marked_(&marked) {}

    [[nodiscard]] bool isFound() const { return isFound_; }

    void read(VarId variable) override { isFound_ = isFound_ || (*marked_)[variable]; }
    void copied(VarId variable) override { read(variable); }
    std::size_t guess(std::size_t /*answers*/) override { return 0; }
    void wrote(VarId /*variable*/, Value /*value*/) override {}
    void weighed(Place /*place*/) override {}
    void counted(Place /*place*/) override {}

private:
    const std::vector<bool>* marked_;
    bool isFound_ = false;
};

class Ladder {
public:
    Ladder(const Model& model, const session::History& history, const std::vector<PlannedStep>& win)
        : model_(model), history_(history), win_(win), prose_(model, history.state(), history.turns()),
          there_(history.state()) {
        while (next_ + 1 < win.size() && walks(next_) && hasSeen(win[next_].roomAfter)) {
            ++next_;
        }
    }

    /// Empty if the player has met nothing that the next steps lead past.
    [[nodiscard]] std::string describeObstacle() {
        State state = history_.state();
        dice::Rng rng = history_.rng();
        play::DiceChance chance(model_, rng);
        play::Turn turn;
        std::vector<bool> marked(model_.variables.size());
        // Whatever the plan changes first is marked, until it has the player in a seen room again.
        bool marksAll = true;
        bool hasMarked = false;
        for (std::size_t index = 0; index < win_.size() && state.room() == roomBefore(index); ++index) {
            marksAll = marksAll && !(hasMarked && hasSeen(state.room()));
            Dependence dependence(marked);
            state.watch(&dependence);
            tryOut(state, rng, win_[index].action, turn);
            state.watch(nullptr);
            if (std::string obstacle = dependence.isFound() ? describeRefusal(index) : ""; !obstacle.empty()) {
                return obstacle;
            }
            for (const world::Change& change : turn.changes) {
                if (change.variable != roomVar && (dependence.isFound() || (marksAll && index >= next_))) {
                    marked[change.variable] = true;
                    hasMarked = true;
                }
            }
            play::step(model_, state, win_[index].action, chance, turn);
        }
        return {};
    }

    /// Alludes to the next step that is more than a walk through known rooms.
    [[nodiscard]] std::string describeHelp() {
        const Action& action = win_[next_].action;
        const std::string room = prose_.roomName(roomBefore(next_));
        if (walks(next_) && !hasSeen(win_[next_].roomAfter)) {
            return next_ == 0 ? prose_.text("hint_explore_here") : prose_.text("hint_explore", {.word = room});
        }
        if (walks(next_)) {
            return prose_.text("hint_room", {.word = prose_.roomName(win_[next_].roomAfter)});
        }
        const ThingId thing = thingOf(action);
        if (next_ > 0) {
            const bool isMet = thing != none && hasMet(thing, standingIn(roomBefore(next_)));
            const std::string text = isMet ? prose_.text("hint_thing_at", {.thing = thing, .word = room}) : "";
            return text.empty() ? prose_.text("hint_room", {.word = room}) : text;
        }
        if (thing != none) {
            return prose_.text("hint_thing", {thing});
        }
        return prose_.text(action.verb == verbId(BuiltIn::Wait) ? Message("hint_wait") : Message("hint_here"));
    }

private:
    [[nodiscard]] bool walks(std::size_t index) const { return win_[index].action.verb == verbId(BuiltIn::Go); }
    [[nodiscard]] bool hasSeen(RoomId room) const { return history_.seen()[room]; }
    [[nodiscard]] RoomId roomBefore(std::size_t index) const {
        return index == 0 ? history_.state().room() : win_[index - 1].roomAfter;
    }
    [[nodiscard]] ThingId thingOf(const Action& action) const {
        return model_.verbs[action.verb].grammar.first == Slot::Thing ? action.first : none;
    }

    /// The game as it is now, but with the player in this room. Valid until the next call.
    State& standingIn(RoomId room) {
        there_.set(roomVar, static_cast<Value>(room));
        return there_;
    }

    /// Whether the thing is in reach now, or lies in sight where it started in the seen room of `there`.
    [[nodiscard]] bool hasMet(ThingId thing, const State& there) const {
        return world::isInReach(model_, history_.state(), thing) ||
               (world::isInReach(model_, there, thing) && there.placeOf(thing) == model_.startPlace(thing));
    }

    /// Plays the action and takes it back. `turn` keeps what it did.
    void tryOut(State& state, dice::Rng rng, const Action& action, play::Turn& turn,
                play::Narrator* narrator = nullptr) const {
        play::DiceChance chance(model_, rng);
        play::attempt(model_, state, action, chance, turn, narrator);
        state.takeBack(turn.changes);
    }

    /// Whether the player could have thought of the action, and has seen all that it names.
    [[nodiscard]] bool isEvident(const Action& action, const State& there) const {
        if (action.verb == verbId(BuiltIn::Go)) {
            const ExitModel* exit = world::findExit(model_, there, action.first);
            return exit != nullptr && exit->listed;
        }
        const world::Verb& verb = model_.verbs[action.verb];
        const auto isMet = [&](Slot slot, ThingId thing) {
            return slot != Slot::Thing || thing == none || hasMet(thing, there);
        };
        return !verb.secret && verb.grammar.second != Slot::Topic && isMet(verb.grammar.first, action.first) &&
               isMet(verb.grammar.second, action.second);
    }

    /// What the player would be told on trying that step now. Empty if it would work, or get only a stock reply.
    [[nodiscard]] std::string describeRefusal(std::size_t index) {
        const Action& action = win_[index].action;
        const RoomId room = roomBefore(index);
        State& there = standingIn(room);
        if (!hasSeen(room) || !isEvident(action, there)) {
            return {};
        }
        Reply reply;
        play::Narrator narrator(model_, there, history_.turns(), reply);
        play::Turn turn;
        tryOut(there, history_.rng(), action, turn, &narrator);
        const bool isLock = action.verb == verbId(BuiltIn::Open) || action.verb == verbId(BuiltIn::Unlock);
        const bool isRefused = turn.outcome == play::Turn::Outcome::Refused;
        // An imported game marks no rule as a refusal, and answers much with one rule that has no condition.
        const auto isIdle = [&] {
            return turn.changes.empty() && model_.rules[turn.fired.front()].when.kind != Condition::Kind::Always;
        };
        const bool isInformative = turn.fired.empty() || turn.byBuiltIn ? isRefused && (walks(index) || isLock)
                                   : model_.lexicon.isTwoWord()         ? isIdle()
                                                                        : isRefused;
        if (!isInformative || reply.text.empty()) {
            return {};
        }
        Words parts{room == history_.state().room() ? prose_.text("hint_obstacle_here")
                                                    : prose_.text("hint_obstacle", {.word = prose_.roomName(room)})};
        if (walks(index)) {
            parts.push_back(prose_.text("hint_going", {.word = model_.exitWords[action.first]}));
        } else if (!turn.byBuiltIn && thingOf(action) != none) {
            parts.push_back(prose_.text("hint_handling", {action.first}));
        }
        parts.emplace_back(support::trim(reply.text));
        parts.push_back(prose_.text("hint_more"));
        return parts.front().empty() ? "" : support::join(parts, " ");
    }

    const Model& model_;
    const session::History& history_;
    const std::vector<PlannedStep>& win_;
    play::Prose prose_;
    State there_;
    std::size_t next_ = 0; ///< The first step that is more than a walk through known rooms, or else the last.
};

} // namespace

std::vector<std::string> listNudges(const Model& model, const session::History& history,
                                    const std::vector<PlannedStep>& win) {
    Ladder ladder(model, history, win);
    std::vector<std::string> nudges{ladder.describeHelp()};
    try {
        if (std::string obstacle = ladder.describeObstacle(); !obstacle.empty()) {
            nudges.insert(nudges.begin(), std::move(obstacle));
        }
    } catch (const dice::Error&) { // NOLINT(bugprone-empty-catch): past a roll that cannot be made, nothing is known.
    }
    return nudges;
}

} // namespace zuul::detail::check
