#include "check/report/replay.hpp"

#include "check/search/breadth_first.hpp"
#include "check/task/openings.hpp"
#include "parse/parse.hpp"
#include "session/history.hpp"

#include <zuul/game.hpp>

namespace zuul::detail::check::report {
namespace {

/// The search for a seed under which a route works plays at most this many turns.
constexpr std::size_t maxSeedTurns = 400'000;

[[noreturn]] void throwReplayFailed() {
    throw Error("a path that the checker found failed in the game; this is a fault in libzuul, not in the world");
}

std::vector<std::string> phrase(StateSpace& space, const std::vector<PackedState>& states, const Path& path) {
    std::vector<std::string> commands;
    commands.reserve(path.size());
    for (const Move& move : path) {
        commands.push_back(parse::commandFor(space.model(), space.enter(states[commands.size()]), move.action));
    }
    return commands;
}

/// Renumbers the path's outcomes for `space`, so that each state along it, when packed by `judge`, is the one `wanted`.
Path matchOutcomes(StateSpace& space, PackedState state, Path path, const StateSpace& judge,
                   const std::vector<PackedState>& wanted) {
    for (std::size_t index = 0; index < path.size(); ++index) {
        space.enter(state);
        std::uint32_t& outcome = path[index].outcome = space.play(path[index].action);
        do {
            if (outcome-- == 0) {
                throwReplayFailed();
            }
        } while (judge.pack(space.enter(space.outcome(outcome))) != wanted[index + 1]);
        state.assign(space.outcome(outcome).begin(), space.outcome(outcome).end());
    }
    return path;
}

/// Plays the commands in a real Game, through the parser, and tests the final state.
bool replays(const World& world, Prover& prover, const Route& route, std::uint64_t seed, const GoalTest& goal) {
    Game game(world, {.seed = seed});
    for (const std::string& command : route.commands) {
        prover.budget().spend(10);
        if (game.getStatus() == Status::Playing) {
            game.execute(command);
        }
    }
    return goal(packGame(prover, session::historyOf(game)));
}

/// Whether the seed gives the luck that the path needs. It skips the parser, so it is much cheaper than replays().
bool isLuckySeed(Prover& prover, const Path& path, std::uint64_t seed, const GoalTest& goal) {
    dice::Rng rng(seed);
    State state = task::openWith(prover.model(), rng);
    play::DiceChance chance(prover.model(), rng);
    play::Turn turn;
    try {
        for (const Move& move : path) {
            prover.space().step(state, move.action, chance, turn);
        }
    } catch (const dice::Error&) {
        return false;
    }
    prover.budget().spend(path.size());
    return goal(prover.space().pack(state));
}

/// Counts the first step as lucky if the `at_start` rules can give a state that differs from the prover's in what
/// matters.
void noteLuckyOpening(Prover& prover, std::vector<std::size_t>& luckySteps) {
    const task::Openings openings = task::listOpenings(prover.model(), prover.rolls(), prover.budget());
    const auto differs = [&](const State& opening) { return prover.space().pack(opening) != prover.start(); };
    if (!openings.isWhole || std::ranges::any_of(openings.states, differs)) {
        luckySteps.push_back(0);
        world::sortUnique(luckySteps);
    }
}

/// The steps of a seeded win at which other dice would have spoiled it.
std::vector<std::size_t> listSeededLuck(Prover& prover, StateSpace& seeded, const std::vector<PackedState>& states,
                                        Path path) {
    // In the relevant space, a command on an irrelevant thing is replaced by idling.
    const std::optional<Action> idle = play::findIdleCommand(prover.model());
    StateSpace& space = idle ? prover.space() : prover.fullSpace();
    std::vector<PackedState> wanted;
    wanted.reserve(states.size());
    for (const PackedState& state : states) {
        wanted.push_back(space.pack(seeded.enter(state)));
    }
    for (std::size_t index = 0; idle && index < path.size(); ++index) {
        space.enter(wanted[index]);
        path[index].action = space.play(path[index].action) > 0 ? path[index].action : *idle;
    }
    return search::listLuckySteps(space, wanted.front(), matchOutcomes(space, wanted.front(), path, space, wanted),
                                  space.winTest());
}

} // namespace

PackedState packGame(Prover& prover, const session::History& history) {
    const std::optional<task::Trail> trail = task::Trail::of(prover.model());
    if (!trail) {
        return prover.space().pack(history.state());
    }
    const session::Snapshot game = history.snapshot();
    return prover.space().pack(trail->extend(game.state, game.trail, game.beamerTrails));
}

std::vector<PackedState> followInFull(Prover& prover, PackedView fullFrom, const Path& path) {
    StateSpace& fullSpace = prover.quietSpace();
    const std::vector<PackedState> wanted = prover.space().follow(prover.space().pack(fullSpace.enter(fullFrom)), path);
    return fullSpace.follow(fullFrom,
                            matchOutcomes(fullSpace, {fullFrom.begin(), fullFrom.end()}, path, prover.space(), wanted));
}

Route makeRoute(const World& world, Prover& prover, const Path& path, const GoalTest& goal,
                const GoalTest& beforeLast) {
    Route route{phrase(prover.fullSpace(), followInFull(prover, prover.fullSpace().pack(prover.initial()), path), path),
                search::listLuckySteps(prover.space(), prover.start(), path, goal)};
    const Path lead(path.begin(), path.end() - 1);
    if (beforeLast) {
        std::vector<std::size_t> steps;
        std::ranges::set_union(route.luckySteps,
                               search::listLuckySteps(prover.space(), prover.start(), lead, beforeLast),
                               std::back_inserter(steps));
        route.luckySteps = std::move(steps);
    }
    noteLuckyOpening(prover, route.luckySteps);
    const std::size_t cost = path.size() + (prover.model().variables.size() / 8) + 8;
    for (std::uint64_t seed = 1; seed <= 1 + (maxSeedTurns / cost); ++seed) {
        if (isLuckySeed(prover, path, seed, goal) && (!beforeLast || isLuckySeed(prover, lead, seed, beforeLast)) &&
            replays(world, prover, route, seed, goal)) {
            route.seed = route.luckySteps.empty() ? std::nullopt : std::optional(seed);
            return route;
        }
    }
    if (route.luckySteps.empty()) {
        throwReplayFailed();
    }
    return route;
}

Solution findSeededRoute(const World& world, Prover& prover, std::uint64_t seed, Effort effort) {
    dice::Rng rng(seed);
    const State opening = task::openWith(prover.model(), rng);
    if (opening.hasEnded()) {
        return {};
    }
    StateSpace seeded = prover.withDice(rng);
    const PackedState from = seeded.pack(opening);
    SearchResult result = search::findShortestWin(seeded, from, {}, search::quickStates);
    const bool shortest = result.found();
    if (result.gaveUp()) {
        result = prover.findSeededWin(seeded, from, effort);
    }
    if (!result.found()) {
        return {result.impossible() ? Verdict::Unwinnable : Verdict::Unknown};
    }
    const Path path = search::trimWin(seeded, from, result);
    const std::vector<PackedState> states = seeded.follow(from, path);
    Route route{phrase(seeded, states, path), listSeededLuck(prover, seeded, states, path), seed};
    noteLuckyOpening(prover, route.luckySteps);
    if (!replays(world, prover, route, seed, prover.space().winTest())) {
        throwReplayFailed();
    }
    return {Verdict::Winnable, route, shortest};
}

} // namespace zuul::detail::check::report
