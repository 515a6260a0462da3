// What can be known of a roll before any odds are worked out: which parts roll no dice, which names each part
// depends on, and what is asked of each named pool.
#pragma once

#include "notation/tree.hpp"

#include <vector>

namespace dice::detail::eval {

using notation::Chain, notation::Clamp, notation::Condition, notation::CustomFaces, notation::Dice, notation::Explode,
    notation::FaceRun, notation::If, notation::Let, notation::Logic, notation::Matches, notation::Merge,
    notation::Modifier, notation::Name, notation::NamedPool, notation::Node, notation::NodeId, notation::Number,
    notation::NumberedFaces, notation::Overloaded, notation::Pool, notation::Repeat, notation::Reroll, notation::Select,
    notation::Slot, notation::Totals, notation::Tree, notation::Unary;

struct NodeInfo {
    bool deterministic = false; ///< It has one value once the names in it have theirs.
    std::vector<Slot> names;    ///< The slots that it reads and does not bind, ascending.
};

/// A place where a named pool is read.
struct Use {
    NodeId node;               ///< a Name, a Pool or a Matches
    std::vector<NodeId> pools; ///< the Pools whose modifiers lie between the name and the answer, in order
    bool followUp = false;     ///< Its numbers depend on the answers to other uses, as in `{p}cs=({p}kh1)`.
};

struct SlotInfo {
    enum class Role {
        Number, ///< The body is worked out for each value.
        Inline, ///< Read once a roll at most, so its odds can stand where it is read.
        Pool,   ///< The body is worked out for each set of answers to its uses.
        Alias,  ///< Dice of another named pool, which answers for it.
    };
    Role role = Role::Number;
    std::vector<Use> uses;
    /// For a Pool: the numbers in its uses are known when it is rolled, or follow from uses whose numbers are.
    /// If not, its dice have to be listed.
    bool askedInAdvance = true;
    /// It depends on no pool of its `let`, so it is bound before them all and their questions may use it.
    bool early = false;
    /// The slots on which its odds depend, ascending.
    std::vector<Slot> names;
};

struct Dependencies {
    explicit Dependencies(const Tree& tree);

    std::vector<NodeInfo> nodes;
    std::vector<SlotInfo> slots;
};

/// The counts, sizes, bounds and operands in a Pool or a Matches, but not a pool's members.
std::vector<NodeId> parametersOf(const Tree& tree, NodeId node);
/// The named pool that a Pool or a Matches reads, or null.
const NamedPool* namedPoolOf(const Tree& tree, NodeId node);

} // namespace dice::detail::eval
