#include "parse/parse.hpp"
#include "play/actions.hpp"
#include "play/step.hpp"
#include "session/history.hpp"
#include "support/line_reader.hpp"
#include "support/worlds.hpp"
#include "world/limits.hpp"

#include <gmock/gmock.h>

#include <set>
#include <sstream>

namespace {

using namespace zuul::detail::world;
using namespace zuul::detail::play;
using test::smallGame;
using testing::HasSubstr;
using zuul::detail::modelOf, zuul::detail::parse::commandFor, zuul::detail::session::historyOf;

/// Ids, names and exits that collide with the parser's own words and with each other.
const std::string awkwardWorld = R"(
things.a = { description = 'a coin', location = 'hall' }
things.all = { description = 'a coin', location = 'hall' }
things.it = { description = 'a salt and pepper pot', name = 'salt and pepper', location = 'hall', container = true }
things.then = { description = 'a jack in the box', location = 'hall', wearable = true }
things.box = { description = 'a box', location = 'hall', supporter = true }
things.on = { description = 'a red box', location = 'yard', container = true, key = 'up' }
things.up = { description = 'a look', location = 'yard' }
things.man = { description = 'a man', location = 'hall', topics.it = 'It.', topics.about = 'About.' }
rooms.hall.exits.back = 'yard'
rooms.hall.exits.n = 'hall'
rooms.yard.exits.'a.b' = 'hall'
rooms.yard.exits.to = 'hall'
rooms.yard.exits.then = 'yard'
verbs.rub = []
rules = [{ on = 'rub * with *', do = 'score 1' }, { on = 'go out', do = 'score 1' }, { on = 'ask man', do = 'score 1' }]
)";

TEST(Phrasing, EveryListedActionIsReadBackAsItself) {
    for (const zuul::World& world :
         {zuul::World::fromText(test::smallWorldText(awkwardWorld)), test::manor(), zuul::World::bundled("campus")}) {
        const Model& model = modelOf(world);
        zuul::Game game(world, {.seed = 1});
        ActionLister lister(model);
        dice::Rng picker(2);
        for (int move = 0; move < 1500; ++move) {
            if (game.getStatus() != zuul::Status::Playing) {
                game.execute("restart");
            }
            State expected = historyOf(game).state();
            const std::vector<Action>& actions = lister.list(expected);
            const Action action = actions[picker() % actions.size()];
            const std::string command = commandFor(model, expected, action);
            dice::Rng luck = historyOf(game).rng();
            DiceChance chance(model, luck);
            Turn turn;
            step(model, expected, action, chance, turn);
            const std::int64_t turns = game.getTurns();
            const std::string reply = game.execute(command).text;
            ASSERT_TRUE(historyOf(game).state() == expected && game.getTurns() == turns + 1) << command << "\n"
                                                                                             << reply;
        }
    }
}

/// The slow twin of ActionLister: every verb with every object.
std::set<std::vector<Value>> statesAfter(const Model& model, const State& start, const std::vector<Action>& actions) {
    std::set<std::vector<Value>> states;
    for (const Action& action : actions) {
        State state = start;
        dice::Rng luck(1);
        DiceChance chance(model, luck);
        Turn turn;
        step(model, state, action, chance, turn);
        if (turn.outcome != Turn::Outcome::Impossible) {
            states.emplace(state.values().begin(), state.values().end());
        }
    }
    return states;
}

std::vector<Action> everyAction(const Model& model, const State& state) {
    std::vector<ThingId> things;
    listInReach(model, state, things);
    const auto objectsFor = [&](Slot slot) {
        std::vector<std::uint32_t> objects = slot == Slot::Thing ? things : std::vector<std::uint32_t>();
        const std::size_t count = slot == Slot::ExitWord ? model.exitWords.size()
                                  : slot == Slot::Topic  ? model.topics.size()
                                                         : 0;
        for (std::uint32_t id = 0; id < count; ++id) {
            objects.push_back(id);
        }
        objects.push_back(none);
        return objects;
    };
    std::vector<Action> actions;
    for (VerbId verb = 0; verb < model.verbs.size(); ++verb) {
        for (const std::uint32_t first : objectsFor(model.verbs[verb].grammar.first)) {
            for (const std::uint32_t second : objectsFor(model.verbs[verb].grammar.second)) {
                actions.push_back({verb, first, second});
            }
        }
    }
    return actions;
}

