// Finds the rolls with exactly a curve's odds, among far more than could be tried one by one.
//
// Width and cumulants add up over the terms of a roll, and plain dice have no skew. So the skews of the modified terms
// must add up to the curve's: with the terms sorted by skew, the last of them is found by bisection. What is then left
// of the width and the variance all but names the plain dice. Odds are computed only for a roll that agrees in all
// four.
#include "fit/search.hpp"
#include "fit/term_odds.hpp"

#include <algorithm>
#include <cmath>

namespace dice::detail::designer {
namespace {

/// How far a cumulant may be off, in units of the curve's deviation. It admits a curve saved with nine digits.
constexpr double cumulantTolerance = 1e-7;
constexpr double distanceTolerance = 1e-7;

Outline outlineOf(const Curve& curve, std::int64_t stride) {
    const auto slotOf = [&](std::size_t index) { return (curve.values[index] - curve.values.front()) / stride; };
    const auto momentAbout = [&](double centre, int power) {
        double sum = 0;
        for (std::size_t index = 0; index < curve.values.size(); ++index) {
            sum += curve.chances[index] * std::pow(static_cast<double>(slotOf(index)) - centre, power);
        }
        return sum;
    };
    const double mean = momentAbout(0, 1);
    const double variance = momentAbout(mean, 2);
    return {.high = slotOf(curve.values.size() - 1),
            .mean = mean,
            .variance = variance,
            .skew = momentAbout(mean, 3),
            .kurtosis = momentAbout(mean, 4) - (3 * variance * variance)};
}

class ExactSearch {
public:
    ExactSearch(Search& search, const Aim& aim, const Curve& curve, std::span<const Piece> pieces)
        : search_(search), draft_(search.draft), aim_(aim), goal_(outlineOf(curve, aim.getMultiplier())),
          curve_(curve, Lattice::through(curve.values.front(), aim.getMultiplier())),
          varianceSlack_(cumulantTolerance * goal_.variance), skewSlack_(varianceSlack_ * std::sqrt(goal_.variance)) {
        for (const Piece& piece : pieces) {
            if (hasRoomFor(piece)) {
                pieces_.push_back(&piece);
            }
        }
        std::ranges::stable_sort(pieces_, {}, [](const Piece* piece) { return piece->term.count; });
        for (const Piece* piece : pieces_) {
            skews_.push_back({piece->outline.skew, skews_.size(), piece->term.count, piece->outline.getWidth()});
        }
        std::ranges::stable_sort(skews_, {}, &Skew::skew);
        search.work.spend((100 * pieces.size()) + (200 * curve.values.size()));
    }

    /// Pieces are added fewest dice first, so that the loops are over the few small ones.
    void addPieces(std::size_t first, int count) {
        if (count == 0) {
            if (std::abs(getMissingSkew()) <= skewSlack_) {
                addPlainDice(search_.sizes.size());
            }
        } else if (count == 1) {
            addLastPiece(first);
        } else {
            const int mostDice = (search_.maxDice - draft_.getDice()) / count;
            for (std::size_t index = first; index < pieces_.size() && pieces_[index]->term.count <= mostDice; ++index) {
                addPiece(index, count);
            }
        }
    }

private:
    /// All symmetric pieces have the same skew, so what rules out most of them is kept at hand.
    struct Skew {
        double skew;
        std::size_t index; ///< in `pieces_`
        int dice;
        std::int64_t width;
    };

    [[nodiscard]] double getMissingSkew() const { return goal_.skew - draft_.getOutline().skew; }

    void addPiece(std::size_t index, int count) {
        search_.work.spend(8);
        if (hasRoomFor(*pieces_[index], count - 1) && !search_.work.isExhausted()) {
            draft_.push(*pieces_[index]);
            addPieces(index, count - 1);
            draft_.pop();
        }
    }

    void addLastPiece(std::size_t first) {
        const double missing = getMissingSkew();
        const int diceLeft = search_.maxDice - draft_.getDice();
        const std::int64_t widthLeft = goal_.getWidth() - draft_.getOutline().getWidth();
        const auto start = std::ranges::lower_bound(skews_, missing - skewSlack_, {}, &Skew::skew);
        auto next = start;
        for (; next != skews_.end() && next->skew <= missing + skewSlack_; ++next) {
            if (next->dice <= diceLeft && next->index >= first && next->width <= widthLeft) {
                addPiece(next->index, 1);
            }
        }
        search_.work.spend(50 + static_cast<std::uint64_t>(next - start));
    }

    [[nodiscard]] bool hasRoomFor(const Piece& piece, int piecesToCome = 0) const {
        const Outline& outline = draft_.getOutline();
        const int leastEffortToCome = piecesToCome * (1 + kindSteps + modifierSteps);
        return draft_.getDice() + piece.term.count + piecesToCome <= search_.maxDice &&
               outline.getWidth() + piece.outline.getWidth() <= goal_.getWidth() &&
               outline.variance + piece.outline.variance <= goal_.variance + varianceSlack_ &&
               search_.countPoints(aim_) + piece.steps + piece.term.count + leastEffortToCome <= getMostPoints();
    }

    /// Once a roll meets the whole target, a harder one with the same odds is of no use.
    [[nodiscard]] int getMostPoints() const {
        const std::vector<Candidate>& best = search_.shortlist.getBest();
        return !best.empty() && best.front().miss.error == 0 ? best.front().effort.points : anySteps;
    }

    /// Adds dice from the first `sizeCount` sizes, largest first. A die of size s adds s - 1 to the width, and s + 1
    /// times that to twelve times the variance.
    void addPlainDice(std::size_t sizeCount) {
        const auto width = static_cast<double>(goal_.getWidth() - draft_.getOutline().getWidth());
        const double twelfths = 12 * (goal_.variance - draft_.getOutline().variance);
        const double slack = 12 * varianceSlack_;
        if (std::abs(twelfths - std::round(twelfths)) > slack ||
            twelfths + slack < width * (search_.sizes.front() + 1)) {
            return;
        }
        if (width == 0 && twelfths <= slack) {
            verify();
        }
        const int diceLeft = search_.maxDice - draft_.getDice();
        for (std::size_t index = 0; index < sizeCount && search_.sizes[index] - 1 <= width; ++index) {
            const int size = search_.sizes[index];
            if (width <= diceLeft * (size - 1) && twelfths - slack <= width * (size + 1) &&
                !search_.work.isExhausted()) {
                draft_.pushDie(size);
                addPlainDice(index + 1);
                draft_.pop();
            }
        }
    }

    void verify() {
        const double kurtosisSlack = 10 * varianceSlack_ * goal_.variance;
        if (std::abs(draft_.getOutline().kurtosis - goal_.kurtosis) <= kurtosisSlack &&
            curve_.measure(draft_.getShape(), curve_.getSlots().front(), search_.work) <= distanceTolerance) {
            const double limit = search_.shortlist.getLimit(search_.countPoints(aim_));
            if (aim_.findFloor(draft_, {limit, -1}).ofRoll <= limit) {
                search_.offerDraft(aim_, limit);
            }
        }
    }

    Search& search_;
    Draft& draft_;
    const Aim& aim_;
    Outline goal_;
    CurveAim curve_;
    double varianceSlack_;
    double skewSlack_;
    std::vector<const Piece*> pieces_;
    std::vector<Skew> skews_; ///< ascending
};

} // namespace

void searchForExactFits(Search& search, const Aim& aim, const Curve& curve, std::span<const Piece> pieces, int count) {
    ExactSearch(search, aim, curve, pieces).addPieces(0, count);
}

} // namespace dice::detail::designer
