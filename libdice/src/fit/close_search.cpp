// Branch and bound over sets of plain dice. Each roll is its parent plus one die, so its odds cost one step for each
// total, and a roll that is already too wide takes all its descendants with it.
#include "fit/search.hpp"

namespace dice::detail::designer {
namespace {

class CloseSearch {
public:
    CloseSearch(Search& search, const Aim& aim, const Extent& extent)
        : search_(search), draft_(search.draft), aim_(aim), extent_(extent) {}

    /// Dice are added largest first, from the first `sizeCount` sizes. If `hasDie`, the next size was added last.
    void visit(std::size_t sizeCount, bool hasDie) {
        const bool mayAddKind = draft_.getSteps() <= extent_.mostSteps - kindSteps;
        const bool mayGrow = draft_.getDice() < std::min(search_.maxDice, extent_.mostDice) && (hasDie || mayAddKind);
        if (search_.work.isExhausted() || !tryDraft(mayGrow)) {
            return;
        }
        for (std::size_t index = mayAddKind ? 0 : sizeCount; index < sizeCount + (hasDie ? 1 : 0); ++index) {
            draft_.pushDie(search_.sizes[index]);
            visit(index, true);
            draft_.pop();
        }
    }

private:
    /// The highest error that is of use, for the draft with so many more dice.
    [[nodiscard]] double getLimit(int moreDice) const {
        return std::min(extent_.mostError, search_.shortlist.getLimit(search_.countPoints(aim_) + moreDice));
    }

    /// Returns whether a longer roll could still be of use.
    bool tryDraft(bool mayGrow) {
        const double limit = draft_.getSteps() >= extent_.fewestSteps ? getLimit(0) : -1;
        const Floor floor = aim_.findFloor(draft_, {limit, mayGrow ? getLimit(1) : -1});
        if (floor.ofRoll <= limit) {
            search_.offerDraft(aim_, limit);
        }
        return mayGrow && floor.ofLongerRolls <= getLimit(1);
    }

    Search& search_;
    Draft& draft_;
    const Aim& aim_;
    Extent extent_;
};

} // namespace

void searchForCloseFits(Search& search, const Aim& aim, const Extent& extent) {
    if (search.draft.getDice() <= extent.mostDice) {
        CloseSearch(search, aim, extent).visit(search.sizes.size(), false);
    }
}

} // namespace dice::detail::designer
