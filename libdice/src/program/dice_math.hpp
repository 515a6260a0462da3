// Arithmetic on dice, by way of the pmf and pool folders. It also decides when exact weights have grown too long. Only
// operands are rounded, just before an operation that could not afford them, so what was computed exactly stays exact.
#pragma once

#include "pmf/accumulator.hpp"
#include "program/value.hpp"

namespace dice::detail::program {

/// Of a pool's dice sorted from one end: those after the first `skipped`, `kept` of them, each counted `times`.
struct Ranks {
    std::int64_t skipped = 0;
    std::int64_t kept = 0;
    std::int64_t times = 1;
};

/// The operands must not be the empty die, unless a function says so. All may throw FaultError and LimitError.
class DiceMath {
public:
    DiceMath(Budget& budget, std::uint64_t maxWork, std::size_t maxMemory)
        : budget_(budget), maxWork_(real(maxWork)), maxMemory_(real(maxMemory)) {}

    Die constant(std::int64_t value) { return {pmf::constant(budget_, value)}; }
    /// 1..size, size..-1 if it is negative, and 0 for 0.
    Die numbered(std::int64_t size);
    /// A face for each number, which makes the empty die of none.
    Die withFaces(Numbers faces);

    template <class Function>
    Die mapped(const Die& die, const Function& function) {
        return toDie(pmf::mapped(budget_, *die.odds, function), die.isRounded);
    }
    template <class Function>
    Die mappedPairs(Die left, Die right, const Function& function) {
        affordPairs(left, right);
        return toDie(pmf::mappedPairs(budget_, *left.odds, *right.odds, function), left.isRounded || right.isRounded);
    }
    Die combined(Operator op, Die left, Die right);
    Die negated(const Die& die);

    /// The sum of `count` dice, 1 or more.
    Die repeated(const Die& die, std::int64_t count);
    /// The sum of a pool's dice, which may be the empty die.
    const Die& sumOf(const Pool& pool);
    /// The joint odds of the answers to some queries about a pool's dice, as codes in `codes`.
    Die answers(const Pool& pool, std::vector<pool::Query> queries, pool::AnswerCodes& codes);
    Die answer(const Pool& pool, pool::Query query);
    /// The sum of some ranks of a pool's dice. Ranks past its end count as 0.
    Die sumOfRanks(const Pool& pool, std::span<const Ranks> ranks, bool lowestFirst);
    /// Rolls again on the highest face, up to `depth` times, and adds.
    Die exploded(Die die, std::int64_t depth);

    /// The die, rounded if it is long and a result of `width` limbs would cost too much.
    Die affordable(const Die& die, double width);
    /// The pool's tree, with each die made affordable. Sets `isRounded` if any of them is rounded.
    pool::PoolTree affordableTree(const Pool& pool, bool& isRounded);
    /// A result as a die. One that rests on rounded odds is kept short.
    Die toDie(PmfPtr odds, bool isRounded);
    /// Restarts the count of work for one output. Once an output has taken a twentieth of `maxWork`, weights are
    /// rounded sooner.
    void noteOutput() { spentBeforeOutput_ = budget_.spent(); }
    /// Whether weights of so many limbs should be rounded.
    [[nodiscard]] bool isTooWide(double width) const;

private:
    Die rounded(const Die& die);
    void affordPairs(Die& left, Die& right);
    Die added(const Die& left, const Die& right);

    Budget& budget_;
    double maxWork_;
    double maxMemory_;
    Cost spentBeforeOutput_ = 0;
};

} // namespace dice::detail::program
