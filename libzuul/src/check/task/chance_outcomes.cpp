#include "check/task/chance_outcomes.hpp"

#include <dice/distribution.hpp>

namespace zuul::detail::check::task {
namespace {

constexpr int trialRolls = 200;
constexpr int deepExplosion = 100;
constexpr std::uint64_t maxRollWork = 500'000'000;

void noteTotal(const world::RollTest& test, std::int64_t total, RollOutcomes& outcomes) {
    if (test.target) {
        (world::compare(total, test.comparison, *test.target) ? outcomes.passes : outcomes.fails) = true;
    } else {
        outcomes.passes = true;
        outcomes.totals.push_back(total);
    }
}

/// Most rolls show both outcomes within a few trials. The others, and those without a target, need their exact
/// distribution.
RollOutcomes findRollOutcomes(const world::RollTest& test, Budget& budget) {
    RollOutcomes outcomes;
    const auto isSettled = [&] { return outcomes.passes && outcomes.fails; };
    dice::OddsOptions options{.maxWork = maxRollWork};
    options.progress = [&](double) {
        budget.begin("working out the dice");
        return true;
    };
    try {
        dice::Rng rng(1);
        for (int trial = 0; trial < trialRolls && !isSettled(); ++trial) {
            noteTotal(test, test.dice.rollTotal(rng), outcomes);
            budget.spend();
        }
        for (; !isSettled(); options.depth = deepExplosion) {
            const dice::Distribution odds = dice::distribution(test.dice, options);
            for (const std::int64_t total : odds.getValues()) {
                noteTotal(test, total, outcomes);
            }
            if (!odds.getCut()) {
                break;
            }
            if ((options.depth || !test.target) && !isSettled()) {
                outcomes.doubt = "its dice can explode without end";
                break;
            }
        }
    } catch (const dice::Error& error) {
        outcomes.doubt = error.what();
    }
    world::sortUnique(outcomes.totals);
    return outcomes;
}

} // namespace

ChanceOutcomes findChanceOutcomes(const Model& model, Budget& budget) {
    ChanceOutcomes rolls;
    rolls.reserve(model.rolls.size());
    for (const world::RollTest& test : model.rolls) {
        rolls.push_back(findRollOutcomes(test, budget));
    }
    return rolls;
}

bool mayEndAt(const Model& model, const State& state, const ChanceOutcomes& rolls) {
    return std::ranges::any_of(model.endings, [&](const Ending& ending) {
        ScriptedChance chance(rolls);
        while (!world::holds(model, state, ending.when, &chance)) {
            if (!chance.advance()) {
                return false;
            }
        }
        return true;
    });
}

bool ScriptedChance::passes(RollId roll) {
    const RollOutcomes& outcomes = (*rolls_)[roll];
    return outcomes.passes && (!outcomes.fails || pick(2) == 0);
}

std::int64_t ScriptedChance::total(RollId roll) {
    const std::vector<std::int64_t>& totals = (*rolls_)[roll].totals;
    return totals.empty() ? 0 : totals[totals.size() == 1 ? 0 : pick(totals.size())];
}

bool ScriptedChance::reaches(RollId roll, world::Comparison comparison, Value target) {
    const std::vector<std::int64_t>& totals = (*rolls_)[roll].totals;
    if (totals.empty()) {
        return false;
    }
    // The least total, the greatest and the target itself give every result that any total gives.
    const auto fits = [&](std::int64_t total) { return world::compare(total, comparison, target); };
    const bool result = fits(totals.front());
    const bool varies =
        fits(totals.back()) != result || (fits(target) != result && std::ranges::binary_search(totals, target));
    return varies ? pick(2) == 0 : result;
}

std::size_t ScriptedChance::pick(std::size_t count) {
    if (next_ == script_.size()) {
        script_.push_back({0, count});
    }
    return script_[next_++].index;
}

bool ScriptedChance::advance() {
    rewind();
    while (!script_.empty() && ++script_.back().index == script_.back().count) {
        script_.pop_back();
    }
    return !script_.empty();
}

} // namespace zuul::detail::check::task
