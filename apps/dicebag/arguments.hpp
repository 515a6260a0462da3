#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace dicebag {

enum class Format { Dice, Total, Json };

struct Arguments {
    std::vector<std::string> rolls;
    std::optional<std::string> file;
    bool interactive = false;
    std::size_t bagDice = 5;
    std::vector<int> bagSizes; ///< Empty for the standard sizes.
    std::optional<std::uint64_t> seed;
    std::uint64_t times = 1;
    Format format = Format::Dice;
};

/// Throws app::Failure for bad usage.
Arguments readArguments(int argc, char** argv);

} // namespace dicebag
