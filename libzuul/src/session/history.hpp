// A game as it stands, with its past: the State, and beside it what the rules cannot see. Undo keeps only what each
// command changed, so neither a turn nor taking it back costs more in a large world.
#pragma once

#include "play/step.hpp"
#include "session/back_stacks.hpp"
#include "session/save_format.hpp"

#include <optional>
#include <utility>

namespace zuul::detail::inline session {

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

    /// The turns from here to the next call are taken back together. `label` says what they were.
    void beginCommand(std::string label);
    /// Plays a turn. If `isBack`, arriving in previousRoom() shortens the trail.
    /// Throws dice::Error for a roll that cannot be made, and nothing has then changed.
    const play::Turn& playTurn(const Action& action, play::Narrator& narrator, bool isBack = false);
    /// Whether the action would lose the game, or use up or give away something. Nothing changes.
    bool wouldHarm(const Action& action);

    /// The label of the command taken back, if there was one.
    std::optional<std::string> undo();
    [[nodiscard]] std::size_t undoDepth() const { return past_.size(); }
    [[nodiscard]] std::span<const world::Change> undoChanges(std::size_t count) const {
        return past_[past_.size() - count].changes;
    }

    [[nodiscard]] Snapshot snapshot() const;
    /// Goes on from the snapshot. This is a command like any other, and can be taken back.
    void adopt(const Snapshot& snapshot);

private:
    struct Position {
        dice::Rng rng;
        std::int64_t turns = 0;
        BackStacks::Mark trail = BackStacks::start;
        std::vector<std::pair<ThingId, BackStacks::Mark>> beamerTrails{};
    };

    struct Entry {
        std::string label;
        Position before;
        std::vector<world::Change> changes{};
        std::vector<RoomId> seenFlipped{};
    };

    /// The entry of the command under way.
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

} // namespace zuul::detail::inline session
