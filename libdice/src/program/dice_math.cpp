#include "program/dice_math.hpp"

#include "pmf/combine.hpp"
#include "pmf/rounding.hpp"

#include <algorithm>
#include <utility>

namespace dice::detail::program {
namespace {

/// Weights of more limbs than this (about 10,000 digits) are always rounded before they grow further.
constexpr double widestExact = 512;
/// Weights of up to this many limbs are never rounded, since that would save little.
constexpr double alwaysExact = 3 * pmf::roundedWidth;

/// The number of steps from the lowest face to the highest, of a die that has several.
double spanOf(const Pmf& odds) {
    return real(pmf::distance(odds.min(), odds.max()) / pmf::commonStep(odds));
}

} // namespace

Die DiceMath::numbered(std::int64_t size) {
    if (size < 0) {
        return negated(numbered(checked(Operator::Subtract, 0, size)));
    }
    return size == 0 ? constant(0) : Die{pmf::numberedDie(budget_, size)};
}

Die DiceMath::withFaces(Numbers faces) {
    if (faces.empty()) {
        return {};
    }
    pmf::Accumulator weights(budget_, faces.size());
    for (const std::int64_t face : faces) {
        ++weights[face][0];
    }
    return {weights.finish()};
}

Die DiceMath::negated(const Die& die) {
    return toDie(pmf::combine(budget_, Operator::Subtract, pmf::constant(budget_, 0), die.odds), die.isRounded);
}

Die DiceMath::combined(Operator op, Die left, Die right) {
    if (left.odds->size() > 1 && right.odds->size() > 1) {
        if (op == Operator::Add || op == Operator::Subtract) {
            return added(left, op == Operator::Add ? right : negated(right));
        }
        const double width = real(left.width() + right.width());
        if (op == Operator::Multiply) {
            affordPairs(left, right);
        } else if (op < Operator::Equal || width > widestExact) { // a comparison costs no more than rounding does
            left = affordable(left, width);
            right = affordable(right, width);
        }
    }
    return toDie(pmf::combine(budget_, op, left.odds, right.odds), left.isRounded || right.isRounded);
}

Die DiceMath::added(const Die& left, const Die& right) {
    const double width = real(left.width() + right.width());
    const double bytes = pmf::pmfBytes(real(left.odds->size() + right.odds->size()), width);
    const bool isRounded = left.isRounded || right.isRounded;
    // A product of two long polynomials takes several times the memory of the result.
    const bool isTooLarge = bytes > maxMemory_ / (std::min(left.odds->size(), right.odds->size()) > 100 ? 8 : 4);
    if (isTooWide(width) || (isRounded && width > 1.5 * pmf::roundedWidth) || (isTooLarge && width > alwaysExact)) {
        return {pmf::roundedSum(budget_, *left.odds, *right.odds), true};
    }
    return toDie(pmf::convolve(budget_, left.odds, right.odds), isRounded);
}

Die DiceMath::repeated(const Die& die, std::int64_t count) {
    if (count == 1) {
        return die;
    }
    const Pmf& odds = *die.odds;
    const double width = pmf::powerWidth(odds.total, real(count));
    if (odds.size() > 1 && width > alwaysExact) {
        budget_.require(0, pmf::pmfBytes(real(odds.size() - 1) * real(count), pmf::roundedWidth));
        // A die whose weights are words is raised by a recurrence, which needs little work and no scratch space.
        const bool isPlain = odds.total.word().has_value();
        if (die.isRounded || (!isPlain && isTooWide(width)) ||
            pmf::pmfBytes(spanOf(odds) * real(count), width) > maxMemory_ / (isPlain ? 3 : 8)) {
            if (PmfPtr sum = pmf::roundedPower(budget_, odds, count, maxWork_ / 5)) {
                return {std::move(sum), true};
            }
            const Die half = rounded(repeated(die, count / 2));
            const Die even = added(half, half);
            return count % 2 == 0 ? even : added(even, die);
        }
    }
    return toDie(pmf::convolutionPower(budget_, die.odds, count), die.isRounded);
}

const Die& DiceMath::sumOf(const Pool& pool) {
    if (pool.count <= 1 && !pool.tree) {
        return pool.die;
    }
    if (!pool.sum.odds) {
        pool.sum = pool.tree ? answer(pool, {}) : repeated(pool.die, pool.count);
    }
    return pool.sum;
}

Die DiceMath::answers(const Pool& pool, std::vector<pool::Query> queries, pool::AnswerCodes& codes) {
    budget_.spend(4000);
    bool isRounded = false;
    const pool::PoolTree tree = affordableTree(pool, isRounded);
    return toDie(pool::answerQueries(budget_, tree, std::move(queries), codes), isRounded);
}

Die DiceMath::answer(const Pool& pool, pool::Query query) {
    pool::AnswerCodes codes(budget_, 1);
    return answers(pool, {std::move(query)}, codes);
}

Die DiceMath::sumOfRanks(const Pool& pool, std::span<const Ranks> ranks, bool lowestFirst) {
    using End = pool::Selection::End;
    if (ranks.empty()) {
        return constant(0);
    }
    if (ranks[0].kept == pool.count && ranks[0].times == 1) {
        return sumOf(pool);
    }
    const End first = lowestFirst ? End::Lowest : End::Highest;
    const End last = lowestFirst ? End::Highest : End::Lowest;
    std::vector<pool::Query> queries;
    for (const Ranks& run : ranks) {
        queries.push_back({.filter = {.selections = {{last, run.skipped, true}, {first, run.kept}}}});
    }
    pool::AnswerCodes codes(budget_, ranks.size());
    Die sums = answers(pool, std::move(queries), codes);
    if (ranks.size() == 1 && ranks[0].times == 1) {
        return sums;
    }
    return mapped(sums, [&](std::int64_t code) {
        std::int64_t total = 0;
        for (std::size_t i = 0; i < ranks.size(); ++i) {
            total = checked(Operator::Add, total, checked(Operator::Multiply, codes.decode(code, i), ranks[i].times));
        }
        return total;
    });
}

Die DiceMath::exploded(Die die, std::int64_t depth) {
    const std::int64_t rolls = checked(Operator::Add, depth, 1);
    if (die.odds->size() == 1) {
        return repeated(die, rolls);
    }
    die = affordable(die, pmf::powerWidth(die.odds->total, real(rolls)));
    const Pmf& odds = *die.odds;
    const double width = pmf::powerWidth(odds.total, real(rolls));
    const Cost each = real(odds.size() + 2) * pmf::productCost(width, real(die.width()));
    budget_.require(each * real(rolls), pmf::pmfBytes(real(rolls), width));
    const std::size_t highest = odds.size() - 1;
    Natural reached = pmf::raised(budget_, odds.total, depth); // the weight of getting this far, per weight of a face
    pmf::Accumulator sums(budget_, reached * odds.total);
    for (std::int64_t explosions = 0; explosions <= depth; ++explosions) {
        budget_.spend(each);
        const std::int64_t before = checked(Operator::Multiply, explosions, odds.max());
        for (std::size_t face = 0; face < (explosions < depth ? highest : odds.size()); ++face) {
            pmf::addProduct(sums[checked(Operator::Add, before, odds.values[face])], odds.weights[face], reached);
        }
        if (explosions < depth) {
            reached /= odds.total;
            reached *= odds.weights[highest];
        }
    }
    return toDie(sums.finish(), die.isRounded);
}

bool DiceMath::isTooWide(double width) const {
    return width > (budget_.spent() - spentBeforeOutput_ > maxWork_ / 20 ? alwaysExact : widestExact);
}

Die DiceMath::rounded(const Die& die) {
    return die.width() > pmf::roundedWidth ? Die{pmf::rounded(budget_, *die.odds), true} : die;
}

Die DiceMath::affordable(const Die& die, double width) {
    return isTooWide(width) ? rounded(die) : die;
}

pool::PoolTree DiceMath::affordableTree(const Pool& pool, bool& isRounded) {
    pool::PoolTree tree = pool.asTree();
    isRounded = isRounded || pool.die.isRounded;
    pool::forEachTerm(tree, [&](pool::PoolTree::Term& term) {
        const Die die = affordable({term.faces}, pmf::powerWidth(term.faces->total, real(term.count)));
        term.faces = die.odds;
        isRounded = isRounded || die.isRounded;
    });
    return tree;
}

void DiceMath::affordPairs(Die& left, Die& right) {
    const double width = real(left.width() + right.width());
    const double pairs = real(left.odds->size()) * real(right.odds->size());
    const Cost cost = pairs * pmf::productCost(real(left.width()), real(right.width()));
    if (isTooWide(width) || (width > alwaysExact && cost > maxWork_ / 20)) {
        left = rounded(left);
        right = rounded(right);
    }
}

Die DiceMath::toDie(PmfPtr odds, bool isRounded) {
    // Rounding keeps the values that can occur, so a die with only one is exact.
    const bool isInexact = isRounded && odds && odds->size() > 1;
    const Die die{std::move(odds), isInexact};
    return isInexact ? rounded(die) : die;
}

} // namespace dice::detail::program
