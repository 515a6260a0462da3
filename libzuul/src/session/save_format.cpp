// Save format 1: lines of words, then a checksum. It records only what differs from the start of the world, and by
// name, so a save still opens after the author adds rooms, things or rules.
#include "session/save_format.hpp"
#include "session/save_migration.hpp"
#include "world/limits.hpp"

#include "support/line_reader.hpp"
#include "support/strings.hpp"

#include <dice/error.hpp>
#include <fmt/format.h>
#include <zuul/error.hpp>

#include <charconv>

namespace zuul::detail::session {
namespace {

using VarKind = Variable::Kind;
using LineWords = std::span<const std::string_view>;

constexpr std::string_view saveHeading = "zuul save ";
constexpr std::string_view checksumHeading = "checksum ";
/// The first word of a variable's line, by Variable::Kind.
constexpr auto lineKinds =
    std::to_array<std::string_view>({"room", "ending", "thing", "flag", "counter", "exit-lock", "open", "locked",
                                     "charge", "retired", "scored", "bookmark", "fate"});

std::string placeText(const Model& model, Place place) {
    if (isRoom(place) || isThing(place)) {
        return "in " + (isRoom(place) ? model.rooms[roomAt(place)].id : model.things[thingAt(place)].id);
    }
    return place == nowhere ? "nowhere" : place == worn ? "worn" : "held";
}

std::string variableText(const Model& model, const Variable& variable, Value value) {
    const auto index = static_cast<std::size_t>(value);
    switch (variable.kind) {
    case VarKind::Room:
        return model.rooms[index].id;
    case VarKind::Ending:
        return model.endings[index - 1].name;
    case VarKind::Location:
        return variable.name + " " + placeText(model, value);
    case VarKind::Charge:
    case VarKind::Bookmark:
        return value == 0 ? variable.name : variable.name + " " + model.rooms[world::bookmarkedRoom(value)].id;
    default:
        return fmt::format("{} {}", variable.name, value);
    }
}

void appendRooms(std::string& text, const Model& model, const std::string& heading, const std::vector<RoomId>& rooms) {
    text += heading;
    for (const RoomId room : rooms) {
        text += ' ';
        text += model.rooms[room].id;
    }
    text += '\n';
}

[[noreturn]] void refuseDamaged(std::string_view why) {
    throw SaveError(fmt::format("the save is damaged ({})", why));
}

template <typename Number>
Number readNumber(std::string_view word) {
    Number number{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || end != word.data() + word.size()) {
        refuseDamaged(fmt::format("`{}` is not a number that it can hold", support::excerpt(word)));
    }
    return number;
}

/// Where the line of the checksum starts, or 0 if it is missing or wrong.
std::size_t findChecksum(std::string_view text) {
    const std::size_t lastLine = text.rfind('\n', text.find_last_not_of(" \t\r\n")) + 1;
    const std::string expected = std::string(checksumHeading) + world::fingerprint(text.substr(0, lastLine));
    return support::trim(text.substr(lastLine)) == expected ? lastLine : 0;
}

/// One space between words, none at the ends of a line, and no blank lines.
std::string withPlainSpacing(std::string_view text) {
    std::string plain;
    char gap = '\0';
    for (const char byte : text) {
        if (support::isSpace(byte)) {
            gap = byte == '\n' || gap == '\n' ? '\n' : ' ';
            continue;
        }
        if (gap != '\0' && !plain.empty()) {
            plain += gap;
        }
        gap = '\0';
        plain += byte;
    }
    return plain + '\n';
}

/// Takes back what an editor did to the white space of a save. Only the world's id can have odd spacing of its own.
std::string withWrittenSpacing(std::string_view text, const std::string& worldId) {
    std::string plain = withPlainSpacing(text);
    const std::string written = "world " + worldId + "\n";
    const std::string tidied = withPlainSpacing(written);
    if (const std::size_t at = plain.find('\n') + 1; plain.compare(at, tidied.size(), tidied) == 0) {
        plain.replace(at, tidied.size(), written);
    }
    return plain;
}

/// Checks the format number and the checksum, and returns the text between them.
std::string_view verifiedBody(std::string_view text) {
    const std::size_t headingEnd = text.find('\n');
    if (!text.starts_with(saveHeading)) {
        throw SaveError("this is not a saved game");
    }
    if (const int format = readNumber<int>(text.substr(saveHeading.size(), headingEnd - saveHeading.size()));
        format != 1) {
        throw SaveError(
            fmt::format("the save has format {}, and this release reads format 1; use a newer release", format));
    }
    const std::size_t lastLine = findChecksum(text);
    if (lastLine == 0) {
        refuseDamaged("it has been cut short or changed");
    }
    return text.substr(headingEnd + 1, lastLine - headingEnd - 1);
}

class SaveReader {
public:
    explicit SaveReader(const Model& model)
        : model_(&model), snapshot_{.state = State(model), .rng = dice::Rng(0), .hasBegun = true} {
        for (RoomId room = 0; room < model.rooms.size(); ++room) {
            rooms_.emplace(model.rooms[room].id, room);
        }
        for (VarId id = 0; id < model.variables.size(); ++id) {
            variables_.emplace(std::pair(model.variables[id].kind, std::string_view(model.variables[id].name)), id);
        }
    }

