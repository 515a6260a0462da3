// Rolls a tree by walking it. roller.cpp has the operators and names, roll_pools.cpp the dice, and roll_modifiers.cpp
// the modifiers. The same code rolls with and without a Trace, so the two cannot disagree.
//
// The kept members of all open pools lie on one stack, and the current pool runs from some index to the top. Once a
// Workspace has grown to fit a roll, rolling allocates nothing.
#pragma once

#include "roller/compiled.hpp"
#include "roller/trace.hpp"

namespace dice::detail::roller {

/// The storage that rolls reuse. It carries nothing from one roll to the next.
struct Workspace {
    /// How to roll a fresh member: a die of the Pool `node` with `places` equally likely outcomes or, if `places` is 0,
    /// the expression `node`.
    struct Kind {
        NodeId node;
        std::int64_t places;
        const FaceTable* table; ///< null for faces 1..places
    };
    struct Member {
        std::int64_t value;
        std::uint32_t kind;
        StepId step;
    };
    /// A condition whose number has been evaluated, unless it is one of the die's own faces.
    struct Test {
        Operator relation;
        NodeId operand;
        std::int64_t number;
    };
    /// The value of a `let` name.
    struct Named {
        std::int64_t value;
        std::size_t first; ///< its members, if it is a pool
        std::size_t end;
    };

    std::vector<Kind> kinds;
    std::vector<Member> members;
    std::vector<Test> tests;
    std::vector<Named> slots;
    std::vector<std::int64_t> sorted;
    std::vector<bool> isPicked; ///< by place in `members`, for the pools that a Pick is working on
};

class Roller {
public:
    /// `trace` may be null.
    Roller(const Compiled& compiled, Rng& rng, Workspace& workspace, Trace* trace)
        : compiled_(compiled), tree_(compiled.tree), rng_(rng), work_(workspace), trace_(trace) {}

    std::int64_t roll();

private:
    using Kind = Workspace::Kind;
    using Member = Workspace::Member;
    using Test = Workspace::Test;

    std::int64_t evaluate(NodeId id);
    static std::int64_t valueOf(NodeId /*id*/, const Number& number) { return number.value; }
    [[nodiscard]] std::int64_t valueOf(NodeId /*id*/, const Name& name) const { return work_.slots[name.slot].value; }
    /// A tree with an open name is refused before it gets here.
    static std::int64_t valueOf(NodeId /*id*/, const OpenName& /*name*/) { return 0; }
    std::int64_t valueOf(NodeId id, const Unary& unary);
    std::int64_t valueOf(NodeId id, const Chain& chain);
    std::int64_t valueOf(NodeId id, const Logic& logic);
    std::int64_t valueOf(NodeId id, const If& choice);
    std::int64_t valueOf(NodeId id, const Let& let);
    std::int64_t valueOf(NodeId id, const Matches& matches);
    std::int64_t valueOf(NodeId id, const Pool& pool);

    /// Evaluates a Pool without Successes, and leaves its members on the stack.
    void pushPool(NodeId id);
    void pushModified(NodeId id, const Pool& pool);
    void push(NodeId id, const Dice& dice);
    void push(NodeId id, const Totals& totals);
    void push(NodeId id, const Repeat& repeat);
    void push(NodeId id, const Merge& merge);
    void push(NodeId id, const NamedPool& named);
    void modify(NodeId id, std::size_t first, const Select& select);
    void modify(NodeId id, std::size_t first, const Explode& explode);
    void modify(NodeId id, std::size_t first, const Reroll& reroll);
    void modify(NodeId id, std::size_t first, const Clamp& clamp);
    void modify(NodeId id, std::size_t first, const Pick& pick);
    void flag(std::size_t first, const Mark& mark);
    /// Sets `isPicked` for each member of the pool: whether it is among those that the pick takes by rank.
    void pickByRank(std::size_t first, const Pick& pick);
    void explodeByRank(std::size_t first, const Pick& pick);
    /// Calls `visit(member, isAmong)` for each member of the pool, telling whether it is among the `count` highest or
    /// lowest. Of equal members the earlier is.
    template <class Visit>
    void visitByRank(std::size_t first, std::size_t count, bool highest, Visit visit);
    /// Pushes what a reroll or an explosion makes of a picked member. `left` counts down the fresh dice that it may
    /// draw.
    void pushRedrawn(NodeId id, Member member, const Pick& pick, std::size_t tests, std::int64_t& left);
    void pushExplosion(NodeId id, Member member, Explode::Kind kind, std::size_t test);
    [[nodiscard]] std::int64_t sum(NodeId id, std::size_t first) const;
    std::int64_t count(std::size_t first, const Successes& successes);

    std::uint32_t addKind(const Kind& kind);
    Member dieOf(std::uint32_t kind, std::int64_t place);
    Member totalOf(std::uint32_t kind);
    /// Rolls an unmodified member of the same kind as `origin`. The trace shows it straight after `origin`.
    Member fresh(const Member& origin);
    void setValue(Member& member, std::int64_t value);

    /// Evaluates conditions onto the stack of tests, and returns where they start.
    std::size_t pushTests(std::span<const Condition> conditions);
    [[nodiscard]] static std::int64_t numberOf(const Test& test, const Kind& kind);
    /// Whether a value passes any test from `firstTest` on.
    bool passes(std::size_t firstTest, std::uint32_t kind, std::int64_t value);
    void failIfEndless(NodeId id, std::size_t firstTest, std::uint32_t kind, Fault fault);

    std::uint64_t countOf(NodeId node, Fault ifNegative);
    void check(NodeId id, Fault fault) const {
        if (fault != Fault::None) [[unlikely]] {
            notation::fail(tree_, id, fault);
        }
    }
    void spendDice(std::uint64_t dice) {
        if (dice > diceLeft_) [[unlikely]] {
            refuseMoreDice();
        }
        diceLeft_ -= dice;
    }
    void spendSteps(std::uint64_t steps) {
        if (steps > stepsLeft_) [[unlikely]] {
            refuseMoreSteps();
        }
        stepsLeft_ -= steps;
    }
    [[noreturn]] void refuseMoreDice() const;
    [[noreturn]] void refuseMoreSteps() const;

    const Compiled& compiled_;
    const Tree& tree_;
    Rng& rng_;
    Workspace& work_;
    Trace* trace_;
    std::uint64_t diceLeft_ = 0;
    std::uint64_t stepsLeft_ = 0;
};

} // namespace dice::detail::roller
