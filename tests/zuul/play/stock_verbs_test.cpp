// What players bring from other games: stock verbs, numbers, titles and forms of address.
#include "support/strings.hpp"
#include "support/worlds.hpp"
#include "world/model.hpp"

#include <gmock/gmock.h>
#include <zuul/check.hpp>

#include <sstream>

namespace {

using test::smallGame;
using testing::HasSubstr, testing::Not, testing::StartsWith;

const std::string parlour = R"(
things.guest = { description = 'Dr. West', location = 'hall', examine = 'Tall.', talk = 'Good day.', topics.rain = 'Wet.' }
things.c1 = { description = 'a gold coin', location = 'hall' }
things.c2 = { description = 'a gold coin', location = 'hall' }
things.c3 = { description = 'a gold coin', location = 'hall' }
things.shoe = { description = 'a shoe', location = 'hall' }
things.tree = { description = 'a tree', location = 'hall', fixed = true }
rooms.hall.exits.west = 'yard'
rooms.hall.exits.out = 'yard'
)";

/// The reply to the last line, in a new game of the parlour with `more` added.
std::string replyTo(std::string_view lines, const std::string& more = "") {
    zuul::Game game = smallGame(parlour + more);
    std::string reply;
    for (const std::string_view line : support::split(lines, '|')) {
        reply = game.execute(line).text;
    }
    return reply;
}

TEST(StockVerbs, EveryPhraseIsUnderstoodAndTakesNoTurn) {
    namespace world = zuul::detail::world;
    zuul::Game game = smallGame("things.shoe = { description = 'a shoe', location = 'hall' }\n"
                                "rules = [{ on = '*', do = 'score 1' }]");
    const std::string before = game.save();
    const std::vector<world::StockPhrase>& phrases = zuul::detail::modelOf(game.getWorld()).lexicon.stockPhrases;
    ASSERT_GT(phrases.size(), world::stockVerbs.size());
    for (const world::StockPhrase& phrase : phrases) {
        const std::string verb = support::join(phrase.words, " ");
        if (verb != "climb") { // That is also a word for `go`.
            const std::string line = verb + (world::stockVerbs[phrase.verb].needsThing() ? " the shoe" : "");
            EXPECT_THAT(game.execute(line).text, Not(testing::ContainsRegex("underst|I read|^$"))) << line;
            ASSERT_EQ(game.save(), before) << line;
        }
    }
}

TEST(StockVerbs, ReadTheirObjects) {
    EXPECT_EQ(replyTo("turn the shoe on"), "You find no switch on the shoe.\n");
    EXPECT_EQ(replyTo("throw shoe at tree"), "You think better of throwing the shoe.\n");
    EXPECT_THAT(replyTo("throw shoe at moon"), StartsWith("You see no \"moon\" here."));
    EXPECT_EQ(replyTo("push dr west"), "Dr. West would not care for that.\n");
    EXPECT_EQ(replyTo("eat|shoe"), "You think better of eating the shoe.\n");
    EXPECT_EQ(replyTo("rub shoe and take it"), "A rub makes no difference to the shoe.\nYou are holding a shoe\n");
    EXPECT_EQ(replyTo("push shoe north"), replyTo("push shoe"));
    EXPECT_EQ(replyTo("sit on the floor"), replyTo("sit"));
    EXPECT_EQ(replyTo("climb tree"), "Climbing the tree would get you nowhere.\n");
    EXPECT_EQ(replyTo("get on shoe"), "You stay where you are.\n");
    EXPECT_EQ(replyTo("get down the shoe"), "You are holding a shoe\n");
    EXPECT_THAT(replyTo("get out"), StartsWith("A yard"));
}

TEST(StockVerbs, GiveWayToTheWorld) {
    EXPECT_THAT(replyTo("jump", "rooms.hall.exits.jump = 'yard'"), StartsWith("A yard"));
    EXPECT_EQ(replyTo("exits", "verbs.exits.otherwise = 'Mine.'"), "Mine.\n");
    EXPECT_EQ(replyTo("turn on shoe", "verbs.turn.otherwise = 'Mine.'"), "Mine.\n");
    EXPECT_EQ(replyTo("get in tree", "rules = [{ on = 'get in tree', say = 'Mine.' }]"), "Mine.\n");
    EXPECT_EQ(replyTo("shove tree|yes", "verbs.push = []\nrules = [{ on = 'push tree', say = 'Mine.' }]"), "Mine.\n");
    EXPECT_EQ(replyTo("pull tree", "messages.pull_reply = 'Not {thing}.'"), "Not the tree.\n");
    EXPECT_EQ(replyTo("jump", "words.jump = []"), "I don't understand...\n");
}

TEST(StockVerbs, StayOutOfATranslationUntilItHasWordsForThem) {
    const std::string french = "words.grab = ['prends']\nmessages.not_understood = 'Pardon ?'\n";
    EXPECT_EQ(replyTo("jump", french), "Pardon ?\n");
    EXPECT_EQ(replyTo("saute", french + "words.jump = ['saute']\nmessages.jump_reply = 'Hop.'"), "Hop.\n");
}

