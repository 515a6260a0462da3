#pragma once

#include "zuul/check_commands.hpp"

#include <zuul/map.hpp>

namespace app {

enum class Action { Play, List, New, Check, Solve, Map };

struct PlayArguments {
    std::optional<std::string> restore;
    std::optional<std::string> transcript;
    bool echo = false;
};

struct Arguments {
    Action action = Action::Play;
    CheckArguments common; ///< The world and the seed serve every command that takes them.
    PlayArguments play;
    std::string newFile;
    zuul::MapFormat mapFormat = zuul::MapFormat::Dot;
};

/// Throws Failure for bad usage, and QuietEnd after the help or the version.
Arguments readArguments(int argc, char** argv);

} // namespace app
