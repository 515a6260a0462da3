// The driver runs one check. It answers the author's questions in order of importance, and writes each result into the
// report as soon as it is proved, so the report is true even if the work is stopped early. While a second thread works
// on the dead ends, it goes on to the warnings and the shortest win.
#include "check/driver.hpp"

#include "check/report/diagnostics.hpp"
#include "check/report/each_opening.hpp"
#include "check/report/planned_check.hpp"
#include "check/report/replay.hpp"
#include "check/search/dead_ends.hpp"
#include "support/strings.hpp"

#include <fmt/format.h>

#include <map>

namespace zuul::detail::check {
namespace {

/// If no seed was found for a walkthrough that needs luck, a new one is searched for under this many seeds.
constexpr std::uint64_t fallbackSeeds = 3;
/// The most alternative outcomes of a dead-end path to examine. Any others are assumed to miss the dead end.
constexpr std::size_t maxOutcomesJudged = 64;

class Driver {
public:
    Driver(const World& world, const State& opening, const CheckOptions& options, CheckReport& report, Extent extent,
           const search::Methods& methods, Budget& budget)
        : world_(world), model_(modelOf(world)), options_(options), report_(report), solution_(report.solution),
          extent_(extent), prover_(model_, opening, methods, budget, extent == Extent::Everything) {}

    void run() {
        noteDoubtfulRolls();
        decideVerdict();
        if (extent_ == Extent::Everything && win_.found()) {
            decideDeadEnds();
        }
        finishReport();
    }

private:
    /// Answers the lesser questions, unless that was done while a second thread worked on the dead ends.
    void finishReport() {
        if (std::exchange(isFinished_, true)) {
            return;
        }
        if (extent_ == Extent::Everything || solution_.verdict != Verdict::Winnable) {
            findUnusedContent();
        }
        if (win_.found()) {
            polishWalkthrough();
        }
    }

    [[nodiscard]] std::string describeLimit() const {
        return fmt::format("No search that fits in {} states and in memory could decide this.", options_.maxStates);
    }

    /// Warns of rolls whose possible outcomes are not all known. The searches use only the known outcomes, so a path
    /// that they find is still real, but finding none proves nothing.
    void noteDoubtfulRolls() {
        for (RollId id = 0; id < model_.rolls.size(); ++id) {
            if (const task::RollOutcomes& roll = prover_.rolls()[id]; !roll.doubt.empty()) {
                const std::string message = fmt::format("cannot tell which ways `roll({})` can go: {}",
                                                        model_.rolls[id].dice.toString(), roll.doubt);
                report_.warnings.push_back({model_.rolls[id].line, message});
                doubt_ = fmt::format("The checker {}.", message);
                isUnplayable_ = isUnplayable_ || roll.hasNoKnownOutcome();
            }
        }
    }

    void decideVerdict() {
        prover_.budget().begin("looking for a win");
        win_ = isUnplayable_ ? SearchResult{} : prover_.findWin(prover_.start(), Effort::Thorough);
        if (win_.found()) {
            win_.path = search::trimWin(prover_.space(), prover_.start(), win_);
            adopt({win_.path});
        } else if (win_.impossible() && doubt_.empty()) {
            solution_.verdict = Verdict::Unwinnable;
            report_.deadEnds = DeadEnds::Found;
        } else {
            solution_.notes = {doubt_.empty() ? describeLimit() : doubt_};
        }
    }

    void adopt(const search::BestWin& win) {
        Route route = report::makeRoute(world_, prover_, win.path, prover_.space().winTest());
        if (route.luckySteps.empty() || !options_.seed) {
            solution_ = {Verdict::Winnable, std::move(route), win.shortest};
        }
    }

    void decideDeadEnds() {
        const search::DeadEndResult found =
            doubt_.empty() ? search::findDeadEnd(prover_, win_.path, [&] { finishReport(); }) : search::DeadEndResult{};
        if (!found.search.found()) {
            report_.deadEnds = found.search.impossible() ? DeadEnds::None : DeadEnds::Unknown;
            if (found.search.gaveUp()) {
                report_.deadEndNotes = {doubt_.empty() ? describeLimit() : doubt_};
            }
            return;
        }
        const Path& path = found.search.path;
        report_.deadEndPath = routeToDeadEnd(path);
        report_.deadEnds = DeadEnds::Found;
        if (!found.lastIsFatal) {
            report_.deadEndNotes = {std::string(report::mayBeLostEarlier)};
        }
        prover_.budget().begin("explaining the dead end");
        std::ranges::move(report::explainDeadEnd(prover_, path), std::back_inserter(report_.deadEndNotes));
    }

