// Uses every public name of libzuul 1.1. Later releases may add to this file, but must pass it as it stands.
#include "expect.hpp"

#include <zuul/check.hpp>
#include <zuul/error.hpp>
#include <zuul/game.hpp>
#include <zuul/import.hpp>
#include <zuul/map.hpp>
#include <zuul/parser.hpp>
#include <zuul/room.hpp>
#include <zuul/thing.hpp>
#include <zuul/view.hpp>
#include <zuul/world.hpp>

#include <sstream>

namespace {

zuul::World buildWorld() {
    zuul::Thing coin("penny", "a penny", 2);
    coin.setName("coin");
    coin.setDescription("a coin");
    coin.setWeight(1);
    EXPECT(coin.getName() == "coin" && coin.getDescription() == "a coin" && coin.getWeight() == 1);

    zuul::Room yard("yard", "You are in a yard");
    yard.setExit("down", "well");
    yard.setThing({"straw", "some straw"});
    yard.removeThing();
    yard.setThing(coin);
    EXPECT(*yard.getThing() == coin && yard.getThings().size() == 1 && yard.getName() == "yard");
    EXPECT(*yard.getExit("down") == zuul::Exit{.direction = "down", .to = "well"} && yard.getExits().size() == 1);
    EXPECT(yard.getLongDescription().starts_with(yard.getDescription()));

    return zuul::World(zuul::WorldPlan{.id = "wish",
                                       .title = "A Wish",
                                       .intro = "Make one.",
                                       .start = "yard",
                                       .rooms = {yard, {"well", "You are in a well"}},
                                       .carried = {{"hat", "a hat"}},
                                       .toml = "[[endings]]\nwhen = 'at well and holding coin'\nwin = true\n"});
}

void useWorlds(const zuul::World& world) {
    EXPECT(world.getId() == "wish" && world.getTitle() == "A Wish");
    EXPECT(zuul::World::getBundledNames().size() >= 3 && zuul::World::bundled("cloak").getId() == "cloak");
    EXPECT(!zuul::World::fromText(zuul::World::getStarterText()).getId().empty());
    thrownBy<zuul::Error>([] { return zuul::World::fromFile("no-such-world.toml"); });
    const zuul::Problem problem =
        thrownBy<zuul::WorldError>([] { return zuul::World::fromText("\n=", "bad"); }).getProblems().at(0);
    EXPECT(problem.line == 2 && !problem.message.empty());
    EXPECT(thrownBy<zuul::LimitError>([] {
               return zuul::World::fromText("a = " + std::string(100'000, '['));
           }).getLimit() == "maxWorldNesting");
}

void useParsers(const zuul::World& world) {
    EXPECT(zuul::CommandWords().isCommand("go") && !zuul::CommandWords(world).isCommand("xyzzy"));
    EXPECT(zuul::Parser().getCommandList() == zuul::CommandWords().getCommandList());
    const zuul::Command command = zuul::Parser(world).parse("take coin").at(0);
    EXPECT(command.verb == "grab" && command.words.at(0) == "coin");
}

void useGames(const zuul::World& world) {
    const zuul::HintSource hints = [](const zuul::Game& game, int timesAsked) {
        return game.getWorld().getId() + std::to_string(timesAsked);
    };
    zuul::Game game(world, zuul::GameOptions{.seed = 1, .saveFolder = {}, .hints = hints});
    const zuul::Reply opening = game.getOpening();
    const zuul::Highlight exits = opening.highlights.at(0);
    EXPECT(exits.kind == zuul::Highlight::Kind::Exits &&
           opening.text.substr(exits.offset, exits.size) == "Exits: down");
    EXPECT(exits.kind != zuul::Highlight::Kind::Title && exits.kind != zuul::Highlight::Kind::Aside &&
           exits.kind != zuul::Highlight::Kind::Ending);
    EXPECT(game.getPrompt() == "> " && game.execute("hint").text.starts_with("wish0") &&
           game.complete("take coi").at(0) == "coin");

    const std::string saved = game.save();
    game.saveAs("start");
    EXPECT(game.execute("take coin").status == zuul::Status::Playing && game.getTurns() == 1 && game.getScore() == 0);
    EXPECT(game.getInventory().size() == 2 && game.getCurrentRoom().getThing() == nullptr);
    zuul::Game copy = game;
    EXPECT(copy.execute("down").status == zuul::Status::Won && game.getStatus() != zuul::Status::Lost);
    copy.restore(saved);
    game.restoreFrom("start");
    EXPECT(copy.getCurrentRoom() == game.getCurrentRoom());
    thrownBy<zuul::SaveError>([&] { game.restore("not a save"); });

    std::istringstream in("quit\n");
    std::ostringstream out;
    EXPECT(zuul::Game().play(in, out) == zuul::Status::Quit);
    EXPECT(static_cast<zuul::Status (zuul::Game::*)()>(&zuul::Game::play));
}

void useChecker(const zuul::World& world) {
    const zuul::CheckOptions options{
        .maxStates = 10'000,
        .timeout = std::chrono::minutes(5),
        .progress = [](const zuul::CheckProgress& progress) { return !progress.task.empty() || progress.states == 0; },
        .findShortest = true,
        .seed = {}};
    const zuul::CheckReport report = zuul::check(world, options);
    EXPECT(report.deadEnds == zuul::DeadEnds::Found && report.deadEndPath.commands.size() == 1 &&
           !report.deadEndNotes.empty());
    EXPECT(report.warnings.empty() && report.states > 0 && report.solution.verdict == zuul::Verdict::Winnable);
    EXPECT(zuul::DeadEnds::None != zuul::DeadEnds::Unknown && zuul::Verdict::Unwinnable != zuul::Verdict::Unknown);

    const zuul::Solution solution = zuul::solve(world);
    const zuul::Route& route = solution.walkthrough;
    EXPECT(solution.shortest && solution.notes.empty() && route.commands.size() == 2 && route.luckySteps.empty() &&
           !route.seed);
    EXPECT(!zuul::Game(world, {.hints = zuul::makeHintSource()}).execute("hint").text.empty());
    EXPECT(zuul::drawMap(world) == zuul::drawMap(world, zuul::MapOptions{.format = zuul::MapFormat::Dot}));
    EXPECT(zuul::drawMap(world) != zuul::drawMap(world, {.format = zuul::MapFormat::Mermaid}));
}

void useImporter() {
    const zuul::ImportedGame game = zuul::importGameText(
        R"(0 -1 0 1 0 5 0 0 3 -1 1 0  100 0 0 0 0 0 213 0  "AUT" "ANY" "GO" "NORTH"  0 0 0 0 0 0 "pit"  "" "Out!")",
        "pit", zuul::ImportOptions{.wins = {"out"}});
    EXPECT(game.hasWin && game.gameOverTexts.empty() && zuul::World::fromText(game.toml).getId() == "pit");
    static_cast<void>(&zuul::importGameFile);
}

zuul::World buildHostedWorld() {
    using Plan = zuul::WorldPlan;
    zuul::Room shop("shop", "You are in a shop");
    shop.setExit("north", "vault");
    shop.setThing({"key", "a key"});
    const Plan::Rule ring{.on = {"ring"},
                          .after = {},
                          .enter = {},
                          .everyTurn = false,
                          .atStart = false,
                          .when = "paid",
                          .effects = {"score 5"},
                          .say = "Ding.",
                          .once = true,
                          .fails = false};
    return zuul::World(Plan{
        .id = "shop",
        .rooms = {shop, {"vault", "You are in a vault"}},
        .verbs = {Plan::Verb{.name = "pay", .words = {"settle"}}, {.name = "ring"}},
        .counters = {Plan::Counter{.name = "coins", .max = 9, .min = 0, .start = 3}},
        .locks = {Plan::Lock{.room = "shop", .direction = "north", .key = "key", .when = "paid", .otherwise = "Pay."}},
        .rules = {ring},
        .endings = {Plan::Ending{.when = "at vault", .win = true, .say = "Rich."}},
        .hostSets = {"paid", "coins"}});
}

void useViews(const zuul::World& world) {
    using Item = zuul::View::Item;
    const zuul::View view = zuul::Game(world).getView();
    EXPECT(view.room == "shop" && view.title.empty() && view.description == "You are in a shop" && !view.isDark);
    const zuul::View::Way& way = view.exits.at(0);
    EXPECT(way.word == "north" && way.to.empty() && way.door.empty() && way.isLocked);
    const Item& key = view.things.at(0);
    EXPECT(key.id == "key" && key.description == "a key" && key.contents.empty() && !key.isScenery && !key.isCharacter);
    EXPECT(key.place == Item::Place::Room && key.opening == Item::Opening::None);
    EXPECT(key.place != Item::Place::Held && key.place != Item::Place::Worn && key.place != Item::Place::InOrOnThing);
    EXPECT(key.opening != Item::Opening::Open && key.opening != Item::Opening::Closed &&
           key.opening != Item::Opening::Locked);
    const zuul::View::Choice& choice = view.choices.at(0);
    EXPECT(choice.command == "go north" && choice.verb == "go" && choice.objects.at(0) == "north");
}

void useHosting(const zuul::World& world) {
    using Kind = zuul::Event::Kind;
    using Outcome = zuul::Reply::Outcome;
    const zuul::VerbHandler pay = [](zuul::Game& game, const std::vector<std::string>& /*objects*/) {
        game.setCounter("coins", game.getCounter("coins") - 1);
        game.setFlag("paid", true);
        return "Paid.";
    };
    zuul::Game game(world, {.verbs = {{"pay", pay}}});
    EXPECT(game.execute("north").outcome == Outcome::Refused && game.execute("qqq").outcome == Outcome::NotUnderstood);
    EXPECT(game.execute("examine").outcome == Outcome::Asked);
    const zuul::Reply reply = game.execute("take key. settle. ring");
    EXPECT(reply.outcome == Outcome::Done && reply.turns == 3 && game.getFlag("paid") && game.getCounter("coins") == 2);
    EXPECT(reply.events.at(0) == zuul::Event{.kind = Kind::Took, .id = "key", .points = 0});
    EXPECT(reply.events.at(1).kind == Kind::Scored && reply.events.at(1).points == 5);
    EXPECT(game.execute("drop key").events.at(0).kind == Kind::Released);
    EXPECT(game.execute("undo").events.at(0).kind == Kind::Restored);
    EXPECT(game.execute("north").events == std::vector<zuul::Event>{{Kind::Moved, "vault"}, {Kind::Ended}});
}

} // namespace

int main() {
    const zuul::World world = buildWorld();
    useWorlds(world);
    useParsers(world);
    useGames(world);
    useChecker(world);
    useImporter();
    useViews(buildHostedWorld());
    useHosting(buildHostedWorld());
}
