// Redraws that keep or drop by value, explode only once, choose by rank, or stop after so many fresh dice.
//
// First each group is split in two, the dice that are picked (hits) and the others. By value, the number of hits is
// binomial. By rank, each group has one value, so a composition says which dice they are. The action then moves counts
// between the groups: a reroll of two hits, say, takes two from their group and adds two to a group of fresh dice.
#include "pool/redraw.hpp"

#include "pmf/combine.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

namespace dice::detail::pool {
namespace {

using Counts = std::vector<std::int64_t>;

class Picker {
public:
    /// The new groups are the old ones, which keep the dice that are not picked; then the hits of each; then fresh
    /// dice.
    Picker(Budget& budget, const GroupedPool& pool, const Redraw& redraw, const std::vector<PmfPtr>& kinds)
        : budget_(budget), redraw_(redraw), kinds_(kinds), size_(pool.groups.size()),
          pool_(concatenated(budget, pool, fixedPool(budget, pool.groups, Counts(size_)))) {}

    GroupedPool run() && {
        if (redraw_.explodesByRank() && size_ > 0) {
            explodeByRank();
            return simplified(budget_, pool_);
        }
        if (redraw_.ranks()) {
            splitByRank();
        }
        for (std::size_t group = 0; group < size_ && !redraw_.ranks(); ++group) {
            splitByValue(group);
        }
        if (redraw_.kind == Redraw::Kind::Keep || redraw_.kind == Redraw::Kind::Drop) {
            const std::size_t first = redraw_.kind == Redraw::Kind::Keep ? 0 : size_;
            change([&](Counts& counts) { std::ranges::fill(std::span(counts).subspan(first, size_), 0); });
        } else if (redraw_.kind == Redraw::Kind::RerollOnce || redraw_.kind == Redraw::Kind::AddOnce) {
            redrawOnce();
        } else if (size_ > 0) {
            redrawUntilSpent();
        }
        return simplified(budget_, pool_);
    }

private:
    [[nodiscard]] const PmfPtr& freshDieOf(std::size_t group) const {
        return kinds_[static_cast<std::size_t>(pool_.groups[group].kind)];
    }

    [[nodiscard]] std::int64_t hitsIn(Key counts) const { return diceIn(counts.subspan(size_, size_)); }

    /// Replaces each composition at random. `outcomesOf` gives the odds of a number, which `apply` then acts on.
    template <class OutcomesOf, class Apply>
    void branch(const OutcomesOf& outcomesOf, const Apply& apply) {
        KeyInterner compositions(budget_, pool_.groups.size());
        pmf::Mixture mixture(budget_, pool_.odds->total);
        Counts counts;
        MeteredVector<std::int64_t> numbers(budget_);
        for (std::size_t i = 0; i < pool_.size(); ++i) {
            const Pmf& outcomes = outcomesOf(pool_[i]);
            numbers.clear();
            for (const std::int64_t outcome : outcomes.values) {
                budget_.spend(20 + 2 * compositions.insertCost());
                counts.assign(pool_[i].begin(), pool_[i].end());
                counts.resize(pool_.groups.size());
                apply(outcome, counts);
                numbers.push_back(compositions.insert(counts));
            }
            mixture.add(pool_.odds->weights[i], outcomes, numbers);
        }
        pool_.compositions = std::move(compositions);
        pool_.odds = mixture.finish();
    }

    template <class Apply>
    void change(const Apply& apply) {
        const PmfPtr certain = pmf::constant(budget_, 0);
        branch([&](Key) -> const Pmf& { return *certain; }, [&](std::int64_t, Counts& counts) { apply(counts); });
    }

    void splitByValue(std::size_t group) {
        const TriggerSplit split(budget_, *pool_.groups[group].values, redraw_, *freshDieOf(group));
        if (!split.hit) {
            return;
        }
        pool_.groups[size_ + group].values = split.hit;
        pool_.groups[group].values = split.miss ? split.miss : split.hit;
        const PmfPtr isHit = pmf::bernoulli(budget_, split.hitWeight, split.hitWeight + split.missWeight);
        std::map<std::int64_t, PmfPtr> binomials{{0, pmf::constant(budget_, 0)}};
        branch(
            [&](Key counts) -> const Pmf& {
                PmfPtr& known = binomials[counts[group]];
                known = known ? known : pmf::convolutionPower(budget_, isHit, counts[group]);
                return *known;
            },
            [&](std::int64_t hits, Counts& counts) {
                counts[group] -= hits;
                counts[size_ + group] = hits;
            });
    }

