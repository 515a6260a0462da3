// What a sweep must remember of the dice placed so far, so as to answer its questions and no more.
#pragma once

#include "pool/face_order.hpp"

#include <optional>

namespace dice::detail::pool {

/// A sweep's state: the dice yet to place in each group, then a few numbers for each question.
using DpState = std::span<std::int64_t>;

class StateModel {
public:
    StateModel(const GroupedPool& pool, std::span<const Query> queries, const FaceOrder& order, AnswerCodes& codes);

    [[nodiscard]] std::size_t stateLength() const { return length_; }
    /// Whether one sum is left out of the state, to be the power in a polynomial that the state carries.
    [[nodiscard]] bool hasPolynomial() const { return polynomial_.has_value(); }

    /// Writes the questions' part of a first state, for a pool of this size.
    void start(DpState state, std::int64_t dice) const;
    /// Stretches the windows of a state for a pool that turns out larger than the size that it started with.
    void enlarge(DpState state, std::int64_t dice, std::int64_t more) const;
    /// How many more dice can change an answer.
    [[nodiscard]] std::int64_t diceNeeded(Key state) const;
    /// Moves on to a draw of the course.
    void beginStep(std::size_t step);
    /// Records dice that show the draw's face. Returns what they add to the power.
    std::int64_t place(DpState state, std::int64_t dice);
    /// The ledger's number for the answers of a state that needs no more dice.
    std::int64_t result(Key state, std::int64_t power);

private:
    /// Where a question's numbers lie: dice still to pass over, dice still to keep, then what it has gathered.
    struct Entry {
        const Query* query;
        std::size_t at;
        std::size_t sets = 0; ///< for Matches: how many of the largest sets are remembered
        std::int64_t score = 0;
        bool endsSet = false;
    };

    void choosePolynomial(const GroupedPool& pool, const std::vector<std::int64_t>& mostKept);
    void closeSet(const Entry& entry, DpState gathered);

    const FaceOrder& order_;
    AnswerCodes& codes_;
    std::vector<Entry> entries_;
    std::vector<std::int64_t> answers_;
    std::size_t length_;
    std::optional<std::size_t> polynomial_;
    std::int64_t unit_ = 1; ///< what one power stands for
    std::int64_t kind_ = 0;
};

} // namespace dice::detail::pool
