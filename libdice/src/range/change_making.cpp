#include "range/change_making.hpp"

#include "range/sizes.hpp"

#include <dice/error.hpp>

#include <algorithm>

namespace dice::detail::range {
namespace {

/// The cost of a coin in an order. Twelve times a die's variance is `value * value + 2 * value`. The second term has
/// the same sum in every roll for one range, so the square alone orders the rolls by variance.
std::int64_t costOf(std::int64_t value, RollOrder order) {
    switch (order) {
    case RollOrder::Flat:
        return -value * value;
    case RollOrder::Peaked:
        return value * value;
    case RollOrder::Adjustment:
    case RollOrder::Fewest:
        break;
    }
    return 1;
}

void checkMixingWork(const std::vector<Coin>& coins) {
    std::int64_t faces = 0;
    for (const Coin& coin : coins) {
        faces += coin.value + 1;
    }
    if (faces * std::ssize(coins) > maxMixingWork) {
        throw LimitError("maxMixingWork",
                         "mixing " + std::to_string(coins.size()) + " sizes with " + std::to_string(faces) +
                             " faces in all is past the limit of " + std::to_string(maxMixingWork) +
                             " for sizes times faces (maxMixingWork); use fewer or smaller sizes, or do not mix them");
    }
}

} // namespace

ChangeProblem::ChangeProblem(const Range& wanted, const SolverOptions& options)
    : range(wanted), order(options.order), sizes(checkedSizes(options.sizes)),
      negates(options.negate && wanted.getWidth() > 0) {
    if (options.nonstandard) {
        sizes = withDivisors(sizes);
    }
    for (const int size : sizes) {
        if (size - 1 <= range.getWidth()) {
            coins.push_back({.value = size - 1, .cost = costOf(size - 1, order)});
        }
    }
    std::ranges::reverse(coins);
    mixes = options.mixed && coins.size() > 1;
    if (mixes) {
        checkMixingWork(coins);
    }
}

} // namespace dice::detail::range
