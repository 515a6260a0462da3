// Decides which rolls are tried, and in what order. Simple sums come first, so that a search that runs out of work has
// tried the rolls that people like best.
//
// Given every form, the closest roll would always be a contrived one that nobody wants to throw. So there are three
// tiers. Ordinary rolls compete on their error alone. Awkward rolls, which have more dice or contrived modifiers, must
// halve the error of the best ordinary one. Still more complex rolls count only if they match a curve exactly.
#include "fit/search.hpp"
#include "fit/term.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

namespace dice::detail::fit {
namespace {

/// The complexity of a pool with one usual modifier.
constexpr int simpleComplexity = kindComplexity + modifierComplexity;
/// The highest complexity of a close fit that is not a plain sum: such a pool with one other kind of die, a second
/// modifier or a multiplier.
constexpr int maxCloseComplexity = simpleComplexity + modifierComplexity;
/// An ordinary roll above `simpleComplexity` has at most this much complexity and dice together.
constexpr int maxOrdinaryPoints = 12;
/// Some contrived roll meets any few figures, so with no curve, awkward rolls are tried only above this error.
constexpr double errorWorthAwkwardness = 0.02;

/// The most modified terms in a roll with exactly a curve's odds.
constexpr int mostModifiedTerms = 3;

/// What is added to a candidate term.
enum class Addends { None, PlainDice };

/// The rough size of the target's values, which bounds the useful multipliers.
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

bool wantsTwoValues(const DesignTarget& target) {
    return target.range ? target.range->getWidth() == 1
                        : !target.curves.empty() && target.curves.front().getValues().size() == 2;
}

/// The round numbers up to `largest`, which people can multiply by in their heads.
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

class Schedule {
public:
    Schedule(const DesignTarget& target, const DesignOptions& options, WorkBudget& work, Shortlist& shortlist)
        : target_(target), options_(options), work_(work), search_{options.sizes, options.maxDice, work, shortlist},
          curves_(listCurves(target)), stride_(curves_.empty() ? 1 : curves_.front().findStride()),
          main_(target, curves_, options.plain ? 1 : stride_, work),
          terms_(options.plain ? std::vector<Term>{} : listModifiedTerms(options.sizes, options.maxDice)) {}

    void run() {
        // A constant would meet any mean, so one is offered only for a range, a standard deviation or a curve.
        const bool mayHaveNoDice = (target_.range || target_.standardDeviation || !curves_.empty()) && stride_ == 1;
        searchForCloseFits(search_, main_, {mayHaveNoDice ? 0 : 1, 2 * kindComplexity});
        searchManyLikeDice(search_, main_, options_.maxSameSizeDice);
        tryExactFits(0);
        trySuccessTerms();
        tryNewCandidates(0, simpleComplexity + 1, 2);
        tryNewCandidates(simpleComplexity + 2, curves_.empty() ? maxCloseComplexity : anyComplexity, mostModifiedTerms);
        tryCandidates(main_, Addends::PlainDice);
        searchForCloseFits(search_, main_, {.minComplexity = (2 * kindComplexity) + 1});
        if (options_.plain) {
            return;
        }
        tryMultipliers();
        tryAwkwardRolls();
    }

private:
    /// Adds the terms in a band of complexity to the candidates, tries each alone, and looks for exact fits that use up
    /// to `mostInExactFit` of all the candidates so far.
    void tryNewCandidates(int minComplexity, int maxComplexity, int mostInExactFit) {
        if (options_.plain) {
            return;
        }
        const std::size_t first = candidates_.size();
        for (const Term& term : terms_) {
            const int complexity = complexityOf(term);
            if (complexity >= minComplexity && complexity <= maxComplexity && !work_.isExhausted()) {
                candidates_.push_back({term, statsOf(term, work_), complexity});
            }
        }
        tryCandidates(main_, Addends::None, first);
        for (int count = 1; count <= mostInExactFit; ++count) {
            tryExactFits(count);
        }
    }

