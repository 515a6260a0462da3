// Which terms are worth trying: the forms that games use, at the sizes at which people still enjoy rolling them.
#include "fit/repertoire.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace dice::detail::designer {
namespace {

/// Beyond this many dice, sorting or sifting a pool is a chore.
constexpr int mostModifiedDice = 12;
/// Less usual modifiers, and two at once, are tried on pools up to this size.
constexpr int mostFussyDice = 8;
/// The same for a less usual reroll before a keep.
constexpr int mostFussiestDice = 4;
/// Dice with more faces take one modifier at a time, and come singly or in pairs when it is a less usual one.
constexpr int largestHandyDie = 20;
constexpr int largestModifiedDie = 100;
constexpr int mostMultipliedDice = 3;
constexpr int largestMultipliedFace = 1000;
constexpr std::array termFactors{2, 3, 4, 5, 6, 8, 10, 12, 20, 100};

class Repertoire {
public:
    Repertoire(const std::vector<int>& sizes, int maxDice) : sizes_(sizes), maxDice_(maxDice) {}

    std::vector<Term> list() && {
        int smaller = 1;
        for (const int size : sizes_) {
            const Term die{.size = size};
            addMultiples(die);
            if (size <= largestModifiedDie) {
                addKeeps(die, mostModifiedDice);
                addRerolls(die, smaller);
                addExplosions(die);
            }
            if (size <= largestHandyDie) {
                addMixedPools(die);
            }
            smaller = size;
        }
        std::ranges::stable_sort(terms_, {}, [](const Term& term) { return std::pair(countSteps(term), term.count); });
        return std::move(terms_);
    }

private:
    void add(Term term) {
        if (term.count > maxDice_) {
            return;
        }
        terms_.push_back(term);
        // Any other term, when subtracted, has the shape of one that is added: the same with its ends exchanged.
        if (term.explosion != Explosion::None || term.isMixed()) {
            term.factor = -1;
            terms_.push_back(term);
        }
    }

    void addSums(Term term, int mostDice) {
        for (term.count = 1; term.count <= mostDice; ++term.count) {
            add(term);
        }
    }

    void addMultiples(Term term) {
        for (const int factor : termFactors) {
            term.factor = factor;
            addSums(term, factor * term.size <= largestMultipliedFace ? mostMultipliedDice : 0);
        }
    }

    void addDrops(Term term) {
        const bool dropsHighest = term.explosion != Explosion::Extra;
        for (int dropped = 1; dropped < term.count; ++dropped) {
            for (term.dropHighest = 0; term.dropHighest <= (dropsHighest ? dropped : 0); ++term.dropHighest) {
                term.dropLowest = dropped - term.dropHighest;
                add(term);
            }
        }
    }

    void addKeeps(Term term, int mostDice) {
        for (term.count = 2; term.count <= mostDice; ++term.count) {
            addDrops(term);
        }
    }

    void addMixedPools(const Term& largest) {
        for (auto first = sizes_.begin(); *first < largest.size; ++first) {
            addDrops({.count = 2, .size = largest.size, .smallerDice = {*first}});
            for (auto second = first; second != sizes_.end() && *second <= largest.size; ++second) {
                addDrops({.count = 3, .size = largest.size, .smallerDice = {*first, *second}});
            }
        }
    }

    void addRerolled(const Term& term) {
        const bool isUsual = countSteps(term) == kindSteps + modifierSteps;
        const bool isHandy = term.size <= largestHandyDie;
        const int mostOddDice = isHandy ? mostFussyDice : 2;
        addSums(term, isUsual ? mostModifiedDice : mostOddDice);
        if (isHandy) {
            addKeeps(term, isUsual ? mostFussyDice : mostFussiestDice);
        }
    }

    void addRerolls(Term term, int smallerSize) {
        for (term.rerolledFaces = 1; term.rerolledFaces < term.size; ++term.rerolledFaces) {
            term.reroll = Reroll::Once;
            for (const bool high : {false, true}) {
                term.rerollsHighFaces = high;
                addRerolled(term);
            }
            // Rerolling for good makes a smaller fair die, whichever end is lost. The next size up makes it best.
            if (term.size - term.rerolledFaces > smallerSize) {
                term.reroll = Reroll::Always;
                addRerolled(term);
            }
        }
    }

    void addExplosions(Term term) {
        term.explodingFaces = 1;
        term.explosion = Explosion::Penetrating;
        addSums(term, mostFussyDice);
        term.explosion = Explosion::Extra;
        addSums(term, mostModifiedDice);
        if (term.size > largestHandyDie) {
            return;
        }
        for (term.explodingFaces = 2; term.explodingFaces <= std::min(3, term.size / 2); ++term.explodingFaces) {
            addSums(term, mostFussyDice);
        }
        term.explodingFaces = 1;
        addKeeps(term, mostFussyDice);
        for (int count = 2; count <= mostFussyDice; ++count) {
            add({.count = count,
                 .size = term.size,
                 .explosion = Explosion::Extra,
                 .explodingFaces = 1,
                 .dropsExtraDice = true});
        }
        term.explosion = Explosion::Compound;
        addKeeps(term, mostModifiedDice);
        if (term.size > 2) {
            term.explosion = Explosion::Extra;
            term.reroll = Reroll::Once;
            term.rerolledFaces = 1;
            addSums(term, mostFussyDice);
        }
    }

    const std::vector<int>& sizes_;
    int maxDice_;
    std::vector<Term> terms_;
};

} // namespace

std::vector<Term> listModifiedTerms(const std::vector<int>& sizes, int maxDice) {
    return Repertoire(sizes, maxDice).list();
}

} // namespace dice::detail::designer
