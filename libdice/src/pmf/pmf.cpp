#include "pmf/pmf.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace dice::detail::pmf {
namespace {

void dropZeros(MeteredVector<std::int64_t>& values, Weights& weights) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const Digits weight = weights[i];
        if (std::ranges::all_of(weight, [](Limb limb) { return limb == 0; })) {
            continue;
        }
        if (kept != i) {
            values[kept] = values[i];
            std::ranges::copy(weight, weights[kept].begin());
        }
        ++kept;
    }
    values.resize(kept);
    weights.resize(kept);
}

/// The greatest common divisor of the weights and their total. It starts at the two ends, where the weights tend to be
/// smallest, so it usually reaches 1 at once.
Natural commonFactor(Budget& budget, const Weights& weights, const Natural& total) {
    const double width = real(weights.width());
    Natural factor = total;
    for (std::size_t i = 0; i < weights.size() && factor != 1; ++i) {
        const Digits weight = trimmed(weights[i % 2 == 0 ? i / 2 : weights.size() - 1 - i / 2]);
        if (weight.size() == 1 && weight[0] == 1) {
            return 1;
        }
        const double shorter = real(std::min(weight.size(), factor.width()));
        budget.spend(30 + 2 * productCost(width, shorter));
        if (!factor.divides(weight)) {
            budget.spend(200 * shorter + 20 * productCost(shorter, shorter));
            factor = factor.gcd(weight);
        }
    }
    return factor;
}

void reduce(Budget& budget, Weights& weights, Natural& total) {
    const Natural factor = commonFactor(budget, weights, total);
    if (factor == 1) {
        return;
    }
    total /= factor;
    Weights reduced(budget, weights.size(), total.width());
    const Cost each = 20 + 2 * productCost(real(total.width()), real(factor.width()));

    for (std::size_t i = 0; i < weights.size(); ++i) {
        budget.spend(each);
        store(reduced[i], Natural(weights[i]) / factor);
    }
    weights = std::move(reduced);
}

PmfPtr uniform(Budget& budget, std::int64_t first, std::int64_t size) {
    const Cost cost = 150 + 8 * real(size);
    budget.require(cost, pmfBytes(real(size), 1));
    budget.spend(cost);
    const auto count = static_cast<std::size_t>(size);
    Pmf pmf{MeteredVector<std::int64_t>(count, budget), Weights(budget, count, 1), count};
    for (std::size_t i = 0; i < count; ++i) {
        pmf.values[i] = Lattice{first}.at(i);
        pmf.weights[i][0] = 1;
    }
    return std::make_shared<const Pmf>(std::move(pmf));
}

} // namespace

std::uint64_t commonStep(const Pmf& pmf) {
    std::uint64_t step = 0;
    for (std::size_t i = 1; i < pmf.size() && step != 1; ++i) {
        step = std::gcd(step, distance(pmf.min(), pmf.values[i]));
    }
    return step;
}

double countSortedRolls(std::size_t faces, std::int64_t dice) {
    constexpr double mostCounted = 1e30;
    const double fewer = std::min(real(faces - 1), real(dice));
    const double more = std::max(real(faces - 1), real(dice));
    double count = 1;
    for (std::size_t i = 1; real(i) <= fewer && count < mostCounted; ++i) {
        count *= (more + real(i)) / real(i);
    }
    return count;
}

PmfPtr constant(Budget& budget, std::int64_t value) {
    return uniform(budget, value, 1);
}

PmfPtr numberedDie(Budget& budget, std::int64_t size) {
    return uniform(budget, 1, size);
}

PmfPtr makePmf(Budget& budget, MeteredVector<std::int64_t> values, Weights weights, Natural total) {
    budget.spend(150 + 4 * real(values.size()));
    dropZeros(values, weights);
    reduce(budget, weights, total);
    return std::make_shared<const Pmf>(Pmf{std::move(values), std::move(weights), std::move(total)});
}

PmfPtr makePmf(Budget& budget, Lattice lattice, Weights weights, Natural total) {
    MeteredVector<std::int64_t> values(weights.size(), budget);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = lattice.at(i);
    }
    return makePmf(budget, std::move(values), std::move(weights), std::move(total));
}

PmfPtr bernoulli(Budget& budget, const Natural& yes, const Natural& total) {
    Weights weights(budget, 2, total.width());
    store(weights[0], total - yes);
    store(weights[1], yes);
    return makePmf(budget, Lattice{}, std::move(weights), total);
}

} // namespace dice::detail::pmf
