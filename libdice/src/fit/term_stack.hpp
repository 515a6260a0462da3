#pragma once

#include "fit/design_limits.hpp"
#include "fit/float_pmf.hpp"
#include "fit/term.hpp"

#include <cstddef>
#include <vector>

namespace dice::detail::fit {

/// A term with a modifier, and the figures that are computed for it in advance.
struct CandidateTerm {
    Term term;
    SummaryStats stats;
    int complexity = 0;
};

/// The sum that a depth-first search is building. Its summary statistics are always up to date. Its full odds are
/// computed on demand, starting from the longest prefix whose odds are known.
class TermStack {
public:
    explicit TermStack(WorkBudget& work);

    /// The candidate must stay alive while it is on the stack.
    void push(const CandidateTerm& candidate);
    /// Pushes one plain die. Dice of one size must be pushed consecutively.
    void pushDie(int size);
    void pop();

    [[nodiscard]] const SummaryStats& getStats() const { return levels_[top_].stats; }
    [[nodiscard]] int getDice() const { return levels_[top_].dice; }
    [[nodiscard]] int getComplexity() const { return levels_[top_].complexity; }
    [[nodiscard]] std::vector<Term> listTerms() const;

    [[nodiscard]] const FloatPmf& getPmf();
    /// The cumulative distribution, as `toCdf` gives it.
    [[nodiscard]] const std::vector<double>& getCdf();

private:
    struct Level {
        const CandidateTerm* candidate = nullptr; ///< Null if this level is a plain die.
        int size = 0;                             ///< The plain die's size, or 0.
        SummaryStats stats;
        int dice = 0;
        int complexity = 0;
        FloatPmf pmf;
        std::vector<double> cdf;
    };

    void pushLevel(const CandidateTerm* candidate, int size, const SummaryStats& stats, int complexity);

    WorkBudget& work_;
    /// Each level describes the sum up to it. Levels above the top are kept so that their storage is reused.
    std::vector<Level> levels_;
    std::size_t top_ = 0;
    std::size_t lastWithPmf_ = 0;
};

} // namespace dice::detail::fit
