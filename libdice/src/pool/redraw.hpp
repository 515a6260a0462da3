// Rerolls and explosions: the modifiers that draw fresh dice.
#pragma once

#include "pool/grouped_pool.hpp"

namespace dice::detail::pool {

/// A Test whose operand may be an end of the die being tested.
struct Trigger {
    enum class Operand { Number, LowestFace, HighestFace };
    ValueTest test;
    Operand operand = Operand::Number;
};

struct Redraw {
    enum class Kind { RerollOnce, Reroll, Add, Compound, Penetrate };
    Kind kind;
    std::vector<Trigger> triggers;

    [[nodiscard]] bool matches(std::int64_t value, const Pmf& fresh) const;
    [[nodiscard]] bool addsDice() const { return kind == Kind::Add || kind == Kind::Penetrate; }
};

/// Where an explosion was cut: the most fresh dice that one die adds, and the chance that it adds that many.
struct Cut {
    int depth;
    mpq_class chance;
};

/// Decides where each explosion is cut, and remembers the cut that is likeliest to be reached.
class ExplosionCuts {
public:
    explicit ExplosionCuts(std::optional<int> depth) : depth_(depth) {}

    /// The most fresh dice for a die that explodes with the chance `first`, when each of them does with `again`.
    std::int64_t depthFor(Budget& budget, const mpq_class& first, const mpq_class& again);
    [[nodiscard]] const std::optional<Cut>& likeliest() const { return likeliest_; }

private:
    std::optional<int> depth_;
    std::optional<Cut> likeliest_;
};

/// A die's values, divided by whether they trigger a redraw. A part with no values is null.
struct TriggerSplit {
    TriggerSplit(Budget& budget, const Pmf& die, const Redraw& redraw, const Pmf& fresh);

    [[nodiscard]] mpq_class chance() const;

    Natural hitWeight;
    Natural missWeight;
    PmfPtr hit;
    PmfPtr miss;
};

/// What a die shows after a redraw that adds no dice. Throws Faulted if it would never stop.
PmfPtr redrawn(Budget& budget, ExplosionCuts& cuts, const PmfPtr& die, const Redraw& redraw, const PmfPtr& fresh);
/// A pool after a redraw that adds dice. `kinds` holds the fresh die of each kind.
GroupedPool exploded(Budget& budget, ExplosionCuts& cuts, const GroupedPool& pool, const Redraw& redraw,
                     const std::vector<PmfPtr>& kinds);

} // namespace dice::detail::pool
