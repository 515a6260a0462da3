// Constrained saturation, after Ciardo and Zhao. Each node is closed under all events whose top level is at or below
// its own before any node above uses it. The diagrams therefore hold sets such as "the player and these things are
// anywhere", which are small. A breadth-first fixpoint would hold "all states seven moves away", which is large.
#include "check/symbolic/saturation.hpp"

namespace zuul::detail::check::symbolic {

Saturation::Saturation(Mdd& mdd, std::uint32_t tag) : mdd_(&mdd), tag_(tag) {
    for (std::uint32_t level = 0; level <= mdd.height(); ++level) {
        arcsFrom_.emplace_back(mdd.row(level).size());
        pending_.emplace_back(mdd.row(level).size());
    }
}

Saturation::RelationId Saturation::intern(Relation relation) {
    mdd_->charge(relation.arcs.size() * 16);
    const auto [entry, isNew] = known_.try_emplace(std::move(relation), static_cast<RelationId>(relations_.size()));
    if (isNew) {
        relations_.push_back(entry->first);
    }
    return entry->second;
}

Saturation::RelationId Saturation::declare(const Event& event) {
    RelationId rest = 0;
    for (std::size_t index = event.size(); index-- > 0;) {
        Relation relation{event[index].level};
        for (const auto& [from, to] : event[index].arcs) {
            relation.arcs.push_back({from, to, rest});
        }
        rest = intern(std::move(relation));
    }
    return rest;
}

std::vector<Saturation::RelationId> Saturation::merge(std::vector<RelationId> relations) {
    world::sortUnique(relations);
    std::map<std::uint32_t, std::vector<RelationId>> byLevel;
    for (const RelationId id : relations) {
        byLevel[relations_[id].level].push_back(id);
    }
    relations.clear();
    for (const auto& [level, group] : byLevel) {
        relations.push_back(group.size() == 1 ? group.front() : mergeAtOneLevel(group));
    }
    return relations;
}

Saturation::RelationId Saturation::mergeAtOneLevel(const std::vector<RelationId>& relations) {
    if (const auto found = merged_.find(relations); found != merged_.end()) {
        return found->second;
    }
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<RelationId>> rests;
    for (const RelationId id : relations) {
        mdd_->charge(relations_[id].arcs.size() * 16);
        for (const Arc& arc : relations_[id].arcs) {
            rests[{arc.from, arc.to}].push_back(arc.rest);
        }
    }
    Relation whole{relations_[relations.front()].level};
    for (auto& [ends, below] : rests) {
        for (const RelationId rest : merge(std::move(below))) {
            whole.arcs.push_back({ends.first, ends.second, rest});
        }
    }
    return merged_[relations] = intern(std::move(whole));
}

void Saturation::install(std::vector<RelationId> relations) {
    for (const RelationId id : merge(std::move(relations))) {
        for (const Arc& arc : relations_[id].arcs) {
            arcsFrom_[relations_[id].level][arc.from].push_back(arc);
        }
    }
}

/// Saturates one node: closes its children, and then fires the events of its level until no child grows.
SetId Saturation::closeLevel(SetId set, SetId within, bool childrenAreClosed) {
    if (set == emptySet || set == within) {
        return set;
    }
    Mdd& sets = *mdd_;
    if (const SetId known = sets.recall(keyOf(0, true, set, within)); known != none) {
        return known;
    }
    const std::uint32_t level = sets.levelOf(set);
    const std::span<SetId> row = sets.row(level);
    std::vector<bool>& pending = pending_[level];
    for (std::uint32_t value = 0; value < row.size(); ++value) {
        row[value] =
            childrenAreClosed ? sets.child(set, value) : close(sets.child(set, value), sets.child(within, value));
        pending[value] = row[value] != emptySet;
    }
    for (bool grew = true; std::exchange(grew, false);) {
        for (std::uint32_t from = 0; from < row.size(); ++from) {
            if (!pending[from]) {
                continue;
            }
            pending[from] = false;
            sets.charge(arcsFrom_[level][from].size() * 4);
            for (const Arc& arc : arcsFrom_[level][from]) {
                const SetId bound = sets.child(within, arc.to);
                const SetId more =
                    row[arc.to] == bound ? bound : sets.unite(row[arc.to], fire<true>(arc.rest, row[from], bound));
                if (std::exchange(row[arc.to], more) != more) {
                    pending[arc.to] = grew = true;
                }
            }
        }
    }
    const SetId closed = sets.make(level);
    sets.remember(keyOf(0, true, closed, within), closed);
    return sets.remember(keyOf(0, true, set, within), closed);
}

/// The image of `set` under a relation, restricted to `within`. With `Closes`, the result is also saturated.
template <bool Closes>
SetId Saturation::fire(RelationId id, SetId set, SetId within) {
    Mdd& sets = *mdd_;
    if (set == emptySet || within == emptySet || id == 0) {
        const SetId reached = sets.intersect(set, within);
        return Closes ? close(reached, within) : reached;
    }
    if (const SetId known = sets.recall(keyOf(id, Closes, set, within)); known != none) {
        return known;
    }
    const Relation& relation = relations_[id];
    const std::uint32_t level = sets.levelOf(set);
    const std::span<SetId> row = sets.row(level);
    if (relation.level == level) {
        std::ranges::fill(row, emptySet);
        sets.charge(relation.arcs.size());
        for (const auto& [from, to, rest] : relation.arcs) {
            if (const SetId inner = sets.child(set, from); inner != emptySet) {
                row[to] = sets.unite(row[to], fire<Closes>(rest, inner, sets.child(within, to)));
            }
        }
    } else {
        for (std::uint32_t value = 0; value < row.size(); ++value) {
            const SetId inner = sets.child(set, value);
            const SetId bound = sets.child(within, value);
            const bool same =
                value > 0 && inner == sets.child(set, value - 1) && bound == sets.child(within, value - 1);
            row[value] = inner == emptySet ? emptySet : same ? row[value - 1] : fire<Closes>(id, inner, bound);
        }
    }
    const SetId reached = sets.make(level);
    return sets.remember(keyOf(id, Closes, set, within), Closes ? closeLevel(reached, within, true) : reached);
}

SetId Saturation::image(RelationId relation, SetId set, SetId within) {
    return fire<false>(relation, set, within);
}

} // namespace zuul::detail::check::symbolic
