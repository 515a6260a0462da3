// The numbers by which a sweep multiplies: how many ways there are for some of a group's dice to show a face.
#pragma once

#include "pool/face_order.hpp"

namespace dice::detail::pool {

/// A number that Factors holds until the next draw.
struct Factor {
    std::size_t first;
    std::size_t size;
};

class BinomialFactors {
public:
    static constexpr Factor one{0, 1};

    BinomialFactors(Budget& budget, const GroupedPool& pool);

    /// Forgets the last draw's factors, and takes this draw's face out of those to come.
    void beginStep(const FaceStep& step);
    /// Whether the draw's group has no face to come, so that all its dice must show this one.
    [[nodiscard]] bool lastFace() const { return remainingWeight_[step_->group] == 0; }

    /// The factors for 0, 1, ... of `unplaced` dice to show the face; on the last face, only for all of them.
    /// The row ends at `needed` dice, whose factor stands for that many or more with the others falling later.
    /// Valid until the next row is asked for.
    std::span<const Factor> row(std::int64_t unplaced, std::int64_t needed);
    /// The factor, times the ways in which so many dice of each group can show faces to come.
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
