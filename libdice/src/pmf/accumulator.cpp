#include "pmf/accumulator.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace dice::detail::pmf {

Accumulator::Accumulator(Budget& budget, Natural total)
    : budget_(budget), total_(std::move(total)), values_(budget, 1), weights_(budget, 0, total_.width()) {}

void Accumulator::scale(const Natural& factor) {
    total_ *= factor;
    Weights scaled(budget_, room_, total_.width());
    const Cost each = productCost(real(weights_.width()), real(factor.width()));
    for (std::size_t i = 0; i < values_.size(); ++i) {
        budget_.spend(each);
        addProduct(scaled[i], weights_[i], factor);
    }
    weights_ = std::move(scaled);
}

Natural Accumulator::mass() const {
    budget_.spend(real(values_.size()) * real(5 + weights_.width()));
    Natural sum;
    for (std::size_t i = 0; i < values_.size(); ++i) {
        sum += weights_[i];
    }
    return sum;
}

PmfPtr Accumulator::finishConditioned() const {
    const Natural total = mass();
    return total == 0 ? nullptr : finishOver(total);
}

PmfPtr Accumulator::finishOver(const Natural& total) const {
    const std::size_t size = values_.size();
    MeteredVector<std::pair<std::int64_t, std::size_t>> order(size, budget_);
    for (std::size_t i = 0; i < size; ++i) {
        order[i] = {values_[i][0], i};
    }
    budget_.spend(100 + real(size) * real(10 + weights_.width()));
    if (!std::ranges::is_sorted(order)) {
        budget_.spend(3 * real(size) * real(std::bit_width(size)));
        std::ranges::sort(order);
    }
    MeteredVector<std::int64_t> values(size, budget_);
    Weights weights(budget_, size, total.width());
    for (std::size_t i = 0; i < size; ++i) {
        values[i] = order[i].first;
        store(weights[i], weights_[order[i].second]);
    }
    return makePmf(budget_, std::move(values), std::move(weights), total);
}

void Mixture::add(Digits weight, const Pmf& pmf, Key values) {
    const double width = real(pmf.total.width());
    budget_.spend(60 + 4 * productCost(real(denominator_.width()), width));
    if (!pmf.total.divides(denominator_)) {
        budget_.spend(200 * width + 20 * productCost(width, width));
        const Natural missing = pmf.total / pmf.total.gcd(denominator_);
        accumulator_.scale(missing);
        denominator_ *= missing;
    }
    const Natural factor = denominator_ / pmf.total * Natural(weight);
    const Cost each = productCost(width, real(factor.width()));
    for (std::size_t i = 0; i < pmf.size(); ++i) {
        budget_.spend(each);
        addProduct(accumulator_[values[i]], pmf.weights[i], factor);
    }
}

} // namespace dice::detail::pmf
