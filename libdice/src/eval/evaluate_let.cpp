// The odds of a `let`. A named pool has too many rolls to condition on each. So all that the body asks of the pool is
// gathered into queries, and the body is evaluated once for each tuple of answers that can occur.
#include "eval/evaluator.hpp"

#include "pmf/accumulator.hpp"

#include <algorithm>
#include <iterator>

namespace dice::detail::eval {

PmfPtr Evaluator::oddsOfLet(const Let& let) {
    std::vector<Let::Binding> bindings;
    bindings.reserve(let.bindings.size());
    for (const bool early : {true, false}) {
        std::ranges::copy_if(let.bindings, std::back_inserter(bindings),
                             [&](const Let::Binding& binding) { return analysis_.slots[binding.slot].early == early; });
    }
    return overBindings(bindings, let.body, 1);
}

PmfPtr Evaluator::overBindings(std::span<const Let::Binding> bindings, NodeId body, double casesSoFar) {
    for (std::size_t next = 0; next < bindings.size(); ++next) {
        const Let::Binding& binding = bindings[next];
        const SlotInfo& info = analysis_.slots[binding.slot];
        const PmfPtr cases = casesOf(binding).odds;
        if (info.role == SlotInfo::Role::Inline) {
            continue;
        }
        if (cases->size() == 1) {
            bind(binding.slot, cases->min());
            continue;
        }
        // The counts of cases are sure to multiply only if this binding depends on no other name.
        const double allCases = info.names.empty() ? casesSoFar * real(cases->size()) : casesSoFar;
        budget_.require(allCases * caseCost);
        if (next + 1 < bindings.size() || !analysis_.nodes[body].deterministic) {
            return overCases(*cases, [&](std::int64_t value) {
                bind(binding.slot, value);
                return overBindings(bindings.subspan(next + 1), body, allCases);
            });
        }
        return pmf::mapped(budget_, *cases, [&](std::int64_t value) {
            bind(binding.slot, value);
            return valueOf(body);
        });
    }
    return oddsOf(body);
}

const Evaluator::Cases& Evaluator::casesOf(const Let::Binding& binding) {
    const SlotInfo& info = analysis_.slots[binding.slot];
    SlotState& slot = slots_[binding.slot];
    const Timestamp stamp = stampOf(info.names);
    budget_.spend(caseCost + real(info.names.size()));
    if (slot.cases.odds && slot.cases.stamp == stamp) {
        return slot.cases;
    }
    slot.cases = {};
    slot.stamp = ++clock_;
    slot.cases = locatingFaults(binding.value, [&]() -> Cases {
        switch (info.role) {
        case SlotInfo::Role::Pool:
            return info.askedInAdvance ? askInAdvance(binding) : listDice(binding);
        case SlotInfo::Role::Alias:
            return listDice(binding);
        default:
            return {oddsOf(binding.value)};
        }
    });
    slot.cases.stamp = stamp;
    return slot.cases;
}

Evaluator::Cases Evaluator::askInAdvance(const Let::Binding& binding) {
    const int loops = loops_;
    try {
        const std::vector<Use>& uses = analysis_.slots[binding.slot].uses;
        Cases cases{.queryOfUse = std::vector<std::size_t>(uses.size())};
        std::vector<Query> queries;
        for (std::size_t use = 0; use < uses.size(); ++use) {
            if (uses[use].followUp) {
                continue;
            }
            budget_.spend(10 * real(queries.size()));
            Query query = queryOf(uses[use]);
            cases.queryOfUse[use] = static_cast<std::size_t>(std::ranges::find(queries, query) - queries.begin());
            if (cases.queryOfUse[use] == queries.size()) {
                queries.push_back(std::move(query));
            }
        }
        std::size_t asked = queries.size();
        for (std::size_t use = 0; use < uses.size(); ++use) {
            cases.queryOfUse[use] = uses[use].followUp ? asked++ : cases.queryOfUse[use];
        }
        cases.codes.emplace(budget_, asked);
        cases.odds = asked > queries.size() ? askFollowUps(binding, queries, cases)
                                            : askPool(binding.value, queries, *cases.codes);
        return cases;
    } catch (const FaultError&) {
        // The faulty query may lie in a branch that is never taken. With the dice listed, it is asked only if reached.
        loops_ = loops;
        return listDice(binding);
    }
}

/// For uses whose parameters depend on the answers to the `first` queries. Each full list of queries that can arise is
/// put to the pool, and the result is conditioned on the first answers being ones that lead to that list.
PmfPtr Evaluator::askFollowUps(const Let::Binding& binding, const std::vector<Query>& first, Cases& cases) {
    const std::vector<Use>& uses = analysis_.slots[binding.slot].uses;
    std::vector<std::vector<Query>> lists;
    const auto listFor = [&](const AnswerCodes& codes, std::int64_t answers) {
        budget_.spend(10 * caseCost * real(uses.size()) + caseCost * real(lists.size()));
        for (std::size_t use = 0; use < uses.size(); ++use) {
            if (!uses[use].followUp) {
                nodes_[uses[use].node].fixed = codes.decode(answers, cases.queryOfUse[use]);
            }
        }
        std::vector<Query> list = first;
        for (const Use& use : uses) {
            if (use.followUp) {
                list.push_back(queryOf(use));
            }
        }
        const std::int64_t place = std::ranges::find(lists, list) - lists.begin();
        if (place == std::ssize(lists)) {
            lists.push_back(std::move(list));
        }
        return place;
    };
    AnswerCodes firstCodes(budget_, first.size());
    const PmfPtr whichList = pmf::mapped(budget_, *askPool(binding.value, first, firstCodes),
                                         [&](std::int64_t answers) { return listFor(firstCodes, answers); });
    return overCases(*whichList, [&](std::int64_t list) {
        const PmfPtr all = askPool(binding.value, lists[static_cast<std::size_t>(list)], *cases.codes);
        return pmf::conditioned(budget_, *all,
                                [&](std::int64_t answers) { return listFor(*cases.codes, answers) == list; });
    });
}

Query Evaluator::queryOf(const Use& use) {
    Query query = queryOf(use.node);
    for (const NodeId pool : use.pools) {
        query.filter.append(filterOf(pool));
    }
    return query;
}

Evaluator::Cases Evaluator::listDice(const Let::Binding& binding) {
    Cases cases{.codes = AnswerCodes(budget_, 1), .listed = true};
    const NamedPool* named = namedPoolOf(tree_, binding.value);
    if (named == nullptr) {
        cases.odds = askPool(binding.value, {{.kind = Query::Kind::Dice}}, *cases.codes);
        return cases;
    }
    const std::optional<std::vector<EqualDice>>& dice = slots_[named->slot].dice;
    cases.listed = dice.has_value(); // if not, the source pool has answered this alias's uses already
    cases.odds = overParameters(parametersOf(tree_, binding.value), 1, [&] {
        std::int64_t list = AnswerCodes::noDice;
        for (const EqualDice& set : pool::filtered(filterOf(binding.value), dice.value_or(std::vector<EqualDice>{}))) {
            list = cases.codes->extend(list, set);
        }
        return pmf::constant(budget_, list);
    });
    return cases;
}

PmfPtr Evaluator::askPool(NodeId pool, const std::vector<Query>& queries, AnswerCodes& codes) {
    return overParameters(parametersOf(tree_, pool), 1,
                          [&] { return pool::answerQueries(budget_, cuts_, specOf(pool), queries, codes); });
}

void Evaluator::bind(Slot slot, std::int64_t value) {
    SlotState& state = slots_[slot];
    const std::vector<Use>& uses = analysis_.slots[slot].uses;
    budget_.spend(caseCost + 2 * real(uses.size()));
    state.stamp = ++clock_;
    state.value = value;
    state.dice.reset();
    if (state.cases.listed) {
        state.dice = state.cases.codes->dice(value);
        budget_.spend(20 * real(state.dice->size()));
    }
    for (std::size_t use = 0; state.cases.codes && use < uses.size(); ++use) {
        std::optional<std::int64_t>& fixed = nodes_[uses[use].node].fixed;
        fixed.reset();
        if (!state.cases.listed) {
            fixed = state.cases.codes->decode(value, state.cases.queryOfUse[use]);
        }
    }
}

} // namespace dice::detail::eval
