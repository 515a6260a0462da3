#include "range/change_making.hpp"
#include "range/residue_table.hpp"

#include <dice/solver.hpp>

#include <algorithm>

namespace dice {
namespace {

/// The nearest widths below and above a given one for which there is a roll.
struct Neighbours {
    std::int64_t narrower = 0;
    std::int64_t wider = INT64_MAX;
};

Neighbours unmixedNeighbours(const detail::range::ChangeProblem& problem) {
    const std::int64_t width = problem.range.getWidth();
    Neighbours nearest;
    for (const int size : problem.sizes) {
        const std::int64_t step = size - 1;
        nearest.narrower = std::max(nearest.narrower, (width - 1) / step * step);
        nearest.wider = std::min(nearest.wider, ((width / step) + 1) * step);
    }
    return nearest;
}

/// Scans outward as far as the unmixed neighbours, which are within the smallest coin's value of the width. A size that
/// is too large for the range cannot be mixed with another in that span, so the problem's own coins are enough.
Neighbours mixedNeighbours(const detail::range::ChangeProblem& problem) {
    const std::int64_t width = problem.range.getWidth();
    const Neighbours unmixed = unmixedNeighbours(problem);
    const detail::range::ResidueTable table(problem.coins, unmixed.wider);
    Neighbours nearest{.narrower = width - 1, .wider = width + 1};
    while (!table.minCost(nearest.narrower)) {
        --nearest.narrower;
    }
    while (nearest.wider < unmixed.wider && !table.minCost(nearest.wider)) {
        ++nearest.wider;
    }
    return nearest;
}

} // namespace

std::vector<Range> nearestRanges(const Range& range, const SolverOptions& options) {
    const detail::range::ChangeProblem problem(range, options);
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

} // namespace dice
