// A save does not say what else its world had, so a name that is gone may have been removed or renamed. It was removed
// if nothing in the world could be the same thing under a new name.
#include "session/save_migration.hpp"

#include "support/utf8.hpp"

#include <fmt/format.h>
#include <zuul/error.hpp>

#include <algorithm>

namespace zuul::detail::session {
namespace {

[[noreturn]] void refuseOrphan(std::string_view what, const Orphan& orphan) {
    throw SaveError(fmt::format("the save needs the {} `{}`, which this version of the world has renamed, changed or "
                                "removed; restore it in the version that saved it",
                                what, support::excerpt(orphan.name, 200)));
}

bool isStillLocked(const Model& model, const ExitModel& exit, const State& state) {
    const VarId doorLock = exit.door == none ? none : model.things[exit.door].locked;
    return state.isSet(exit.lock) || state.isSet(doorLock);
}

/// Whether the trail shows that the player left `room` by this exit, and it can have been no other.
bool wasPassed(const Model& model, RoomId room, const ExitModel& exit, const Snapshot& snapshot) {
    const std::vector<RoomId>& trail = snapshot.trail;
    const auto isStep = [&](RoomId from, RoomId to) { return from == room && to == exit.to; };
    return std::ranges::count(model.rooms[room].exits, exit.to, &ExitModel::to) == 1 && !trail.empty() &&
           (std::ranges::adjacent_find(trail, isStep) != trail.end() || isStep(trail.back(), snapshot.state.room()));
}

/// The orphan is named ROOM.EXIT, and `room` is that room.
void migrateExitLock(const Model& model, RoomId room, const Orphan& orphan, Snapshot& snapshot) {
    const std::vector<ExitModel>& exits = model.rooms[room].exits;
    const auto isLocked = [&](const ExitModel& exit) { return isStillLocked(model, exit, snapshot.state); };
    const auto sameName = std::ranges::find_if(exits, [&](const ExitModel& exit) {
        return orphan.name == model.rooms[room].id + "." + world::keyOf(model.exitWords[exit.word]);
    });
    if (sameName != exits.end() ? !isLocked(*sameName) : std::ranges::none_of(exits, isLocked)) {
        return;
    }
    const auto renamed = std::ranges::find_if(exits, [&](const ExitModel& exit) {
        return snapshot.state.isSet(exit.lock) && wasPassed(model, room, exit, snapshot);
    });
    if (renamed == exits.end()) {
        refuseOrphan("exit", orphan);
    }
    snapshot.state.set(renamed->lock, 0);
}

/// Whether a variable that the save has left at its start could be the orphan, with its room or thing renamed.
bool mayHaveBeenRenamed(const Model& model, const Orphan& orphan, const Snapshot& snapshot) {
    for (VarId id = 0; id < model.variables.size(); ++id) {
        const Variable& variable = model.variables[id];
        // A room that the save lists as seen has kept its id.
        if (variable.kind == orphan.kind && variable.start != orphan.value &&
            snapshot.state.get(id) == variable.start &&
            (variable.kind != Variable::Kind::ExitLock || std::ranges::count(snapshot.seen, variable.owner) == 0)) {
            return true;
        }
    }
    return false;
}

} // namespace

void migrate(const Model& model, std::span<const Orphan> orphans, Snapshot& snapshot) {
    using Kind = Variable::Kind;
    for (const Orphan& orphan : orphans) {
        if (orphan.kind == Kind::ExitLock) {
            const auto room =
                std::ranges::find(model.rooms, orphan.name.substr(0, orphan.name.find('.')), &RoomModel::id);
            if (room != model.rooms.end()) {
                migrateExitLock(model, static_cast<RoomId>(room - model.rooms.begin()), orphan, snapshot);
            } else if (mayHaveBeenRenamed(model, orphan, snapshot)) {
                refuseOrphan("exit", orphan);
            }
        } else if ((orphan.kind == Kind::Open || orphan.kind == Kind::Locked || orphan.kind == Kind::Charge) &&
                   std::ranges::count(model.things, orphan.name, &ThingModel::id) == 0 &&
                   mayHaveBeenRenamed(model, orphan, snapshot)) {
            refuseOrphan("thing", orphan);
        }
    }
}

} // namespace zuul::detail::session
