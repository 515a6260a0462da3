// The sum of n equal dice, by J. C. P. Miller's recurrence for the power of a polynomial. If the die's polynomial is P,
// the sum's is F = P^n, so F'/F = n P'/P. Writing that as A F' = B F gives each coefficient of F from earlier ones:
//
//     A[0] m F[m] = sum over i >= 1 of (B[i-1] - A[i] (m-i)) F[m-i]
//
// One choice is A = P, B = n P'. The other uses D = (1-x) P, which has a term only where the weights change: A = (1-x)
// D, B = n ((1-x) D' + D). A plain die then needs three terms whatever its size, so the cost is linear in the size of
// the answer. Dice with many uneven faces or huge weights use repeated squaring instead, and dice whose faces lie far
// apart are added one at a time.
#include "pmf/combine.hpp"

#include "pmf/rounding.hpp"

#include <algorithm>

namespace dice::detail::pmf {
namespace {

// Unsigned, so that a sum may wrap round on the way.
__extension__ using Wide = unsigned __int128;

/// The factors of the recurrence must stay below this, to be machine words.
constexpr double largestFactor = 1e18;

/// The recurrence for one die, whose weights fit in words with room to spare.
class Recurrence {
public:
    Recurrence(Budget& budget, const Pmf& die, std::int64_t count) : faces_(budget), terms_(budget) {
        const Lattice lattice{die.min(), commonStep(die)};
        terms_.reserve(std::min<std::size_t>(die.size(), 32));
        faces_.resize(lattice.indexOf(die.max()) + 1);
        budget.spend(20 * real(faces_.size()));
        for (std::size_t i = 0; i < die.size(); ++i) {
            faces_[lattice.indexOf(die.values[i])] = static_cast<std::int64_t>(die.weights[i][0]);
        }
        const std::int64_t lags = std::ssize(faces_) + 1;
        std::size_t changes = 0;
        for (std::int64_t lag = 1; lag <= lags; ++lag) {
            changes += change(lag) != 0 || change(lag - 1) != 0 ? 1U : 0U;
        }
        const bool differenced = changes + 1 < die.size();
        for (std::int64_t lag = 1; lag <= lags; ++lag) {
            const std::int64_t slope = differenced ? change(lag) - change(lag - 1) : weight(lag);
            const std::int64_t factor = count * (slope * lag + (differenced ? 2 * change(lag - 1) : 0));
            if (slope != 0 || factor != 0) {
                terms_.push_back({static_cast<std::size_t>(lag), factor, slope});
            }
        }
    }

    [[nodiscard]] Cost stepCost(double width) const { return 10 + 2 * width + real(terms_.size()) * (5 + width / 2); }

    /// How many of the `size` weights have to be computed. For a symmetric die, the second half mirrors the first.
    [[nodiscard]] std::size_t needed(std::size_t size) const {
        return std::equal(faces_.begin(), faces_.end(), faces_.rbegin()) ? (size + 1) / 2 : size;
    }

    /// Fills in all weights after the first.
    void run(Budget& budget, Weights& weights) const {
        const std::size_t size = weights.size();
        const std::size_t known = needed(size);
        const Cost cost = stepCost(real(weights.width()));
        MeteredVector<Limb> sum(weights.width() + 1, budget);
        for (std::size_t m = 1; m < known; ++m) {
            budget.spend(cost);
            if (weights.width() == 1) {
                Wide wide = 0;
                forEachTerm(m, [&](std::size_t earlier, std::int64_t factor) {
                    wide += static_cast<Wide>(factor) * weights[earlier][0];
                });
                weights[m][0] = static_cast<Limb>(wide / divisorOf(m));
                continue;
            }
            computeLong(sum, m, [&](std::size_t earlier) { return weights[earlier]; });
            store(weights[m], sum);
        }
        for (std::size_t m = known; m < size; ++m) {
            std::ranges::copy(weights[size - 1 - m], weights[m].begin());
        }
    }

    /// Sets `sum`, which has one limb more than a weight, to the weight `m`.
    template <class WeightAt>
    void computeLong(Cell sum, std::size_t m, const WeightAt& weightAt) const {
        std::ranges::fill(sum, 0);
        forEachTerm(m, [&](std::size_t earlier, std::int64_t factor) { addMultiple(sum, weightAt(earlier), factor); });
        mpn_divexact_1(sum.data(), sum.data(), std::ssize(sum), divisorOf(m));
    }

    /// How far back the earlier weights that one weight needs can lie.
    [[nodiscard]] std::size_t reach() const { return faces_.size() + 1; }

private:
    [[nodiscard]] Limb divisorOf(std::size_t m) const { return static_cast<Limb>(faces_[0]) * m; }

    struct Summand {
        std::size_t lag;     ///< i
        std::int64_t factor; ///< B[i-1]
        std::int64_t slope;  ///< A[i]
    };

    /// P[power].
    [[nodiscard]] std::int64_t weight(std::int64_t power) const {
        return power >= 0 && power < std::ssize(faces_) ? faces_[static_cast<std::size_t>(power)] : 0;
    }
    /// D[power].
    [[nodiscard]] std::int64_t change(std::int64_t power) const { return weight(power) - weight(power - 1); }

