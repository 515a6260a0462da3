// The odds of one term, in floating point.
//
// A pool that drops dice is swept from its highest face down. The state is how many dice have been given a face so
// far, which tells how many of those on the next face are kept. What is carried for each state is a tally of the kept
// total: five moments for an outline, at faces * dice^2 steps, or a whole table for a shape.
#include "fit/term_odds.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <utility>

namespace dice::detail::designer {
namespace {

/// The chance under which an explosion is followed no further.
constexpr double explosionCut = 0.999999e-9;

/// The odds of one die after its reroll and explosion.
struct DieOdds {
    int low = 1;
    Shape chances;
};

/// For some outcomes of a total, the sum of chance times total to the power of 0 to 4.
struct Moments {
    std::array<double, 5> sums{};

    static Moments zeroForCertain() { return {{1}}; }
    void add(const Moments& from, int shift, double weight) {
        // Moving every total by `shift` mixes the powers by the binomial theorem, built here as Pascal's triangle is.
        std::array moved = from.sums;
        for (std::size_t row = 1; row < moved.size(); ++row) {
            for (std::size_t power = moved.size() - 1; power >= row; --power) {
                moved[power] += shift * moved[power - 1];
            }
        }
        for (std::size_t power = 0; power < moved.size(); ++power) {
            sums[power] += weight * moved[power];
        }
    }
};

/// The chances of some outcomes of a total, from zero up.
struct Table {
    Shape chances;

