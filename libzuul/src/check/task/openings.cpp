#include "check/task/openings.hpp"

#include "play/step.hpp"

#include <dice/error.hpp>

#include <set>

namespace zuul::detail::check::task {

Openings listOpenings(const Model& model, const ChanceOutcomes& rolls, Budget& budget) {
    Openings openings;
    std::set<std::vector<Value>> seen;
    ScriptedChance chance(rolls);
    play::Turn turn;
    State state(model);
    for (std::size_t courses = 1; openings.isWhole; ++courses) {
        budget.spend();
        play::begin(model, state, chance, turn);
        if (seen.emplace(state.values().begin(), state.values().end()).second) {
            openings.states.push_back(state);
        }
        openings.fired.insert(openings.fired.end(), turn.fired.begin(), turn.fired.end());
        world::sortUnique(openings.fired);
        state.takeBack(turn.changes);
        if (!chance.advance()) {
            break;
        }
        openings.isWhole = courses < maxOpeningCourses;
    }
    return openings;
}

State openWith(const Model& model, dice::Rng& rng) {
    State state(model);
    play::DiceChance chance(model, rng);
    play::Turn turn;
    try {
        play::begin(model, state, chance, turn);
    } catch (const dice::Error&) {
        state.takeBack(turn.changes); // As the game does.
    }
    return state;
}

} // namespace zuul::detail::check::task
