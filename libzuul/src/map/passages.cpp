#include "map/passages.hpp"

#include <algorithm>

namespace zuul::detail::map {
namespace {

std::optional<std::size_t> directionOf(const Model& model, const ExitModel* exit) {
    const std::size_t* direction =
        exit == nullptr ? nullptr : model.lexicon.directions.find(world::keyOf(model.exitWords[exit->word]));
    return direction == nullptr ? std::nullopt : std::optional(*direction);
}

/// Whether the exit is an unlisted synonym of a listed exit to the same room.
bool isAlias(const RoomModel& room, const ExitModel& exit) {
    return !exit.listed &&
           std::ranges::any_of(room.exits, [&](const ExitModel& other) { return other.listed && other.to == exit.to; });
}

/// The rooms that a condition names with `at ROOM`, other than under `not`.
std::vector<RoomId> roomsNamedBy(const Condition& condition) {
    if (condition.kind == Condition::Kind::Compare && condition.subject == roomVar) {
        return {static_cast<RoomId>(condition.value)};
    }
    std::vector<RoomId> rooms;
    for (const Condition& part : condition.parts) {
        const std::vector<RoomId> named =
            condition.kind == Condition::Kind::Not ? std::vector<RoomId>() : roomsNamedBy(part);
        rooms.insert(rooms.end(), named.begin(), named.end());
    }
    return rooms;
}

std::string causeOf(const Model& model, const Rule& rule) {
    if (rule.patterns.empty() || rule.patterns.front().verb == none) {
        return rule.trigger == Trigger::Enter ? "on entering" : "by a rule";
    }
    const Pattern& pattern = rule.patterns.front();
    const world::Verb& verb = model.verbs[pattern.verb];
    const bool hasThing = pattern.first != none && verb.grammar.first == Slot::Thing;
    return hasThing ? verb.name + " " + model.things[pattern.first].id : verb.name;
}

/// The rooms from which one of the rule's effects may happen, as far as the rule and the steps around it show.
std::vector<RoomId> sourcesOf(const Model& model, const Rule& rule, const Effect& effect) {
    const auto index = static_cast<std::size_t>(&effect - rule.effects.data());
    for (std::size_t before = index; before-- > 0;) {
        const Effect& step = rule.effects[before];
        if (step.kind == Effect::Kind::JumpUnless && step.other > index && !roomsNamedBy(step.condition).empty()) {
            return roomsNamedBy(step.condition);
        }
    }
    if (rule.trigger == Trigger::Start) {
        return {model.startRoom()};
    }
    std::vector<RoomId> rooms = rule.rooms.empty() ? roomsNamedBy(rule.when) : rule.rooms;
    if (rooms.empty() && !rule.patterns.empty()) {
        const Pattern& pattern = rule.patterns.front();
        const bool hasThing =
            pattern.first != none && (pattern.verb == none || model.verbs[pattern.verb].grammar.first == Slot::Thing);
        if (hasThing && model.things[pattern.first].fixed && isRoom(model.startPlace(pattern.first))) {
            rooms.push_back(roomAt(model.startPlace(pattern.first)));
        }
    }
    return rooms;
}

} // namespace

std::vector<Passage> listPassages(const Model& model) {
    std::vector<Passage> passages;
    std::multimap<std::pair<RoomId, RoomId>, std::size_t> unanswered;
    for (RoomId room = 0; room < model.rooms.size(); ++room) {
        for (const ExitModel& exit : model.rooms[room].exits) {
            if (isAlias(model.rooms[room], exit)) {
                continue;
            }
            if (const auto found = unanswered.lower_bound({exit.to, room});
                found != unanswered.end() && found->first == std::pair(exit.to, room) && exit.to != room) {
                passages[found->second].back = &exit;
                unanswered.erase(found);
            } else if (exit.to != none) {
                unanswered.emplace(std::pair(room, exit.to), passages.size());
                passages.push_back({room, exit.to, &exit});
            }
        }
    }
    return passages;
}

bool isCompass(const Model& model, const Passage& passage) {
    return std::min(directionOf(model, passage.there).value_or(compassPoints),
                    directionOf(model, passage.back).value_or(compassPoints)) < compassPoints;
}

std::optional<Cell> headingOf(const Model& model, const Passage& passage) {
    const auto there = directionOf(model, passage.there);
    const auto back = directionOf(model, passage.back);
    if (back && (!there || (*back < compassPoints && *there >= compassPoints))) {
        return Cell{-headings.at(*back).first, -headings.at(*back).second};
    }
    return there ? std::optional(headings.at(*there)) : std::nullopt;
}

Jumps listJumps(const Model& model) {
    Jumps jumps;
    for (const Rule& rule : model.rules) {
        for (const Effect& effect : rule.effects) {
            for (const RoomId from :
                 effect.kind == Effect::Kind::Go ? sourcesOf(model, rule, effect) : std::vector<RoomId>()) {
                for (const Place to : effect.places) {
                    if (std::ranges::count(model.rooms[from].exits, roomAt(to), &ExitModel::to) == 0) {
                        jumps.try_emplace({from, roomAt(to)}, causeOf(model, rule));
                    }
                }
            }
        }
    }
    return jumps;
}

} // namespace zuul::detail::map
