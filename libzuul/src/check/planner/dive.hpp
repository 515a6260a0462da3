// A *dive* is one short best-first width search from the end of an earlier attempt, which stops when it stalls.
//
// A state's estimate is the length of its relaxed plan, and is computed only when the state is expanded. Its *novelty*
// is 0 if it has an atom that no state with its parent's estimate had, 1 if it has a new pair of an atom and a room, 2
// for any other new pair, and 3 otherwise. Three queues take turns: by novelty first, by estimate among the commands
// that the relaxed plan prefers, and by a blend of the two. Most of the commands in any state put something down, and
// few of those help, so most dives try them only when the relaxed plan asks for one or the hands are full.
#pragma once

#include "check/planner/atoms.hpp"

#include <queue>

namespace zuul::detail::check::planner {

struct DiveOptions {
    relaxed::NodeId target = none;        ///< A move to make ready, or `none` to aim for the win.
    bool seeksMilestones = false;         ///< The estimate also counts the milestones that the attempt has not passed.
    std::vector<std::size_t> sideGoals{}; ///< Milestones that the relaxed plan also aims for, until they are passed.
    bool dropsFreely = false; ///< If not, a thing is dropped only for the relaxed plan, or to free the hands.
    std::size_t patience = 0; ///< How many expansions may pass without a better estimate.
};

class Diver {
public:
    using Id = std::uint32_t;
    enum class End : std::uint8_t { Stalled, AtTarget, Won };

    /// A state that was expanded.
    struct Visit {
        Id parent = none;
        CommandId command = none;
        std::uint32_t repeats = 0; ///< How many times in a row the command was played.
        std::uint32_t moves = 0;   ///< From the start of the attempt.
        std::uint32_t toWin = 0;   ///< The length of its relaxed plan for the win.
        std::uint32_t unmet = 0;   ///< The milestones not passed. Those that are now out of reach count several times.
    };

    /// `goesOn` is asked at each expansion.
    Diver(const Problem& problem, dice::Rng& rng, std::function<bool()> goesOn);

    End dive(const Attempt& from, const DiveOptions& options);

    /// These describe the last dive. Its best visit is the one at which it ended, unless it stalled.
    [[nodiscard]] const std::vector<Visit>& visits() const { return visits_; }
    [[nodiscard]] Id best() const { return best_; }
    [[nodiscard]] Attempt attemptTo(Id visit) const;
    [[nodiscard]] std::span<const Value> valuesOf(Id visit) const { return stored_[visit].values; }
    /// The moves that were ready in some state.
    [[nodiscard]] const std::vector<bool>& readyMoves() const { return wasReady_; }

    [[nodiscard]] Simulator& simulator() { return simulator_; }
    [[nodiscard]] relaxed::Explorer& explorer() { return explorer_; }
    [[nodiscard]] const Atoms& atoms() const { return atoms_; }
    [[nodiscard]] std::uint64_t expansions() const { return expansions_; }

private:
    struct Stored {
        std::vector<Value> values;
        dice::Rng rng;
        std::vector<bool> passed; ///< By milestone.
    };
    struct Open {
        Visit visit{};
        bool isTaken = false;
    };
    using Entry = std::pair<std::uint64_t, Id>;
    using Queue = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;

    void start(const Attempt& from);
    void notePassed(std::vector<bool>& passed) const;
    std::optional<Visit> takeNext();
    std::uint32_t evaluate(Visit visit, const DiveOptions& options);
    std::uint32_t planSideGoals(const std::vector<std::size_t>& goals, const std::vector<bool>& passed);
    bool expand(std::uint32_t estimate, const DiveOptions& options);
    bool tryCommand(CommandId command, std::uint32_t estimate, ThingId takes = none);
    std::uint32_t mostRepeats(CommandId command);
    Hash keyAfterChanges();
    std::uint64_t measureNovelty(std::uint32_t estimate);
    bool isNew(Hash feature);

    const Problem* problem_;
    const relaxed::Graph* graph_;
    dice::Rng* rng_;
    std::function<bool()> goesOn_;
    Simulator simulator_;
    relaxed::Explorer explorer_;
    Atoms atoms_;
    std::uint64_t expansions_ = 0;

    Attempt from_;
    std::vector<bool> passedBefore_;
    std::vector<Visit> visits_;
    std::vector<Stored> stored_;
    std::vector<Open> open_;
    std::array<Queue, 3> queues_;
    std::size_t turn_ = 0;
    Id best_ = none;
    HashSet seen_;
    std::vector<VarId> varied_; ///< The variables whose atom some move has changed. Only these can make a pair new.
    std::vector<bool> hasVaried_;
    std::vector<std::uint64_t> features_; ///< A bit for each hash of an estimate with an atom or a pair of them.
    std::vector<bool> wasReady_;
    std::vector<std::uint32_t> lossPenalties_; ///< By side goal: what its loss adds to the estimate.

    // The state being expanded.
    Hash key_ = 0;
    std::vector<Hash> current_; ///< By variable: its atom.
    std::vector<bool> isPreferred_;
    std::vector<VarId> changed_;
    bool areHandsFull_ = false; ///< A move that should have taken a thing did not.
    Commands drops_;
};

} // namespace zuul::detail::check::planner
