// The public `design`: refuses a bad or impossible target, runs the search (search.hpp), and gives each roll that it
// found its exact odds.
#include "fit/design_limits.hpp"
#include "fit/search.hpp"
#include "fit/target_checks.hpp"
#include "range/sizes.hpp"

#include <dice/design.hpp>
#include <dice/solver.hpp>

#include <algorithm>
#include <climits>
#include <cmath>
#include <string>

namespace dice::detail::fit {
namespace {

/// The options with each size once, smallest first. Throws as `checkTarget` does.
DesignOptions checkedOptions(DesignOptions options) {
    options.sizes = range::checkedSizes(std::move(options.sizes));
    if (options.maxDice < 1) {
        throw Error("a design needs at least one die");
    }
    checkLimit(options.limit);
    checkAtMost(options.sizes.back(), maxDesignSize, "maxDesignSize", "a design's dice may have no more faces than",
                "leave out the larger sizes");
    checkAtMost(std::max(options.maxDice, options.maxSameSizeDice), maxDesignDice, "maxDesignDice",
                "a design may have no more dice than", "allow fewer");
    return options;
}

/// An easier roll is listed if it saves this many effort points, and its error is within `tolerableError` of the best.
constexpr int noticeablePoints = 2;
constexpr double tolerableError = 0.1;
constexpr std::size_t mostEasierFits = 2;

/// The most bytes in the exact odds of all the listed rolls.
constexpr double maxDesignBytes = 256 << 20U;

void checkBytes(const std::vector<ScoredRoll>& rolls) {
    double bytes = 0;
    for (const ScoredRoll& roll : rolls) {
        double bitsOfWeight = 0;
        for (const Term& term : roll.formula.terms) {
            bitsOfWeight += term.count * std::log2(term.size);
        }
        bytes += static_cast<double>(roll.pmf.size()) * (sizeof(std::int64_t) + (bitsOfWeight / CHAR_BIT));
    }
    if (bytes > maxDesignBytes) {
        throw LimitError("maxDesignBytes", "the odds of that many rolls of that size need more than 256 MB "
                                           "(maxDesignBytes); ask for fewer rolls");
    }
}

Fit toFit(const ScoredRoll& roll, const Progress& progress) {
    const Expression expression = parse(toString(roll.formula));
    const auto mayGoOn = [&](double) { return !progress || progress(1); };
    return {expression, distribution(expression, {.progress = mayGoOn}), roll.loss.error};
}

std::vector<Fit> listEasierFits(const Shortlist& shortlist, const Progress& progress) {
    const std::vector<ScoredRoll>& best = shortlist.getBest();
    int points =
        std::ranges::min_element(best, {}, [](const ScoredRoll& each) { return each.effort.points; })->effort.points;
    std::vector<Fit> fits;
    for (const ScoredRoll& roll : shortlist.getFrontier()) {
        if (roll.effort.points + noticeablePoints <= points && fits.size() < mostEasierFits &&
            roll.loss.error <= best.front().loss.error + tolerableError) {
            fits.push_back(toFit(roll, progress));
            points = roll.effort.points;
        }
    }
    return fits;
}

std::string explainMissingRange(const Range& range, const DesignOptions& options) {
    return std::string(options.plain ? "no sum" : "no roll") + " of at most " + std::to_string(options.maxDice) +
           (options.maxDice == 1 ? " die" : " dice") + " of these sizes" +
           (options.maxSameSizeDice > options.maxDice
                ? ", or " + std::to_string(options.maxSameSizeDice) + " of one size,"
                : "") +
           " covers " + range.toString() + "; allow more dice or other sizes";
}

std::optional<EvenRoll> offerEvenRoll(const DesignTarget& target, const ScoredRoll& best,
                                      const std::vector<int>& sizes) {
    if (target.curves.empty() ||
        (best.loss.error == 0 && best.effort.dice <= 1 && std::ranges::all_of(best.formula.terms, &Term::isPlain))) {
        return std::nullopt;
    }
    const Distribution& curve = target.curves.front();
    const Range range(curve.getMin(), curve.getMax());
    const bool isFlat = range.getWidth() > 0 && std::ssize(curve.modes()) == range.getWidth() + 1;
    return isFlat ? std::optional(findEvenRoll(range, {.sizes = sizes})) : std::nullopt;
}

} // namespace
} // namespace dice::detail::fit

namespace dice {

DesignResult design(const DesignTarget& target, const DesignOptions& options) {
    using namespace detail::fit;
    checkTarget(target);
    const DesignOptions checked = checkedOptions(options);
    if (std::string reason = findContradiction(target); !reason.empty()) {
        return {.whyNone = std::move(reason)};
    }
    WorkBudget work(options.maxWork, options.progress);
    Shortlist shortlist(options.limit, !options.plain, work);
    fillShortlist(target, checked, work, shortlist);

    if (shortlist.getBest().empty()) {
        if (work.isExhausted()) {
            throw LimitError("maxWork", "the search reached its limit of work (maxWork) before it found any roll; "
                                        "allow fewer dice or fewer sizes");
        }
        return {.whyNone = explainMissingRange(target.range.value(), options)};
    }
    checkBytes(shortlist.getBest());
    DesignResult result{.easier = listEasierFits(shortlist, options.progress),
                        .isComplete = !work.isExhausted(),
                        .even = offerEvenRoll(target, shortlist.getBest().front(), checked.sizes)};
    for (const ScoredRoll& roll : shortlist.getBest()) {
        result.fits.push_back(toFit(roll, options.progress));
    }
    return result;
}

} // namespace dice
