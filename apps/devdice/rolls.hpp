// Turns the rolls and the `--for` loops of `devdice stats` into one list of rolls.
#pragma once

#include <dice/expression.hpp>
#include <dice/report.hpp>

#include <string>
#include <vector>

namespace devdice {

struct LabelledRoll {
    dice::Expression expression;
    dice::report::Label label; ///< Its parameters are the values of the `--for` names that the roll uses.
};

/// Each roll in turn, once for each combination of values of the names that it uses. Each loop is a `NAME=VALUES`.
/// Throws dice::Error and app::Failure.
std::vector<LabelledRoll> listRolls(const std::vector<std::string>& rolls, const std::vector<std::string>& loopTexts);

} // namespace devdice
