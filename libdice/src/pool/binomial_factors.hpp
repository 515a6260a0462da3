// The weights of the dynamic programme's transitions. If a face has the weight w, then c of a group's r unplaced dice
// can show it in C(r, c) w^c ways. Many states need the same factors, so they are cached for the length of a step.
#pragma once

#include "pool/face_order.hpp"

namespace dice::detail::pool {

/// A handle to a number in a BinomialFactors, valid until the next step.
struct Factor {
    std::size_t first;
    std::size_t size;
};

class BinomialFactors {
public:
    static constexpr Factor one{0, 1};

    BinomialFactors(Budget& budget, const GroupedPool& pool);

    /// Forgets the previous step's factors, and takes this step's face out of those still to come.
    void beginStep(const FaceStep& step);
    /// Whether the step's group has no face to come, so that all its dice must show this one.
    [[nodiscard]] bool lastFace() const { return remainingWeight_[step_->group] == 0; }

    /// The factors for 0, 1, ... of `unplaced` dice to show the face. On the last face there is only the one for all.
    /// No answer depends on more than `needed` dice, so the row ends there, with a factor that covers `needed` or more
    /// dice on this face and the rest on any later faces. The row is valid until the next call.
    std::span<const Factor> row(std::int64_t unplaced, std::int64_t needed);
    /// The factor, times the number of ways for `counts[g]` dice of each group g to show any faces still to come.
    Factor withFreeDice(Factor factor, Key counts);
    void multiplyByFreeDice(Natural& ways, Key counts, std::size_t firstGroup = 0);
    Factor remember(Digits number);

    Digits operator[](Factor factor) const { return Digits(limbs_).subspan(factor.first, factor.size); }

private:
    void addRow(std::int64_t unplaced, std::int64_t needed);

    Budget& budget_;
    const FaceStep* step_ = nullptr;
    std::vector<Natural> remainingWeight_; ///< each group's weight on the faces to come
    MeteredVector<Limb> limbs_;
    MeteredVector<Factor> factors_;
    KeyInterner rows_;
    MeteredVector<std::size_t> rowStarts_; ///< and where the last row ends
    Natural term_;
    Natural fewer_;
};

} // namespace dice::detail::pool
