#include "check/report/planned_check.hpp"

#include "check/planner/fatal_move.hpp"
#include "check/planner/luck.hpp"
#include "check/report/diagnostics.hpp"
#include "parse/parse.hpp"
#include "play/actions.hpp"
#include "session/history.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace zuul::detail::check::report {
namespace {

using planner::Attempt;

/// Up to this many full states, a search of every one is sure to end, and proves more than the planner can.
constexpr std::uint64_t fewStates = 1'000'000;
/// The planner expands one state for so many that CheckOptions::maxStates allows, and fewer in a large graph.
constexpr std::uint64_t statesPerExpansion = 2;
constexpr std::uint64_t statesPerLateExpansion = 8; ///< After the exact methods have had their time.
constexpr std::uint64_t smallGraphNodes = 4'000;
/// A search for a win from just before a dead end gets this part of the effort.
constexpr std::uint64_t fatalMoveShare = 64;
constexpr std::uint64_t maxShorteningTurns = 1'000'000;
constexpr std::size_t maxStepsLacking = 5;

class PlannedCheck {
public:
    PlannedCheck(const World& world, const task::ChanceOutcomes& rolls, const relaxed::Graph& graph,
                 const CheckOptions& options, Budget& budget, CheckReport& report)
        : world_(world), model_(modelOf(world)), graph_(graph), options_(options), budget_(budget), report_(report),
          problem_{&model_, &graph, task::listLiveVariables(model_, State(model_))}, simulator_(problem_),
          explorer_(model_, graph), rolls_(rolls) {}

    void run(bool wantsDeadEnds) {
        if (!explorer_.explore(State(model_), true)) {
            report_.solution = {Verdict::Unwinnable};
            report_.deadEnds = DeadEnds::Found;
            if (const std::optional<Coverage> coverage = coverFrom(State(model_), true)) {
                report_.solution.notes = explainUnwinnable(model_, *coverage);
                report_.warnings = listWarnings(model_, *coverage);
            }
            return;
        }
        if (const std::optional<Coverage> coverage = wantsDeadEnds ? coverFrom(State(model_), true) : std::nullopt;
            coverage && report_.warnings.empty()) {
            report_.warnings = listWarnings(model_, *coverage);
        }
        if (const std::optional<Attempt> win = findWin(); win && wantsDeadEnds) {
            findDeadEnd(*win);
        }
    }

private:
    [[nodiscard]] std::uint64_t expansions() const {
        return budget_.allow(allStates, 1) / (isTangled(model_) ? statesPerExpansion : statesPerLateExpansion) /
               (1 + (graph_.nodes.size() / smallGraphNodes));
    }

    std::optional<Coverage> coverFrom(const State& state, bool isBeforeStart) {
        if (!wholeGraph_) {
            wholeGraph_ = relax(model_, rolls_, State(model_), relaxed::Scope::Everything, budget_);
        }
        if (!wholeGraph_) {
            return std::nullopt;
        }
        const relaxed::Graph& graph = *wholeGraph_;
        relaxed::Explorer explorer(model_, graph);
        explorer.explore(state, isBeforeStart);
        const auto mark = [&](const std::vector<relaxed::NodeId>& nodes, std::vector<bool>& marks) {
            std::transform(nodes.begin(), nodes.end(), marks.begin(), [&](auto id) { return explorer.reaches(id); });
        };
        Coverage coverage(model_);
        mark(graph.at, coverage.rooms);
        mark(graph.held, coverage.things);
        mark(graph.rules, coverage.rules);
        mark(graph.endings, coverage.endings);
        return coverage;
    }

