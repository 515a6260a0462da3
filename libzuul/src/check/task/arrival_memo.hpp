// Rules that send the player on by chance can form a loop, as transporters that list each other do. One turn then has
// endless courses (sequences of answers from chance), but few outcomes. What follows an arrival depends only on the
// state and on how many arrivals are left, so a course is abandoned where an earlier one came to the same state no
// later. Each outcome is still found, and each state is expanded at most maxArrivalsPerTurn times.
#pragma once

#include "check/task/chance_outcomes.hpp"
#include "play/step.hpp"

#include <map>

namespace zuul::detail::check::task {

/// The arrivals seen so far in the courses of one turn, which must be enumerated depth first.
class ArrivalMemo {
public:
    /// Whether the course must be followed further. `written` lists the variables that it has set so far, and `tag`
    /// holds whatever else the caller needs to tell two courses apart.
    bool admits(const play::Arrival& arrival, const State& state, std::vector<VarId> written,
                const ScriptedChance& chance, std::vector<std::int64_t> tag) {
        if (chance.answered().empty()) {
            return true;
        }
        world::sortUnique(written);
        tag.push_back(arrival.isAfterTicks ? 1 : 0);
        for (const VarId variable : written) {
            tag.insert(tag.end(), {variable, state.values()[variable]});
        }
        Visit visit{arrival.number, {chance.answered().begin(), chance.answered().end()}};
        Visit& earliest = visits_.try_emplace(std::move(tag), visit).first->second;
        if (visit.number < earliest.number) {
            earliest = visit;
        }
        hasLoop_ = hasLoop_ || (earliest.number < visit.number &&
                                std::ranges::mismatch(earliest.answers, visit.answers).in1 == earliest.answers.end());
        return earliest == visit; // Also true when a course is replayed to try a later answer.
    }

    /// Whether a course came back to a state of its own, so that with bad luck the turn runs away.
    [[nodiscard]] bool hasLoop() const { return hasLoop_; }

    void clear() {
        visits_.clear();
        hasLoop_ = false;
    }

private:
    struct Visit {
        int number = 0;
        std::vector<ScriptedChance::Answer> answers{};

        bool operator==(const Visit&) const = default;
    };

    std::map<std::vector<std::int64_t>, Visit> visits_;
    bool hasLoop_ = false;
};

} // namespace zuul::detail::check::task
