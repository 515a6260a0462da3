#pragma once

#include "check/analysis/fact_set.hpp"
#include "check/task/budget.hpp"

namespace zuul::detail::check::analysis {

/// Finds mutexes: pairs of facts that no reachable state has together, such as "the player is in the vault" and "its
/// door is locked". It may miss some, but those that it finds are proved.
class H2Mutexes {
public:
    /// The matrix takes the square of this in bits, which is 72 MB.
    static constexpr FactId maxH2Facts = 24'000;

    /// Analyses what is reachable from the state `from`. Returns nothing if there are too many facts or too much work.
    static std::optional<H2Mutexes> compute(const Task& task, const FactList& from, Budget& budget);

    /// Removes from `states` the facts that are mutex with the precondition.
    void narrow(FactSet& states, const Precondition& pre) const;
    /// A superset of the reachable states that satisfy the guard, or nothing if there are certainly none.
    [[nodiscard]] std::optional<FactSet> statesWhere(const Guard& guard) const;

private:
    explicit H2Mutexes(const Facts& facts);

    void join(FactId fact, const FactSet& others);
    bool apply(const Operator& op, std::uint64_t& lastApplied);

    const Facts* facts_;
    FactSet reached_;
    std::vector<FactSet> rows_;
    std::vector<std::uint64_t> rowChanged_; ///< For each row, the value of `clock_` when it last grew.
    std::uint64_t reachedChanged_ = 1;
    std::uint64_t clock_ = 1;
    std::uint64_t work_ = 0;
};

} // namespace zuul::detail::check::analysis
