// A hint is the first step of a win from where the player stands. The win is kept, so that a player who follows the
// hints is led along one path and not back and forth between two.
#include "check/hints.hpp"
#include "check/route.hpp"
#include "session/access.hpp"
#include "parse/phrasing.hpp"
#include "play/prose.hpp"

#include <mutex>

namespace zuul::detail {
namespace {

/// The longest that a player is kept waiting.
constexpr std::chrono::seconds maxHintTime{5};
constexpr std::uint64_t maxHintStates = 1'000'000;

class Adviser {
public:
    explicit Adviser(std::optional<std::chrono::seconds> patience)
        : budget_({.maxStates = maxHintStates, .timeout = patience}) {}

    std::string advise(const Game& game, int timesAsked) {
        const std::scoped_lock lock(mutex_);
        const State& state = GameAccess::state(game);
        const Prose prose(modelOf(game.getWorld()), state, game.getTurns());
        if (game.getStatus() == Status::Won) {
            return prose.text("won");
        }
        budget_.renew();
        std::string reply;
        try {
            const Search::Result result = state.hasEnded() ? Search::Result::Impossible : plan(game.getWorld(), state);
            if (result == Search::Result::Found) {
                return timesAsked == 0 ? nudge(game, prose) : command(state, prose);
            }
            if (result == Search::Result::Impossible) {
                reply = prose.text("hint_dead_end");
                reply += wayBack(game, prose);
            }
        } catch (const Stopped&) {
            path_.clear();
        }
        return reply.empty() ? prose.text("hint_unknown") : reply;
    }

private:
    void study(const World& world, const State& state) {
        if (!prover_ || &prover_->model() != &modelOf(world) || !prover_->covers(state)) {
            prover_.reset();
            path_.clear();
            world_ = world;
            prover_.emplace(modelOf(world), state, Methods{}, budget_);
        }
    }

    /// Leaves a win from the state in `path_`, if it finds one.
    Search::Result plan(const World& world, const State& state) {
        study(world, state);
        Space& space = prover_->space();
        const Packed from = space.pack(state);
        // The last match, since a step that is repeated in case of bad luck changes nothing after good.
        const auto passed = states_.rend() - std::find(states_.rbegin(), states_.rend(), from) - 1;
        if (passed >= 0 && passed < std::ssize(path_)) {
            states_.erase(states_.begin(), states_.begin() + passed);
            path_.erase(path_.begin(), path_.begin() + passed);
            return Search::Result::Found;
        }
        const Search search = prover_->findWin(from, Effort::Thorough);
        if (search.found()) {
            path_ = improveWin(*prover_, from, trimWin(space, from, search.path), Effort::Quick).path;
            states_ = space.follow(from, path_);
        }
        return isBeyondDoubt() || search.found() ? search.result : Search::Result::GaveUp;
    }

    [[nodiscard]] bool isBeyondDoubt() const {
        return std::ranges::all_of(prover_->luck(), &std::string::empty, &RollOutcomes::doubt);
    }

    /// Points at the first step that is more than a walk through rooms already seen. It names nothing unseen.
    std::string nudge(const Game& game, const Prose& prose) {
        const auto roomAfter = [&](std::size_t steps) {
            return static_cast<RoomId>(prover_->space().valueIn(states_[steps], roomVar));
        };
        const auto walks = [&](std::size_t index) { return path_[index].action.verb == verbId(BuiltIn::Go); };
        std::size_t index = 0;
        while (index + 1 < path_.size() && walks(index) && GameAccess::hasSeen(game, roomAfter(index + 1))) {
            ++index;
        }
        const std::string room = prose.roomName(roomAfter(index));
        if (walks(index) && !GameAccess::hasSeen(game, roomAfter(index + 1))) {
            return index == 0 ? prose.text("hint_explore_here") : prose.text("hint_explore", {.word = room});
        }
        if (index > 0 || walks(index)) {
            return prose.text("hint_room", {.word = walks(index) ? prose.roomName(roomAfter(index + 1)) : room});
        }
        const Action& action = path_.front().action;
        if (action.first != none && prover_->model().verbs[action.verb].grammar.first == Slot::Thing) {
            return prose.text("hint_thing", {action.first});
        }
        return prose.text(action.verb == verbId(BuiltIn::Wait) ? Message("hint_wait") : Message("hint_here"));
    }

    std::string command(const State& state, const Prose& prose) {
        Space& space = prover_->space();
        const std::vector<std::size_t> lucky = listLuckySteps(space, states_.front(), path_, aimToWin(space));
        return prose.text(!lucky.empty() && lucky.front() == 0 ? Message("hint_lucky_command")
                                                               : Message("hint_command"),
                          {.word = commandFor(prover_->model(), state, path_.front().action)});
    }

    /// Each undo is tried in turn: with `restore` and `restart` among them, a dead end need not be followed by more.
    std::string wayBack(const Game& game, const Prose& prose) {
        State state = GameAccess::state(game);
        std::set<std::vector<Value>> tried;
        for (std::size_t count = 1; count <= GameAccess::undoDepth(game); ++count) {
            state.takeBack(GameAccess::undoChanges(game, count));
            if (state.hasEnded() || !tried.emplace(state.values().begin(), state.values().end()).second) {
                continue;
            }
            study(game.getWorld(), state);
            const Search search = prover_->findWin(prover_->space().pack(state), Effort::Thorough);
            if (!search.impossible()) {
                const Message message = count == 1 ? Message("hint_undo_once") : Message("hint_undo");
                return search.found() ? " " + prose.text(message, {.word = std::to_string(count)}) : "";
            }
        }
        return " " + prose.text("hint_no_undo");
    }

    std::mutex mutex_;
    Budget budget_;
    std::optional<World> world_; ///< Keeps the prover's model alive.
    std::optional<Prover> prover_;
    Path path_;
    std::vector<Packed> states_; ///< Along the path.
};

} // namespace

HintSource makeHintSource(std::optional<std::chrono::seconds> patience) {
    return [adviser = std::make_shared<Adviser>(patience)](const Game& game, int timesAsked) {
        return adviser->advise(game, timesAsked);
    };
}

} // namespace zuul::detail

namespace zuul {

HintSource makeHintSource() {
    return detail::makeHintSource(detail::maxHintTime);
}

} // namespace zuul
