// Parses what follows `go`: an exit, a direction, a door, or a room that the player has seen.
#include "parse/nouns.hpp"
#include "play/narrator.hpp"
#include "play/pathfinding.hpp"

#include "support/strings.hpp"

namespace zuul::detail::parse {
namespace {

std::string keyOfExit(WordSpan target) {
    return target.size() == 1 ? target.front().substr(target.front().starts_with(keyMark) ? 1 : 0)
                              : support::join(target, "_");
}

ActionCommand goBy(ExitWordId word) {
    return {verbId(BuiltIn::Go), {word}};
}

/// The first exit word that `passes` accepts, among the one that the words spell and others for the same direction.
template <typename Test>
ExitWordId findWord(const Lexicon& lexicon, WordSpan words, Test passes) {
    if (words.size() == 1 && words.front().starts_with(keyMark)) {
        const std::string key = keyOfExit(words);
        return findWord(lexicon, {&key, 1}, passes);
    }
    if (const ExitWordId* exact = lexicon.exits.find(words); exact != nullptr && passes(*exact)) {
        return *exact;
    }
    if (const std::size_t* direction = lexicon.directions.find(words)) {
        const std::vector<ExitWordId>& spellings = lexicon.directionExits[*direction];
        const auto found = std::ranges::find_if(spellings, passes);
        return found == spellings.end() ? none : *found;
    }
    return none;
}

/// The seen rooms that the words fit best. Only the rooms listed under the rarest of the words are tried.
std::vector<RoomId> matchRooms(const Scope& scope, WordSpan words, int leastFit) {
    const Lexicon& lexicon = scope.lexicon();
    const std::vector<RoomId>* fewest = nullptr;
    for (const std::string& word : words) {
        const auto found = lexicon.roomsByWord.find(word);
        if (found != lexicon.roomsByWord.end() && (fewest == nullptr || found->second.size() < fewest->size())) {
            fewest = &found->second;
        }
    }
    return bestFits(fewest == nullptr ? std::span<const RoomId>() : *fewest, leastFit,
                    [&](RoomId room) { return scope.hasSeen(room) ? fitOf(lexicon, lexicon.rooms[room], words) : 0; });
}

/// Chooses among the rooms that `go to` might mean, or asks which.
ParseResult walkTo(const Scope& scope, std::vector<RoomId> rooms, const std::string& key) {
    constexpr std::size_t mostOffered = 10;
    const RoomId here = scope.state.room();
    if (rooms.size() <= mostOffered) {
        prefer(rooms, [&](RoomId room) {
            return room == here || !play::findPath(scope.model, scope.state, scope.seen, room).empty();
        });
    }
    prefer(rooms, [&](RoomId room) { return scope.lexicon().rooms[room].key == key; });
    prefer(rooms, [&](RoomId room) { return room != here; });
    if (rooms.size() == 1) {
        return GoTo{rooms.front()};
    }
    Words names;
    for (const RoomId room : std::span(rooms).first(std::min(rooms.size(), mostOffered))) {
        names.push_back(scope.prose().roomName(room));
    }
    return Incomplete{.question = "which", .word = scope.prose().list(names, "list_or")};
}

const ExitModel* findDoor(const Scope& scope, const std::vector<ThingId>& things) {
    for (const ExitModel& exit : scope.model.rooms[scope.state.room()].exits) {
        if (world::contains(things, exit.door) && world::holds(scope.model, scope.state, exit.visible)) {
            return &exit;
        }
    }
    return nullptr;
}

/// The listed exit that passes, if just one does.
template <typename Test>
const ExitModel* onlyExit(const Scope& scope, Test passes) {
    const std::vector<ExitModel>& exits = scope.model.rooms[scope.state.room()].exits;
    const auto fits = [&](const ExitModel& exit) {
        return exit.to != none && play::isListed(scope.model, scope.state, exit) && passes(exit);
    };
    return std::ranges::count_if(exits, fits) == 1 ? &*std::ranges::find_if(exits, fits) : nullptr;
}

/// Parses words that name no exit as a door, a seen room, or an adjacent room that the description mentions.
/// `isTowards` is true after "to", as in "go to the pub".
std::optional<ParseResult> parsePlace(const Scope& scope, WordSpan target, bool isTowards) {
    const std::vector<ThingId> things = matchThings(scope, target);
    if (const ExitModel* exit = findDoor(scope, things)) {
        return goBy(exit->word);
    }
    std::vector<RoomId> rooms = matchRooms(scope, target, isTowards ? 1 : 2);
    const auto isNamed = [&](const ExitModel& exit) {
        return fitOf(scope.lexicon(), scope.lexicon().rooms[exit.to], target) >= 2;
    };
    const ExitModel* nextDoor = onlyExit(scope, isNamed);
    if (nextDoor != nullptr && (!things.empty() || isInView(scope, target.back())) &&
        std::ranges::none_of(rooms, [&](RoomId room) {
            return room != nextDoor->to && scope.lexicon().rooms[room].key == keyOfExit(target);
        })) {
        return goBy(nextDoor->word);
    }
    if (!rooms.empty()) {
        return walkTo(scope, std::move(rooms), keyOfExit(target));
    }
    if (!things.empty()) {
        return ParseError{.message = isTowards ? Message("go_to_near") : Message("no_way_by"), .thing = things.front()};
    }
    return std::nullopt;
}

/// Drops leading prepositions from `target` until it names an exit: "out through the gate", "through the gate", "gate".
const ExitModel* matchExitPastPrepositions(const Scope& scope, WordSpan& target) {
    for (;; target = target.subspan(1)) {
        const ExitModel* exit = matchExit(scope, target);
        exit = exit != nullptr ? exit : matchExit(scope, trimArticles(scope.lexicon(), target));
        if (exit != nullptr || target.size() == 1 || !scope.plays(target.front(), Role::Preposition)) {
            return exit;
        }
    }
}

} // namespace

const ExitModel* matchExit(const Scope& scope, WordSpan target) {
    const ExitModel* exit = nullptr;
    findWord(scope.lexicon(), target, [&](ExitWordId word) {
        exit = world::findExit(scope.model, scope.state, word);
        return exit != nullptr;
    });
    return exit;
}

ParseResult parseGo(const Scope& scope, WordSpan words, WordSpan target) {
    const Lexicon& lexicon = scope.lexicon();
    if (target.empty()) {
        return Incomplete{"go_where"};
    }
    if (target.size() == 1 && target.front().starts_with(keyMark)) {
        const ExitWordId* exact = lexicon.exits.find(keyOfExit(target));
        return goBy(exact == nullptr ? none : *exact);
    }
    const WordSpan whole = target;
    if (const ExitModel* exit = matchExitPastPrepositions(scope, target)) {
        return goBy(exit->word);
    }
    const auto isTo = [&](const std::string& word) { return scope.plays(word, Role::To); };
    const bool isTowards = std::ranges::any_of(words.first(words.size() - target.size()), isTo);
    target = trimArticles(lexicon, target);
    const std::string key = keyOfExit(target);
    const ExitWordId known = findWord(lexicon, target, [](ExitWordId) { return true; });
    if (const ExitModel* exit = words.size() == 1 && scope.plays(key, Role::Leave)
                                    ? onlyExit(scope, [](const ExitModel&) { return true; })
                                    : nullptr) {
        return goBy(exit->word);
    }
    if (!isTowards && lexicon.directions.contains(key)) {
        return goBy(known);
    }
    std::optional<ParseResult> place = parsePlace(scope, target, isTowards);
    if (!isTowards && known != none && !(place && std::holds_alternative<ActionCommand>(*place))) {
        return goBy(known); // Another room's exit word is refused, not treated as `go to`.
    }
    const ExitModel* byFirstWord =
        whole.size() > 1 && !isTowards ? matchExit(scope, whole.first(1)) : nullptr; // "up the stairs"
    if (byFirstWord != nullptr && (!place || isError(*place))) {
        return goBy(byFirstWord->word);
    }
    if (place) {
        return std::move(*place);
    }
    if (lexicon.directions.contains(key)) {
        return goBy(known);
    }
    if (target.size() == 1 && scope.plays(target.front(), Role::To)) {
        return Incomplete{"go_where"};
    }
    if (isTowards) {
        return ParseError{"go_to_unknown", support::join(target, " "), words.size() - 1};
    }
    return ActionCommand{.verb = verbId(BuiltIn::Go), .unknownWord = words.size() - 1};
}

} // namespace zuul::detail::parse
