// Counts payments (see change_making.hpp) with a generating function. The number of ways to pay W is the coefficient of
// x^W in 1 / product(1 - x^c) over the coins' values c. As in Bostan and Mori's method, each round makes the
// denominator a function of x^2, keeps the terms of the numerator whose powers have the parity of W, and halves W. The
// denominator stays a list of values: an even c needs no change, and for an odd one both sides are multiplied by 1 +
// x^c. For k coins whose values add up to D, that is O(k D log W) additions.
#include "range/change_making.hpp"

#include <dice/solver.hpp>

#include <algorithm>

namespace dice {
namespace {

using detail::range::Coin;

/// A polynomial that keeps its big integers when it shrinks, so that later rounds allocate nothing.
class Numerator {
public:
    /// Multiplies by `1 + x^power`, leaving out powers above `highest`.
    void multiplyByOnePlus(std::int64_t power, std::int64_t highest) {
        const auto shift = static_cast<std::size_t>(power);
        const auto length = static_cast<std::size_t>(std::min(static_cast<std::int64_t>(length_) + power, highest + 1));
        terms_.resize(std::max(terms_.size(), length));
        for (; length_ < length; ++length_) {
            terms_[length_] = 0;
        }
        for (std::size_t i = length; i-- > shift;) {
            terms_[i] += terms_[i - shift];
        }
    }

    /// Keeps the even or the odd powers, and halves them.
    void keepHalf(bool odd) {
        std::size_t kept = 0;
        for (std::size_t i = odd ? 1 : 0; i < length_; i += 2) {
            terms_[kept++].swap(terms_[i]);
        }
        length_ = kept;
    }

    [[nodiscard]] mpz_class constantTerm() const { return length_ > 0 ? terms_.front() : 0; }

private:
    std::vector<mpz_class> terms_{mpz_class(1)};
    std::size_t length_ = 1;
};

mpz_class countPayments(std::vector<Coin> coins, std::int64_t width) {
    std::ranges::sort(coins, {}, &Coin::value); // Small factors first keep the numerator short for longest.
    Numerator numerator;
    for (; width > 0; width /= 2) {
        for (Coin& coin : coins) {
            if (coin.value % 2 == 0) {
                coin.value /= 2;
            } else {
                numerator.multiplyByOnePlus(coin.value, width);
            }
        }
        numerator.keepHalf(width % 2 == 1);
    }
    return numerator.constantTerm();
}

mpz_class countUnmixed(const std::vector<Coin>& coins, std::int64_t width) {
    if (width == 0) {
        return 1;
    }
    return static_cast<long>(std::ranges::count_if(coins, [&](const Coin& coin) { return width % coin.value == 0; }));
}

} // namespace

mpz_class countRolls(const Range& range, const SolverOptions& options) {
    const detail::range::ChangeProblem problem(range, options);
    const mpz_class plain =
        problem.mixes ? countPayments(problem.coins, range.getWidth()) : countUnmixed(problem.coins, range.getWidth());
    return plain * (problem.negates ? 2 : 1);
}

} // namespace dice