    Snapshot read(std::string_view body) {
        std::vector<std::string_view> lines = support::split(body, '\n');
        lines.pop_back();
        if (lines.size() < 4 || !lines[0].starts_with("world ") || !lines[1].starts_with("turns ") ||
            !lines[2].starts_with("dice ") || !lines[3].starts_with("room ")) {
            refuseDamaged("its first lines are missing");
        }
        if (const std::string_view world = lines[0].substr(lines[0].find(' ') + 1); world != model_->id) {
            throw SaveError(
                fmt::format("the save belongs to the world `{}`, not to `{}`", support::excerpt(world), model_->id));
        }
        for (const std::string_view line : std::span(lines).subspan(1)) {
            const std::vector<std::string_view> words = support::split(line, ' ');
            readLine(words.front(), LineWords(words).subspan(1));
        }
        migrate(*model_, orphans_, snapshot_);
        const auto placeOf = [&](ThingId each) { return snapshot_.state.placeOf(each); };
        if (const std::vector<ThingId> cycles = world::findCycles(model_->things.size(), placeOf); !cycles.empty()) {
            throw SaveError(fmt::format("in this version of the world, the save would put `{}` inside itself",
                                        model_->things[cycles.front()].id));
        }
        return std::move(snapshot_);
    }

private:
    void readLine(std::string_view kind, LineWords fields) {
        const auto variableKind = std::ranges::find(lineKinds, kind);
        if (kind == "turns" && fields.size() == 1) {
            snapshot_.turns = static_cast<std::int64_t>(readNumber<std::uint64_t>(fields[0]) << 2U >> 2U);
        } else if (kind == "dice" && fields.size() == dice::Rng::State().size()) {
            readDice(fields);
        } else if (kind == "seen" || kind == "trail") {
            (kind == "seen" ? snapshot_.seen : snapshot_.trail) = remainingRooms(fields);
        } else if (kind == "beamer-trail" && !fields.empty()) {
            if (const VarId charge = find(VarKind::Charge, fields[0]); charge != none) {
                snapshot_.beamerTrails[model_->variables[charge].owner] = remainingRooms(fields.subspan(1));
            }
        } else if (variableKind != lineKinds.end() && !fields.empty()) {
            readVariable(static_cast<VarKind>(variableKind - lineKinds.begin()), fields.front(), fields);
        } else {
            refuseDamaged(fmt::format("a line starts with `{}`", support::excerpt(kind)));
        }
    }

    void readDice(LineWords fields) {
        dice::Rng::State words{};
        std::ranges::transform(fields, words.begin(), readNumber<std::uint64_t>);
        try {
            snapshot_.rng = dice::Rng(words);
        } catch (const dice::Error& error) {
            refuseDamaged(error.what());
        }
    }

    /// A missing room, thing or ending is an error. Any other value that the world has no variable for is an orphan.
    void readVariable(VarKind kind, std::string_view name, LineWords fields) {
        State& state = snapshot_.state;
        const VarId id = find(kind, name);
        if (kind == VarKind::Room) {
            state.set(roomVar, static_cast<Value>(room(name)));
        } else if (kind == VarKind::Ending) {
            const auto ending = std::ranges::find(model_->endings, name, &Ending::name);
            if (ending == model_->endings.end()) {
                throw SaveError("the saved game had ended, in a way that this version of the world does not have");
            }
            state.set(endingVar, static_cast<Value>(ending - model_->endings.begin()) + 1);
        } else if (kind == VarKind::Location) {
            const ThingId moved = thing(name);
            state.set(locationVar(moved), place(moved, fields.subspan(1)));
        } else if (kind == VarKind::Bookmark) {
            if (id != none) { // Like a flag, a bookmark that the world no longer has is dropped.
                state.set(id, fields.size() == 1 ? 0 : world::bookmarkOf(room(fields.back())));
            }
        } else if (id != none && kind == VarKind::Charge) {
            state.set(id, world::bookmarkOf(room(fields.back())));
        } else if (id != none) {
            state.set(
                id, std::clamp(readNumber<Value>(fields.back()), model_->variables[id].min, model_->variables[id].max));
        } else {
            orphans_.push_back(
                {kind, std::string(name), kind == VarKind::Charge ? 1 : readNumber<Value>(fields.back())});
        }
    }

