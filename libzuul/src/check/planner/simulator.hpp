// Plays the game's own step function with real dice. The generator is part of a position, so a command has one outcome,
// and whatever is found comes with the seed that replays it.
#pragma once

#include "check/relaxed/explorer.hpp"
#include "play/step.hpp"

namespace zuul::detail::check::planner {

using relaxed::CommandId;
using Commands = std::vector<CommandId>;

struct Position {
    State state;
    dice::Rng rng;
};

/// The world to be won.
struct Problem {
    const Model* model = nullptr;
    const relaxed::Graph* graph = nullptr;
    std::vector<VarId> live{}; ///< The variables that can affect play.
    /// If this is set, every attempt starts from it, whatever its seed. Otherwise it starts a new game.
    std::optional<Position> origin{};
};

struct Attempt {
    std::uint64_t seed = 1;
    Commands commands{};
};

/// A new game, after its `at_start` rules.
Position openGame(const Model& model, std::uint64_t seed);

class Simulator {
public:
    explicit Simulator(const Problem& problem);

    [[nodiscard]] const Problem& problem() const { return *problem_; }
    [[nodiscard]] const Position& position() const { return position_; }
    [[nodiscard]] const State& state() const { return position_.state; }
    [[nodiscard]] bool isWon() const { return world::isWon(*problem_->model, state()); }
    [[nodiscard]] std::uint64_t turns() const { return turns_; }

    /// These three make a position the current one, and mark it.
    void enter(std::span<const Value> values, const dice::Rng& rng);
    void enter(const Position& position) { enter(position.state.values(), position.rng); }
    void follow(const Attempt& attempt);

    /// Returns false, and changes nothing, if the command takes no turn here.
    bool play(CommandId command);
    void setDice(const dice::Rng& rng) { position_.rng = rng; }
    void mark();
    /// The writes since the mark. A variable may occur more than once.
    [[nodiscard]] std::span<const world::Change> changes() const { return changes_; }
    void backToMark();

private:
    const Problem* problem_;
    Position position_;
    dice::Rng markedRng_;
    std::vector<world::Change> changes_;
    play::Turn turn_;
    std::uint64_t turns_ = 0;
};

/// Removes stretches of commands that start and end in one room, as long as `isGood` accepts the simulator's position
/// at the end. It tries up to `tries` stretches from each step, and stops early if `goesOn` returns false.
void shorten(Simulator& simulator, Attempt& attempt, int tries, const std::function<bool()>& isGood,
             const std::function<bool()>& goesOn);

} // namespace zuul::detail::check::planner
