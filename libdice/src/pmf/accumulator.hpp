// Building a Pmf from outcomes that come in any order and may repeat.
#pragma once

#include "pmf/pmf.hpp"
#include "support/interner.hpp"

namespace dice::detail::pmf {

using Key = std::span<const std::int64_t>;

/// An interner whose memory counts against the budget. Its numbers let a Pmf hold the odds of tuples.
class KeyInterner : public support::Interner<std::int64_t, MeteredAllocator<std::int64_t>> {
public:
    KeyInterner(Budget& budget, std::size_t length) : Interner(length, budget) {}

    Id insert(Key key) { return intern(key).id; }
    /// The cost of one insertion, which rises once the table has outgrown the processor's cache.
    [[nodiscard]] Cost insertCost() const { return (size() < 50'000 ? 8 : 60) + 2 * real(length()); }
};

/// Adds up weights by value. Their total must be known beforehand, since it sets their width.
class Accumulator {
public:
    Accumulator(Budget& budget, Natural total);

    /// The value's weight so far, valid until the next call.
    Cell operator[](std::int64_t value) {
        budget_.spend(values_.insertCost());
        const std::size_t number = values_.insert({&value, 1});
        if (number == room_) {
            room_ += room_ / 2 + 1;
            weights_.resize(room_);
        }
        return weights_[number];
    }

    /// Multiplies every weight, and the total.
    void scale(const Natural& factor);
    [[nodiscard]] PmfPtr finish() const { return finishOver(total_); }
    /// The sum of the weights so far.
    [[nodiscard]] Natural mass() const;
    /// The odds given that one of the values so far occurs, whose weights may fall short of the total. Null if none
    /// can.
    [[nodiscard]] PmfPtr finishConditioned() const;

private:
    [[nodiscard]] PmfPtr finishOver(const Natural& total) const;

    Budget& budget_;
    Natural total_;
    KeyInterner values_;
    Weights weights_;
    std::size_t room_ = 0;
};

/// A mixture distribution: one of several cases is chosen by weight, and each case has a Pmf of its own. The weights of
/// the cases must add up to `total`.
class Mixture {
public:
    Mixture(Budget& budget, const Natural& total) : budget_(budget), accumulator_(budget, total) {}

    void add(Digits weight, const Pmf& pmf) { add(weight, pmf, pmf.values); }
    /// The same, with `values` in place of the Pmf's own.
    void add(Digits weight, const Pmf& pmf, Key values);
    [[nodiscard]] PmfPtr finish() const { return accumulator_.finish(); }
    /// For cases whose weights may fall short of the total: the odds given that one of them is chosen.
    [[nodiscard]] PmfPtr finishConditioned() const { return accumulator_.finishConditioned(); }

private:
    Budget& budget_;
    Accumulator accumulator_;
    Natural denominator_ = 1; ///< a common multiple of the totals of the cases so far
};

/// The odds of a function of the value.
template <class Function>
PmfPtr mapped(Budget& budget, const Pmf& pmf, const Function& function) {
    Accumulator accumulator(budget, pmf.total);
    budget.spend(real(pmf.size()) * real(4 + pmf.weights.width()));
    for (std::size_t i = 0; i < pmf.size(); ++i) {
        addTo(accumulator[function(pmf.values[i])], pmf.weights[i]);
    }
    return accumulator.finish();
}

/// The odds of a function of two independent values, from every pair of them. `callCost` is that of one call.
template <class Function>
PmfPtr mappedPairs(Budget& budget, const Pmf& left, const Pmf& right, const Function& function, Cost callCost = 0) {
    const Cost row =
        real(right.size()) * (callCost + productCost(real(left.weights.width()), real(right.weights.width())));
    budget.require(real(left.size()) * (row + 10 * real(right.size())));
    Accumulator accumulator(budget, left.total * right.total);
    for (std::size_t i = 0; i < left.size(); ++i) {
        budget.spend(row);
        for (std::size_t j = 0; j < right.size(); ++j) {
            addProduct(accumulator[function(left.values[i], right.values[j])], left.weights[i], right.weights[j]);
        }
    }
    return accumulator.finish();
}

} // namespace dice::detail::pmf
