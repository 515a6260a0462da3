#include "world/arithmetic.hpp"

namespace zuul::detail::world {
namespace {

Value bounded(std::int64_t number) {
    return static_cast<Value>(std::clamp<std::int64_t>(number, -largestNumber, largestNumber));
}

std::int64_t operate(std::int64_t left, Amount::Operation operation, std::int64_t right) {
    switch (operation) {
    case Amount::Operation::Add:
        return left + right;
    case Amount::Operation::Subtract:
        return left - right;
    case Amount::Operation::Multiply:
        return left * right;
    case Amount::Operation::Divide:
        break;
    }
    return (left / right) - (left % right < 0 ? 1 : 0);
}

Value countShownIn(const Model& model, const State& state, Place place) {
    if (state.watcher() != nullptr) {
        return static_cast<Value>(state.watcher()->guess(model.things.size() + 1));
    }
    Value count = 0;
    for (const Place each : {place, place == inHand ? worn : nowhere}) {
        for (const ThingId thing : state.contents(each)) {
            count += model.things[thing].scenery ? 0 : 1;
        }
    }
    return count;
}

/// Stops as soon as the remaining tests cannot change the answer, so that the checker sees few reads.
bool tallyHolds(const Model& model, const State& state, const Amount& tally, const Condition& relation) {
    const auto fits = [&](Value count) { return compare(count, relation.comparison, relation.value); };
    Value least = 0;
    auto most = static_cast<Value>(tally.tests.size());
    for (const Condition& test : tally.tests) {
        if (fits(least) == fits(most) && fits(least) == fits(std::clamp(relation.value, least, most))) {
            break;
        }
        holds(model, state, test) ? ++least : --most;
    }
    return fits(least);
}

} // namespace

Value evaluate(const Model& model, const State& state, const Amount& amount, Chance* chance) {
    switch (amount.kind) {
    case Amount::Kind::Number:
        return amount.value;
    case Amount::Kind::Counter:
        return state.get(amount.subject);
    case Amount::Kind::Roll:
        return chance != nullptr ? bounded(chance->total(amount.subject)) : 0;
    case Amount::Kind::CountIn:
        return countShownIn(model, state, amount.value);
    case Amount::Kind::CountHere:
        return countShownIn(model, state, inRoom(state.room()));
    case Amount::Kind::Tally:
        return static_cast<Value>(
            std::ranges::count_if(amount.tests, [&](const Condition& test) { return holds(model, state, test); }));
    case Amount::Kind::Chain:
        break;
    }
    Value result = 0;
    for (const Amount& part : amount.parts) {
        result = bounded(operate(result, part.operation, evaluate(model, state, part, chance)));
    }
    return result;
}

bool comparisonHolds(const Model& model, const State& state, const Condition& condition, Chance* chance) {
    if (condition.kind == Condition::Kind::Roll) {
        const RollTest& roll = model.rolls[condition.subject];
        if (chance == nullptr || roll.against == none) {
            return chance != nullptr && chance->passes(condition.subject);
        }
        return chance->reaches(condition.subject, roll.comparison,
                               evaluate(model, state, model.amounts[roll.against], chance));
    }
    const Amount& amount = model.amounts[condition.subject];
    if (amount.kind == Amount::Kind::Tally) {
        return tallyHolds(model, state, amount, condition);
    }
    if (state.watcher() != nullptr && anyPartOf(amount, [](const Amount& part) { return part.countsPlace(); })) {
        return state.watcher()->guess(2) == 0;
    }
    return (chance != nullptr || !hasRoll(model, condition)) &&
           compare(evaluate(model, state, amount, chance), condition.comparison, condition.value);
}

} // namespace zuul::detail::world
