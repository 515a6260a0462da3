#include "zuul/commands.hpp"

#include "common/program.hpp"
#include "common/streams.hpp"
#include "support/spelling.hpp"
#include "support/strings.hpp"

#include <fmt/format.h>

#include <cstdio>

namespace app {
namespace {

bool isPath(std::string_view name) {
    return name.find('/') != std::string_view::npos || name.ends_with(".toml");
}

[[noreturn]] void refuseUnknownWorld(const std::string& name, const std::vector<std::string>& bundled) {
    std::vector<std::string> known = bundled;
    known.insert(known.end(), {"play", "list", "new", "check", "solve", "map"});
    std::string advice = "there are " + support::join(bundled, ", ", " and ") + ", and a file's name ends in .toml";
    std::error_code ignored;
    for (const std::string& file : {"./" + name, name + ".toml"}) {
        advice = std::filesystem::is_regular_file(file, ignored)
                     ? "for the file, write `" + support::printable(file) + "`"
                     : advice;
    }
    if (const auto meant = support::closestWord(support::lower(name), known)) {
        advice = "did you mean `" + *meant + "`?";
    }
    throw Failure(fmt::format("no bundled world is called `{}`; {}", support::excerpt(name), advice));
}

} // namespace

zuul::World loadWorld(const std::string& name) {
    const std::vector<std::string> bundled = zuul::World::getBundledNames();
    if (!isPath(name) && std::ranges::find(bundled, name) == bundled.end()) {
        refuseUnknownWorld(name, bundled);
    }
    zuul::World world = isPath(name) ? zuul::World::fromFile(name) : zuul::World::bundled(name);
    log(fmt::format("loaded the world `{}`", world.getId()));
    return world;
}

void listWorlds() {
    const std::vector<std::string> names = zuul::World::getBundledNames();
    const std::size_t width = std::ranges::max(names, {}, &std::string::size).size();
    for (const std::string& name : names) {
        print(fmt::format("{:{}}  {}\n", name, width, zuul::World::bundled(name).getTitle()));
    }
}

void writeStarterWorld(const std::string& path) {
    const std::string shown = support::printable(path);
    const auto failure = [&](int error) {
        return Failure(error == EEXIST
                           ? fmt::format("{} already exists; choose another name", shown)
                           : fmt::format("cannot write {}: {}", shown, std::generic_category().message(error)));
    };
    std::FILE* file = std::fopen(path.c_str(), "wx"); // The x makes it fail rather than overwrite.
    if (file == nullptr) {
        throw failure(errno);
    }
    const std::string_view text = zuul::World::getStarterText();
    const bool isWritten = std::fwrite(text.data(), 1, text.size(), file) == text.size();
    if (std::fclose(file) != 0 || !isWritten) {
        const int error = errno;
        std::remove(path.c_str());
        throw failure(error);
    }
    print(fmt::format("Wrote {0}. Play it with `zuul {1}`, and check it with `zuul check {1}`.\n", shown,
                      isPath(path) ? shown : "./" + shown));
}

} // namespace app