TEST(StockVerbs, BecomeOrdinaryVerbsWhenARuleNamesThem) {
    const std::string rules = "rules = [{ on = 'turn tree', say = 'Turned.' }, { on = 'turn on shoe', do = 'set lit' },"
                              "{ on = 'climb tree', when = 'lit', do = 'set high' }]\n"
                              "endings = [{ when = 'high', win = true, say = 'Up.' }]";
    EXPECT_EQ(replyTo("twist tree", rules), "Turned.\n");
    EXPECT_EQ(replyTo("turn shoe", rules), "Turning the shoe gets you nowhere.\n");
    EXPECT_EQ(replyTo("turn tree off", rules), "You find no way to switch off the tree.\n");
    EXPECT_THAT(replyTo("switch shoe on|climb the tree", rules), HasSubstr("Up."));
    EXPECT_THAT(replyTo("climb out", rules), StartsWith("A yard"));
    EXPECT_EQ(zuul::solve(smallGame(parlour + rules).getWorld()).verdict, zuul::Verdict::Winnable);
    EXPECT_THROW(smallGame("rules = [{ on = 'verbose', say = 'No.' }]"), zuul::WorldError);
}

TEST(StockCommands, TellOfTheGame) {
    EXPECT_EQ(replyTo("exits"), "Exits: west out north\n");
    EXPECT_EQ(replyTo("where am I?"), replyTo("look"));
    EXPECT_EQ(replyTo("about", "title = 'Small'\ngoal = 'Win.'"), "You are playing Small.\nWin.\n");
    const std::string named = "rooms.yard.name = 'Yard'";
    EXPECT_EQ(replyTo("brief|n", named), "Yard\nA yard\nExits: south\n");
    EXPECT_EQ(replyTo("brief|n|s|n", named), "Yard\nExits: south\n");
    EXPECT_EQ(replyTo("brief|n|look", named), "Yard\nA yard\nExits: south\n");
    EXPECT_EQ(replyTo("brief|n|s|verbose|n", named), "Yard\nA yard\nExits: south\n");
}

TEST(Typing, CountsThings) {
    for (const char* line : {"take two coins", "take 2 gold coins", "take two of the coins"}) {
        EXPECT_EQ(replyTo(line), "You are holding a gold coin\nYou are holding a gold coin\n") << line;
    }
    EXPECT_EQ(replyTo("take all three coins"), replyTo("take coins"));
    EXPECT_EQ(replyTo("take one of the coins"), "You are holding a gold coin\n");
    EXPECT_EQ(replyTo("take four coins"), "There are not that many to grab.\n");
}

TEST(Typing, KeepsATitleWithItsName) {
    EXPECT_EQ(replyTo("look at Dr. West"), "Tall.\n");
    EXPECT_EQ(replyTo("ask Dr.West about rain"), "Wet.\n");
    EXPECT_THAT(replyTo("x Dr. West. West"), StartsWith("Tall.\nA yard"));
}

TEST(Typing, AddressesACharacter) {
    for (const char* line : {"Dr. West, hello", "hello, dr west", "say hello to dr west", "hi"}) {
        EXPECT_EQ(replyTo(line), "Good day.\n") << line;
    }
    EXPECT_EQ(replyTo("guest, tell me about the rain"), "Wet.\n");
    EXPECT_THAT(replyTo("guest, take shoe"), StartsWith("Dr. West will not take orders."));
}

TEST(Typing, NeverMendsARealWord) {
    for (const char* line : {"take shop", "x three", "x corn", "lack", "exist", "quiet", "scare", "wail", "thunk"}) {
        EXPECT_THAT(replyTo(line, "verbs.shunt = []"), Not(testing::ContainsRegex("I read|Did you mean"))) << line;
    }
    EXPECT_THAT(replyTo("push sheo"), StartsWith("(I read that as \"push shoe\".)"));
}

TEST(Typing, FindsEveryCommonWord) {
    zuul::Game game = smallGame(parlour);
    std::istringstream words{std::string(zuul::detail::modelOf(game.getWorld()).lexicon.commonWords)};
    std::string last;
    for (std::string word; words >> word; last = word) {
        ASSERT_LT(last, word);
        EXPECT_EQ(game.execute(word).text.find("I read that"), std::string::npos) << word;
        game.execute("no"); // It ends any question.
    }
    EXPECT_FALSE(last.empty());
}

TEST(Typing, FindsADecomposedName) {
    const std::string horses = "things.p = { description = 'mā', location = 'hall', examine = 'Mother.' }\n"
                               "things.q = { description = 'mǎ', location = 'hall', examine = 'Horse.' }";
    EXPECT_EQ(replyTo("x ma\u0304", horses), "Mother.\n");
    EXPECT_EQ(replyTo("x ma\u030C", horses), "Horse.\n");
}

TEST(Typing, TakesAnIdForAnAnswer) {
    const std::string boot = "things.boot = { description = 'a big shoe', location = 'hall' }\n"
                             "things.pump = { description = 'a big pump', location = 'hall' }";
    EXPECT_EQ(replyTo("take big|#pump", boot), "You are holding a big pump\n");
    EXPECT_EQ(replyTo("take big|# a remark|#boot", boot), "You are holding a big shoe\n");
    EXPECT_EQ(replyTo("#pump", boot), "");
}

} // namespace
