// Breadth-first search. Its cost is linear in the seen rooms that are nearer than the goal.
#include "play/pathfinding.hpp"

#include <deque>

namespace zuul::detail::play {
namespace {

bool looksOpen(const Model& model, const State& state, const ExitModel& exit) {
    const auto bars = [&](VarId lock, ThingId key) {
        return lock != none && state.get(lock) != 0 && (key == none || !isHeld(state.placeOf(key)));
    };
    const ThingId door = world::doorOf(model, state, exit);
    return world::holds(model, state, exit.when) && !bars(exit.lock, exit.key) &&
           (door == none || !bars(model.things[door].locked, model.things[door].key));
}

template <typename Usable>
std::vector<const ExitModel*> shortestPath(const Model& model, RoomId from, RoomId to, Usable isUsable) {
    std::unordered_map<RoomId, std::pair<RoomId, const ExitModel*>> cameBy{{from, {none, nullptr}}};
    for (std::deque queue{from}; !queue.empty() && !cameBy.contains(to); queue.pop_front()) {
        for (const ExitModel& exit : model.rooms[queue.front()].exits) {
            if (isUsable(exit) && cameBy.try_emplace(exit.to, queue.front(), &exit).second) {
                queue.push_back(exit.to);
            }
        }
    }
    std::vector<const ExitModel*> route;
    for (RoomId room = to; room != from && cameBy.contains(room); room = cameBy[room].first) {
        route.push_back(cameBy[room].second);
    }
    std::ranges::reverse(route);
    return route;
}

} // namespace

ExitWordId findWayBack(const Model& model, const State& state, RoomId to) {
    ExitWordId closed = none;
    for (const ExitModel& exit : model.rooms[state.room()].exits) {
        if (exit.to == to && world::holds(model, state, exit.visible)) {
            if (looksOpen(model, state, exit)) {
                return exit.word;
            }
            closed = closed == none ? exit.word : closed;
        }
    }
    return closed;
}

std::vector<const ExitModel*> findPath(const Model& model, const State& state, const std::vector<bool>& seen,
                                       RoomId to) {
    const auto isKnown = [&](const ExitModel& exit) {
        return exit.to != none && seen[exit.to] && exit.listed && world::holds(model, state, exit.visible);
    };
    const auto isOpen = [&](const ExitModel& exit) { return isKnown(exit) && looksOpen(model, state, exit); };
    const std::vector<const ExitModel*> route = shortestPath(model, state.room(), to, isOpen);
    return route.empty() ? shortestPath(model, state.room(), to, isKnown) : route;
}

} // namespace zuul::detail::play
