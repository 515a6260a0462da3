#include "check/report/each_opening.hpp"

#include <fmt/format.h>

namespace zuul::detail::check::report {
namespace {

/// The opening under the seed comes first.
task::Openings listInOrder(const Model& model, std::uint64_t seed, Budget& budget) {
    const task::ChanceOutcomes rolls = task::findChanceOutcomes(model, budget);
    task::Openings openings = task::listOpenings(model, rolls, budget);
    dice::Rng rng(seed);
    const State seeded = task::openWith(model, rng);
    std::erase(openings.states, seeded);
    if (std::ranges::any_of(rolls, &task::RollOutcomes::hasNoKnownOutcome)) {
        openings.states.clear(); // They may rest on an outcome that cannot happen.
    }
    openings.states.insert(openings.states.begin(), seeded);
    return openings;
}

void checkOne(const Model& model, const State& opening, CheckReport& report, const OpeningCheck& check) {
    if (!opening.hasEnded()) {
        check(opening, report);
        return;
    }
    const bool isWon = model.endings[opening.ending()].win;
    report.solution.verdict = isWon ? Verdict::Winnable : Verdict::Unwinnable;
    report.solution.notes = {"An `at_start` rule ends the game before its first command."};
    report.deadEnds = isWon ? DeadEnds::None : DeadEnds::Found;
}

/// The first of the small seeds under which play begins in this state, if there is one.
std::optional<std::uint64_t> findSeedFor(const Model& model, const State& opening) {
    constexpr std::uint64_t seedsTried = 1000;
    for (std::uint64_t seed = 1; seed <= seedsTried; ++seed) {
        if (dice::Rng rng(seed); task::openWith(model, rng) == opening) {
            return seed;
        }
    }
    return std::nullopt;
}

/// Combines the reports on several openings.
class Summary {
public:
    /// With `isSeeded`, only the first opening, which is the seed's, can give the walkthrough.
    Summary(const Model& model, bool isSeeded) : model_(&model), isSeeded_(isSeeded) {}

    [[nodiscard]] bool hasSolution() const {
        return solution_.verdict == Verdict::Winnable || (isSeeded_ && count_ > 0);
    }
    [[nodiscard]] bool hasDeadEnd() const {
        return unwinnableOpening_ != nullptr || worstDeadEnds_.deadEnds == DeadEnds::Found;
    }

    void add(CheckReport part, const State& opening) {
        const Verdict verdict = part.solution.verdict;
        if (verdict == Verdict::Unwinnable && !opening.hasEnded()) {
            unwinnableOpening_ = &opening;
        }
        if (!hasSolution() && (count_ == 0 || verdict != Verdict::Unwinnable)) {
            solution_ = part.solution;
        }
        if (count_++ == 0) {
            warnings_ = part.warnings;
        }
        std::erase_if(warnings_, [&](const Problem& warning) {
            return !world::contains(part.warnings, warning.line, &Problem::line);
        });
        if (verdict != Verdict::Unwinnable && part.deadEnds != DeadEnds::None &&
            worstDeadEnds_.deadEnds != DeadEnds::Found) {
            worstDeadEnds_ = std::move(part);
        }
    }

    /// `isWhole` says whether every opening has been added.
    void write(bool isWhole, CheckReport& report) const {
        report = worstDeadEnds_;
        report.solution = solution_;
        report.solution.shortest = false;
        report.warnings = isWhole ? warnings_ : std::vector<Problem>();
        if (!isWhole && !hasSolution()) {
            report.solution = {.notes = {"Not every way in which the `at_start` rules can go was followed."}};
        }
        if (report.solution.verdict == Verdict::Unwinnable) {
            report.deadEnds = DeadEnds::Found;
            if (isSeeded_) {
                report.solution.notes.emplace_back("Under another seed, the `at_start` rules may go otherwise.");
            }
        } else if (unwinnableOpening_ != nullptr && !solution_.walkthrough.commands.empty() &&
                   report.deadEnds != DeadEnds::Found) {
            // A route counts the luck of the start as that of its first step.
            report.deadEndPath = {
                {solution_.walkthrough.commands.front()}, {0}, findSeedFor(*model_, *unwinnableOpening_)};
            report.deadEnds = DeadEnds::Found;
            report.deadEndNotes = {"With bad luck in its `at_start` rules, it cannot be won from the very start."};
        } else if ((!isWhole || unwinnableOpening_ != nullptr) && report.deadEnds == DeadEnds::None) {
            report.deadEnds = DeadEnds::Unknown;
        }
    }

private:
    const Model* model_;
    bool isSeeded_;
    std::size_t count_ = 0;
    const State* unwinnableOpening_ = nullptr; ///< An opening from which the game goes on, but cannot be won.
    Solution solution_;
    CheckReport worstDeadEnds_{.deadEnds = DeadEnds::None}; ///< The first with a dead end, or else an undecided one.
    std::vector<Problem> warnings_;                         ///< Those that every opening has.
};

} // namespace

void checkEachOpening(const Model& model, const CheckOptions& options, bool wantsDeadEnds, Budget& budget,
                      CheckReport& report, const OpeningCheck& check) {
    const task::Openings openings = model.startRules.empty() ? task::Openings{{State(model)}}
                                                             : listInOrder(model, options.seed.value_or(1), budget);
    if (openings.states.size() == 1 && openings.isWhole) {
        checkOne(model, openings.states.front(), report, check);
        return;
    }
    Summary summary(model, options.seed.has_value());
    for (const State& opening : openings.states) {
        CheckReport part;
        try {
            checkOne(model, opening, part, check);
        } catch (const task::Stopped&) {
            summary.add(std::move(part), opening);
            summary.write(false, report);
            throw;
        }
        summary.add(std::move(part), opening);
        const bool isLast = &opening == &openings.states.back();
        if (isLast || (summary.hasSolution() && (!wantsDeadEnds || summary.hasDeadEnd()))) {
            summary.write(isLast && openings.isWhole, report);
            break;
        }
    }
    if (!openings.isWhole) {
        report.solution.notes.push_back(fmt::format(
            "Chance can decide the `at_start` rules in more than {} ways (maxOpeningCourses); roll fewer dice there.",
            task::maxOpeningCourses));
    }
}

} // namespace zuul::detail::check::report
