// Tree to canonical text, with the fewest brackets that read back as the same roll.
#pragma once

#include "notation/tree.hpp"

#include <string>
#include <string_view>

namespace dice::detail::notation {

/// How tightly a node binds, loosest first.
enum class Precedence { Open, Or, And, Not, Comparison, Sum, Product, Sign, Atom };

/// A node's own, whatever label it has.
Precedence precedenceOf(const Tree& tree, NodeId node);

constexpr Precedence tighter(Precedence precedence) {
    return static_cast<Precedence>(static_cast<int>(precedence) + 1);
}

/// The sign between two operands. It is a comma for `min` and `max`.
std::string_view symbolOf(Operator op);

/// The function in which a chain is written, or nothing.
std::string_view functionOf(const Chain& chain);

/// How tightly a chain's operands must bind: `first`, and one step tighter for the rest unless it is Open.
Precedence operandPrecedence(const Chain& chain);

std::string print(const Tree& tree, NodeId node);

/// Such as `df` or `d{1,1,2}`.
std::string print(const CustomFaces& faces);

} // namespace dice::detail::notation
