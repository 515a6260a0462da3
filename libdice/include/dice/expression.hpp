#pragma once

#include <dice/die.hpp>
#include <dice/error.hpp>
#include <dice/rng.hpp>

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <optional>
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
    bool critical = false;  ///< It meets a `crit` mark, as in `d20crit>=19`.
    bool fumble = false;    ///< It meets a `fumble` mark.
};

/// What one roll gave.
struct Result {
    std::int64_t total = 0;      ///< The roll's value.
    std::vector<RolledDie> dice; ///< Every die that was rolled, pool by pool.
    std::string working;         ///< The roll with its dice filled in, such as `[6, 4, 3, ~1~] + 2`.
};

/// One part of a roll, with its own parts. To write it out, write each of `terms` after its `lead`, then `tail`, and
/// then `dice` if it has any.
struct RolledTerm {
    std::string text{};              ///< Its canonical text without its label, such as `4d6dl1`.
    std::string label{};             ///< Its own `[label]`.
    std::int64_t total = 0;          ///< Its value.
    bool kept = true;                ///< False if it, or a total that it is part of, was dropped or rerolled.
    std::vector<RolledDie> dice{};   ///< Its own dice, without those of `terms`.
    std::vector<RolledTerm> terms{}; ///< Its operands, in the order in which they were rolled.
    std::string lead{};              ///< What stands between the term before it and this one, such as ` + ` or `max(`.
    std::string tail{};              ///< What stands after the last of `terms`, such as `)`; of a number, its digits.
};

/// What one roll gave, part by part.
struct Breakdown {
    RolledTerm whole{}; ///< The whole roll.
    /// How much of the total each label gave. They add up to the total; what belongs to no one label is under "".
    std::map<std::string, std::int64_t> totalsByLabel{};
    std::optional<int> natural{}; ///< The face of the first d20 that counts.
};

/// A name that stands for a number in a roll's text.
struct Constant {
    std::string name;       ///< A word that `let` would accept.
    std::int64_t value = 0; ///< Put in place of the name.
};

/// Whose notation a text is in.
enum class Dialect : std::uint8_t {
    Native,  ///< libdice's own.
    Roll20,  ///< Roll20's, in which `3d6>3` counts the dice of 3 or more.
    Foundry, ///< Foundry Virtual Tabletop's, in which `2d6r1` rerolls once.
    Avrae,   ///< That of Avrae's `d20` library, in which `4d6k3` keeps the threes.
};

/// The most that one parse and one roll may take. A limit can be lowered; a value above its default counts as that.
struct RollLimits {
    std::size_t maxRollBytes = 65'536;                    ///< Bytes of text.
    int maxNesting = 200;                                 ///< Brackets and signs inside each other.
    std::uint64_t maxDice = 10'000'000;                   ///< Dice, with those that rerolls and explosions add.
    std::uint64_t maxRollSteps = 200'000'000;             ///< Operations, each of a few nanoseconds.
    std::size_t maxResultBytes = std::size_t{128} << 20U; ///< The size of a Result or a Breakdown.

    /// For text from strangers. No parse or roll then takes over 10 ms, or keeps over 1 MB.
    [[nodiscard]] static constexpr RollLimits forChat() { return {2'000, 32, 1'000, 100'000, 256'000}; }
};

/// How `parse` reads a roll.
struct ParseOptions {
    std::vector<Constant> constants{}; ///< With `{"str", 3}`, `d20+str` reads as `d20+3`.
    Dialect dialect = Dialect::Native; ///< The canonical text is native, whichever this is.
    bool allowsOpenNames = false;      ///< Any other name is left for `Expression::bind`, and is no mistake.
    RollLimits limits{};               ///< They hold for every roll of the result, and of the rolls made from it.
};

/// A parsed roll. It is immutable, cheap to copy and safe to share between threads.
///
/// Rolling throws `Error` when the dice lead to a division by zero, an overflow, a negative count or an
/// explosion that cannot stop, or if a name is still open; and `LimitError` past one of its RollLimits.
class Expression {
public:
    /// The roll `0`.
    Expression();

    /// Rolls once, and reports every die.
    [[nodiscard]] Result roll(Rng& rng = defaultRng()) const;

    /// Rolls once, with the same dice and total as `roll`. It allocates nothing once the thread has made a similar
    /// roll, of up to some thousands of dice.
    [[nodiscard]] std::int64_t rollTotal(Rng& rng = defaultRng()) const;

