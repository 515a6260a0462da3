// The current position of a game and its undo stack. Besides the State it holds what rules cannot see: the generator,
// the turn count, the rooms seen and the back stack. An undo entry stores only what its command changed.
#pragma once

#include "play/step.hpp"
#include "session/save_format.hpp"
#include "world/limits.hpp"

#include <deque>
#include <optional>
#include <utility>

namespace zuul {
class Game;
}

namespace zuul::detail::session {

/// The stacks of rooms that `back` retraces. Saves and the limit maxTrail call such a stack a trail.
/// Each undo entry and each charged beamer keeps a version of the stack, so it is a persistent stack: all versions
/// share one pool of nodes, and a version is the number of its top node. Every operation but rooms() costs O(1).
class BackStacks {
public:
    /// One version of the stack. The oldest nodes are dropped past maxTrail, and their marks then read as empty.
    using Mark = std::uint64_t;
    static constexpr Mark start = 0;

    [[nodiscard]] bool isEmpty(Mark mark) const { return mark <= forgotten_; }
    /// These two need a stack that is not empty.
    [[nodiscard]] RoomId last(Mark mark) const { return stepAt(mark).room; }
    [[nodiscard]] Mark withoutLast(Mark mark) const {
        return stepAt(mark).back == 0 ? start : mark - stepAt(mark).back;
    }

    [[nodiscard]] Mark with(Mark mark, RoomId room) {
        const Mark next = forgotten_ + steps_.size() + 1;
        steps_.push_back({room, isEmpty(mark) ? 0 : static_cast<std::uint32_t>(next - mark)});
        if (steps_.size() > world::maxTrail) {
            steps_.pop_front();
            ++forgotten_;
        }
        return next;
    }

    /// Oldest first.
    [[nodiscard]] std::vector<RoomId> rooms(Mark mark) const {
        std::vector<RoomId> rooms;
        for (; !isEmpty(mark); mark = withoutLast(mark)) {
            rooms.push_back(last(mark));
        }
        std::ranges::reverse(rooms);
        return rooms;
    }

private:
    struct Step {
        RoomId room;
        std::uint32_t back; ///< The distance in marks to the node below this one; 0 at the bottom.
    };

    [[nodiscard]] const Step& stepAt(Mark mark) const { return steps_[mark - forgotten_ - 1]; }

    std::deque<Step> steps_;
    Mark forgotten_ = 0;
};

class History {
public:
    History(const Model& model, const dice::Rng& rng);

    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] const dice::Rng& rng() const { return now_.rng; }
    [[nodiscard]] const std::int64_t& turns() const { return now_.turns; }
    [[nodiscard]] const std::vector<bool>& seen() const { return seen_; }
    /// Changes whenever the State does.
    [[nodiscard]] std::uint64_t version() const { return version_; }
    /// What the `at_start` rules said, until the first turn is played or a save is restored.
    [[nodiscard]] std::string_view openingText() const { return now_.turns == 0 ? openingText_ : std::string_view(); }
    /// The room that `back` leads to, or `none`.
    [[nodiscard]] RoomId previousRoom() const;

    /// Starts an undo entry: the turns until the next call are undone together. `label` is the command's text.
    void beginCommand(std::string label);
    void endCommand() { startsEntry_ = false; }
    /// Changes a variable outside any turn. It is undone with the current command, or else with the last.
    void set(VarId variable, Value value);
    /// Plays a turn. If `isBack`, arriving in previousRoom() pops the back stack instead of pushing onto it. Throws
    /// dice::Error for a roll that cannot be made, and nothing has then changed.
    const play::Turn& playTurn(const Action& action, play::Narrator& narrator, bool isBack = false);
    /// Tries the action and undoes it, to see whether it would lose the game, or use up or give away something.
    bool wouldHarm(const Action& action);

    /// Undoes the last command and returns its label, or nothing if there is none.
    std::optional<std::string> undo();

    [[nodiscard]] Snapshot snapshot() const;
    /// Jumps to the snapshot, for `restore` and `restart`. This can be undone like any command.
    void adopt(Snapshot snapshot);

private:
    /// The part of a game that is small enough to copy into every undo entry.
    struct Position {
        dice::Rng rng;
        std::int64_t turns = 0;
        BackStacks::Mark trail = BackStacks::start;
        std::vector<std::pair<ThingId, BackStacks::Mark>> beamerTrails{}; ///< The back stack at each charge.
    };

    struct Entry {
        Position before;
        std::string label{};
        std::size_t changes = 0; ///< How many of `changes_` are its own.
        std::vector<RoomId> seenFlipped{};
    };

    /// The undo entry of the current command, which is created on first use.
    Entry& entry(const Position& before);
    void record(Entry& command, world::Change change);
    void begin(State& state, dice::Rng& rng);
    [[nodiscard]] std::size_t slotAt(std::size_t depth) const { return (oldest_ + depth) % world::maxUndo; }
    void forgetOldest();
    void limitChanges();
    void followTrail(const Action& action, RoomId from, bool isBack);
    BackStacks::Mark& beamerTrail(ThingId beamer);

    const Model* model_;
    State state_;
    Position now_;
    BackStacks stacks_;
    std::vector<bool> seen_;
    /// A ring of up to maxUndo entries, so that a long game reuses their memory. `depth_` of them are in use.
    std::vector<Entry> past_;
    std::size_t oldest_ = 0;
    std::size_t depth_ = 0;
    std::deque<world::Change> changes_; ///< Those of all the entries, oldest first.
    std::string nextLabel_;
    bool startsEntry_ = false; ///< A command has begun, and has no entry yet.
    std::uint64_t version_ = 0;
    play::Turn turn_;
    std::string openingText_;
};

const History& historyOf(const Game& game);

} // namespace zuul::detail::session