    /// Adds `number * factor` to `sum`, which has one limb more than `number` and may wrap below zero on the way.
    static void addMultiple(Cell sum, Digits number, std::int64_t factor) {
        const auto size = static_cast<mp_size_t>(number.size());
        if (factor >= 0) {
            sum.back() += mpn_addmul_1(sum.data(), number.data(), size, static_cast<Limb>(factor));
        } else {
            sum.back() -= mpn_submul_1(sum.data(), number.data(), size, static_cast<Limb>(-factor));
        }
    }

    template <class Visit>
    void forEachTerm(std::size_t m, const Visit& visit) const {
        for (const Summand& term : terms_) {
            if (term.lag > m) {
                break;
            }
            visit(m - term.lag, term.factor - term.slope * static_cast<std::int64_t>(m - term.lag));
        }
    }

    MeteredVector<std::int64_t> faces_;
    MeteredVector<Summand> terms_;
};

PmfPtr bySquaring(Budget& budget, const PmfPtr& die, std::int64_t count) {
    if (count == 1) {
        return die;
    }
    const PmfPtr half = bySquaring(budget, die, count / 2);
    const PmfPtr even = convolve(budget, half, half);
    return count % 2 == 0 ? even : convolve(budget, even, die);
}

PmfPtr dieByDie(Budget& budget, const PmfPtr& die, std::int64_t count) {
    PmfPtr result = die;
    for (std::int64_t i = 1; i < count; ++i) {
        result = convolve(budget, result, die);
    }
    return result;
}

bool suitsRecurrence(const Pmf& die, std::int64_t count, double length) {
    return die.total.word() && real(*die.total.word()) * (length + 4 * real(count)) < largestFactor;
}

} // namespace

PmfPtr roundedPower(Budget& budget, const Pmf& die, std::int64_t count, Cost costToBeat) {
    const Lattice lattice{checked(Operator::Multiply, die.min(), count), commonStep(die)};
    const double length = real(lattice.indexOf(checked(Operator::Multiply, die.max(), count))) + 1;
    if (!suitsRecurrence(die, count, length) || length > real(maxSparseness * die.size()) * real(count) ||
        length > costToBeat) {
        return nullptr;
    }
    const auto size = static_cast<std::size_t>(length);
    const Recurrence recurrence(budget, die, count);
    const std::size_t known = recurrence.needed(size);
    const Cost each = 100 + recurrence.stepCost(powerWidth(die.total, real(count)));
    if (real(known) * each > costToBeat) {
        return nullptr;
    }
    budget.require(real(known) * each, pmfBytes(length, roundedWidth));
    const Natural total = raised(budget, die.total, count);
    const mp_bitcnt_t bits = mpz_sizeinbase(MpzView(total), 2);
    Weights recent(budget, recurrence.reach(), total.width());
    const auto weightAt = [&](std::size_t m) { return recent[m % recent.size()]; };
    MeteredVector<Limb> exact(total.width() + 1, budget);
    store(exact, raised(budget, die.weights[0][0], count));

    Weights weights(budget, size, roundedWidth);
    mpz_class leading;
    Natural sum;
    for (std::size_t m = 0; m < size; ++m) {
        budget.spend(m < known ? each : 50);
        if (m >= known) {
            store(weights[m], weights[size - 1 - m]);
        } else {
            if (m > 0) {
                recurrence.computeLong(exact, m, weightAt);
            }
            std::ranges::copy(Digits(exact).first(total.width()), weightAt(m).begin());
            mpz_cdiv_q_2exp(leading.get_mpz_t(), MpzView(exact), bits - std::min(bits, roundedBits));
            store(weights[m], {mpz_limbs_read(leading.get_mpz_t()), mpz_size(leading.get_mpz_t())});
        }
        sum += weights[m];
    }
    return makePmf(budget, lattice, std::move(weights), std::move(sum));
}

PmfPtr convolutionPower(Budget& budget, const PmfPtr& die, std::int64_t count) {
    if (count == 1) {
        return die;
    }
    const std::int64_t lowest = checked(Operator::Multiply, die->min(), count);
    const std::int64_t highest = checked(Operator::Multiply, die->max(), count);
    if (lowest == highest) {
        return constant(budget, lowest);
    }

    const Lattice lattice{lowest, commonStep(*die)};
    const double length = real(lattice.indexOf(highest)) + 1;
    const double width = powerWidth(die->total, real(count));
    const double outcomes = std::min(countSortedRolls(die->size(), count), length);
    const Cost sparse = outcomes * real(count) * (30 + productCost(width, real(die->weights.width())));
    if (sparse < length * (40 + width) && outcomes < length) {
        budget.require(sparse, pmfBytes(3 * outcomes, width));
        return dieByDie(budget, die, count);
    }

    budget.require(length * width, pmfBytes(length, width));
    const std::size_t size = lattice.indexOf(highest) + 1;
    const Cost squaring = 1.5 * productCost(length * width / 2, length * width / 2) + 2000;
    if (suitsRecurrence(*die, count, length)) {
        const Recurrence recurrence(budget, *die, count);
        const Cost cost = real(recurrence.needed(size)) * recurrence.stepCost(width);
        if (cost < squaring || !budget.memory()->fits(8 * pmfBytes(length, width))) {
            budget.require(cost);
            Natural total = raised(budget, die->total, count);
            Weights weights(budget, size, total.width());
            store(weights[0], raised(budget, die->weights[0][0], count));
            recurrence.run(budget, weights);
            return makePmf(budget, lattice, std::move(weights), std::move(total));
        }
    }
    budget.require(squaring);
    return bySquaring(budget, die, count);
}

} // namespace dice::detail::pmf
