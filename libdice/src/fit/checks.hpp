#pragma once

#include <dice/design.hpp>

#include <string>

namespace dice::detail::designer {

/// Throws Error for what makes no sense, and LimitError for what is too large.
void checkTarget(const DesignTarget& target);

/// The options with each size once, smallest first. Throws as `checkTarget` does.
[[nodiscard]] DesignOptions checkedOptions(DesignOptions options);

/// Why no odds of any kind could meet a target, or nothing if it shows no such flaw.
[[nodiscard]] std::string findContradiction(const DesignTarget& target);

} // namespace dice::detail::designer
