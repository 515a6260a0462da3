#pragma once

#include "check/search/state_space.hpp"

namespace zuul::detail::check::search {

/// `Impossible` is a proof that there is no path. `GaveUp` means that a limit was reached first.
enum class SearchStatus : std::uint8_t { Found, Impossible, GaveUp };

struct SearchResult {
    SearchStatus status = SearchStatus::GaveUp;
    Path path{};
    bool isShortest = false; ///< It is known that no path is shorter.

    [[nodiscard]] bool found() const { return status == SearchStatus::Found; }
    [[nodiscard]] bool impossible() const { return status == SearchStatus::Impossible; }
    [[nodiscard]] bool gaveUp() const { return status == SearchStatus::GaveUp; }
};

/// The states that a search has met, each with the move that first led to it. The root is state 0.
class SearchTree {
public:
    SearchTree(const StateSpace& space, PackedView root, std::size_t wanted)
        : space_(&space), budget_(&space.budget()), table_(space.width()), links_(1),
          capacity_(budget_->allow(wanted, StateTable::bytesEach(space.width()) + (3 * sizeof(Link)))),
          lastChanceWork_(space.lastChanceWork(capacity_)) {
        table_.intern(root);
    }

    StateTable::Interned add(PackedView state, StateId parent, const Move& move) {
        const StateTable::Interned added = table_.intern(state);
        if (added.isNew) {
            links_.push_back({parent, move});
            budget_->countState();
        }
        return added;
    }

    PackedView operator[](StateId id) const { return table_[id]; }
    [[nodiscard]] StateId size() const { return table_.size(); }
    [[nodiscard]] bool isOverfull() const { return size() > capacity_ || space_->chanceWork() > lastChanceWork_; }

    [[nodiscard]] Path pathTo(StateId id) const {
        Path path;
        for (; id != 0; id = links_[id].parent) {
            path.push_back(links_[id].move);
        }
        std::ranges::reverse(path);
        return path;
    }

    [[nodiscard]] SearchResult foundBy(StateId parent, const Move& last) const {
        SearchResult result{SearchStatus::Found, pathTo(parent)};
        result.path.push_back(last);
        return result;
    }

private:
    struct Link {
        StateId parent = none;
        Move move{};
    };

    const StateSpace* space_;
    Budget* budget_;
    StateTable table_;
    std::vector<Link> links_;
    std::size_t capacity_;
    std::uint64_t lastChanceWork_;
};

/// Calls `visit(move, successor)` for each outcome of each candidate action, and returns true as soon as it does.
template <typename Visit>
bool anyMove(StateSpace& space, PackedView from, const task::CandidateActions& candidates, Visit visit) {
    space.enter(from);
    for (const Action& action : space.actions(candidates)) {
        const std::uint32_t count = space.play(action);
        for (std::uint32_t outcome = 0; outcome < count; ++outcome) {
            if (visit(Move{action, outcome}, space.outcome(outcome))) {
                return true;
            }
        }
    }
    return false;
}

} // namespace zuul::detail::check::search
