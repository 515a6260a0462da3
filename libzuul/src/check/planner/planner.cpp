#include "check/planner/planner.hpp"

#include "check/planner/dive.hpp"

#include <atomic>
#include <bit>
#include <future>
#include <map>

namespace zuul::detail::check::planner {
namespace {

/// How a search spends its dives. The chances are in percent.
struct Strategy {
    std::uint64_t seed = 0;
    std::uint32_t milestoneWeight = 0; ///< What a milestone is worth in the archive, in moves of the relaxed plan.
    std::uint64_t seeksMilestones = 0;
    std::uint64_t seeksMoves = 0;
    std::uint64_t resumesBest = 0;
    std::uint64_t dropsFreely = 0;
};

constexpr std::array<Strategy, 2> strategies{{
    {.seed = 1, .milestoneWeight = 1, .seeksMilestones = 40, .seeksMoves = 50, .resumesBest = 40, .dropsFreely = 50},
    {.seed = 2, .milestoneWeight = 2, .seeksMilestones = 70, .seeksMoves = 20, .resumesBest = 40, .dropsFreely = 25},
}};

/// The chances, in percent, that both searches share.
constexpr std::uint64_t startsAfresh = 10;
constexpr std::uint64_t seeksSideGoals = 50;
constexpr std::size_t basePatience = 200;
constexpr std::size_t mostPatience = 24 * basePatience;
constexpr int mostTargets = 6;
/// A search gives up after this many dives, for each atom in its archive, have improved nothing in it.
constexpr std::size_t staleDivesPerAtom = 4;
/// In the archive, a move still to be made weighs as much as this many that have been made.
constexpr std::uint64_t movesPerEstimate = 20;
/// An expansion costs about as much as playing this many turns.
constexpr std::uint64_t turnsPerExpansion = 16;
/// Past this many commands in the archive's attempts, only atoms that it already has are updated.
constexpr std::size_t maxArchivedCommands = 10'000'000;

/// 1, 1, 2, 1, 1, 2, 4, ...: the lengths of restarts that waste the least when the right length is unknown.
std::size_t luby(std::size_t index) {
    while (!std::has_single_bit(index + 1)) {
        index -= std::bit_floor(index) - 1;
    }
    return (index + 1) / 2;
}

class Search {
public:
    /// `goesOn` is told the work so far, in turns.
    Search(const Problem& problem, const Strategy& strategy, std::function<bool(std::uint64_t)> goesOn)
        : graph_(*problem.graph), problem_(problem), strategy_(strategy), rng_(strategy.seed),
          goesOn_(std::move(goesOn)), diver_(problem, rng_, [this] { return goesOn_(work()); }),
          familiarity_(graph_.nodes.size()) {}

    [[nodiscard]] std::uint64_t work() {
        return diver_.simulator().turns() + (diver_.expansions() * turnsPerExpansion);
    }
    [[nodiscard]] const Outcome& outcome() const { return outcome_; }
    /// Among outcomes, less is better.
    [[nodiscard]] std::pair<bool, std::uint64_t> rank() { return {!outcome_.isWon, outcome_.isWon ? work() : least_}; }

    void run() {
        for (std::size_t round = 1; !outcome_.isWon && !isStale() && goesOn_(work()); ++round) {
            Attempt from = chooseStart();
            for (const relaxed::NodeId move : diver_.explorer().moves()) {
                diver_.explorer().setSurcharge(move, round > 1 && happens(50) ? 1 : 0);
            }
            const std::size_t patience = std::min(basePatience * luby(round), mostPatience);
            if (round > 1 && happens(strategy_.seeksMoves)) {
                seekMoves(from, patience);
            }
            if (!outcome_.isWon) {
                dive(from, {.seeksMilestones = happens(strategy_.seeksMilestones),
                            .sideGoals = round > 1 ? chooseSideGoals() : std::vector<std::size_t>(),
                            .patience = patience});
            }
        }
    }

private:
    struct Cell {
        std::shared_ptr<const Attempt> attempt{};
        std::uint64_t score = 0; ///< Less is better.
        std::uint64_t picks = 0;
        std::uint64_t sightings = 0; ///< The dives that met the atom.
    };

    /// A small world is soon exhausted, long before the budget is.
    [[nodiscard]] bool isStale() const { return staleDives_ > staleDivesPerAtom * (archive_.size() + 1); }

