// The names of the syntax tree, which every file in this folder uses.
#pragma once

#include "notation/tree.hpp"

namespace dice::detail::roller {

using arithmetic::Fault, arithmetic::Operator;
using notation::Chain, notation::Clamp, notation::Condition, notation::CustomFaces, notation::Dice, notation::Explode,
    notation::FaceRun, notation::If, notation::Let, notation::Logic, notation::Mark, notation::Matches, notation::Merge,
    notation::Modifier, notation::Name, notation::NamedPool, notation::NodeId, notation::Number,
    notation::NumberedFaces, notation::OpenName, notation::Order, notation::Pick, notation::Pool, notation::Repeat,
    notation::Reroll, notation::Select, notation::Successes, notation::Totals, notation::Tree, notation::Unary;

} // namespace dice::detail::roller
