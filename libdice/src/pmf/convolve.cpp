// Convolution. Read a Pmf as a polynomial, with values for exponents and weights for coefficients; the Pmf of a sum is
// then the product of two polynomials. The cheapest of three methods is used:
//  - Kronecker substitution, in near-linear time. With each weight padded to the width of the result, a polynomial is
//    one long integer and no carry crosses between weights, so one multiplication by GMP does it all.
//  - Long multiplication, which adds a scaled copy of the longer polynomial for each term of the shorter.
//  - Every pair of values, if the values lie so far apart that the polynomials would be mostly zeros.
#include "pmf/combine.hpp"

#include <algorithm>
#include <numeric>

namespace dice::detail::pmf {
namespace {

/// What it costs to set up a large product.
constexpr Cost productOverhead = 1000;
/// GMP's scratch space for a large product, as a multiple of the product's size.
constexpr double productScratch = 4;

/// The coefficients of the Pmf's polynomial, with zeros in the gaps.
Weights spread(Budget& budget, const Pmf& pmf, std::uint64_t step, std::size_t width) {
    const Lattice lattice{pmf.min(), step};
    Weights weights(budget, lattice.indexOf(pmf.max()) + 1, width);
    for (std::size_t i = 0; i < pmf.size(); ++i) {
        store(weights[lattice.indexOf(pmf.values[i])], pmf.weights[i]);
    }
    return weights;
}

PmfPtr shifted(Budget& budget, const PmfPtr& pmf, std::int64_t offset) {
    if (offset == 0) {
        return pmf;
    }
    budget.spend(150 + pmfBytes(real(pmf->size()), real(pmf->weights.width())) / 4);
    Pmf result = *pmf;
    for (std::int64_t& value : result.values) {
        value += offset;
    }
    return std::make_shared<const Pmf>(std::move(result));
}

} // namespace

PmfPtr convolve(Budget& budget, const PmfPtr& left, const PmfPtr& right) {
    if (left->size() < right->size()) {
        return convolve(budget, right, left);
    }
    const std::int64_t lowest = checked(Operator::Add, left->min(), right->min());
    const std::int64_t highest = checked(Operator::Add, left->max(), right->max());
    if (right->size() == 1) {
        return shifted(budget, left, right->min());
    }

    const Lattice lattice{lowest, std::gcd(commonStep(*left), commonStep(*right))};
    Natural total = left->total * right->total;
    const double width = real(total.width());
    const auto limbsOf = [&](const Pmf& pmf) {
        return (real(Lattice{pmf.min(), lattice.step}.indexOf(pmf.max())) + 1) * width;
    };
    const double limbs = limbsOf(*left) + limbsOf(*right);
    const Cost row = productCost(limbsOf(*left), real(right->weights.width()));
    const Cost byRows = real(right->size()) * row;
    const Cost atOnce = productCost(limbsOf(*left), limbsOf(*right));
    const Cost byPairs = real(left->size()) * real(right->size()) *
                         (20 + productCost(real(left->weights.width()), real(right->weights.width())));
    if (byPairs < std::min(byRows, atOnce) + 4 * limbs) {
        return combinePairs(budget, Operator::Add, *left, *right);
    }

    const bool multiplyAtOnce =
        atOnce + productOverhead < byRows && budget.memory()->fits((3 + productScratch) * limbs * sizeof(Limb));
    budget.require(multiplyAtOnce ? atOnce : byRows, 2 * limbs * sizeof(Limb));
    const Weights longer = spread(budget, *left, lattice.step, total.width());
    Weights product(budget, lattice.indexOf(highest) + 1, total.width());
    if (multiplyAtOnce && left == right) { // GMP squares faster than it multiplies, if given one block twice
        budget.spend(atOnce);
        addProduct(product.run(0, product.size()), longer.run(0, longer.size()), longer.run(0, longer.size()));
    } else if (multiplyAtOnce) {
        const Weights shorter = spread(budget, *right, lattice.step, total.width());
        budget.spend(atOnce);
        addProduct(product.run(0, product.size()), longer.run(0, longer.size()), shorter.run(0, shorter.size()));
    } else {
        for (std::size_t i = 0; i < right->size(); ++i) {
            budget.spend(row);
            const std::size_t offset = Lattice{right->min(), lattice.step}.indexOf(right->values[i]);
            product.addScaled(offset, longer.run(0, longer.size()), right->weights[i]);
        }
    }
    return makePmf(budget, lattice, std::move(product), std::move(total));
}

} // namespace dice::detail::pmf
