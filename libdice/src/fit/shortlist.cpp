#include "fit/shortlist.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <tuple>

namespace dice::detail::designer {
namespace {

/// Most things that dice decide cannot be negative, so a roll that can be is a poor second.
constexpr int pointsForGoingNegative = 3;

bool isBetter(const Candidate& a, const Candidate& b) {
    return std::tie(a.miss.error, a.effort.points, a.miss.unforgiven, a.effort) <
           std::tie(b.miss.error, b.effort.points, b.miss.unforgiven, b.effort);
}

/// The highest error with which a roll of so many points could still beat a rival.
double limitToBeat(const Candidate& rival, int points) {
    return rival.miss.error + ((points > rival.effort.points ? -0.4 : 1) / errorSteps);
}

/// Gives `d6*2` the same shape and stride whether the factor is its term's or the whole roll's.
void takeShape(Candidate& candidate, const Shape& shape) {
    int factor = 0;
    for (const Term& term : candidate.recipe.terms) {
        factor = std::gcd(factor, term.factor);
    }
    const auto step = static_cast<std::size_t>(std::max(factor, 1));
    for (std::size_t index = 0; index < shape.size(); index += step) {
        candidate.shape.push_back(shape[index]);
    }
    candidate.stride = factor * candidate.recipe.multiplier;
}

} // namespace

bool hasSameOdds(const Candidate& a, const Candidate& b) {
    return a.stride == b.stride && isSameShape(a.shape, b.shape);
}

double Shortlist::getLimit(int points) const {
    const auto asEasy =
        std::ranges::find_if(frontier_, [&](const Candidate& each) { return each.effort.points <= points; });
    if (best_.size() < capacity_ || asEasy == frontier_.end()) {
        return std::numeric_limits<double>::max();
    }
    return std::max(limitToBeat(best_.back(), points), limitToBeat(*asEasy, points));
}

void Shortlist::offer(Draft& draft, std::int64_t multiplier, const Placement& placement) {
    const Recipe recipe{draft.listTerms(), multiplier, placement.offset};
    Candidate candidate{.recipe = simplify(recipe, maySubtract_), .miss = placement.miss};
    candidate.effort = measureEffort(candidate.recipe);
    if (placement.offset + (multiplier * draft.getOutline().low) < 0) {
        candidate.effort.points += pointsForGoingNegative;
    }
    work_.spend(std::uint64_t{300} << std::min<std::size_t>(recipe.terms.size(), 6));
    if (candidate.miss.error > getLimit(candidate.effort.points)) {
        return;
    }
    takeShape(candidate, draft.getShape());
    work_.spend(20 * (best_.size() + candidate.shape.size()));
    addToBest(candidate);
    addToFrontier(candidate);
}

void Shortlist::addToBest(const Candidate& candidate) {
    const auto twin = std::ranges::find_if(best_, [&](const Candidate& each) { return hasSameOdds(each, candidate); });
    if (twin != best_.end()) {
        if (!isBetter(candidate, *twin)) {
            return;
        }
        best_.erase(twin);
    }
    best_.insert(std::ranges::upper_bound(best_, candidate, isBetter), candidate);
    if (best_.size() > capacity_) {
        best_.pop_back();
    }
}

void Shortlist::addToFrontier(const Candidate& candidate) {
    const auto outdoes = [](const Candidate& a, const Candidate& b) {
        return !isBetter(b, a) && a.effort.points <= b.effort.points;
    };
    if (std::ranges::none_of(frontier_, [&](const Candidate& each) { return outdoes(each, candidate); })) {
        std::erase_if(frontier_, [&](const Candidate& each) { return outdoes(candidate, each); });
        frontier_.insert(std::ranges::upper_bound(frontier_, candidate, isBetter), candidate);
    }
}

} // namespace dice::detail::designer
