#include "check/route.hpp"

#include "check/cases/commands.hpp"
#include "check/search/breadth_first.hpp"
#include "session/access.hpp"
#include "parse/phrasing.hpp"

namespace zuul::detail {
namespace {

/// The search for a seed under which a route works plays at most this many turns.
constexpr std::size_t maxSeedTurns = 400'000;

[[noreturn]] void throwNotBorneOut() {
    throw Error(
        "the game did not bear out a path that the checker found; this is a fault in libzuul, not in the world");
}

std::vector<std::string> phrase(Space& space, const std::vector<Packed>& states, const Path& path) {
    std::vector<std::string> commands;
    commands.reserve(path.size());
    for (const Move& move : path) {
        commands.push_back(commandFor(space.model(), space.enter(states[commands.size()]), move.action));
    }
    return commands;
}

/// The path with its outcomes numbered as in `space`, where each state is to look to `judge` like the one `wanted`.
Path matchOutcomes(Space& space, Packed state, Path path, const Space& judge, const std::vector<Packed>& wanted) {
    for (std::size_t index = 0; index < path.size(); ++index) {
        space.enter(state);
        std::uint32_t& outcome = path[index].outcome = space.play(path[index].action);
        do {
            if (outcome-- == 0) {
                throwNotBorneOut();
            }
        } while (judge.pack(space.enter(space.outcome(outcome))) != wanted[index + 1]);
        state.assign(space.outcome(outcome).begin(), space.outcome(outcome).end());
    }
    return path;
}

bool replays(const World& world, Prover& prover, const Route& route, std::uint64_t seed, const Aim& aim) {
    Game game(world, {.seed = seed});
    for (const std::string& command : route.commands) {
        prover.budget().spend(10);
        if (game.getStatus() == Status::Playing) {
            game.execute(command);
        }
    }
    return aim(prover.space().pack(GameAccess::state(game)));
}

/// A quick look, without the parser, at whether the seed gives the luck that the path needs.
bool isLuckySeed(Prover& prover, const Path& path, std::uint64_t seed, const Aim& aim) {
    State state = prover.origin();
    dice::Rng rng(seed);
    DiceChance chance(prover.model(), rng);
    Turn turn;
    try {
        for (const Move& move : path) {
            step(prover.model(), state, move.action, chance, turn);
        }
    } catch (const dice::Error&) {
        return false;
    }
    prover.budget().spend(path.size());
    return aim(prover.space().pack(state));
}

/// The steps of a seeded win at which other dice would have spoiled it.
std::vector<std::size_t> listSeededLuck(Prover& prover, Space& seeded, const std::vector<Packed>& states, Path path) {
    // In the slice, a command on a thing that does not matter is a turn let go by.
    const std::optional<Action> idle = findIdleCommand(prover.model());
    Space& space = idle ? prover.space() : prover.plain();
    std::vector<Packed> wanted;
    wanted.reserve(states.size());
    for (const Packed& state : states) {
        wanted.push_back(space.pack(seeded.enter(state)));
    }
    for (std::size_t index = 0; idle && index < path.size(); ++index) {
        space.enter(wanted[index]);
        path[index].action = space.play(path[index].action) > 0 ? path[index].action : *idle;
    }
    return listLuckySteps(space, wanted.front(), matchOutcomes(space, wanted.front(), path, space, wanted),
                          aimToWin(space));
}

} // namespace

std::vector<Packed> followPlainly(Prover& prover, PackedView plainFrom, const Path& path) {
    Space& plain = prover.quietPlain();
    const std::vector<Packed> wanted = prover.space().follow(prover.space().pack(plain.enter(plainFrom)), path);
    return plain.follow(plainFrom,
                        matchOutcomes(plain, {plainFrom.begin(), plainFrom.end()}, path, prover.space(), wanted));
}

Route makeRoute(const World& world, Prover& prover, const Path& path, const Aim& aim, const Aim& beforeLast) {
    Route route{phrase(prover.plain(), followPlainly(prover, prover.plain().pack(prover.origin()), path), path),
                listLuckySteps(prover.space(), prover.start(), path, aim)};
    const Path lead(path.begin(), path.end() - 1);
    if (beforeLast) {
        std::vector<std::size_t> steps;
        std::ranges::set_union(route.luckySteps, listLuckySteps(prover.space(), prover.start(), lead, beforeLast),
                               std::back_inserter(steps));
        route.luckySteps = std::move(steps);
    }
    const std::size_t cost = path.size() + (prover.model().variables.size() / 8) + 8;
    for (std::uint64_t seed = 1; seed <= 1 + (maxSeedTurns / cost); ++seed) {
        if (isLuckySeed(prover, path, seed, aim) && (!beforeLast || isLuckySeed(prover, lead, seed, beforeLast)) &&
            replays(world, prover, route, seed, aim)) {
            route.seed = route.luckySteps.empty() ? std::nullopt : std::optional(seed);
            return route;
        }
    }
    if (route.luckySteps.empty()) {
        throwNotBorneOut();
    }
    return route;
}

SeededWin findSeededRoute(const World& world, Prover& prover, std::uint64_t seed, Effort effort) {
    Space seeded = prover.withDice(GameAccess::rng(Game(world, {.seed = seed})));
    const Packed from = seeded.pack(prover.origin());
    Search search = findShortestWin(seeded, from, {}, quickStates);
    const bool shortest = search.found();
    if (search.gaveUp()) {
        search = prover.findSeededWin(seeded, from, effort);
    }
    if (!search.found()) {
        return {search.result};
    }
    const Path path = shortest ? search.path : trimWin(seeded, from, search.path);
    const std::vector<Packed> states = seeded.follow(from, path);
    const Route route{phrase(seeded, states, path), listSeededLuck(prover, seeded, states, path), seed};
    if (!replays(world, prover, route, seed, aimToWin(prover.space()))) {
        throwNotBorneOut();
    }
    return {Search::Result::Found, route, shortest};
}

} // namespace zuul::detail
