// The odds of an absorbing Markov chain, found by letting its chance flow from the start to the absorbing states.
//
// Each state holds a mass: a whole number over one total that all share, so a transition costs one multiplication.
// When a division would leave a remainder, the total and all the masses are first scaled up. If the total grows too
// long, the masses become fixed-point numbers, and divisions round up so that no outcome is lost.
//
// For the final state, the components are emptied once each, in topological order. Let a state have the weight w(i, j)
// of going from i to j, out of t(i), and the mass m(i). If it is visited t(i) y(i) times on average, then
// t(j) y(j) - the sum over i of w(i, j) y(i) = m(j), and w(i, k) y(i) flows on to a state k outside the component. For
// a component of one state, that is a single division. For the number of steps, all the mass moves one step at a time.
#include "program/chain.hpp"

#include "pmf/rounding.hpp"
#include "program/limits.hpp"
#include "program/linear_system.hpp"

#include <algorithm>
#include <utility>

namespace dice::detail::program {
namespace {

/// The steps are followed until less than one part in so many is left, as explosions are.
constexpr long triesPerTail = 1'000'000'000;

using WeightedValues = std::vector<std::pair<std::int64_t, mpz_class>>;

Digits digitsOf(const mpz_class& number) {
    return {mpz_limbs_read(number.get_mpz_t()), mpz_size(number.get_mpz_t())};
}

void divideUpwards(mpz_class& number, mpz_srcptr divisor) {
    mpz_cdiv_q(number.get_mpz_t(), number.get_mpz_t(), divisor);
}

Die dieWithWeights(Runtime& runtime, const WeightedValues& weighted, bool isRounded) {
    mpz_class total;
    for (const auto& [value, weight] : weighted) {
        total += weight;
    }
    pmf::Accumulator weights(runtime.budget, Natural(total));
    for (const auto& [value, weight] : weighted) {
        runtime.budget.spend(20 + 2 * limbsOf(total));
        if (weight != 0) {
            pmf::addTo(weights[value], digitsOf(weight));
        }
    }
    return runtime.math.toDie(weights.finish(), isRounded);
}

class ChainFlow {
public:
    ChainFlow(Runtime& runtime, const Chain& chain)
        : runtime_(runtime), budget_(runtime.budget), chain_(chain), masses_(chain.size(), budget_), holders_(budget_),
          total_(pmf::toInteger(chain.start().odds->total)) {
        spread(chain.start(), 1, [](Chain::State) { return true; });
        roundIfTooLong();
    }

    /// Moves all the mass to the absorbing states.
    void absorb(const Components& components) {
        for (std::size_t component = components.size(); component-- > 0;) {
            const std::span<const Chain::State> states = components[component];
            if (chain_.row(states.front()).odds == nullptr) {
                continue;
            }
            const auto isOutside = [&](Chain::State state) { return !components.placeIn(component, state); };
            auto [shares, divisor] = states.size() == 1 ? solveAlone(states[0]) : solveTogether(components, component);
            divide(shares, divisor);
            for (std::size_t i = 0; i < states.size(); ++i) {
                const Chain::Row row = chain_.row(states[i]);
                mpz_addmul(visits_.get_mpz_t(), shares[i].get_mpz_t(), pmf::MpzView(row.odds->total));
                spread(row, shares[i], isOutside);
            }
            roundIfTooLong();
        }
    }

    /// After `absorb`.
    [[nodiscard]] mpq_class meanSteps() const {
        budget_.spend(20 * pmf::productCost(limbsOf(total_), limbsOf(total_)));
        return mpq_class(visits_) / total_;
    }

    /// After `absorb`.
    Die finalValue() {
        WeightedValues weighted;
        dropEmptyHolders();
        for (const Chain::State state : holders_) {
            weighted.emplace_back(chain_.valueOf(state), take(state));
        }
        return dieWithWeights(runtime_, weighted, isRounded_);
    }

    /// Takes away the mass of the absorbing states, and gives its sum.
    mpz_class takeAbsorbed() {
        mpz_class absorbed;
        for (const Chain::State state : holders_) {
            if (chain_.row(state).odds == nullptr) {
                absorbed += take(state);
            }
        }
        dropEmptyHolders();
        return absorbed;
    }

    /// After `takeAbsorbed`: moves all the mass by one step.
    void step() {
        const Natural factor = isRounded_ ? Natural(1) : commonTotal();
        const mpz_class multiplier = pmf::toInteger(factor);
        total_ *= multiplier;
        std::vector<std::pair<Chain::State, mpz_class>> moving;
        moving.reserve(holders_.size());
        for (const Chain::State state : holders_) {
            moving.emplace_back(state, take(state));
        }
        holders_.clear();
        for (auto& [state, share] : moving) {
            const Chain::Row row = chain_.row(state);
            budget_.spend(4 * pmf::productCost(limbsOf(total_), limbsOf(multiplier) + real(row.odds->total.width())));
            share *= multiplier;
            divideUpwards(share, pmf::MpzView(row.odds->total));
            spread(row, share, [](Chain::State) { return true; });
        }
        roundIfTooLong();
    }

