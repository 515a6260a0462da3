#include "session/history.hpp"
#include "support/worlds.hpp"
#include "world/algorithms.hpp"

#include <dice/rng.hpp>
#include <gmock/gmock.h>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <future>

namespace {

using test::smallGame;
using testing::HasSubstr;

std::string randomCommand(const zuul::Game& game, dice::Rng& rng) {
    const std::vector<std::string> verbs{"take",  "take",   "drop",   "open",  "close", "lock",     "wear",
                                         "light", "charge", "fire",   "eat",   "pull",  "take all", "drop all",
                                         "back",  "back",   "gamble", "xyzzy", "talk"};
    const zuul::Room room = game.getCurrentRoom();
    std::vector<zuul::Thing> things = game.getInventory();
    things.insert(things.end(), room.getThings().begin(), room.getThings().end());
    const auto anyThing = [&] { return things.empty() ? "" : things[rng() % things.size()].getName(); };
    if (rng() % 3 == 0 && !room.getExits().empty()) {
        return rng() % 8 == 0 ? "go to porch" : room.getExits()[rng() % room.getExits().size()].direction;
    }
    if (rng() % 8 == 0) {
        const std::string first = anyThing();
        return "put " + first + " in " + anyThing();
    }
    const std::string& verb = verbs[rng() % verbs.size()];
    return verb.ends_with("all") || verb == "back" ? verb : verb + " " + anyThing();
}

std::string restoreError(zuul::Game& game, const std::string& saved) {
    const std::string before = game.save();
    try {
        game.restore(saved);
    } catch (const zuul::SaveError& error) {
        EXPECT_EQ(game.save(), before);
        return error.what();
    }
    return "restored";
}

std::string withChecksum(const std::string& body) {
    return body + "checksum " + zuul::detail::world::fingerprint(body) + "\n";
}

TEST(RandomPlay, UndoAndRestoreGiveBackTheSameGame) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        const zuul::World world = seed % 4 == 0 ? zuul::World::bundled("campus") : test::manor();
        zuul::Game game(world, {.seed = seed});
        game.execute("take all");
        dice::Rng rng(seed);
        std::vector<std::string> past;
        for (int move = 0; move < 150 && game.getStatus() == zuul::Status::Playing; ++move) {
            const std::string before = game.save();
            zuul::Game restored(world, {.seed = 99});
            restored.restore(before);
            const std::string command = randomCommand(game, rng);
            const std::string reply = game.execute(command).text;
            ASSERT_THAT(restored.execute(command).text, testing::StartsWith(reply))
                << command; // It may add a hint at `oops`.
            ASSERT_EQ(restored.save(), game.save()) << command;
            if (game.save() != before) {
                past.push_back(before);
            } else {
                game.execute("no");
            }
        }
        ASSERT_GT(past.size(), 5U);
        for (; !past.empty(); past.pop_back()) {
            game.execute("undo");
            ASSERT_EQ(game.save(), past.back());
        }
    }
}

TEST(Undo, ReachesBackToItsLimit) {
    zuul::Game game = smallGame("");
    for (std::size_t turn = 0; turn <= zuul::detail::world::maxUndo; ++turn) {
        game.execute("z");
    }
    while (game.execute("undo").text.starts_with("Undone")) {
    }
    EXPECT_EQ(game.getTurns(), 1);
}

TEST(Undo, KeepsFewerCommandsIfEachChangesMuch) {
    std::string effects;
    for (int pair = 0; pair < 5000; ++pair) {
        effects += "'set f', 'clear f',";
    }
    zuul::Game game = smallGame("rules = [{ on = 'wait', do = [" + effects + "] }]");
    for (std::size_t turn = 0; turn <= zuul::detail::world::maxUndoChanges / 10'000; ++turn) {
        game.execute("z");
    }
    while (game.execute("undo").text.starts_with("Undone")) {
    }
    EXPECT_EQ(game.getTurns(), 1);
}

TEST(Saves, OpenWithCapitalsThatRelease1LeftInNames) {
    const test::ScratchFolder folder;
    const std::string world = test::smallWorldText("things.key.description = 'a key'\n"
                                                   "rooms.hall.exits.'Ɓa' = { to = 'yard', key = 'key' }");
    zuul::Game game(zuul::World::fromText(world), {.seed = 1, .saveFolder = folder.path()});
    const std::string saved = game.save();
    std::filesystem::create_directories(folder.path() + "/small");
    std::ofstream(folder.path() + "/small/Ɓ.save")
        << withChecksum(saved.substr(0, saved.rfind("checksum")) + "exit-lock hall.Ɓa 0\n");
    game.restoreFrom("Ɓ");
    EXPECT_THAT(game.execute("Ɓa").text, HasSubstr("A yard"));
}