    /// Other outcomes of chance are accepted too, if the last command is still the fatal one under them.
    Route routeToDeadEnd(const Path& path) {
        const std::vector<PackedState> states = prover_.space().follow(prover_.start(), path);
        std::map<PackedState, SearchStatus> wins{{states.back(), SearchStatus::Impossible},
                                                 {states[path.size() - 1], SearchStatus::Found}};
        const auto winFrom = [&](PackedView view) {
            const auto [entry, isNew] = wins.try_emplace({view.begin(), view.end()}, SearchStatus::GaveUp);
            if (isNew && wins.size() <= maxOutcomesJudged && !prover_.space().hasEnded(view)) {
                entry->second = prover_.findWin(entry->first, Effort::Quick).status;
            }
            return entry->second;
        };
        return report::makeRoute(
            world_, prover_, path, [&](PackedView state) { return winFrom(state) == SearchStatus::Impossible; },
            [&](PackedView state) { return winFrom(state) == SearchStatus::Found; });
    }

    void findUnusedContent() {
        prover_.budget().begin("looking for what never comes into play");
        std::optional<report::Coverage> found =
            doubt_.empty() ? report::findCoverage(prover_, prover_.fullSpace().pack(prover_.initial())) : std::nullopt;
        if (!found) {
            solution_.notes.emplace_back("No search for parts that never come into play could be completed.");
            return;
        }
        if (solution_.verdict == Verdict::Unwinnable) {
            solution_.notes = report::explainUnwinnable(model_, *found);
            for (std::size_t id = 0; id < model_.endings.size(); ++id) {
                found->endings[id] = found->endings[id] && !model_.endings[id].win;
            }
        }
        report_.warnings = report::listWarnings(model_, *found);
    }

    void polishWalkthrough() {
        const std::vector<std::string> notes = solution_.notes;
        if (options_.findShortest) {
            prover_.budget().begin("looking for the shortest win");
            search::BestWin best = search::improveWin(prover_, prover_.start(), win_.path, Effort::Thorough);
            best.shortest = best.shortest && doubt_.empty();
            adopt(best);
        }
        prover_.budget().begin("looking for a win under one seed");
        const Route& route = solution_.walkthrough;
        if (options_.seed && solution_.verdict == Verdict::Unknown) {
            solveUnder(*options_.seed);
            return;
        }
        for (std::uint64_t seed = 1; seed <= fallbackSeeds && !route.luckySteps.empty() && !route.seed; ++seed) {
            if (Solution win = report::findSeededRoute(world_, prover_, seed, Effort::Quick);
                win.verdict == Verdict::Winnable) {
                solution_ = {Verdict::Winnable, std::move(win.walkthrough)};
            }
        }
        solution_.notes = notes;
    }

    void solveUnder(std::uint64_t seed) {
        solution_ = report::findSeededRoute(world_, prover_, seed, Effort::Thorough);
        if (solution_.verdict == Verdict::Unwinnable) {
            solution_.notes = {fmt::format("It can be won with luck, but not with the luck of seed {}.", seed)};
        } else if (solution_.verdict == Verdict::Unknown) {
            solution_.notes = {fmt::format("It can be won with luck, but no win was found under seed {}.", seed),
                               describeLimit()};
        }
    }

