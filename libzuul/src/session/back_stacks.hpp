// The stacks of rooms that `back` retraces. Saves and the limit maxTrail call such a stack a trail.
// Each undo entry and each charged beamer keeps a version of the stack, so it is a persistent stack: all versions share
// one pool of nodes, and a version is the number of its top node. Every operation but rooms() costs O(1).
#pragma once

#include "world/limits.hpp"
#include "world/model.hpp"

#include <deque>

namespace zuul::detail::session {

class BackStacks {
public:
    /// One version of the stack. The oldest nodes are dropped past maxTrail, and their marks then read as empty.
    using Mark = std::uint64_t;
    static constexpr Mark start = 0;

    [[nodiscard]] bool isEmpty(Mark mark) const { return mark <= forgotten_; }
    /// These two need a stack that is not empty.
    [[nodiscard]] RoomId last(Mark mark) const { return stepAt(mark).room; }
    [[nodiscard]] Mark withoutLast(Mark mark) const {
        return stepAt(mark).back == 0 ? start : mark - stepAt(mark).back;
    }

    [[nodiscard]] Mark with(Mark mark, RoomId room) {
        const Mark next = forgotten_ + steps_.size() + 1;
        steps_.push_back({room, isEmpty(mark) ? 0 : static_cast<std::uint32_t>(next - mark)});
        if (steps_.size() > world::maxTrail) {
            steps_.pop_front();
            ++forgotten_;
        }
        return next;
    }

    /// Oldest first.
    [[nodiscard]] std::vector<RoomId> rooms(Mark mark) const {
        std::vector<RoomId> rooms;
        for (; !isEmpty(mark); mark = withoutLast(mark)) {
            rooms.push_back(last(mark));
        }
        std::ranges::reverse(rooms);
        return rooms;
    }

private:
    struct Step {
        RoomId room;
        std::uint32_t back; ///< The distance in marks to the node below this one; 0 at the bottom.
    };

    [[nodiscard]] const Step& stepAt(Mark mark) const { return steps_[mark - forgotten_ - 1]; }

    std::deque<Step> steps_;
    Mark forgotten_ = 0;
};

} // namespace zuul::detail::session
