// A redraw is a modifier that acts on each die that matches a trigger. A reroll or an explosion rolls a fresh die for
// it, a plain one of the same kind. Most redraws see one die at a time; those that do not are in pick.cpp.
#pragma once

#include "pool/grouped_pool.hpp"

#include <dice/distribution.hpp>

namespace dice::detail::pool {

/// A test of a die's value, against a number or against the lowest or highest face that such a die has.
struct Trigger {
    enum class Operand { Number, LowestFace, HighestFace };
    ValueTest test;
    Operand operand = Operand::Number;
};

struct Redraw {
    enum class Kind {
        RerollOnce, ///< `ro`
        Reroll,     ///< `r`
        Add,        ///< `!`
        Compound,   ///< `!!`
        Penetrate,  ///< `!p`
        AddOnce,    ///< `explode(...)`
        Keep,       ///< `keep(...)`
        Drop,       ///< `drop(...)`
    };
    Kind kind;
    std::vector<Trigger> triggers{};
    std::int64_t highest = 0; ///< So many of the highest dice match too, and likewise for the lowest.
    std::int64_t lowest = 0;
    std::optional<std::int64_t> most{}; ///< The most fresh dice for the whole pool, whose dice must be of one kind.

    [[nodiscard]] bool ranks() const { return highest > 0 || lowest > 0; }
    /// Whether fresh dice explode in turn while they are among the highest or the lowest.
    [[nodiscard]] bool explodesByRank() const { return ranks() && kind == Kind::Add; }
    /// Whether one die's fate depends on another's.
    [[nodiscard]] bool isPoolWide() const { return ranks() || most; }
    /// Whether it is work for `picked`.
    [[nodiscard]] bool isPick() const { return isPoolWide() || kind >= Kind::AddOnce; }
    [[nodiscard]] bool matches(std::int64_t value, const Pmf& fresh) const;
    [[nodiscard]] bool addsDice() const { return kind == Kind::Add || kind == Kind::Penetrate; }
};

/// An explosion can go on for ever, so its odds are cut off at some depth. This chooses each depth, unless one is
/// given, and remembers the cut that is likeliest to be reached.
class ExplosionCuts {
public:
    explicit ExplosionCuts(std::optional<int> depth) : depth_(depth) {}

    /// The depth for a die that explodes with the chance `first`, if each fresh die explodes with the chance `again`.
    std::int64_t depthFor(Budget& budget, const mpq_class& first, const mpq_class& again);
    [[nodiscard]] const std::optional<ExplosionCut>& likeliest() const { return likeliest_; }

private:
    std::optional<int> depth_;
    std::optional<ExplosionCut> likeliest_;
};

/// A die, split into the values that trigger a redraw (hits) and the others (misses). An empty part is null.
struct TriggerSplit {
    TriggerSplit(Budget& budget, const Pmf& die, const Redraw& redraw, const Pmf& fresh);

    [[nodiscard]] mpq_class chance() const;

    Natural hitWeight;
    Natural missWeight;
    PmfPtr hit;
    PmfPtr miss;
};

/// What a die shows after a redraw that adds no dice. Throws FaultError if it would never stop.
PmfPtr redrawn(Budget& budget, ExplosionCuts& cuts, const PmfPtr& die, const Redraw& redraw, const PmfPtr& fresh);
/// A pool after a redraw that adds dice. `kinds` holds the fresh die of each kind.
GroupedPool exploded(Budget& budget, ExplosionCuts& cuts, const GroupedPool& pool, const Redraw& redraw,
                     const std::vector<PmfPtr>& kinds);

/// A pool after a redraw that `isPick`. If it picks by rank, each group must have only one value.
GroupedPool picked(Budget& budget, const GroupedPool& pool, const Redraw& redraw, const std::vector<PmfPtr>& kinds);

} // namespace dice::detail::pool