    [[nodiscard]] Place place(ThingId moved, LineWords fields) const {
        if (fields.size() == 2 && fields[0] == "in") {
            if (rooms_.contains(fields[1]) || find(VarKind::Location, fields[1]) == none) {
                return inRoom(room(fields[1]));
            }
            if (!model_->things[thing(fields[1])].holdsThings) {
                throw SaveError(
                    fmt::format("the save has something in `{}`, which can no longer hold things", fields[1]));
            }
            return inThing(thing(fields[1]));
        }
        if (fields.size() != 1 || (fields[0] != "nowhere" && fields[0] != "held" && fields[0] != "worn")) {
            refuseDamaged("a thing has no place");
        }
        return fields[0] == "nowhere" ? nowhere : fields[0] == "worn" && model_->things[moved].wearable ? worn : inHand;
    }

    [[nodiscard]] VarId find(VarKind kind, std::string_view name) const {
        const auto found = variables_.find({kind, name});
        return found == variables_.end() ? none : found->second;
    }

    [[noreturn]] static void refuseMissing(std::string_view kind, std::string_view name) {
        throw SaveError(fmt::format("the save needs the {} `{}`, which this version of the world does not have", kind,
                                    support::excerpt(name)));
    }

    [[nodiscard]] RoomId room(std::string_view name) const {
        const auto found = rooms_.find(name);
        if (found == rooms_.end()) {
            refuseMissing("place", name);
        }
        return found->second;
    }

    [[nodiscard]] ThingId thing(std::string_view name) const {
        const VarId location = find(VarKind::Location, name);
        if (location == none) {
            refuseMissing("thing", name);
        }
        return model_->variables[location].owner;
    }

    [[nodiscard]] std::vector<RoomId> remainingRooms(LineWords names) const {
        std::vector<RoomId> rooms;
        for (const std::string_view name : names) {
            if (const auto found = rooms_.find(name); found != rooms_.end()) {
                rooms.push_back(found->second);
            }
        }
        return rooms;
    }

    const Model* model_;
    Snapshot snapshot_;
    std::vector<Orphan> orphans_;
    std::unordered_map<std::string_view, RoomId> rooms_;
    std::map<std::pair<VarKind, std::string_view>, VarId> variables_;
};

} // namespace

std::string writeSave(const Model& model, const Snapshot& snapshot) {
    std::string text = fmt::format("{}1\nworld {}\nturns {}\ndice {}\n", saveHeading, model.id, snapshot.turns,
                                   fmt::join(snapshot.rng.getState(), " "));
    for (VarId id = 0; id < model.variables.size(); ++id) {
        const Variable& variable = model.variables[id];
        const Value value = snapshot.state.get(id);
        if (value != variable.start || id == roomVar || (variable.kind == VarKind::Location && isHeld(value))) {
            text += fmt::format("{} {}\n", lineKinds[static_cast<std::size_t>(variable.kind)],
                                variableText(model, variable, value));
        }
    }
    appendRooms(text, model, "seen", snapshot.seen);
    appendRooms(text, model, "trail", snapshot.trail);
    for (const auto& [beamer, rooms] : snapshot.beamerTrails) {
        appendRooms(text, model, "beamer-trail " + model.things[beamer].id, rooms);
    }
    text += fmt::format("{}{}\n", checksumHeading, world::fingerprint(text));
    if (text.size() > world::maxSaveBytes) {
        throw LimitError("maxSaveBytes", fmt::format("the save would be larger than {} MiB (maxSaveBytes); the world "
                                                     "needs shorter ids for its rooms",
                                                     world::maxSaveBytes >> 20U));
    }
    return text;
}

Snapshot readSave(const Model& model, std::string_view text) {
    if (text.size() > world::maxSaveBytes) {
        throw SaveError(
            fmt::format("this is larger than any save can be: {} MiB (maxSaveBytes)", world::maxSaveBytes >> 20U));
    }
    std::string decoded = support::decodeText(text);
    if (findChecksum(decoded) == 0) {
        decoded = withWrittenSpacing(decoded, model.id);
    }
    return SaveReader(model).read(verifiedBody(decoded));
}

} // namespace zuul::detail::session
