// Everything about a game that affects what can happen next: one number for each of Model::variables. The rooms seen,
// pronouns, the turn count and the random generator belong to the session instead.
// A State also keeps a linked list of the things in each place, so that a turn need not scan every thing. The lists are
// sorted by id, so they follow from the numbers: states with equal numbers are equal.
// A copy costs O(rooms + things), so a search should keep one State and move it about with set(), which costs O(1), or
// O(things in the two places) for a location.
#pragma once

#include "world/ids.hpp"

#include <span>
#include <vector>

namespace zuul::detail::world {

struct Condition;
struct Model;

/// An undo record: the value that a variable had before a write.
struct Change {
    VarId variable = none;
    Value before = 0;
};

/// Observes the reads and writes of a State, so that the checker can learn an action's preconditions and effects.
class Watcher {
public:
    virtual ~Watcher() = default;

    virtual void read(VarId variable) = 0;
    /// The variable was read only to evaluate this Compare condition.
    virtual void compared(VarId variable, const Condition& /*test*/) { read(variable); }
    /// The variable's value is copied to another, so every one of its values makes a difference.
    virtual void copied(VarId variable) = 0;
    /// Picks one of the `answers` to a question about the places of all things at once, such as how many are held.
    /// The turn goes on with that answer, and those places are not reported as read.
    virtual std::size_t guess(std::size_t answers) = 0;
    /// Called before every write, even one that leaves the value as it was.
    virtual void wrote(VarId variable, Value value) = 0;
    /// The total weight in the place was computed. The locations that this depends on are not reported as read.
    virtual void weighed(Place place) = 0;
    /// The things directly in the place were counted. Their locations are not reported as read.
    virtual void counted(Place place) = 0;
};

class State {
public:
    /// The things directly in one place, as its own iterator for a range `for`. Moving any thing invalidates it.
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

    /// The state in which the world starts, before its `at_start` rules.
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
    /// As get(), for a value that is to be written to another variable.
    [[nodiscard]] Value copy(VarId variable) const {
        if (watcher_ != nullptr) {
            watcher_->copied(variable);
        }
        return values_[variable];
    }
    /// False if the variable is `none`.
    [[nodiscard]] bool isSet(VarId variable) const { return variable != none && get(variable) != 0; }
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
    /// Undoes the changes, last first, without telling the watcher.
    void takeBack(std::span<const Change> changes);

    bool operator==(const State& other) const { return values_ == other.values_; }

private:
    [[nodiscard]] std::size_t slotOf(Place place) const {
        return static_cast<std::size_t>(static_cast<std::ptrdiff_t>(next_.size()) + place);
    }
    ThingId& linkTo(ThingId thing, Place place);
    void write(VarId variable, Value value);

    std::vector<Value> values_;
    std::vector<ThingId> next_;  ///< By thing: the next thing in the same place, or `none`.
    std::vector<ThingId> first_; ///< By slotOf(place): the first thing there, or `none`.
    Watcher* watcher_ = nullptr;
};

} // namespace zuul::detail::world
