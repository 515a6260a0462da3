#include "world/files.hpp"
#include "world/limits.hpp"
#include "load/load.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <embedded_worlds.hpp>
#include <fmt/core.h>
#include <zuul/world.hpp>

#include <system_error>

namespace zuul {

World::World(std::shared_ptr<const detail::Model> model) : model_(std::move(model)) {}

World::World(const WorldPlan& plan) : World(detail::loadModel(detail::documentOf(plan), "plan")) {}

World World::fromFile(const std::filesystem::path& path) {
    const std::string source = support::printable(path.string());
    try {
        return fromText(detail::readUpTo(path, detail::maxWorldBytes), source);
    } catch (const std::system_error& error) {
        throw Error(fmt::format("cannot read {}: {}", source, error.code().message()));
    }
}

World World::fromText(std::string_view text, const std::string& source) {
    return World(detail::loadModel(detail::parseDocument(text, source), source));
}

World World::bundled(std::string_view name) {
    for (const auto& file : detail::embeddedWorlds()) {
        if (file.name == name) {
            return fromText(file.text, std::string(name) + ".toml");
        }
    }
    throw Error(fmt::format("no bundled world is called `{}`; there are {}", support::excerpt(name),
                            support::join(getBundledNames(), ", ", " and ")));
}

std::vector<std::string> World::getBundledNames() {
    std::vector<std::string> names;
    for (const auto& file : detail::embeddedWorlds()) {
        names.emplace_back(file.name);
    }
    std::ranges::sort(names);
    return names;
}

std::string_view World::getStarterText() {
    return detail::dataFile("starter");
}

const std::string& World::getId() const {
    return model_->id;
}

const std::string& World::getTitle() const {
    return model_->title;
}

const detail::Model& detail::modelOf(const World& world) {
    return *world.model_;
}

} // namespace zuul
