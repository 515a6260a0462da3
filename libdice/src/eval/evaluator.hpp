// Computes the odds of a tree from the odds of its subtrees. Subtrees are independent once every name has a value, so a
// `let` is evaluated by conditioning: once for each value of the name (a case), with the results mixed by weight. A
// pool with a rolled parameter, such as `(d4)d6`, is conditioned on that parameter in the same way.
#pragma once

#include "eval/dependencies.hpp"
#include "pool/pool_spec.hpp"

#include <functional>

namespace dice::detail::eval {

using arithmetic::Fault, arithmetic::FaultError, arithmetic::checked, arithmetic::locatingFaults;
using pmf::Budget, pmf::Cost, pmf::Limb, pmf::Natural, pmf::Pmf, pmf::PmfPtr, pmf::real;
using pool::AnswerCodes, pool::EqualDice, pool::Query;

/// Every function throws FaultError, LimitError or Cancelled.
class Evaluator {
public:
    Evaluator(const Tree& tree, Budget& budget, pool::ExplosionCuts& cuts);

    PmfPtr oddsOf(NodeId id);

private:
    /// When a name was last bound. A cached result is valid while the latest timestamp of its names stays the same.
    using Timestamp = std::uint64_t;

    struct NodeState {
        std::optional<std::int64_t> fixed; ///< in the current case, for a rolled parameter or a use of a named pool
        PmfPtr odds;
        Timestamp stamp = 0;
    };

    /// The cases of one binding: its values or, for a pool, the codes of its answers or of its lists of dice.
    struct Cases {
        PmfPtr odds;
        Timestamp stamp = 0;
        std::optional<AnswerCodes> codes;
        std::vector<std::size_t> queryOfUse;
        /// Whether the cases are lists of dice.
        bool listed = false;
    };

    struct SlotState {
        Timestamp stamp = 0;
        std::int64_t value = 0;
        std::optional<std::vector<EqualDice>> dice; ///< if its dice are listed
        Cases cases;
    };

    // evaluator.cpp
    PmfPtr compute(NodeId id);
    PmfPtr oddsOfLogic(const Logic& logic);
    PmfPtr oddsOfIf(const If& fork);
    /// The value of a node that is deterministic, or fixed.
    std::int64_t valueOf(NodeId id);
    std::int64_t computeValue(NodeId id);
    [[nodiscard]] Timestamp stampOf(const std::vector<Slot>& names) const;
    /// The mixture of `body(value)` over the values of `cases`.
    PmfPtr overCases(const Pmf& cases, const std::function<PmfPtr(std::int64_t)>& body);

    // evaluate_pool.cpp
    PmfPtr oddsOfPool(NodeId id);
    /// The mixture of `body()` over all values of the parameters. `casesSoFar` counts the cases of the enclosing loops.
    PmfPtr overParameters(std::span<const NodeId> parameters, double casesSoFar, const std::function<PmfPtr()>& body);
    pool::PoolSpec specOf(NodeId id);
    pool::TermSpec termOf(const Dice& dice);
    pool::Modifiers modifiersOf(const Pool& pool);
    pool::Filter filterOf(NodeId pool);
    pool::Trigger triggerOf(const Condition& condition);
    /// What a Name, a Pool or a Matches asks of its dice, apart from their modifiers.
    Query queryOf(NodeId id);
    /// What a Pool keeps of a named pool whose dice are listed in the current case.
    std::vector<EqualDice> keptDiceOf(NodeId named);
    /// The value of a use of such a named pool, or of a join of several.
    std::int64_t answerFromDice(NodeId id);

    // evaluate_let.cpp
    PmfPtr oddsOfLet(const Let& let);
    /// The mixture of the odds of `body` over all cases of the bindings.
    PmfPtr overBindings(std::span<const Let::Binding> bindings, NodeId body, double casesSoFar);
    const Cases& casesOf(const Let::Binding& binding);
    Cases askInAdvance(const Let::Binding& binding);
    PmfPtr askFollowUps(const Let::Binding& binding, const std::vector<Query>& first, Cases& cases);
    Query queryOf(const Use& use);
    Cases listDice(const Let::Binding& binding);
    PmfPtr askPool(NodeId pool, const std::vector<Query>& queries, AnswerCodes& codes);
    void bind(Slot slot, std::int64_t value);

    const Tree& tree_;
    Budget& budget_;
    pool::ExplosionCuts& cuts_;
    Dependencies analysis_;
    std::vector<NodeState> nodes_;
    std::vector<SlotState> slots_;
    Timestamp clock_ = 0;
    int loops_ = 0; ///< the depth of nested loops over cases; results are cached only inside one
};

/// The least that one case costs.
constexpr Cost caseCost = 30;

} // namespace dice::detail::eval
