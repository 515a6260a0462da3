#pragma once

#include <dice/distribution.hpp>
#include <dice/error.hpp>
#include <dice/expression.hpp>
#include <dice/progress.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dice {

/// A mistake in a program. `what()` is three lines: `FILE:LINE:COLUMN: reason`, the line, and a caret under the place.
class ProgramError : public Error {
public:
    /// `offset` is the byte of `text` at which the mistake starts. `file` may be empty, and is then left out.
    ProgramError(std::string reason, std::string_view file, std::string_view text, std::size_t offset);

    /// What is wrong and how to fix it, on one line.
    [[nodiscard]] const std::string& getReason() const noexcept { return reason_; }
    /// The line of the mistake, counting from 1.
    [[nodiscard]] std::size_t getLine() const noexcept { return line_; }
    /// Where in that line it starts, in characters, counting from 1.
    [[nodiscard]] std::size_t getColumn() const noexcept { return column_; }

private:
    std::string reason_;
    std::size_t line_;
    std::size_t column_;
};

/// One part of a joint outcome, such as the damage in "whether the attack hits, and its damage".
struct OutputPart {
    std::string name{};                               ///< Any UTF-8 text.
    std::vector<std::int64_t> values{};               ///< Its value in joint outcome 0, 1, 2 and so on.
    std::map<std::int64_t, std::string> valueNames{}; ///< Words for some or all of its values.
};

/// What one `output` statement gave.
struct ProgramOutput {
    /// The name after `named`, with its `[VARIABLES]` filled in, or else "output 1", "output 2" and so on.
    std::string name;
    /// The exact odds. Unset for the empty die, and where exact weights grew too long and were rounded. It has a cut
    /// if any `[roll "..."]` before it cut an explosion.
    std::optional<Distribution> distribution;
    /// Only if the weights were rounded: the values that can occur, ascending.
    std::vector<std::int64_t> values;
    /// The chance of each of `values`, right to 12 digits.
    std::vector<double> probabilities;
    /// Words for some or all of the values, such as "miss" for 0.
    std::map<std::int64_t, std::string> valueNames{};
    /// Empty unless the outcomes are joint. The values of the odds are then the numbers of the outcomes, from 0.
    std::vector<OutputPart> parts{};
    /// Which `output` statement of the text made it, counting from 0.
    std::size_t statement = 0;
    /// That statement's name as written, such as "level [N]", or if it has none, its expression.
    std::string pattern{};
    /// The variable of each loop round the statement, with the number that the loop has reached; outermost first.
    std::vector<Constant> loops{};

    /// `distribution`, or if the weights were rounded, odds in proportion to `probabilities`. Unset for the empty die.
    /// Throws Error if a value lacks its probability.
    [[nodiscard]] std::optional<Distribution> getOdds() const;
};

/// How `runProgram` reports, and what it may spend.
struct ProgramOptions {
    /// The program's name in messages.
    std::string file{};
    /// By a variable's name, an expression such as `5` or `3d6` that replaces the first assignment to it in the text.
    std::map<std::string, std::string> overrides{};
    /// Called with each output as soon as it is made, so that a later error does not lose it.
    std::function<void(const ProgramOutput& output)> onOutput{};
    /// Called with a line, such as that calls reached the maximum function depth. Each warning is given once.
    std::function<void(const std::string& warning)> onWarning{};
    /// Called at the start, every few milliseconds and at the end, with an estimate that never falls.
    Progress progress{};
    /// The most steps of work. A step takes about a nanosecond, and their count is the same on every run.
    std::uint64_t maxWork = 10'000'000'000;
    /// The most bytes held in tables, sequences and outputs at one time.
    std::size_t maxMemory = std::size_t{512} << 20U;
};

/// Runs the text of an AnyDice program and returns its outputs, in order. Throws ProgramError for a mistake in it;
/// Error for an override that is no expression or that names no assigned variable; LimitError past a limit, with the
/// place in its message; Cancelled once `progress` returns false; and whatever a callback throws.
[[nodiscard]] std::vector<ProgramOutput> runProgram(std::string_view text, const ProgramOptions& options = {});

} // namespace dice
