#include "check/planner/luck.hpp"

#include "check/task/openings.hpp"
#include "play/actions.hpp"

#include <map>

namespace zuul::detail::check::planner {
namespace {

/// A step that chance can decide in more ways than this counts as lucky, and is not examined.
constexpr std::size_t maxCourses = 256;
/// So many of a step's other outcomes are played on, to see whether they spoil the win.
constexpr std::size_t maxOutcomesPlayedOn = 4;
/// The proof that a win needs no luck follows up to this many states at once.
constexpr std::size_t maxStatesFollowed = 64;

/// States, keyed by their live variables.
using States = std::map<std::vector<Value>, State>;

class LuckAnalysis {
public:
    LuckAnalysis(const Problem& problem, const Attempt& attempt, const task::ChanceOutcomes& rolls, Budget& budget)
        : problem_(problem), model_(*problem.model), commands_(attempt.commands), rolls_(rolls), budget_(budget),
          simulator_(problem), areRollsKnown_(std::ranges::all_of(rolls, &task::RollOutcomes::isKnownInFull)) {
        simulator_.follow({attempt.seed});
        positions_.push_back(simulator_.position());
        for (const CommandId command : commands_) {
            simulator_.play(command);
            positions_.push_back(simulator_.position());
        }
    }

    [[nodiscard]] std::size_t steps() const { return commands_.size(); }

    bool opensByChance() {
        if (problem_.origin || model_.startRules.empty()) {
            return false;
        }
        const task::Openings openings = task::listOpenings(model_, rolls_, budget_);
        return !areRollsKnown_ || !openings.isWhole || std::ranges::any_of(openings.states, [&](const State& opening) {
            return keyOf(opening) != keyOf(positions_.front().state);
        });
    }

    /// The outcomes of a step but for the one that happened, or nothing if they cannot all be listed.
    std::optional<States> listOthers(std::size_t step) {
        States others;
        if (positions_[step].rng != positions_[step + 1].rng && !addOutcomes(positions_[step].state, step, others)) {
            return std::nullopt;
        }
        others.erase(keyOf(positions_[step + 1].state));
        return others;
    }

    /// Whether the commands from `step` on still win, if each has the dice that it had in the attempt.
    bool winsFrom(const State& state, std::size_t step) {
        simulator_.enter(state.values(), positions_[step].rng);
        for (; step < steps() && !simulator_.state().hasEnded(); ++step) {
            budget_.spend();
            simulator_.setDice(positions_[step].rng);
            simulator_.play(commands_[step]);
        }
        return simulator_.isWon();
    }

    bool winsWithAnyDice() {
        States states{{{}, positions_.front().state}};
        for (std::size_t step = 0; step < steps(); ++step) {
            for (const auto& [key, state] : std::exchange(states, {})) {
                if (!addOutcomes(state, step, states) || states.size() > maxStatesFollowed) {
                    return false;
                }
            }
            std::erase_if(states, [&](const States::value_type& entry) { return world::isWon(model_, entry.second); });
        }
        return states.empty();
    }

private:
    [[nodiscard]] std::vector<Value> keyOf(const State& state) const {
        std::vector<Value> key(problem_.live.size());
        std::ranges::transform(problem_.live, key.begin(), [&](VarId variable) { return state.get(variable); });
        return key;
    }

    /// Returns false if some outcome may be missing, or takes no turn.
    bool addOutcomes(State state, std::size_t step, States& outcomes) {
        const Action& action = problem_.graph->commands[commands_[step]];
        task::ScriptedChance chance(rolls_);
        play::Turn turn;
        for (std::size_t course = 0;
             areRollsKnown_ && course < maxCourses && !play::needsGrabFirst(model_, state, action); ++course) {
            budget_.spend();
            play::step(model_, state, action, chance, turn);
            if (!turn.wasPlayed()) {
                break;
            }
            outcomes.try_emplace(keyOf(state), state);
            state.takeBack(turn.changes);
            if (!chance.advance()) {
                return true;
            }
        }
        return false;
    }

    const Problem& problem_;
    const Model& model_;
    const Commands& commands_;
    const task::ChanceOutcomes& rolls_;
    Budget& budget_;
    Simulator simulator_;
    bool areRollsKnown_;              ///< The outcomes of every roll are known.
    std::vector<Position> positions_; ///< Before each step, and at the end.
};

} // namespace

std::vector<std::size_t> listChancySteps(const Problem& problem, const Attempt& attempt,
                                         const task::ChanceOutcomes& rolls, Budget& budget) {
    LuckAnalysis analysis(problem, attempt, rolls, budget);
    std::vector<std::size_t> steps;
    for (std::size_t step = 0; step < analysis.steps(); ++step) {
        if (const std::optional<States> others = analysis.listOthers(step);
            !others || !others->empty() || (step == 0 && analysis.opensByChance())) {
            steps.push_back(step);
        }
    }
    return steps;
}

std::vector<std::size_t> listLuckySteps(const Problem& problem, const Attempt& win, const task::ChanceOutcomes& rolls,
                                        Budget& budget) {
    const std::vector<std::size_t> chancy = listChancySteps(problem, win, rolls, budget);
    LuckAnalysis analysis(problem, win, rolls, budget);
    std::vector<std::size_t> lucky;
    std::ranges::copy_if(chancy, std::back_inserter(lucky), [&](std::size_t step) {
        const std::optional<States> others = analysis.listOthers(step);
        std::size_t played = 0;
        return !others || (step == 0 && analysis.opensByChance()) ||
               std::ranges::any_of(*others, [&](const States::value_type& other) {
                   return ++played <= maxOutcomesPlayedOn && !analysis.winsFrom(other.second, step + 1);
               });
    });
    return lucky.empty() && !chancy.empty() && !analysis.winsWithAnyDice() ? chancy : lucky;
}

} // namespace zuul::detail::check::planner
