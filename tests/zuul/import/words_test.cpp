// What imported games need of the parser: two-word worlds, and messages that quote only the commands that a world has.
#include "support/worlds.hpp"

#include <gmock/gmock.h>

namespace {

using test::smallGame;
using testing::HasSubstr, testing::Not;

const std::string twoWords = R"(settings.word_length = 4
verbs.climb = ['scale']
nouns = { ladder = ['rungs'], 'x-ray' = [] }
rules = [{ on = 'climb ladder', say = 'Up.' }, { on = 'climb x-ray', say = 'Odd.' }, { on = 'climb', say = 'What?' }]
)";

TEST(TwoWordWorld, KnowsWordsByTheirStems) {
    zuul::Game game = smallGame(twoWords);
    EXPECT_EQ(game.execute("CLIMBING laddie. scale the rung and clim x-rays, climb lad").text,
              "Up.\nUp.\nOdd.\nWhat?\n");
    EXPECT_EQ(game.execute("take ladder").text, "I don't understand...\n");
    EXPECT_EQ(game.getTurns(), 4);
    EXPECT_THAT(game.execute("go north").text, HasSubstr("A yard"));
    EXPECT_THAT(game.execute("s").text, HasSubstr("A hall"));
}

TEST(TwoWordWorld, ReportsItsMistakes) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"nouns.ladder = []", "add `word_length` to [settings]"},
        {twoWords + "verbs.climate = []", "cannot tell `climate` from an earlier word that starts with `clim`"},
        {twoWords + "verbs.lift = ['pick up']", "`pick up` is not one word"},
        {"settings.word_length = 3\nverbs.rub = []\nrules = [{ on = 'rub lamp' }]", "no noun `lamp`"},
        {"settings.word_length = 3\nverbs.rub = []\nrules = [{ on = 'rub a b' }]", "write a verb and a noun"},
    };
    for (const auto& each : cases) {
        EXPECT_THAT([&] { smallGame(each.first); }, testing::ThrowsMessage<zuul::WorldError>(HasSubstr(each.second)));
    }
}

const std::string fatalYard = "endings = [{ when = 'at yard' }]\n";

TEST(StockMessages, QuoteNoCommandThatIsGone) {
    zuul::Game game = smallGame(fatalYard + "words = { undo = [], oops = [], help = [], restore = [] }");
    EXPECT_THAT(game.execute("restart").text, testing::StartsWith("You start again.\n"));
    EXPECT_EQ(game.execute("").text, "Type a command.\n");
    EXPECT_THAT(game.execute("take zebra").text, Not(HasSubstr("oops")));
    game.execute("north");
    EXPECT_EQ(game.getPrompt(), "Would you like to restart or quit?\n> ");
    EXPECT_THAT(smallGame("words = { examine = [], all = [] }").execute("help").text,
                HasSubstr("as in 'n', 'drop it', 'inventory', or 'go to' a place you have seen.\n"));
}

TEST(StockMessages, QuoteCommandsByTheirNewWords) {
    zuul::Game game = smallGame(fatalYard + "words = { undo = ['rewind'], oops = ['fix'], help = ['aid'] }");
    EXPECT_THAT(game.execute("restart").text, HasSubstr("('rewind' takes this back.)"));
    EXPECT_EQ(game.execute("").text, "Type a command, or 'aid'.\n");
    EXPECT_THAT(game.execute("take zebra").text, HasSubstr("type 'fix'"));
    game.execute("north");
    EXPECT_EQ(game.getPrompt(), "Would you like to rewind, restore, restart or quit?\n> ");
    EXPECT_EQ(smallGame("words.help = []\nmessages.empty_line = \"Say 'help'.\"").execute("").text, "Say 'help'.\n");
}

} // namespace