TEST(Actions, ThoseListedReachEveryStateThatAnyCan) {
    const Model& model = modelOf(test::manor());
    zuul::Game game(test::manor(), {.seed = 3});
    game.execute("take keys. n");
    ActionLister lister(model);
    dice::Rng picker(4);
    for (int move = 0; move < 60 && game.getStatus() == zuul::Status::Playing; ++move) {
        const State state = historyOf(game).state();
        const std::vector<Action> listed = lister.list(state);
        ASSERT_EQ(statesAfter(model, state, listed), statesAfter(model, state, everyAction(model, state)));
        game.execute(commandFor(model, state, listed[picker() % listed.size()]));
    }
}

TEST(Parsing, TakesAccentsInAnyFormAndOtherScripts) {
    zuul::Game game = smallGame("words.grab = ['Взять', 'πάρε']\n"
                                "things.'épée' = { description = 'une épée', location = 'hall' }\n"
                                "things.k = { description = 'ржавый ключ', location = 'hall' }\n"
                                "things.l = { description = '提灯', location = 'hall' }");
    for (const char* line : {"ВЗЯТЬ ÉPÉE", "взять e\u0301pe\u0301e", "ΠΑΡΕ epee", "взять РЖАВЫЙ КЛЮЧ", "взять клчю",
                             "взять\u3000提灯。"}) {
        EXPECT_THAT(game.execute(line).text, HasSubstr("You are holding")) << line;
        game.execute("undo");
    }
    EXPECT_THAT(game.execute("взять Чайник").text, testing::StartsWith("You see no \"чайник\" here."));
}

TEST(Parsing, IgnoresCaseAccentsAndNormalFormInAnyScript) {
    const std::vector<std::pair<std::string, std::string>> writtenAndTyped{
        {"Đồng", "dong"},       {"łódź", "LODZ"},     {"Ħøı", "hoi"},
        {"λόγος", "ΛΟΓΟΣ"},     {"straße", "STRAẞE"}, {"İp", "ip"},
        {"ёж", "ЕЖ"},           {"nǚ", "nu"},         {"nǚ", "NU\u0308\u030C"},
        {"nu", "nǚ"},           {"ᾠδή", "ωδη"},       {"ɓe", "ƁE"},
        {"Ɓe", "ɓe"},           {"ხე", "ᲮᲔ"},         {"ab", "ＡＢ"},
        {"かぎ", "かき\u3099"}, {"カギ", "ｶｷﾞ"},      {"칼", "\u110F\u1161\u11AF"}};
    for (const auto& [written, typed] : writtenAndTyped) {
        zuul::Game game = smallGame(fmt::format("things.t = {{ description = '{}', location = 'hall' }}", written));
        EXPECT_EQ(game.execute("take " + typed).text, "You are holding " + written + "\n") << typed;
    }
    EXPECT_EQ(capitalized("ǎb") + capitalized("ǆ") + capitalized("ხ") + capitalized(""), "Ǎbǅხ");
}

TEST(Parsing, KeepsApartWhatAWorldTellsApart) {
    const std::vector<std::pair<std::string, std::string>> pairs{{"かき", "かぎ"}, {"कल", "कुल"}, {"mā", "mǎ"},
                                                                 {"ṣo", "ṡo"},     {"ќе", "ке"}, {"ａb", "ab"},
                                                                 {"Ɓa", "ɓa"},     {"Ხე", "ხე"}, {"aẞ", "ass"}};
    for (const auto& [one, other] : pairs) {
        zuul::Game game = smallGame(fmt::format("things.'{0}' = {{ description = '{0}', location = 'hall' }}\n"
                                                "things.'{1}' = {{ description = '{1}', location = 'hall' }}",
                                                one, other));
        EXPECT_EQ(game.execute(fmt::format("take {}; take {}", other, one)).text,
                  fmt::format("You are holding {}\nYou are holding {}\n", other, one));
    }
}

