#pragma once

#include "play/prose.hpp"

#include <optional>

namespace zuul {
struct Reply;
}

namespace zuul::detail::play {

/// Writes the text of a turn into a Reply, a line at a time. It runs during the turn, so it sees the current state.
class Narrator {
public:
    /// `turns` is kept by reference, so that `{turns}` shows the current count.
    Narrator(const Model& model, const State& state, const std::int64_t& turns, Reply& reply)
        : model_(&model), state_(&state), turns_(&turns), reply_(&reply) {}

    void say(Message message, const About& about = {});
    void say(const Text& text);
    void sayLine(std::string_view line);
    void showRoom();
    void showExits();
    void showInventory();
    void showThing(ThingId thing);
    void showContents(ThingId thing);

    /// Discards everything after the first `size` bytes of the reply.
    void retract(std::size_t size);
    /// Until the next call, this room is shown by its title or first line alone. For rooms that `go to` walks through.
    void passThrough(RoomId room) { passing_ = room; }
    /// Until the next call, the rooms marked in `seen`, which may be null, get a title or first line for a description.
    void abridge(const std::vector<bool>* seen) { abridged_ = seen; }
    /// Until the next call, `meant` replaces the message `no_door`. For `back`, which is played as a `go`.
    void setNoDoor(std::optional<Message> meant) { noDoor_ = meant; }
    /// Until the next call, a verb of the world's own gives no default reply. For one that the host has answered.
    void setAnswered(bool isAnswered) { isAnswered_ = isAnswered; }
    [[nodiscard]] bool isAnswered() const { return isAnswered_; }

    [[nodiscard]] Prose prose() const { return {*model_, *state_, *turns_}; }
    [[nodiscard]] std::size_t written() const;

private:
    void showRoomText(bool dark);
    /// Whether showContents() would name anything.
    [[nodiscard]] bool hasListedContents(ThingId thing) const;

    const Model* model_;
    const State* state_;
    const std::int64_t* turns_;
    Reply* reply_;
    RoomId passing_ = none;
    const std::vector<bool>* abridged_ = nullptr;
    std::optional<Message> noDoor_;
    bool isAnswered_ = false;
};

/// Whether `look` lists the exit.
inline bool isListed(const Model& model, const State& state, const ExitModel& exit) {
    return exit.listed && world::holds(model, state, exit.visible);
}

} // namespace zuul::detail::play
