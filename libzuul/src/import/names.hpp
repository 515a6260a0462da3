// The ids that the world's file gives to what the game knows by number, and the quoting of texts for that file.
#pragma once

#include "import/script.hpp"

namespace zuul::detail::import {

struct Names {
    /// The rooms that the world has. An item may be stored in a room that the game never describes.
    std::map<int, std::string> rooms{};
    /// The items that the world has: all but blank ones that nothing uses.
    std::map<int, std::string> items{};
    /// Room 0 is where items out of play are kept. Unless the game sends the player to stay there, they are `nowhere`
    /// instead, which shows the checker at once that they cannot be picked up.
    bool keepsItemsInRoomZero = false;

    [[nodiscard]] std::string place(int number) const;
    /// The items that count towards the score.
    world::Words treasures{};
};

Names makeNames(const GameFile& game, const Script& script);

std::string flagName(int flag);
std::string counterName(int counter);
std::string bookmarkName(int bookmark);
inline constexpr std::string_view lampCounterName = "lamp_turns";

/// One of the game's texts as the world's file must write it to have it shown as it is.
std::string asTemplate(std::string_view text);
/// A TOML string; a TOML key; a list of TOML strings, which is a lone string if `mayBeLone` and there is just one.
std::string tomlString(std::string_view text);
std::string tomlKey(std::string_view key);
std::string tomlList(const world::Words& texts, bool mayBeLone = false);

} // namespace zuul::detail::import