    /// The sum of the masses.
    [[nodiscard]] mpz_class held() const {
        mpz_class sum;
        for (const Chain::State state : holders_) {
            sum += masses_[state];
        }
        return sum;
    }
    [[nodiscard]] const mpz_class& total() const { return total_; }
    /// Once this is true, the total no longer changes.
    [[nodiscard]] bool isRounded() const { return isRounded_; }

private:
    mpz_class take(Chain::State state) { return std::exchange(masses_[state], mpz_class()); }

    void dropEmptyHolders() {
        budget_.spend(3 * real(holders_.size()));
        std::erase_if(holders_, [&](Chain::State state) { return masses_[state] == 0; });
    }

    /// Adds `share` times its weight to each target that passes a test.
    template <class Predicate>
    void spread(const Chain::Row& row, const mpz_class& share, const Predicate& passes) {
        const Cost each = 25 + pmf::productCost(limbsOf(share), real(row.odds->total.width()));
        budget_.spend(150 + real(row.targets.size()) * each);
        for (std::size_t i = 0; i < row.targets.size(); ++i) {
            if (const Chain::State target = row.targets[i]; passes(target)) {
                if (masses_[target] == 0) {
                    holders_.push_back(target);
                }
                mpz_addmul(masses_[target].get_mpz_t(), share.get_mpz_t(), pmf::MpzView(row.odds->weights[i]));
            }
        }
        if (!budget_.memory()->fits(bytesHeld())) {
            dropEmptyHolders();
            budget_.memory()->require(bytesHeld());
        }
    }

    [[nodiscard]] double bytesHeld() const { return real(holders_.size()) * limbsOf(total_) * sizeof(Limb); }

    LinearSystem::Solution solveAlone(Chain::State state) {
        const Chain::Row row = chain_.row(state);
        LinearSystem::Solution solution{{}, pmf::toInteger(row.odds->total)};
        solution.numerators.push_back(take(state));
        if (const auto loop = std::ranges::find(row.targets, state); loop != row.targets.end()) {
            solution.denominator -=
                pmf::toInteger(row.odds->weights[static_cast<std::size_t>(loop - row.targets.begin())]);
        }
        return solution;
    }

    LinearSystem::Solution solveTogether(const Components& components, std::size_t component) {
        const std::span<const Chain::State> states = components[component];
        LinearSystem system(budget_, states.size());
        for (std::size_t from = 0; from < states.size(); ++from) {
            const Chain::Row row = chain_.row(states[from]);
            system.coefficient(from, from) = pmf::toInteger(row.odds->total);
            for (std::size_t i = 0; i < row.targets.size(); ++i) {
                if (const auto to = components.placeIn(component, row.targets[i])) {
                    system.coefficient(*to, from) -= pmf::toInteger(row.odds->weights[i]);
                }
            }
            if (masses_[states[from]] != 0) {
                system.rightSide(from) = take(states[from]);
            }
        }
        return std::move(system).solve();
    }

    /// Divides masses that have been taken from their states. Several must have no factor in common with `divisor`.
    void divide(std::vector<mpz_class>& shares, const mpz_class& divisor) {
        budget_.spend(real(shares.size()) * (100 + 6 * pmf::productCost(limbsOf(total_), limbsOf(divisor))));
        if (isRounded_) {
            for (mpz_class& share : shares) {
                divideUpwards(share, divisor.get_mpz_t());
            }
            return;
        }
        const mpz_class common = shares.size() == 1 ? mpz_class(gcd(shares[0], divisor)) : 1;
        mpz_divexact(shares[0].get_mpz_t(), shares[0].get_mpz_t(), common.get_mpz_t());
        if (common != divisor) {
            rescale(divisor / common, 1);
        }
    }

    /// Multiplies the total and every mass by a fraction.
    void rescale(const mpz_class& above, const mpz_class& below) {
        dropEmptyHolders();
        const Cost each = 20 + pmf::productCost(limbsOf(total_), limbsOf(above)) * (below == 1 ? 1 : 3);
        budget_.require(real(holders_.size()) * each,
                        bytesHeld() + real(holders_.size()) * limbsOf(above) * sizeof(Limb));
        const auto change = [&](mpz_class& number) {
            budget_.spend(each);
            number *= above;
            if (below != 1) {
                divideUpwards(number, below.get_mpz_t());
            }
        };
        for (const Chain::State state : holders_) {
            change(masses_[state]);
        }
        change(visits_);
        change(total_);
    }