TEST(Parsing, KeepsApartExitsAndVerbsThatDifferByARareCapital) {
    zuul::Game game = smallGame("rooms.hall.exits.'Ɓa' = { say = 'Big exit' }\n"
                                "rooms.hall.exits.'ɓa' = { say = 'Small exit' }\n"
                                "verbs.'Ɗo' = { otherwise = 'Big verb' }\n"
                                "verbs.'ɗo' = { otherwise = 'Small verb' }");
    EXPECT_EQ(game.execute("Ɓa; ɓa; Ɗo; ɗo").text, "Big exit\nSmall exit\nBig verb\nSmall verb\n");
}

TEST(Parsing, LeavesTheNameOfASaveAsItIsTyped) {
    zuul::Game game = smallGame("things.t = { description = 'hǎo', location = 'hall' }");
    EXPECT_THAT(game.execute("save hao; take hao").text, HasSubstr("You are holding"));
    EXPECT_NO_THROW(game.restoreFrom("hao"));
}

TEST(Parsing, NeverAsksAQuestionThatCannotBeAnswered) {
    zuul::Game game = smallGame("things.c1 = { description = 'a coin', location = 'hall' }\n"
                                "things.c2 = { description = 'a coin', location = 'hall' }\n"
                                "things.c3 = { description = 'a gold coin', location = 'hall' }");
    EXPECT_EQ(game.execute("take coin. g. g").text,
              "You are holding a coin\nYou are holding a coin\nYou are holding a gold coin\n");
}

TEST(Parsing, DoesNotCallAThingByWhatItIsFor) {
    zuul::Game game = smallGame("things.letter = { description = 'a letter for Mrs Raine', location = 'player' }");
    EXPECT_THAT(game.execute("talk to mrs raine").text, testing::StartsWith("You see no"));
    EXPECT_THAT(game.execute("drop letter for mrs raine").text, testing::StartsWith("You drop"));
}

TEST(Parsing, GoesToTheRoomOfThatNameThatCanBeReached) {
    zuul::Game game = smallGame("rooms.old = { name = 'Old Hall', description = 'Cobwebs', exits.up = 'attic' }\n"
                                "rooms.attic = { description = 'Dust', exits.down = 'old' }\n"
                                "rules = [{ on = 'wait', do = 'go old' }]");
    EXPECT_THAT(game.execute("z. go to hall").text, testing::EndsWith("You are there already.\n"));
    game.execute("up. go to the hall");
    EXPECT_EQ(game.getCurrentRoom().getName(), "old");
}

TEST(Parsing, TakesAnAnswerAsNarrowingThePlaceAskedAbout) {
    zuul::Game game =
        smallGame("rooms.hall.name = 'Old Hall'\nrooms.yard.name = 'Old Church'\nrooms.hall.exits.east = 'kirk'\n"
                  "rooms.kirk = { name = 'New Church', description = 'Bricks', exits.west = 'hall' }");
    EXPECT_THAT(game.execute("n. s. e. w. go to church").text,
                testing::EndsWith("Which do you mean, Old Church or New Church?\n"));
    game.execute("old");
    EXPECT_EQ(game.getCurrentRoom().getName(), "yard");
}

TEST(Parsing, TellsHerFromHerLetter) {
    zuul::Game game =
        smallGame("things.letter = { description = 'a letter', location = 'player' }\n"
                  "things.ann = { description = 'Ann', location = 'hall', character = true }\n"
                  "things.bees = { description = 'bees', location = 'hall', character = true, plural = true }");
    EXPECT_THAT(game.execute("x bees. give her her letter").text,
                testing::EndsWith("Ann shows no interest in the letter.\n"));
}

TEST(Parsing, GoesOnWithTheLineAfterAnAnswer) {
    zuul::Game game(test::manor());
    game.execute("take key then n");
    game.execute("brass");
    EXPECT_EQ(game.getCurrentRoom().getName(), "hall");
}

