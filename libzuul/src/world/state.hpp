// Everything about a game that bears on what can happen next: one number for each of Model::variables.
//
// The trail, the rooms seen, pronouns, the turn count and the generator are not here. Beside the numbers a State keeps
// a list of the things in each place, so that a turn need not look at every thing. The lists are in file order, which
// makes them a function of the numbers: equal numbers are equal states.
//
// A copy costs O(rooms + things). A search does better to keep one State, store packed values(), and move between
// them with set(), which costs O(1), or O(things in the two places) for a location.
#pragma once

#include "world/ids.hpp"

#include <span>
#include <vector>

namespace zuul::detail::inline world {

struct Condition;
struct Model;

/// What one variable held before a step wrote to it.
struct Change {
    VarId variable = none;
    Value before = 0;
};

/// Is told what a step looks at and alters, so that a search can learn what an action depends on.
class Watcher {
public:
    virtual ~Watcher() = default;

    virtual void read(VarId variable) = 0;
    /// The variable was read only to see whether it passes this Compare.
    virtual void compared(VarId variable, const Condition& /*test*/) { read(variable); }
    /// Before the write, and even if it leaves the value as it was.
    virtual void wrote(VarId variable, Value value) = 0;
    /// All that is in the place, at any depth, was weighed against a limit. The locations are not reported as read.
    virtual void weighed(Place place) = 0;
    /// The things directly in the place were counted against its capacity. The locations are not reported as read.
    virtual void counted(Place place) = 0;
};

class State {
public:
    /// The things directly in one place, for a range `for`. Moving a thing ends its use.
    class Contents {
    public:
        Contents(const State& state, ThingId thing) : state_(&state), thing_(thing) {}
        [[nodiscard]] Contents begin() const { return *this; }
        [[nodiscard]] Contents end() const { return {*state_, none}; }
        [[nodiscard]] bool empty() const { return thing_ == none; }
        ThingId operator*() const { return thing_; }
        void operator++() { thing_ = state_->next_[thing_]; }
        bool operator==(const Contents&) const = default;

    private:
        const State* state_;
        ThingId thing_;
    };

    /// The state in which the world starts.
    explicit State(const Model& model);

    /// Reports get(), room(), placeOf() and set() to the watcher, or to nobody if it is null. A copy keeps it.
    void watch(Watcher* watcher) { watcher_ = watcher; }
    [[nodiscard]] Watcher* watcher() const { return watcher_; }

    [[nodiscard]] Value get(VarId variable) const {
        if (watcher_ != nullptr) {
            watcher_->read(variable);
        }
        return values_[variable];
    }
    [[nodiscard]] RoomId room() const { return static_cast<RoomId>(get(roomVar)); }
    [[nodiscard]] Place placeOf(ThingId thing) const { return get(locationVar(thing)); }
    [[nodiscard]] std::span<const Value> values() const { return values_; }
    [[nodiscard]] bool hasEnded() const { return values_[endingVar] != 0; }
    /// The index in Model::endings, once the game has ended.
    [[nodiscard]] std::size_t ending() const { return static_cast<std::size_t>(values_[endingVar] - 1); }
    /// Always empty for `nowhere`.
    [[nodiscard]] Contents contents(Place place) const { return {*this, first_[slotOf(place)]}; }

    /// `value` must be in the variable's range. No thing may be left inside itself when the state is next used.
    void set(VarId variable, Value value);
    /// Undoes the changes, last first, unwatched.
    void takeBack(std::span<const Change> changes);

    bool operator==(const State& other) const { return values_ == other.values_; }

private:
    [[nodiscard]] std::size_t slotOf(Place place) const {
        return static_cast<std::size_t>(static_cast<std::ptrdiff_t>(next_.size()) + place);
    }
    ThingId& linkTo(ThingId thing, Place place);
    void write(VarId variable, Value value);

    std::vector<Value> values_;
    std::vector<ThingId> next_;
    std::vector<ThingId> first_;
    Watcher* watcher_ = nullptr;
};

} // namespace zuul::detail::inline world
