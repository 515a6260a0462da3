// Hints come from a win that is planned from the player's current state. Each game keeps its win between hints, so
// that a player who follows them is led along one path and not back and forth between two.
#include "check/driver.hpp"
#include "check/hint_ladder.hpp"
#include "check/planner/guide.hpp"
#include "check/report/planned_check.hpp"
#include "check/report/replay.hpp"
#include "session/session.hpp"

#include <mutex>
#include <set>

namespace zuul::detail::check {
namespace {

constexpr std::uint64_t maxHintStates = 1'000'000;

/// Where the text quotes `undo` and the world has another word for it, quotes that word.
std::string renameUndo(std::string text, const Words& phrases) {
    constexpr std::string_view quoted = "'undo'";
    if (const std::size_t at = text.find(quoted); at != std::string::npos && std::ranges::count(phrases, "undo") == 0) {
        text.replace(at, quoted.size(), "'" + phrases.front() + "'");
    }
    return text;
}

/// A Prover, with the world that it refers to.
struct WorldProver {
    WorldProver(World searched, const State& state, Budget& budget)
        : world(std::move(searched)), prover(modelOf(world), state, {}, budget) {}

    World world;
    Prover prover;
};

/// What the games of one HintSource share.
struct Source {
    std::mutex mutex{};
    std::uint64_t maxWork = 0;
    Budget budget{{.maxStates = maxHintStates}};
    std::shared_ptr<WorldProver> lastProver{};
};

/// What a game keeps from one hint to the next.
struct Plan {
    std::shared_ptr<Source> source; ///< Keeps the prover's budget alive.
    planner::Guide guide;           ///< For a tangled world. The rest is for any other.
    std::shared_ptr<WorldProver> shared{};
    Path path{};
    std::vector<PackedState> states{}; ///< Before each step of the path, and at its end.
};

/// Works out one hint.
class Adviser {
public:
    Adviser(const Game& game, Plan& plan, int timesAsked)
        : world_(game.getWorld()), model_(modelOf(world_)), session_(session::sessionOf(game)),
          history_(session_.history()), prose_(session_.prose()), plan_(plan), source_(*plan.source),
          timesAsked_(timesAsked) {}

    std::string advise() {
        const std::scoped_lock lock(source_.mutex);
        const bool isPlanned =
            !history_.state().hasEnded() && report::isTangled(model_) && !task::Trail::matters(model_);
        // The planner counts its own work. Stopping one of its two threads from outside would make it depend on timing.
        source_.budget.limitWork(isPlanned ? std::nullopt : std::optional(source_.maxWork));
        try {
            isPlanned ? adviseByPlanning() : adviseByProving();
        } catch (const task::Stopped&) {
            plan_.path.clear();
        }
        return reply_.empty() ? prose_.text("hint_unknown") : reply_;
    }

private:
    /// The planner's win rests on the game's own dice, so a player who follows it needs no further luck.
    void adviseByPlanning() {
        planner::Guide& guide = plan_.guide;
        const auto answer = guide.plan({history_.state(), history_.rng()}, source_.maxWork, source_.budget);
        if (answer == planner::Guide::Answer::Win) {
            std::vector<PlannedStep> win;
            for (std::size_t index = 0; index < std::min(guide.actions().size(), hintHorizon); ++index) {
                win.push_back({guide.actions()[index], guide.positions()[index + 1].state.room()});
            }
            giveNextHint(win, [] { return false; });
        } else if (answer == planner::Guide::Answer::DeadEnd && model_.hostVariables.empty()) {
            reply_ = prose_.text("hint_dead_end");
        }
    }

    void adviseByProving() {
        const SearchStatus result = history_.state().hasEnded() ? SearchStatus::Impossible : findWin();
        if (result == SearchStatus::Found) {
            StateSpace& space = plan_.shared->prover.space();
            std::vector<PlannedStep> win;
            for (std::size_t index = 0; index < std::min(plan_.path.size(), hintHorizon); ++index) {
                const auto room = static_cast<RoomId>(space.valueIn(plan_.states[index + 1], roomVar));
                win.push_back({plan_.path[index].action, room});
            }
            giveNextHint(win, [&] {
                return world::contains(search::listLuckySteps(space, plan_.states.front(), plan_.path, space.winTest()),
                                       std::size_t{0});
            });
        } else if (result == SearchStatus::Impossible) {
            reply_ = prose_.text("hint_dead_end");
            reply_ += describeUndos(); // If this is stopped, the first sentence stands.
        }
    }