TEST(Trail, ForgetsOnlyPastItsLimit) {
    zuul::detail::session::BackStacks trails;
    zuul::detail::session::BackStacks::Mark mark = zuul::detail::session::BackStacks::start;
    for (std::uint32_t room = 0; room < zuul::detail::world::maxTrail; ++room) {
        mark = trails.with(mark, room);
    }
    EXPECT_EQ(trails.rooms(mark).front(), 0U);
    EXPECT_EQ(trails.rooms(trails.with(mark, 0)).front(), 1U);
}

TEST(Trail, LeadsAllTheWayBackAndIsRestoredByTheBeamer) {
    zuul::Game game;
    game.execute("in. u. w. take beamer. e. charge beamer. d. out. s. fire beamer");
    std::string rooms;
    for (int step = 0; step < 4; ++step) {
        game.execute("back");
        rooms += game.getCurrentRoom().getName() + " ";
    }
    EXPECT_EQ(rooms, "workshop corridor lobby outside ");
    EXPECT_EQ(game.execute("back").text, "You are already at the start.\n");
}

TEST(Saves, TheSampleOfFormat1Opens) {
    zuul::Game game(test::manor());
    const std::string sample = test::readFile(test::samplePath("save-1.save"));
    game.restore(sample);
    EXPECT_EQ(game.save(), sample);
    EXPECT_EQ(game.getScore(), 10);
    EXPECT_THAT(game.execute("fire beamer. back").text, HasSubstr("Great Hall"));
    EXPECT_EQ(game.execute("take anvil. w. hit safe with anvil. take ruby. e. s").status, zuul::Status::Won);
}

TEST(Saves, OpenAfterTheAuthorAddsAndRewords) {
    zuul::Game old = smallGame("things.key = { description = 'a key', location = 'hall' }\n"
                               "rules = [{ on = 'wait', once = true, do = 'score 1', say = 'Old.' }]");
    old.execute("take key. z. n");
    zuul::Game mended = smallGame("rooms.attic.description = 'An attic'\ncounters.n.max = 3\n"
                                  "things.bell = { description = 'a bell', location = 'yard' }\n"
                                  "things.key = { description = 'a golden key', location = 'attic' }\n"
                                  "rules = [{ on = 'list', once = true, say = 'New.' },"
                                  "{ on = 'wait', once = true, do = ['score 1'], say = 'Reworded.' }]");
    mended.restore(old.save());
    EXPECT_EQ(mended.getScore(), 1);
    EXPECT_EQ(mended.execute("z. i. i. take bell. back").text,
              "Time passes.\nNew.\nYou are holding:\na golden key\nYou are holding a bell\nA hall\nExits: north\n");
}

TEST(Saves, SayWhatAnOlderOneNeeds) {
    zuul::Game old = smallGame("things.key = { description = 'a key', location = 'player' }");
    zuul::Game mended = smallGame("");
    EXPECT_THAT(restoreError(mended, old.save()), HasSubstr("needs the thing `key`"));
}

TEST(Saves, AreRefusedIfDamagedForeignOrNewer) {
    zuul::Game game(test::manor(), {.seed = 1});
    const std::string saved = game.save();
    game.execute("take keys. n");
    for (std::size_t at = 0; at + 1 < saved.size(); ++at) {
        std::string flipped = saved;
        flipped[at] = static_cast<char>(flipped[at] ^ 1);
        EXPECT_NE(restoreError(game, flipped), "restored") << at;
        EXPECT_NE(restoreError(game, saved.substr(0, at)), "restored") << at;
    }
    EXPECT_THAT(restoreError(game, zuul::Game().save()), HasSubstr("belongs to the world `campus`"));
    EXPECT_THAT(restoreError(game, "zuul save 2\n"), HasSubstr("newer release"));
    EXPECT_THAT(restoreError(game, "hello"), HasSubstr("not a saved game"));
    EXPECT_THAT(restoreError(game, std::string(zuul::detail::world::maxSaveBytes + 1, 'x')), HasSubstr("maxSaveBytes"));
    const std::string body = saved.substr(0, saved.find("checksum"));
    EXPECT_THAT(restoreError(game, withChecksum(body + "thing bag in box\nthing box in bag\n")),
                HasSubstr("inside itself"));
    EXPECT_THAT(restoreError(game, withChecksum(body + "dice 0 0 0 0\n")), HasSubstr("damaged"));
}