    void roundIfTooLong() {
        if (!isRounded_ && (chain_.isRounded() || runtime_.math.isTooWide(limbsOf(total_)))) {
            // The limbs beyond those of a rounded weight absorb the errors of the divisions.
            rescale(mpz_class(1) << ((pmf::roundedWidth + 2 + chain_.width()) * GMP_NUMB_BITS), mpz_class(total_));
            isRounded_ = true;
        }
    }

    /// The least common multiple of the totals of the rows that hold mass.
    Natural commonTotal() {
        Natural common = 1;
        for (const Chain::State state : holders_) {
            const Natural& total = chain_.row(state).odds->total;
            budget_.spend(20 + 5 * pmf::productCost(real(common.width()), real(total.width())));
            if (!total.divides(common)) {
                common *= total / total.gcd(common);
            }
        }
        return common;
    }

    Runtime& runtime_;
    Budget& budget_;
    const Chain& chain_;
    MeteredVector<mpz_class> masses_;     ///< by state
    MeteredVector<Chain::State> holders_; ///< each state that has mass, once, and some that have given theirs away
    mpz_class total_;
    mpz_class visits_; ///< the mean number of steps from the states that `absorb` has emptied, times the total
    bool isRounded_ = false;
};

[[noreturn]] void refuseRounds() {
    throw LimitError("maxRounds", "the repetition can last more rounds than maxRounds (" + std::to_string(maxRounds) +
                                      "); make its end likelier, or ask only for its final state with `repeat`");
}

/// The weights of ending after 0, 1, 2 and more steps, over the flow's total at the end. It stops when all the mass is
/// absorbed, or if `isCut`, nearly all.
WeightedValues followSteps(Budget& budget, ChainFlow& flow, bool isCut) {
    WeightedValues ended;
    std::vector<mpz_class> exactTotals;
    double bytes = 0;
    for (std::int64_t steps = 0;; ++steps) {
        ended.emplace_back(steps, flow.takeAbsorbed());
        if (!flow.isRounded()) {
            exactTotals.push_back(flow.total());
        }
        bytes += 50 + 2 * limbsOf(flow.total()) * sizeof(Limb);
        budget.memory()->require(bytes);
        budget.spend(300);
        if (const mpz_class left = flow.held(); isCut ? left * triesPerTail < flow.total() : left == 0) {
            break;
        }
        if (steps == maxRounds) {
            refuseRounds();
        }
        flow.step();
    }
    for (std::size_t i = 0; i < exactTotals.size(); ++i) {
        mpz_class& weight = ended[i].second;
        budget.spend(3 * pmf::productCost(limbsOf(weight), limbsOf(flow.total())));
        weight *= flow.total();
        divideUpwards(weight, exactTotals[i].get_mpz_t());
    }
    return ended;
}

/// Adds the weight `tail` at the two neighbouring values, past the others, that make the mean of them all `mean`.
void addTail(Budget& budget, WeightedValues& weighted, mpz_class tail, const mpz_class& total, const mpq_class& mean) {
    const mpq_class wanted = mean * total;
    const mpz_class& factor = wanted.get_den();
    budget.require(0, real(weighted.size()) * (limbsOf(total) + limbsOf(factor)) * sizeof(Limb));
    mpz_class missing = wanted.get_num();
    for (auto& [value, weight] : weighted) {
        budget.spend(50 + 2 * pmf::productCost(limbsOf(total), limbsOf(factor)));
        weight *= factor;
        missing -= weight * value;
    }
    tail *= factor;
    // Only rounding can make the sum fall short of this.
    missing = std::max<mpz_class>(missing, tail * (weighted.back().first + 1));
    const mpz_class above = missing / tail + 1;
    if (!above.fits_slong_p()) {
        refuseRounds();
    }
    const mpz_class weightAbove = missing % tail;
    weighted.emplace_back(above.get_si() - 1, tail - weightAbove);
    weighted.emplace_back(above.get_si(), weightAbove);
}

} // namespace

Die finalValue(Runtime& runtime, const Chain& chain, const Components& components) {
    ChainFlow flow(runtime, chain);
    flow.absorb(components);
    return flow.finalValue();
}

Die stepsToEnd(Runtime& runtime, const Chain& chain, const Components& components) {
    mpq_class mean;
    bool isMeanRounded = false;
    if (components.hasCycle()) {
        ChainFlow whole(runtime, chain);
        whole.absorb(components);
        mean = whole.meanSteps();
        isMeanRounded = whole.isRounded();
        if (mean > maxRounds) {
            refuseRounds();
        }
    }
    ChainFlow flow(runtime, chain);
    WeightedValues weighted = followSteps(runtime.budget, flow, components.hasCycle());
    if (components.hasCycle()) {
        addTail(runtime.budget, weighted, flow.held(), flow.total(), mean);
    }
    return dieWithWeights(runtime, weighted, isMeanRounded || flow.isRounded());
}

} // namespace dice::detail::program
