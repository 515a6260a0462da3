// The current position of a game and its undo stack. Besides the State it holds what rules cannot see: the generator,
// the turn count, the rooms seen and the back stack. An undo entry stores only what its command changed.
#pragma once

#include "play/step.hpp"
#include "session/back_stacks.hpp"
#include "session/save_format.hpp"

#include <optional>
#include <utility>

namespace zuul::detail::session {

class History {
public:
    History(const Model& model, const dice::Rng& rng);

    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] const dice::Rng& rng() const { return now_.rng; }
    [[nodiscard]] const std::int64_t& turns() const { return now_.turns; }
    [[nodiscard]] const std::vector<bool>& seen() const { return seen_; }
    /// Changes whenever the State does.
    [[nodiscard]] std::uint64_t version() const { return version_; }
    /// The room that `back` leads to, or `none`.
    [[nodiscard]] RoomId previousRoom() const;

    /// Starts an undo entry: the turns until the next call are undone together. `label` is the command's text.
    void beginCommand(std::string label);
    /// Plays a turn. If `isBack`, arriving in previousRoom() pops the back stack instead of pushing onto it. Throws
    /// dice::Error for a roll that cannot be made, and nothing has then changed.
    const play::Turn& playTurn(const Action& action, play::Narrator& narrator, bool isBack = false);
    /// Tries the action and undoes it, to see whether it would lose the game, or use up or give away something.
    bool wouldHarm(const Action& action);

    /// Undoes the last command and returns its label, or nothing if there is none.
    std::optional<std::string> undo();
    [[nodiscard]] std::size_t undoDepth() const { return past_.size(); }
    [[nodiscard]] std::span<const world::Change> undoChanges(std::size_t count) const {
        return past_[past_.size() - count].changes;
    }

    [[nodiscard]] Snapshot snapshot() const;
    /// Jumps to the snapshot, for `restore` and `restart`. This can be undone like any command.
    void adopt(const Snapshot& snapshot);

private:
    /// The part of a game that is small enough to copy into every undo entry.
    struct Position {
        dice::Rng rng;
        std::int64_t turns = 0;
        BackStacks::Mark trail = BackStacks::start;
        std::vector<std::pair<ThingId, BackStacks::Mark>> beamerTrails{}; ///< The back stack at each charge.
    };

    struct Entry {
        std::string label;
        Position before;
        std::vector<world::Change> changes{};
        std::vector<RoomId> seenFlipped{};
    };

    /// The undo entry of the current command, which is created on first use.
    Entry& entry(const Position& before);
    void forgetOldCommands();
    void followTrail(const Action& action, RoomId from, bool isBack);
    BackStacks::Mark& beamerTrail(ThingId beamer);

    const Model* model_;
    State state_;
    Position now_;
    BackStacks stacks_;
    std::vector<bool> seen_;
    std::deque<Entry> past_;
    std::size_t changesKept_ = 0;
    std::optional<std::string> nextLabel_;
    std::uint64_t version_ = 0;
    play::Turn turn_;
};

} // namespace zuul::detail::session
