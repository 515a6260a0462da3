// A hint is the first step of a win from the player's current state. The win is kept between hints, so that a player
// who follows them is led along one path and not back and forth between two.
#include "check/driver.hpp"
#include "check/planner/guide.hpp"
#include "check/report/planned_check.hpp"
#include "check/report/replay.hpp"
#include "parse/parse.hpp"
#include "play/prose.hpp"
#include "session/history.hpp"

#include <mutex>
#include <set>

namespace zuul::detail::check {
namespace {

/// The longest that a player is kept waiting.
constexpr std::chrono::seconds maxHintTime{5};
constexpr std::uint64_t maxHintStates = 1'000'000;

/// Where the text quotes `undo` and the world has another word for it, quotes that word.
std::string renameUndo(std::string text, const Words& phrases) {
    constexpr std::string_view quoted = "'undo'";
    if (const std::size_t at = text.find(quoted); at != std::string::npos && std::ranges::count(phrases, "undo") == 0) {
        text.replace(at, quoted.size(), "'" + phrases.front() + "'");
    }
    return text;
}

class Adviser {
public:
    explicit Adviser(std::optional<std::chrono::seconds> patience)
        : budget_({.maxStates = maxHintStates, .timeout = patience}) {}

    std::string advise(const Game& game, int timesAsked) {
        const std::scoped_lock lock(mutex_);
        const State& state = session::historyOf(game).state();
        const play::Prose prose(modelOf(game.getWorld()), state, game.getTurns());
        if (game.getStatus() == Status::Won) {
            return prose.text("won");
        }
        budget_.renew();
        std::string reply;
        try {
            if (const Model& model = modelOf(game.getWorld());
                !state.hasEnded() && report::isTangled(model) && !task::Trail::matters(model)) {
                return adviseByPlanning(game, prose, timesAsked);
            }
            const SearchStatus result =
                state.hasEnded() ? SearchStatus::Impossible : plan(game.getWorld(), session::historyOf(game));
            if (result == SearchStatus::Found) {
                const auto roomAfter = [&](std::size_t steps) {
                    return static_cast<RoomId>(prover_->space().valueIn(states_[steps], roomVar));
                };
                std::vector<Action> actions;
                std::ranges::transform(path_, std::back_inserter(actions), &Move::action);
                return timesAsked == 0 ? nudge(game, prose, actions, roomAfter) : command(state, prose);
            }
            if (result == SearchStatus::Impossible) {
                reply = prose.text("hint_dead_end");
                reply += wayBack(game, prose);
            }
        } catch (const task::Stopped&) {
            path_.clear();
        }
        return reply.empty() ? prose.text("hint_unknown") : reply;
    }

private:
    /// The planner's win rests on the game's own dice, so a player who follows it needs no further luck.
    std::string adviseByPlanning(const Game& game, const play::Prose& prose, int timesAsked) {
        const Model& model = modelOf(game.getWorld());
        if (!guide_ || &modelOf(*guidedWorld_) != &model) {
            guidedWorld_ = game.getWorld();
            guide_.emplace(model);
        }
        const session::History& history = session::historyOf(game);
        if (const auto answer = guide_->plan({history.state(), history.rng()}, budget_);
            answer != planner::Guide::Answer::Win) {
            return prose.text(answer == planner::Guide::Answer::DeadEnd ? Message("hint_dead_end")
                                                                        : Message("hint_unknown"));
        }
        const auto roomAfter = [&](std::size_t steps) { return guide_->positions()[steps].state.room(); };
        return timesAsked == 0
                   ? nudge(game, prose, guide_->actions(), roomAfter)
                   : prose.text("hint_command",
                                {.word = parse::commandFor(model, history.state(), guide_->actions().front())});
    }

    /// Builds a Prover, unless the current one is for this world and covers the state.
    void study(const World& world, const State& state) {
        if (!prover_ || &modelOf(*world_) != &modelOf(world) || !prover_->covers(state)) {
            prover_.reset();
            path_.clear();
            world_ = world;
            prover_.emplace(modelOf(world), state, search::Methods{}, budget_);
        }
    }