    std::optional<Attempt> findWin() {
        budget_.begin("planning a win");
        if (options_.seed) {
            problem_.origin = planner::openGame(model_, *options_.seed);
        }
        planner::Outcome outcome;
        try {
            searchForWin(problem_, expansions(), budget_, outcome);
        } catch (const task::Stopped&) {
            explainFailure(outcome);
            throw;
        }
        problem_.origin.reset();
        Attempt& win = outcome.attempt;
        win.seed = options_.seed.value_or(win.seed);
        if (!outcome.isWon) {
            explainFailure(outcome);
            return std::nullopt;
        }
        if (!adopt(win)) {
            return std::nullopt;
        }
        budget_.begin("shortening the win");
        const std::uint64_t lastTurn = simulator_.turns() + maxShorteningTurns;
        std::uint64_t spent = simulator_.turns();
        const auto goesOn = [&] {
            budget_.spend(simulator_.turns() - std::exchange(spent, simulator_.turns()));
            return spent < lastTurn;
        };
        Attempt shorter = win;
        for (std::size_t length = 0; std::exchange(length, shorter.commands.size()) != shorter.commands.size();) {
            shorten(simulator_, shorter, 6, [&] { return simulator_.isWon(); }, goesOn);
        }
        return shorter.commands.size() < win.commands.size() && adopt(shorter) ? shorter : win;
    }

    /// Phrases the attempt, and types it into a real game. Returns nothing unless that ends in the same state.
    std::optional<Route> replay(const Attempt& attempt) {
        Route route;
        Game game(world_, {.seed = attempt.seed});
        simulator_.follow({attempt.seed});
        for (const planner::CommandId command : attempt.commands) {
            budget_.spend(10);
            route.commands.push_back(parse::commandFor(model_, simulator_.state(), graph_.commands[command]));
            simulator_.play(command);
            if (game.getStatus() == Status::Playing) {
                game.execute(route.commands.back());
            }
        }
        return session::historyOf(game).state() == simulator_.state() ? std::optional(std::move(route)) : std::nullopt;
    }

    bool adopt(const Attempt& win) {
        std::optional<Route> route = replay(win);
        if (route) {
            route->luckySteps = listLuckySteps(problem_, win, rolls_, budget_);
            route->seed = route->luckySteps.empty() ? std::nullopt : std::optional(win.seed);
            report_.solution = {Verdict::Winnable, std::move(*route)};
        }
        return route.has_value();
    }

    /// Says where the best attempt ended, and which steps of its relaxed plan it never made.
    void explainFailure(const planner::Outcome& outcome) {
        simulator_.follow({outcome.attempt.seed});
        if (outcome.isWon || !explorer_.explore(simulator_.state())) {
            return;
        }
        const std::uint32_t atFirst = explorer_.plan(graph_.goal);
        simulator_.follow(outcome.attempt);
        explorer_.explore(simulator_.state());
        std::vector<std::string>& notes = report_.solution.notes;
        notes.push_back(
            fmt::format("The best attempt ended in `{}` after {} moves. It still needed about {}, where the "
                        "start needs about {}.",
                        model_.rooms[simulator_.state().room()].id, outcome.attempt.commands.size(),
                        explorer_.plan(graph_.goal), atFirst));
        std::vector<relaxed::NodeId> steps = explorer_.planned();
        std::erase_if(steps, [&](relaxed::NodeId id) { return graph_.nodes[id].command == none; });
        std::ranges::sort(steps, {}, [&](relaxed::NodeId id) {
            const Action& action = graph_.commands[graph_.nodes[id].command];
            return std::tuple(action.verb == verbId(BuiltIn::Go), explorer_.cost(id), id);
        });
        std::vector<std::string> lacking;
        for (const relaxed::NodeId id : std::span(steps).first(std::min(steps.size(), maxStepsLacking))) {
            const relaxed::Node& step = graph_.nodes[id];
            lacking.push_back(fmt::format("`{}`{}", nameOf(plainestActionOf(step)),
                                          step.line > 0 ? fmt::format(" (line {})", step.line) : ""));
        }
        if (!lacking.empty()) {
            notes.push_back(fmt::format("Among the steps that it lacked: {}.", fmt::join(lacking, ", ")));
        }
    }

