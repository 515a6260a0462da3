#pragma once

#include "fit/aim.hpp"
#include "fit/draft.hpp"
#include "fit/recipe.hpp"

#include <cstddef>
#include <vector>

namespace dice::detail::designer {

struct Candidate {
    Recipe recipe;
    Effort effort;
    Miss miss;
    /// With `stride`, what tells one roll's odds from another's: the chances of its totals, `stride` apart.
    Shape shape;
    std::int64_t stride = 1;
};

/// The best rolls so far, and the best so far at each level of effort.
class Shortlist {
public:
    Shortlist(std::size_t capacity, bool maySubtract, Work& work)
        : capacity_(capacity), maySubtract_(maySubtract), work_(work) {}

    /// A roll of at least so many points of effort is of no use with an error above this, which may be negative.
    [[nodiscard]] double getLimit(int points) const;

    void offer(Draft& draft, std::int64_t multiplier, const Placement& placement);

    /// Best first.
    [[nodiscard]] const std::vector<Candidate>& getBest() const { return best_; }
    /// Best first, each easier than the one before.
    [[nodiscard]] const std::vector<Candidate>& getFrontier() const { return frontier_; }

private:
    void addToBest(const Candidate& candidate);
    void addToFrontier(const Candidate& candidate);

    std::size_t capacity_;
    bool maySubtract_;
    Work& work_;
    std::vector<Candidate> best_;
    std::vector<Candidate> frontier_;
};

[[nodiscard]] bool hasSameOdds(const Candidate& a, const Candidate& b);

} // namespace dice::detail::designer
