// The sum of the k highest of n identical dice, by conditioning on the lowest kept die, the k-th order statistic. The k
// lowest are the mirror image.
//
// A die is cut into plateaus, which are runs of equally likely faces: a plain die is one plateau, and a compounding die
// has one for each explosion. Suppose that the lowest kept die shows t, in a plateau of faces 0..m-1 with weight w,
// that i dice lie above the plateau, and that j more lie within it above t. As polynomials in x:
//  - the other dice can fall in ways(t, i + j) ways, which a recurrence gives;
//  - the j dice are (w (x^(t+1) - x^m) / (1-x))^j. The numerator has only j+1 terms and dividing by 1-x is a prefix
//    sum, so Horner's rule over j serves every t of the plateau at once;
//  - the i dice are P^i, where P is the part of the die above the plateau, which is Horner's rule again.
// A plain die of S faces costs about k^2 S operations on weights.
#include "pool/methods.hpp"

#include <algorithm>
#include <utility>

namespace dice::detail::pool {
namespace {

/// Neighbouring points of the die's lattice with one weight, counted from the end that is dropped.
struct Plateau {
    std::size_t first;
    std::size_t size;
    Digits weight;

    [[nodiscard]] std::size_t end() const { return first + size; }
};

MeteredVector<Plateau> plateausOf(Budget& budget, const Pmf& die, bool mirrored) {
    budget.spend(10 * real(die.size()));
    const pmf::Lattice lattice{die.min(), pmf::commonStep(die)};
    const std::size_t last = lattice.indexOf(die.max());
    MeteredVector<Plateau> plateaus(budget);
    for (std::size_t i = 0; i < die.size(); ++i) {
        const std::size_t face = mirrored ? die.size() - 1 - i : i;
        const std::size_t point = lattice.indexOf(die.values[face]);
        const Plateau next{mirrored ? last - point : point, 1, pmf::trimmed(die.weights[face])};
        if (i > 0 && plateaus.back().end() == next.first && std::ranges::equal(plateaus.back().weight, next.weight)) {
            ++plateaus.back().size;
        } else {
            plateaus.push_back(next);
        }
    }
    return plateaus;
}

/// Divides by 1-x, for a polynomial with no power below `first`.
void runningSum(Weights& polynomial, std::size_t first) {
    for (std::size_t power = first + 1; power < polynomial.size(); ++power) {
        pmf::addTo(polynomial[power], polynomial[power - 1]);
    }
}

class ExtremeSum {
public:
    ExtremeSum(Budget& budget, const Pmf& die, RankWindow window)
        : budget_(budget), die_(die), plateaus_(plateausOf(budget, die, window.above > 0)),
          kept_(static_cast<std::size_t>(window.kept)), dropped_(static_cast<std::size_t>(window.above + window.below)),
          ways_(budget, 0, 1) {}

    /// The number of weights in the answer.
    [[nodiscard]] double length() const { return real(kept_) * real(plateaus_.back().end() - 1) + 1; }

    [[nodiscard]] Cost cost() const {
        const double k = real(kept_);
        Cost cost = 0;
        double termsAbove = 0;
        for (std::size_t i = plateaus_.size(); i-- > 0;) {
            const Plateau& plateau = plateaus_[i];
            const double rounds = termsAbove > 0 ? k / 3 + 1 : 1;
            const double width = this->width();
            cost +=
                real(plateau.size) * (k * 30 + pmf::productCost(width / 2, width / 2) + k * pmf::productCost(width, 2));
            cost += plateau.size > 1 ? rounds * k * k * real(plateau.size) * costPerPower(plateau) : k * 200;
            const double span = k * real(plateaus_.back().end() - plateau.first) / 2;
            cost +=
                termsAbove > 0 ? k * (termsAbove + 4) * pmf::productCost(span * width, real(die_.weights.width())) : 0;
            termsAbove += plateau.size > 1 ? 2 : 1;
        }
        return cost;
    }

    /// An upper bound on the number of limbs in the total.
    [[nodiscard]] double width() const { return pmf::powerWidth(die_.total, real(kept_ + dropped_)); }

