#include "session/session.hpp"

#include "support/line_reader.hpp"
#include "support/utf8.hpp"

#include <fmt/format.h>

#include <iostream>

namespace zuul {

using namespace detail;
using session::Session;

namespace {

Thing thingOf(const Session& session, ThingId id) {
    const ThingModel& thing = session.model().things[id];
    return {thing.id, session.prose().description(id), thing.weight};
}

VarId findVariable(const Model& model, Variable::Kind kind, std::string_view name) {
    const auto found = std::ranges::find_if(
        model.variables, [&](const Variable& variable) { return variable.kind == kind && variable.name == name; });
    if (found == model.variables.end()) {
        throw Error(fmt::format("the world has no {} `{}`; spell it as the world does",
                                kind == Variable::Kind::Flag ? "flag" : "counter", support::excerpt(name)));
    }
    return static_cast<VarId>(found - model.variables.begin());
}

void setVariable(Session& session, Variable::Kind kind, std::string_view name, std::int64_t value) {
    const Model& model = session.model();
    const VarId id = findVariable(model, kind, name);
    if (!std::ranges::binary_search(model.hostVariables, id)) {
        throw Error(fmt::format("a host may not set `{}`, since the checker would not know of it; list it under "
                                "`host_sets` in [settings], or in WorldPlan::hostSets",
                                name));
    }
    const Variable& variable = model.variables[id];
    session.set(id, static_cast<Value>(std::clamp<std::int64_t>(value, variable.min, variable.max)));
}

} // namespace

Game::Game() : Game(World::bundled("campus")) {}

Game::Game(World world, GameOptions options)
    : session_(std::make_unique<Session>(std::move(world), std::move(options))) {}

Game::Game(const Game& other) : session_(std::make_unique<Session>(*other.session_)) {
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
    support::LineReader reader(in, support::maxLineBytes);
    std::string line;
    Status status = session_->history().state().hasEnded() ? getStatus() : Status::Playing;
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
                                                         support::maxLineBytes >> 20U));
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
    play::Narrator narrator(session_->model(), session_->history().state(), session_->history().turns(), reply);
    narrator.say(session_->model().intro);
    narrator.sayLine(session_->history().openingText());
    narrator.showRoom();
    return reply;
}

std::string Game::getPrompt() const {
    const play::Prose prose = session_->prose();
    return session_->history().state().hasEnded() ? prose.text("choices") + prose.text("prompt") : prose.text("prompt");
}

Status Game::getStatus() const {
    if (session_->hasQuit()) {
        return Status::Quit;
    }
    if (!session_->history().state().hasEnded()) {
        return Status::Playing;
    }
    return checkForWin() ? Status::Won : Status::Lost;
}

bool Game::checkForWin() const {
    return world::isWon(session_->model(), session_->history().state());
}

Room Game::getCurrentRoom() const {
    const Model& model = session_->model();
    const State& state = session_->history().state();
    const RoomModel& here = model.rooms[state.room()];
    Room room(here.id, session_->prose().roomText());
    for (const ExitModel& exit : here.exits) {
        if (play::isListed(model, state, exit)) {
            room.setExit(model.exitWords[exit.word], exit.to == none ? "" : model.rooms[exit.to].id);
        }
    }
    std::vector<ThingId> inReach;
    world::listInReach(model, state, inReach);
    for (const ThingId thing : inReach) {
        if (isRoom(state.placeOf(thing)) && !model.things[thing].scenery) {
            room.setThing(thingOf(*session_, thing));
        }
    }
    return room;
}

View Game::getView() const {
    return session_->view();
}

std::vector<Thing> Game::getInventory() const {
    std::vector<Thing> things;
    for (const Place place : {inHand, worn}) {
        for (const ThingId thing : session_->history().state().contents(place)) {
            things.push_back(thingOf(*session_, thing));
        }
    }
    return things;
}

std::int64_t Game::getScore() const {
    return world::scoreOf(session_->model(), session_->history().state());
}

std::int64_t Game::getTurns() const {
    return session_->history().turns();
}

const World& Game::getWorld() const {
    return session_->world();
}

std::vector<std::string> Game::complete(std::string_view line) const {
    return session_->complete(line);
}

bool Game::getFlag(std::string_view name) const {
    return session_->history().state().get(findVariable(session_->model(), Variable::Kind::Flag, name)) != 0;
}

std::int64_t Game::getCounter(std::string_view name) const {
    return session_->history().state().get(findVariable(session_->model(), Variable::Kind::Counter, name));
}

void Game::setFlag(std::string_view name, bool value) {
    setVariable(*session_, Variable::Kind::Flag, name, value ? 1 : 0);
}

void Game::setCounter(std::string_view name, std::int64_t value) {
    setVariable(*session_, Variable::Kind::Counter, name, value);
}

std::string Game::save() const {
    return session_->save();
}

void Game::restore(std::string_view saved) {
    session_->restore(saved);
}

void Game::saveAs(std::string_view name) {
    session_->saveAs(session::saveName(world::splitLine(name)));
}

void Game::restoreFrom(std::string_view name) {
    session_->restoreFrom(session::saveName(world::splitLine(name)));
}

const Session& session::sessionOf(const Game& game) {
    return *game.session_;
}

const session::History& session::historyOf(const Game& game) {
    return sessionOf(game).history();
}

} // namespace zuul
