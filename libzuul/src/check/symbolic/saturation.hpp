#pragma once

#include "check/symbolic/mdd.hpp"

#include <map>

namespace zuul::detail::check::symbolic {

/// What an event does at one level. Each arc takes its first value to its second. Other values disable the event.
struct LocalEvent {
    std::uint32_t level = 0;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> arcs{};
};

/// A transition on states, highest level first. The levels that it omits are unchanged.
using Event = std::vector<LocalEvent>;

/// Computes the states that a set of events can reach.
class Saturation {
public:
    /// A union of events, stored as a diagram of its own.
    using RelationId = std::uint32_t;

    /// Two instances that share an Mdd need different tags, 0 and 1, to keep their cached results apart.
    Saturation(Mdd& mdd, std::uint32_t tag);

    RelationId declare(const Event& event);
    /// Makes these the relations that close() fires. Call it once.
    void install(std::vector<RelationId> relations);

    /// The states reachable from `set` without leaving `within`, which must contain `set`.
    SetId close(SetId set, SetId within) { return extend(emptySet, set, within); }
    /// Like close() on the union of `closed`, which is a result of close(), and `extra`.
    SetId extend(SetId closed, SetId extra, SetId within);
    /// The states in `within` that the relation leads to from `set`.
    SetId image(RelationId id, SetId set, SetId within);

private:
    /// `rest` is the relation at the lower levels, or 0 for the identity.
    struct Arc {
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        RelationId rest = 0;

        auto operator<=>(const Arc&) const = default;
    };

    struct Relation {
        std::uint32_t level = 0;
        std::vector<Arc> arcs{};

        auto operator<=>(const Relation&) const = default;
    };

    RelationId intern(Relation relation);
    /// Unites the relations that have the same top level.
    std::vector<RelationId> merge(std::vector<RelationId> relations);
    RelationId mergeAtOneLevel(const std::vector<RelationId>& relations);
    bool extendChild(std::uint32_t level, std::uint32_t value, SetId extra, SetId within);
    bool fireLevel(std::uint32_t level, SetId within);
    [[nodiscard]] Mdd::CacheKey imageKey(RelationId id, SetId set, SetId within) const {
        return {Mdd::firstFreeOperation + (id * 2) + tag_, set, within};
    }
    /// The third operand takes the place of the operation, under a top bit that no operation has.
    [[nodiscard]] Mdd::CacheKey extensionKey(SetId closed, SetId extra, SetId within) const {
        return {(1U << 31U) + (closed * 2) + tag_, extra, within};
    }

    Mdd* mdd_;
    std::uint32_t tag_;
    std::vector<Relation> relations_{1};
    std::map<Relation, RelationId> known_;
    std::map<std::vector<RelationId>, RelationId> merged_;
    std::vector<std::vector<std::vector<Arc>>> arcsFrom_; ///< The installed arcs, by top level and source value.
    /// By level and value: whether the child has grown since its arcs were fired.
    std::vector<std::vector<bool>> pending_;
};

} // namespace zuul::detail::check::symbolic