TEST(Parsing, SaysTheSameOfAThingOutOfSightAsOfNoThing) {
    const auto reply = [](const std::string& verb, const std::string& word) {
        std::string text = zuul::Game(test::manor()).execute(verb + word).text;
        return text.find(word) == std::string::npos ? text : text.erase(text.find(word), word.size());
    };
    for (const char* verb : {"take ", "drop ", "x ", "go to ", "go ", ""}) {
        for (const char* word : {"ruby", "attic", "hatch", "butler"}) {
            EXPECT_EQ(reply(verb, word), reply(verb, "walrus")) << verb << word;
        }
    }
}

TEST(Parsing, CompletesOnlyWhatThePlayerHasMet) {
    zuul::Game game(test::manor());
    EXPECT_THAT(game.complete("take BR"), testing::ElementsAre("brass"));
    EXPECT_THAT(game.complete("xy"), testing::IsEmpty());
    EXPECT_THAT(game.complete("go to gar"), testing::IsEmpty());
    game.execute("e");
    EXPECT_THAT(game.complete("go to gar"), testing::ElementsAre("garden"));
    EXPECT_THAT(game.complete("go bu"), testing::IsEmpty());
    EXPECT_THAT(game.complete("x g"), testing::ElementsAre("gloves"));
    EXPECT_THAT(game.complete("x bone. ma"), testing::ElementsAre("maze"));
    EXPECT_THAT(game.complete("ign"), testing::IsEmpty());
}

TEST(Parsing, AsksBeforeAGuessThatWouldLose) {
    zuul::Game game = smallGame("endings = [{ when = 'at yard' }]");
    EXPECT_EQ(game.execute("nroth").text, "I don't understand... Did you mean \"north\"?\n");
    EXPECT_EQ(game.execute("y").status, zuul::Status::Lost);
    EXPECT_EQ(game.execute("look").text, "The game is over.\n");
    EXPECT_THAT(game.getPrompt(), HasSubstr("undo, restore, restart or quit"));
    EXPECT_EQ(game.execute("undo").status, zuul::Status::Playing);
}

TEST(Parsing, EchoesNoControlCharacterOrInvalidByte) {
    EXPECT_THAT(smallGame("").execute("take \xFF\x1B[2J").text, testing::StartsWith("You see no \"\uFFFD 2j\" here."));
}

TEST(PlayLimits, Line) {
    zuul::Game game = smallGame("");
    std::string line = "wait";
    line.resize(maxCommandBytes, ' ');
    EXPECT_EQ(game.execute(line).text, "Time passes.\n");
    EXPECT_THAT(game.execute(line + " ").text, HasSubstr("maxCommandBytes"));
    line = "wait";
    for (std::size_t words = 1; words < maxCommandWords; ++words) {
        line += " now";
    }
    EXPECT_EQ(game.execute(line).text, "Time passes.\n");
    EXPECT_THAT(game.execute(line + " now").text, HasSubstr("maxCommandWords"));
}

TEST(PlayLimits, EndlessLine) {
    std::ostringstream out;
    std::istringstream longest(std::string(support::maxLineBytes, 'x') + "\nquit\n");
    EXPECT_EQ(smallGame("").play(longest, out), zuul::Status::Quit);
    std::istringstream endless(std::string(support::maxLineBytes + 1, 'x'));
    EXPECT_THROW(smallGame("").play(endless, out), zuul::LimitError);
}

TEST(PlayLimits, TurnsFromOneLine) {
    std::string things;
    std::string line;
    for (int index = 0; index < 100; ++index) {
        things += fmt::format("things.t{0} = {{ description = 'a t{0}', location = 'hall' }}\n", index);
        line += "x all. ";
    }
    zuul::Game game = smallGame(things);
    EXPECT_THAT(game.execute(line).text, testing::Not(HasSubstr("maxTurnsPerLine")));
    EXPECT_THAT(game.execute(line + "z").text, HasSubstr("maxTurnsPerLine"));
    EXPECT_EQ(game.getTurns(), 2 * maxTurnsPerLine);
}

} // namespace
