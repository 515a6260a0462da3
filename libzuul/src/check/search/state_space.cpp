#include "check/search/state_space.hpp"

#include <bit>

namespace zuul::detail::check::search {
namespace {

/// Each new outcome of a move is compared with this many earlier ones. Beyond that, duplicates are cheaper.
constexpr std::uint32_t maxOutcomesCompared = 64;
/// A random loop of arrivals that changes the state on each round has more courses than could ever be enumerated.
constexpr int maxRunaways = 10'000;
constexpr std::size_t diceWords = std::tuple_size_v<dice::Rng::State>;

} // namespace

StateSpace::StateSpace(const Model& model, const task::ChanceOutcomes& rolls, Budget& budget, State untracked,
                       const std::vector<VarId>& tracked, const std::optional<dice::Rng>& dice)
    : model_(&model), budget_(&budget), fields_(model.variables.size()), variablesOfWord_(1), dice_(dice),
      state_(std::move(untracked)), lister_(model), chance_(rolls), trail_(task::Trail::of(model)) {
    unsigned used = 0;
    for (const VarId id : tracked) {
        const Variable& variable = model.variables[id];
        const auto range = static_cast<std::uint64_t>(std::int64_t{variable.max} - variable.min);
        const auto bits = static_cast<unsigned>(std::bit_width(range | 1U));
        if (used + bits > 64) {
            variablesOfWord_.emplace_back();
            used = 0;
        }
        fields_[id] = {variablesOfWord_.size() - 1, used, (std::uint64_t{1} << bits) - 1, variable.min};
        variablesOfWord_.back().push_back(id);
        used += bits;
    }
    entered_ = pack(state_);
}

PackedState StateSpace::pack(const State& state) const {
    PackedState packed(variablesOfWord_.size());
    for (VarId variable = 0; variable < fields_.size(); ++variable) {
        fields_[variable].write(packed, state.values()[variable]);
    }
    if (dice_) {
        packed.insert(packed.end(), dice_->getState().begin(), dice_->getState().end());
    }
    return packed;
}

const State& StateSpace::enter(PackedView state) {
    for (std::size_t word = 0; word < variablesOfWord_.size(); ++word) {
        if (state[word] != entered_[word]) {
            for (const VarId variable : variablesOfWord_[word]) {
                if (const Value value = valueIn(state, variable); value != state_.values()[variable]) {
                    state_.set(variable, value);
                }
            }
        }
    }
    std::ranges::copy(state, entered_.begin());
    return state_;
}

std::uint32_t StateSpace::play(const Action& action) {
    outcomes_.clear();
    fired_.clear();
    if (play::needsGrabFirst(*model_, state_, action)) {
        return 0;
    }
    if (dice_) {
        playWithDice(action);
    } else {
        playEachCourse(action);
    }
    return outcomeCount();
}

void StateSpace::playEachCourse(const Action& action) {
    chance_.script().clear(); // Stopped may have cut the last play short.
    chance_.rewind();
    memo_.clear();
    turn_.goesOn = [this](const play::Arrival& arrival) { return isNewCourse(arrival); };
    int runaways = 0;
    for (std::size_t courses = 1;; ++courses, ++chanceWork_) {
        budget_->spend();
        wasCut_ = false;
        step(state_, action, chance_, turn_);
        if (turn_.outcome == play::Turn::Outcome::Runaway && !wasCut_ && ++runaways > maxRunaways) {
            throw task::Stopped{"A loop of rules that send the player on by chance, and change something on each "
                                "round, had too many courses to follow (maxRunaways)"};
        }
        keepOutcome();
        if (!chance_.advance()) {
            break;
        }
        if (courses >= maxOutcomesPerState && courses >= budget_->allow(maxOutcomes, StateTable::bytesEach(width()))) {
            throw task::Stopped{"One move had more outcomes than a search may hold (maxOutcomes, maxStates; let the "
                                "win depend on fewer things that move by chance)"};
        }
    }
    // The game takes back a turn that runs away. If only bad luck does that, it is one more outcome.
    if ((runaways > 0 || memo_.hasLoop()) && !outcomes_.empty()) {
        outcomes_.insert(outcomes_.end(), entered_.begin(), entered_.end());
    }
}

bool StateSpace::isNewCourse(const play::Arrival& arrival) {
    std::vector<VarId> written;
    std::ranges::transform(turn_.changes, std::back_inserter(written), &world::Change::variable);
    const bool worked = turn_.builtInSucceeded(); // The trail depends on it.
    wasCut_ = !memo_.admits(arrival, state_, std::move(written), chance_, {worked ? 1 : 0});
    if (wasCut_) {
        fired_.insert(fired_.end(), turn_.fired.begin(), turn_.fired.end());
    }
    return !wasCut_;
}

void StateSpace::playWithDice(const Action& action) {
    budget_->spend();
    dice::Rng::State words{};
    std::ranges::copy(PackedView(entered_).last(diceWords), words.begin());
    dice::Rng rng(words);
    play::DiceChance chance(*model_, rng);
    try {
        step(state_, action, chance, turn_);
    } catch (const dice::Error&) {
        state_.takeBack(turn_.changes); // The game refuses a turn whose roll cannot be made.
        return;
    }
    keepOutcome();
    if (!outcomes_.empty()) {
        std::ranges::copy(rng.getState(), std::span(outcomes_).last(diceWords).begin());
    }
}

/// Stores the result of the turn just played, unless it is a duplicate, and undoes the turn.
void StateSpace::keepOutcome() {
    if (!turn_.wasPlayed()) {
        return;
    }
    const std::uint32_t earlier = outcomeCount();
    outcomes_.insert(outcomes_.end(), entered_.begin(), entered_.end());
    const std::span<std::uint64_t> reached = std::span(outcomes_).last(width());
    for (const world::Change& change : turn_.changes) {
        fields_[change.variable].write(reached, state_.values()[change.variable]);
    }
    state_.takeBack(turn_.changes);
    fired_.insert(fired_.end(), turn_.fired.begin(), turn_.fired.end());
    for (std::uint32_t index = 0; index < std::min(earlier, maxOutcomesCompared); ++index) {
        if (std::ranges::equal(outcome(index), reached)) {
            outcomes_.resize(earlier * width());
            return;
        }
    }
}

std::vector<PackedState> StateSpace::follow(PackedView from, const Path& path) {
    std::vector<PackedState> states{{from.begin(), from.end()}};
    for (const Move& move : path) {
        enter(states.back());
        if (play(move.action) <= move.outcome) {
            break;
        }
        const PackedView next = outcome(move.outcome);
        states.emplace_back(next.begin(), next.end());
    }
    return states;
}

} // namespace zuul::detail::check::search
