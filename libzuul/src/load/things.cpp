// Loads [things] and the scenery of rooms, and works out where each thing starts.
#include "load/passes.hpp"

#include "support/strings.hpp"

namespace zuul::detail::load {
namespace {

constexpr auto thingKeys = std::to_array<std::string_view>({
    "description", "name",     "aliases",  "definite", "plural",  "examine",    "presence",  "location",  "weight",
    "fixed",       "scenery",  "refusal",  "wearable", "worn",    "light",      "beamer",    "container", "supporter",
    "capacity",    "accepts",  "openable", "open",     "locked",  "key",        "character", "talk",      "topics",
    "trades",      "unwanted", "wanders",  "patrols",  "follows", "moves_when", "arrives",   "leaves",
});

ThingId addThing(Loader& loader, ThingModel thing, Place start) {
    const auto id = static_cast<ThingId>(loader.model.things.size());
    loader.addVariable(
        {.kind = Variable::Kind::Location, .name = thing.id, .owner = id, .start = start, .line = thing.line});
    loader.model.things.push_back(std::move(thing));
    return id;
}

/// Adds the thing for an entry such as `scenery."pillar, column" = "..."`. No rule can name it.
void declareScenery(Loader& loader, const Node& node, RoomId room) {
    ThingModel thing{.fixed = true, .scenery = true, .line = node.line};
    for (const std::string_view phrase : support::split(node.key, ',')) {
        const Node alias{.kind = Node::Kind::String,
                         .key = "scenery",
                         .line = node.line,
                         .text = std::string(support::trim(phrase))};
        std::ranges::copy(readPhrases(loader, alias), std::back_inserter(thing.aliases));
    }
    thing.name = thing.aliases.empty() ? "" : thing.aliases.front();
    thing.plural = thing.name.ends_with('s') && !thing.name.ends_with("ss") && !thing.name.ends_with("us") &&
                   thing.name.find(" of ") == std::string::npos;
    thing.id = loader.model.rooms[room].id + "." + keyOf(thing.name);
    addThing(loader, std::move(thing), inRoom(room));
}

std::unordered_set<std::string> findDoors(const std::vector<Fields>& rooms) {
    std::unordered_set<std::string> doors;
    for (const Fields& room : rooms) {
        for (const Node& exit : room.children("exits")) {
            if (const Node* door = exit.find("door")) {
                doors.insert(door->text);
            }
        }
    }
    return doors;
}

/// Reads the properties that must be known before conditions and effects are parsed, and adds the thing's variables.
void declareProperties(Loader& loader, const Fields& fields, ThingId id, bool isDoor) {
    ThingModel& thing = loader.model.things[id];
    const auto addVariable = [&](Variable::Kind kind, Value max, bool start) {
        return loader.addVariable({kind, thing.id, id, 0, max, start ? 1 : 0, thing.line});
    };
    const Node* location = fields.find("location");
    const bool isShared = isDoor || (location != nullptr && location->children.size() > 1);
    thing.scenery = fields.boolean("scenery");
    thing.character = fields.boolean("character", fields.has("talk") || fields.has("topics") || fields.has("trades"));
    thing.fixed = fields.boolean("fixed", thing.scenery || thing.character || isShared);
    fields.allowOnly("fixed", thing.fixed || !(thing.scenery || isShared),
                     "scenery, doors and things in several rooms are always fixed");
    thing.wearable = fields.boolean("wearable", fields.boolean("worn"));
    thing.container = fields.boolean("container");
    thing.supporter = fields.boolean("supporter");
    fields.allowOnly("supporter", !(thing.container && thing.supporter),
                     "make it a container or a supporter, not both");
    thing.holdsThings = thing.container || thing.supporter || thing.character;

    const bool hasLock = fields.has("key") || fields.has("locked");
    const bool isOpen = fields.boolean("open");
    const bool isLocked = fields.boolean("locked", hasLock && !isOpen);
    fields.allowOnly("open", !(isOpen && isLocked), "a locked thing is closed");
    if (fields.boolean("openable", isDoor || hasLock || fields.has("open"))) {
        thing.open = addVariable(Variable::Kind::Open, 1, isOpen);
    }
    if (hasLock) {
        thing.locked = addVariable(Variable::Kind::Locked, 1, isLocked);
    }
    if (fields.boolean("beamer")) {
        thing.charge = addVariable(Variable::Kind::Charge, static_cast<Value>(loader.model.rooms.size()), false);
    }
}

/// Reports things whose ids fold to the same key.
void reportLookalikes(Loader& loader) {
    std::unordered_map<std::string, const ThingModel*> byKey;
    for (const ThingModel& thing : loader.model.things) {
        const auto [old, isNew] = byKey.emplace(keyOf(thing.id), &thing);
        if (!isNew && !old->first.empty() && (old->second->id != thing.id || loader.find(thing.id) == nullptr)) {
            loader.report(thing.line, fmt::format("a player cannot tell {} from {}; rename one", quote(thing.id),
                                                  quote(old->second->id)));
        }
    }
}

/// Makes a fixed thing present in a room. Its first room becomes its location; the others list it as shared.
void share(Model& model, ThingId thing, RoomId room) {
    Value& start = model.variables[locationVar(thing)].start;
    std::vector<ThingId>& shared = model.rooms[room].shared;
    if (start == nowhere) {
        start = inRoom(room);
    } else if (start != inRoom(room) && !world::contains(shared, thing)) {
        shared.push_back(thing);
    }
}

void loadLocation(Loader& loader, const Fields& fields, ThingId id) {
    const Node* location = fields.find("location");
    Place place = nowhere;
    if (location != nullptr && location->kind == Node::Kind::List) {
        for (const RoomId room : fields.ids("location", Name::Kind::Room)) {
            share(loader.model, id, room);
        }
        place = loader.model.startPlace(id);
    } else if (location != nullptr && expect(loader, *location, Node::Kind::String)) {
        place = loader.resolvePlace(location->text, location->line).value_or(nowhere);
    }
    if (fields.boolean("worn")) {
        fields.allowOnly("worn", location == nullptr || place == inHand, "what is worn has `location = \"player\"`");
        fields.allowOnly("worn", loader.model.things[id].wearable, "the thing is not `wearable`");
        place = worn;
    }
    loader.model.variables[locationVar(id)].start = place;
}

void loadThing(Loader& loader, const Fields& fields, ThingId id) {
    ThingModel& thing = loader.model.things[id];
    if (!thing.scenery) {
        fields.require({"description"}, "description = \"a brass lamp\"");
    }
    for (const std::string_view key : {"capacity", "accepts"}) {
        fields.allowOnly(key, thing.container || thing.supporter, "add `container = true` or `supporter = true`");
    }
    thing.name = fields.string("name");
    thing.aliases = fields.phrases("aliases");
    thing.description = fields.text("description");
    thing.definite = fields.string("definite");
    thing.plural = fields.boolean("plural");
    thing.examine = fields.text("examine");
    thing.presence = fields.text("presence");
    thing.refusal = fields.text("refusal");
    thing.arrives = fields.text("arrives");
    thing.leaves = fields.text("leaves");
    thing.weight = fields.integer("weight", 1);
    thing.capacity = fields.integer("capacity", unlimited);
    thing.accepts = fields.ids("accepts", Name::Kind::Thing);
    thing.key = fields.id("key", Name::Kind::Thing);
    thing.light = fields.condition("light", Allowed::State, Condition::never());
    if (thing.light.kind != Condition::Kind::Never) {
        loader.model.lights.push_back(id);
    }
    for (const Node& topic : fields.children("topics")) {
        if (topic.key != "*") {
            loader.topic(topic.key);
        }
    }
    loadLocation(loader, fields, id);
}

void placeDoors(Loader& loader) {
    Model& model = loader.model;
    for (RoomId room = 0; room < model.rooms.size(); ++room) {
        for (const ExitModel& exit : model.rooms[room].exits) {
            if (exit.door == none) {
                continue;
            }
            if (const Place start = model.startPlace(exit.door); start != nowhere && !isRoom(start)) {
                loader.report(model.things[exit.door].line,
                              fmt::format("{} is a door, so it stands in its rooms; leave out its `location`",
                                          quote(model.things[exit.door].id)));
            }
            share(model, exit.door, room);
        }
    }
}

} // namespace

std::vector<Fields> declareThings(Loader& loader, const Fields& world, const std::vector<Fields>& rooms) {
    std::vector<Fields> things;
    for (const Node& node : world.children("things")) {
        loader.declare(node.key, Name::Kind::Thing, addThing(loader, {.id = node.key, .line = node.line}, nowhere),
                       node.line);
        things.emplace_back(loader, node, "a thing", thingKeys);
    }
    for (RoomId room = 0; room < rooms.size(); ++room) {
        for (const Node& node : rooms[room].children("scenery")) {
            declareScenery(loader, node, room);
        }
    }
    Model& model = loader.model;
    const std::unordered_set<std::string> doors = findDoors(rooms);
    Place lowest = nowhere;
    for (ThingId id = 0; id < things.size(); ++id) {
        declareProperties(loader, things[id], id, doors.contains(model.things[id].id));
        lowest = model.things[id].holdsThings ? inThing(id) : lowest;
    }
    for (ThingId id = 0; id < model.things.size(); ++id) {
        model.variables[locationVar(id)].min = lowest;
        model.variables[locationVar(id)].max = inRoom(static_cast<RoomId>(rooms.size())) - 1;
    }
    reportLookalikes(loader);
    return things;
}

void loadThings(Loader& loader, const std::vector<Fields>& rooms, const std::vector<Fields>& things) {
    ThingId id = 0;
    for (const Fields& fields : things) {
        loadThing(loader, fields, id++);
    }
    for (const Fields& room : rooms) {
        for (const Node& node : room.children("scenery")) {
            loader.model.things[id++].examine = readText(loader, node);
        }
    }
    placeDoors(loader);
    const Model& model = loader.model;
    for (const ThingId loop :
         world::findCycles(model.things.size(), [&](ThingId thing) { return model.startPlace(thing); })) {
        loader.report(model.things[loop].line,
                      fmt::format("{} ends up inside itself; change its `location`", quote(model.things[loop].id)));
    }
}

} // namespace zuul::detail::load
