// The ways in which shipped games have stranded their players, each with its fix.
#include "zuul/check/helpers.hpp"

namespace zuul::twin {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string gateWorld = R"(
id = "gate"
start = "hall"
rooms.hall = { description = "Hall", exits.east = "porch" }
rooms.porch = { description = "Porch", exits.west = "hall", exits.out = { to = "lawn", key = "key" } }
rooms.lawn.description = "Lawn"
things.key = { description = "a key", location = "hall" }
endings = [{ when = "at lawn", win = true }]
)";

TEST(Stranding, TheWorldThatTheOthersSpoilIsFair) {
    EXPECT_EQ(check(worldOf(gateWorld)).deadEnds, DeadEnds::None);
}

TEST(Stranding, ByANeededThingUsedUp) {
    const CheckReport report = check(worldOf(gateWorld + R"(verbs.melt = []
rules = [{ on = "melt key", do = "remove key" }])"));
    ASSERT_EQ(report.deadEnds, DeadEnds::Found);
    EXPECT_THAT(report.deadEndPath.commands, ElementsAre("melt key"));
    EXPECT_THAT(joined(report.deadEndNotes), HasSubstr("`key` is out of play"));
    EXPECT_THAT(joined(report.deadEndNotes), HasSubstr("no longer get: `key` (line 7)"));
    EXPECT_THAT(joined(report.deadEndNotes), HasSubstr("no longer reach: `lawn`"));
}

TEST(Stranding, ByANeededThingLeftInAContainer) {
    const std::string safe =
        R"(things.safe = { description = "a safe", location = "hall", fixed = true, container = true, open = true, key = "key" }
)";
    EXPECT_EQ(check(worldOf(gateWorld + safe)).deadEnds, DeadEnds::None);
    const CheckReport report =
        check(worldOf(gateWorld + safe + R"(rules = [{ after = "close safe", do = "lock safe" }])"));
    ASSERT_EQ(report.deadEnds, DeadEnds::Found);
    EXPECT_THAT(report.deadEndPath.commands, ElementsAre("grab key", "put key in safe", "close safe"));
    EXPECT_THAT(joined(report.deadEndNotes), HasSubstr("`safe` is locked"));
}

TEST(Stranding, ByANeededThingThatACharacterTakes) {
    const auto withThief = [](const std::string& more) {
        return worldOf(
            gateWorld +
            R"(things.thief = { description = "a thief", character = true, location = "porch", wanders = ["hall", "porch"] }
rules = [{ every_turn = true, when = "thief here and key here", do = "move key to thief" },)" +
            more + "]");
    };
    const World world = withThief("");
    const CheckReport report = check(world);
    ASSERT_EQ(report.deadEnds, DeadEnds::Found);
    EXPECT_THAT(joined(report.deadEndNotes), HasSubstr("`key` is with `thief`"));
    EXPECT_FALSE(report.deadEndPath.luckySteps.empty());
    EXPECT_THAT(played(world, report.deadEndPath.commands, report.deadEndPath.seed.value()).execute("hint").text,
                HasSubstr("no longer be won"));
    EXPECT_EQ(check(withThief(R"({ on = "talk thief", when = "key in thief", do = "move key to player" })")).deadEnds,
              DeadEnds::None);
}

TEST(Stranding, ByTooFewTurnsLeft) {
    const CheckReport report = check(worldOf(gateWorld + "settings.time_limit = 4"));
    EXPECT_EQ(report.solution.walkthrough.commands.size(), 3U);
    ASSERT_EQ(report.deadEnds, DeadEnds::Found);
    EXPECT_THAT(joined(report.deadEndNotes), HasSubstr("`time_left` is"));
    EXPECT_EQ(check(worldOf(gateWorld + "settings.time_limit = 3")).solution.verdict, Verdict::Winnable);
    EXPECT_EQ(check(worldOf(gateWorld + "settings.time_limit = 2")).solution.verdict, Verdict::Unwinnable);
}

TEST(Stranding, ByALampPutOutInTheDark) {
    const CheckReport report = check(worldOf(R"(
id = "cave"
start = "cave"
rooms.cave = { description = "Cave", dark = true, exits.out = { to = "lawn", when = "holding lamp" } }
rooms.lawn.description = "Lawn"
things.lamp = { description = "a lamp", location = "cave", light = "not doused" }
verbs.douse = []
rules = [{ on = "douse lamp", do = "set doused" }]
endings = [{ when = "at lawn", win = true }])"));
    EXPECT_THAT(report.deadEndPath.commands, ElementsAre("douse lamp"));
}

TEST(Stranding, ByABeamerNotCharged) {
    const CheckReport report = check(worldOf(R"(
id = "well"
start = "yard"
rooms.yard = { description = "Yard", exits.down = { to = "well", when = "holding beamer" } }
rooms.well.description = "Well"
things.beamer = { description = "a beamer", location = "player", beamer = true }
things.ring = { description = "a ring", location = "well" }
endings = [{ when = "at yard and holding ring", win = true }])"));
    EXPECT_THAT(report.solution.walkthrough.commands,
                ElementsAre("charge beamer", "go down", "grab ring", "fire beamer"));
    EXPECT_THAT(report.deadEndPath.commands, ElementsAre("go down"));
}

TEST(Stranding, ALosingEndingIsNoDeadEnd) {
    EXPECT_EQ(check(worldOf(R"(
id = "cliff"
start = "top"
rooms.top = { description = "Top", exits.down = "rocks", exits.home = "home" }
rooms.rocks.description = "Rocks"
rooms.home.description = "Home"
endings = [{ when = "at rocks" }, { when = "at home", win = true }])"))
                  .deadEnds,
              DeadEnds::None);
}

} // namespace
} // namespace zuul::twin