TEST(Saves, SurviveWindowsLineEnds) {
    zuul::Game game;
    std::string windows = "\xEF\xBB\xBF";
    for (const char byte : game.save()) {
        windows += byte == '\n' ? "\r\n" : std::string(1, byte);
    }
    EXPECT_EQ(restoreError(game, windows), "restored");
}

TEST(Saves, SurviveAnEditorsWhiteSpace) {
    zuul::Game game(zuul::World::fromText("format = 1\nid = 'my  game '\nstart = 'a'\nrooms.a.description = 'A'"));
    const std::string saved = game.save();
    for (const auto& [from, to] : std::vector<std::pair<char, std::string>>{
             {'\n', "  \n"}, {'\n', "\t\r\n"}, {'\n', "\n\n"}, {'\n', "\n    "}, {' ', "\t"}, {' ', "  "}}) {
        std::string edited = "\n";
        for (const char byte : saved) {
            edited += byte == from ? to : std::string(1, byte);
        }
        game.execute("z");
        game.restore(edited);
        EXPECT_EQ(game.save(), saved);
    }
}

TEST(Saves, HaveALimitOnTheirSize) {
    zuul::Game game;
    std::string saved = game.save();
    saved.resize(zuul::detail::world::maxSaveBytes, '\n');
    EXPECT_EQ(restoreError(game, saved), "restored");
    EXPECT_THAT(restoreError(game, saved + "\n"), HasSubstr("maxSaveBytes"));
}

zuul::Game vaultGame(const std::string& exit, const std::string& lock = ", key = 'key'") {
    return smallGame("things.key = { description = 'a key', location = 'player' }\n"
                     "rooms.vault = { description = 'A vault', exits.out = 'hall' }\n"
                     "rooms.hall.exits.'" +
                     exit + "' = { to = 'vault'" + lock + " }");
}

TEST(Saves, KeepAnExitUnlockedUnderItsOldNameOrANewOne) {
    for (const std::string before : {"east", "trap door"}) {
        zuul::Game old = vaultGame(before);
        old.execute("go " + before + ". out. drop key");
        for (const std::string after : {"east", "trap door", "down"}) {
            zuul::Game mended = vaultGame(after);
            mended.restore(old.save());
            EXPECT_THAT(mended.execute("go " + after).text, HasSubstr("A vault")) << before << ", " << after;
        }
    }
}

TEST(Saves, AreRefusedRatherThanLockAnExitAgain) {
    zuul::Game old = vaultGame("east");
    old.execute("e. back");
    zuul::Game renamed = vaultGame("down");
    EXPECT_THAT(restoreError(renamed, old.save()), HasSubstr("needs the exit `hall.east`"));
    zuul::Game withoutLock = vaultGame("down", "");
    EXPECT_EQ(restoreError(withoutLock, old.save()), "restored");

    const std::string saved = renamed.save();
    zuul::Game fromRenamedRoom =
        smallGame("things.key = { description = 'a key', location = 'player' }\n"
                  "rooms.loft = { description = 'L', exits.up = { to = 'yard', key = 'key' } }");
    EXPECT_THAT(restoreError(fromRenamedRoom,
                             withChecksum(saved.substr(0, saved.rfind("checksum")) + "exit-lock attic.up 0\n")),
                HasSubstr("needs the exit `attic.up`"));
}

TEST(Saves, AreRefusedRatherThanShutARenamedThing) {
    const auto gameWith = [](const std::string& id) {
        return smallGame("things." + id +
                         " = { description = 'a box', location = 'hall', container = true, open = false }");
    };
    zuul::Game old = gameWith("box");
    old.execute("open box");
    zuul::Game renamed = gameWith("chest");
    EXPECT_THAT(restoreError(renamed, old.save()), HasSubstr("needs the thing `box`"));
    zuul::Game removed = smallGame("");
    EXPECT_EQ(restoreError(removed, old.save()), "restored");
}