    /// Fills `totals` with what that many calls of `rollTotal` would give, faster.
    void rollTotals(Rng& rng, std::span<std::int64_t> totals) const;

    /// Rolls once, with the same dice and total as `roll`, and reports every term.
    [[nodiscard]] Breakdown rollTerms(Rng& rng = defaultRng()) const;

    /// As `roll`, with any standard uniform random bit generator. It seeds a new Rng for each call.
    template <std::invocable Generator>
    [[nodiscard]] Result rollWith(Generator& generator) const {
        Rng rng = detail::seededFrom(generator);
        return roll(rng);
    }
    /// The same for `rollTotal`.
    template <std::invocable Generator>
    [[nodiscard]] std::int64_t rollTotalWith(Generator& generator) const {
        Rng rng = detail::seededFrom(generator);
        return rollTotal(rng);
    }
    /// The same for `rollTerms`.
    template <std::invocable Generator>
    [[nodiscard]] Breakdown rollTermsWith(Generator& generator) const {
        Rng rng = detail::seededFrom(generator);
        return rollTerms(rng);
    }

    /// The names that are still open, in lower case, each once, in the order of the text.
    [[nodiscard]] const std::vector<std::string>& getOpenNames() const;
    /// The roll with these numbers in place of its open names, in any letter case. Values that it does not need are
    /// ignored, and names without one stay open. Nothing is parsed again.
    [[nodiscard]] Expression bind(const std::vector<Constant>& values) const;

    /// For a critical hit: `2d6+3` becomes `4d6+3`. Dice that only decide a count, a test or a name stay as they are.
    /// Like the functions and operators below, it throws LimitError if the new roll is too long or too deep.
    [[nodiscard]] Expression withDoubledDice() const;
    /// Rolls the first d20 twice and keeps the higher; or if there is none, the whole roll. It does not add to an
    /// earlier advantage, and it cancels a disadvantage.
    [[nodiscard]] Expression withAdvantage() const;
    /// The opposite of `withAdvantage`.
    [[nodiscard]] Expression withDisadvantage() const;

    /// The canonical text, with labels and comment. It parses back to the same roll.
    [[nodiscard]] std::string toString() const;

    /// The text after `#`, or nothing.
    [[nodiscard]] const std::string& getComment() const;

    /// Whether the roll has a comparison, `and`, `or` or `not`. The condition of a modifier or of `cs` is none of
    /// these.
    [[nodiscard]] bool hasTest() const;

    /// One line for each part of the text that means something else in other dice rollers.
    [[nodiscard]] const std::vector<std::string>& getHints() const;

    /// Rolls are equal when their canonical texts are.
    [[nodiscard]] bool operator==(const Expression& other) const { return toString() == other.toString(); }
    /// Rolls are ordered by their canonical texts.
    [[nodiscard]] std::strong_ordering operator<=>(const Expression& other) const {
        return toString() <=> other.toString();
    }

private:
    friend struct detail::ExpressionAccess;
    explicit Expression(std::shared_ptr<const detail::Compiled> compiled);

    std::shared_ptr<const detail::Compiled> compiled_;
};

/// The sum of two independent rolls. It has both comments, and the lower of each limit.
[[nodiscard]] Expression operator+(const Expression& left, const Expression& right);
/// The same for their difference.
[[nodiscard]] Expression operator-(const Expression& left, const Expression& right);
/// A roll with a bonus.
[[nodiscard]] Expression operator+(const Expression& left, std::int64_t bonus);
/// A roll with a penalty.
[[nodiscard]] Expression operator-(const Expression& left, std::int64_t penalty);
/// A bonus is a whole number, and is never rounded in silence.
template <std::floating_point Real>
Expression operator+(const Expression& left, Real bonus) = delete;
/// The same for a penalty.
template <std::floating_point Real>
Expression operator-(const Expression& left, Real penalty) = delete;

/// Writes `expression.toString()`.
std::ostream& operator<<(std::ostream& out, const Expression& expression);

/// Reads a roll as people type it. Throws `ParseError`, `LimitError` for text that is too long or too deeply
/// nested, and `Error` for a constant whose name is not a name.
[[nodiscard]] Expression parse(std::string_view text, const ParseOptions& options = {});

} // namespace dice

/// Lets an Expression be the key of an unordered container.
template <>
struct std::hash<dice::Expression> {
    /// The hash of its canonical text.
    std::size_t operator()(const dice::Expression& roll) const { return std::hash<std::string>()(roll.toString()); }
};
