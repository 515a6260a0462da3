// What happened in one roll, as a tree of steps: one for each node that was evaluated and for each member of a pool.
// The Roller writes it if asked to, and result_writer.cpp turns it into a Result.
#pragma once

#include "roller/tree_names.hpp"

#include <dice/expression.hpp>

namespace dice::detail::roller {

using StepId = std::uint32_t;

/// Marks a missing child or sibling. It is also the root's id, since the root is neither.
constexpr StepId noStep = 0;

struct Step {
    enum class Kind : std::uint8_t {
        Node,  ///< an operand
        Total, ///< a node that is a member of a pool
        Die,   ///< of the Pool `node`
        Copy,  ///< of a member of a named pool
    };
    Kind kind = Kind::Node;
    bool dropped = false;
    bool rerolled = false;
    bool exploded = false;
    bool critical = false;
    bool fumble = false;
    bool compounded = false; ///< added into the member before it
    std::int8_t successes = 0;
    bool discarded = false; ///< It has a `let` name, and every reading of the name drops it.
    bool copyKept = false;  ///< Some Copy of it counts.
    std::int8_t copySuccesses = 0;
    NodeId node = 0;
    StepId original = noStep; ///< of a Copy
    StepId firstChild = noStep;
    StepId next = noStep;
    std::int64_t size = 0;  ///< of a numbered die
    std::int64_t face = 0;  ///< the value as rolled
    std::int64_t value = 0; ///< what a member counts for, with all that is compounded into it
};

class Trace {
public:
    explicit Trace(std::size_t maxResultBytes) : maxResultBytes_(maxResultBytes) {}

    /// Throws LimitError if a result of this size would pass maxResultBytes.
    void checkResultSize(std::size_t bytes) const {
        if (bytes > maxResultBytes_) [[unlikely]] {
            refuse();
        }
    }

    Step& operator[](StepId id) { return steps_[id]; }
    const Step& operator[](StepId id) const { return steps_[id]; }

    /// Starts a node: the steps until `close` are its children. Throws LimitError past maxResultBytes.
    void open(NodeId node);
    void close(std::int64_t value);
    /// Adds a step that has no children.
    void addLeaf(const Step& step);

    /// The step that was last closed or added.
    [[nodiscard]] StepId latest() const { return latest_; }

    /// The next step goes after this member and what is compounded into it, instead of last.
    void placeNextAfter(StepId member) { placeAfter_ = member; }

private:
    struct Open {
        StepId step;
        StepId lastChild;
    };

    [[noreturn]] void refuse() const;

    std::size_t maxResultBytes_;
    std::vector<Step> steps_;
    std::vector<Open> open_;
    StepId latest_ = noStep;
    StepId placeAfter_ = noStep;
};

/// Carries what became of named dice, wherever their names were read, back to the steps that rolled them.
void settleNamedDice(const Tree& tree, Trace& trace);

Result resultOf(const Tree& tree, const Trace& trace);
Breakdown breakdownOf(const Tree& tree, const Trace& trace);

/// The value of a step that stands for a node. For a term of a join, that is the sum of its dice that the join keeps.
std::int64_t totalOfStep(const Tree& tree, const Trace& trace, StepId id);
/// As `Breakdown::totalsByLabel`.
std::map<std::string, std::int64_t> totalsByLabel(const Tree& tree, const Trace& trace);

} // namespace dice::detail::roller
