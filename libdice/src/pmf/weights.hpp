// An array of big integers that all have the same number of limbs, the width, and lie end to end in one block. No
// weight exceeds its distribution's total, so the width is known beforehand and the array is one allocation. A run of
// weights can also be read as one long integer, so one call of GMP scales a whole polynomial or multiplies two.
#pragma once

#include "pmf/budget.hpp"
#include "pmf/natural.hpp"

#include <cstdint>
#include <span>

namespace dice::detail::pmf {

/// A writable view of a number. Arithmetic on it is modulo 2^(64 * its size).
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
/// An upper bound on the number of limbs in `base` to this power.
double powerWidth(const Natural& base, double exponent);
/// `base` to a power. Throws LimitError if it would not fit the budget, since GMP aborts when memory runs out.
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

/// The size of a Pmf with `count` values whose weights are `width` limbs wide.
inline double pmfBytes(double count, double width) {
    return count * (width + 1) * sizeof(Limb);
}

} // namespace dice::detail::pmf
