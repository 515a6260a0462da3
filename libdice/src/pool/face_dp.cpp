// The general method: a dynamic programme over faces. It visits the faces in order from one end, and at each decides
// how many of a group's unplaced dice show that face. Partial rolls that agree on the numbers of unplaced dice and on
// the queries' results so far share a state (dp_state.hpp), so no roll is ever listed. Once no answer can change, all
// the ways for the remaining dice to fall are counted at once.
//
// The sum with the widest range is not part of the state. Each state carries a polynomial in it instead, so that one
// transition handles all its values as one long multiplication. Summing k kept dice of S faces costs about k^3 S^2 / 12
// operations on weights.
#include "pool/methods.hpp"

#include "pool/binomial_factors.hpp"
#include "pool/dp_state.hpp"
#include "pool/sub_pools.hpp"

#include <algorithm>
#include <utility>

namespace dice::detail::pool {
namespace {

/// A layer of more bytes than this has outgrown the processor's cache, and each limb that a transition moves is then
/// fetched from memory.
constexpr double cachedBytes = 16e6;
constexpr Cost fetchCost = 1.5;
/// With more states than this, looking one up misses the cache several times.
constexpr std::size_t manyStates = 500'000;

/// The exponents low..high of a state's polynomial, and the index of its first coefficient in the layer's weights.
struct ExponentRange {
    std::int64_t low;
    std::int64_t high;
    std::size_t first = 0;

    [[nodiscard]] std::size_t size() const { return pmf::distance(low, high) + 1; }
};

/// The states between two steps. A layer is built in two passes: first its states and their ranges, then the weights.
struct DpLayer {
    DpLayer(Budget& budget, std::size_t stateLength)
        : states(budget, stateLength), ranges(budget), weights(budget, 0, 1) {}

    /// Adds the state if it is new, widens its range to take in these exponents, and returns its number.
    std::size_t addState(Key state, std::int64_t low, std::int64_t high) {
        const std::size_t number = states.insert(state);
        if (number == ranges.size()) {
            ranges.push_back({low, high});
        }
        ranges[number].low = std::min(ranges[number].low, low);
        ranges[number].high = std::max(ranges[number].high, high);
        return number;
    }

    void allocate(Budget& budget, std::size_t width) {
        std::size_t count = 0;
        for (ExponentRange& range : ranges) {
            budget.memory()->require(pmf::pmfBytes(real(count) + real(range.size()), real(width - 1)));
            range.first = count;
            count += range.size();
        }
        weights.reset(budget, count, width);
    }

    KeyInterner states;
    MeteredVector<ExponentRange> ranges;
    Weights weights;
};

/// Adds one state's polynomial, times `factor * x^shift`, to that of a state in the next layer.
struct Transition {
    std::uint32_t from;
    std::uint32_t to;
    std::int64_t shift;
    Factor factor;
};

/// The programme counts the ways for dice to fall, and a composition with more dice has more ways. So this gives each
/// composition a weight in proportion to its chance divided by its number of ways.
PmfPtr weightsPerWay(Budget& budget, const GroupedPool& pool) {
    if (pool.size() == 1) {
        return pool.odds;
    }
    const std::vector<std::int64_t> most = pool.mostDice();
    Natural bound = pool.odds->total;
    for (std::size_t group = 0; group < most.size(); ++group) {
        pmf::multiplyByPower(budget, bound, pool.groups[group].values->total, most[group]);
    }
    Weights weights(budget, pool.size(), bound.width());
    Natural total;
    for (std::size_t composition = 0; composition < pool.size(); ++composition) {
        Natural weight(pool.odds->weights[composition]);
        for (std::size_t group = 0; group < most.size(); ++group) {
            pmf::multiplyByPower(budget, weight, pool.groups[group].values->total,
                                 most[group] - pool[composition][group]);
        }
        pmf::store(weights[composition], weight);
        total += weight;
    }
    return pmf::makePmf(budget, pool.odds->values, std::move(weights), std::move(total));
}

class FaceDp {
public:
    /// `outline` is the only sub-pool, or else `outlineOf(subPools)`.
    FaceDp(Budget& budget, std::span<const GroupedPool> subPools, const GroupedPool& outline,
           std::span<const Query> queries, AnswerCodes& codes, Direction direction)
        : budget_(budget), order_(orderFaces(budget, outline, queries, direction)),
          model_(outline, queries, order_, codes), state_(model_.stateLength()), successor_(state_.size()),
          layer_(budget, state_.size()), next_(budget, state_.size()), transitions_(budget), factors_(budget, outline),
          groups_(outline.groups.size()), fewestDice_(fewestDice(outline)),
          listCost_(100 * real(std::ranges::count(queries, Query::Kind::Dice, &Query::kind))) {
        std::size_t firstGroup = 0;
        for (const GroupedPool& pool : subPools) {
            PendingSubPool subPool{&pool, firstGroup, weightsPerWay(budget, pool), 0};
            for (std::size_t composition = 0; composition < pool.size(); ++composition) {
                Natural ways(subPool.perWay->weights[composition]);
                factors_.multiplyByFreeDice(ways, pool[composition], firstGroup);
                subPool.total += ways;
            }
            budget.spend(pmf::productCost(real(total_.width()), real(subPool.total.width())));
            total_ *= subPool.total;
            firstGroup += pool.groups.size();
            waiting_.insert(waiting_.begin(), std::move(subPool));
        }
        model_.start(state_, fewestDice_);
        layer_.addState(state_, 0, 0);
        layer_.allocate(budget, total_.width());
        layer_.weights[0][0] = 1;
        addSubPool();
    }

