// Which rolls are tried, and in what order.
//
// A roll is a sum of terms, times a multiplier, plus an offset. The offset is solved for, the multipliers are few, and
// the sums are searched from the easiest up, so that a search which runs out of work has tried what people like best.
//
// With too much freedom the closest roll is always a freak that nobody would throw. So rolls come in three ranks.
// Pleasant ones compete freely. Awkward ones must halve the error of the best of those. The rest count only when they
// have exactly the odds of a curve.
#include "fit/plan.hpp"

#include "fit/limits.hpp"
#include "fit/repertoire.hpp"
#include "fit/search.hpp"
#include "fit/term_odds.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace dice::detail::designer {
namespace {

/// The steps of a pool with one usual modifier.
constexpr int simpleSteps = kindSteps + modifierSteps;
/// Enough for such a pool and one other kind of die, a second modifier or a multiplier. Plain sums are all pleasant.
constexpr int mostCloseSteps = simpleSteps + modifierSteps;
/// A pleasant roll of more than `simpleSteps` has at most this many steps and dice together.
constexpr int mostPleasantPoints = 12;
/// Any few figures are met by some freak, so with no curve, awkward rolls are tried only above this error.
constexpr double errorWorthAwkwardness = 0.02;

/// In a roll with exactly a curve's odds.
constexpr int mostModifiedTerms = 3;

enum class Company { Alone, WithPlainDice };

/// No multiplier above this can be of use.
double magnitudeOf(const DesignTarget& target) {
    double magnitude = std::max(std::abs(target.mean.value_or(0)), 4 * target.standardDeviation.value_or(0));
    for (const ChanceTarget& chance : target.chances) {
        magnitude = std::max({magnitude, std::abs(static_cast<double>(chance.min.value_or(0))),
                              std::abs(static_cast<double>(chance.max.value_or(0)))});
    }
    for (const Distribution& curve : target.curves) {
        magnitude = std::max(magnitude, static_cast<double>(curve.getMax() - curve.getMin()));
    }
    return target.range ? static_cast<double>(target.range->getWidth()) : magnitude;
}

/// Those that people multiply by in their heads.
std::set<std::int64_t> listMultipliers(double largest) {
    std::set<std::int64_t> multipliers{3, 4};
    for (std::int64_t power = 1; power <= maxDesignValue; power *= 10) {
        multipliers.insert({2 * power, 5 * power, 10 * power, 25 * power});
    }
    multipliers.erase(multipliers.upper_bound(std::llround(largest)), multipliers.end());
    return multipliers;
}

std::vector<Curve> listCurves(const DesignTarget& target) {
    std::vector<Curve> curves;
    curves.reserve(target.curves.size());
    for (const Distribution& curve : target.curves) {
        curves.push_back({curve.getValues(), curve.probabilities()});
    }
    return curves;
}

bool isMultiplied(const Term& term) {
    return std::abs(term.factor) > 1;
}

class Plan {
public:
    Plan(const DesignTarget& target, const DesignOptions& options, Work& work, Shortlist& shortlist)
        : target_(target), options_(options), work_(work), search_{options.sizes, options.maxDice, work, shortlist},
          curves_(listCurves(target)), stride_(curves_.empty() ? 1 : curves_.front().findStride()),
          main_(target, curves_, options.plain ? 1 : stride_, work),
          terms_(options.plain ? std::vector<Term>{} : listModifiedTerms(options.sizes, options.maxDice)) {}

