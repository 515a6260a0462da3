// A zone is a set of rooms between which the player can always walk, both ways, changing nothing else. Within one it
// does not matter where the player stands. Nor does it matter in which of its rooms a thing lies, if it can always be
// picked up and put down in those rooms, and nothing that is done outside the zone tells them apart: inside it, the
// player can first move the thing to suit any operator. States that differ only in these ways can be turned into each
// other whenever the difference could show, so they have the same future.
//
// Those extra moves must be free, so there are no zones if Task::turnsMatter(). No zone joins rooms that an ending
// tells apart. The places of a thing are not merged if an ending reads them, or if any operator has a LimitTest.
#include "check/analysis/zones.hpp"

#include <map>
#include <numeric>
#include <set>

namespace zuul::detail::check::analysis {
namespace {

/// Finding the zones takes time and bits in proportion to the square of the number of rooms.
constexpr std::size_t maxZonedRooms = 2'000;

bool isSure(const Task& task, const Operator& op) {
    return task.isCommand(op) && !op.byChance && !op.limit.exists() && op.effects.size() == 1;
}

/// Maps each room to the lowest room of its zone. Zones are the strongly connected components of unconditional walks.
FactList findZones(const Task& task) {
    const std::uint32_t rooms = task.facts->count(roomVar);
    std::set<FactList> named;
    for (const Operator& op : task.operators) {
        if (const Precondition* pre = findPrecondition(op.guard, roomVar);
            pre != nullptr && task.kindOf(op) == TurnPart::Kind::Ending) {
            named.insert(pre->facts);
        }
    }
    std::vector<FactList> walks(rooms);
    for (const Operator& op : task.operators) {
        if (!isSure(task, op) || !task.onlyWalks(op) || op.guard.size() != 1 || op.guard[0].variable != roomVar) {
            continue;
        }
        for (const FactId from : op.guard[0].facts) {
            if (std::ranges::all_of(named, [&](const FactList& list) {
                    return std::ranges::binary_search(list, from) == std::ranges::binary_search(list, op.effects[0]);
                })) {
                walks[from].push_back(op.effects[0]);
            }
        }
    }
    std::vector<std::vector<bool>> reaches(rooms, std::vector<bool>(rooms));
    FactList zones(rooms);
    for (FactId room = 0; room < rooms; ++room) {
        for (FactList pending{room}; !pending.empty();) {
            const FactId next = pending.back();
            pending.pop_back();
            if (!reaches[room][next]) {
                reaches[room][next] = true;
                pending.insert(pending.end(), walks[next].begin(), walks[next].end());
            }
        }
        while (!reaches[room][zones[room]] || !reaches[zones[room]][room]) {
            ++zones[room];
        }
    }
    return zones;
}

/// Finds, for each thing and zone, the rooms between which the thing can be carried freely.
class PortablePlaces {
public:
    PortablePlaces(const Task& task, const FactList& zones)
        : task_(task), facts_(*task.facts), zones_(zones), canLift_(facts_.size()), canDrop_(facts_.size()) {
        for (const Operator& op : task.operators) {
            noteCarrying(op);
        }
        for (FactId fact = 0; fact < facts_.size(); ++fact) {
            if (canLift_[fact] && canDrop_[fact]) {
                groups_[{facts_.variableOf(fact), zones[roomAt(facts_.valueOf(fact))]}].push_back(fact);
            }
        }
        for (const Operator& op : task.operators) {
            for (const Precondition& pre : op.guard) {
                dropGroupsToldApart(op, pre);
            }
        }
    }

    /// Maps a location variable and a zone to the facts that are equivalent.
    [[nodiscard]] const std::map<std::pair<VarId, FactId>, FactList>& groups() const { return groups_; }

private:
    /// Records where the operator picks a thing up or puts it down, if it needs nothing else.
    void noteCarrying(const Operator& op) {
        const VarId variable = isSure(task_, op) ? facts_.variableOf(op.effects[0]) : roomVar;
        if (facts_.thingOf(variable) == none || op.guard.size() != 2 || op.guard[0].variable != roomVar ||
            op.guard[1].variable != variable) {
            return;
        }
        const FactId held = facts_.find(variable, inHand);
        for (const FactId room : op.guard[0].facts) {
            if (const FactId lying = facts_.find(variable, inRoom(room)); lying != none) {
                canLift_[lying] = canLift_[lying] || (op.guard[1].admits(lying) && op.effects[0] == held);
                canDrop_[lying] = canDrop_[lying] || (op.guard[1].admits(held) && op.effects[0] == lying);
            }
        }
    }

    /// Removes the groups that a tick or an ending reads, or that a command outside their zone tells apart.
    void dropGroupsToldApart(const Operator& op, const Precondition& pre) {
        const Precondition* rooms = findPrecondition(op.guard, roomVar);
        for (auto at = groups_.lower_bound({pre.variable, 0});
             at != groups_.end() && at->first.first == pre.variable;) {
            const FactList& group = at->second;
            const bool isInside = rooms != nullptr && std::ranges::all_of(rooms->facts, [&](FactId room) {
                                      return zones_[room] == at->first.second;
                                  });
            const auto admitted =
                static_cast<std::size_t>(std::ranges::count_if(group, [&](FactId fact) { return pre.admits(fact); }));
            const bool toldApart = !task_.isCommand(op) || (!isInside && admitted > 0 && admitted < group.size());
            at = toldApart ? groups_.erase(at) : std::next(at);
        }
    }

    const Task& task_;
    const Facts& facts_;
    const FactList& zones_;
    std::vector<bool> canLift_;
    std::vector<bool> canDrop_;
    std::map<std::pair<VarId, FactId>, FactList> groups_;
};

} // namespace

FactList mergeZones(const Task& task) {
    FactList same(task.facts->size());
    std::iota(same.begin(), same.end(), 0U);
    if (task.turnsMatter() || task.facts->count(roomVar) > maxZonedRooms) {
        return same;
    }
    const FactList zones = findZones(task);
    std::ranges::copy(zones, same.begin());
    if (std::ranges::any_of(task.operators, &task::LimitTest::exists, &Operator::limit)) {
        return same;
    }
    const PortablePlaces portable(task, zones);
    for (const auto& [key, group] : portable.groups()) {
        for (const FactId fact : group) {
            same[fact] = group.front();
        }
    }
    return same;
}

} // namespace zuul::detail::check::analysis
