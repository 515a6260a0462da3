// Renders text templates and stock messages into the strings that the player reads.
#pragma once

#include "world/queries.hpp"

namespace zuul::detail::play {

/// The arguments of a stock message. They fill `{thing}`, `{other}` and `{word}`.
struct About {
    ThingId thing = none;
    ThingId other = none;
    std::string_view word{};
};

/// A cheap view of a game that renders texts. Each call reads the state as it is then.
class Prose {
public:
    Prose(const Model& model, const State& state, std::int64_t turns) : model_(&model), state_(&state), turns_(turns) {}

    void append(std::string& out, const Text& text, const About& about = {}) const;
    void append(std::string& out, Message message, const About& about = {}) const {
        append(out, model_->messages[message.index()], about);
    }
    [[nodiscard]] std::string text(const Text& text) const;
    [[nodiscard]] std::string text(Message message, const About& about = {}) const;

    /// The indefinite form: "a rusty key".
    void appendDescription(std::string& out, ThingId thing) const;
    [[nodiscard]] std::string description(ThingId thing) const;
    /// The definite form: "the key", or in full, "the rusty key".
    [[nodiscard]] std::string definite(ThingId thing, bool inFull = false) const;
    /// The description of the player's room, or its text for darkness.
    void appendRoomText(std::string& out) const;
    [[nodiscard]] std::string roomText() const;
    /// The room's name, or its id.
    [[nodiscard]] std::string roomName(RoomId room) const;
    /// "a, b and c", with `lastSeparator` for the "and".
    [[nodiscard]] std::string list(const Words& items, Message lastSeparator) const;

private:
    void appendNumber(std::string& out, const Text::Piece& piece) const;
    void fill(std::string& out, world::Placeholder placeholder, const About& about) const;

    const Model* model_;
    const State* state_;
    std::int64_t turns_;
};

} // namespace zuul::detail::play
