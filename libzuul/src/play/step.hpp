// The functions that change a State. The game, the hints and the checker all play by them.
//
// A turn runs:
//   1. the first On rule that matches and whose `when` holds, or else the built-in verb;
//   2. if that succeeded, every matching After rule;
//   3. if the player has arrived in a room (by `go`, a beamer or an effect), the Enter rules of the room in which the
//      player now stands, which stop as soon as one of them sends the player on; then step 3 again;
//   4. every EveryTurn rule, then step 3 again;
//   5. the first ending that holds.
// Rules are indexed by verb, object and room, so the cost of a turn does not grow with the size of the world.
#pragma once

#include "world/queries.hpp"

#include <dice/rng.hpp>

#include <functional>

namespace zuul::detail::play {

class Narrator;

/// If rules move the player this many times in one turn, they are assumed to be in an endless loop.
inline constexpr int maxArrivalsPerTurn = 100;

/// The player has come into a room, whose Enter rules are about to run.
struct Arrival {
    int number = 0;            ///< From 1 in each turn.
    bool isAfterTicks = false; ///< The EveryTurn rules have run.
};

/// What happened in a turn. Reuse one, and step() allocates nothing.
struct Turn {
    enum class Outcome : std::uint8_t {
        Impossible, ///< No turn: the game has ended, the verb is removed, or a thing is out of reach. Nothing changed.
        Runaway,    ///< No turn: maxArrivalsPerTurn was exceeded and the turn undone. `fired` lists the rules.
        Refused,    ///< A turn in which the action failed.
        Succeeded,
    };

    Outcome outcome = Outcome::Impossible;
    bool byBuiltIn = false;               ///< The built-in verb ran, because no On rule fired.
    std::vector<world::Change> changes{}; ///< The writes that altered a variable, for State::takeBack().
    std::vector<RuleId> fired{};          ///< In order.
    /// If the caller sets this, it is asked at each arrival but the first. On false the turn ends as a Runaway.
    std::function<bool(const Arrival&)> goesOn{};

    [[nodiscard]] bool wasPlayed() const { return outcome == Outcome::Refused || outcome == Outcome::Succeeded; }
    [[nodiscard]] bool builtInSucceeded() const { return byBuiltIn && outcome == Outcome::Succeeded; }
};

/// Runs the `at_start` rules on a new State, then the Enter rules if those moved the player. It shows no room, and only
/// `win` or `lose` can end the game here. Otherwise it is like step().
void begin(const Model& model, State& state, world::Chance& chance, Turn& turn, Narrator* narrator = nullptr);

/// Plays one turn on `state`, in place. The result depends only on the state, the action and the answers of `chance`,
/// so a search can find every outcome by replaying with each sequence of answers. Without a narrator it makes no text.
/// Throws only what `chance` or `narrator` throws; `turn.changes` can then still undo the partial turn.
void step(const Model& model, State& state, const Action& action, world::Chance& chance, Turn& turn,
          Narrator* narrator = nullptr);

/// Plays only parts 1 and 2 of a turn: what the action itself does, before the world moves on.
void attempt(const Model& model, State& state, const Action& action, world::Chance& chance, Turn& turn,
             Narrator* narrator = nullptr);

/// The Chance of a real game, which rolls dice. The same seed and actions give the same outcomes.
class DiceChance final : public world::Chance {
public:
    DiceChance(const Model& model, dice::Rng& rng) : model_(&model), rng_(&rng) {}

    /// These two throw dice::Error if the roll cannot be made (it divides by zero, say).
    bool passes(RollId roll) override;
    std::int64_t total(RollId roll) override;
    std::size_t pick(std::size_t count) override;

private:
    const Model* model_;
    dice::Rng* rng_;
};

} // namespace zuul::detail::play
