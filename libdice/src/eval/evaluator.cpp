#include "eval/evaluator.hpp"

#include "pmf/accumulator.hpp"
#include "pmf/combine.hpp"

#include <dice/error.hpp>

#include <algorithm>

namespace dice::detail::eval {
namespace {

Natural weightOfTruth(Budget& budget, const Pmf& odds, bool truth) {
    budget.spend(50 + real(odds.size()) * real(10 + odds.weights.width()));
    return pmf::weightWhere(odds, [&](std::int64_t value) { return (value != 0) == truth; });
}

} // namespace

Evaluator::Evaluator(const Tree& tree, Budget& budget, pool::ExplosionCuts& cuts)
    : tree_(tree), budget_(budget), cuts_(cuts), analysis_(tree), nodes_(tree.nodes.size()),
      slots_(tree.slotNames.size()) {}

PmfPtr Evaluator::oddsOf(NodeId id) {
    if (analysis_.nodes[id].deterministic) {
        return pmf::constant(budget_, valueOf(id));
    }
    budget_.spend(caseCost + real(analysis_.nodes[id].names.size()));
    const Timestamp stamp = stampOf(analysis_.nodes[id].names);
    NodeState& state = nodes_[id];
    if (state.odds && state.stamp == stamp) {
        return state.odds;
    }
    state.odds = nullptr;
    PmfPtr odds = locatingFaults(id, [&] { return compute(id); });
    if (loops_ > 0) {
        state.odds = odds;
        state.stamp = stamp;
    }
    return odds;
}

PmfPtr Evaluator::compute(NodeId id) {
    const auto ofUnary = [&](const Unary& unary) {
        return pmf::mapped(budget_, *oddsOf(unary.operand),
                           [&](std::int64_t value) { return checked(unary.kind, value); });
    };
    const auto ofChain = [&](const Chain& chain) {
        PmfPtr result = oddsOf(chain.first);
        for (const Chain::Step& step : chain.steps) {
            const PmfPtr operand = oddsOf(step.operand);
            result = locatingFaults(step.operand, [&] { return pmf::combine(budget_, step.op, result, operand); });
        }
        return result;
    };
    return std::visit(Overloaded{ofUnary, ofChain, [&](const Name& name) { return slots_[name.slot].cases.odds; },
                                 [&](const Logic& logic) { return oddsOfLogic(logic); },
                                 [&](const If& fork) { return oddsOfIf(fork); },
                                 [&](const Let& let) { return oddsOfLet(let); },
                                 [&](const auto&) { return oddsOfPool(id); }},
                      tree_[id].form);
}

PmfPtr Evaluator::oddsOfLogic(const Logic& logic) {
    const bool goesOn = logic.kind == Logic::Kind::And;
    Natural undecided = 1;
    Natural total = 1;
    for (std::size_t i = 0; i < logic.operands.size() && undecided != 0; ++i) {
        const PmfPtr operand = oddsOf(logic.operands[i]);
        budget_.spend(2 * pmf::productCost(real(total.width()), real(operand->total.width())));
        undecided *= weightOfTruth(budget_, *operand, goesOn);
        total *= operand->total;
    }
    return pmf::bernoulli(budget_, goesOn ? undecided : total - undecided, total);
}

PmfPtr Evaluator::oddsOfIf(const If& fork) {
    const auto branch = [&](std::int64_t truth) { return oddsOf(truth != 0 ? fork.then : fork.otherwise); };
    if (analysis_.nodes[fork.condition].deterministic) {
        return branch(valueOf(fork.condition));
    }
    const PmfPtr condition = oddsOf(fork.condition);
    return overCases(*pmf::bernoulli(budget_, weightOfTruth(budget_, *condition, true), condition->total), branch);
}

std::int64_t Evaluator::valueOf(NodeId id) {
    if (const auto* number = tree_.as<Number>(id)) {
        return number->value;
    }
    if (const std::optional<std::int64_t>& fixed = nodes_[id].fixed) {
        return *fixed;
    }
    budget_.spend(8);
    return locatingFaults(id, [&] { return computeValue(id); });
}

std::int64_t Evaluator::computeValue(NodeId id) {
    const auto ofName = [&](const Name& name) {
        return slots_[name.slot].dice ? answerFromDice(id) : slots_[name.slot].value;
    };
    const auto ofChain = [&](const Chain& chain) {
        budget_.spend(3 * real(chain.steps.size()));
        std::int64_t result = valueOf(chain.first);
        for (const Chain::Step& step : chain.steps) {
            const std::int64_t operand = valueOf(step.operand);
            result = locatingFaults(step.operand, [&] { return checked(step.op, result, operand); });
        }
        return result;
    };
    const auto ofLogic = [&](const Logic& logic) -> std::int64_t {
        budget_.spend(2 * real(logic.operands.size()));
        const bool goesOn = logic.kind == Logic::Kind::And;
        const auto undecided = [&](NodeId operand) { return (valueOf(operand) != 0) == goesOn; };
        return std::ranges::all_of(logic.operands, undecided) == goesOn ? 1 : 0;
    };
    return std::visit(
        Overloaded{ofName, ofChain, ofLogic,
                   [&](const Unary& unary) { return checked(unary.kind, valueOf(unary.operand)); },
                   [&](const If& fork) { return valueOf(valueOf(fork.condition) != 0 ? fork.then : fork.otherwise); },
                   [&](const auto&) { return answerFromDice(id); }},
        tree_[id].form);
}

Evaluator::Timestamp Evaluator::stampOf(const std::vector<Slot>& names) const {
    Timestamp newest = 0;
    for (const Slot slot : names) {
        newest = std::max(newest, slots_[slot].stamp);
    }
    return newest;
}

PmfPtr Evaluator::overCases(const Pmf& cases, const std::function<PmfPtr(std::int64_t)>& body) {
    if (cases.size() == 1) {
        return body(cases.min());
    }
    if (loops_ >= notation::maxNesting) {
        throw LimitError("maxNesting", "the exact odds depend on more than maxNesting (" +
                                           std::to_string(notation::maxNesting) +
                                           ") rolled names at once; use fewer names, or simulate the roll");
    }
    pmf::Mixture mixture(budget_, cases.total);
    const Cost before = budget_.spent();
    ++loops_;
    // The highest value tends to cost the most, so starting there makes a refusal come sooner.
    for (std::size_t left = cases.size(); left-- > 0;) {
        mixture.add(cases.weights[left], *body(cases.values[left]));
        budget_.anticipate((budget_.spent() - before) * real(left) / real(cases.size() - left));
    }
    --loops_;
    return mixture.finish();
}

} // namespace dice::detail::eval