    /// Games add nothing to a count of successes, so it takes an offset or other dice only to match a curve exactly.
    void trySuccessTerms() {
        if (options_.plain) {
            return;
        }
        const int mostDice = std::max(options_.maxDice, options_.maxSameSizeDice);
        std::vector<CandidateTerm> pools;
        for (const Term& term : listSuccessTerms(options_.sizes, mostDice, wantsTwoValues(target_))) {
            if (work_.isExhausted()) {
                return;
            }
            const CandidateTerm candidate{term, statsOf(term, work_), complexityOf(term)};
            searchTermAlone(search_, main_, candidate);
            if (term.score != TermScore::Test) {
                pools.push_back(candidate);
            }
        }
        if (!curves_.empty()) {
            searchForExactFits(search_, main_, curves_.front(), pools, 1);
        }
    }

    /// A multiplied roll skips values. Only a curve penalises that, so without one such rolls count as awkward.
    [[nodiscard]] bool mayMultiply() const { return !curves_.empty() || awkwardLimit_; }

    /// The most dice that an ordinary roll with this term and this total complexity may have.
    [[nodiscard]] int maxOrdinaryDice(const Term& term, int complexity) const {
        if (isContrived(term) || (curves_.empty() && (term.isMultiplied() || hasOddReroll(term)))) {
            return 0;
        }
        return complexity <= simpleComplexity ? maxDesignDice : maxOrdinaryPoints - complexity;
    }

    /// Searches for close fits that contain one candidate, for each candidate from `first` on.
    void tryCandidates(const Objective& objective, Addends addends, std::size_t first = 0) {
        const bool hasMultiplier = &objective != &main_;
        for (const CandidateTerm& candidate : std::span(candidates_).subspan(first)) {
            const int complexity = candidate.complexity + (addends == Addends::None ? 0 : kindComplexity);
            const int totalComplexity = complexity + (hasMultiplier ? modifierComplexity : 0);
            if (totalComplexity > maxCloseComplexity || work_.isExhausted()) {
                return;
            }
            if (hasMultiplier && candidate.term.isMultiplied()) {
                continue;
            }
            search_.stack.push(candidate);
            searchForCloseFits(
                search_, objective,
                awkwardLimit_ ? SearchBounds{complexity, complexity, maxDesignDice, *awkwardLimit_}
                              : SearchBounds{complexity, complexity, maxOrdinaryDice(candidate.term, totalComplexity)});
            search_.stack.pop();
        }
    }

    void tryMultipliers() {
        for (const std::int64_t multiplier : listMultipliers(magnitudeOf(target_) / static_cast<double>(stride_))) {
            if (!mayMultiply() || work_.isExhausted()) {
                return;
            }
            const Objective objective(target_, curves_, stride_ * multiplier, work_);
            SearchBounds sums{1, maxCloseComplexity - modifierComplexity};
            sums.mostError = awkwardLimit_.value_or(sums.mostError);
            searchForCloseFits(search_, objective, sums);
            tryCandidates(objective, Addends::None);
        }
    }

    void tryAwkwardRolls() {
        const std::vector<ScoredRoll>& best = search_.shortlist.getBest();
        const double error = best.empty() ? std::numeric_limits<double>::max() : best.front().loss.error;
        if (error <= (curves_.empty() ? errorWorthAwkwardness : 0)) {
            return;
        }
        awkwardLimit_ = error / 2;
        tryCandidates(main_, Addends::None);
        tryCandidates(main_, Addends::PlainDice);
        tryMultipliers();
    }

    void tryExactFits(int termCount) {
        if (!curves_.empty() && main_.getMultiplier() == stride_ && !work_.isExhausted()) {
            searchForExactFits(search_, main_, curves_.front(), candidates_, termCount);
        }
    }

    const DesignTarget& target_;
    const DesignOptions& options_;
    WorkBudget& work_;
    SearchContext search_;
    std::vector<Curve> curves_;
    std::int64_t stride_; ///< The step between the first curve's values, or 1.
    Objective main_;      ///< For rolls whose multiplier is `stride_`, or 1 if only plain sums are allowed.
    std::vector<Term> terms_;
    std::vector<CandidateTerm> candidates_; ///< Simplest first.
    std::optional<double> awkwardLimit_;    ///< The error to beat, once awkward rolls are being tried.
};

} // namespace

void fillShortlist(const DesignTarget& target, const DesignOptions& options, WorkBudget& work, Shortlist& shortlist) {
    Schedule(target, options, work, shortlist).run();
}

} // namespace dice::detail::fit
