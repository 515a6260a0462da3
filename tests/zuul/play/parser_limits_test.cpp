#include "support/worlds.hpp"

#include <gmock/gmock.h>

namespace {

using testing::HasSubstr, testing::Not;

TEST(ParserLimits, WordsOfAVerbInARule) {
    const auto worldWith = [](std::string_view phrase) {
        return fmt::format("verbs.chant = ['{0}']\nrules = [{{ on = '{0}', say = 'It works.' }}]", phrase);
    };
    constexpr std::string_view eight = "fee fie foe fum hocus pocus abra cadabra";
    EXPECT_THAT(test::smallGame(worldWith(eight)).execute(eight).text, HasSubstr("It works."));
    EXPECT_THROW(test::smallGame(worldWith(std::string(eight) + " presto")), zuul::WorldError);
}

TEST(ParserLimits, TyposInOneCommand) {
    const auto replyTo = [](std::string_view line) {
        return test::smallGame("things.lantern = { name = 'tarnished copper lantern', description = 'a lantern', "
                               "examine = 'It is dented.', location = 'hall' }")
            .execute(line)
            .text;
    };
    EXPECT_THAT(replyTo("examine tarnishde coppre lanterm"), HasSubstr("examine tarnished copper lantern"));
    EXPECT_THAT(replyTo("exmaine tarnishde coppre lanterm"), Not(HasSubstr("copper lantern")));
}

TEST(ParserLimits, RoomsOfferedByGoTo) {
    const auto questionAmong = [](int cells) {
        std::string more;
        for (int cell = 1; cell <= cells; ++cell) {
            more += fmt::format("rooms.hall.exits.door{0} = 'c{0}'\n"
                                "rooms.c{0} = {{ name = 'Cell {0}x', description = 'A cell', exits.out = 'hall' }}\n",
                                cell);
        }
        zuul::Game game = test::smallGame(more);
        for (int cell = 1; cell <= cells; ++cell) {
            game.execute(fmt::format("go door{}. go out", cell));
        }
        return game.execute("go to cell").text;
    };
    EXPECT_THAT(questionAmong(10), HasSubstr("or Cell 10x?"));
    EXPECT_THAT(questionAmong(11), HasSubstr("or Cell 10x?"));
}

} // namespace
