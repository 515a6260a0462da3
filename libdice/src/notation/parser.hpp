// Recursive descent from text to Tree, in one pass. parser.cpp reads operators, names and functions, parse_pools.cpp
// reads dice and braces, and parse_modifiers.cpp reads modifiers. diagnostics.cpp writes the errors.
#pragma once

#include "notation/scanner.hpp"
#include "notation/tree.hpp"

#include <dice/expression.hpp>

namespace dice::detail::notation {

class Parser {
public:
    /// `options` must outlive the parser. A dialect there says that the text is a translation from it.
    Parser(std::string_view text, const ParseOptions& options);

    /// Appends to `hints`.
    Tree parse(std::vector<std::string>& hints);

private:
    /// What a pool's members are, which decides the modifiers that it takes.
    enum class Members { Dice, Totals, Named };

    struct Binding {
        std::string name;
        Slot slot;
    };

    /// Reads the whole text into `tree_`.
    void readRoll();
    /// After a ParseError: throws a better one if known edits turn the text into a roll, and otherwise returns.
    void failIfMendable();

    NodeId expression() { return logic(Logic::Kind::Or); }
    /// An expression one level of nesting deeper.
    NodeId inner();
    NodeId logic(Logic::Kind kind);
    NodeId negation();
    NodeId comparison();
    NodeId sum();
    NodeId product();
    NodeId signedTerm();
    NodeId term();
    NodeId primary();
    NodeId bracketed();
    NodeId ifThenElse(std::size_t start);
    NodeId let(std::size_t start);
    NodeId name(std::size_t start);
    /// A constant or an open name, which ends just before the cursor.
    NodeId outerName(std::size_t start, const std::string& word);
    NodeId call(std::size_t start, std::string_view function);
    std::vector<NodeId> arguments(std::string_view function);
    NodeId rounded(std::size_t start, std::string_view function, NodeId division);
    NodeId labelled(std::size_t start, NodeId node);

    NodeId dice(std::size_t start, NodeId count);
    CustomFaces customFaces();
    FaceRun faceRun();
    NodeId group(std::size_t start);
    /// Reads what may follow `)`: dice that `node` counts, or modifiers that treat it as one die.
    NodeId afterBracket(std::size_t start, NodeId node);
    /// The terms of a sum of dice such as `2d6+d8`, or none if the node is anything else.
    [[nodiscard]] std::vector<NodeId> diceTerms(NodeId node) const;
    /// Whether a node can be read as a pool of dice. A Name that is bound to a pool is rewritten as a Pool node.
    bool makePool(NodeId node);

    NodeId withModifiers(std::size_t start, Pool pool, Members members);
    bool modifierAhead();
    /// Reads any `crit`, `fumble` and `sort` that come next.
    void marksAndOrder(Pool& pool, Members members);
    Select select();
    Clamp clamp();
    Explode explode(Members members);
    Reroll reroll(Members members);
    Pick pick(Pick::Action action, const Pool& pool);
    void pickItem(Pick& pick);
    Successes successes();
    std::optional<NodeId> operand(bool mayBeNegative);
    /// Reads a condition. If none is written, it is equality with `face`, which is lowestFace or highestFace.
    Condition conditionOr(NodeId face, Members members);

    /// Adds a hint if the product is like `6x3d6`, which other tools read as six rolls.
    void hintAtTimes(NodeId left, NodeId right);
    void expect(std::string_view symbol, const std::string& reason);
    [[noreturn]] void failForValue();
    [[noreturn]] void failForName(std::string_view word);
    /// For unexpected text after a complete value. `wanted` is the message if no likelier mistake fits.
    [[noreturn]] void failAfterValue(const std::string& wanted);

    template <class Form>
    NodeId add(std::size_t start, Form form) {
        tree_.nodes.push_back({std::move(form), in_.offsetOf(start), {}});
        inBrackets_.push_back(false);
        return static_cast<NodeId>(tree_.nodes.size() - 1);
    }
    NodeId addChain(std::size_t start, Chain chain);

    Scanner in_;
    const ParseOptions& options_;
    std::vector<Constant> constants_;
    Tree tree_;
    std::vector<bool> inBrackets_; ///< for each node
    std::vector<Binding> scope_;
    std::vector<bool> slotIsPool_;
    std::vector<std::string> hints_;
    bool usesConstants_ = false;
};

} // namespace dice::detail::notation
