#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace zuul {

/// What the player can see and do at one moment, for a host that draws the game itself. Ids are those of the world.
struct View {
    /// An exit that `look` lists.
    struct Way {
        std::string word{};    ///< What the player types to take it.
        std::string to{};      ///< The id of the room that it leads to, once the player has seen that room.
        std::string door{};    ///< The id of its door, if one is in sight.
        bool isLocked = false; ///< It or its door is locked. False in the dark.
    };

    /// A thing in sight.
    struct Item {
        /// Where a thing is.
        enum class Place : std::uint8_t { Room, Held, Worn, InOrOnThing };
        /// Whether a thing is open. `None` is for one that cannot be opened or closed.
        enum class Opening : std::uint8_t { None, Open, Closed, Locked };

        std::string id{};
        std::string description{}; ///< The words that complete "You see ...".
        Place place = Place::Room;
        std::vector<std::string> contents{}; ///< The ids of the things in sight that are directly in it or on it.
        Opening opening = Opening::None;
        bool isScenery = false;   ///< `look` does not list it.
        bool isCharacter = false; ///< It can be talked to.
    };

    /// A command that makes sense now. It may still be refused.
    struct Choice {
        std::string command{};              ///< A line for Game::execute(), fit to show on a button.
        std::string verb{};                 ///< Its name in the world, such as `grab`.
        std::vector<std::string> objects{}; ///< Up to two ids of things or topics, or an exit's word.
    };

    std::string room{};        ///< The id of the player's room.
    std::string title{};       ///< Empty in the dark, or if the room has no `name`.
    std::string description{}; ///< In the dark, the text for darkness.
    bool isDark = false;
    std::vector<Way> exits{};
    std::vector<Item> things{};    ///< Those in the room and then those carried, each followed by its contents.
    std::vector<Choice> choices{}; ///< Empty once the game has ended.
};

} // namespace zuul
