// The choice of method. The dynamic programme over faces (face_dp.cpp) answers anything. A faster method is used if
//  - the dice score independently after the last keep or drop (independent_scores.cpp),
//  - the highest or lowest few of identical dice are summed (order_statistics.cpp),
//  - a few dice are dropped from one end of a large exploding pool (dropped_extremes.cpp), or
//  - fair dice are asked only for their largest sets (largest_sets.cpp).
#include "pool/pool_spec.hpp"

#include "pmf/combine.hpp"
#include "pool/methods.hpp"

#include <algorithm>
#include <utility>

namespace dice::detail::pool {
namespace {

/// With no more faces than this, the dynamic programme has so few states that it beats `largestSets`.
constexpr std::size_t fewFaces = 3;

/// The number of stages up to and including the last that keeps or drops, or 0 if none does.
std::size_t selectingStages(const Modifiers& modifiers) {
    std::size_t stages = modifiers.stages.size();
    while (stages > 0 && composed(modifiers.stages[stages - 1].filters).selections.empty()) {
        --stages;
    }
    return stages;
}

bool hasPoolWideRedraw(const Modifiers& modifiers) {
    return std::ranges::any_of(modifiers.stages, &Redraw::isPoolWide, &Modifiers::Stage::redraw);
}

/// Answers one additive query that has no keep or drop of its own. Null if a keep or drop spans several terms, or a
/// redraw spans several dice.
PmfPtr scoreTerms(Budget& budget, ExplosionCuts& cuts, PoolSpec& spec, const Query& query, AnswerCodes& codes) {
    if (hasPoolWideRedraw(spec.modifiers)) {
        return nullptr;
    }
    const std::size_t selecting = selectingStages(spec.modifiers);
    if (spec.terms.size() == 1) {
        return selecting == 0 ? scoreEach(budget, cuts, spec, query)
                              : scoreKept(budget, cuts, spec, selecting - 1, query);
    }
    if (selecting > 0) {
        return nullptr;
    }
    PmfPtr total = pmf::constant(budget, 0);
    for (TermSpec& term : spec.terms) {
        total = pmf::convolve(budget, total,
                              answerQueries(budget, cuts, {{std::move(term)}, spec.modifiers}, {query}, codes));
    }
    return total;
}

/// One sub-pool for each term, if the terms are independent and some of them explode. Otherwise one for the whole pool.
std::vector<GroupedPool> expandSubPools(Budget& budget, ExplosionCuts& cuts, const PoolSpec& spec) {
    const bool explodes =
        spec.modifiers.addsDice() || std::ranges::any_of(spec.terms, &Modifiers::addsDice, &TermSpec::modifiers);
    std::vector<GroupedPool> subPools;
    if (spec.terms.size() < 2 || !explodes || selectingStages(spec.modifiers) > 0 ||
        hasPoolWideRedraw(spec.modifiers)) {
        subPools.push_back(expand(budget, cuts, spec));
        return subPools;
    }
    for (const TermSpec& term : spec.terms) {
        subPools.push_back(expand(budget, cuts, {{term}, spec.modifiers}));
    }
    return subPools;
}

/// Answers by a fast method for a fixed number of identical dice, or returns null if none applies.
PmfPtr answerIdenticalDice(Budget& budget, const PmfPtr& die, std::int64_t count, std::span<const Query> queries,
                           AnswerCodes& codes) {
    const auto plainMatches = [](const Query& query) {
        return query.kind == Query::Kind::Matches && query.filter == Filter{};
    };
    if (die->size() > fewFaces && die->total == die->size() && std::ranges::all_of(queries, plainMatches)) {
        return largestSets(budget, die->size(), static_cast<std::size_t>(count), queries, codes);
    }
    if (queries.size() != 1 || !queries[0].additive()) {
        return nullptr;
    }
    const RankWindow window = queries[0].filter.window(count);
    if (window.kept == count) {
        return pmf::convolutionPower(budget, scoresOf(budget, die, queries[0]), count);
    }
    if (queries[0].kind != Query::Kind::Sum || window.kept == 0 || (window.above > 0 && window.below > 0)) {
        return nullptr;
    }
    const PmfPtr clamped = scoresOf(budget, die, queries[0]);
    return sumOfExtremes(budget, *clamped, window, faceDpCost(*clamped, count, window.kept));
}

} // namespace

PmfPtr answerQueries(Budget& budget, ExplosionCuts& cuts, PoolSpec spec, std::vector<Query> queries,
                     AnswerCodes& codes) {
    std::erase_if(spec.terms, [](const TermSpec& term) { return term.count == 0; });
    if (spec.terms.size() == 1 && !spec.terms[0].modifiers.empty()) {
        spec.terms[0].modifiers.append(spec.modifiers);
        spec.modifiers = std::exchange(spec.terms[0].modifiers, {});
    }
    const Filter last = composed(std::exchange(spec.modifiers.filters, {}));
    for (Query& query : queries) {
        Filter filter = last;
        filter.append(query.filter);
        query.filter = std::move(filter);
    }
    if (queries.size() == 1 && queries[0].additive() && queries[0].filter.selections.empty()) {
        if (PmfPtr odds = scoreTerms(budget, cuts, spec, queries[0], codes)) {
            return odds;
        }
    }
    if (queries.size() == 1) {
        if (PmfPtr odds = scoreAfterDrops(budget, cuts, spec, queries[0], When::Cheaper)) {
            return odds;
        }
    }
    std::vector<GroupedPool> subPools = expandSubPools(budget, cuts, spec);
    const GroupedPool& pool = subPools[0];
    if (subPools.size() == 1 && pool.size() == 1 && pool.groups.size() == 1) {
        if (PmfPtr odds = answerIdenticalDice(budget, pool.groups[0].values, pool[0][0], queries, codes)) {
            return odds;
        }
    }
    return faceDp(budget, std::move(subPools), queries, codes);
}

} // namespace dice::detail::pool
