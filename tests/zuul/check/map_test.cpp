#include "zuul/check/helpers.hpp"

#include <zuul/map.hpp>

#include <regex>

namespace zuul::twin {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string mappedWorld = R"(
id = "map"
start = "hall"
[rooms]
hall = { description = "Hall", exits = { north = { to = "study", key = "key" }, east = "yard", up = { to = "study", listed = false } } }
study = { description = "Study", name = 'The "Study" [old] <b>\N & co', exits.south = "hall" }
yard = { description = "Yard", dark = true, exits = { west = "hall", south = "well" } }
well = { description = "Well" }
moon = { description = "Moon" }
[things]
box = { description = "a box", location = "yard", container = true }
key = { description = "a key", location = "box" }
[[rules]]
on = "wait"
when = "at well"
do = "go moon"
)";

std::pair<double, double> positionOf(const std::string& dot, const std::string& node) {
    std::smatch match;
    EXPECT_TRUE(std::regex_search(dot, match, std::regex(node + R"re( \[label.*pos="([-0-9.]+),([-0-9.]+)!)re")));
    return {std::stod(match[1]), std::stod(match[2])};
}

TEST(Map, PlacesRoomsByTheCompass) {
    const std::string dot = drawMap(worldOf(mappedWorld));
    const auto hall = positionOf(dot, "r0");
    EXPECT_EQ(positionOf(dot, "r1").first, hall.first);
    EXPECT_GT(positionOf(dot, "r1").second, hall.second);
    EXPECT_GT(positionOf(dot, "r2").first, hall.first);
    EXPECT_EQ(positionOf(dot, "r2").second, hall.second);
    EXPECT_LT(positionOf(dot, "r3").second, hall.second);
}

TEST(Map, MakesSpaceWhereTwoRoomsWantOneCell) {
    const std::string dot = drawMap(worldOf(R"(
id = "knot"
start = "a"
rooms.a = { description = "A", exits = { north = "b", east = "c" } }
rooms.b = { description = "B", exits.east = "d" }
rooms.c = { description = "C", exits.north = "e" }
rooms.d.description = "D"
rooms.e.description = "E")"));
    EXPECT_NE(positionOf(dot, "r3"), positionOf(dot, "r4"));
    EXPECT_GT(positionOf(dot, "r3").first, positionOf(dot, "r1").first);
    EXPECT_GT(positionOf(dot, "r4").second, positionOf(dot, "r2").second);
}

TEST(Map, ShowsThingsLocksOneWayExitsAndJumps) {
    const std::string text = drawMap(worldOf(mappedWorld), {.format = MapFormat::Mermaid});
    EXPECT_THAT(text, HasSubstr("r2[\"<b>yard</b><br/>box (key)\"]"));
    EXPECT_THAT(text, HasSubstr("r1 -.-|\"south / north<br/>key: key (north)\"| r0"));
    EXPECT_THAT(text, HasSubstr("r0 ---|\"east / west\"| r2"));
    EXPECT_THAT(text, HasSubstr("r2 -->|\"south\"| r3"));
    EXPECT_THAT(text, HasSubstr("r3 -.->|\"wait\"| r4"));
    EXPECT_THAT(text, Not(HasSubstr("|\"up\"|")));
}

TEST(Map, BendsEdgesOnlyOnASmallGrid) {
    const auto corridor = [](int rooms) {
        std::string text = "\nid = 'corridor'\nstart = 'r0'\n";
        for (int room = 0; room < rooms; ++room) {
            text += "rooms.r" + std::to_string(room) + " = { description = 'R', exits.east = 'r" +
                    std::to_string((room + 1) % rooms) + "' }\n";
        }
        return drawMap(worldOf(text));
    };
    EXPECT_THAT(corridor(50), HasSubstr("splines=true"));
    EXPECT_THAT(corridor(51), Not(HasSubstr("splines")));
}

TEST(Map, NamesEightThingsInARoom) {
    const auto room = [](int things) {
        std::string text = "\nid = 'heap'\nstart = 'a'\nrooms.a.description = 'A'\n";
        for (int thing = 1; thing <= things; ++thing) {
            text += "things.t" + std::to_string(thing) + " = { description = 'a thing', location = 'a' }\n";
        }
        return drawMap(worldOf(text));
    };
    EXPECT_THAT(room(8), HasSubstr("t7<br/>t8>"));
    EXPECT_THAT(room(9), HasSubstr("t7<br/>and 2 more>"));
}

TEST(Map, KeepsMermaidsStatementsAsText) {
    const World world =
        worldOf("\nid = 'w'\nstart = 'end'\nrooms.end = { description = 'E', name = 'direction TB style a:#b' }");
    EXPECT_THAT(drawMap(world, {.format = MapFormat::Mermaid}),
                HasSubstr("r0[\"<b>#100;irection TB style a#58;#35;b</b>"));
}

TEST(Map, KeepsQuotesAndBracketsAsText) {
    const World world = worldOf(mappedWorld);
    EXPECT_THAT(drawMap(world), HasSubstr("The &#34;Study&#34; &#91;old&#93; &#60;b&#62;&#92;&#92;N &#38; co"));
    EXPECT_THAT(drawMap(world, {.format = MapFormat::Mermaid}),
                HasSubstr("The #34;Study#34; #91;old#93; #60;b#62;#92;N #38; co"));
}

} // namespace
} // namespace zuul::twin
