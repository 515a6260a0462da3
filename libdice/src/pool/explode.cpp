// Explosions that add dice to the pool (`!` and `!p`). Given how many dice triggered and how many did not, the dice are
// independent again, each drawn from the triggering or the other faces. So only those counts need a distribution. The
// counts for one die are packed into one mixed-radix number, which makes the counts for n dice a convolution power. The
// result has up to n^2 * depth / 2 compositions.
#include "pool/redraw.hpp"

#include "pmf/combine.hpp"

#include <cmath>
#include <map>

namespace dice::detail::pool {
namespace {

/// How the dice of one group explode. A first die is one of the group's own, and a chain is the fresh dice that it
/// adds. Dice end in up to four groups, by whether they are first or fresh and whether they trigger (hit) or not
/// (miss).
class GroupExplosion {
public:
    /// Adds the groups that its dice end in to `groups`.
    GroupExplosion(Budget& budget, ExplosionCuts& cuts, const Group& group, const Redraw& redraw, const PmfPtr& fresh,
                   std::vector<Group>& groups)
        : budget_(budget), first_(budget, *group.values, redraw, *fresh), again_(budget, *fresh, redraw, *fresh),
          depth_(first_.hit ? cuts.depthFor(budget, first_.chance(), again_.chance()) : 0) {
        const auto place = [&](const PmfPtr& values) {
            return values ? findOrAddGroup(budget, groups, {values, group.kind}) : 0;
        };
        if (depth_ == 0) {
            firstMiss_ = place(group.values);
            return;
        }
        const auto asFresh = [&](const PmfPtr& faces) {
            const auto lessOne = [](std::int64_t face) { return checked(Operator::Subtract, face, 1); };
            return faces && redraw.kind == Redraw::Kind::Penetrate ? pmf::mapped(budget, *faces, lessOne) : faces;
        };
        firstHit_ = place(first_.hit);
        firstMiss_ = place(first_.miss);
        freshHit_ = place(asFresh(again_.hit));
        freshMiss_ = place(asFresh(again_.miss));
        alike_ = first_.miss && again_.hit && firstHit_ == freshHit_ && firstMiss_ == freshMiss_;
    }

    /// The odds of the packed counts for this many dice.
    const Pmf& outcomes(std::int64_t dice) {
        PmfPtr& known = outcomes_[dice];
        if (!known) {
            known = depth_ == 0 || dice == 0 ? pmf::constant(budget_, 0)
                                             : pmf::convolutionPower(budget_, oneDie(dice), dice);
        }
        return *known;
    }

    /// Unpacks one of `outcomes(dice)`, and adds its counts to a composition of the new groups.
    void addCounts(std::int64_t dice, std::int64_t packed, std::span<std::int64_t> composition) const {
        if (depth_ == 0) {
            composition[firstMiss_] = checked(Operator::Add, composition[firstMiss_], dice);
            return;
        }
        const PlaceValues unit = unitsFor(dice);
        const std::int64_t unfinished = packed / unit.unfinished;
        const std::int64_t started = alike_ ? dice : packed % unit.unfinished / unit.started;
        composition[freshHit_] += packed % unit.started;
        composition[freshMiss_] += started - unfinished;
        if (!alike_) {
            composition[firstHit_] += started;
            composition[firstMiss_] += dice - started;
        }
    }

private:
    /// The place values of the packed counts. The lowest digit counts fresh hits, the next the first dice that started
    /// a chain, and the highest the chains that reached the cut without a miss. If first dice and fresh dice have the
    /// same distribution (`alike_`), all count as fresh and there is no middle digit.
    struct PlaceValues {
        std::int64_t started;
        std::int64_t unfinished;
    };

    [[nodiscard]] PlaceValues unitsFor(std::int64_t dice) const {
        const std::int64_t started = dice * (depth_ + 1) + 1;
        return {started, alike_ ? started : started * (dice + 1)};
    }

