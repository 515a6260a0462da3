#include "fit/checks.hpp"
#include "fit/plan.hpp"

#include <dice/design.hpp>

#include <algorithm>
#include <climits>
#include <cmath>

namespace dice {
namespace {

using detail::designer::Candidate;
using detail::designer::Shortlist;

/// An easier roll is worth a mention if it saves this many points, and its error is within this of the best.
constexpr int noticeablePoints = 2;
constexpr double tolerableError = 0.1;
constexpr std::size_t mostEasierFits = 2;

/// The most bytes in the exact odds of all the listed rolls.
constexpr double maxDesignBytes = 256 << 20U;

void checkBytes(const std::vector<Candidate>& candidates) {
    double bytes = 0;
    for (const Candidate& candidate : candidates) {
        double bitsOfWeight = 0;
        for (const detail::designer::Term& term : candidate.recipe.terms) {
            bitsOfWeight += term.count * std::log2(term.size);
        }
        bytes += static_cast<double>(candidate.shape.size()) * (sizeof(std::int64_t) + (bitsOfWeight / CHAR_BIT));
    }
    if (bytes > maxDesignBytes) {
        throw LimitError("maxDesignBytes", "the odds of that many rolls of that size need more than 256 MB "
                                           "(maxDesignBytes); ask for fewer rolls");
    }
}

Fit toFit(const Candidate& candidate, const Progress& progress) {
    const Expression expression = parse(toString(candidate.recipe));
    const auto mayGoOn = [&](double) { return !progress || progress(1); };
    return {expression, distribution(expression, {.progress = mayGoOn}), candidate.miss.error};
}

std::vector<Fit> listEasierFits(const Shortlist& shortlist, const Progress& progress) {
    const std::vector<Candidate>& best = shortlist.getBest();
    int points =
        std::ranges::min_element(best, {}, [](const Candidate& each) { return each.effort.points; })->effort.points;
    std::vector<Fit> fits;
    for (const Candidate& candidate : shortlist.getFrontier()) {
        if (candidate.effort.points + noticeablePoints <= points && fits.size() < mostEasierFits &&
            candidate.miss.error <= best.front().miss.error + tolerableError) {
            fits.push_back(toFit(candidate, progress));
            points = candidate.effort.points;
        }
    }
    return fits;
}

std::string explainMissingRange(const Range& range, const DesignOptions& options) {
    return std::string(options.plain ? "no sum" : "no roll") + " of at most " + std::to_string(options.maxDice) +
           (options.maxDice == 1 ? " die" : " dice") + " of these sizes covers " + range.toString() +
           "; allow more dice or other sizes";
}

} // namespace

std::string ChanceTarget::describeTotals() const {
    if (min && max) {
        return *min == *max ? std::to_string(*min) : std::to_string(*min) + " to " + std::to_string(*max);
    }
    if (min) {
        return std::to_string(*min) + " or more";
    }
    return max ? std::to_string(*max) + " or less" : "any total";
}

DesignResult design(const DesignTarget& target, const DesignOptions& options) {
    using namespace detail::designer;
    checkTarget(target);
    const DesignOptions checked = checkedOptions(options);
    if (std::string reason = findContradiction(target); !reason.empty()) {
        return {.whyNone = std::move(reason)};
    }
    Work work(options.maxWork, options.progress);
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
    DesignResult result{.easier = listEasierFits(shortlist, options.progress), .isComplete = !work.isExhausted()};
    for (const Candidate& candidate : shortlist.getBest()) {
        result.fits.push_back(toFit(candidate, options.progress));
    }
    return result;
}

} // namespace dice