    /// Searches for a win from the state, and stores it in `path_`. The rest of the stored win is reused if possible.
    SearchStatus plan(const World& world, const session::History& history) {
        study(world, history.state());
        StateSpace& space = prover_->space();
        const PackedState from = report::packGame(*prover_, history);
        // Take the last match: a step that is repeated in case of bad luck leaves the state unchanged after good luck.
        const auto passed = states_.rend() - std::find(states_.rbegin(), states_.rend(), from) - 1;
        if (passed >= 0 && passed < std::ssize(path_)) {
            states_.erase(states_.begin(), states_.begin() + passed);
            path_.erase(path_.begin(), path_.begin() + passed);
            return SearchStatus::Found;
        }
        const SearchResult result = prover_->findWin(from, Effort::Thorough);
        if (result.found()) {
            path_ = search::improveWin(*prover_, from, search::trimWin(space, from, result), Effort::Quick).path;
            states_ = space.follow(from, path_);
        }
        return isBeyondDoubt() || result.found() ? result.status : SearchStatus::GaveUp;
    }

    [[nodiscard]] bool isBeyondDoubt() const {
        return std::ranges::all_of(prover_->rolls(), &std::string::empty, &task::RollOutcomes::doubt);
    }

    /// Alludes to the first step that is more than a walk through known rooms, without naming anything unseen.
    static std::string nudge(const Game& game, const play::Prose& prose, const std::vector<Action>& win,
                             const std::function<RoomId(std::size_t)>& roomAfter) {
        const auto walks = [&](std::size_t index) { return win[index].verb == verbId(BuiltIn::Go); };
        const std::vector<bool>& seen = session::historyOf(game).seen();
        std::size_t index = 0;
        while (index + 1 < win.size() && walks(index) && seen[roomAfter(index + 1)]) {
            ++index;
        }
        const std::string room = prose.roomName(roomAfter(index));
        if (walks(index) && !seen[roomAfter(index + 1)]) {
            return index == 0 ? prose.text("hint_explore_here") : prose.text("hint_explore", {.word = room});
        }
        if (index > 0 || walks(index)) {
            return prose.text("hint_room", {.word = walks(index) ? prose.roomName(roomAfter(index + 1)) : room});
        }
        const Action& action = win.front();
        if (action.first != none && modelOf(game.getWorld()).verbs[action.verb].grammar.first == Slot::Thing) {
            return prose.text("hint_thing", {action.first});
        }
        return prose.text(action.verb == verbId(BuiltIn::Wait) ? Message("hint_wait") : Message("hint_here"));
    }

    std::string command(const State& state, const play::Prose& prose) {
        StateSpace& space = prover_->space();
        const std::vector<std::size_t> lucky = search::listLuckySteps(space, states_.front(), path_, space.winTest());
        return prose.text(!lucky.empty() && lucky.front() == 0 ? Message("hint_lucky_command")
                                                               : Message("hint_command"),
                          {.word = parse::commandFor(prover_->model(), state, path_.front().action)});
    }

    /// Says how many undos lead out of the dead end. It cannot bisect, because `restore` and `restart` can be undone
    /// too, so winnable states and dead ends may alternate.
    std::string wayBack(const Game& game, const play::Prose& prose) {
        const Words& phrases =
            modelOf(game.getWorld()).lexicon.metaPhrases[static_cast<std::size_t>(world::Meta::Undo)];
        if (phrases.empty()) {
            return "";
        }
        session::History past = session::historyOf(game);
        std::set<std::pair<std::vector<Value>, PackedState>> tried;
        for (std::size_t count = 1; past.undo(); ++count) {
            const State& state = past.state();
            if (state.hasEnded()) {
                continue;
            }
            study(game.getWorld(), state);
            const PackedState from = report::packGame(*prover_, past);
            if (!tried.emplace(std::vector(state.values().begin(), state.values().end()), from).second) {
                continue;
            }
            const SearchResult result = prover_->findWin(from, Effort::Thorough);
            if (!result.impossible()) {
                const Message message = count == 1 ? Message("hint_undo_once") : Message("hint_undo");
                return result.found() ? " " + renameUndo(prose.text(message, {.word = std::to_string(count)}), phrases)
                                      : "";
            }
        }
        return " " + renameUndo(prose.text("hint_no_undo"), phrases);
    }

    std::mutex mutex_;
    Budget budget_;
    std::optional<World> world_; ///< Keeps the prover's model alive.
    std::optional<Prover> prover_;
    Path path_;
    std::vector<PackedState> states_;  ///< Along the path.
    std::optional<World> guidedWorld_; ///< Keeps the guide's model alive.
    std::optional<planner::Guide> guide_;
};

} // namespace

HintSource makeHintSource(std::optional<std::chrono::seconds> patience) {
    return [adviser = std::make_shared<Adviser>(patience)](const Game& game, int timesAsked) {
        return adviser->advise(game, timesAsked);
    };
}

} // namespace zuul::detail::check

namespace zuul {

HintSource makeHintSource() {
    return detail::check::makeHintSource(detail::check::maxHintTime);
}

} // namespace zuul