    /// The odds of the packed counts for one die, in the radix for `dice` dice.
    [[nodiscard]] PmfPtr oneDie(std::int64_t dice) const {
        const double compositions = real(dice) * real(dice) * real(depth_) / 2;
        const Natural faces = again_.hitWeight + again_.missWeight;
        const double width = pmf::powerWidth(faces, real(dice) * real(depth_));
        const bool packable = (real(dice) + 1) * (compositions + 1) < 1e17;
        budget_.require(compositions * width, packable ? pmf::pmfBytes(compositions, width) : HUGE_VAL);

        const PlaceValues unit = unitsFor(dice);
        const std::int64_t start = alike_ ? 1 : unit.started;
        const Natural runs = pmf::raised(budget_, faces, depth_);
        pmf::Accumulator accumulator(budget_, (first_.hitWeight + first_.missWeight) * runs);
        pmf::addProduct(accumulator[0], first_.missWeight, runs);
        Natural reached = first_.hitWeight * runs;
        for (std::int64_t hits = 0; hits < depth_; ++hits) {
            budget_.spend(4 * pmf::productCost(real(runs.width()), real(faces.width())));
            reached /= faces;
            pmf::addProduct(accumulator[start + hits], reached, again_.missWeight);
            reached *= again_.hitWeight;
        }
        pmf::addTo(accumulator[start + depth_ + unit.unfinished], reached);
        return accumulator.finish();
    }

    Budget& budget_;
    TriggerSplit first_;
    TriggerSplit again_;
    std::int64_t depth_;
    std::size_t firstHit_ = 0;
    std::size_t firstMiss_ = 0;
    std::size_t freshHit_ = 0;
    std::size_t freshMiss_ = 0;
    bool alike_ = false;
    std::map<std::int64_t, PmfPtr> outcomes_;
};

/// Moves the dice of one old group into the new groups, which come after the `oldGroups` in every composition.
void explodeGroup(Budget& budget, GroupedPool& pool, std::size_t group, std::size_t oldGroups,
                  GroupExplosion& explosion) {
    KeyInterner counts(budget, pool.compositions.length());
    double results = 0;
    for (std::size_t i = 0; i < pool.size(); ++i) {
        results += real(explosion.outcomes(pool[i][group]).size());
    }
    budget.require(results * 3 * counts.insertCost());

    pmf::Mixture mixture(budget, pool.odds->total);
    std::vector<std::int64_t> composition;
    MeteredVector<std::int64_t> numbers(budget);
    for (std::size_t i = 0; i < pool.size(); ++i) {
        const Key before = pool[i];
        const Pmf& outcomes = explosion.outcomes(before[group]);
        numbers.clear();
        for (const std::int64_t packed : outcomes.values) {
            budget.spend(20 + counts.insertCost());
            composition.assign(before.begin(), before.end());
            composition[group] = 0;
            explosion.addCounts(before[group], packed, std::span(composition).subspan(oldGroups));
            numbers.push_back(counts.insert(composition));
        }
        mixture.add(pool.odds->weights[i], outcomes, numbers);
    }
    pool.compositions = std::move(counts);
    pool.odds = mixture.finish();
}

} // namespace

GroupedPool exploded(Budget& budget, ExplosionCuts& cuts, const GroupedPool& pool, const Redraw& redraw,
                     const std::vector<PmfPtr>& kinds) {
    std::vector<Group> groups;
    std::vector<GroupExplosion> explosions;
    explosions.reserve(pool.groups.size());
    for (const Group& group : pool.groups) {
        explosions.emplace_back(budget, cuts, group, redraw, kinds[static_cast<std::size_t>(group.kind)], groups);
    }
    const std::vector<std::int64_t> none(groups.size());
    GroupedPool both = concatenated(budget, pool, fixedPool(budget, std::move(groups), none));
    for (std::size_t group = 0; group < explosions.size(); ++group) {
        explodeGroup(budget, both, group, explosions.size(), explosions[group]);
    }
    return simplified(budget, both);
}

} // namespace dice::detail::pool