    PmfPtr run() {
        pmf::Accumulator results(budget_, total_);
        Cost previousCost = 0;
        for (std::size_t step = 0; step < order_.steps.size(); ++step) {
            const FaceStep& next = order_.steps[step];
            while (waiting_.size() > 1 && reaches(next, waiting_[waiting_.size() - 2].firstGroup)) {
                addSubPool();
            }
            const bool addsSubPool = !waiting_.empty() && reaches(next, waiting_.back().firstGroup);
            const Cost before = budget_.spent();
            model_.beginStep(step);
            factors_.beginStep(next);
            clearTransitions();
            // Adding a sub-pool is fused with its first step, so that the many states in between are never stored.
            if (addsSubPool) {
                forEachAddition([&](std::size_t from) { planStep(from, next); });
                previousCost = 0;
            } else {
                planTransitions(next, results);
            }
            const Cost cost = budget_.spent() - before + transitionCost_;
            budget_.require(transitionCost_ + costAfter(step, std::min(cost, previousCost)));
            previousCost = addsSubPool ? 0 : cost;
            applyTransitions();
        }
        for (std::size_t from = 0; from < layer_.states.size(); ++from) {
            emitResults(from, results);
        }
        return results.finish();
    }

private:
    struct PendingSubPool {
        const GroupedPool* pool;
        std::size_t firstGroup;
        PmfPtr perWay; ///< see weightsPerWay
        Natural total; ///< the weight of all its rolls together
    };

    /// Whether the step involves a group from `firstGroup` on.
    static bool reaches(const FaceStep& step, std::size_t firstGroup) {
        return step.group >= firstGroup ||
               std::ranges::any_of(step.absorbed, [&](std::size_t group) { return group >= firstGroup; });
    }

    /// Estimates the cost of the remaining steps. States tend to multiply, so each should cost at least `latest`. With
    /// one group the polynomials also lengthen at a steady rate, and half of that growth is counted.
    [[nodiscard]] Cost costAfter(std::size_t step, Cost latest) const {
        const double left = real(order_.steps.size() - step - 1);
        const bool steady = groups_ == 1 && model_.hasPolynomial();
        return left * (latest + (steady ? std::min(latest, transitionCost_) * left / real(4 * (step + 1)) : 0));
    }

    void addSubPool() {
        clearTransitions();
        forEachAddition([&](std::size_t from) {
            constexpr Factor one = BinomialFactors::one;
            addTransition(from, 0, model_.diceNeeded(state_) == 0 ? freeUnplacedDice(one) : one);
        });
        budget_.require(transitionCost_);
        applyTransitions();
    }

