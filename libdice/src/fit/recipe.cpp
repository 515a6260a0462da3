#include "fit/recipe.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <tuple>
#include <utility>

namespace dice::detail::designer {
namespace {

constexpr std::int64_t largestHandyOffset = 20;

/// The lowest total of a term. It need be right only for those that have several spellings.
std::int64_t lowestOf(const Term& term) {
    const int lost = term.reroll == Reroll::Always ? term.rerolledFaces : 0;
    const int lowFace = term.rerollsHighFaces ? 1 : 1 + lost;
    const int highFace = term.rerollsHighFaces ? term.size - lost : term.size;
    return std::int64_t{term.factor} * term.getKept() * (term.factor > 0 ? lowFace : highFace);
}

Term subtracted(Term term) {
    term.factor = -term.factor;
    term.rerollsHighFaces = term.reroll != Reroll::None && !term.rerollsHighFaces;
    std::swap(term.dropLowest, term.dropHighest);
    return term;
}

/// The ways to write terms whose sum has the shape of `term`, though it may lie higher or lower.
std::vector<std::vector<Term>> listSpellings(const Term& term, bool maySubtract, bool isAlone) {
    std::vector<std::vector<Term>> spellings{{term}};
    if (term.explosion != Explosion::None || term.isMixed() || !maySubtract) {
        return spellings;
    }
    spellings.push_back({subtracted(term)});
    if (term.reroll == Reroll::Always) {
        Term otherEnd = term;
        otherEnd.rerollsHighFaces = !term.rerollsHighFaces;
        spellings.push_back({otherEnd});
        spellings.push_back({subtracted(otherEnd)});
    }
    if (isAlone && term.isPlain() && term.count % 2 == 0) {
        Term half = term;
        half.count /= 2;
        spellings.push_back({half, subtracted(half)});
    }
    return spellings;
}

/// Tries each spelling of each term from `next` on, after those already in `draft`.
void respell(const Recipe& recipe, std::size_t next, bool maySubtract, const Recipe& draft, Recipe& best) {
    if (next == recipe.terms.size()) {
        if (measureEffort(draft) < measureEffort(best)) {
            best = draft;
        }
        return;
    }
    for (const std::vector<Term>& spelling : listSpellings(recipe.terms[next], maySubtract, recipe.terms.size() == 1)) {
        Recipe longer = draft;
        longer.offset += recipe.multiplier * lowestOf(recipe.terms[next]);
        for (const Term& term : spelling) {
            longer.terms.push_back(term);
            longer.offset -= recipe.multiplier * lowestOf(term);
        }
        respell(recipe, next + 1, maySubtract, longer, best);
    }
}

bool isSubtracted(const Term& term) {
    return term.factor < 0;
}

/// Added terms come first; then the multiplied and modified ones, which are the heart of a roll; then by size.
auto writingOrder(const Term& term) {
    return std::tuple(isSubtracted(term), -std::abs(term.factor), term.isPlain(), term.size, term.count);
}

} // namespace

Effort measureEffort(const Recipe& recipe) {
    Effort effort{.offsetSize = std::abs(recipe.offset), .annoyances = recipe.offset < 0 ? 1 : 0};
    const bool onlySubtracts = !recipe.terms.empty() && std::ranges::all_of(recipe.terms, isSubtracted);
    effort.points =
        (recipe.multiplier == 1 ? 0 : modifierSteps) + (recipe.offset == 0 ? 0 : 1) + (onlySubtracts ? 1 : 0);
    effort.points += std::abs(recipe.offset / recipe.multiplier) > largestHandyOffset ? 1 : 0;
    for (std::size_t i = 0; i < recipe.terms.size(); ++i) {
        const Term& term = recipe.terms[i];
        // The two halves of `d6-d6` are one kind of die.
        const bool isSecondHalf = i > 0 && recipe.terms[i - 1].isPlain() && recipe.terms[i - 1].size == term.size &&
                                  isSubtracted(term) && countSteps(term) == kindSteps;
        effort.points += (isSecondHalf ? 0 : countSteps(term)) + term.count + (isSubtracted(term) ? 1 : 0);
        effort.dice += term.count;
        effort.annoyances += term.rerollsHighFaces ? 1 : 0;
        effort.faces += term.count * term.size;
    }
    return effort;
}

Recipe simplify(const Recipe& recipe, bool maySubtract) {
    // Each term has up to four spellings, and those of a long sum are too many to try.
    constexpr std::size_t mostRespelledTerms = 5;
    Recipe best = recipe;
    maySubtract = maySubtract && recipe.terms.size() <= mostRespelledTerms;
    respell(recipe, 0, maySubtract, {.terms = {}, .multiplier = recipe.multiplier, .offset = recipe.offset}, best);
    return best;
}

std::string toString(const Recipe& recipe) {
    if (recipe.terms.empty()) {
        return std::to_string(recipe.offset);
    }
    std::vector<Term> terms = recipe.terms;
    std::ranges::stable_sort(terms, {}, writingOrder);
    // With nothing to subtract from, the offset leads: `21-d6!`.
    const bool offsetLeads = isSubtracted(terms.front()) && recipe.offset > 0;
    const int sign = isSubtracted(terms.front()) ? -1 : 1;
    const bool needsBrackets = recipe.multiplier != 1 && terms.size() > 1;

    std::string text = toString(terms.front());
    for (std::size_t i = 1; i < terms.size(); ++i) {
        const int factor = needsBrackets ? sign * terms[i].factor : terms[i].factor;
        text += (factor < 0 ? "-" : "+") + toString(terms[i]);
    }
    if (recipe.multiplier != 1) {
        text = (needsBrackets ? "(" + text + ")" : text) + "*" + std::to_string(recipe.multiplier);
    }
    if (sign < 0) {
        text = (offsetLeads ? std::to_string(recipe.offset) : "") + "-" + text;
    }
    if (recipe.offset != 0 && !offsetLeads) {
        text += (recipe.offset > 0 ? "+" : "") + std::to_string(recipe.offset);
    }
    return text;
}

} // namespace dice::detail::designer
