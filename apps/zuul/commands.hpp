// What `zuul` was asked to do, and the function that does each.
#pragma once

#include "common/program.hpp"

#include <zuul/map.hpp>
#include <zuul/world.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace app {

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
    CheckArguments common; ///< The world and the seed serve every command that takes them.
    PlayArguments play;
    std::string newFile;
    zuul::MapFormat mapFormat = zuul::MapFormat::Dot;
};

/// A file if `name` holds a `/` or ends in `.toml`, and otherwise a bundled world.
zuul::World loadWorld(const std::string& name);

void listWorlds();
void writeStarterWorld(const std::string& path);
void playWorld(const zuul::World& world, const Arguments& arguments);
Exit runCheck(const CheckArguments& arguments);
Exit runSolve(const CheckArguments& arguments, const zuul::World& world);

} // namespace app
