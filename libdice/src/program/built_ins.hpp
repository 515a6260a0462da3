// The built-in functions. A program's own function with the same signature takes the place of one.
#pragma once

#include "program/runtime.hpp"

#include <string_view>

namespace dice::detail::program {

struct BuiltIn {
    std::string_view signature;
    /// The arguments are converted and expanded as for a program's function. A parameter that has a fast method for
    /// dice has the type Any, so that the dice reach it.
    std::vector<Type> types;
    Value (*body)(Runtime& runtime, std::span<Value> arguments);
    bool takesJoint = false; ///< whether a joint die may be given to its parameters of the type Any

    /// Whether its results are remembered by their arguments. Text in quotes may read variables and call functions.
    [[nodiscard]] bool isRemembered() const { return !takesJoint && signature.find('"') == std::string_view::npos; }
};

std::span<const BuiltIn> builtIns();

} // namespace dice::detail::program
