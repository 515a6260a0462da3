#include "pmf/rounding.hpp"

#include "pmf/combine.hpp"

#include <algorithm>

namespace dice::detail::pmf {
namespace {

/// Rounds `pmf`, and gives the least weight to each value of `support` that it lacks. `support` has all its values.
PmfPtr roundedOver(Budget& budget, const Pmf& pmf, const MeteredVector<std::int64_t>& support) {
    // Limbs this far below the total's first cannot change a rounded weight by more than 1.
    const std::size_t ignored = pmf.total.width() - std::min(pmf.total.width(), roundedWidth + 2);
    const MpzView total(Digits(pmf.total).subspan(ignored));
    Weights weights(budget, support.size(), roundedWidth);
    mpz_class weight;
    mpz_class sum;
    mpz_class greatest;
    std::size_t likeliest = 0;
    for (std::size_t i = 0, next = 0; i < support.size(); ++i) {
        weight = 0;
        if (next < pmf.size() && pmf.values[next] == support[i]) {
            mpz_mul_2exp(weight.get_mpz_t(), MpzView(pmf.weights[next++].subspan(ignored)), roundedBits);
            mpz_tdiv_q(weight.get_mpz_t(), weight.get_mpz_t(), total);
        }
        budget.spend(weight == 0 ? 40 : 400);
        if (weight == 0) {
            weight = 1;
        }
        if (weight > greatest) {
            greatest = weight;
            likeliest = i;
        }
        sum += weight;
        store(weights[i], {mpz_limbs_read(weight.get_mpz_t()), mpz_size(weight.get_mpz_t())});
    }
    // The likeliest value makes up for the rounding of all the others.
    const mpz_class whole = mpz_class(1) << roundedBits;
    std::ranges::fill(weights[likeliest], 0);
    store(weights[likeliest], Natural(mpz_class(greatest + whole - sum)));
    return makePmf(budget, support, std::move(weights), Natural(whole));
}

/// The rounded odds, without the values whose weights were rounded up to the least.
PmfPtr withoutTails(Budget& budget, const Pmf& pmf) {
    const PmfPtr all = rounded(budget, pmf);
    const bool reduced = mpz_sizeinbase(MpzView(all->total), 2) <= roundedBits;
    const auto counts = [&](std::int64_t value) {
        const auto place = std::ranges::lower_bound(all->values, value) - all->values.begin();
        const Digits weight = trimmed(all->weights[static_cast<std::size_t>(place)]);
        return weight.size() > 1 || weight[0] > 1;
    };
    return reduced ? all : conditioned(budget, *all, counts);
}

/// The same values, all equally likely.
PmfPtr flattened(Budget& budget, const Pmf& pmf) {
    Weights ones(budget, pmf.size(), 1);
    std::ranges::fill(ones.run(0, pmf.size()), 1);
    return makePmf(budget, pmf.values, std::move(ones), pmf.size());
}

} // namespace

PmfPtr rounded(Budget& budget, const Pmf& pmf) {
    return roundedOver(budget, pmf, pmf.values);
}

PmfPtr roundedSum(Budget& budget, const Pmf& left, const Pmf& right) {
    const PmfPtr support = convolve(budget, flattened(budget, left), flattened(budget, right));
    const auto core = [&](const Pmf& pmf) {
        return pmf.total.width() < roundedWidth ? std::make_shared<const Pmf>(pmf) : withoutTails(budget, pmf);
    };
    return roundedOver(budget, *convolve(budget, core(left), core(right)), support->values);
}

} // namespace dice::detail::pmf
