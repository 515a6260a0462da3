#include "fit/term_stack.hpp"

#include "fit/term.hpp"

#include <algorithm>

namespace dice::detail::fit {

TermStack::TermStack(WorkBudget& work) : work_(work), levels_{{.pmf = {1}, .cdf = {0, 1}}} {}

void TermStack::push(const CandidateTerm& candidate) {
    pushLevel(&candidate, 0, candidate.stats, candidate.complexity);
}

void TermStack::pushDie(int size) {
    pushLevel(nullptr, size, statsOfFairDice(1, size), levels_[top_].size == size ? 0 : kindComplexity);
}

void TermStack::pushLevel(const CandidateTerm* candidate, int size, const SummaryStats& stats, int complexity) {
    work_.spend(25);
    if (++top_ == levels_.size()) {
        levels_.emplace_back();
    }
    const Level& under = levels_[top_ - 1];
    Level& level = levels_[top_];
    level.candidate = candidate;
    level.size = size;
    level.stats = under.stats + stats;
    level.dice = under.dice + (candidate == nullptr ? 1 : candidate->term.count);
    level.complexity = under.complexity + complexity;
}

void TermStack::pop() {
    lastWithPmf_ = std::min(lastWithPmf_, --top_);
}

std::vector<Term> TermStack::listTerms() const {
    std::vector<Term> terms;
    for (std::size_t index = 1; index <= top_; ++index) {
        const Level& level = levels_[index];
        if (level.candidate != nullptr) {
            terms.push_back(level.candidate->term);
        } else if (level.size == levels_[index - 1].size) {
            ++terms.back().count;
        } else {
            terms.push_back({.size = level.size});
        }
    }
    return terms;
}

const FloatPmf& TermStack::getPmf() {
    for (; lastWithPmf_ < top_; ++lastWithPmf_) {
        const Level& under = levels_[lastWithPmf_];
        Level& level = levels_[lastWithPmf_ + 1];
        if (level.candidate == nullptr) {
            addFairDie(under.cdf, static_cast<std::size_t>(level.size), level.pmf);
        } else {
            const FloatPmf added = pmfOf(level.candidate->term, level.candidate->stats, work_);
            convolve(under.pmf, added, level.pmf);
            work_.spend(under.pmf.size() * added.size() / 2);
        }
        toCdf(level.pmf, level.cdf);
        work_.spend(3 * level.pmf.size());
    }
    return levels_[top_].pmf;
}

const std::vector<double>& TermStack::getCdf() {
    static_cast<void>(getPmf());
    return levels_[top_].cdf;
}

} // namespace dice::detail::fit