    void run() {
        // Any mean or chance is met by a plain number, but only a range, a spread or a curve can ask for one.
        const bool mayHaveNoDice = (target_.range || target_.standardDeviation || !curves_.empty()) && stride_ == 1;
        searchForCloseFits(search_, main_, {mayHaveNoDice ? 0 : 1, 2 * kindSteps});
        tryExactFits(0);
        tryNewPieces(0, simpleSteps + 1, 2);
        tryNewPieces(simpleSteps + 2, curves_.empty() ? mostCloseSteps : anySteps, mostModifiedTerms);
        tryPieces(main_, Company::WithPlainDice);
        searchForCloseFits(search_, main_, {.fewestSteps = (2 * kindSteps) + 1});
        if (options_.plain) {
            return;
        }
        tryMultipliers();
        tryAwkwardRolls();
    }

private:
    /// Adds the terms of so many steps to the pieces, tries each alone, and looks for exact fits among all so far.
    void tryNewPieces(int fewestSteps, int mostSteps, int mostInExactFit) {
        if (options_.plain) {
            return;
        }
        const std::size_t first = pieces_.size();
        for (const Term& term : terms_) {
            const int steps = countSteps(term);
            if (steps >= fewestSteps && steps <= mostSteps && !work_.isExhausted()) {
                pieces_.push_back({term, outlineOf(term, work_), steps});
            }
        }
        tryPieces(main_, Company::Alone, first);
        for (int count = 1; count <= mostInExactFit; ++count) {
            tryExactFits(count);
        }
    }

    /// Multiplying leaves values that never come up. A curve counts that against a roll, but other targets cannot.
    [[nodiscard]] bool mayMultiply() const { return !curves_.empty() || awkwardLimit_; }

    [[nodiscard]] int countPleasantDice(const Term& term, int steps) const {
        if (isFreakish(term) || (isMultiplied(term) && curves_.empty())) {
            return 0;
        }
        return steps <= simpleSteps ? maxDesignDice : mostPleasantPoints - steps;
    }

    void tryPieces(const Aim& aim, Company company, std::size_t first = 0) {
        const bool hasMultiplier = &aim != &main_;
        for (const Piece& piece : std::span(pieces_).subspan(first)) {
            const int steps = piece.steps + (company == Company::Alone ? 0 : kindSteps);
            const int allSteps = steps + (hasMultiplier ? modifierSteps : 0);
            if (allSteps > mostCloseSteps || work_.isExhausted()) {
                return;
            }
            if (hasMultiplier && isMultiplied(piece.term)) {
                continue;
            }
            search_.draft.push(piece);
            searchForCloseFits(search_, aim,
                               awkwardLimit_ ? Extent{steps, steps, maxDesignDice, *awkwardLimit_}
                                             : Extent{steps, steps, countPleasantDice(piece.term, allSteps)});
            search_.draft.pop();
        }
    }

    void tryMultipliers() {
        for (const std::int64_t multiplier : listMultipliers(magnitudeOf(target_) / static_cast<double>(stride_))) {
            if (!mayMultiply() || work_.isExhausted()) {
                return;
            }
            const Aim aim(target_, curves_, stride_ * multiplier, work_);
            Extent sums{1, mostCloseSteps - modifierSteps};
            sums.mostError = awkwardLimit_.value_or(sums.mostError);
            searchForCloseFits(search_, aim, sums);
            tryPieces(aim, Company::Alone);
        }
    }

    void tryAwkwardRolls() {
        const std::vector<Candidate>& best = search_.shortlist.getBest();
        const double error = best.empty() ? std::numeric_limits<double>::max() : best.front().miss.error;
        if (error <= (curves_.empty() ? errorWorthAwkwardness : 0)) {
            return;
        }
        awkwardLimit_ = error / 2;
        tryPieces(main_, Company::Alone);
        tryPieces(main_, Company::WithPlainDice);
        tryMultipliers();
    }

    void tryExactFits(int pieceCount) {
        if (!curves_.empty() && main_.getMultiplier() == stride_ && !work_.isExhausted()) {
            searchForExactFits(search_, main_, curves_.front(), pieces_, pieceCount);
        }
    }

    const DesignTarget& target_;
    const DesignOptions& options_;
    Work& work_;
    Search search_;
    std::vector<Curve> curves_;
    std::int64_t stride_;
    Aim main_; ///< with no multiplier, or the one that the curve plainly calls for
    std::vector<Term> terms_;
    std::vector<Piece> pieces_;          ///< fewest steps first
    std::optional<double> awkwardLimit_; ///< set once awkward rolls are being tried
};

} // namespace

void fillShortlist(const DesignTarget& target, const DesignOptions& options, Work& work, Shortlist& shortlist) {
    Plan(target, options, work, shortlist).run();
}

} // namespace dice::detail::designer
