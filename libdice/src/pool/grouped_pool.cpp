#include "pool/grouped_pool.hpp"

#include <algorithm>

namespace dice::detail::pool {

std::vector<std::int64_t> GroupedPool::mostDice() const {
    std::vector<std::int64_t> most(groups.size());
    for (std::size_t composition = 0; composition < size(); ++composition) {
        std::ranges::transform(most, (*this)[composition], most.begin(), std::ranges::max);
    }
    return most;
}

std::int64_t diceIn(Key composition) {
    std::int64_t dice = 0;
    for (const std::int64_t count : composition) {
        dice = checked(Operator::Add, dice, count);
    }
    return dice;
}

std::size_t findOrAddGroup(Budget& budget, std::vector<Group>& groups, const Group& group) {
    budget.spend(5 * real(groups.size()) + real(group.values->size()));
    const auto found = std::ranges::find_if(
        groups, [&](const Group& other) { return other.kind == group.kind && *other.values == *group.values; });
    const auto place = static_cast<std::size_t>(found - groups.begin());
    if (found == groups.end()) {
        groups.push_back(group);
    }
    return place;
}

GroupedPool fixedPool(Budget& budget, std::vector<Group> groups, Key counts) {
    GroupedPool pool{std::move(groups), KeyInterner(budget, counts.size()), pmf::constant(budget, 0)};
    pool.compositions.insert(counts);
    return pool;
}

GroupedPool simplified(Budget& budget, const GroupedPool& pool) {
    const std::vector<std::int64_t> most = pool.mostDice();
    std::vector<Group> groups;
    std::vector<std::size_t> places(most.size());
    for (std::size_t group = 0; group < most.size(); ++group) {
        if (most[group] > 0) {
            places[group] = findOrAddGroup(budget, groups, pool.groups[group]);
        }
    }
    KeyInterner counts(budget, groups.size());
    std::vector<std::int64_t> composition;
    PmfPtr odds = pmf::mapped(budget, *pool.odds, [&](std::int64_t number) {
        budget.spend(counts.insertCost() + 3 * real(most.size()));
        composition.assign(groups.size(), 0);
        const Key before = pool.compositions[static_cast<std::size_t>(number)];
        for (std::size_t group = 0; group < before.size(); ++group) {
            if (before[group] > 0) {
                composition[places[group]] = checked(Operator::Add, composition[places[group]], before[group]);
            }
        }
        return counts.insert(composition);
    });
    return {std::move(groups), std::move(counts), std::move(odds)};
}

GroupedPool concatenated(Budget& budget, const GroupedPool& left, const GroupedPool& right) {
    std::vector<Group> groups = left.groups;
    groups.insert(groups.end(), right.groups.begin(), right.groups.end());
    KeyInterner counts(budget, groups.size());
    const double pairs = real(left.size()) * real(right.size());
    const Cost each =
        2 * counts.insertCost() + pmf::productCost(real(left.odds->total.width()), real(right.odds->total.width()));
    budget.require(pairs * each, pmf::pmfBytes(pairs, real(groups.size())));
    pmf::Accumulator accumulator(budget, left.odds->total * right.odds->total);
    std::vector<std::int64_t> composition(groups.size());
    for (std::size_t i = 0; i < left.size(); ++i) {
        const auto rest = std::ranges::copy(left[i], composition.begin()).out;
        for (std::size_t j = 0; j < right.size(); ++j) {
            budget.spend(each);
            std::ranges::copy(right[j], rest);
            const auto number = counts.insert(composition);
            pmf::addProduct(accumulator[number], left.odds->weights[i], right.odds->weights[j]);
        }
    }
    return {std::move(groups), std::move(counts), accumulator.finish()};
}

} // namespace dice::detail::pool
