// The score of an exploding pool without its k lowest dice, by inclusion and exclusion on the highest dropped face. The
// k highest are the mirror image.
//
// Mark the dice that show less than a face t. Let H(t, j) be the polynomial in x that gives, for the rolls with exactly
// j marked dice, the score of the unmarked ones. Each die explodes independently, so H is a convolution power of one
// die's, cut off at j = k. The highest dropped die shows t if fewer than k dice lie below t, but not below t+1. Then
// k-j dice that show t are dropped as well, so the answer is
//
//     the sum over t, and j < k, of (H(t, j) - H(t+1, j)) x^(-(k-j) score(t))
//
// plus the rolls that have fewer than k dice in all. That is one power for each face, however many dice explode.
#include "pool/methods.hpp"

#include "pmf/combine.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace dice::detail::pool {
namespace {

/// More drops or faces than this would cost more than any budget, and the bound keeps packed values small.
constexpr std::int64_t mostDrops = 1000;
constexpr std::size_t mostFaces = 10'000;

bool selects(const std::vector<Filter>& filters) {
    return !composed(filters).selections.empty();
}

/// Whether no die's fate depends on another's, and no die can leave the pool.
bool treatsDiceSingly(const Modifiers& modifiers) {
    return !selects(modifiers.filters) && std::ranges::none_of(modifiers.stages, selects, &Modifiers::Stage::filters) &&
           std::ranges::none_of(modifiers.stages, &Redraw::isPick, &Modifiers::Stage::redraw);
}

/// A score and a number of marked dice are packed as `score * radix + marked`. This gives the latter.
std::int64_t markedIn(std::int64_t packed, std::int64_t radix) {
    return (packed % radix + radix) % radix;
}

class DroppedExtremes {
public:
    DroppedExtremes(Budget& budget, const Query& query, std::int64_t dropped)
        : budget_(budget), query_(query), dropped_(dropped), radix_(2 * dropped - 1) {}

    /// Adds `count` dice, each of which explodes into the pool `die`.
    void addTerm(GroupedPool die, std::int64_t count) {
        const std::vector<std::int64_t> most = die.mostDice();
        double dieWidth = pmf::powerWidth(die.odds->total, real(count));
        for (std::size_t group = 0; group < most.size(); ++group) {
            const Pmf& values = *die.groups[group].values;
            const double dice = real(most[group]) * real(count);
            budget_.spend(100 * real(values.size()));
            double reach = 0;
            for (std::size_t i = 0; i < values.size() && faces_.size() <= mostFaces; ++i) {
                faces_.insert(values.values[i]);
                reach = std::max(reach, std::abs(real(query_.score(values.values[i]))));
            }
            length_ += dice * reach;
            dieWidth += pmf::powerWidth(values.total, dice) - 1;
            faceDpTransitions_ += real(values.size() - 1) * dice * dice;
        }
        width_ += dieWidth;
        longestChain_ = std::max(longestChain_, diceIn(most));
        terms_.push_back({std::move(die), count});
    }

    /// Whether the faces are few enough, and every packed value fits 64 bits.
    [[nodiscard]] bool suits() const {
        return faces_.size() <= mostFaces && length_ * real(mostDrops + radix_ + longestChain_) < 1e18;
    }

