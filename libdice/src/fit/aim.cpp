// The best offset is found by sliding a roll's odds along the target. Only a few places need measuring. The mean and
// the median confine the slide, and it jumps over stretches where the roll touches nothing. One step changes no chance
// by more than the roll's distance from itself one step on, so a bad place also rules out its neighbours.
#include "fit/aim.hpp"

#include "fit/limits.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace dice::detail::designer {
namespace {

constexpr double hopeless = std::numeric_limits<double>::infinity();
/// Beyond any value of a target, and safe to add to one.
constexpr std::int64_t farValue = 8 * maxDesignValue;

Lattice chooseLattice(const DesignTarget& target, const std::vector<Curve>& curves, std::int64_t multiplier) {
    if (target.range) {
        return Lattice::through(target.range->getMin(), multiplier);
    }
    return curves.empty() ? Lattice{multiplier, 0} : curves.front().findLattice(multiplier);
}

Floor operator+(const Floor& a, const Floor& b) {
    return {a.ofRoll + b.ofRoll, a.ofLongerRolls + b.ofLongerRolls};
}

/// The distance between a shape and itself moved by one.
double roughnessOf(const Shape& shape) {
    double change = shape.front() + shape.back();
    for (std::size_t index = 1; index < shape.size(); ++index) {
        change += std::abs(shape[index] - shape[index - 1]);
    }
    return change / 2;
}

std::int64_t wholeSlots(double slots) {
    return static_cast<std::int64_t>(std::clamp(slots, -1.0 * farValue, 1.0 * farValue));
}

} // namespace

/// The search for one draft's offset. A shift is the offset in slots.
class Aim::Scan {
public:
    Scan(const Aim& aim, Draft& draft, double limit)
        : aim_(aim), draft_(draft), outline_(draft.getOutline()), limit_(limit) {}

    std::optional<Placement> findBest() && {
        if (aim_.range_) {
            measure(aim_.lattice_.slotAtOrBelow(aim_.range_->getMin()) - outline_.low);
            return best_;
        }
        if (aim_.mean_) {
            measure(wholeSlots(std::floor(getShiftToMean())));
            measure(wholeSlots(std::ceil(getShiftToMean())));
        } else if (aim_.curves_.empty() || aim_.landmarks_.empty()) {
            measure(0);
        } else {
            const Slots middle = aim_.curves_.front().placeMedian(0.01);
            measure(std::clamp(middle.first, aim_.landmarks_.front(), aim_.landmarks_.back()) - findMedian());
        }
        if (!aim_.landmarks_.empty()) {
            slide(confine());
        }
        return best_;
    }

private:
    [[nodiscard]] double getShiftToMean() const {
        return ((aim_.mean_->wanted - static_cast<double>(aim_.lattice_.residue)) / getStep()) - outline_.mean;
    }

    [[nodiscard]] double getStep() const { return static_cast<double>(aim_.lattice_.multiplier); }

    std::int64_t findMedian() {
        const std::vector<double>& below = draft_.getBelow();
        return outline_.low + (std::ranges::lower_bound(below, 0.5) - below.begin()) - 1;
    }

    /// The shifts that the mean and the curves' medians leave open.
    Slots confine() {
        Slots shifts{-farValue, farValue};
        if (aim_.mean_) {
            const double reach = 1 + (std::max(aim_.mean_->tolerance, limit_ * aim_.mean_->scale) / getStep());
            shifts = {wholeSlots(getShiftToMean() - reach), wholeSlots(getShiftToMean() + reach)};
        }
        for (const CurveAim& curve : aim_.curves_) {
            const Slots medians = curve.placeMedian(limit_);
            const std::int64_t median = findMedian();
            shifts = {std::max(shifts.first, medians.first - median), std::min(shifts.last, medians.last - median)};
        }
        return shifts;
    }

    void slide(Slots shifts) {
        if (shifts.first > shifts.last) {
            return;
        }
        const double steepest =
            static_cast<double>(aim_.curves_.size() + aim_.chances_.size()) * roughnessOf(draft_.getShape());
        aim_.work_.spend(draft_.getShape().size());
        auto landmark = aim_.landmarks_.begin();
        for (std::int64_t shift = shifts.first; !aim_.work_.isExhausted(); ++shift) {
            landmark = std::lower_bound(landmark, aim_.landmarks_.end(), outline_.low + shift - 1);
            if (landmark == aim_.landmarks_.end()) {
                return;
            }
            shift = std::max(shift, *landmark - outline_.high - 1);
            if (shift > shifts.last) {
                return;
            }
            const double distance = measure(shift);
            shift += wholeSlots(std::max(0.0, (distance - limit_) / steepest));
        }
    }

    double chanceWithin(Slots slots, std::int64_t start) {
        const std::vector<double>& below = draft_.getBelow();
        const auto under = [&](std::int64_t slot) {
            return below[static_cast<std::size_t>(std::clamp<std::int64_t>(slot - start, 0, std::ssize(below) - 1))];
        };
        return under(slots.last + 1) - under(slots.first);
    }

