// The sizes of the R largest sets of equal dice among n fair dice: the generalised birthday problem. It does not matter
// which faces the sets show, so for each size m of the R-th largest set, list the sizes of the larger sets and count
// the ways for the other dice. If a(r, s) counts the rolls of r dice on s faces with no set larger than m, then one
// more die may show any face unless it makes a set of m+1:
//
//     a(r+1, s) = s (a(r, s) - C(r, m) a(r-m, s-1))
//
// The largest set alone costs about n^2 log n operations on weights, however many faces there are.
#include "pool/methods.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace dice::detail::pool {
namespace {

class SetCounter {
public:
    SetCounter(Budget& budget, std::size_t faces, std::size_t dice, std::size_t ranks, std::span<const Query> queries,
               AnswerCodes& codes, const Natural& total)
        : budget_(budget), faces_(faces), dice_(dice), ranks_(ranks), queries_(queries), codes_(codes),
          width_(total.width()), accumulator_(budget, total), choices_(budget, 0, 1), ways_(budget, 0, 1),
          smallerWays_(budget, 0, 1), answers_(queries.size()) {}

    PmfPtr run() {
        for (size_ = 0; size_ * ranks_ <= dice_; ++size_) {
            std::swap(ways_, smallerWays_);
            countWays();
            visit(dice_, 1, 0);
        }
        return accumulator_.finish();
    }

private:
    /// The index of a(dice, faces - taken) in `ways_`.
    [[nodiscard]] std::size_t at(std::size_t taken, std::size_t dice) const { return taken * (dice_ + 1) + dice; }

    void countWays() {
        choices_.reset(budget_, dice_ + 1, width_);
        Natural choice = 1;
        for (std::size_t dice = size_; dice <= dice_; ++dice) {
            pmf::store(choices_[dice], choice);
            choice.scale(dice + 1, dice + 1 - size_);
        }
        // The first `ranks_` rows are kept. Later rows only feed the row before, so they alternate between two buffers,
        // and each needs m+1 fewer dice than that row.
        const auto rowOf = [&](std::size_t taken) { return taken < ranks_ ? taken : ranks_ + taken % 2; };
        ways_.reset(budget_, at(ranks_ + 2, 0), width_);
        Weights allowed(budget_, 1, width_);
        for (std::size_t taken = std::min(faces_, ranks_ - 1 + dice_ / (size_ + 1)) + 1; taken-- > 0;) {
            const std::size_t most = taken < ranks_ ? dice_ : dice_ - (taken + 1 - ranks_) * (size_ + 1);
            budget_.spend(real(most + 1) * (15 + pmf::productCost(real(width_), real(choice.width())) / 2));
            const std::size_t row = at(rowOf(taken), 0);
            std::ranges::fill(ways_.run(row, most + 1), 0);
            ways_[row][0] = 1;
            const Limb faces = faces_ - taken;
            for (std::size_t dice = 0; dice < most && faces > 0; ++dice) {
                std::ranges::copy(ways_[row + dice], allowed[0].begin());
                if (dice >= size_) {
                    pmf::subtractProduct(allowed[0], choices_[dice], ways_[at(rowOf(taken + 1), dice - size_)]);
                }
                pmf::addProduct(ways_[row + dice + 1], allowed[0], {&faces, 1});
            }
        }
    }

    /// Counts the rolls whose sets larger than m have exactly the sizes in `larger_`, and recurses to add a further
    /// set. Those sets can fall in `ways` ways, the last `ties` of them are of equal size, and they leave `rest` dice.
    void visit(std::size_t rest, const Natural& ways, std::size_t ties) {
        const std::size_t taken = larger_.size();
        budget_.spend(100 + real(ranks_ - taken) * (50 + 3 * pmf::productCost(real(width_), real(width_) / 2)));
        for (std::size_t i = 0; i < queries_.size(); ++i) {
            const auto rank = static_cast<std::size_t>(queries_[i].rank);
            answers_[i] = static_cast<std::int64_t>(rank <= taken ? larger_[rank - 1] : rank <= ranks_ ? size_ : 0);
        }
        pmf::addProduct(accumulator_[codes_.encode(answers_)], ways, waysForRest(rest));
        if (taken + 1 == ranks_) {
            return;
        }
        const std::size_t most = std::min(rest - (ranks_ - taken - 1) * size_, taken > 0 ? larger_.back() : rest);
        Natural chosen = ways * Natural(choices_[rest]) * (faces_ - taken);
        for (std::size_t size = size_ + 1; size <= most; ++size) {
            chosen.scale(rest - size + 1, size);
            const std::size_t equal = taken > 0 && size == larger_.back() ? ties + 1 : 1;
            larger_.push_back(size);
            visit(rest - size, chosen / equal, equal);
            larger_.pop_back();
        }
    }

    /// The rolls of the other dice with no set over m, less those with too few sets of just m.
    Natural waysForRest(std::size_t rest) {
        const std::size_t taken = larger_.size();
        Natural ways(ways_[at(taken, rest)]);
        Natural chosen = 1;
        for (std::size_t sets = 0; size_ > 0 && taken + sets < ranks_; ++sets, rest -= size_) {
            ways -= chosen * Natural(smallerWays_[at(taken + sets, rest)]);
            chosen *= choices_[rest];
            chosen.scale(faces_ - taken - sets, sets + 1);
        }
        return ways;
    }

    Budget& budget_;
    std::size_t faces_;
    std::size_t dice_;
    std::size_t ranks_;
    std::span<const Query> queries_;
    AnswerCodes& codes_;
    std::size_t width_;
    pmf::Accumulator accumulator_;
    std::size_t size_ = 0; ///< m
    Weights choices_;      ///< C(r, m)
    Weights ways_;
    Weights smallerWays_; ///< for m-1
    std::vector<std::size_t> larger_;
    std::vector<std::int64_t> answers_;
};

} // namespace

PmfPtr largestSets(Budget& budget, std::size_t faces, std::size_t dice, std::span<const Query> queries,
                   AnswerCodes& codes) {
    std::size_t ranks = 1;
    for (const Query& query : queries) {
        if (const auto rank = static_cast<std::size_t>(query.rank); rank <= std::min(faces, dice)) {
            ranks = std::max(ranks, rank);
        }
    }
    double lists = 1; // a lower bound on the number of lists of set sizes, about n^R / R!^2
    for (std::size_t rank = 1; rank <= ranks && rank * rank < dice; ++rank) {
        lists *= real(dice) / real(rank * rank);
    }
    const double width = pmf::powerWidth(faces, real(dice));
    const double rows = real(dice) * (1 + real(std::bit_width(std::min(dice, faces))) / 3);
    budget.require(rows * real(dice) * (15 + pmf::productCost(width, real(dice) / 256 + 1) / 2) + 150 * lists,
                   pmf::pmfBytes(real(2 * ranks + 6) * real(dice), width));
    const Natural total = pmf::raised(budget, faces, static_cast<std::int64_t>(dice));
    return SetCounter(budget, faces, dice, ranks, queries, codes, total).run();
}

} // namespace dice::detail::pool