    [[nodiscard]] Cost cost() const {
        const double half = length_ * width_ * real(radix_) / 2;
        return real(faces_.size()) * (50'000 + 1.5 * pmf::productCost(half, half));
    }

    [[nodiscard]] Cost costOfFaceDp() const { return faceDpTransitions_ * length_ * width_ / 8; }

    PmfPtr run() {
        std::vector<std::int64_t> faces(faces_.begin(), faces_.end());
        if (!query_.filter.selections.front().keepsHighest()) {
            std::ranges::reverse(faces);
        }
        budget_.anticipate(cost());
        std::vector<Part> parts;
        mpz_class denominator = 1;
        for (std::size_t marked = 0; marked <= faces.size(); ++marked) {
            const Cost before = budget_.spent();
            const Part& part = parts.emplace_back(fewMarked(faces, marked));
            denominator = lcm(denominator, part.unit().get_den());
            // The parts shrink as more faces are marked, and end at the latest with the last face.
            budget_.require(marked == 0 ? (budget_.spent() - before) * real(faces.size()) / 8 : 0);
        }
        pmf::Accumulator sums(budget_, Natural(denominator));
        for (std::size_t t = 0; t < parts.size() && parts[t].odds; ++t) {
            const Pmf& odds = *parts[t].odds;
            const Natural factor(mpq_class(parts[t].unit() * denominator).get_num());
            const std::int64_t own = t < faces.size() ? query_.score(faces[t]) : 0;
            const std::int64_t previous = t > 0 ? query_.score(faces[t - 1]) : 0;
            for (std::size_t i = 0; i < odds.size(); ++i) {
                budget_.spend(2 * pmf::productCost(real(odds.weights.width()), real(factor.width())));
                const std::int64_t marked = markedIn(odds.values[i], radix_);
                const std::int64_t score = (odds.values[i] - marked) / radix_;
                // A sum may wrap below zero on the way.
                pmf::addProduct(sums[score - (dropped_ - marked) * own], odds.weights[i], factor);
                if (t > 0) {
                    pmf::subtractProduct(sums[score - (dropped_ - marked) * previous], odds.weights[i], factor);
                }
            }
        }
        return sums.finish();
    }

private:
    struct Term {
        GroupedPool die;
        std::int64_t count;
    };

    /// The rolls with fewer than k marked dice: their chance, and their packed odds, which are null if there are none.
    struct Part {
        mpq_class chance;
        PmfPtr odds;

        /// The chance that a weight of 1 stands for.
        [[nodiscard]] mpq_class unit() const { return odds ? mpq_class(chance / pmf::toInteger(odds->total)) : 0; }
    };

    Part cutOff(const mpq_class& chance, const Pmf& odds, std::int64_t radix) {
        const auto few = [&](std::int64_t packed) { return markedIn(packed, radix) < dropped_; };
        budget_.spend(2000 + 100 * pmf::productCost(real(odds.total.width()), real(odds.total.width())) +
                      real(odds.size()) * real(30 + 2 * odds.total.width()));
        return {chance * pmf::toInteger(pmf::weightWhere(odds, few)) / pmf::toInteger(odds.total),
                pmf::conditioned(budget_, odds, few)};
    }

    Part product(const Part& left, const Part& right) {
        if (!left.odds || !right.odds) {
            return {};
        }
        return cutOff(left.chance * right.chance, *pmf::convolve(budget_, left.odds, right.odds), radix_);
    }

    Part power(const Part& die, std::int64_t count) {
        if (count == 1) {
            return die;
        }
        const Part half = power(die, count / 2);
        const Part even = product(half, half);
        return count % 2 == 0 ? even : product(even, die);
    }

    /// H for the whole pool, with the first `marked` faces marked.
    Part fewMarked(const std::vector<std::int64_t>& faces, std::size_t marked) {
        const std::int64_t chainRadix = longestChain_ + 1;
        const auto points = std::make_shared<PointTable>();
        budget_.spend(100 * real(faces.size()));
        for (std::size_t i = 0; i < faces.size(); ++i) {
            (*points)[faces[i]] = i < marked ? 1 : query_.score(faces[i]) * chainRadix;
        }
        Part all{1, pmf::constant(budget_, 0)};
        for (const Term& term : terms_) {
            Part die =
                cutOff(1, *scorePool(budget_, term.die, {.kind = Query::Kind::Points, .points = points}), chainRadix);
            if (!die.odds) {
                return {};
            }
            die.odds = pmf::mapped(budget_, *die.odds, [&](std::int64_t packed) {
                const std::int64_t count = markedIn(packed, chainRadix);
                return (packed - count) / chainRadix * radix_ + count;
            });
            all = product(all, power(die, term.count));
        }
        return all;
    }

    Budget& budget_;
    const Query& query_;
    std::int64_t dropped_; ///< k
    std::int64_t radix_;   ///< leaves room to add two numbers of marked dice
    std::vector<Term> terms_;
    std::set<std::int64_t> faces_;
    std::int64_t longestChain_ = 0; ///< a bound on the dice that one die explodes into
    double length_ = 1;             ///< a bound on the size of the score
    double width_ = 0;
    double faceDpTransitions_ = 0;
};

} // namespace

PmfPtr scoreAfterDrops(Budget& budget, ExplosionCuts& cuts, const PoolSpec& spec, const Query& query, When when) {
    std::int64_t dropped = 0;
    for (const Selection& selection : query.filter.selections) {
        if (!selection.drops || selection.keptEnd != query.filter.selections.front().keptEnd) {
            return nullptr;
        }
        dropped += std::min(selection.count, mostDrops);
    }
    if (!query.additive() || dropped == 0 || dropped >= mostDrops || !treatsDiceSingly(spec.modifiers) ||
        !std::ranges::all_of(spec.terms, treatsDiceSingly, &TermSpec::modifiers) ||
        !(spec.modifiers.addsDice() || std::ranges::any_of(spec.terms, &Modifiers::addsDice, &TermSpec::modifiers))) {
        return nullptr;
    }
    DroppedExtremes method(budget, query, dropped);
    for (const TermSpec& term : spec.terms) {
        method.addTerm(expand(budget, cuts, {{{term.die, 1, term.modifiers}}, spec.modifiers}), term.count);
    }
    if (!method.suits() || (when == When::Cheaper && method.cost() > method.costOfFaceDp())) {
        return nullptr;
    }
    budget.require(method.cost() / 16);
    return method.run();
}

} // namespace dice::detail::pool