    /// Calls `visit` for every pair of a current state and a composition of the next sub-pool. It first sets `state_`
    /// to the two combined, and `addedWeight_` to the composition's weight.
    template <class Visit>
    void forEachAddition(const Visit& visit) {
        const PendingSubPool& subPool = waiting_.back();
        const GroupedPool& pool = *subPool.pool;
        const std::int64_t fewest = fewestDice(pool);
        for (std::size_t from = 0; from < layer_.states.size(); ++from) {
            const bool finished = subPool.firstGroup > 0 && model_.diceNeeded(layer_.states[from]) == 0;
            for (std::size_t composition = 0; composition < (finished ? 1 : pool.size()); ++composition) {
                std::ranges::copy(layer_.states[from], state_.begin());
                addedWeight_ = finished ? subPool.total : Natural(subPool.perWay->weights[composition]);
                if (!finished) {
                    std::ranges::copy(pool[composition], DpState(state_).subspan(subPool.firstGroup).begin());
                    model_.enlarge(state_, fewestDice_, diceIn(pool[composition]) - fewest);
                }
                visit(from);
            }
        }
        addedWeight_ = 1;
        waiting_.pop_back();
    }

    /// For when no answer can change: removes the unplaced dice of `state_`, and multiplies in their ways to fall.
    Factor freeUnplacedDice(Factor factor) {
        const DpState counts = DpState(state_).first(groups_);
        factor = factors_.withFreeDice(factor, counts);
        std::ranges::fill(counts, 0);
        return factor;
    }

    void clearTransitions() {
        next_.states.clear();
        next_.ranges.clear();
        transitions_.clear();
        transitionCost_ = 0;
    }

    /// Adds the weights of a finished state to the results.
    void emitResults(std::size_t from, pmf::Accumulator& results) {
        const ExponentRange range = layer_.ranges[from];
        for (std::size_t i = 0; i < range.size(); ++i) {
            budget_.spend(20 + real(total_.width()));
            if (const Digits weight = pmf::trimmed(layer_.weights[range.first + i]); !weight.empty()) {
                pmf::addTo(results[model_.result(layer_.states[from], pmf::Lattice{range.low}.at(i))], weight);
            }
        }
    }

    void planTransitions(const FaceStep& step, pmf::Accumulator& results) {
        for (std::size_t from = 0; from < layer_.states.size(); ++from) {
            std::ranges::copy(layer_.states[from], state_.begin());
            if (!model_.hasPolynomial() && waiting_.empty() && model_.diceNeeded(state_) == 0) {
                emitResults(from, results);
            } else {
                planStep(from, step);
            }
        }
    }

    /// Lists the transitions out of `state_`, one for each number of the group's dice that can show the face.
    void planStep(std::size_t from, const FaceStep& step) {
        for (const std::size_t group : step.absorbed) {
            state_[step.group] += std::exchange(state_[group], 0);
        }
        const std::int64_t needed = model_.diceNeeded(state_);
        const std::int64_t unplaced = state_[step.group];
        if (unplaced == 0) {
            addTransition(from, 0, BinomialFactors::one);
            return;
        }
        std::int64_t dice = (factors_.lastFace() ? std::min(unplaced, needed) : 0) - 1;
        for (Factor factor : factors_.row(unplaced, needed)) {
            ++dice;
            state_[step.group] = unplaced - dice;
            if (dice == needed) {
                state_[step.group] = 0;
                factor = freeUnplacedDice(factor);
            }
            addTransition(from, dice, factor);
        }
    }

    void addTransition(std::size_t from, std::int64_t dice, Factor factor) {
        budget_.spend(15 + next_.states.insertCost() + (next_.states.size() > manyStates ? 120 : 0) + listCost_);
        if (addedWeight_.word() != 1) {
            budget_.spend(40 + pmf::productCost(real(addedWeight_.width()), real(factor.size)));
            factor = factors_.remember(addedWeight_ * Natural(factors_[factor]));
        }
        std::ranges::copy(state_, successor_.begin());
        const std::int64_t shift = model_.place(successor_, dice);
        const ExponentRange range = layer_.ranges[from];
        const std::size_t to = next_.addState(successor_, range.low + shift, range.high + shift);
        transitions_.push_back({static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to), shift, factor});
        const double limbs = real(range.size() * total_.width());
        const bool cached = real(layer_.weights.size() * total_.width() * sizeof(Limb)) <= cachedBytes;
        transitionCost_ += pmf::productCost(limbs, real(factor.size)) + (cached ? 0 : 40 + fetchCost * limbs);
    }

