// Worlds for the tests, benchmarks and fuzzers of libzuul.
#pragma once

#include "support/process.hpp"

#include <fmt/format.h>
#include <zuul/game.hpp>

namespace test {

inline std::string samplePath(const std::string& name) {
    return SOURCE_DIR "/tests/zuul/samples/" + name;
}

/// The sample that uses every key of the format.
inline const zuul::World& manor() {
    static const zuul::World world = zuul::World::fromFile(samplePath("world-1.toml"));
    return world;
}

/// Two rooms, `hall` and `yard`, joined both ways, after `more`, which starts on line 2 and has no [headings].
inline std::string smallWorldText(std::string_view more) {
    return fmt::format("format = 1\n{}\nid = 'small'\nstart = 'hall'\n"
                       "rooms.hall.description = 'A hall'\nrooms.hall.exits.north = 'yard'\n"
                       "rooms.yard.description = 'A yard'\nrooms.yard.exits.south = 'hall'\n",
                       more);
}

inline zuul::Game smallGame(std::string_view more) {
    return zuul::Game(zuul::World::fromText(smallWorldText(more)), {.seed = 1});
}

/// A ring of rooms joined east and west, each with a thing that gives light and rules of its own. All but the first
/// few are dark.
inline std::string ringWorldText(int rooms) {
    std::string text = "format = 1\nid = 'ring'\nstart = 'r0'\nverbs.rub = []\n";
    for (int room = 0; room < rooms; ++room) {
        text += fmt::format("[rooms.r{0}]\ndescription = 'You are in room {0} of a long and winding gallery'\n"
                            "dark = {3}\nexits.east = 'r{1}'\nexits.west = 'r{2}'\n"
                            "[things.t{0}]\ndescription = 'a glowing pebble'\nlocation = 'r{0}'\nlight = true\n"
                            "[[rules]]\non = 'rub t{0}'\nsay = 'It shines.'\n"
                            "[[rules]]\non = 'wait'\nwhen = 'at r{0}'\nsay = 'Water drips.'\n",
                            room, (room + 1) % rooms, (room + rooms - 1) % rooms, room > 2);
    }
    return text;
}

} // namespace test
