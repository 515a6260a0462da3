#include "range/price_table.hpp"
#include "range/problem.hpp"

#include <dice/solver.hpp>

#include <algorithm>

namespace dice {
namespace {

/// The widths next below and next above some width that have a roll.
struct Neighbours {
    std::int64_t narrower = 0;
    std::int64_t wider = INT64_MAX;
};

Neighbours unmixedNeighbours(const detail::Problem& problem) {
    const std::int64_t width = problem.range.getWidth();
    Neighbours nearest;
    for (const int size : problem.sizes) {
        const std::int64_t step = size - 1;
        nearest.narrower = std::max(nearest.narrower, (width - 1) / step * step);
        nearest.wider = std::min(nearest.wider, ((width / step) + 1) * step);
    }
    return nearest;
}

/// Looks between the unmixed neighbours, which are no further off than the narrowest coin. A coin too wide for the
/// range cannot be mixed with another in that space, so the problem's own coins are enough.
Neighbours mixedNeighbours(const detail::Problem& problem) {
    const std::int64_t width = problem.range.getWidth();
    const Neighbours unmixed = unmixedNeighbours(problem);
    const detail::PriceTable table(problem.coins, unmixed.wider);
    Neighbours nearest{.narrower = width - 1, .wider = width + 1};
    while (!table.lowestPrice(nearest.narrower)) {
        --nearest.narrower;
    }
    while (nearest.wider < unmixed.wider && !table.lowestPrice(nearest.wider)) {
        ++nearest.wider;
    }
    return nearest;
}

} // namespace

std::vector<Range> nearestRanges(const Range& range, const SolverOptions& options) {
    const detail::Problem problem(range, options);
    const Neighbours nearest = problem.mixes ? mixedNeighbours(problem) : unmixedNeighbours(problem);
    std::vector<Range> ranges;
    if (range.getWidth() > 0) {
        ranges.emplace_back(range.getMin(), range.getMin() + nearest.narrower);
    }
    if (nearest.wider <= 2 * maxRangeEnd) {
        const std::int64_t max = std::min(range.getMin() + nearest.wider, maxRangeEnd);
        ranges.emplace_back(max - nearest.wider, max);
    }
    return ranges;
}

std::optional<int> realDieFor(int size, const std::vector<int>& sizes) {
    std::optional<int> smallest;
    for (const int real : sizes) {
        if (size > 0 && real >= size && real % size == 0) {
            smallest = std::min(real, smallest.value_or(real));
        }
    }
    return smallest;
}

} // namespace dice
