// What `zuul` was asked to do, and the function that does each.
#pragma once

#include "common/program.hpp"

#include <zuul/map.hpp>
#include <zuul/world.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace app {

enum class Action { Play, List, New, Check, Solve, Map };

struct CheckArguments {
    std::string world; ///< As it was typed.
    bool fair = false;
    bool json = false;
    std::optional<std::uint64_t> maxStates;
    std::optional<double> timeout; ///< In seconds.
    std::optional<std::uint64_t> seed;
};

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

/// A file if `name` holds a `/` or ends in `.toml`, and otherwise a bundled world.
zuul::World loadWorld(const std::string& name);

void listWorlds();
void writeStarterWorld(const std::string& path);
void playWorld(const zuul::World& world, const Arguments& arguments);
/// `load` is called here so that `--json` can report the mistakes of a world that does not load.
Exit runCheck(const CheckArguments& arguments, const std::function<zuul::World()>& load);
Exit runSolve(const CheckArguments& arguments, const zuul::World& world);

} // namespace app
