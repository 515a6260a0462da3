// Loads [rooms] and their exits.
#include "load/passes.hpp"

#include "support/utf8.hpp"

namespace zuul::detail::load {
namespace {

constexpr auto roomKeys = std::to_array<std::string_view>(
    {"description", "name", "aliases", "exits", "scenery", "dark", "dark_description", "capacity", "transporter"});
constexpr auto exitKeys =
    std::to_array<std::string_view>({"to", "key", "door", "when", "otherwise", "say", "visible", "listed"});

void loadExitTable(Loader& loader, const Node& node, RoomId from, ExitModel& exit) {
    const Fields fields(loader, node, "an exit", exitKeys);
    fields.require({"to", "say"}, "to = \"hall\"");
    for (const std::string_view key : {"key", "door", "when"}) {
        fields.allowOnly(key, fields.has("to"), "give the exit a `to`");
    }
    fields.allowOnly("otherwise", fields.has("when"), "it is said when the exit's `when` fails, so add that");
    exit.to = fields.id("to", Name::Kind::Room);
    exit.visible = fields.condition("visible", Allowed::Perception);
    exit.listed = fields.boolean("listed", fields.has("to"));
    exit.when = fields.condition("when", Allowed::Rolls);
    exit.otherwise = fields.text("otherwise");
    exit.say = fields.text("say");
    exit.door = fields.id("door", Name::Kind::Thing);
    exit.key = fields.id("key", Name::Kind::Thing);
    if (exit.key != none) {
        exit.lock = loader.addVariable({.kind = Variable::Kind::ExitLock,
                                        .name = loader.model.rooms[from].id + "." + keyOf(node.key),
                                        .owner = from,
                                        .start = 1,
                                        .line = node.line});
    }
}

void loadExits(Loader& loader, const Fields& fields, RoomId from) {
    std::unordered_set<ExitWordId> words;
    for (const Node& node : fields.children("exits")) {
        ExitModel exit{.word = loader.exitWord(node.key), .line = node.line};
        if (splitWords(node.key).empty() || support::printable(node.key) != node.key) {
            loader.report(node.line,
                          fmt::format("a player cannot type the exit {}; use letters or digits", quote(node.key)));
        } else if (!words.insert(exit.word).second) {
            loader.report(node.line, fmt::format("a player cannot tell {} from another exit of this room; rename one",
                                                 quote(node.key)));
        }
        if (node.kind == Node::Kind::Table) {
            loadExitTable(loader, node, from, exit);
        } else if (expect(loader, node, Node::Kind::String)) {
            exit.to = loader.resolve(node.text, Name::Kind::Room, node.line);
        }
        loader.model.rooms[from].exits.push_back(std::move(exit));
    }
}

} // namespace

std::vector<Fields> declareRooms(Loader& loader, const Fields& world) {
    std::vector<Fields> rooms;
    for (const Node& node : world.children("rooms")) {
        loader.declare(node.key, Name::Kind::Room, static_cast<RoomId>(rooms.size()), node.line);
        loader.model.rooms.push_back({.id = node.key, .line = node.line});
        rooms.emplace_back(loader, node, "a room", roomKeys);
    }
    return rooms;
}

void loadRooms(Loader& loader, const std::vector<Fields>& rooms, Value capacity) {
    for (RoomId id = 0; id < rooms.size(); ++id) {
        const Fields& fields = rooms[id];
        RoomModel& room = loader.model.rooms[id];
        fields.require({"description"}, "description = \"You are in a hall\"");
        fields.allowOnly("dark_description", fields.has("dark"), "add `dark = true`");
        room.name = fields.string("name");
        room.aliases = fields.phrases("aliases");
        room.description = fields.text("description");
        room.darkDescription = fields.text("dark_description");
        room.dark = fields.condition("dark", Allowed::State, Condition::never());
        room.capacity = fields.integer("capacity", capacity);
        room.transports = fields.has("transporter");
        loadExits(loader, fields, id);
    }
}

} // namespace zuul::detail::load
