// The checker ignores probabilities: it finds which outcomes of chance are possible, and tries each of them.
#pragma once

#include "check/task/budget.hpp"
#include "world/queries.hpp"

namespace zuul::detail::check::task {

/// The possible outcomes of one of Model::rolls. An outcome is marked only if it can really happen.
struct RollOutcomes {
    bool passes = false;
    bool fails = false;
    /// Sorted. Only for a roll without a fixed target, which `passes` if it has any.
    std::vector<std::int64_t> totals{};
    std::string doubt{}; ///< If an unmarked outcome could not be ruled out, the reason. Otherwise empty.

    [[nodiscard]] bool isKnownInFull() const { return doubt.empty(); }
    [[nodiscard]] bool hasNoKnownOutcome() const { return !passes && !fails; }
};

using ChanceOutcomes = std::vector<RollOutcomes>; ///< Indexed by RollId.

ChanceOutcomes findChanceOutcomes(const Model& model, Budget& budget);

/// Whether some ending holds in this state under some outcome of chance.
bool mayEndAt(const Model& model, const State& state, const ChanceOutcomes& rolls);

/// Enumerates the outcomes of a turn. It answers from a script, which it extends with first outcomes when it runs out.
class ScriptedChance final : public world::Chance {
public:
    struct Answer {
        std::size_t index = 0;
        std::size_t count = 0; ///< How many there were to choose from.

        bool operator==(const Answer&) const = default;
    };

    explicit ScriptedChance(const ChanceOutcomes& rolls) : rolls_(&rolls) {}

    bool passes(RollId roll) override;
    std::int64_t total(RollId roll) override;
    bool reaches(RollId roll, world::Comparison comparison, Value target) override;
    std::size_t pick(std::size_t count) override;

    /// Steps to the next script, like an odometer. After the last, it returns false and is ready to start again.
    bool advance();
    /// Goes back to the start of the same script.
    void rewind() { next_ = 0; }
    [[nodiscard]] std::vector<Answer>& script() { return script_; }
    /// The answers given since the start of the script.
    [[nodiscard]] std::span<const Answer> answered() const { return std::span(script_).first(next_); }

private:
    const ChanceOutcomes* rolls_;
    std::vector<Answer> script_;
    std::size_t next_ = 0;
};

} // namespace zuul::detail::check::task
