// Rolls, and prints each result as a line.
#pragma once

#include "dicebag/arguments.hpp"

#include <dice/expression.hpp>

namespace dicebag {

void printRolls(const dice::Expression& expression, const Arguments& arguments);

void printBags(const Arguments& arguments);

} // namespace dicebag
