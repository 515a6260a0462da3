// The graph that explicit searches explore. Its nodes are bit-packed states, and its edges come from the game's own
// step function and not from the task's operators.
#pragma once

#include "check/task/arrival_memo.hpp"
#include "check/task/chance_outcomes.hpp"
#include "check/task/ground_actions.hpp"
#include "check/task/trail.hpp"
#include "play/actions.hpp"
#include "play/step.hpp"
#include "support/interner.hpp"

#include <functional>
#include <optional>

namespace zuul::detail::check::search {

using PackedState = std::vector<std::uint64_t>;
using PackedView = std::span<const std::uint64_t>;
using GoalTest = std::function<bool(PackedView)>;

/// Numbers packed states in the order in which they are first seen.
using StateTable = support::Interner<std::uint64_t>;
using StateId = StateTable::Id;

/// An action, and the index of one of its outcomes as StateSpace::play() numbers them.
struct Move {
    Action action{};
    std::uint32_t outcome = 0;
};

using Path = std::vector<Move>;

/// The most ways in which chance may decide one move.
inline constexpr std::size_t maxOutcomes = 1'000'000;
/// A search may follow this many outcomes of chance for each state that it may hold.
inline constexpr std::size_t maxOutcomesPerState = 1'000;

class StateSpace {
public:
    /// Only the `tracked` variables, which must include the room and the ending, are packed. The others keep their
    /// values from `untracked`. With `dice`, the generator is part of the state and each action has one outcome.
    StateSpace(const Model& model, const task::ChanceOutcomes& rolls, Budget& budget, State untracked,
               const std::vector<VarId>& tracked, const std::optional<dice::Rng>& dice = std::nullopt);

    [[nodiscard]] const Model& model() const { return *model_; }
    [[nodiscard]] Budget& budget() const { return *budget_; }
    /// The number of words in a packed state.
    [[nodiscard]] std::size_t width() const { return entered_.size(); }

    [[nodiscard]] PackedState pack(const State& state) const;
    /// The variable must be tracked.
    [[nodiscard]] Value valueIn(PackedView state, VarId variable) const { return fields_[variable].read(state); }
    [[nodiscard]] bool hasEnded(PackedView state) const { return valueIn(state, endingVar) != 0; }
    [[nodiscard]] bool isWon(PackedView state) const {
        return hasEnded(state) && model_->endings[static_cast<std::size_t>(valueIn(state, endingVar) - 1)].win;
    }

    [[nodiscard]] GoalTest winTest() const {
        return [this](PackedView state) { return isWon(state); };
    }

    /// Unpacks the state, and makes it the one that actions() and play() start from.
    const State& enter(PackedView state);
    /// The actions to try, some of which may be impossible here. The list is valid until the next call.
    const std::vector<Action>& actions(const task::CandidateActions& candidates = {}) {
        return candidates.byRoom.empty() ? lister_.list(state_) : candidates.byRoom[state_.room()];
    }
    /// Computes the successors under the action, and returns their number, which is 0 if it cannot be played.
    /// Throws Stopped if chance can decide it in too many ways.
    std::uint32_t play(const Action& action);
    [[nodiscard]] std::uint32_t outcomeCount() const { return static_cast<std::uint32_t>(outcomes_.size() / width()); }
    /// Valid until the next play().
    [[nodiscard]] PackedView outcome(std::uint32_t index) const {
        return PackedView(outcomes_).subspan(index * width(), width());
    }
    /// Counts the outcomes of all moves played so far, but for the first of each.
    [[nodiscard]] std::uint64_t chanceWork() const { return chanceWork_; }
    /// The value of chanceWork() at which a search that starts now, and may hold this many states, gives up.
    [[nodiscard]] std::uint64_t lastChanceWork(std::size_t states) const {
        return chanceWork_ + (std::uint64_t{states} * maxOutcomesPerState);
    }
    /// Plays one turn on a state of this space's model, as play() does.
    void step(State& state, const Action& action, world::Chance& chance, play::Turn& turn) const {
        trail_ ? trail_->step(state, action, chance, turn) : play::step(*model_, state, action, chance, turn);
    }
    /// The rules that fired in any outcome of the last play().
    [[nodiscard]] const std::vector<RuleId>& fired() const { return fired_; }

    bool canFollow(PackedView from, const Path& path) { return follow(from, path).size() > path.size(); }
    /// The states along a path, `from` included, as far as it can be played.
    std::vector<PackedState> follow(PackedView from, const Path& path);

private:
    /// The position of a variable in a packed state. An untracked variable has the mask 0.
    struct Field {
        std::size_t word = 0;
        unsigned shift = 0;
        std::uint64_t mask = 0;
        std::int64_t least = 0;

        [[nodiscard]] Value read(PackedView state) const {
            return static_cast<Value>(static_cast<std::int64_t>((state[word] >> shift) & mask) + least);
        }
        void write(std::span<std::uint64_t> state, Value value) const {
            state[word] =
                (state[word] & ~(mask << shift)) | ((static_cast<std::uint64_t>(value - least) & mask) << shift);
        }
    };

    void playEachCourse(const Action& action);
    bool isNewCourse(const play::Arrival& arrival);
    void playWithDice(const Action& action);
    void keepOutcome();

    const Model* model_;
    Budget* budget_;
    std::vector<Field> fields_;
    std::vector<std::vector<VarId>> variablesOfWord_;
    std::optional<dice::Rng> dice_;
    State state_;
    PackedState entered_;
    play::ActionLister lister_;
    task::ScriptedChance chance_;
    play::Turn turn_;
    PackedState outcomes_;
    std::vector<RuleId> fired_;
    std::optional<task::Trail> trail_;
    task::ArrivalMemo memo_;
    bool wasCut_ = false; ///< The course just played was abandoned as a repeat.
    std::uint64_t chanceWork_ = 0;
};

} // namespace zuul::detail::check::search
