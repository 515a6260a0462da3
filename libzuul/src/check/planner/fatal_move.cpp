#include "check/planner/fatal_move.hpp"

#include "check/planner/atoms.hpp"
#include "check/planner/planner.hpp"

namespace zuul::detail::check::planner {
namespace {

/// A dead end in which the game ends within this many idle turns is reported only if no other is found.
constexpr int lingeringTurns = 3;
constexpr int walks = 200;
/// A small world is soon exhausted, so the walks end after this many in a row that come to no new state.
constexpr int maxStaleWalks = 8;
constexpr int walkLength = 60;
constexpr int maxWinSearches = 8;

class FatalMoveSearch {
public:
    FatalMoveSearch(const Problem& problem, Budget& budget)
        : problem_(problem), graph_(*problem.graph), budget_(budget), simulator_(problem),
          explorer_(*problem.model, graph_), atoms_(problem) {}

    std::optional<FatalMove> tryOneStepOff(const Attempt& win) {
        std::optional<FatalMove> shortLived;
        Attempt attempt{win.seed};
        simulator_.follow(attempt);
        for (const CommandId next : win.commands) {
            mayWin();
            for (const CommandId command : listReady()) {
                if (simulator_.play(command) && isDeadEnd()) {
                    FatalMove found{attempt, win.commands.size() - attempt.commands.size()};
                    found.attempt.commands.push_back(command);
                    if (lingers()) {
                        return found;
                    }
                    shortLived = shortLived ? shortLived : found;
                }
                simulator_.backToMark();
            }
            attempt.commands.push_back(next);
            simulator_.play(next);
            simulator_.mark();
        }
        return shortLived;
    }

    std::optional<FatalMove> tryRandomWalks(const Attempt& win, std::uint64_t expansions) {
        std::optional<FatalMove> found;
        for (int walk = 0, searches = 0; walk < walks && staleWalks_++ < maxStaleWalks && searches < maxWinSearches;
             ++walk) {
            Attempt attempt = win;
            attempt.commands.resize(rng_() % win.commands.size());
            if (!walkToDeadEnd(attempt)) {
                continue;
            }
            ++searches;
            Problem before = problem_;
            before.origin = simulator_.position();
            Outcome outcome;
            searchForWin(before, expansions, budget_, outcome);
            if (outcome.isWon) {
                return FatalMove{attempt, outcome.attempt.commands.size()};
            }
            found = found ? found : FatalMove{attempt};
        }
        return found;
    }

private:
    bool mayWin() {
        budget_.spend(graph_.nodes.size() / 64);
        return explorer_.explore(simulator_.state());
    }

    bool isDeadEnd() { return !simulator_.state().hasEnded() && !mayWin(); }

    bool lingers() {
        for (int turn = 0; turn < lingeringTurns && graph_.idle != none; ++turn) {
            simulator_.play(graph_.idle);
        }
        return !simulator_.state().hasEnded();
    }

    /// The commands that are worth a try in the state that was last explored.
    [[nodiscard]] Commands listReady() const {
        Commands commands(graph_.idle == none ? 0 : 1, graph_.idle);
        for (const relaxed::NodeId move : explorer_.moves()) {
            if (explorer_.isReady(move)) {
                commands.push_back(graph_.nodes[move].command);
            }
        }
        world::sortUnique(commands);
        return commands;
    }

    /// Extends the attempt at random. If it comes to a dead end, the simulator is left just before it.
    bool walkToDeadEnd(Attempt& attempt) {
        simulator_.follow(attempt);
        mayWin();
        Commands commands = listReady();
        for (int step = 0; step < walkLength && !commands.empty(); ++step) {
            const CommandId command = commands[rng_() % commands.size()];
            if (simulator_.play(command) && !simulator_.state().hasEnded()) {
                attempt.commands.push_back(command);
                if (simulator_.changes().empty()) {
                    simulator_.mark();
                    continue;
                }
                if (isDeadEnd()) {
                    simulator_.backToMark();
                    return true;
                }
                staleWalks_ = seen_.insert(atoms_.keyOf(simulator_.state())) ? 0 : staleWalks_;
                commands = listReady();
                simulator_.mark();
            }
            simulator_.backToMark();
        }
        return false;
    }

    const Problem& problem_;
    const relaxed::Graph& graph_;
    Budget& budget_;
    Simulator simulator_;
    relaxed::Explorer explorer_;
    Atoms atoms_;
    HashSet seen_;
    int staleWalks_ = 0;
    dice::Rng rng_{1};
};

} // namespace

std::optional<FatalMove> findFatalMove(const Problem& problem, const Attempt& win, std::uint64_t expansions,
                                       Budget& budget) {
    FatalMoveSearch search(problem, budget);
    const std::optional<FatalMove> found = search.tryOneStepOff(win);
    return found ? found : search.tryRandomWalks(win, expansions);
}

} // namespace zuul::detail::check::planner
