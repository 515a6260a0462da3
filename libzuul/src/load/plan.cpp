// Turns a WorldPlan into the document that its file would have been.
#include "load/document.hpp"

#include <zuul/world.hpp>

#include <unordered_map>

namespace zuul::detail::load {
namespace {

Node stringNode(std::string key, std::string text) {
    return {.kind = Node::Kind::String, .key = std::move(key), .text = std::move(text)};
}

/// Text that is to be shown just as it is, braces included.
Node literalNode(std::string key, std::string_view text) {
    std::string escaped;
    for (const char byte : text) {
        escaped.append(byte == '{' || byte == '}' ? 2 : 1, byte);
    }
    return stringNode(std::move(key), std::move(escaped));
}

Node thingNode(const Thing& thing, const std::string& location) {
    return {.key = thing.getName(),
            .children = {literalNode("description", thing.getDescription()),
                         {.kind = Node::Kind::Integer, .key = "weight", .number = thing.getWeight()},
                         stringNode("location", location)}};
}

Node roomNode(const Room& room) {
    Node exits{.key = "exits"};
    for (const Exit& exit : room.getExits()) {
        exits.children.push_back(stringNode(exit.direction, exit.to));
    }
    return {.key = room.getName(), .children = {literalNode("description", room.getDescription()), std::move(exits)}};
}

/// Merges tables key by key. Any other value in `extra` replaces the one in `base`, but an exit keeps its destination.
void mergeInto(Node& base, Node&& extra) {
    std::unordered_map<std::string, std::size_t> places;
    for (std::size_t index = 0; index < base.children.size(); ++index) {
        places.emplace(base.children[index].key, index);
    }
    for (Node& child : extra.children) {
        const auto place = places.find(child.key);
        if (place == places.end()) {
            base.children.push_back(std::move(child));
        } else if (Node& old = base.children[place->second]; old.kind == Node::Kind::Table && child.kind == old.kind) {
            mergeInto(old, std::move(child));
        } else if (old.kind == Node::Kind::String && child.kind == Node::Kind::Table && base.key == "exits") {
            old = {.key = old.key, .children = {stringNode("to", old.text)}};
            mergeInto(old, std::move(child));
        } else {
            old = std::move(child);
        }
    }
}

} // namespace

Node documentOf(const WorldPlan& plan) {
    Node rooms{.key = "rooms"};
    Node things{.key = "things"};
    for (const Room& room : plan.rooms) {
        rooms.children.push_back(roomNode(room));
        for (const Thing& thing : room.getThings()) {
            things.children.push_back(thingNode(thing, room.getName()));
        }
    }
    for (const Thing& thing : plan.carried) {
        things.children.push_back(thingNode(thing, "player"));
    }
    const bool startsFirst = plan.start.empty() && !plan.rooms.empty();
    Node document{.children = {{.kind = Node::Kind::Integer, .key = "format", .number = 1},
                               stringNode("id", plan.id),
                               stringNode("title", plan.title),
                               literalNode("intro", plan.intro),
                               stringNode("start", startsFirst ? plan.rooms.front().getName() : plan.start)}};
    document.children.push_back(std::move(rooms));
    document.children.push_back(std::move(things));
    mergeInto(document, parseDocument(plan.toml, "plan"));
    return document;
}

} // namespace zuul::detail::load
