#pragma once

#include "report/chart.hpp"

#include <cstddef>
#include <optional>
#include <utility>

namespace dice::detail::report {

/// Steps up through a distribution's values. At each it gives the weight of exactly, at least or at most that value.
class CumulativeWeights {
public:
    explicit CumulativeWeights(Distribution odds) : odds_(std::move(odds)) {}

    /// The next value that can occur, if there is one.
    [[nodiscard]] std::optional<std::int64_t> peek() const {
        return next_ < odds_.getValues().size() ? std::optional(odds_.getValues()[next_]) : std::nullopt;
    }

    /// Moves to a higher value, but not past `peek()`.
    void advanceTo(std::int64_t value) {
        below_ += here_;
        here_ = 0;
        if (peek() == value) {
            here_ = odds_.getWeight(value);
            ++next_;
        }
    }

    [[nodiscard]] mpz_class getWeight(View view) const {
        if (view == View::Exactly) {
            return here_;
        }
        return view == View::AtLeast ? mpz_class(getDenominator() - below_) : mpz_class(below_ + here_);
    }

    [[nodiscard]] const mpz_class& getDenominator() const { return odds_.getDenominator(); }

    [[nodiscard]] mpq_class getFraction(View view) const {
        mpq_class fraction(getWeight(view), getDenominator());
        fraction.canonicalize();
        return fraction;
    }

private:
    Distribution odds_;
    std::size_t next_ = 0;
    mpz_class below_;
    mpz_class here_;
};

} // namespace dice::detail::report
