#include "check/report/diagnostics.hpp"

#include "check/report/replay.hpp"
#include "support/strings.hpp"

#include <fmt/format.h>

#include <set>

namespace zuul::detail::check::report {
namespace {

constexpr std::size_t maxNamesListed = 6;

std::string inBackticks(const std::string& id) {
    return "`" + id + "`";
}

std::string withLine(const std::string& text, int line) {
    return line > 0 ? fmt::format("{} (line {})", text, line) : text;
}

std::string listSome(std::vector<std::string> names) {
    if (const std::size_t count = names.size(); count > maxNamesListed) {
        names.resize(maxNamesListed - 1);
        names.push_back(fmt::format("{} more", count - names.size()));
    }
    return support::join(names, ", ", " and ");
}

std::string describePlace(const Model& model, Place place) {
    if (isRoom(place)) {
        return "in " + inBackticks(model.rooms[roomAt(place)].id);
    }
    if (isThing(place)) {
        const ThingModel& holder = model.things[thingAt(place)];
        return (holder.character ? "with " : holder.supporter ? "on " : "in ") + inBackticks(holder.id);
    }
    return place == inHand ? "in hand" : place == worn ? "worn" : "out of play";
}

/// Describes each exit from a reachable room into the unreachable room `to`, with what blocks it.
std::vector<std::string> listBarredWays(const Model& model, const Coverage& coverage, RoomId to) {
    std::vector<std::string> ways;
    for (RoomId from = 0; from < model.rooms.size(); ++from) {
        for (const ExitModel& exit : model.rooms[from].exits) {
            if (exit.to != to || !coverage.rooms[from]) {
                continue;
            }
            const ThingId key = exit.key != none || exit.door == none ? exit.key : model.things[exit.door].key;
            const std::string way =
                withLine(fmt::format("exit `{}` of `{}`", model.exitWords[exit.word], model.rooms[from].id), exit.line);
            ways.push_back(key != none && !coverage.things[key]
                               ? fmt::format("{} needs `{}`, which is never obtained", way, model.things[key].id)
                               : way + " can never be passed");
        }
    }
    return ways;
}

void warnOfRooms(const Model& model, const Coverage& coverage, std::vector<Problem>& warnings) {
    std::vector<bool> hasWayIn(model.rooms.size());
    std::vector<bool> isBarred(model.rooms.size());
    for (RoomId from = 0; from < model.rooms.size(); ++from) {
        for (const ExitModel& exit : model.rooms[from].exits) {
            if (exit.to != none && exit.to != from) {
                hasWayIn[exit.to] = true;
                isBarred[exit.to] = isBarred[exit.to] || coverage.rooms[from];
            }
        }
    }
    for (RoomId id = 0; id < model.rooms.size(); ++id) {
        if (!coverage.rooms[id]) {
            const std::string why = isBarred[id]   ? listBarredWays(model, coverage, id).front()
                                    : hasWayIn[id] ? "nor is any room that leads to it"
                                                   : "no exit leads to it";
            warnings.push_back(
                {model.rooms[id].line, fmt::format("room `{}` is never reached: {}", model.rooms[id].id, why)});
        }
    }
}

std::string whyNeverHeld(const Model& model, const Coverage& coverage, ThingId id) {
    const ThingModel& thing = model.things[id];
    const Place place = model.startPlace(id);
    if (!task::isLiftable(model, id)) {
        return thing.fixed ? "it is a key, but it is fixed" : "it is a key, but it weighs more than `max_lift`";
    }
    if (model.maxLoadCounter == none && thing.weight > model.maxLoad) {
        return "it weighs more than `max_load`";
    }
    if (place == nowhere) {
        return "it has no `location`, and nothing brings it within reach";
    }
    const bool isUnreached = isRoom(place) && !coverage.rooms[roomAt(place)];
    return fmt::format("it starts {}, {}", describePlace(model, place),
                       isUnreached ? "which is never reached" : "and can never be picked up");
}

/// A thing that is fixed or too heavy to lift is meant to stay, unless it is a key.
void warnOfThings(const Model& model, const Coverage& coverage, std::vector<Problem>& warnings) {
    std::set<ThingId> keys;
    for (const RoomModel& room : model.rooms) {
        std::ranges::transform(room.exits, std::inserter(keys, keys.end()), &ExitModel::key);
    }
    std::ranges::transform(model.things, std::inserter(keys, keys.end()), &ThingModel::key);
    for (ThingId id = 0; id < model.things.size(); ++id) {
        if (!coverage.things[id] && (task::isLiftable(model, id) || keys.contains(id))) {
            warnings.push_back(
                {model.things[id].line, fmt::format("thing `{}` is never obtained: {}", model.things[id].id,
                                                    whyNeverHeld(model, coverage, id))});
        }
    }
}

std::string whyNeverFired(const Rule& rule) {
    switch (rule.trigger) {
    case Trigger::On:
        return "its things are never in reach while its `when` holds, or an earlier rule always answers first";
    case Trigger::After:
        return "its command never succeeds while its `when` holds";
    case Trigger::Enter:
        return "its room is never entered while its `when` holds";
    case Trigger::Start:
        return "its `when` does not hold at the start";
    case Trigger::EveryTurn:
        break;
    }
    return "its `when` never holds";
}

std::optional<std::string> describeChange(const Model& model, const Variable& variable, Value value) {
    const auto owner = [&] { return inBackticks(model.things[variable.owner].id); };
    switch (variable.kind) {
    case Variable::Kind::Room:
        return "the player is in " + inBackticks(model.rooms[static_cast<RoomId>(value)].id);
    case Variable::Kind::Location:
        return owner() + " is " + describePlace(model, value);
    case Variable::Kind::Flag:
        return inBackticks(variable.name) + (value != 0 ? " is set" : " is clear");
    case Variable::Kind::Counter:
        return fmt::format("`{}` is {}", variable.name, value);
    case Variable::Kind::Open:
        return owner() + (value != 0 ? " is open" : " is closed");
    case Variable::Kind::Locked:
        return owner() + (value != 0 ? " is locked" : " is unlocked");
    case Variable::Kind::Charge:
        return owner() +
               (value == 0 ? " is spent" : " remembers " + inBackticks(model.rooms[world::bookmarkedRoom(value)].id));
    case Variable::Kind::Retired:
        return withLine("a `once` rule", model.rules[variable.owner].line) + " is used up";
    case Variable::Kind::Bookmark:
        return inBackticks(variable.name) +
               (value == 0 ? " is empty" : " remembers " + inBackticks(model.rooms[world::bookmarkedRoom(value)].id));
    case Variable::Kind::Fate:
    case Variable::Kind::Ending:
    case Variable::Kind::ExitLock:
    case Variable::Kind::Scored:
        break;
    }
    return std::nullopt;
}

/// Describes the things and rules that are `used` and not `left`, and the rooms that are lost.
std::vector<std::string> describeLosses(const Model& model, const Coverage& used, const Coverage& left,
                                        const std::vector<RoomId>& lostRooms) {
    std::vector<std::string> rooms;
    std::ranges::transform(lostRooms, std::back_inserter(rooms),
                           [&](RoomId id) { return inBackticks(model.rooms[id].id); });
    std::vector<std::string> things;
    for (ThingId id = 0; id < model.things.size(); ++id) {
        if (used.things[id] && !left.things[id]) {
            things.push_back(withLine(inBackticks(model.things[id].id), model.things[id].line));
        }
    }
    std::set<int> ruleLines;
    for (RuleId id = 0; id < model.rules.size(); ++id) {
        if (used.rules[id] && !left.rules[id] && !model.rules[id].effects.empty()) {
            ruleLines.insert(model.rules[id].line);
        }
    }
    std::vector<std::string> rules;
    std::ranges::transform(ruleLines, std::back_inserter(rules), [](int line) { return fmt::format("line {}", line); });
    std::vector<std::string> lines;
    for (const auto& [lead, names] : {std::pair("Things it can no longer get", &things),
                                      {"Rules that can no longer fire", &rules},
                                      {"Rooms it can no longer reach", &rooms}}) {
        if (!names->empty()) {
            lines.push_back(fmt::format("{}: {}.", lead, listSome(*names)));
        }
    }
    return lines;
}

/// Describes the things, rules and rooms that `win` uses from before the fatal move, and that are not `left` after it.
std::vector<std::string> listCutOff(Prover& prover, PackedView fullBefore, const Path& win, const Coverage& left) {
    const Model& model = prover.model();
    Coverage used(model);
    std::vector<RoomId> rooms;
    const std::vector<PackedState> states = followInFull(prover, fullBefore, win);
    for (std::size_t index = 0; index < states.size(); ++index) {
        const State& state = prover.quietSpace().enter(states[index]);
        if (!used.rooms[state.room()] && !left.rooms[state.room()]) {
            rooms.push_back(state.room());
        }
        used.note(model, state);
        if (index < win.size()) {
            prover.quietSpace().play(win[index].action);
            used.note(prover.quietSpace().fired());
        }
    }
    return describeLosses(model, used, left, rooms);
}

} // namespace

std::vector<Problem> listWarnings(const Model& model, const Coverage& coverage) {
    std::vector<Problem> warnings;
    warnOfRooms(model, coverage, warnings);
    warnOfThings(model, coverage, warnings);
    for (RuleId id = 0; id < model.rules.size(); ++id) {
        if (const Rule& rule = model.rules[id]; !coverage.rules[id] && !rule.generated) {
            warnings.push_back({rule.line, "this rule never fires: " + whyNeverFired(rule)});
        }
    }
    for (std::size_t id = 0; id < model.endings.size(); ++id) {
        if (const Ending& ending = model.endings[id]; !coverage.endings[id] && !ending.generated) {
            warnings.push_back(
                {ending.line, "this ending is never met: its `when` never holds before the game ends in another way"});
        }
    }
    std::ranges::sort(warnings, {}, [](const Problem& warning) { return std::tie(warning.line, warning.message); });
    return warnings;
}

std::vector<std::string> explainUnwinnable(const Model& model, const Coverage& coverage) {
    if (std::ranges::none_of(model.endings, &Ending::win)) {
        return {"No ending has `win = true`; add one."};
    }
    std::vector<std::string> unreached;
    std::vector<std::string> barred;
    for (RoomId id = 0; id < model.rooms.size(); ++id) {
        if (!coverage.rooms[id]) {
            unreached.push_back(inBackticks(model.rooms[id].id));
            for (const std::string& way :
                 barred.size() < maxNamesListed ? listBarredWays(model, coverage, id) : std::vector<std::string>{}) {
                barred.push_back("The " + way + ".");
            }
        }
    }
    if (unreached.empty()) {
        return {fmt::format("{} room is out of reach, but no order of moves meets a winning ending.",
                            coverage.exact ? "No" : "It may be that no")};
    }
    barred.insert(barred.begin(), fmt::format("A player can reach {}{} of the {} rooms, and never {}.",
                                              coverage.exact ? "" : "at most ", model.rooms.size() - unreached.size(),
                                              model.rooms.size(), listSome(unreached)));
    return barred;
}

std::vector<std::string> listLost(const Model& model, const Coverage& before, const Coverage& after) {
    std::vector<RoomId> rooms;
    for (RoomId id = 0; id < model.rooms.size(); ++id) {
        if (before.rooms[id] && !after.rooms[id]) {
            rooms.push_back(id);
        }
    }
    return describeLosses(model, before, after, rooms);
}

std::vector<std::string> explainFatalMove(const Model& model, const State& before, const State& after,
                                          std::optional<std::size_t> winBefore, const std::vector<std::string>& lost) {
    std::vector<std::string> changes;
    const std::optional<task::Trail> trail = task::Trail::of(model);
    for (VarId id = 0; id < (trail ? trail->firstVariable() : model.variables.size()); ++id) {
        if (auto change = after.get(id) != before.get(id) ? describeChange(model, model.variables[id], after.get(id))
                                                          : std::nullopt) {
            changes.push_back(std::move(*change));
        }
    }
    std::vector<std::string> notes;
    if (!changes.empty()) {
        notes.push_back(fmt::format("After it, {}.", listSome(changes)));
    }
    if (winBefore) {
        notes.push_back(fmt::format("Just before it there was a win in {} move{}{}", *winBefore,
                                    *winBefore == 1 ? "" : "s",
                                    lost.empty() ? "; now no order of moves wins." : ", which is now cut off."));
    }
    notes.insert(notes.end(), lost.begin(), lost.end());
    return notes;
}

std::vector<std::string> explainDeadEnd(Prover& prover, const Path& path) {
    const std::vector<PackedState> states = prover.space().follow(prover.start(), path);
    const std::vector<PackedState> fullStates = followInFull(prover, prover.fullSpace().pack(prover.initial()), path);
    const PackedState& before = states[path.size() - 1];
    std::optional<std::size_t> winBefore;
    std::vector<std::string> cut;
    if (const SearchResult found = prover.findWin(before, Effort::Quick); found.found()) {
        const Path win =
            search::improveWin(prover, before, search::trimWin(prover.space(), before, found), Effort::Quick).path;
        winBefore = win.size();
        if (const std::optional<Coverage> left = findCoverage(prover, fullStates.back())) {
            cut = listCutOff(prover, fullStates[path.size() - 1], win, *left);
        }
    }
    const State alive = prover.space().enter(before);
    return explainFatalMove(prover.model(), alive, prover.space().enter(states.back()), winBefore, cut);
}

} // namespace zuul::detail::check::report
