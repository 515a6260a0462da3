// The two searches, and what they share.
#pragma once

#include "fit/aim.hpp"
#include "fit/draft.hpp"
#include "fit/limits.hpp"
#include "fit/shortlist.hpp"

#include <limits>
#include <span>
#include <vector>

namespace dice::detail::designer {

inline constexpr int anySteps = std::numeric_limits<int>::max();

struct Search {
    std::span<const int> sizes; ///< ascending
    int maxDice;
    Work& work;
    Shortlist& shortlist;
    Draft draft{work};

    /// The least effort of the draft under a multiplier.
    [[nodiscard]] int countPoints(const Aim& aim) const {
        return draft.getSteps() + draft.getDice() + (aim.getMultiplier() == 1 ? 0 : modifierSteps);
    }

    /// Offers the draft at its best offset, if its error there is within `limit`.
    void offerDraft(const Aim& aim, double limit) {
        if (const auto placement = aim.place(draft, limit)) {
            shortlist.offer(draft, aim.getMultiplier(), *placement);
        }
    }
};

/// Which sets of plain dice are added to a draft, and how well the result must fit.
struct Extent {
    int fewestSteps = 0;
    int mostSteps = anySteps;
    int mostDice = maxDesignDice;
    double mostError = std::numeric_limits<double>::max();
};

/// Tries the draft with each of those sets.
void searchForCloseFits(Search& search, const Aim& aim, const Extent& extent);

/// Tries every roll with exactly the odds of a curve that is made of plain dice and `count` of the pieces.
void searchForExactFits(Search& search, const Aim& aim, const Curve& curve, std::span<const Piece> pieces, int count);

} // namespace dice::detail::designer
