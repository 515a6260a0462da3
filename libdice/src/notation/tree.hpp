// The parsed form of a roll, which the roller, the printer and the exact odds all read.
//
// Nodes lie in one vector and name each other by index; a child always comes before its parent. Runs of one
// precedence (`a+b-c`, `a and b and c`) are one node, so the depth of the tree follows `maxNesting`, not the
// length of the text, and recursion over it is safe.
//
// The order of evaluation is part of the promise on seeded rolls: operands left to right; for a pool, its
// count, its size, its dice, then each modifier in turn, then its marks. A modifier's numbers are evaluated once, when
// it is reached, even if the pool is empty.
#pragma once

#include "arithmetic/operators.hpp"

#include <dice/expression.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace dice::detail::notation {

using arithmetic::Fault, arithmetic::Operator;

/// The longest text of a roll. It allows a die with thousands of faces written out, and bounds the size of a tree.
constexpr std::size_t maxRollBytes = RollLimits{}.maxRollBytes;

/// The deepest nesting. It keeps every recursion over a tree within a small thread's stack.
constexpr int maxNesting = RollLimits{}.maxNesting;

using NodeId = std::uint32_t;
/// The index of a `let` binding. Each binding in a tree has its own, even when two share a name.
using Slot = std::uint32_t;

// ---- Modifiers. Each sees only the dice still kept, at their current values. ----

/// In place of a Condition's operand: the lowest or highest face that the die being tested can show, as in `d6r` and
/// `d6!`. The parser allows these only where every member of the pool is a real die.
constexpr NodeId lowestFace = std::numeric_limits<NodeId>::max();
constexpr NodeId highestFace = lowestFace - 1;

/// `value RELATION operand`, where the relation is one of Equal..SameParity.
struct Condition {
    Operator relation;
    NodeId operand;
};

/// Keep or drop. A count past the pool's size means all of it; a negative count is an error.
struct Select {
    enum class Kind { KeepHighest, KeepLowest, DropHighest, DropLowest };
    Kind kind;
    NodeId count;

    /// Whether the dice that stay are the highest.
    [[nodiscard]] bool keepsHighest() const { return kind == Kind::KeepHighest || kind == Kind::DropLowest; }

    [[nodiscard]] bool drops() const { return kind == Kind::DropHighest || kind == Kind::DropLowest; }

    /// How many of `size` dice stay, when `count` comes to `asked`.
    [[nodiscard]] std::uint64_t keptOf(std::uint64_t size, std::uint64_t asked) const {
        const std::uint64_t chosen = asked < size ? asked : size;
        return drops() ? size - chosen : chosen;
    }
};

/// A die whose current value matches adds a fresh die, and so on while the fresh die's face matches. A fresh die is an
/// unmodified die of the same kind, and stands in the pool straight after the die that it came from. It is an error if
/// a die matches and so does every face of its kind.
struct Explode {
    enum class Kind {
        Add,       ///< `!`: fresh dice join the pool
        Compound,  ///< `!!`: they are added into the die that exploded
        Penetrate, ///< `!p`: they join the pool at one less than their face
    };
    Kind kind;
    Condition condition;
};

/// A die whose current value matches any condition is replaced by a fresh, unmodified die of its kind, once or until
/// it does not match. The latter is an error if a die matches and so does every face of its kind.
struct Reroll {
    bool once;
    std::vector<Condition> conditions; ///< exactly one when `once`
};

struct Clamp {
    enum class Kind { AtLeast, AtMost }; ///< `min2` and `max5`
    Kind kind;
    NodeId bound;
};

/// `keep(...)`, `drop(...)`, `reroll(...)` or `explode(...)`: acts once on each die that matches any condition or is
/// among the `highest` highest or the `lowest` lowest. Of equal dice the earlier is picked, from either end.
struct Pick {
    enum class Action { Keep, Drop, Reroll, Explode };
    Action action;
    std::vector<Condition> conditions{};
    std::int64_t highest = 0;
    std::int64_t lowest = 0;
    /// The most fresh dice for the whole pool. The parser allows it only without a rank, and where the order of the
    /// dice cannot affect the odds.
    std::optional<std::int64_t> most{};
    /// Fresh dice are tested too. With a rank, that must be an explosion of one kind of dice with no conditions: each
    /// round of fresh dice is ranked in the whole pool, and those among the highest or lowest explode in the next.
    bool again = false;

    [[nodiscard]] bool redraws() const { return action == Action::Reroll || action == Action::Explode; }
    [[nodiscard]] bool ranks() const { return highest > 0 || lowest > 0; }
};

using Modifier = std::variant<Select, Explode, Reroll, Clamp, Pick>;

/// `cs`: each kept die counts +1 if it matches `success` and -1 if it matches `failure` (so 0 if both).
struct Successes {
    Condition success;
    std::optional<Condition> failure;
};

// ---- How a pool is shown, which has no bearing on its value. A named pool takes neither. ----

/// `crit` or `fumble`: flags each die that the modifiers keep, and that meets the condition.
struct Mark {
    enum class Kind { Critical, Fumble };
    Kind kind;
    Condition condition;
};

enum class Order { AsRolled, Ascending, Descending };

// ---- Where a pool's members come from. ----

/// The faces low..high, each with this weight.
struct FaceRun {
    std::int64_t low;
    std::int64_t high;
    std::int64_t weight;
};

