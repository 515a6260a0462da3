#pragma once

#include "arithmetic/operators.hpp"
#include "pmf/weights.hpp"

#include <cstdint>
#include <memory>

namespace dice::detail::pmf {

using arithmetic::checked, arithmetic::holds, arithmetic::Operator;

/// A probability mass function. The values ascend, and `values[i]` has the chance `weights[i] / total`. The weights are
/// positive and in lowest terms, and have the width of the total.
struct Pmf {
    MeteredVector<std::int64_t> values;
    Weights weights;
    Natural total;

    [[nodiscard]] std::size_t size() const { return values.size(); }
    [[nodiscard]] std::int64_t min() const { return values.front(); }
    [[nodiscard]] std::int64_t max() const { return values.back(); }
    bool operator==(const Pmf&) const = default;
};

using PmfPtr = std::shared_ptr<const Pmf>;

/// How far `high` lies above `low`, which can be more than an int64 holds.
inline std::uint64_t distance(std::int64_t low, std::int64_t high) {
    return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
}

/// The values `first`, `first + step`, and so on. It maps a Pmf's values to the exponents of a polynomial.
struct Lattice {
    std::int64_t first = 0;
    std::uint64_t step = 1;

    [[nodiscard]] std::int64_t at(std::size_t index) const {
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(first) + index * step);
    }
    [[nodiscard]] std::size_t indexOf(std::int64_t value) const {
        return step == 1 ? distance(first, value) : distance(first, value) / step;
    }
};

/// If values lie more lattice points apart than this on average, a polynomial would be mostly zeros and is not used.
constexpr std::size_t maxSparseness = 16;

/// The greatest common divisor of the gaps between the values, or 0 for a constant.
std::uint64_t commonStep(const Pmf& pmf);

/// How many multisets of faces the dice can show. It stops counting at about 1e30.
double countSortedRolls(std::size_t faces, std::int64_t dice);

PmfPtr constant(Budget& budget, std::int64_t value);
/// Faces 1..size.
PmfPtr numberedDie(Budget& budget, std::int64_t size);
/// Drops zero weights and reduces to lowest terms. The values must ascend, and the weights add up to `total`.
PmfPtr makePmf(Budget& budget, MeteredVector<std::int64_t> values, Weights weights, Natural total);
/// The same, with a weight for each point of the lattice.
PmfPtr makePmf(Budget& budget, Lattice lattice, Weights weights, Natural total);
/// 1 with a chance of `yes` in `total`, or else 0.
PmfPtr bernoulli(Budget& budget, const Natural& yes, const Natural& total);

/// The weight of the values that pass a test.
template <class Predicate>
Natural weightWhere(const Pmf& pmf, const Predicate& passes) {
    Natural sum;
    for (std::size_t i = 0; i < pmf.size(); ++i) {
        if (passes(pmf.values[i])) {
            sum += pmf.weights[i];
        }
    }
    return sum;
}

/// The odds given that the value passes a test, or null if none does.
template <class Predicate>
PmfPtr conditioned(Budget& budget, const Pmf& pmf, const Predicate& passes) {
    budget.spend(real(pmf.size()) * real(20 + pmf.weights.width()));
    Natural total = weightWhere(pmf, passes);
    if (total == 0) {
        return nullptr;
    }
    Weights weights(budget, pmf.size(), total.width());
    for (std::size_t i = 0; i < pmf.size(); ++i) {
        if (passes(pmf.values[i])) {
            store(weights[i], pmf.weights[i]);
        }
    }
    return makePmf(budget, pmf.values, std::move(weights), std::move(total));
}

} // namespace dice::detail::pmf