    /// A rule for a bare verb also answers it with any object, so the plan may name one that is beside the point.
    [[nodiscard]] const Action& plainestActionOf(const relaxed::Node& step) const {
        const Action& action = graph_.commands[step.command];
        const auto bare = std::ranges::find_if(explorer_.moves(), [&](relaxed::NodeId id) {
            const relaxed::Node& move = graph_.nodes[id];
            return move.line == step.line && graph_.commands[move.command] == Action{action.verb};
        });
        return bare == explorer_.moves().end() ? action : graph_.commands[graph_.nodes[*bare].command];
    }

    /// The action by its ids, since its things need not be in reach.
    [[nodiscard]] std::string nameOf(const Action& action) const {
        std::string name = model_.verbs[action.verb].name;
        for (const std::string& id : play::listObjectIds(model_, action)) {
            name += " " + id;
        }
        return name;
    }

    void findDeadEnd(const Attempt& win) {
        budget_.begin("looking for a fatal move");
        const std::optional<planner::FatalMove> found =
            findFatalMove(problem_, win, expansions() / fatalMoveShare, budget_);
        std::optional<Route> route = found ? replay(found->attempt) : std::nullopt;
        if (!found || !route) {
            return;
        }
        const State after = simulator_.state();
        route->luckySteps = listChancySteps(problem_, found->attempt, rolls_, budget_);
        route->seed = route->luckySteps.empty() ? std::nullopt : std::optional(found->attempt.seed);
        report_.deadEnds = DeadEnds::Found;
        report_.deadEndPath = std::move(*route);
        Attempt lead = found->attempt;
        lead.commands.pop_back();
        simulator_.follow(lead);
        const std::optional<Coverage> had = coverFrom(simulator_.state(), false);
        const std::optional<Coverage> left = coverFrom(after, false);
        report_.deadEndNotes =
            explainFatalMove(model_, simulator_.state(), after, found->winBefore,
                             had && left ? listLost(model_, *had, *left) : std::vector<std::string>());
        if (!found->winBefore) {
            report_.deadEndNotes.emplace(report_.deadEndNotes.begin(), mayBeLostEarlier);
        }
    }

    const World& world_;
    const Model& model_;
    const relaxed::Graph& graph_;
    const CheckOptions& options_;
    Budget& budget_;
    CheckReport& report_;
    planner::Problem problem_;
    planner::Simulator simulator_;
    relaxed::Explorer explorer_;
    const task::ChanceOutcomes& rolls_;
    std::optional<relaxed::Graph> wholeGraph_; ///< With the rules that only talk. It is made when first needed.
};

} // namespace

bool isTangled(const Model& model) {
    const auto changesState = [&](RuleId id) { return relaxed::changesState(model.rules[id]); };
    const auto ticks = static_cast<std::size_t>(std::ranges::count_if(model.everyTurnRules, changesState));
    if (ticks < (task::countsPlaces(model) ? 1 : manyTicks)) {
        return false;
    }
    std::uint64_t states = 1;
    for (const VarId id : task::listLiveVariables(model, State(model))) {
        const Variable& variable = model.variables[id];
        states =
            std::min(states, fewStates + 1) * static_cast<std::uint64_t>(std::int64_t{variable.max} - variable.min + 1);
    }
    return states > fewStates;
}

void checkByPlanning(const World& world, const CheckOptions& options, bool wantsDeadEnds, Budget& budget,
                     CheckReport& report) {
    const Model& model = modelOf(world);
    if (task::Trail::matters(model)) {
        return;
    }
    budget.begin("reading the rules");
    const task::ChanceOutcomes rolls = task::findChanceOutcomes(model, budget);
    if (std::ranges::any_of(rolls, &task::RollOutcomes::hasNoKnownOutcome)) {
        return;
    }
    if (const std::optional<relaxed::Graph> graph =
            relax(model, rolls, State(model), relaxed::Scope::Changes, budget)) {
        PlannedCheck(world, rolls, *graph, options, budget, report).run(wantsDeadEnds);
    }
}

} // namespace zuul::detail::check::report