/// `d{...}` and `dF`. Runs are in written order and may overlap. Every weight is positive, and the weights of
/// all faces together fit an int64.
struct CustomFaces {
    std::vector<FaceRun> runs;
    bool fate = false; ///< written `dF`
};

/// Faces 1..size. A size under 1 is an error, even for no dice.
struct NumberedFaces {
    NodeId size;
    bool percent = false; ///< written `d%`
};

/// `NdS`. A negative count is an error.
struct Dice {
    NodeId count;
    std::variant<NumberedFaces, CustomFaces> faces;
};

/// `{a, b}`, or with one member `(a)` before a modifier. A member's "kind" is its expression: a fresh die is
/// that expression evaluated again, with the names around it unchanged.
struct Totals {
    std::vector<NodeId> members;
};

/// `repeat(count, body)`: as Totals of `count` copies. The body is not evaluated when the count is 0.
struct Repeat {
    NodeId count;
    NodeId body;
};

/// `{3d12+4d10!}`: the kept dice of each term, each still of its own kind. Every term is a Pool without
/// Successes, of Dice or of a NamedPool. If any term is named, the whole takes only Select and Clamp.
struct Merge {
    std::vector<NodeId> terms;
};

/// `{p}`: a copy of the kept dice of a slot whose value is a Pool without Successes. Its modifiers are only
/// Select and Clamp.
struct NamedPool {
    Slot slot;
    bool braced = true; ///< false in `matches(p)`, `let q = p` and `{p+q}`
};

// ---- Nodes. ----

/// A literal. `-5` is one Number.
struct Number {
    std::int64_t value;
};

/// Dice or totals with modifiers. Its value is the sum of the kept members, or their count of successes.
struct Pool {
    std::variant<Dice, Totals, Repeat, Merge, NamedPool> source;
    std::vector<Modifier> modifiers;
    std::optional<Successes> successes;
    std::vector<Mark> marks{};
    Order order = Order::AsRolled;
};

/// The value of a slot as a number.
struct Name {
    Slot slot;
};

/// A name whose value `Expression::bind` has yet to give. A tree with one can be printed, but not rolled.
struct OpenName {
    std::string name; ///< in lower case
};

struct Unary {
    using Kind = arithmetic::UnaryOperator;
    Kind kind;
    NodeId operand;
};

/// A left fold: `first`, then each step applied to the result so far. It stands for sums, products, one
/// comparison, one rounded division, `min(...)`, `max(...)` and `pow(a, b)`. It has no steps when it only carries a
/// label.
struct Chain {
    struct Step {
        Operator op;
        NodeId operand;
    };
    NodeId first;
    std::vector<Step> steps;
};

/// `and` or `or` over two or more operands: 1 or 0. Operands after the deciding one are not evaluated, so their
/// errors cannot happen. The same holds for the branch of an If that is not taken.
struct Logic {
    enum class Kind { And, Or };
    Kind kind;
    std::vector<NodeId> operands;
};

struct If {
    NodeId condition;
    NodeId then;
    NodeId otherwise;
};

/// Each binding is evaluated in turn, used or not, and sees those before it.
struct Let {
    struct Binding {
        Slot slot;
        NodeId value;
    };
    std::vector<Binding> bindings;
    NodeId body;
};

/// The size of the rank-th largest set of equal kept dice, or 0. `pool` is a Pool without Successes, and is
/// evaluated before `rank`. A rank under 1 is an error.
struct Matches {
    NodeId pool;
    NodeId rank;
};

struct Node {
    std::variant<Number, Pool, Name, OpenName, Unary, Chain, Logic, If, Let, Matches> form;
    std::uint32_t offset = 0; ///< where it starts in Tree::text, in bytes
    std::string label;        ///< has no bearing on the value
};

struct Tree {
    std::vector<Node> nodes;
    NodeId root = 0;
    std::vector<std::string> slotNames;
    std::string text; ///< as typed
    std::string comment;

    const Node& operator[](NodeId id) const { return nodes[id]; }

    /// The node as a T, or null.
    template <class T>
    [[nodiscard]] const T* as(NodeId id) const {
        return std::get_if<T>(&nodes[id].form);
    }

    /// Appends a node that has no place in the text.
    template <class Form>
    NodeId add(Form form) {
        nodes.emplace_back().form = std::move(form);
        return static_cast<NodeId>(nodes.size() - 1);
    }

    /// The dice of a node such as `4d6dl1`, or null if it is not a Pool of Dice.
    [[nodiscard]] const Dice* diceOf(NodeId id) const {
        const auto* pool = as<Pool>(id);
        return pool == nullptr ? nullptr : std::get_if<Dice>(&pool->source);
    }
};

/// Three lines: the reason, the text (only the part near `offset` if it is long), and a caret under `offset`.
std::string withCaret(std::string_view reason, std::string_view text, std::size_t offset);

/// Throws LimitError if a text of this many bytes is longer than `most`.
void checkLength(std::size_t bytes, std::size_t most);

/// What `fail` throws. A caller that has the roll inside a longer text can put the caret there.
class PlacedError : public Error {
public:
    PlacedError(const char* why, std::string_view text, std::size_t place)
        : Error(withCaret(why, text, place)), reason(why), offset(place) {}

    const char* reason;
    std::size_t offset;
};

/// Throws an Error that describes the fault, with a caret under the node.
[[noreturn]] void fail(const Tree& tree, NodeId node, Fault fault);

/// The overload set of some lambdas, for std::visit.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

} // namespace dice::detail::notation