    static Table zeroForCertain() { return {{1.0}}; }
    void add(const Table& from, int shift, double weight) {
        if (from.chances.empty()) {
            return;
        }
        const auto start = static_cast<std::size_t>(shift);
        chances.resize(std::max(chances.size(), start + from.chances.size()));
        for (std::size_t i = 0; i < from.chances.size(); ++i) {
            chances[start + i] += weight * from.chances[i];
        }
    }
};

DieOdds fairDie(int low, int faces) {
    return {low, Shape(static_cast<std::size_t>(faces), 1.0 / faces)};
}

DieOdds rerolledDie(const Term& term) {
    const int faces = term.rerolledFaces;
    if (term.reroll == Reroll::Always) {
        return fairDie(term.rerollsHighFaces ? 1 : 1 + faces, term.size - faces);
    }
    DieOdds die = fairDie(1, term.size);
    for (int face = 1; face <= term.size; ++face) {
        const bool isRerolled = term.rerollsHighFaces ? face > term.size - faces : face <= faces;
        die.chances[static_cast<std::size_t>(face - 1)] *=
            (isRerolled ? 0 : 1) + (static_cast<double>(faces) / term.size);
    }
    return die;
}

/// `die`, with `fresh` added to each of its `faces` highest faces.
DieOdds explodeInto(const DieOdds& die, int faces, const DieOdds& fresh) {
    const std::size_t calm = die.chances.size() - static_cast<std::size_t>(faces);
    Table total{Shape(die.chances.begin(), die.chances.begin() + static_cast<std::ptrdiff_t>(calm))};
    const Table added{fresh.chances};
    for (std::size_t face = calm; face < die.chances.size(); ++face) {
        total.add(added, static_cast<int>(face) + fresh.low, die.chances[face]);
    }
    return {die.low, std::move(total.chances)};
}

DieOdds dieOf(const Term& term) {
    DieOdds die = rerolledDie(term);
    if (term.explosion == Explosion::None) {
        return die;
    }
    const double again = static_cast<double>(term.explodingFaces) / term.size;
    const DieOdds fresh = fairDie(term.explosion == Explosion::Penetrating ? 0 : 1, term.size);
    const double atAll = std::accumulate(die.chances.end() - term.explodingFaces, die.chances.end(), 0.0);
    const int depth = 1 + static_cast<int>(std::ceil(std::log(explosionCut / atAll) / std::log(again)));
    DieOdds chain = fresh;
    for (int added = 1; added < depth; ++added) {
        chain = explodeInto(fresh, term.explodingFaces, chain);
    }
    return explodeInto(die, term.explodingFaces, chain);
}

/// Tallies the sum of `kept` out of `count` dice, after the `skipped` highest. Faces count from zero.
template <typename Tally>
Tally sweep(const Shape& die, int count, int skipped, int kept) {
    const auto keptAmong = [&](int highest) { return std::clamp(highest - skipped, 0, kept); };
    std::vector<Tally> placed(static_cast<std::size_t>(count) + 1);
    placed[0] = Tally::zeroForCertain();
    for (std::size_t face = die.size(); face-- > 0;) {
        for (int before = count - 1; before >= 0 && die[face] > 0; --before) {
            double weight = 1;
            for (int after = before + 1; after <= count; ++after) {
                weight *= die[face] * (count - after + 1) / (after - before);
                const int gain = (keptAmong(after) - keptAmong(before)) * static_cast<int>(face);
                placed[static_cast<std::size_t>(after)].add(placed[static_cast<std::size_t>(before)], gain, weight);
            }
        }
    }
    return placed.back();
}

/// `NdS!khK` ends with N dice under the top face, and a negative binomial number of dice on it.
template <typename Tally>
Tally sweepWithExtraDice(const Term& term) {
    const Shape calmDie = fairDie(1, term.size - 1).chances;
    const int kept = term.getKept();
    Tally total;
    double chance = std::pow(1 - (1.0 / term.size), term.count);
    double rest = 1;
    for (int tops = 0; tops < kept; ++tops) {
        total.add(sweep<Tally>(calmDie, term.count, 0, kept - tops), tops * (term.size - 1), chance);
        rest -= chance;
        chance *= static_cast<double>(term.count + tops) / (tops + 1) / term.size;
    }
    total.add(Tally::zeroForCertain(), kept * (term.size - 1), std::max(rest, 0.0));
    return total;
}

bool keepsAmongExtraDice(const Term& term) {
    return term.explosion == Explosion::Extra && term.drops();
}

/// A pool of several sizes has two or three dice, so its rolls are simply listed.
Shape shapeOfMixedPool(const Term& term) {
    const std::vector<int> sizes = term.listSizes();
    const int rolls = std::accumulate(sizes.begin(), sizes.end(), 1, std::multiplies());
    Shape shape;
    for (int roll = 0; roll < rolls; ++roll) {
        int lowest = term.size;
        int highest = 0;
        int total = 0;
        for (int digits = roll; const int size : sizes) {
            const int face = std::exchange(digits, digits / size) % size;
            lowest = std::min(lowest, face);
            highest = std::max(highest, face);
            total += face;
        }
        const int middle = total - lowest - highest;
        const bool keepsMiddle = term.dropLowest < 2 && term.dropHighest < 2;
        const int keptTotal =
            (term.dropLowest == 0 ? lowest : 0) + (keepsMiddle ? middle : 0) + (term.dropHighest == 0 ? highest : 0);
        const auto kept = static_cast<std::size_t>(keptTotal);
        shape.resize(std::max(shape.size(), kept + 1));
        shape[kept] += 1.0 / rolls;
    }
    return shape;
}

template <typename Tally>
Tally tallyKept(const Term& term, const DieOdds& die) {
    return keepsAmongExtraDice(term) ? sweepWithExtraDice<Tally>(term)
                                     : sweep<Tally>(die.chances, term.count, term.dropHighest, term.getKept());
}

Shape sumOf(const Shape& die, int count) {
    Shape total = die;
    Shape next;
    for (int dice = 1; dice < count; ++dice) {
        convolve(total, die, next);
        std::swap(total, next);
    }
    return total;
}

Shape multiplied(const Shape& shape, int factor) {
    const auto stride = static_cast<std::size_t>(std::abs(factor));
    Shape spread(((shape.size() - 1) * stride) + 1);
    for (std::size_t i = 0; i < shape.size(); ++i) {
        spread[i * stride] = shape[i];
    }
    if (factor < 0) {
        std::reverse(spread.begin(), spread.end());
    }
    return spread;
}

/// The cumulants of the sum of `copies` independent totals, each multiplied by `factor`.
Outline cumulantsOf(const Moments& moments, int copies, double factor) {
    const auto [mass, first, second, third, fourth] = moments.sums;
    const double variance = second - (first * first);
    const double skew = third - (first * ((3 * variance) + (first * first)));
    const double centralFourth = fourth - (first * ((4 * skew) + (first * ((6 * variance) + (first * first)))));
    return {.mean = copies * factor * first,
            .variance = copies * std::pow(factor, 2) * variance,
            .skew = copies * std::pow(factor, 3) * skew,
            .kurtosis = copies * std::pow(factor, 4) * (centralFourth - (3 * variance * variance))};
}

/// Of a sweep, each of which touches one tally.
std::uint64_t countMoves(const Term& term, const Outline& outline) {
    const auto dice = static_cast<std::uint64_t>(term.count);
    const auto faces = static_cast<std::uint64_t>(outline.getWidth() / term.getKept() / std::abs(term.factor)) + 1;
    if (term.isMixed()) {
        return static_cast<std::uint64_t>(term.size * term.smallerDice[0] * std::max(1, term.smallerDice[1]));
    }
    const auto sweeps = static_cast<std::uint64_t>(keepsAmongExtraDice(term) ? term.getKept() : 1);
    return sweeps * faces * (term.drops() ? dice * (dice + 1) / 2 : dice);
}

} // namespace

Outline outlineOfFairDice(int count, int size) {
    const double square = static_cast<double>(size) * size;
    return {.low = count,
            .high = std::int64_t{count} * size,
            .mean = count * (size + 1) / 2.0,
            .variance = count * (square - 1) / 12,
            .kurtosis = -count * ((square * square) - 1) / 120,
            .peak = 1.0 / size};
}

Outline outlineOf(const Term& term, Work& work) {
    const DieOdds die = term.isMixed() ? DieOdds{1, shapeOfMixedPool(term)} : dieOf(term);
    const bool isSwept = term.drops() && !term.isMixed();
    const Moments moments = isSwept ? tallyKept<Moments>(term, die) : sweep<Moments>(die.chances, 1, 0, 1);
    Outline outline = cumulantsOf(moments, term.drops() ? 1 : term.count, term.factor);

    const int faces = keepsAmongExtraDice(term) ? term.size : static_cast<int>(die.chances.size());
    const std::int64_t start = std::int64_t{term.factor} * term.getKept() * die.low;
    const std::int64_t end = start + (std::int64_t{term.factor} * (term.isMixed() ? 1 : term.getKept()) * (faces - 1));
    outline.low = std::min(start, end);
    outline.high = std::max(start, end);
    outline.mean += static_cast<double>(start);
    // For a log-concave curve the peak times the deviation is at most 1. A test shows that no term gets to twice that.
    outline.peak = std::min(1.0, 2 * std::abs(term.factor) / std::sqrt(outline.variance));
    outline.isEndless = term.explosion != Explosion::None && !keepsAmongExtraDice(term);
    work.spend(500 + (12 * countMoves(term, outline)));
    return outline;
}

Shape shapeOf(const Term& term, const Outline& outline, Work& work) {
    const auto width = static_cast<std::uint64_t>(outline.getWidth() / std::abs(term.factor));
    work.spend(500 + (countMoves(term, outline) * (term.isMixed() ? 12 : 8 + (width / 4))));
    if (term.isMixed()) {
        return multiplied(shapeOfMixedPool(term), term.factor);
    }
    const DieOdds die = dieOf(term);
    return multiplied(term.drops() ? tallyKept<Table>(term, die).chances : sumOf(die.chances, term.count), term.factor);
}

} // namespace dice::detail::designer
