#include "pool/sub_pools.hpp"

#include <algorithm>
#include <functional>
#include <limits>

namespace dice::detail::pool {
namespace {

/// How the queries' rank windows change as a pool gains dice.
struct WindowGrowth {
    explicit WindowGrowth(std::span<const Query> queries) {
        constexpr std::int64_t beyondAnyPool = std::int64_t{1} << 60U;
        for (const Query& query : queries) {
            std::int64_t named = 1;
            for (const Selection& selection : query.filter.selections) {
                named = std::min(named + std::min(selection.count, beyondAnyPool), beyondAnyPool);
            }
            const RankWindow window = query.filter.window(named);
            const RankWindow larger = query.filter.window(named + 1);
            steadyFrom = std::max(steadyFrom, named);
            keepsFew = keepsFew && larger.kept == window.kept;
            if (larger.below == window.below) {
                bottom = std::max(bottom, window.below + (larger.kept == window.kept ? window.kept : 0));
            }
        }
    }

    std::int64_t steadyFrom = 0; ///< From this size on, each further die adds to the same part of each window.
    std::int64_t bottom = 0;     ///< How many of the lowest dice some query picks out by rank from below.
    bool keepsFew = true;        ///< Every query keeps a bounded number of dice.
};

std::int64_t highestValue(const GroupedPool& pool) {
    std::int64_t highest = std::numeric_limits<std::int64_t>::min();
    for (const Group& group : pool.groups) {
        highest = std::max(highest, group.values->max());
    }
    return highest;
}

/// Caps each group of one face at `most` dice. Queries that keep only a few dice cannot tell that from more.
void capEqualDice(Budget& budget, GroupedPool& pool, std::int64_t most) {
    KeyInterner counts(budget, pool.groups.size());
    std::vector<std::int64_t> composition(pool.groups.size());
    pool.odds = pmf::mapped(budget, *pool.odds, [&](std::int64_t number) {
        budget.spend(2 * counts.insertCost());
        const Key before = pool.compositions[static_cast<std::size_t>(number)];
        for (std::size_t group = 0; group < composition.size(); ++group) {
            composition[group] = pool.groups[group].values->size() == 1 ? std::min(before[group], most) : before[group];
        }
        return counts.insert(composition);
    });
    pool.compositions = std::move(counts);
}

} // namespace

std::int64_t fewestDice(const GroupedPool& pool) {
    std::int64_t fewest = diceIn(pool[0]);
    for (std::size_t composition = 1; composition < pool.size(); ++composition) {
        fewest = std::min(fewest, diceIn(pool[composition]));
    }
    return fewest;
}

std::vector<GroupedPool> orderSubPools(Budget& budget, std::vector<GroupedPool> subPools,
                                       std::span<const Query> queries) {
    const WindowGrowth growth(queries);
    const auto trim = [&](GroupedPool& subPool) {
        if (growth.keepsFew && subPool.size() > 1) {
            capEqualDice(budget, subPool, growth.steadyFrom);
        }
    };
    std::int64_t fewest = 0;
    for (GroupedPool& subPool : subPools) {
        trim(subPool);
        fewest = checked(Operator::Add, fewest, fewestDice(subPool));
        for (Group& group : subPool.groups) {
            group.kind = 0;
        }
    }
    std::ranges::stable_sort(subPools, std::greater{}, highestValue);
    // Adding a sub-pool late relies on StateModel::enlarge, which is right only for pools of `steadyFrom` dice or more.
    for (std::size_t i = subPools.size(); i-- > 1;) {
        if (fewest < growth.steadyFrom || subPools[i].groups.empty() ||
            highestValue(subPools[i]) == highestValue(subPools[i - 1])) {
            subPools[i - 1] = simplified(budget, concatenated(budget, subPools[i - 1], subPools[i]));
            trim(subPools[i - 1]);
            subPools.erase(subPools.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
    return subPools;
}

std::optional<std::size_t> subPoolToSplit(std::span<const GroupedPool> subPools, std::span<const Query> queries) {
    const std::int64_t bottom = WindowGrowth(queries).bottom;
    std::int64_t waiting = 0;
    for (std::size_t i = subPools.size(); i-- > 1;) {
        const std::int64_t fewest = fewestDice(subPools[i]);
        waiting += fewest;
        for (std::size_t composition = 0; waiting <= bottom && composition < subPools[i].size(); ++composition) {
            if (diceIn(subPools[i][composition]) > fewest) {
                return i;
            }
        }
    }
    return std::nullopt;
}

GroupedPool outlineOf(Budget& budget, std::span<const GroupedPool> subPools) {
    std::vector<Group> groups;
    std::int64_t fewest = 0;
    std::int64_t most = 0;
    for (const GroupedPool& subPool : subPools) {
        groups.insert(groups.end(), subPool.groups.begin(), subPool.groups.end());
        fewest = checked(Operator::Add, fewest, fewestDice(subPool));
        most = checked(Operator::Add, most, diceIn(subPool.mostDice()));
    }
    std::vector<std::int64_t> composition(groups.size());
    GroupedPool outline{std::move(groups), KeyInterner(budget, composition.size()), nullptr};
    for (const std::int64_t size : {fewest, most}) {
        composition[0] = size;
        outline.compositions.insert(composition);
    }
    outline.odds = pmf::bernoulli(budget, fewest == most ? 0 : 1, 2);
    return outline;
}

} // namespace dice::detail::pool
