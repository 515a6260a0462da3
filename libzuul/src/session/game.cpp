#include "session/access.hpp"
#include "session/session.hpp"

#include "support/line_reader.hpp"

#include <fmt/core.h>

#include <iostream>

namespace zuul {
namespace {

Thing thingOf(const detail::Session& session, detail::ThingId id) {
    const detail::ThingModel& thing = session.model().things[id];
    return {thing.id, session.prose().description(id), thing.weight};
}

/// A host's name for a save is kept as the player's would be, so that each can restore the other's.
std::string shelfNameOf(std::string_view name) {
    return detail::shelfName(detail::splitLine(name));
}

} // namespace

Game::Game() : Game(World::bundled("campus")) {}

Game::Game(World world, GameOptions options)
    : session_(std::make_unique<detail::Session>(std::move(world), std::move(options))) {}

Game::Game(const Game& other) : session_(std::make_unique<detail::Session>(*other.session_)) {
    session_->endTranscript();
}

Game::Game(Game&& other) noexcept = default;

Game& Game::operator=(const Game& other) {
    return *this = Game(other);
}

Game& Game::operator=(Game&& other) noexcept = default;

Game::~Game() = default;

Status Game::play() {
    return play(std::cin, std::cout);
}

Status Game::play(std::istream& in, std::ostream& out) {
    out << getOpening().text;
    support::LineReader reader(in, detail::maxLineBytes);
    std::string line;
    Status status = session_->play().state().hasEnded() ? getStatus() : Status::Playing;
    while (status == Status::Playing && out << getPrompt()) {
        if (in.rdbuf()->in_avail() <= 0) {
            out.flush();
        }
        const support::LineReader::Status read = reader.next(line);
        if (read == support::LineReader::Status::End) {
            out << '\n';
            break;
        }
        if (read == support::LineReader::Status::TooLong) {
            throw LimitError("maxLineBytes", fmt::format("a line of input has not ended after {} MiB (maxLineBytes); "
                                                         "give one command a line",
                                                         detail::maxLineBytes >> 20U));
        }
        const Reply reply = execute(line);
        out << reply.text;
        status = reply.status;
    }
    out.flush();
    return status;
}

Reply Game::execute(std::string_view line) {
    Reply reply = session_->execute(*this, line);
    reply.status = getStatus();
    return reply;
}

Reply Game::getOpening() const {
    Reply reply{.status = getStatus()};
    detail::Narrator narrator(session_->model(), session_->play().state(), session_->play().turns(), reply);
    narrator.say(session_->model().intro);
    narrator.showRoom();
    return reply;
}

std::string Game::getPrompt() const {
    const detail::Prose prose = session_->prose();
    return session_->play().state().hasEnded() ? prose.text("choices") + prose.text("prompt") : prose.text("prompt");
}

Status Game::getStatus() const {
    if (session_->hasQuit()) {
        return Status::Quit;
    }
    if (!session_->play().state().hasEnded()) {
        return Status::Playing;
    }
    return checkForWin() ? Status::Won : Status::Lost;
}

bool Game::checkForWin() const {
    const detail::State& state = session_->play().state();
    return state.hasEnded() && session_->model().endings[state.ending()].win;
}

Room Game::getCurrentRoom() const {
    const detail::Model& model = session_->model();
    const detail::State& state = session_->play().state();
    const detail::RoomModel& here = model.rooms[state.room()];
    const detail::Prose prose = session_->prose();
    const std::string inTheDark =
        here.darkDescription.empty() ? prose.text("darkness") : prose.text(here.darkDescription);
    Room room(here.id, isDark(model, state) ? inTheDark : prose.text(here.description));
    for (const detail::ExitModel& exit : here.exits) {
        if (isListed(model, state, exit)) {
            room.setExit(model.exitWords[exit.word], exit.to == detail::none ? "" : model.rooms[exit.to].id);
        }
    }
    std::vector<detail::ThingId> inReach;
    listInReach(model, state, inReach);
    for (const detail::ThingId thing : inReach) {
        if (detail::isRoom(state.placeOf(thing)) && !model.things[thing].scenery) {
            room.setThing(thingOf(*session_, thing));
        }
    }
    return room;
}

std::vector<Thing> Game::getInventory() const {
    std::vector<Thing> things;
    for (const detail::Place place : {detail::inHand, detail::worn}) {
        for (const detail::ThingId thing : session_->play().state().contents(place)) {
            things.push_back(thingOf(*session_, thing));
        }
    }
    return things;
}

std::int64_t Game::getScore() const {
    return scoreOf(session_->model(), session_->play().state());
}

std::int64_t Game::getTurns() const {
    return session_->play().turns();
}

const World& Game::getWorld() const {
    return session_->world();
}

std::vector<std::string> Game::complete(std::string_view line) const {
    return session_->complete(line);
}

std::string Game::save() const {
    return session_->save();
}

void Game::restore(std::string_view saved) {
    session_->restore(saved);
}

void Game::saveAs(std::string_view name) {
    session_->saveAs(shelfNameOf(name));
}

void Game::restoreFrom(std::string_view name) {
    session_->restoreFrom(shelfNameOf(name));
}

namespace detail::inline session {

const State& GameAccess::state(const Game& game) {
    return game.session_->play().state();
}

const dice::Rng& GameAccess::rng(const Game& game) {
    return game.session_->play().rng();
}

bool GameAccess::hasSeen(const Game& game, RoomId room) {
    return game.session_->play().seen()[room];
}

std::size_t GameAccess::undoDepth(const Game& game) {
    return game.session_->play().undoDepth();
}

std::span<const Change> GameAccess::undoChanges(const Game& game, std::size_t count) {
    return game.session_->play().undoChanges(count);
}

} // namespace detail

} // namespace zuul
