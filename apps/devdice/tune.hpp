#pragma once

#include "devdice/commands.hpp"

#include <dice/design.hpp>

namespace devdice {

struct Tuned {
    dice::TuneResult result;
    std::vector<std::string> hints; ///< Those of the roll, or the warnings of the program.
};

/// Tunes the roll or the program of `devdice design` over its `--for` names. Throws app::Failure and dice::Error.
Tuned tuneMechanic(const dice::DesignTarget& target, std::size_t limit, const DesignArguments& arguments);

} // namespace devdice