    bool happens(std::uint64_t percent) { return rng_() % 100 < percent; }

    /// A draw for a lottery that the least draw wins, about in inverse proportion to its handicap. It uses no floating
    /// point, so every machine has the same winner.
    std::uint64_t draw(std::uint64_t handicap) { return (1 + (rng_() % 65'536)) * handicap; }

    Attempt chooseStart() {
        if (archive_.empty() || happens(startsAfresh)) {
            return {++lastSeed_};
        }
        const bool resumesBest = happens(strategy_.resumesBest);
        std::pair<std::uint64_t, Cell*> chosen{std::numeric_limits<std::uint64_t>::max(), &archive_.begin()->second};
        for (auto& [atom, cell] : archive_) {
            const std::uint64_t lot = resumesBest ? cell.score + (rng_() % (3 * movesPerEstimate)) + (4 * cell.picks)
                                                  : draw((3 * cell.picks) + cell.sightings);
            chosen = lot < chosen.first ? std::pair(lot, &cell) : chosen;
        }
        ++chosen.second->picks;
        Attempt attempt = *chosen.second->attempt;
        if (happens(resumesBest ? 70 : 30)) {
            const std::uint64_t share = rng_() % 1'000; // Squared, so that late cuts are the likelier.
            attempt.commands.resize(attempt.commands.size() * (1'000'000 - (share * share)) / 1'000'000);
        }
        if (happens(20)) {
            saveTime(attempt);
        }
        return attempt;
    }

    /// Removes detours that leave no trace but on the clocks, which wins back fuel and time.
    void saveTime(Attempt& attempt) {
        Simulator& simulator = diver_.simulator();
        const auto summary = [&] {
            Hash sum = 0;
            for (const VarId id : problem_.live) {
                sum += diver_.atoms().isClock(id) ? 0 : diver_.atoms().of(id, simulator.state().values()[id]);
            }
            return sum;
        };
        simulator.follow(attempt);
        const Hash wanted = summary();
        shorten(simulator, attempt, 3, [&] { return summary() == wanted; }, [&] { return goesOn_(work()); });
    }

    /// Draws a move that is within reach and not ready, most often from the relaxed plan. Returns `none` if there is
    /// none.
    relaxed::NodeId chooseTarget(const Attempt& from) {
        relaxed::Explorer& explorer = diver_.explorer();
        diver_.simulator().follow(from);
        if (!explorer.explore(diver_.simulator().state())) {
            return none;
        }
        explorer.plan(graph_.goal);
        std::pair<std::uint64_t, relaxed::NodeId> chosen{std::numeric_limits<std::uint64_t>::max(), none};
        for (const relaxed::NodeId node : happens(30) ? explorer.moves() : explorer.planned()) {
            if (graph_.nodes[node].command != none && explorer.reaches(node) && !explorer.isReady(node)) {
                chosen = std::min(chosen, {draw((1 + familiarity_[node]) * (10 + explorer.cost(node))), node});
            }
        }
        return chosen.second;
    }

    /// None, a quarter, half or all of the milestones.
    std::vector<std::size_t> chooseSideGoals() {
        const std::uint64_t share = happens(seeksSideGoals) ? 100U >> (rng_() % 3) : 0;
        std::vector<std::size_t> goals;
        for (std::size_t index = 0; index < graph_.milestones.size(); ++index) {
            if (happens(share)) {
                goals.push_back(index);
            }
        }
        return goals;
    }

    void seekMoves(Attempt& from, std::size_t patience) {
        for (int count = 0; count < mostTargets && (count == 0 || happens(70)); ++count) {
            const relaxed::NodeId target = chooseTarget(from);
            if (target == none) {
                return;
            }
            if (dive(from, {.target = target, .patience = patience}) != Diver::End::AtTarget) {
                familiarity_[target] += 2;
                return;
            }
            from = diver_.attemptTo(diver_.best());
            Simulator& simulator = diver_.simulator();
            if (const CommandId command = graph_.nodes[target].command; simulator.play(command) &&
                                                                        !simulator.state().hasEnded() &&
                                                                        diver_.explorer().explore(simulator.state())) {
                from.commands.push_back(command);
            }
        }
    }

    Diver::End dive(const Attempt& from, DiveOptions options) {
        options.dropsFreely = happens(strategy_.dropsFreely);
        const Diver::End end = diver_.dive(from, options);
        if (end == Diver::End::Won) {
            outcome_ = {true, diver_.attemptTo(diver_.best())};
            return end;
        }
        for (const relaxed::NodeId move : diver_.explorer().moves()) {
            familiarity_[move] += diver_.readyMoves()[move] ? 1U : 0U;
        }
        const std::vector<Diver::Visit>& visits = diver_.visits();
        if (const auto nearest = std::ranges::min_element(visits, {}, &Diver::Visit::toWin);
            nearest != visits.end() && nearest->toWin < least_) {
            least_ = nearest->toWin;
            outcome_.attempt = diver_.attemptTo(static_cast<Diver::Id>(nearest - visits.begin()));
        }
        ++staleDives_;
        updateArchive();
        return end;
    }

    void updateArchive() {
        const std::vector<Diver::Visit>& visits = diver_.visits();
        std::vector<std::pair<std::uint64_t, Diver::Id>> ranked;
        for (Diver::Id id = 0; id < visits.size(); ++id) {
            const Diver::Visit& visit = visits[id];
            ranked.emplace_back(
                ((visit.toWin + (strategy_.milestoneWeight * visit.unmet)) * movesPerEstimate) + visit.moves, id);
        }
        std::ranges::sort(ranked);
        HashSet met;
        std::span<const Value> previous;
        for (const auto& [score, id] : ranked) {
            const std::span<const Value> values = diver_.valuesOf(id);
            std::shared_ptr<const Attempt> attempt;
            for (const VarId variable : problem_.live) {
                if (!previous.empty() && previous[variable] == values[variable]) {
                    continue;
                }
                const Hash atom = diver_.atoms().of(variable, values[variable]);
                if (!met.insert(atom) || (archived_ > maxArchivedCommands && !archive_.contains(atom))) {
                    continue;
                }
                Cell& cell = archive_[atom];
                ++cell.sightings;
                if (!cell.attempt || score < cell.score) {
                    attempt = attempt ? attempt : std::make_shared<const Attempt>(diver_.attemptTo(id));
                    archived_ += attempt->commands.size() - (cell.attempt ? cell.attempt->commands.size() : 0);
                    cell.attempt = attempt;
                    cell.score = score;
                    staleDives_ = 0;
                }
            }
            previous = values;
        }
    }

    const relaxed::Graph& graph_;
    const Problem& problem_;
    Strategy strategy_;
    dice::Rng rng_;
    std::function<bool(std::uint64_t)> goesOn_;
    Diver diver_;
    std::map<Hash, Cell> archive_; ///< By atom.
    std::size_t archived_ = 0;
    std::size_t staleDives_ = 0;
    std::vector<std::uint64_t> familiarity_; ///< By move: how often it has been ready, or been aimed for in vain.
    std::uint64_t lastSeed_ = 0;
    Outcome outcome_;
    std::uint32_t least_ = none; ///< The relaxed plan's length at the end of the outcome's attempt.
};

} // namespace

void searchForWin(const Problem& problem, std::uint64_t states, Budget& budget, Outcome& outcome) {
    // A win lowers the limit to its own work, so the other search runs on just until it could no longer be the better.
    std::atomic<std::uint64_t> limit = states * turnsPerState;
    const auto run = [&](Search& search) {
        search.run();
        for (std::uint64_t old = limit; search.outcome().isWon && search.work() < old;) {
            old = limit.compare_exchange_weak(old, search.work()) ? 0 : old;
        }
    };
    std::uint64_t spent = 0;
    Search first(problem, strategies[0], [&](std::uint64_t work) {
        budget.spend((work - std::exchange(spent, work)) + (problem.graph->nodes.size() / 64));
        budget.countState();
        return work <= limit;
    });
    Search second(problem, strategies[1], [&](std::uint64_t work) { return work <= limit; });
    const auto keepBetter = [&] { outcome = (second.rank() < first.rank() ? second : first).outcome(); };
    std::future<void> helper = std::async(run, std::ref(second));
    try {
        run(first);
        while (helper.wait_for(std::chrono::milliseconds(5)) == std::future_status::timeout) {
            budget.begin(budget.phase());
        }
    } catch (...) {
        limit = 0;
        helper.wait();
        keepBetter();
        throw;
    }
    helper.get();
    keepBetter();
}

} // namespace zuul::detail::check::planner
