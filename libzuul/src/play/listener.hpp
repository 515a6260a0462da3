#pragma once

#include "world/messages.hpp"
#include "world/rule.hpp"

#include <string_view>

namespace zuul::detail::inline play {

/// What a stock message is about: it fills `{thing}`, `{other}` and `{word}`.
struct About {
    ThingId thing = none;
    ThingId other = none;
    std::string_view word{};
};

/// Hears a turn as it happens, and so may look at the state at each moment.
class Listener {
public:
    virtual ~Listener() = default;

    virtual void say(Message message, const About& about) = 0;
    virtual void say(const Text& text) = 0;
    virtual void showRoom() = 0;
    virtual void showInventory() = 0;
    virtual void showThing(ThingId thing) = 0;
    virtual void showContents(ThingId thing) = 0;
};

} // namespace zuul::detail::inline play
