#pragma once

#include <zuul/error.hpp>
#include <zuul/room.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace zuul {

class World;

namespace detail {
namespace world {
struct Model;
}
/// Not for hosts: the compiled form of a world, which may change in any release.
const world::Model& modelOf(const World& world);
} // namespace detail

/// A world to be built in code.
struct WorldPlan {
    std::string id{};             ///< Saves belong to this id.
    std::string title{};          ///< The id, if empty.
    std::string intro{};          ///< Shown first.
    std::string start{};          ///< The name of the room in which play starts; the first room, if empty.
    std::vector<Room> rooms{};    ///< With their exits and things. Descriptions are shown just as they are.
    std::vector<Thing> carried{}; ///< What the player starts with.
    /// More of the world, in the form of a world file: rules, endings, or further keys for the rooms and things above.
    std::string toml{};
};

/// A whole game as its author wrote it. Immutable, cheap to copy, and safe to share between threads and games.
class World {
public:
    /// Builds a world in code, checked as a file is. Throws WorldError or LimitError.
    explicit World(const WorldPlan& plan);

    /// Loads a world file. Throws Error if it cannot be read, WorldError with all its mistakes, or LimitError.
    static World fromFile(const std::filesystem::path& path);
    /// Loads the text of a world file; `source` names it in messages. Throws WorldError or LimitError.
    static World fromText(std::string_view text, const std::string& source = "world");
    /// Loads a world that comes with the library. Throws Error if none has this name.
    static World bundled(std::string_view name);
    /// The names that bundled() takes, sorted.
    static std::vector<std::string> getBundledNames();
    /// The text of a small, commented world file for an author to start from.
    static std::string_view getStarterText();

    /// The id that its saves belong to.
    [[nodiscard]] const std::string& getId() const;
    /// Its title, for people to read.
    [[nodiscard]] const std::string& getTitle() const;

private:
    explicit World(std::shared_ptr<const detail::world::Model> model);
    friend const detail::world::Model& detail::modelOf(const World& world);

    std::shared_ptr<const detail::world::Model> model_;
};

} // namespace zuul
