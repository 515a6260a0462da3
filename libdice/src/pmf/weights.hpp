// Many big integers of one width, side by side in one block. No weight passes its table's total, so the width is
// known beforehand, a table is one allocation, and a total that fits a machine word costs one word a weight.
// A run of weights is also one long integer, which lets one call scale a whole polynomial, or multiply two.
#pragma once

#include "pmf/budget.hpp"
#include "pmf/natural.hpp"

#include <cstdint>
#include <span>

namespace dice::detail::pmf {

/// A number to write to. Arithmetic on it wraps round at its width.
using Cell = std::span<Limb>;

/// `number` must fit the cell, which must be zero.
void store(Cell cell, Digits number);

void addLong(Cell sum, Digits number);
void addLongProduct(Cell sum, Digits left, Digits right);
void subtractLongProduct(Cell sum, Digits left, Digits right);

inline void addTo(Cell sum, Digits number) {
    if (sum.size() == 1) {
        sum[0] += number[0];
    } else {
        addLong(sum, number);
    }
}

inline void addProduct(Cell sum, Digits left, Digits right) {
    if (sum.size() == 1) {
        sum[0] += left[0] * right[0];
    } else {
        addLongProduct(sum, left, right);
    }
}

inline void subtractProduct(Cell sum, Digits left, Digits right) {
    if (sum.size() == 1) {
        sum[0] -= left[0] * right[0];
    } else {
        subtractLongProduct(sum, left, right);
    }
}

/// The cost of multiplying numbers of so many limbs.
Cost productCost(double left, double right);
/// No fewer limbs than `base` to this power has.
double powerWidth(const Natural& base, double exponent);
/// Throws LimitError rather than ask GMP for a number past the budget, at which it would abort.
Natural raised(Budget& budget, const Natural& base, std::int64_t exponent);

void multiplyByPower(Budget& budget, Natural& number, const Natural& base, std::int64_t exponent);

class Weights {
public:
    /// `count` zeros.
    Weights(Budget& budget, std::size_t count, std::size_t width);

    [[nodiscard]] std::size_t size() const { return limbs_.size() / width_; }
    [[nodiscard]] std::size_t width() const { return width_; }
    Cell operator[](std::size_t index) { return run(index, 1); }
    Digits operator[](std::size_t index) const { return run(index, 1); }
    Cell run(std::size_t first, std::size_t count) { return {limbs_.data() + first * width_, count * width_}; }
    [[nodiscard]] Digits run(std::size_t first, std::size_t count) const {
        return {limbs_.data() + first * width_, count * width_};
    }
    /// Adds a run of weights of the same width, times a factor, from the weight `first` on. Every sum must fit.
    void addScaled(std::size_t first, Digits weights, Digits factor);
    /// Starts again with `count` zeros, in the same block if it is large enough.
    void reset(Budget& budget, std::size_t count, std::size_t width);
    void resize(std::size_t count) { limbs_.resize(count * width_); }
    bool operator==(const Weights&) const = default;

private:
    MeteredVector<Limb> limbs_;
    std::size_t width_;
};

/// The bytes of a table with so many weights of so many limbs.
inline double pmfBytes(double count, double width) {
    return count * (width + 1) * sizeof(Limb);
}

} // namespace dice::detail::pmf
