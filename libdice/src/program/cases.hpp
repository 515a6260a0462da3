// The values that one argument of a call takes in turn, each with its weight: the faces of a die for a `:n` parameter,
// or the sorted rolls of a pool for a `:s` parameter. A program can observe their order, so it is AnyDice's.
#pragma once

#include "program/runtime.hpp"

namespace dice::detail::program {

/// The faces of a die, ascending.
class Faces {
public:
    explicit Faces(PmfPtr die) : die_(std::move(die)) {}

    [[nodiscard]] double count() const { return real(die_->size()); }
    [[nodiscard]] const Natural& total() const { return die_->total; }
    [[nodiscard]] Value value() const { return die_->values[face_]; }
    [[nodiscard]] Digits weight() const { return die_->weights[face_]; }
    /// Moves to the next case. After the last it returns false, and starts again.
    bool advance() {
        face_ = face_ + 1 < die_->size() ? face_ + 1 : 0;
        return face_ != 0;
    }

private:
    PmfPtr die_;
    std::size_t face_ = 0;
};

/// The multisets of faces that some equal dice can show, in lexicographic order. A roll's weight is a multinomial
/// coefficient times the weights of its faces. It is kept for each prefix of the roll, so a step costs only as much as
/// the dice that change.
class SortedRolls {
public:
    SortedRolls(Budget& budget, PmfPtr die, std::int64_t dice, bool lowestFirst);

    [[nodiscard]] double count() const { return count_; }
    [[nodiscard]] const Natural& total() const { return total_; }
    /// The sequence is changed in place by `advance`, unless a copy of the value is still held then.
    [[nodiscard]] const Value& value() const { return roll_; }
    [[nodiscard]] Digits weight() const {
        return longWeights_.empty() ? Digits(&dice_.back().weight, 1) : longWeights_.back();
    }
    /// Moves to the next case. After the last it returns false, and starts again.
    bool advance();

private:
    struct Position {
        std::size_t step = 0; ///< how many faces this die lies from the first in the position order
        Limb equals = 0;      ///< the number of dice up to this one that show the same
        Limb weight = 0;      ///< of the roll up to this die, if the total is a word
    };

    /// Gives one face to the dice from `first` on.
    void fill(std::size_t first, std::size_t step);

    Budget* budget_;
    PmfPtr die_;
    bool lowestFirst_;
    double count_;
    Natural total_;
    MeteredVector<Position> dice_;
    std::vector<Natural> longWeights_; ///< in place of `Position::weight`, if the total is longer than a word
    Value roll_;
};

/// The sorted rolls of a pool that is not plain, as the pool folder lists them. AnyDice has no such pools, and so no
/// order for their rolls.
class ListedRolls {
public:
    ListedRolls(Runtime& runtime, const Pool& pool);

    [[nodiscard]] bool isRounded() const { return die_.isRounded; }
    [[nodiscard]] double count() const { return codes_.count(); }
    [[nodiscard]] const Natural& total() const { return codes_.total(); }
    [[nodiscard]] const Value& value() const { return roll_; }
    [[nodiscard]] Digits weight() const { return codes_.weight(); }
    /// Moves to the next case. After the last it returns false, and starts again.
    bool advance();

private:
    void decode();

    Runtime* runtime_;
    pool::AnswerCodes lists_;
    Die die_; ///< whose faces are codes in `lists_`
    Faces codes_;
    Value roll_;
};

using Cases = std::variant<Faces, SortedRolls, ListedRolls>;

/// A large number of cases in words, such as "about 10^14".
std::string roughly(double count);

} // namespace dice::detail::program
