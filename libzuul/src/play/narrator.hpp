#pragma once

#include "play/prose.hpp"

#include <zuul/game.hpp>

#include <optional>

namespace zuul::detail::inline play {

/// Writes what happens into a Reply, a line at a time.
class Narrator final : public Listener {
public:
    /// `turns` is read whenever a text shows it.
    Narrator(const Model& model, const State& state, const std::int64_t& turns, Reply& reply)
        : model_(&model), state_(&state), turns_(&turns), reply_(&reply) {}

    void say(Message message, const About& about) override;
    void say(Message message) { say(message, {}); }
    void say(const Text& text) override;
    void sayLine(std::string_view line);
    void showRoom() override;
    void showInventory() override;
    void showThing(ThingId thing) override;
    void showContents(ThingId thing) override;

    /// Takes back all after the first `size` bytes.
    void retract(std::size_t size);
    /// Until the next call, this room is shown by its first line alone.
    void passThrough(RoomId room) { passing_ = room; }
    /// Until the next call, `meant` is said in place of the stock refusal of `go`.
    void setNoDoor(std::optional<Message> meant) { noDoor_ = meant; }

    [[nodiscard]] Prose prose() const { return {*model_, *state_, *turns_}; }
    [[nodiscard]] std::size_t written() const { return reply_->text.size(); }

private:
    void endLine(std::size_t start, std::optional<Highlight::Kind> kind = std::nullopt);
    void showRoomText(bool dark);
    void showExits();
    [[nodiscard]] bool hasListedContents(ThingId thing) const;

    const Model* model_;
    const State* state_;
    const std::int64_t* turns_;
    Reply* reply_;
    RoomId passing_ = none;
    std::optional<Message> noDoor_;
    std::vector<ThingId> inReach_;
};

/// Whether `look` lists the exit.
bool isListed(const Model& model, const State& state, const ExitModel& exit);

} // namespace zuul::detail::inline play