    Weights run(std::size_t width) {
        width_ = width;
        Weights sums(budget_, 0, width);
        Natural below = die_.total;
        for (std::size_t i = plateaus_.size(); i-- > 0;) {
            const Plateau& plateau = plateaus_[i];
            below -= Natural(plateau.weight) * plateau.size;
            countWays(plateau, below);
            Weights part = withLowestKeptIn(plateau, std::span(plateaus_).subspan(i + 1));
            if (plateaus_.size() == 1) {
                return part;
            }
            sums.resize(kept_ * (plateaus_.back().end() - 1) + 1);
            pmf::addTo(sums.run(kept_ * plateau.first, part.size()), part.run(0, part.size()));
        }
        return sums;
    }

private:
    [[nodiscard]] Cost costPerPower(const Plateau& plateau) const {
        const double count = real(kept_ + dropped_);
        const double choices = std::min(count / 64, pmf::powerWidth(kept_ + dropped_, real(kept_))) +
                               pmf::powerWidth(Natural(plateau.weight), real(kept_)) / 2;
        return 3 + width() / 2 + pmf::productCost(width() * (1 - 0.8 * real(kept_) / count), choices) / 2;
    }

    pmf::Cell ways(std::size_t face, std::size_t higher) { return ways_[face * (kept_ + 1) + higher]; }

    /// Fills in ways(face, higher): the ways for all but `higher` dice to show at most `face`, with no more than
    /// `dropped_` of them below it. Each further die may show anything up to the face, less the ways in which it would
    /// be one too many below it. `below` is the weight of the faces under the plateau.
    void countWays(const Plateau& plateau, Natural below) {
        const Natural weight(plateau.weight);
        Weights choices(budget_, kept_, width_);
        Natural choice = 1;
        for (std::size_t more = 0; more < kept_; ++more) {
            pmf::store(choices[more], choice);
            choice *= weight;
            choice.scale(dropped_ + more + 1, more + 1);
        }
        ways_.reset(budget_, plateau.size * (kept_ + 1), width_);
        Natural tooMany = pmf::raised(budget_, below, static_cast<std::int64_t>(dropped_) + 1);
        for (std::size_t face = 0; face < plateau.size; ++face) {
            budget_.spend(real(kept_) * (30 + pmf::productCost(real(width_), 2)));
            below += weight;
            const Natural free = pmf::raised(budget_, below, static_cast<std::int64_t>(dropped_));
            pmf::store(ways(face, kept_), free);
            for (std::size_t higher = kept_; higher-- > 0;) {
                pmf::addProduct(ways(face, higher), ways(face, higher + 1), below);
                pmf::subtractProduct(ways(face, higher), tooMany, choices[kept_ - 1 - higher]);
            }
            tooMany = free * below;
        }
    }

    /// The outcomes whose lowest kept die lies in the plateau, with faces counted from its first.
    Weights withLowestKeptIn(const Plateau& plateau, std::span<const Plateau> above) {
        if (above.empty()) {
            return within(plateau, 0, 1);
        }
        Natural choices = pmf::binomial(kept_ + dropped_, kept_ - 1);
        Weights sums = within(plateau, kept_ - 1, choices);
        for (std::size_t dice = kept_ - 1; dice-- > 0;) {
            choices.scale(dice + 1, kept_ + dropped_ - dice);
            sums = withOneMoreDie(sums, above, plateau.first);
            const Weights part = within(plateau, dice, choices);
            pmf::addTo(sums.run(0, part.size()), part.run(0, part.size()));
        }
        return sums;
    }

    /// The polynomial for the kept dice in the plateau, when `above` dice, chosen in `choices` ways, lie above it.
    Weights within(const Plateau& plateau, std::size_t above, Natural choices) {
        const std::size_t kept = kept_ - above;
        Weights sums(budget_, kept * (plateau.size - 1) + 1, width_);
        const std::size_t most = plateau.size > 1 ? kept - 1 : 0;
        const Natural weight(plateau.weight);
        choices *= pmf::binomial(kept + dropped_, most) * pmf::raised(budget_, weight, static_cast<std::int64_t>(most));

        for (std::size_t higher = most; higher > 0; --higher) {
            budget_.spend(real(sums.size()) * (3 + real(width_) / 2));
            addNumerator(sums, plateau.size, above, higher, choices);
            runningSum(sums, higher);
            choices.scale(higher, kept + dropped_ - higher + 1);
            choices /= weight;
        }
        addNumerator(sums, plateau.size, above, 0, choices);
        return sums;
    }

