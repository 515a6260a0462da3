#include "support/worlds.hpp"
#include "world/limits.hpp"
#include "world/messages.hpp"
#include "world/model.hpp"

#include "support/utf8.hpp"

#include <gmock/gmock.h>

namespace {

using zuul::World;

std::string limitReached(const std::string& text) {
    try {
        World::fromText(text);
    } catch (const zuul::LimitError& error) {
        return error.getLimit();
    } catch (const zuul::WorldError&) {
        return "a mistake";
    }
    return "none";
}

std::string repeated(std::string_view piece, std::size_t times) {
    std::string text;
    while (times-- > 0) {
        text += piece;
    }
    return text;
}

std::string asUtf16(std::string_view text, bool bigEndian) {
    std::string bytes;
    support::forEachCharacter(text, [&](support::Decoded character) {
        const std::array halves{static_cast<char>(character.code & 0xFFU), static_cast<char>(character.code >> 8U)};
        bytes += {halves[bigEndian ? 1 : 0], halves[bigEndian ? 0 : 1]};
    });
    return bytes;
}

TEST(WorldLoading, EveryBundledWorldAndTheStarterLoad) {
    EXPECT_THAT(World::getBundledNames(), testing::IsSupersetOf({"campus", "cloak"}));
    for (const std::string& name : World::getBundledNames()) {
        EXPECT_EQ(World::bundled(name).getId(), name);
    }
    EXPECT_EQ(World::fromText(World::getStarterText()).getTitle(), "The Cottage");
    EXPECT_THROW(World::bundled("atlantis"), zuul::Error);
}

TEST(WorldLoading, AFileThatCannotBeReadIsNamedWithTheReason) {
    const test::ScratchFolder folder;
    EXPECT_THAT([&] { World::fromFile(folder.path()); },
                testing::ThrowsMessage<zuul::Error>(testing::HasSubstr("directory")));
    EXPECT_THAT([&] { World::fromFile(folder.path() + "/gone.toml"); },
                testing::ThrowsMessage<zuul::Error>(testing::HasSubstr("gone.toml: No such file")));
}

TEST(WorldLoading, EveryEncodingPlaysTheSame) {
    const std::string text = test::smallWorldText("intro = '''\nÉté\nЗима\n'''\n"
                                                  "things.'clé' = { description = 'une clé', location = 'hall' }");
    std::string windows;
    for (const char byte : text) {
        windows += byte == '\n' ? "\r\n" : std::string(1, byte);
    }
    for (const std::string& saved : {text, "\xEF\xBB\xBF" + text, windows, asUtf16("\uFEFF" + windows, false),
                                     asUtf16("\uFEFF" + text, true), asUtf16(text, false)}) {
        zuul::Game game(World::fromText(saved));
        EXPECT_EQ(game.getOpening().text, "Été\nЗима\nA hall\nYou see une clé\nExits: north\n");
        EXPECT_EQ(game.execute("take CLÉ").text, "You are holding une clé\n");
    }
}

TEST(WorldLoading, KeysKeepTheirOrder) {
    const zuul::Game game = test::smallGame("rooms.hall.exits.zig = 'yard'\nrooms.hall.exits.alpha = 'yard'");
    EXPECT_EQ(game.getCurrentRoom().getLongDescription(), "A hall\nExits: zig alpha north");
}

TEST(WorldLoading, EveryStockMessageHasAText) {
    const auto& messages = zuul::detail::modelOf(test::manor()).messages;
    for (std::size_t index = 0; index < messages.size(); ++index) {
        EXPECT_FALSE(messages[index].empty()) << zuul::detail::world::messageKeys[index];
    }
}

TEST(WorldLoading, TheStockMessagesCanBeCopiedIntoAWorld) {
    EXPECT_NO_THROW(
        World::fromText(test::smallWorldText("") + test::readFile(SOURCE_DIR "/libzuul/data/english.toml")));
}

std::string mistakesIn(const std::string& text) {
    try {
        World::fromText(text, "w");
    } catch (const zuul::WorldError& error) {
        return error.what();
    }
    return "none";
}

TEST(WorldSyntax, Toml11IsNamed) {
    for (const char* text : {"a = { b = 1, }", "a = {\n b = 1 }", "a = { b = 1,\n c = 2 }", "a = { b = 1\n}",
                             "a = { # why\n b = 1 }", R"(a = "\e")", R"(a = "\xE9")", "a = 07:32\n"}) {
        EXPECT_THAT(mistakesIn(text), testing::HasSubstr("is TOML 1.1, and worlds are TOML 1.0: ")) << text;
    }
    EXPECT_THAT(mistakesIn("a = { b = 1 c = 2 }"), testing::Not(testing::HasSubstr("TOML 1.1")));
}

TEST(WorldSyntax, WhatTomlPlusPlusCannotTakeIsAMistakeOnItsLine) {
    for (const std::string line : {"[<a>]", "[[ <a>]]", "[[[a]]]", "[", "[#", "[é]", "é = 1", "a = é", "a = 1é",
                                   "a = 1'é'", "a = [1.'é']", "a = [}", "a = [1, }", "a.あ = 1", R"(a = """\É""")",
                                   R"(a = """\ É""")", "a = 1979-05-27T", "a = [1979-05-27 1]"}) {
        EXPECT_THAT(mistakesIn("format = 1\n" + line + "\n"), testing::StartsWith("w:2: this is not valid TOML"))
            << line;
    }
    EXPECT_THAT(mistakesIn("a = \n[<a>]\n[é]\n"), testing::MatchesRegex("w:1: .*w:2: .*saw '<'.*w:3: .*in quotes.*"));
}

TEST(WorldSyntax, AccentsMayStandInQuotesAndComments) {
    EXPECT_EQ(
        mistakesIn("format=1#é\nid='w'\nstart='é'\n[rooms.'é']\ndescription='é'\n[[rules]]\non=['wait']\nsay='é'"),
        "none");
}

TEST(WorldSyntax, AnyLetterMayFollowALineEndingBackslash) {
    for (const std::string word : {"Été", "Зима", "あき", "ﻻ", "🎲"}) {
        const zuul::Game game = test::smallGame("intro = \"\"\"a \\ \n\n  " + word + " b\\\\\n" + word + "\"\"\"");
        EXPECT_THAT(game.getOpening().text, testing::StartsWith("a " + word + " b\\\n" + word + "\n"));
    }
}

TEST(WorldLimits, Numbers) {
    const auto counter = [](const std::string& keys) { return test::smallWorldText("counters.n = { " + keys + " }"); };
    EXPECT_EQ(limitReached(counter("min = -2_000_000_000, max = 2_000_000_000")), "none");
    EXPECT_EQ(limitReached(counter("min = -2_000_000_001")), "a mistake");
    EXPECT_EQ(limitReached(counter("max = 2_000_000_001")), "a mistake");
}

TEST(WorldLimits, SyntaxMistakesInOneRun) {
    const auto listed = [](std::size_t lines) {
        return std::ranges::count(mistakesIn(repeated("a = \n", lines)), '\n') + 1;
    };
    EXPECT_EQ(listed(50), 50);
    EXPECT_EQ(listed(51), 50);
}

TEST(WorldLimits, Size) {
    std::string text = test::smallWorldText("") + "#";
    text.resize(zuul::detail::world::maxWorldBytes, ' ');
    EXPECT_EQ(limitReached(text), "none");
    EXPECT_EQ(limitReached(text + " "), "maxWorldBytes");
    EXPECT_THROW(World::fromFile("/dev/zero"), zuul::LimitError);
}

TEST(WorldLimits, Nesting) {
    constexpr std::size_t most = zuul::detail::world::maxWorldNesting;
    const auto lists = [](std::size_t depth) { return "a = " + repeated("[", depth) + repeated("]", depth); };
    const auto keys = [](std::size_t parts) { return "a" + repeated(".'a'", parts - 1) + " = 1"; };
    const auto condition = [](const std::string& test) {
        return test::smallWorldText("endings = [{ when = '" + test + "' }]");
    };
    EXPECT_EQ(limitReached(lists(most)), "a mistake");
    EXPECT_EQ(limitReached(lists(most + 1)), "maxWorldNesting");
    EXPECT_EQ(limitReached(keys(most)), "a mistake");
    EXPECT_EQ(limitReached(keys(most + 1)), "maxWorldNesting");
    EXPECT_EQ(limitReached("[a" + repeated(".a", 100'000) + "]"), "maxWorldNesting");
    EXPECT_EQ(limitReached("x = '''a''''\n" + keys(100'000)), "maxWorldNesting");
    EXPECT_EQ(limitReached(condition(repeated("not ", most) + "at hall")), "none");
    EXPECT_EQ(limitReached(condition(repeated("not ", most + 1) + "at hall")), "maxWorldNesting");
    EXPECT_EQ(limitReached(condition(repeated("(", 100'000))), "maxWorldNesting");
}

TEST(WorldLimits, DotsAndBracketsInTextAndCommentsAreNotNesting) {
    const std::string many = repeated(".[", 100);
    EXPECT_EQ(limitReached(test::smallWorldText(fmt::format("intro = \"\\\"{0}\" # {0}\ngoal = '''\n{0}\n'''", many))),
              "none");
}

TEST(WorldLimits, DotsInKeys) {
    const auto dotted = [](std::size_t dots) {
        return repeated("[[a.b.c.d]]\n", dots / 4) + repeated("[[e]]\n", dots % 4);
    };
    EXPECT_EQ(limitReached(dotted(zuul::detail::world::maxKeyDots)), "a mistake");
    EXPECT_EQ(limitReached(dotted(zuul::detail::world::maxKeyDots + 1)), "maxKeyDots");
}

TEST(WorldLimits, Id) {
    const auto named = [](std::size_t size) {
        return "format = 1\nstart = 'a'\nrooms.a.description = 'x'\nid = '" + std::string(size, 'w') + "'";
    };
    EXPECT_EQ(limitReached(named(zuul::detail::world::maxNameBytes)), "none");
    EXPECT_EQ(limitReached(named(zuul::detail::world::maxNameBytes + 1)), "a mistake");
}

} // namespace
