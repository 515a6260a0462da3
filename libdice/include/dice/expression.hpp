#pragma once

#include <dice/error.hpp>
#include <dice/rng.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dice {

namespace detail {
struct Compiled;
struct ExpressionAccess;
} // namespace detail

/// One die of a roll, for a host to show its own way. A die under a `let` name is listed once. It is kept unless the
/// name is read and every reading drops it, and its successes come from the first `cs` that scores it.
struct RolledDie {
    std::string die;        ///< Its kind, such as `d6`, `df` or `d{1,1,2}`.
    std::int64_t face = 0;  ///< The face that came up.
    std::int64_t value = 0; ///< What it counts for, after clamping or penetrating.
    bool kept = true;       ///< False if it, or a total that it is part of, was dropped or rerolled.
    bool rerolled = false;  ///< It was replaced by a later die.
    bool exploded = false;  ///< It drew a fresh die. With `!!` too, the fresh die is listed by itself.
    int successes = 0;      ///< Under `cs`: 1 for a success, -1 for a failure.
    std::string label;      ///< The nearest `[label]` around it.
};

/// What one roll gave.
struct Result {
    std::int64_t total = 0;      ///< The roll's value.
    std::vector<RolledDie> dice; ///< Every die that was rolled, pool by pool.
    std::string working;         ///< The roll with its dice filled in, such as `[6, 4, 3, ~1~] + 2`.
};

/// A name that stands for a number in a roll's text.
struct Constant {
    std::string name;       ///< A word that `let` would accept.
    std::int64_t value = 0; ///< Put in place of the name.
};

/// How `parse` reads a roll.
struct ParseOptions {
    std::vector<Constant> constants; ///< With `{"str", 3}`, `d20+str` reads as `d20+3`.
};

/// A parsed roll. It is immutable, cheap to copy and safe to share between threads.
///
/// Rolling throws `Error` when the dice lead to a division by zero, an overflow, a negative count or an
/// explosion that cannot stop, and `LimitError` past the limit of dice in one roll.
class Expression {
public:
    /// Rolls once, and reports every die.
    [[nodiscard]] Result roll(Rng& rng = defaultRng()) const;

    /// Rolls once, with the same dice and total as `roll`. It allocates nothing once the thread has made a similar
    /// roll.
    [[nodiscard]] std::int64_t rollTotal(Rng& rng = defaultRng()) const;

    /// Fills `totals` with what that many calls of `rollTotal` would give, faster.
    void rollTotals(Rng& rng, std::span<std::int64_t> totals) const;

    /// The canonical text, with labels and comment. It parses back to the same roll.
    [[nodiscard]] std::string toString() const;

    /// The text after `#`, or nothing.
    [[nodiscard]] const std::string& getComment() const;

    /// Whether the roll has a comparison, `and`, `or` or `not`. The condition of a modifier or of `cs` is none of
    /// these.
    [[nodiscard]] bool hasTest() const;

    /// One line for each part of the text that means something else in other dice rollers.
    [[nodiscard]] const std::vector<std::string>& getHints() const;

private:
    friend struct detail::ExpressionAccess;
    explicit Expression(std::shared_ptr<const detail::Compiled> compiled);

    std::shared_ptr<const detail::Compiled> compiled_;
};

/// Reads a roll as people type it. Throws `ParseError`, `LimitError` for text that is too long or too deeply
/// nested, and `Error` for a constant whose name is not a name.
[[nodiscard]] Expression parse(std::string_view text, const ParseOptions& options = {});

} // namespace dice
