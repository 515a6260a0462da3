#include "play/narrator.hpp"

#include "world/visit_things.hpp"

#include <fmt/format.h>
#include <zuul/game.hpp>

namespace zuul::detail::play {
namespace {

/// Ends the line that began at offset `start`, unless it is empty.
void endLine(Reply& reply, std::size_t start) {
    if (reply.text.size() > start) {
        reply.text += '\n';
    }
}

/// Highlights all that was written from offset `start`, unless that is nothing.
void highlight(Reply& reply, std::size_t start, Highlight::Kind kind) {
    if (reply.text.size() > start) {
        reply.highlights.push_back({kind, start, reply.text.size() - start});
    }
}

} // namespace

std::size_t Narrator::written() const {
    return reply_->text.size();
}

void Narrator::say(Message message, const About& about) {
    const std::size_t start = written();
    prose().append(reply_->text, message == "no_door" ? noDoor_.value_or(message) : message, about);
    if (message == "mended" || message == "oops_hint" || message == "score_up" || message == "score_down") {
        highlight(*reply_, start, Highlight::Kind::Aside);
    } else if (message == "won" || message == "lost") {
        highlight(*reply_, start, Highlight::Kind::Ending);
    }
    endLine(*reply_, start);
}

void Narrator::say(const Text& text) {
    const std::size_t start = written();
    prose().append(reply_->text, text);
    if (state_->hasEnded() && &text == &model_->endings[state_->ending()].say) {
        highlight(*reply_, start, Highlight::Kind::Ending);
    }
    endLine(*reply_, start);
}

void Narrator::sayLine(std::string_view line) {
    const std::size_t start = written();
    reply_->text += line.substr(0, line.find_last_not_of('\n') + 1);
    endLine(*reply_, start);
}

void Narrator::retract(std::size_t size) {
    reply_->text.resize(size);
    std::erase_if(reply_->highlights, [&](const Highlight& each) { return each.offset >= size; });
}

void Narrator::showRoomText(bool dark) {
    const RoomId id = state_->room();
    const std::string& title = model_->rooms[id].name;
    if (!dark && !title.empty()) {
        const std::size_t start = written();
        reply_->text += title;
        highlight(*reply_, start, Highlight::Kind::Title);
        endLine(*reply_, start);
    }
    if (dark || (id != passing_ && (abridged_ == nullptr || !(*abridged_)[id]))) {
        const std::size_t start = written();
        prose().appendRoomText(reply_->text);
        endLine(*reply_, start);
    } else if (title.empty()) {
        const std::string description = prose().roomText();
        sayLine(description.substr(0, description.find('\n')));
    }
}

void Narrator::showRoom() {
    const bool dark = world::isDark(*model_, *state_);
    showRoomText(dark);
    if (state_->room() == passing_) {
        return;
    }
    if (!dark) {
        world::forEachHere(*model_, *state_, [&](ThingId id) {
            if (const ThingModel& thing = model_->things[id]; !thing.scenery && isRoom(state_->placeOf(id))) {
                const std::size_t start = written();
                say(thing.presence);
                if (written() == start) {
                    say("you_see", {id});
                }
            }
            showContents(id);
        });
    }
    showExits();
}

void Narrator::showExits() {
    fmt::memory_buffer buffer;
    for (const ExitModel& exit : model_->rooms[state_->room()].exits) {
        if (isListed(*model_, *state_, exit)) {
            if (buffer.size() > 0) {
                buffer.push_back(' ');
            }
            buffer.append(model_->exitWords[exit.word]);
        }
    }
    const std::string_view words(buffer.data(), buffer.size());
    if (words.empty() && model_->rooms[state_->room()].transports) {
        return;
    }
    const std::size_t start = written();
    prose().append(reply_->text, words.empty() ? Message("no_exits") : Message("exits"), {.word = words});
    highlight(*reply_, start, Highlight::Kind::Exits);
    endLine(*reply_, start);
}

void Narrator::showInventory() {
    if (state_->contents(inHand).empty() && state_->contents(worn).empty()) {
        say("holding_nothing");
        return;
    }
    say("holding_list");
    world::forEachCarried(*model_, *state_, [&](ThingId thing) {
        if (const Place place = state_->placeOf(thing); place == worn) {
            say("list_worn", {thing});
        } else if (place == inHand) {
            const std::size_t start = written();
            prose().appendDescription(reply_->text, thing);
            endLine(*reply_, start);
        }
        if (hasListedContents(thing)) {
            reply_->text += "  ";
            showContents(thing);
        }
    });
}

bool Narrator::hasListedContents(ThingId thing) const {
    for (const ThingId inner : state_->contents(inThing(thing))) {
        if (!model_->things[inner].scenery) {
            return world::showsContents(*model_, *state_, thing);
        }
    }
    return false;
}

void Narrator::showContents(ThingId thing) {
    if (!hasListedContents(thing)) {
        return;
    }
    Words descriptions;
    for (const ThingId inner : state_->contents(inThing(thing))) {
        if (!model_->things[inner].scenery) {
            descriptions.push_back(prose().description(inner));
        }
    }
    say(model_->things[thing].container ? Message("contents_in") : Message("contents_on"),
        {.thing = thing, .word = prose().list(descriptions, "list_and")});
}

void Narrator::showThing(ThingId thing) {
    const ThingModel& model = model_->things[thing];
    const std::size_t start = written();
    say(model.examine);
    if (model.open != none && state_->get(model.open) == 0) {
        say("examine_closed", {thing});
    } else if (model.container && state_->contents(inThing(thing)).empty()) {
        say("examine_empty", {thing});
    } else if (model.open != none && !model.container) {
        say("examine_open", {thing});
    }
    if (state_->isSet(model.charge)) {
        say("examine_charged", {thing});
    }
    showContents(thing);
    if (written() == start) {
        say("nothing_special", {thing});
    }
}

} // namespace zuul::detail::play
