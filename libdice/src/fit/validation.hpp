#pragma once

#include <dice/design.hpp>

#include <string>

namespace dice::detail::fit {

/// Throws Error for a target that is empty or meaningless, and LimitError for values past maxDesignValue.
void checkTarget(const DesignTarget& target);

/// The options with each size once, smallest first. Throws as `checkTarget` does.
[[nodiscard]] DesignOptions checkedOptions(DesignOptions options);

/// Why no distribution at all could meet the target, or an empty string if no such reason is found.
[[nodiscard]] std::string findContradiction(const DesignTarget& target);

} // namespace dice::detail::fit
