#include "support/worlds.hpp"

#include <gmock/gmock.h>

namespace {

using testing::HasSubstr;

std::vector<zuul::Problem> problemsOf(std::string_view text) {
    try {
        zuul::World::fromText(text, "w.toml");
    } catch (const zuul::WorldError& error) {
        return error.getProblems();
    }
    return {};
}

struct MistakeCase {
    std::string line;
    std::string says;
};

// clang-format off
const std::vector<MistakeCase> mistakeCases{
    {"titel = 'x'", "a world has no key `titel`; did you mean `title`?"},
    {"title = 3", "`title` must be text in quotes, not a whole number"},
    {"settings.max_lift = '3'", "leave out the quotes"},
    {"settings.max_lift = 1.5", "not a decimal number"},
    {"settings.max_lift = -1", "make it from 0 to 2000000000"},
    {"settings.max_lift = 2000000001", "make it from 0 to 2000000000"},
    {"settings.max_load = 'might'", "no counter `might`; add [counters.might]"},
    {"settings.time_limit = 0", "make it from 1 to"},
    {"rooms.well.descripton = 'x'", "did you mean `description`?"},
    {"rooms.well.name = 'x'", "`well` needs `description`"},
    {"rooms.well = 'x'", "`well` must be a table"},
    {"rooms.'a b'.description = 'x'", "cannot be the id of a room"},
    {"rooms.near.description = 'x'", "`near` is a keyword"},
    {"rooms.hall.exits.up = 'yrad'", "no room `yrad`; did you mean `yard`?"},
    {"rooms.hall.exits.up = 'YARD'", "did you mean `yard`?"},
    {"rooms.hall.exits.up = 'key'", "`key` is a thing; name a room here"},
    {"rooms.hall.exits.'?' = 'yard'", "cannot type the exit"},
    {"rooms.yard.exits = { up = 'hall' }", "give each name and key once"},
    {"rooms.hall.exits.up = { to = 'yard', key = 'kye' }", "no thing `kye`; did you mean `key`?"},
    {"rooms.hall.exits.up = { listed = true }", "needs `to` or `say`"},
    {"rooms.hall.exits.up = { to = 'yard', otherwise = 'x' }", "`otherwise` has no meaning here"},
    {"rooms.hall.exits.up = { to = 'yard', visible = 'roll(d6) > 3' }", "only the `when`"},
    {"rooms.hall.dark = 'key near'", "cannot use `near`"},
    {"rooms.hall.transporter = []", "name at least one room"},
    {"things.hall.description = 'x'", "`hall` already names a room"},
    {"things.KEY.description = 'x'", "a player cannot tell"},
    {"things.a = { description = 'x', location = 'palyer' }", "did you mean `player`?"},
    {"things.a = { description = 'x', location = 'key' }", "`key` cannot hold things"},
    {"things.a = { description = 'x', location = 'a', container = true }", "`a` ends up inside itself"},
    {"things.a = { description = 'x', container = true, supporter = true }", "not both"},
    {"things.a = { description = 'x', capacity = 1 }", "add `container = true`"},
    {"things.a = { description = 'x', worn = true, location = 'hall' }", "`worn` has no meaning here"},
    {"things.a = { description = 'x', locked = true, open = true }", "a locked thing is closed"},
    {"things.a = { description = 'x', aliases = ['!'] }", "a player cannot type `!`"},
    {"things.a = { description = 'x', trades = [{ gives = 'key' }] }", "needs `takes`"},
    {"counters.n.start = 1", "`n` needs `max`"},
    {"counters.n = { start = 4, max = 3 }", "starts at 4, above its `max` of 3"},
    {"verbs = { rub = ['wipe'], dry = ['wipe'] }", "`wipe` already means"},
    {"words.grba = ['x']", "did you mean `grab`?"},
    {"messages.no_dor = 'x'", "did you mean `no_door`?"},
    {"messages.no_door = '{thign}'", "did you mean `thing`?"},
    {"messages.no_door = '{'", "a message cannot show"},
    {"intro = \"\\u001b[2J\"", "control character"},
    {"intro = 'a {'", "never closed"},
    {"intro = '{if at hall}x'", "add `{end}`"},
    {"intro = '{end}'", "belongs to no `{if ...}`"},
    {"intro = '{if at hall}{else}{else}{end}'", "belongs to no `{if ...}`"},
    {"intro = '{oli}'", "nothing called `oli` can be shown; did you mean `oil`?"},
    {"rules.on = 'look'", "head each with double brackets"},
    {"rules = [{ say = 'x' }]", "a rule needs `on`, `after`, `enter`, `every_turn` or `at_start`"},
    {"rules = [{ on = 'look', enter = 'hall' }]", "a rule has one of"},
    {"rules = [{ on = [] }]", "name at least one command"},
    {"rules = [{ on = 'tkae key' }]", "no verb `tkae`; did you mean `take`?"},
    {"rules = [{ on = 'north' }]", "did you mean `go north`?"},
    {"rules = [{ on = 'save' }]", "`save` is not a turn"},
    {"rules = [{ on = 'go nroth' }]", "no exit `nroth`; did you mean `north`?"},
    {"rules = [{ on = 'look key' }]", "this verb takes no thing"},
    {"rules = [{ on = 'ask key about life' }]", "no topic `life`"},
    {"rules = [{ on = 'look', id = 'a' }, { on = 'wait', id = 'a' }]", "another rule has the id `a`"},
    {"rules = [{ on = 'look', do = 'st lit' }]", "did you mean `set`?"},
    {"rules = [{ on = 'look', do = 'set oil' }]", "`oil` is a counter, not a flag"},
    {"rules = [{ on = 'look', do = 'add 1.5 to oil' }]", "write a whole number, a counter or `roll(2d6)` there"},
    {"rules = [{ on = 'look', do = 'add 99999999999 to oil' }]", "within 2000000000 of zero"},
    {"rules = [{ on = 'look', do = 'move key' }]", "stops short; go on with `to`"},
    {"rules = [{ on = 'look', do = 'move player to yard' }]", "write `go ROOM`"},
    {"rules = [{ on = 'look', do = 'set a, set b' }]", "a string of its own"},
    {"rules = [{ on = 'look', do = 'open key' }]", "give the thing `openable = true`"},
    {"rules = [{ on = 'look', do = 'clear lit' }]", "the flag `lit` is never set"},
    {"rules = [{ on = 'look', when = 'lti', do = 'set lit' }]", "the flag `lti` is never set; did you mean `lit`?"},
    {"endings = [{ win = true }]", "an ending needs `when`"},
    {"endings = [{ when = '' }]", "stops short"},
    {"endings = [{ when = 'key' }]", "write a test such as `holding key`"},
    {"endings = [{ when = 'holdign key' }]", "did you mean `holding`?"},
    {"endings = [{ when = 'in hall' }]", "write `at ROOM`"},
    {"endings = [{ when = '(at hall' }]", "go on with `)`"},
    {"endings = [{ when = 'at hall at yard' }]", "write `and` or `or` there"},
    {"endings = [{ when = 'score > 3' }]", "cannot test the score"},
    {"endings = [{ when = 'key is lit' }]", "`lit` is out of place"},
    {"endings = [{ when = 'roll(2d) > 3' }]", "`2d` is not a roll"},
    {"endings = [{ when = 'roll(2d6)' }]", "a comparison such as"},
    {"title = The Hall", "key = \"text in quotes\""},
    {"title\u00A0= 'x'", "no-break space"},
    {"title = \"The Hall", "close the quotes"},
    {"title = “The Hall”", "straight quotes"},
    {"title = \"C:\\zuul\"", "write a backslash as"},
    {"rooms.café.description = 'x'", "goes in quotes"},
    {"rooms.пещера.description = 'x'", "goes in quotes"},
    {"title = 'caf\xE9'", "save the file again as UTF-8"},
};
// clang-format on

TEST(WorldMistakes, EachIsReportedOnceWithItsMend) {
    for (const auto& [line, says] : mistakeCases) {
        const std::vector<zuul::Problem> problems =
            problemsOf(test::smallWorldText("things.key.description = 'a key'\ncounters.oil.max = 3\n" + line));
        ASSERT_EQ(problems.size(), 1U) << line << "\n" << (problems.empty() ? "" : problems.back().message);
        EXPECT_THAT(problems[0].message, HasSubstr(says)) << line;
        if (says != "give each name and key once") {
            EXPECT_EQ(problems[0].line, 4) << line;
        }
    }
}

TEST(WorldMistakes, AllComeInOneRunInTheOrderOfTheirLines) {
    try {
        zuul::World::fromText(
            "format = 1\nid = 'w'\nstart = 'wel'\n[[rules]]\non = 'rnu lamp'\ndo = [\n'remove lmap',\n]\n"
            "[rooms.well]\ndescription = 'x'\n[things.lamp]\ndescription = 'y'\nwieght = 2\n",
            "w.toml");
        FAIL();
    } catch (const zuul::WorldError& error) {
        EXPECT_STREQ(error.what(), "w.toml:3: no room `wel`; did you mean `well`?\n"
                                   "w.toml:5: no verb `rnu`; did you mean `run`?\n"
                                   "w.toml:7: no thing `lmap`; did you mean `lamp`?\n"
                                   "w.toml:13: a thing has no key `wieght`; did you mean `weight`?");
    }
}

TEST(WorldMistakes, SeveralMistakesOfSyntaxComeInOneRun) {
    const auto problems = problemsOf("format = 1\nid = shed\nstart = 'a'\n[rooms.a b]\nname = 'x\ndescription = 'y'\n");
    ASSERT_EQ(problems.size(), 3U);
    EXPECT_EQ((std::vector{problems[0].line, problems[1].line, problems[2].line}), (std::vector{2, 4, 5}));
}

TEST(WorldMistakes, AnEmptyFileIsToldWhatItNeeds) {
    EXPECT_EQ(problemsOf("").size(), 3U);
}

TEST(WorldMistakes, ANewerFormatIsTheOnlyThingReported) {
    const auto problems = problemsOf("format = 2\nweather = true\n");
    ASSERT_EQ(problems.size(), 1U);
    EXPECT_THAT(problems[0].message, HasSubstr("newer release"));
}

TEST(WorldMistakes, AFloodOfThemIsCounted) {
    std::string more;
    for (int index = 0; index < 1500; ++index) {
        more += fmt::format("rooms.hall.exits.e{0} = 'gone{0}'\n", index);
    }
    const auto problems = problemsOf(test::smallWorldText(more));
    ASSERT_EQ(problems.size(), 1001U);
    EXPECT_THAT(problems.back().message, HasSubstr("500 more"));
}

} // namespace