    /// Gives the nudges one by one, and then the command.
    void giveNextHint(const std::vector<PlannedStep>& win, const std::function<bool()>& needsLuck) {
        if (const Words nudges = listNudges(model_, history_, win); timesAsked_ < std::ssize(nudges)) {
            reply_ = nudges[static_cast<std::size_t>(std::max(timesAsked_, 0))];
            return;
        }
        reply_ = prose_.text(needsLuck() ? Message("hint_lucky_command") : Message("hint_command"),
                             {.word = parse::commandFor(model_, history_.state(), win.front().action)});
        session_.hintMemory().told = {history_.version(), win.front().action};
    }

    /// Returns a Prover that covers the state: the game's own if it can, or the source's last, or a new one.
    Prover& proverFor(const State& state) {
        const auto serves = [&](const std::shared_ptr<WorldProver>& candidate) {
            return candidate && &modelOf(candidate->world) == &model_ && candidate->prover.covers(state);
        };
        if (!serves(plan_.shared)) {
            plan_.shared.reset();
            plan_.path.clear();
            if (!serves(source_.lastProver)) {
                source_.lastProver.reset();
                source_.lastProver = std::make_shared<WorldProver>(world_, state, source_.budget);
            }
            plan_.shared = source_.lastProver;
        }
        return plan_.shared->prover;
    }

    /// Leaves a win from the current state in the plan. The rest of the stored win is reused if possible.
    SearchStatus findWin() {
        Prover& prover = proverFor(history_.state());
        const PackedState from = report::packGame(prover, history_);
        std::vector<PackedState>& states = plan_.states;
        // Take the last match: a step that is repeated in case of bad luck leaves the state unchanged after good luck.
        const auto passed = states.rend() - std::find(states.rbegin(), states.rend(), from) - 1;
        if (passed >= 0 && passed < std::ssize(plan_.path)) {
            states.erase(states.begin(), states.begin() + passed);
            plan_.path.erase(plan_.path.begin(), plan_.path.begin() + passed);
            return SearchStatus::Found;
        }
        const SearchResult result = prover.findWin(from, Effort::Thorough);
        if (result.found()) {
            const Path trimmed = search::trimWin(prover.space(), from, result);
            plan_.path = search::improveWin(prover, from, trimmed, Effort::Quick).path;
            states = prover.space().follow(from, plan_.path);
        }
        const bool isBeyondDoubt =
            model_.hostVariables.empty() && std::ranges::all_of(prover.rolls(), &task::RollOutcomes::isKnownInFull);
        return isBeyondDoubt || result.found() ? result.status : SearchStatus::GaveUp;
    }

    /// Says how many undos lead out of the dead end. It cannot bisect, because `restore` and `restart` can be undone
    /// too, so winnable states and dead ends may alternate.
    std::string describeUndos() {
        const Words& phrases = model_.lexicon.metaPhrases[static_cast<std::size_t>(world::Meta::Undo)];
        if (phrases.empty()) {
            return "";
        }
        session::History past = history_;
        std::set<std::pair<std::vector<Value>, PackedState>> tried;
        for (std::size_t count = 1; past.undo(); ++count) {
            const State& state = past.state();
            if (state.hasEnded()) {
                continue;
            }
            Prover& prover = proverFor(state);
            const PackedState from = report::packGame(prover, past);
            if (!tried.emplace(std::vector(state.values().begin(), state.values().end()), from).second) {
                continue;
            }
            if (const SearchResult result = prover.findWin(from, Effort::Thorough); !result.impossible()) {
                const Message message = count == 1 ? Message("hint_undo_once") : Message("hint_undo");
                return result.found() ? " " + renameUndo(prose_.text(message, {.word = std::to_string(count)}), phrases)
                                      : "";
            }
        }
        return model_.hostVariables.empty() ? " " + renameUndo(prose_.text("hint_no_undo"), phrases) : "";
    }

    const World& world_;
    const Model& model_;
    const session::Session& session_;
    const session::History& history_;
    play::Prose prose_;
    Plan& plan_;
    Source& source_;
    int timesAsked_;
    std::string reply_;
};

} // namespace

HintSource makeHintSource(std::uint64_t maxWork) {
    auto source = std::make_shared<Source>();
    source->maxWork = maxWork;
    return [source = std::move(source)](const Game& game, int timesAsked) {
        const session::Session& session = session::sessionOf(game);
        if (game.getStatus() == Status::Won) {
            return session.prose().text("won");
        }
        std::any& kept = session.hintMemory().plan;
        if (const Plan* plan = std::any_cast<Plan>(&kept); plan == nullptr || plan->source != source) {
            kept = Plan{source, planner::Guide(session.model())};
        }
        return Adviser(game, std::any_cast<Plan&>(kept), timesAsked).advise();
    };
}

} // namespace zuul::detail::check

namespace zuul {

HintSource makeHintSource() {
    return detail::check::makeHintSource(detail::check::maxHintWork);
}

} // namespace zuul
