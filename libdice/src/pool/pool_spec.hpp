// What this folder is asked about: the dice of a pool and their modifiers, with every number known.
#pragma once

#include "pool/redraw.hpp"

#include <algorithm>

namespace dice::detail::pool {

/// A pool's modifiers in written order: keeps and clamps, a redraw, more keeps and clamps, and so on.
struct Modifiers {
    struct Stage {
        std::vector<Filter> filters; ///< one for each modifier, since their order breaks ties between kinds
        Redraw redraw;
    };
    std::vector<Stage> stages;
    std::vector<Filter> filters; ///< after the last redraw

    [[nodiscard]] bool empty() const { return stages.empty() && filters.empty(); }
    [[nodiscard]] bool addsDice() const { return std::ranges::any_of(stages, &Redraw::addsDice, &Stage::redraw); }
    void append(const Modifiers& later);
};

/// Dice of one kind, with modifiers of their own.
struct TermSpec {
    PmfPtr die; ///< null if the count is 0
    std::int64_t count;
    Modifiers modifiers{};
};

/// The dice of all terms together, with modifiers that apply after each term's own.
struct PoolSpec {
    std::vector<TermSpec> terms;
    Modifiers modifiers;
};

/// The filters as one.
Filter composed(std::span<const Filter> filters);

/// Applies the modifiers up to the last redraw. The filters after that are ignored: they belong in the queries.
GroupedPool expand(Budget& budget, ExplosionCuts& cuts, const PoolSpec& spec);
/// The same for a pool of one die of the kind `kind`, which has been rolled already and shows `value`.
GroupedPool expandRolledDie(Budget& budget, ExplosionCuts& cuts, const PmfPtr& kind, std::int64_t value,
                            const Modifiers& modifiers);

/// The entry to this folder, in planner.cpp: the joint odds of the queries' answers, as codes in `codes`, by the
/// cheapest method that applies. Throws FaultError, LimitError or Cancelled.
PmfPtr answerQueries(Budget& budget, ExplosionCuts& cuts, PoolSpec spec, std::vector<Query> queries,
                     AnswerCodes& codes);

} // namespace dice::detail::pool