    /// The groups from one end. Of those with equal values, the one whose kind comes first in the pool goes first.
    [[nodiscard]] std::vector<std::size_t> rankGroups(bool fromHighest) const {
        std::vector<std::size_t> order(size_);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](std::size_t group) {
            const std::int64_t value = pool_.groups[group].values->min();
            return std::pair(fromHighest ? ~value : value, pool_.groups[group].kind);
        });
        return order;
    }

    void splitByRank() {
        const std::array ends{std::pair(redraw_.highest, rankGroups(true)),
                              std::pair(redraw_.lowest, rankGroups(false))};
        std::vector<bool> matches(size_);
        for (std::size_t group = 0; group < size_; ++group) {
            matches[group] = redraw_.matches(pool_.groups[group].values->min(), *freshDieOf(group));
        }
        change([&](Counts& counts) {
            for (const auto& [wanted, order] : ends) {
                std::int64_t left = wanted;
                for (const std::size_t group : order) {
                    const std::int64_t taken = std::min(left, counts[group]);
                    counts[size_ + group] = std::max(counts[size_ + group], matches[group] ? counts[group] : taken);
                    left -= taken;
                }
            }
            for (std::size_t group = 0; group < size_; ++group) {
                counts[group] -= counts[size_ + group];
            }
        });
    }

    /// The old groups hold the dice of earlier rounds, the hits those of this round, and one more group those of this
    /// round that are yet to be rolled. It ends, because a die explodes only by beating one that is ranked already.
    void explodeByRank() {
        const std::array ends{std::pair(redraw_.highest, rankGroups(true)),
                              std::pair(redraw_.lowest, rankGroups(false))};
        const PmfPtr& fresh = freshDieOf(0);
        const PmfPtr certain = pmf::constant(budget_, 0);
        const std::size_t unrolled = addGroup(fresh, pool_.groups[0].kind);
        std::map<std::int64_t, std::size_t> groupOfFace;
        for (std::size_t group = 0; group < size_; ++group) {
            groupOfFace[pool_.groups[group].values->min()] = group;
        }
        Counts exploding(size_);
        const auto endRound = [&](Counts& counts) {
            for (const auto& [wanted, order] : ends) {
                std::int64_t left = wanted;
                for (const std::size_t group : order) {
                    const std::int64_t taken = std::min(left, counts[group] + counts[size_ + group]);
                    exploding[group] = std::max(exploding[group], taken - counts[group]); // older dice win ties
                    left -= taken;
                }
            }
            for (std::size_t group = 0; group < size_; ++group) {
                counts[unrolled] += std::exchange(exploding[group], 0);
                counts[group] += std::exchange(counts[size_ + group], 0);
            }
        };
        change([&](Counts& counts) {
            std::ranges::swap_ranges(std::span(counts).first(size_), std::span(counts).subspan(size_, size_));
            endRound(counts);
        });
        while (pool_.mostDice()[unrolled] > 0) {
            branch([&](Key counts) -> const Pmf& { return counts[unrolled] > 0 ? *fresh : *certain; },
                   [&](std::int64_t face, Counts& counts) {
                       if (counts[unrolled] > 0) {
                           ++counts[size_ + groupOfFace.at(face)];
                           if (--counts[unrolled] == 0) {
                               endRound(counts);
                           }
                       }
                   });
        }
    }

    std::size_t addGroup(const PmfPtr& values, std::int64_t kind) {
        pool_.groups.push_back({values, kind});
        return pool_.groups.size() - 1;
    }

    void redrawOnce() {
        std::map<std::int64_t, std::size_t> freshOfKind;
        for (std::size_t group = 0; group < size_; ++group) {
            if (const std::int64_t kind = pool_.groups[group].kind; !freshOfKind.contains(kind)) {
                freshOfKind[kind] = addGroup(freshDieOf(group), kind);
            }
        }
        change([&](Counts& counts) {
            std::int64_t left = redraw_.most.value_or(hitsIn(counts));
            for (std::size_t group = 0; group < size_; ++group) {
                const std::int64_t drawn = std::min(left, counts[size_ + group]);
                left -= drawn;
                counts[freshOfKind.at(pool_.groups[group].kind)] += drawn;
                counts[size_ + group] -= redraw_.kind == Redraw::Kind::RerollOnce ? drawn : 0;
            }
        });
    }