    /// Adds the binomial expansion of (x^(t+1) - x^m)^higher, times the ways for the other dice, for every face t.
    void addNumerator(Weights& sums, std::size_t faces, std::size_t above, std::size_t higher, Natural choices) {
        const std::size_t length = sums.size();
        const double widest = real(pmf::trimmed(ways(faces - 1, above + higher)).size());
        for (std::size_t top = 0; top <= higher; ++top) {
            budget_.spend(30 + real(faces) * pmf::productCost(widest, real(choices.width())) * 0.7);
            // This term has `top` factors of x^m. The last face is skipped if any die must be higher than it.
            for (std::size_t face = 0; face + (higher > 0 ? 1 : 0) < faces; ++face) {
                const std::size_t power = face * (kept_ - above - top) + higher - top + faces * top;
                if (power >= length) {
                    break;
                }
                if (top % 2 == 0) {
                    pmf::addProduct(sums[power], ways(face, above + higher), choices);
                } else {
                    pmf::subtractProduct(sums[power], ways(face, above + higher), choices);
                }
            }
            choices.scale(higher - top, top + 1);
        }
    }

    /// Multiplies by the polynomial of these plateaus, with their faces counted from `origin`. Multiplying by a plateau
    /// is the difference of two shifts of the prefix sum. A borrow between weights on the way cancels by the end.
    Weights withOneMoreDie(const Weights& sums, std::span<const Plateau> plateaus, std::size_t origin) {
        const std::size_t length = sums.size() + plateaus.back().end() - origin - 1;
        Weights product(budget_, length, width_);
        Weights running = sums;
        running.resize(length);
        runningSum(running, 0);
        for (const Plateau& plateau : plateaus) {
            budget_.spend(2 * pmf::productCost(real(length * width_), real(plateau.weight.size())));
            const std::size_t first = plateau.first - origin;
            const std::size_t end = first + plateau.size;
            if (plateau.size == 1) {
                pmf::addProduct(product.run(first, length - first), sums.run(0, sums.size()), plateau.weight);
                continue;
            }
            pmf::addProduct(product.run(first, length - first), running.run(0, length - first), plateau.weight);
            pmf::subtractProduct(product.run(end, length - end), running.run(0, length - end), plateau.weight);
        }
        return product;
    }

    Budget& budget_;
    const Pmf& die_;
    MeteredVector<Plateau> plateaus_;
    std::size_t kept_;
    std::size_t dropped_;
    std::size_t width_ = 1;
    Weights ways_;
};

} // namespace

PmfPtr sumOfExtremes(Budget& budget, const Pmf& die, RankWindow window, Cost costToBeat) {
    const pmf::Lattice lattice{checked(Operator::Multiply, die.min(), window.kept), pmf::commonStep(die)};
    checked(Operator::Multiply, die.max(), window.kept);
    if (die.size() == 1 || pmf::distance(die.min(), die.max()) / lattice.step / pmf::maxSparseness > die.size()) {
        return nullptr;
    }
    ExtremeSum method(budget, die, window);
    const Cost cost = method.cost();
    if (cost > costToBeat) {
        return nullptr;
    }
    budget.require(cost, pmf::pmfBytes(2 * method.length(), method.width()));
    Natural total = pmf::raised(budget, die.total, window.above + window.kept + window.below);
    Weights sums = method.run(total.width());
    for (std::size_t i = 0; window.above > 0 && i < sums.size() / 2; ++i) {
        std::ranges::swap_ranges(sums[i], sums[sums.size() - 1 - i]);
    }
    return pmf::makePmf(budget, lattice, std::move(sums), std::move(total));
}

} // namespace dice::detail::pool