    const World& world_;
    const Model& model_;
    const CheckOptions& options_;
    CheckReport& report_;
    Solution& solution_;
    Extent extent_;
    Prover prover_;
    SearchResult win_;
    std::string doubt_;         ///< The note about a roll whose outcomes are not all known, if there is one.
    bool isUnplayable_ = false; ///< Some roll has no known outcome at all.
    bool isFinished_ = false;   ///< Whether finishReport() has run.
};

bool isDecided(const CheckReport& report, Extent extent) {
    return report.solution.verdict != Verdict::Unknown &&
           (extent == Extent::Solution || report.deadEnds != DeadEnds::Unknown);
}

/// Keeps each answer that `report` has, and takes the others from `other`.
void complete(CheckReport& report, CheckReport other) {
    if (report.solution.verdict == Verdict::Unknown && other.solution.verdict == Verdict::Unknown) {
        std::ranges::move(other.solution.notes, std::back_inserter(report.solution.notes));
    } else if (report.solution.verdict == Verdict::Unknown) {
        report.solution = std::move(other.solution);
    }
    if (report.deadEnds == DeadEnds::Unknown && other.deadEnds != DeadEnds::Unknown) {
        report.deadEnds = other.deadEnds;
        report.deadEndPath = std::move(other.deadEndPath);
        report.deadEndNotes = std::move(other.deadEndNotes);
    }
    if (report.warnings.empty()) {
        report.warnings = std::move(other.warnings);
    }
}

/// The exact methods prove more, so their answers come first. The planner runs before them only in a tangled world,
/// and otherwise if they find no win.
void runPortfolio(const World& world, const CheckOptions& options, Extent extent, const search::Methods& methods,
                  Budget& budget, CheckReport& report) {
    const bool wantsDeadEnds = extent == Extent::Everything;
    const bool plansFirst = methods.planner && (!methods.exact || report::isTangled(modelOf(world)));
    CheckReport planned;
    try {
        if (plansFirst) {
            report::checkByPlanning(world, options, wantsDeadEnds, budget, planned);
        }
        if (methods.exact && !isDecided(planned, extent)) {
            report::checkEachOpening(modelOf(world), options, wantsDeadEnds, budget, report,
                                     [&](const State& opening, CheckReport& part) {
                                         Driver(world, opening, options, part, extent, methods, budget).run();
                                     });
        }
        if (methods.planner && !plansFirst && report.solution.verdict == Verdict::Unknown) {
            report::checkByPlanning(world, options, wantsDeadEnds, budget, planned);
        }
    } catch (const task::Stopped&) {
        complete(report, std::move(planned));
        throw;
    }
    complete(report, std::move(planned));
}

/// A host may set its variables at any moment, so what was found holds only while it does not. That is no proof.
void withdrawProofs(const Model& model, CheckReport& report) {
    Words names;
    for (const VarId id : model.hostVariables) {
        names.push_back("`" + model.variables[id].name + "`");
    }
    const std::string doubt = fmt::format("The host may set {} at any time (`host_sets`), so nothing is proved.",
                                          support::join(names, ", ", " and "));
    Solution solution{.notes = {doubt}};
    if (report.solution.verdict == Verdict::Winnable) {
        solution.notes.push_back(fmt::format("If it sets nothing, this wins: {}.",
                                             support::join(report.solution.walkthrough.commands, ". ")));
    } else if (report.solution.verdict == Verdict::Unwinnable) {
        solution.notes.emplace_back("If it sets nothing, the world cannot be won.");
    }
    report = {.solution = std::move(solution), .deadEndNotes = {"They depend on the host too."}};
}

} // namespace

CheckReport runChecker(const World& world, const CheckOptions& options, Extent extent, const search::Methods& methods) {
    CheckReport report;
    Budget budget(options);
    const bool hasHost = !modelOf(world).hostVariables.empty();
    try {
        runPortfolio(world, options, hasHost ? Extent::Solution : extent, methods, budget, report);
    } catch (const task::Stopped& stopped) {
        const std::string note = fmt::format("{} while {}.", stopped.why, budget.phase());
        const bool wasAtDeadEnds = report.solution.verdict == Verdict::Winnable &&
                                   report.deadEnds == DeadEnds::Unknown && extent == Extent::Everything &&
                                   report.deadEndNotes.empty();
        (wasAtDeadEnds ? report.deadEndNotes : report.solution.notes).push_back(note);
    }
    if (hasHost) {
        withdrawProofs(modelOf(world), report);
    }
    report.states = budget.states();
    return report;
}

} // namespace zuul::detail::check

namespace zuul {

CheckReport check(const World& world, const CheckOptions& options) {
    return detail::check::runChecker(world, options, detail::check::Extent::Everything);
}

Solution solve(const World& world, const CheckOptions& options) {
    return detail::check::runChecker(world, options, detail::check::Extent::Solution).solution;
}

} // namespace zuul
