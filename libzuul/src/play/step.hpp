// The one function that changes a State. The game, the hints and the checker all play by it.
//
// A turn runs:
//   1. the first On rule that matches and whose `when` holds, or else the built-in verb;
//   2. if that succeeded, every matching After rule;
//   3. if the player has arrived in a room (by `go`, a beamer or an effect), the Enter rules of the room in which the
//      player now stands, which stop as soon as one of them sends the player on; then step 3 again;
//   4. every EveryTurn rule, then step 3 again;
//   5. the first ending that holds.
// It costs what the player's room, the things held and the rules that could match cost, whatever the world's size.
#pragma once

#include "world/queries.hpp"

#include <dice/rng.hpp>

namespace zuul::detail::inline play {

class Narrator;

/// Rules that send the player on from room to room this often in one turn are taken to go on for ever.
inline constexpr int maxArrivalsPerTurn = 100;

/// What happened in a turn. Reuse one, and step() allocates nothing.
struct Turn {
    enum class Outcome : std::uint8_t {
        Impossible, ///< No turn: the game has ended, or a thing named is out of reach. Nothing changed.
        Runaway,    ///< No turn: maxArrivalsPerTurn was passed, and all was taken back. `fired` names the culprits.
        Refused,    ///< A turn in which the action failed.
        Succeeded,
    };

    Outcome outcome = Outcome::Impossible;
    bool byBuiltIn = false; ///< No On rule stood in for the verb.
    std::vector<world::Change>
        changes{};               ///< Each write that altered a variable, in order: State::takeBack() undoes them.
    std::vector<RuleId> fired{}; ///< In order.
};

/// Plays one turn on `state`, in place. The result depends only on the state, the action and the answers of `chance`,
/// so a search can find every outcome by replaying with each sequence of answers. Without a listener it makes no text.
/// Throws only what `chance` or `listener` throws; `turn.changes` then still leads back.
void step(const Model& model, State& state, const Action& action, world::Chance& chance, Turn& turn,
          Narrator* narrator = nullptr);

/// The chance that a game is played with. Under one seed, the same actions meet the same luck.
class DiceChance final : public world::Chance {
public:
    DiceChance(const Model& model, dice::Rng& rng) : model_(&model), rng_(&rng) {}

    /// Throws dice::Error if the roll cannot be made (it divides by zero, say).
    bool passes(RollId roll) override;
    std::size_t pick(std::size_t count) override;

private:
    const Model* model_;
    dice::Rng* rng_;
};

} // namespace zuul::detail::inline play