TEST(Saves, GoInPrivateFoldersAndClearAwayTheDraftsOfKilledOnes) {
    namespace fs = std::filesystem;
    const test::ScratchFolder folder;
    zuul::Game game(zuul::World::bundled("campus"), {.saveFolder = folder.path() + "/saves"});
    game.saveAs("a");
    const fs::path saves = folder.path() + "/saves/campus";
    EXPECT_EQ(fs::status(saves).permissions(), fs::perms::owner_all);
    EXPECT_EQ(fs::status(saves.parent_path()).permissions(), fs::perms::owner_all);

    std::ofstream(saves / ".draft-abcdef") << "zuul sa";
    const int otherWriter = ::open(saves.c_str(), O_RDONLY | O_CLOEXEC);
    ASSERT_EQ(::flock(otherWriter, LOCK_SH), 0);
    game.saveAs("a");
    EXPECT_TRUE(fs::exists(saves / ".draft-abcdef"));
    ::close(otherWriter);
    game.saveAs("a");
    EXPECT_FALSE(fs::exists(saves / ".draft-abcdef"));
}

TEST(Saves, GoInTheHostsFolderUnderANameThatIsNeverAPath) {
    const test::ScratchFolder folder;
    const zuul::World world = zuul::World::fromText("format = 1\nid = '../up'\nstart = 'a'\nrooms.a.description = 'A'");
    zuul::Game game(world, {.saveFolder = folder.path() + "/saves"});
    for (const std::string name : {"../x", "/tmp/x", "a/b", "a\\b", "..", ".hidden"}) {
        EXPECT_THAT(game.execute("save " + name).text, testing::StartsWith("Not saved")) << name;
        EXPECT_THROW(game.saveAs(name), zuul::SaveError) << name;
    }
    EXPECT_FALSE(std::filesystem::exists(folder.path() + "/saves"));
    game.execute("save My Game v1.2");
    EXPECT_EQ(folder.read("saves/%2E%2E%2Fup/my-game-v1.2.save"), game.save());
    EXPECT_NO_THROW(game.restoreFrom("my-game-v1.2"));
    EXPECT_NO_THROW(game.saveAs(std::string(zuul::detail::world::maxNameBytes, 'x')));
    EXPECT_THROW(game.saveAs(std::string(zuul::detail::world::maxNameBytes + 1, 'x')), zuul::SaveError);
}

TEST(Transcripts, KeepTheDialogueUntilTurnedOff) {
    const test::ScratchFolder folder;
    zuul::Game game(zuul::World::bundled("campus"), {.saveFolder = folder.path()});
    for (const char* line : {"transcript trip", "w", "transcript off", "u"}) {
        game.execute(line);
    }
    EXPECT_THAT(folder.read("campus/trip.txt"),
                testing::EndsWith("trip.txt\n> w\nYou are in the campus pub\nExits: up\n"));
    EXPECT_THAT(zuul::Game().execute("script").text, HasSubstr("no folder"));
}

TEST(Game, ACopyGoesOnByItself) {
    zuul::Game game;
    game.execute("grab");
    zuul::Game copy = game;
    copy.execute("w. drop shoe");
    EXPECT_EQ(game.getInventory().size(), 1U);
    EXPECT_EQ(copy.getCurrentRoom().getThing()->getName(), "shoe");
    EXPECT_THAT(copy.execute("undo. undo. undo. undo").text, testing::EndsWith("There is nothing to undo.\n"));
}

TEST(Game, CountsHintsUntilTheStateChanges) {
    const auto count = [](const zuul::Game& game, int asked) {
        return game.getCurrentRoom().getName() + std::to_string(asked);
    };
    zuul::Game game(zuul::World::bundled("campus"), {.hints = count});
    EXPECT_EQ(game.execute("hint. z. hint").text, "outside0\nTime passes.\noutside1\n");
    EXPECT_THAT(game.execute("w. hint").text, testing::EndsWith("pub0\n"));
}

TEST(GameThreads, ShareOneWorld) {
    const auto play = [](const zuul::World& world, std::uint64_t seed) {
        zuul::Game game(world, {.seed = seed});
        dice::Rng rng(seed);
        std::string told;
        for (int move = 0; move < 200; ++move) {
            told += game.execute(randomCommand(game, rng)).text;
        }
        return told + zuul::World::bundled("cloak").getTitle();
    };
    std::vector<std::future<std::string>> games(4);
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        games[seed] = std::async(std::launch::async, play, test::manor(), seed);
    }
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        EXPECT_EQ(games[seed].get(), play(test::manor(), seed));
    }
}

} // namespace
