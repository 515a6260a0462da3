#include "check/relaxed/conjuncts.hpp"

namespace zuul::detail::check::relaxed {
namespace {

/// Whether the two are written alike, and leave nothing to chance.
bool areSame(const Condition& first, const Condition& second) {
    return first.kind == second.kind && first.subject == second.subject && first.comparison == second.comparison &&
           first.value == second.value && first.kind != Condition::Kind::Roll &&
           first.kind != Condition::Kind::Relation && std::ranges::equal(first.parts, second.parts, areSame);
}

/// A comparison changes its result only at its number, so the numbers of the two and their neighbours show all cases.
std::optional<bool> decideComparison(const Condition& test, const Condition& given, bool givenHolds) {
    std::array<bool, 2> canBe{};
    for (const std::int64_t middle : {test.value, given.value}) {
        for (const std::int64_t value : {middle - 1, middle, middle + 1}) {
            if (world::compare(value, given.comparison, given.value) == givenHolds) {
                canBe.at(world::compare(value, test.comparison, test.value) ? 1 : 0) = true;
            }
        }
    }
    return canBe[0] == canBe[1] ? std::nullopt : std::optional(canBe[1]);
}

std::optional<bool> decideBy(const Condition& test, const Condition& given, bool givenHolds) {
    if (given.kind == Condition::Kind::Not) {
        return decideBy(test, given.parts.front(), !givenHolds);
    }
    if (test.kind == Condition::Kind::Not) {
        const std::optional<bool> inner = decideBy(test.parts.front(), given, givenHolds);
        return inner ? std::optional(!*inner) : std::nullopt;
    }
    if (test.kind == Condition::Kind::Compare && given.kind == test.kind && given.subject == test.subject) {
        return decideComparison(test, given, givenHolds);
    }
    return areSame(test, given) ? std::optional(givenHolds) : std::nullopt;
}

} // namespace

Conjuncts listConjuncts(const Condition& condition) {
    if (condition.kind != Condition::Kind::And) {
        return {&condition};
    }
    Conjuncts conjuncts;
    for (const Condition& part : condition.parts) {
        std::ranges::copy(listConjuncts(part), std::back_inserter(conjuncts));
    }
    return conjuncts;
}

std::optional<bool> decide(const Condition& test, const Conjuncts& givens) {
    for (const Condition* given : givens) {
        if (const std::optional<bool> truth = decideBy(test, *given, true)) {
            return truth;
        }
    }
    return std::nullopt;
}

ThingId thingHeldBy(const Model& model, const Condition& test) {
    if (test.kind == Condition::Kind::Or) {
        return thingHeldBy(model, test.parts.front());
    }
    const bool isHolding = test.kind == Condition::Kind::Compare && test.comparison == world::Comparison::Equal &&
                           model.variables[test.subject].kind == Variable::Kind::Location && isHeld(test.value);
    return isHolding ? model.variables[test.subject].owner : none;
}

} // namespace zuul::detail::check::relaxed
