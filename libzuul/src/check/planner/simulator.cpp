#include "check/planner/simulator.hpp"

#include "check/task/openings.hpp"
#include "play/actions.hpp"

namespace zuul::detail::check::planner {
namespace {

constexpr std::size_t longestDetour = 40;

} // namespace

Position openGame(const Model& model, std::uint64_t seed) {
    dice::Rng rng(seed);
    State state = task::openWith(model, rng);
    return {std::move(state), rng};
}

Simulator::Simulator(const Problem& problem)
    : problem_(&problem), position_{State(*problem.model), dice::Rng(1)}, markedRng_(1) {}

void Simulator::enter(std::span<const Value> values, const dice::Rng& rng) {
    for (VarId variable = 0; variable < values.size(); ++variable) {
        if (values[variable] != state().values()[variable]) {
            position_.state.set(variable, values[variable]);
        }
    }
    position_.rng = rng;
    mark();
}

void Simulator::follow(const Attempt& attempt) {
    problem_->origin ? enter(*problem_->origin) : enter(openGame(*problem_->model, attempt.seed));
    for (const CommandId command : attempt.commands) {
        play(command);
    }
    mark();
}

bool Simulator::play(CommandId command) {
    ++turns_;
    const Model& model = *problem_->model;
    const Action& action = problem_->graph->commands[command];
    if (play::needsGrabFirst(model, state(), action)) {
        return false;
    }
    const dice::Rng before = position_.rng;
    play::DiceChance chance(model, position_.rng);
    try {
        play::step(model, position_.state, action, chance, turn_);
    } catch (const dice::Error&) {
        position_.state.takeBack(turn_.changes); // The game refuses a turn whose roll cannot be made.
        turn_.outcome = play::Turn::Outcome::Impossible;
    }
    if (!turn_.wasPlayed()) {
        position_.rng = before;
        return false;
    }
    changes_.insert(changes_.end(), turn_.changes.begin(), turn_.changes.end());
    return true;
}

void Simulator::mark() {
    changes_.clear();
    markedRng_ = position_.rng;
}

void Simulator::backToMark() {
    position_.state.takeBack(changes_);
    changes_.clear();
    position_.rng = markedRng_;
}

void shorten(Simulator& simulator, Attempt& attempt, int tries, const std::function<bool()>& isGood,
             const std::function<bool()>& goesOn) {
    Commands& commands = attempt.commands;
    std::vector<RoomId> rooms; // Before each command, and at the end.
    simulator.follow({attempt.seed});
    for (const CommandId command : commands) {
        rooms.push_back(simulator.state().room());
        simulator.play(command);
    }
    rooms.push_back(simulator.state().room());
    const auto worksFrom = [&](std::size_t next) {
        while (next < commands.size() && simulator.state().room() == rooms[next] && simulator.play(commands[next])) {
            ++next;
        }
        const bool works = next == commands.size() && isGood();
        simulator.backToMark();
        return works;
    };
    simulator.follow({attempt.seed});
    for (std::size_t first = 0; first < commands.size() && goesOn();) {
        const std::size_t end = std::min(commands.size(), first + longestDetour) + 1;
        std::size_t last = first + 1;
        for (int left = tries; last < end && !(rooms[last] == rooms[first] && left-- > 0 && worksFrom(last));) {
            ++last;
        }
        if (last < end) {
            const auto from = static_cast<std::ptrdiff_t>(first);
            const auto to = static_cast<std::ptrdiff_t>(last);
            commands.erase(commands.begin() + from, commands.begin() + to);
            rooms.erase(rooms.begin() + from, rooms.begin() + to);
        } else {
            simulator.play(commands[first++]);
            simulator.mark();
        }
    }
}

} // namespace zuul::detail::check::planner
