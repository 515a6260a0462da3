#include "pool/redraw.hpp"

#include "pmf/combine.hpp"

#include <algorithm>
#include <cmath>

namespace dice::detail::pool {
namespace {

/// By default a die reaches the cut less than once in this many rolls.
constexpr long rollsPerCut = 1'000'000'000;

/// The least depth that a die reaches less than once in `rollsPerCut`.
std::int64_t defaultDepth(Budget& budget, const mpq_class& first, const mpq_class& again) {
    const Natural faces(again.get_den());
    if (again.get_num() * 16 > again.get_den() * 15) { // the loop below may be long, so estimate it first
        const double rough = std::log(first.get_d() * rollsPerCut) / -std::log1p(-mpq_class(1 - again).get_d());
        budget.require(rough > 0 ? rough * pmf::powerWidth(faces, rough) : 0);
    }
    mpz_class reached = first.get_num() * rollsPerCut;
    mpz_class rolls = first.get_den();
    std::int64_t depth = 1;
    for (; reached >= rolls; ++depth) {
        budget.spend(2 * pmf::productCost(pmf::powerWidth(faces, real(depth)), real(faces.width())));
        reached *= again.get_num();
        rolls *= again.get_den();
    }
    return depth;
}

/// The die, with `replacement` in place of the values that trigger.
PmfPtr withHitsReplaced(Budget& budget, const TriggerSplit& die, const PmfPtr& replacement) {
    if (!die.miss) {
        return replacement;
    }
    pmf::Mixture mixture(budget, die.hitWeight + die.missWeight);
    mixture.add(die.hitWeight, *replacement);
    mixture.add(die.missWeight, *die.miss);
    return mixture.finish();
}

/// The sum of a run of at most `depth` fresh dice, in which each but the last triggers the next.
PmfPtr freshRun(Budget& budget, const PmfPtr& fresh, const TriggerSplit& split, std::int64_t depth) {
    PmfPtr run = fresh;
    if (split.hit) {
        const double outcomes = real(depth) * real(std::max<std::size_t>(split.hit->size() - 1, 1));
        const double width = pmf::powerWidth(fresh->total, real(depth));
        budget.require(real(depth) * outcomes * (20 + 2 * width), pmf::pmfBytes(4 * outcomes, width));
        for (std::int64_t length = 1; length < depth; ++length) {
            const Cost before = budget.spent();
            run = withHitsReplaced(budget, split, pmf::convolve(budget, split.hit, run));
            budget.require((budget.spent() - before) * real(depth - length - 1));
        }
    }
    return run;
}

} // namespace

bool Redraw::matches(std::int64_t value, const Pmf& fresh) const {
    return std::ranges::any_of(triggers, [&](const Trigger& trigger) {
        if (trigger.operand == Trigger::Operand::Number) {
            return trigger.test(value);
        }
        return holds(trigger.test.relation, value,
                     trigger.operand == Trigger::Operand::LowestFace ? fresh.min() : fresh.max());
    });
}

std::int64_t ExplosionCuts::depthFor(Budget& budget, const mpq_class& first, const mpq_class& again) {
    if (again == 1) {
        throw FaultError{Fault::EndlessExplosion};
    }
    if (again == 0 && depth_ != 0) {
        return 1;
    }
    const std::int64_t depth = depth_ ? *depth_ : defaultDepth(budget, first, again);
    mpq_class chance = 1;
    if (depth > 0) {
        const auto power = [&](const mpz_class& base) {
            return pmf::toInteger(pmf::raised(budget, Natural(base), depth - 1));
        };
        chance = first * mpq_class(power(again.get_num()), power(again.get_den()));
    }
    if (!likeliest_ || chance > likeliest_->chance) {
        likeliest_ = {static_cast<int>(depth), chance};
    }
    return depth;
}

TriggerSplit::TriggerSplit(Budget& budget, const Pmf& die, const Redraw& redraw, const Pmf& fresh) {
    budget.spend(10 * real(die.size()) * real(redraw.triggers.size()));
    const auto hits = [&](std::int64_t value) { return redraw.matches(value, fresh); };
    hitWeight = pmf::weightWhere(die, hits);
    missWeight = die.total - hitWeight;
    hit = pmf::conditioned(budget, die, hits);
    miss = pmf::conditioned(budget, die, [&](std::int64_t value) { return !hits(value); });
}

mpq_class TriggerSplit::chance() const {
    mpq_class chance(pmf::toInteger(hitWeight), pmf::toInteger(hitWeight + missWeight));
    chance.canonicalize();
    return chance;
}

PmfPtr redrawn(Budget& budget, ExplosionCuts& cuts, const PmfPtr& die, const Redraw& redraw, const PmfPtr& fresh) {
    const TriggerSplit first(budget, *die, redraw, *fresh);
    if (!first.hit) {
        return die;
    }
    if (redraw.kind == Redraw::Kind::RerollOnce) {
        return withHitsReplaced(budget, first, fresh);
    }
    const TriggerSplit again = die == fresh ? first : TriggerSplit(budget, *fresh, redraw, *fresh);
    if (redraw.kind == Redraw::Kind::Reroll) {
        if (!again.miss) {
            throw FaultError{Fault::EndlessReroll};
        }
        return withHitsReplaced(budget, first, again.miss);
    }
    const std::int64_t depth = cuts.depthFor(budget, first.chance(), again.chance());
    if (depth == 0) {
        return die;
    }
    return withHitsReplaced(budget, first, pmf::convolve(budget, first.hit, freshRun(budget, fresh, again, depth)));
}

} // namespace dice::detail::pool
