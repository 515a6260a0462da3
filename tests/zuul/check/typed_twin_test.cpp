#include "zuul/check/helpers.hpp"
#include "zuul/check/random_world.hpp"
#include "zuul/check/typed_twin.hpp"

#include <cstdlib>

namespace zuul::twin {
namespace {

/// For a longer run on other worlds, set TWIN_FIRST_SEED.
TEST(TypedTwin, AgreesWithTheCheckerWhateverWordsAreRemoved) {
    const char* first = std::getenv("TWIN_FIRST_SEED");
#ifdef TEST_SANITIZED
    const std::uint64_t count = 20;
#else
    const std::uint64_t count = first != nullptr ? 1'500 : 200;
#endif
    const std::uint64_t start = first != nullptr ? std::stoull(first) : 0;
    std::uint64_t exact = 0;
    std::uint64_t decided = 0;
    for (std::uint64_t seed = start; seed < start + count; ++seed) {
        const std::string text = makeRandomWorld(seed) + makeRandomWords(seed);
        SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + text);
        const World world = World::fromText(text);
        const TypedSearch truth(world, 30);
        const CheckReport report = check(world, {.maxStates = 5'000});
        ASSERT_EQ(truth.findFault(report), "");
        exact += truth.isExact() ? 1U : 0U;
        decided += truth.isExact() && report.deadEnds != DeadEnds::Unknown ? 1U : 0U;
    }
    EXPECT_GT(exact, count / 4);
    EXPECT_EQ(decided, exact);
}

/// There is no `go`. `pray` leads to the chapel, which has an exit to the hall and one to the vault.
World chapelWorld(const std::string& goal, const std::string& more = "") {
    return worldOf(fmt::format(R"(
id = "chapel"
start = "hall"
words.go = []
verbs.pray = []
rooms.hall.description = "Hall"
rooms.vault.description = "Vault"
rooms.chapel = {{ description = "Chapel", exits.south = "hall", exits.down = "vault" }}
rules = [{{ on = "pray", do = ["set blessed", "go chapel"] }}]
endings = [{{ when = "{}", win = true }}]
{})",
                               goal, more));
}

TEST(OnlyBack, TakesTheExitToTheLastRoom) {
    const World world = chapelWorld("blessed and at hall");
    const CheckReport report = check(world);
    EXPECT_THAT(report.solution.walkthrough.commands, testing::ElementsAre("pray", "back"));
    EXPECT_EQ(report.deadEnds, DeadEnds::None);
    EXPECT_EQ(played(world, {"pray", "hint"}).execute("hint").text, "Try: back\n");
}

TEST(OnlyBack, TakesNoOtherExit) {
    EXPECT_EQ(solve(chapelWorld("at vault")).verdict, Verdict::Unwinnable);
}

TEST(OnlyBack, CanBeRenamedOrRemoved) {
    EXPECT_THAT(solve(chapelWorld("blessed and at hall", "words.back = [\"retreat\"]")).walkthrough.commands,
                testing::ElementsAre("pray", "retreat"));
    EXPECT_EQ(solve(chapelWorld("blessed and at hall", "words.back = []")).verdict, Verdict::Unwinnable);
}

TEST(Wording, AGiftNeedsNoWordForTo) {
    const World world = worldOf(R"(
id = "gift"
start = "a"
words.to = []
rooms.a.description = "A"
things.coin = { description = "a coin", location = "player" }
things.elf = { description = "an elf", character = true, location = "a", trades = [{ takes = "coin", do = "set paid" }] }
endings = [{ when = "paid", win = true }])");
    EXPECT_THAT(solve(world).walkthrough.commands, testing::ElementsAre("give elf coin"));
}

std::string hintInAPit(const std::string& words) {
    const World world = worldOf(R"(
id = "pit"
start = "a"
rooms.a = { description = "A", exits.down = "pit", exits.up = "b" }
rooms.b.description = "B"
rooms.pit.description = "Pit"
endings = [{ when = "at b", win = true }]
)" + words);
    return played(world, {"down"}).execute("hint").text;
}

TEST(HintWords, NameUndoAsTheWorldDoes) {
    EXPECT_EQ(hintInAPit("words.undo = []"), "This game can no longer be won.\n");
    EXPECT_THAT(hintInAPit("words.undo = [\"rewind\"]"), testing::HasSubstr("One 'rewind' leads back"));
    EXPECT_THAT(hintInAPit("words.undo = [\"rewind\", \"undo\"]"), testing::HasSubstr("One 'undo' leads back"));
}

} // namespace
} // namespace zuul::twin