    /// Fresh dice are rolled until each hit has been answered by a miss, or `most` are spent. Gives the odds of
    /// `fresh hits * (hits + 1) + fresh misses`.
    [[nodiscard]] PmfPtr freshDiceFor(std::int64_t hits, const TriggerSplit& die) const {
        const std::int64_t most = redraw_.most.value();
        const Natural faces = die.hitWeight + die.missWeight;
        budget_.require(real(most) * real(hits + 1) * (50 + 4 * pmf::powerWidth(faces, real(most))));
        std::vector<Natural> byMisses{pmf::raised(budget_, faces, most)};
        pmf::Accumulator outcomes(budget_, byMisses[0]);
        for (std::int64_t drawn = 0; drawn <= most; ++drawn) {
            std::vector<Natural> next(static_cast<std::size_t>(std::min(drawn + 1, hits) + 1));
            for (std::size_t misses = 0; misses < byMisses.size(); ++misses) {
                const Natural& weight = byMisses[misses];
                const auto missed = static_cast<std::int64_t>(misses);
                budget_.spend(50 + 4 * pmf::productCost(real(weight.width()), real(faces.width())));
                if (missed < hits && drawn < most) {
                    next[misses] += weight / faces * die.hitWeight;
                    next[misses + 1] += weight / faces * die.missWeight;
                } else if (weight != 0) {
                    pmf::addTo(outcomes[((drawn - missed) * (hits + 1)) + missed], weight);
                }
            }
            byMisses = std::move(next);
        }
        return outcomes.finish();
    }

    void redrawUntilSpent() {
        const PmfPtr& fresh = freshDieOf(0);
        const TriggerSplit die(budget_, *fresh, redraw_, *fresh);
        const std::size_t freshHits = addGroup(die.hit ? die.hit : fresh, pool_.groups[0].kind);
        const std::size_t freshMisses = addGroup(die.miss ? die.miss : fresh, pool_.groups[0].kind);
        std::map<std::int64_t, PmfPtr> byHits;
        branch(
            [&](Key counts) -> const Pmf& {
                PmfPtr& known = byHits[hitsIn(counts)];
                known = known ? known : freshDiceFor(hitsIn(counts), die);
                return *known;
            },
            [&](std::int64_t outcome, Counts& counts) {
                const std::int64_t radix = hitsIn(counts) + 1;
                counts[freshMisses] = outcome % radix;
                if (redraw_.kind == Redraw::Kind::Add) {
                    counts[freshHits] = outcome / radix;
                } else { // A reroll is the first modifier, so there is one group, and a fresh hit is like an old one.
                    counts[size_] -= outcome % radix;
                }
            });
    }

    Budget& budget_;
    const Redraw& redraw_;
    const std::vector<PmfPtr>& kinds_;
    std::size_t size_; ///< the number of old groups
    GroupedPool pool_;
};

/// The same pool of one kind of dice, with exactly one group for each of its values and each face of a fresh die.
GroupedPool withGroupForEachFace(Budget& budget, const GroupedPool& pool, const std::vector<PmfPtr>& kinds) {
    const std::int64_t kind = pool.groups.front().kind;
    const GroupedPool old = simplified(budget, pool);
    std::vector<Group> groups = old.groups;
    for (const std::int64_t face : kinds[static_cast<std::size_t>(kind)]->values) {
        findOrAddGroup(budget, groups, {pmf::constant(budget, face), kind});
    }
    groups.erase(groups.begin(), groups.begin() + std::ssize(old.groups));
    return concatenated(budget, old, fixedPool(budget, groups, Counts(groups.size())));
}

} // namespace

GroupedPool picked(Budget& budget, const GroupedPool& pool, const Redraw& redraw, const std::vector<PmfPtr>& kinds) {
    if (redraw.explodesByRank() && !pool.groups.empty()) {
        return Picker(budget, withGroupForEachFace(budget, pool, kinds), redraw, kinds).run();
    }
    return Picker(budget, pool, redraw, kinds).run();
}

} // namespace dice::detail::pool