    void applyTransitions() {
        next_.allocate(budget_, total_.width());
        const Cost each = transitionCost_ / real(std::max<std::size_t>(transitions_.size(), 1));
        for (const Transition& transition : transitions_) {
            budget_.spend(each);
            const ExponentRange& source = layer_.ranges[transition.from];
            const ExponentRange& target = next_.ranges[transition.to];
            next_.weights.addScaled(target.first + pmf::distance(target.low, source.low + transition.shift),
                                    layer_.weights.run(source.first, source.size()), factors_[transition.factor]);
        }
        std::swap(layer_, next_);
    }

    Budget& budget_;
    FaceOrder order_;
    StateModel model_;
    Natural total_ = 1;
    Natural addedWeight_ = 1;             ///< the weight of the composition just added to `state_`
    std::vector<PendingSubPool> waiting_; ///< not yet added; the next one is last
    std::vector<std::int64_t> state_;
    std::vector<std::int64_t> successor_;
    DpLayer layer_;
    DpLayer next_;
    MeteredVector<Transition> transitions_;
    Cost transitionCost_ = 0; ///< of applying `transitions_`
    BinomialFactors factors_;
    std::size_t groups_;
    std::int64_t fewestDice_; ///< the pool size that the first state assumes
    Cost listCost_;           ///< of extending the lists of dice, in one transition
};

PmfPtr faceDpOverSubPools(Budget& budget, std::span<GroupedPool> subPools, std::span<const Query> queries,
                          AnswerCodes& codes) {
    const std::optional<std::size_t> split = subPoolToSplit(subPools, queries);
    if (!split) {
        return FaceDp(budget, subPools, outlineOf(budget, subPools), queries, codes, Direction::Downwards).run();
    }
    GroupedPool& subPool = subPools[*split];
    const PmfPtr all = subPool.odds;
    const std::int64_t fewest = fewestDice(subPool);
    pmf::Mixture mixture(budget, all->total);
    for (const bool least : {true, false}) {
        const auto inCase = [&](std::int64_t composition) {
            return (diceIn(subPool.compositions[static_cast<std::size_t>(composition)]) == fewest) == least;
        };
        subPool.odds = pmf::conditioned(budget, *all, inCase);
        mixture.add(pmf::weightWhere(*all, inCase), *faceDpOverSubPools(budget, subPools, queries, codes));
    }
    subPool.odds = all;
    return mixture.finish();
}

} // namespace

PmfPtr faceDp(Budget& budget, const GroupedPool& pool, std::span<const Query> queries, AnswerCodes& codes,
              Direction direction) {
    return FaceDp(budget, {&pool, 1}, pool, queries, codes, direction).run();
}

PmfPtr faceDp(Budget& budget, std::vector<GroupedPool> subPools, std::span<const Query> queries, AnswerCodes& codes) {
    subPools = orderSubPools(budget, std::move(subPools), queries);
    if (subPools.size() == 1) {
        return faceDp(budget, subPools[0], queries, codes);
    }
    return faceDpOverSubPools(budget, subPools, queries, codes);
}

Cost faceDpCost(const Pmf& die, std::int64_t count, std::int64_t kept) {
    const double k = real(kept);
    const double width = pmf::powerWidth(die.total, real(count));
    const double points = real(pmf::distance(die.min(), die.max()) / std::max<std::uint64_t>(pmf::commonStep(die), 1));
    const double limbs = k * points * width;
    const Cost transitions = k * k / 2 * (80 + pmf::productCost(limbs / 6, pmf::powerWidth(die.total, k / 4)));
    return real(die.size()) * (1000 + transitions + k * pmf::productCost(limbs / 4, width));
}

} // namespace dice::detail::pool
