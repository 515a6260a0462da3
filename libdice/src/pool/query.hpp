// A pool's modifiers and what is asked of it, once every number in them is known.
#pragma once

#include "pmf/accumulator.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace dice::detail::pool {

using arithmetic::checked, arithmetic::Fault, arithmetic::FaultError, arithmetic::holds, arithmetic::Operator;
using pmf::Budget, pmf::Cost, pmf::Digits, pmf::KeyInterner, pmf::Key, pmf::Limb, pmf::MeteredVector, pmf::Natural,
    pmf::Pmf, pmf::PmfPtr, pmf::Weights, pmf::real;

/// `value RELATION operand`.
struct ValueTest {
    Operator relation = Operator::Equal;
    std::int64_t operand = 0;

    bool operator()(std::int64_t value) const { return holds(relation, value, operand); }
    bool operator==(const ValueTest&) const = default;
};

/// Keeps or drops the `count` highest or lowest dice, or all of them if there are no more.
struct Selection {
    enum class End { Highest, Lowest };
    End keptEnd; ///< where the dice that stay lie, so `dl1` keeps the highest
    std::int64_t count;
    bool drops = false; ///< Whether `count` is the number of dice dropped, not kept.

    [[nodiscard]] bool keepsHighest() const { return keptEnd == End::Highest; }
    bool operator==(const Selection&) const = default;
};

/// How a pool's dice divide, from the highest down.
struct RankWindow {
    std::int64_t above = 0;
    std::int64_t kept = 0;
    std::int64_t below = 0;
};

/// A run of keeps, drops and clamps. A clamp never swaps two dice, so it can as well come after every keep.
struct Filter {
    std::vector<Selection> selections;
    std::int64_t floor = std::numeric_limits<std::int64_t>::min();
    std::int64_t ceiling = std::numeric_limits<std::int64_t>::max();

    void append(const Filter& later);
    [[nodiscard]] bool clamps() const;
    [[nodiscard]] std::int64_t clamped(std::int64_t value) const { return std::clamp(value, floor, ceiling); }
    [[nodiscard]] RankWindow window(std::int64_t poolSize) const;
    bool operator==(const Filter&) const = default;
};

/// Some equal dice that have been rolled. `kind` tells apart dice that would be rerolled differently.
struct EqualDice {
    std::int64_t value;
    std::int64_t kind;
    std::int64_t count;
};

/// What values are worth. Those left out are worth nothing.
using PointTable = std::map<std::int64_t, std::int64_t>;

struct Query {
    enum class Kind {
        Sum,
        Successes,
        Points, ///< the sum of what each value is worth in a table
        Matches,
        Dice, ///< the kept dice themselves, as a number in a Ledger
    };
    Kind kind = Kind::Sum;
    Filter filter{};
    ValueTest success{};
    std::optional<ValueTest> failure{};
    std::int64_t rank = 1; ///< for Matches
    std::shared_ptr<const PointTable> points{};

    /// Whether the answer is a sum of what each kept die scores.
    [[nodiscard]] bool additive() const { return kind != Kind::Matches && kind != Kind::Dice; }
    /// What a kept die counts for. Dice that score the same are the same to this question.
    [[nodiscard]] std::int64_t score(std::int64_t value) const;
    /// The answer for dice that are known, highest first. The kind is not Dice.
    [[nodiscard]] std::int64_t answer(const std::vector<EqualDice>& dice) const;
    bool operator==(const Query&) const = default;
};

/// What a filter leaves of known dice. Both lists run from the highest down.
std::vector<EqualDice> filtered(const Filter& filter, const std::vector<EqualDice>& dice);

/// Gives a number to answers that are more than a number, so that a Table can hold their odds.
class AnswerCodes {
public:
    static constexpr std::int64_t noDice = -1;

    AnswerCodes(Budget& budget, std::size_t queries) : answers_(budget, queries), lists_(budget, 4) {}

    /// The number for one answer to each question. A lone answer is its own number.
    std::int64_t encode(Key answers);
    [[nodiscard]] std::int64_t decode(std::int64_t number, std::size_t query) const;
    /// The number for a list of dice with one more set.
    std::int64_t extend(std::int64_t list, const EqualDice& set);
    /// Highest first.
    [[nodiscard]] std::vector<EqualDice> dice(std::int64_t list) const;

private:
    KeyInterner answers_;
    KeyInterner lists_;
};

} // namespace dice::detail::pool
