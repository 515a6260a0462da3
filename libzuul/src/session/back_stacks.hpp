// The rooms that `back` leads through. A beamer and each step of `undo` remember a trail too, so all trails share one
// tree and each is just a mark in it: every operation but rooms() costs O(1).
#pragma once

#include "world/limits.hpp"
#include "world/model.hpp"

#include <deque>

namespace zuul::detail::inline session {

class BackStacks {
public:
    /// One trail. Marks count up from 1, and one that is too old stands for no rooms.
    using Mark = std::uint64_t;
    static constexpr Mark start = 0;

    [[nodiscard]] bool isEmpty(Mark mark) const { return mark <= forgotten_; }
    /// These two need a trail that is not empty.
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
        std::uint32_t back; ///< How many marks earlier the step before it is; 0 if there is none.
    };

    [[nodiscard]] const Step& stepAt(Mark mark) const { return steps_[mark - forgotten_ - 1]; }

    std::deque<Step> steps_;
    Mark forgotten_ = 0;
};

} // namespace zuul::detail::inline session
