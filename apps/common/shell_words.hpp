// Recognises rolls among the words into which the shell split a command line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace app {

/// Whether an argument that starts with a minus is a roll, a range or a number rather than a flag.
bool isNegativeValue(std::string_view word);

/// Puts back together the rolls that the shell split at spaces: `1d6 + 2` is one roll, `d% 2d6` two.
std::vector<std::string> joinRolls(const std::vector<std::string>& words);

} // namespace app
