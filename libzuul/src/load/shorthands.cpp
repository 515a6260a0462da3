// Shorthands are syntactic sugar: talk, trades, wandering, transporters and the time limit. This file compiles them to
// plain rules, so that neither play::step() nor the checker needs to know of them.
#include "load/passes.hpp"

namespace zuul::detail::load {
namespace {

constexpr std::string_view clockName = "time_left";
constexpr auto tradeKeys = std::to_array<std::string_view>({"takes", "gives", "when", "do", "say", "then"});
constexpr auto replyKeys = std::to_array<std::string_view>({"when", "do", "say", "then", "once"});

void generate(Loader& loader, Trigger trigger, int line, Condition when, std::vector<Effect> effects) {
    loader.model.rules.push_back(
        {.trigger = trigger, .when = std::move(when), .effects = std::move(effects), .generated = true, .line = line});
}

Condition both(Condition first, Condition second) {
    return {.kind = Condition::Kind::And, .parts = {std::move(first), std::move(second)}};
}

std::vector<Place> placesOf(const std::vector<RoomId>& rooms) {
    std::vector<Place> places;
    std::ranges::transform(rooms, std::back_inserter(places), inRoom);
    return places;
}

Condition isInAny(ThingId thing, std::vector<Place> places) {
    world::sortUnique(places);
    Condition any{.kind = Condition::Kind::Or};
    for (const Place place : places) {
        any.parts.push_back(Condition::equals(locationVar(thing), place));
    }
    return any;
}

Effect walkTo(ThingId thing, std::vector<Place> places) {
    return {.kind = Effect::Kind::Move, .subject = thing, .places = std::move(places), .announced = true};
}

/// One rule advances the counter `stop` and sets the flag `due`, so that `moves_when` is tested only once a turn. A
/// second wraps the counter round, and one more for each stop moves the thing there and clears the flag.
void expandPatrol(Loader& loader, ThingId id, const std::vector<Place>& route, const Condition& mayMove, int line) {
    const auto stops = static_cast<Value>(route.size());
    const auto first = std::ranges::find(route, loader.model.startPlace(id));
    const VarId stop = loader.addVariable({.kind = Variable::Kind::Counter,
                                           .name = loader.model.things[id].id + ".stop",
                                           .max = stops,
                                           .start = static_cast<Value>(first - route.begin()) % stops,
                                           .line = line});
    const VarId due = loader.addVariable({.name = loader.model.things[id].id + ".due", .line = line});
    generate(loader, Trigger::EveryTurn, line, both(isInAny(id, route), mayMove),
             {{Effect::Kind::Add, stop, 1}, {Effect::Kind::Set, due, 1}});
    generate(loader, Trigger::EveryTurn, line, Condition::equals(stop, stops), {{Effect::Kind::Set, stop, 0}});
    for (Value index = 0; index < stops; ++index) {
        generate(loader, Trigger::EveryTurn, line, both(Condition::equals(due, 1), Condition::equals(stop, index)),
                 {walkTo(id, {route[static_cast<std::size_t>(index)]}), {Effect::Kind::Set, due, 0}});
    }
}

void expandMovement(Loader& loader, const Fields& fields, ThingId id) {
    fields.allowOnly("patrols", !fields.has("wanders"), "a thing wanders or patrols, not both");
    fields.allowOnly("moves_when", fields.has("wanders") || fields.has("patrols"),
                     "it goes with `wanders` or `patrols`");
    const Condition mayMove = fields.condition("moves_when", Allowed::Rolls);
    if (const std::vector<Place> rooms = placesOf(fields.ids("wanders", Name::Kind::Room)); !rooms.empty()) {
        generate(loader, Trigger::EveryTurn, fields.lineOf("wanders"), both(isInAny(id, rooms), mayMove),
                 {walkTo(id, rooms)});
    }
    if (const std::vector<Place> route = placesOf(fields.ids("patrols", Name::Kind::Room)); !route.empty()) {
        expandPatrol(loader, id, route, mayMove, fields.lineOf("patrols"));
    }
    if (fields.has("follows")) {
        const Condition isInARoom{Condition::Kind::Compare, world::Comparison::Greater, locationVar(id), worn};
        generate(loader, Trigger::Enter, fields.lineOf("follows"),
                 both(isInARoom, fields.condition("follows", Allowed::Rolls)),
                 {{.kind = Effect::Kind::MoveHere, .subject = id, .announced = true}});
    }
}

/// A reply is a text, or a table that may also test and change things, or a list of those, tried in order.
void expandReply(Loader& loader, const Node& node, const Pattern& pattern, const std::string& trigger) {
    for (const Node& reply : node.items()) {
        Rule rule{.patterns = {pattern}, .line = reply.line};
        if (reply.kind == Node::Kind::Table) {
            addRule(loader, Fields(loader, reply, "a reply", replyKeys), std::move(rule), trigger);
        } else {
            rule.say = readText(loader, reply);
            loader.model.rules.push_back(std::move(rule));
        }
    }
}

void expandTrade(Loader& loader, const Node& node, ThingId trader) {
    const Fields fields(loader, node, "a trade", tradeKeys);
    fields.require({"takes"}, "takes = \"coin\"");
    const ThingId taken = fields.id("takes", Name::Kind::Thing);
    Rule rule{.patterns = {{verbId(BuiltIn::Give), taken, trader}},
              .when = isInAny(taken, {inHand, worn}),
              .effects = {{.kind = Effect::Kind::Move, .subject = taken, .places = {inThing(trader)}}},
              .say = {{{.literal = loader.messages[Message("traded").index()]}}}};
    for (const ThingId given : fields.ids("gives", Name::Kind::Thing)) {
        rule.effects.push_back({.kind = Effect::Kind::Move, .subject = given, .places = {inHand}});
    }
    addRule(loader, fields, std::move(rule),
            fmt::format("trade {} {};", loader.model.things[trader].id, fields.string("takes")));
}

void expandCharacter(Loader& loader, const Fields& fields, ThingId id) {
    const std::string& name = loader.model.things[id].id;
    for (const std::string_view key : {"talk", "topics", "trades", "unwanted"}) {
        fields.allowOnly(key, loader.model.things[id].character, "it is for a character");
    }
    if (const Node* talk = fields.find("talk")) {
        expandReply(loader, *talk, {verbId(BuiltIn::Talk), id}, fmt::format("talk {};", name));
    }
    for (const Node& topic : fields.children("topics")) {
        if (topic.key != "*") {
            expandReply(loader, topic, {verbId(BuiltIn::Ask), id, loader.topic(topic.key)},
                        fmt::format("ask {} {};", name, topic.key));
        }
    }
    if (const Node* others = fields.has("topics") ? fields.find("topics")->find("*") : nullptr) {
        expandReply(loader, *others, {verbId(BuiltIn::Ask), id}, fmt::format("ask {} *;", name));
    }
    for (const Node& trade : fields.children("trades", Node::Kind::List)) {
        expandTrade(loader, trade, id);
    }
    loader.model.things[id].unwanted = fields.text("unwanted");
}

/// The time limit's counter, or null. An author's counter of the same name differs in having a line number.
const Variable* findClock(Loader& loader) {
    const Name* clock = loader.find(clockName);
    const bool isOurs = clock != nullptr && clock->kind == Name::Kind::Counter && clock->line == 0;
    return isOurs ? &loader.model.variables[clock->id] : nullptr;
}

} // namespace

void declareTimeLimit(Loader& loader, const Fields& settings) {
    if (settings.has("time_limit")) {
        const Value turns = settings.integer("time_limit", 1, 1);
        const VarId clock = loader.addVariable(
            {Variable::Kind::Counter, std::string(clockName), none, 0, turns, turns, settings.lineOf("time_limit")});
        loader.declare(std::string(clockName), Name::Kind::Counter, clock, 0);
    }
}

void expandEarlyShorthands(Loader& loader, const std::vector<Fields>& things) {
    if (const Variable* clock = findClock(loader)) {
        generate(loader, Trigger::EveryTurn, clock->line, {}, {{Effect::Kind::Add, loader.find(clockName)->id, -1}});
    }
    for (ThingId id = 0; id < things.size(); ++id) {
        expandMovement(loader, things[id], id);
    }
}

void expandLateShorthands(Loader& loader, const std::vector<Fields>& rooms, const std::vector<Fields>& things) {
    for (ThingId id = 0; id < things.size(); ++id) {
        expandCharacter(loader, things[id], id);
    }
    for (RoomId id = 0; id < rooms.size(); ++id) {
        if (const std::vector<Place> ends = placesOf(rooms[id].ids("transporter", Name::Kind::Room)); !ends.empty()) {
            generate(loader, Trigger::Enter, rooms[id].lineOf("transporter"), {},
                     {{.kind = Effect::Kind::Go, .places = ends}});
            loader.model.rules.back().rooms = {id};
        }
    }
    if (const Variable* clock = findClock(loader)) {
        loader.model.endings.push_back({.when = Condition::equals(loader.find(clockName)->id, 0),
                                        .say = {{{.literal = loader.messages[Message("time_up").index()]}}},
                                        .generated = true,
                                        .name = std::string(clockName),
                                        .line = clock->line});
    }
}

} // namespace zuul::detail::load