    /// Keeps the shift if it is the best yet, and returns the least that curves and chances add to its error.
    double measure(std::int64_t shift) {
        const std::int64_t offset = aim_.lattice_.valueAt(shift);
        double distance = 0;
        for (const CurveAim& curve : aim_.curves_) {
            distance += curve.measure(draft_.getShape(), outline_.low + shift, aim_.work_);
        }
        Miss miss{distance, distance};
        if (aim_.mean_) {
            miss += aim_.mean_->missOf(static_cast<double>(offset) + (getStep() * outline_.mean));
        }
        if (aim_.deviation_) {
            miss += aim_.deviation_->missOf(aim_.deviationOf(outline_));
        }
        for (const Chance& chance : aim_.chances_) {
            const Miss ofChance = chance.figure.missOf(chanceWithin(chance.slots, outline_.low + shift));
            miss += ofChance;
            distance += std::max(0.0, ofChance.unforgiven - chance.figure.tolerance);
        }
        aim_.work_.spend(12 + (8 * aim_.chances_.size()));
        if (miss.error <= limit_) {
            keep({offset, {roundError(miss.error), roundError(miss.unforgiven)}});
        }
        return distance;
    }

    void keep(const Placement& placement) {
        const auto rank = [](const Placement& each) {
            return std::tuple(each.miss.error, each.offset != 0, each.miss.unforgiven, std::abs(each.offset));
        };
        if (!best_ || rank(placement) < rank(*best_)) {
            best_ = placement;
            limit_ = std::min(limit_, placement.miss.error + (1 / errorSteps));
        }
    }

    const Aim& aim_;
    Draft& draft_;
    Outline outline_;
    double limit_;
    std::optional<Placement> best_;
};

Aim::Aim(const DesignTarget& target, const std::vector<Curve>& curves, std::int64_t multiplier, Work& work)
    : work_(work), lattice_(chooseLattice(target, curves, multiplier)), range_(target.range) {
    if (target.mean) {
        mean_ = wantedMean(*target.mean, scaleOf(target));
    }
    if (target.standardDeviation) {
        deviation_ = wantedDeviation(*target.standardDeviation, scaleOf(target));
    }
    for (const ChanceTarget& chance : target.chances) {
        chances_.push_back({{lattice_.slotAtOrAbove(chance.min.value_or(-farValue)),
                             lattice_.slotAtOrBelow(chance.max.value_or(farValue))},
                            wantedChance(chance.chance)});
    }
    for (const Curve& curve : curves) {
        curves_.emplace_back(curve, lattice_);
        work.spend(60 * curve.values.size());
    }
    listLandmarks(target);
}

void Aim::listLandmarks(const DesignTarget& target) {
    for (const CurveAim& curve : curves_) {
        landmarks_.insert(landmarks_.end(), curve.getSlots().begin(), curve.getSlots().end());
    }
    for (const ChanceTarget& chance : target.chances) {
        for (const auto& end : {chance.min, chance.max}) {
            if (end) {
                landmarks_.push_back(lattice_.slotAtOrBelow(*end));
                landmarks_.push_back(lattice_.slotAtOrAbove(*end));
            }
        }
    }
    std::ranges::sort(landmarks_);
}

double Aim::deviationOf(const Outline& outline) const {
    return static_cast<double>(lattice_.multiplier) * std::sqrt(outline.variance);
}

Floor Aim::findFloorOfFigures(const Outline& outline) const {
    Floor floor;
    if (deviation_) {
        floor.ofRoll = deviation_->missOf(deviationOf(outline)).error;
        floor.ofLongerRolls = deviationOf(outline) > deviation_->wanted ? floor.ofRoll : 0;
    }
    if (!range_) {
        return floor;
    }
    const std::int64_t width = range_->getWidth() / lattice_.multiplier;
    if (outline.isEndless || outline.getWidth() > width || !lattice_.holds(range_->getMax())) {
        return {hopeless, hopeless};
    }
    if (outline.getWidth() < width) {
        return {hopeless, floor.ofLongerRolls};
    }
    if (mean_) {
        const double aboveLowest =
            static_cast<double>(lattice_.multiplier) * (outline.mean - static_cast<double>(outline.low));
        floor.ofRoll += mean_->missOf(static_cast<double>(range_->getMin()) + aboveLowest).error;
    }
    return {floor.ofRoll, hopeless};
}

Floor Aim::findFloor(Draft& draft, const Floor& limits) const {
    const Floor ofFigures = findFloorOfFigures(draft.getOutline());
    Floor floor = ofFigures;
    for (const CurveAim& curve : curves_) {
        floor = floor + curve.findFloor(draft.getOutline());
    }
    const bool hasHope = floor.ofRoll <= limits.ofRoll || (!range_ && floor.ofLongerRolls <= limits.ofLongerRolls);
    if (curves_.empty() || !hasHope) {
        return floor;
    }
    floor = ofFigures;
    for (const CurveAim& curve : curves_) {
        floor = floor + curve.findFloor(draft.getBelow(), work_);
    }
    return floor;
}

std::optional<Placement> Aim::place(Draft& draft, double limit) const {
    return Scan(*this, draft, limit).findBest();
}

} // namespace dice::detail::designer
