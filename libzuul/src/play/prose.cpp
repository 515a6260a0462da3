#include "play/prose.hpp"

#include "world/arithmetic.hpp"

#include "support/strings.hpp"

namespace zuul::detail::play {
namespace {

std::string spokenId(std::string id) {
    std::ranges::replace(id, '_', ' ');
    return id;
}

} // namespace

void Prose::append(std::string& out, const Text& text, const About& about) const {
    using Kind = Text::Piece::Kind;
    for (std::size_t next = 0; next < text.pieces.size();) {
        const Text::Piece& piece = text.pieces[next++];
        switch (piece.kind) {
        case Kind::Literal:
            out += piece.literal;
            break;
        case Kind::Counter:
        case Kind::Amount:
            appendNumber(out, piece);
            break;
        case Kind::Placeholder:
            fill(out, static_cast<world::Placeholder>(piece.target), about);
            break;
        case Kind::JumpUnless:
            next = world::holds(*model_, *state_, piece.condition) ? next : piece.target;
            break;
        case Kind::Jump:
            next = piece.target;
            break;
        }
    }
}

void Prose::appendNumber(std::string& out, const Text::Piece& piece) const {
    out += std::to_string(piece.kind == Text::Piece::Kind::Counter
                              ? state_->get(piece.target)
                              : world::evaluate(*model_, *state_, model_->amounts[piece.target]));
}

void Prose::fill(std::string& out, world::Placeholder placeholder, const About& about) const {
    using enum world::Placeholder;
    const std::size_t start = out.size();
    const ThingId thing = placeholder == Other || placeholder == CapitalOther ? about.other : about.thing;
    if (placeholder == Word || placeholder == CapitalWord) {
        out += about.word;
    } else if (placeholder == Score) {
        out += std::to_string(world::scoreOf(*model_, *state_));
    } else if (placeholder == MaxScore || placeholder == Turns) {
        out += std::to_string(placeholder == Turns ? turns_ : model_->maxScore);
    } else if (thing == none) {
        return;
    } else if (placeholder == Is) {
        append(out, model_->things[thing].plural ? Message("are") : Message("is"));
    } else if (placeholder == AThing || placeholder == CapitalAThing) {
        appendDescription(out, thing);
    } else {
        out += definite(thing);
    }
    if (placeholder == CapitalThing || placeholder == CapitalAThing || placeholder == CapitalOther ||
        placeholder == CapitalWord) {
        out.replace(start, std::string::npos, world::capitalized(std::string_view(out).substr(start)));
    }
}

std::string Prose::text(const Text& text) const {
    std::string out;
    append(out, text);
    return out;
}

std::string Prose::text(Message message, const About& about) const {
    std::string out;
    append(out, message, about);
    return out;
}

void Prose::appendDescription(std::string& out, ThingId thing) const {
    if (const ThingModel& model = model_->things[thing]; model.description.empty()) {
        append(out, "the", {.word = model.name.empty() ? spokenId(model.id) : model.name});
    } else {
        append(out, model.description);
    }
}

std::string Prose::description(ThingId thing) const {
    std::string out;
    appendDescription(out, thing);
    return out;
}

std::string Prose::definite(ThingId thing, bool inFull) const {
    const ThingModel& model = model_->things[thing];
    if (!model.definite.empty() && !inFull) {
        return model.definite;
    }
    std::string whole = description(thing);
    const std::size_t space = whole.find(' ');
    const std::string first = support::lower(whole.substr(0, space));
    if (space == std::string::npos || !model_->lexicon.plays(first, Role::Article) || model.description.empty()) {
        return whole; // It has no article to replace: a proper name, or a phrase such as "your coat".
    }
    if (!inFull && !model.name.empty()) {
        return text("the", {.word = model.name});
    }
    const std::size_t end = inFull ? std::string::npos : std::min(whole.find(','), whole.find(" ("));
    return text("the", {.word = std::string_view(whole).substr(0, std::max(end, space + 1)).substr(space + 1)});
}

void Prose::appendRoomText(std::string& out) const {
    const RoomModel& room = model_->rooms[state_->room()];
    const bool isDark = world::isDark(*model_, *state_);
    if (isDark && room.darkDescription.empty()) {
        append(out, "darkness");
    } else {
        append(out, isDark ? room.darkDescription : room.description);
    }
}

std::string Prose::roomText() const {
    std::string out;
    appendRoomText(out);
    return out;
}

std::string Prose::roomName(RoomId room) const {
    const RoomModel& model = model_->rooms[room];
    return model.name.empty() ? spokenId(model.id) : model.name;
}

std::string Prose::list(const Words& items, Message lastSeparator) const {
    return support::join(items, ", ", text(lastSeparator));
}

} // namespace zuul::detail::play
