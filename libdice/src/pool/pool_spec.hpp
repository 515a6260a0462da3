// A pool in which every number is known.
#pragma once

#include "pool/redraw.hpp"

namespace dice::detail::pool {

/// A pool's modifiers in written order: keeps and clamps, a redraw, more keeps and clamps, and so on.
struct Modifiers {
    struct Stage {
        std::vector<Filter> filters; ///< one for each modifier, as their order decides ties between kinds
        Redraw redraw;
    };
    std::vector<Stage> stages;
    std::vector<Filter> filters; ///< after the last redraw

    [[nodiscard]] bool empty() const { return stages.empty() && filters.empty(); }
    void append(const Modifiers& later);
};

/// Dice of one kind, with modifiers of their own.
struct TermSpec {
    PmfPtr die; ///< null if the count is 0
    std::int64_t count;
    Modifiers modifiers{};
};

struct PoolSpec {
    std::vector<TermSpec> terms;
    Modifiers modifiers;
};

/// The filters as one.
Filter composed(std::span<const Filter> filters);

/// The pool after its last redraw. The filters that follow that are left to the questions.
GroupedPool expand(Budget& budget, ExplosionCuts& cuts, const PoolSpec& spec);
/// The same for one die of a kind that has been rolled already, and shows `value`.
GroupedPool expandRolledDie(Budget& budget, ExplosionCuts& cuts, const PmfPtr& kind, std::int64_t value,
                            const Modifiers& modifiers);

} // namespace dice::detail::pool
