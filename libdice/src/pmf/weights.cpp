#include "pmf/weights.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <optional>
#include <utility>

namespace dice::detail::pmf {
namespace {

/// From this many limbs in the shorter factor, GMP's own multiplication beats one limb at a time.
constexpr std::size_t longFactor = 48;
/// GMP counts a number's limbs in an int, and aborts past that.
constexpr double mostLimbs = 1 << 30;

mp_size_t lengthOf(Digits number) {
    return static_cast<mp_size_t>(number.size());
}

template <bool Subtract>
void carryInto(Cell rest, Limb carry) {
    for (std::size_t i = 0; carry != 0 && i < rest.size(); ++i) {
        carry = Subtract ? __builtin_sub_overflow(rest[i], carry, &rest[i])
                         : __builtin_add_overflow(rest[i], carry, &rest[i]);
    }
}

/// `sum` plus or minus `number` times one limb. The mpn functions take no empty operand.
template <bool Subtract>
void accumulateRow(Cell sum, Digits number, Limb factor) {
    number = number.first(std::min(number.size(), sum.size()));
    if (!number.empty()) {
        const Limb carry = Subtract ? mpn_submul_1(sum.data(), number.data(), lengthOf(number), factor)
                                    : mpn_addmul_1(sum.data(), number.data(), lengthOf(number), factor);
        carryInto<Subtract>(sum.subspan(number.size()), carry);
    }
}

template <bool Subtract>
void accumulateProduct(Cell sum, Digits left, Digits right) {
    left = trimmed(left);
    right = trimmed(right);
    if (left.size() < right.size()) {
        std::swap(left, right);
    }
    if (right.size() >= longFactor) {
        std::vector<Limb> product(left.size() + right.size());
        mpn_mul(product.data(), left.data(), lengthOf(left), right.data(), lengthOf(right));
        accumulateRow<Subtract>(sum, product, 1);
        return;
    }
    for (std::size_t i = 0; i < std::min(right.size(), sum.size()); ++i) {
        if (right[i] != 0) {
            accumulateRow<Subtract>(sum.subspan(i), left, right[i]);
        }
    }
}

std::optional<Limb> wordPower(const Natural& base, std::int64_t exponent) {
    if (exponent == 0) {
        return 1;
    }
    if (!base.word()) {
        return std::nullopt;
    }
    const Limb word = *base.word();
    Limb power = word;
    for (std::int64_t done = 1; done < exponent && word > 1; ++done) {
        if (__builtin_mul_overflow(power, word, &power)) {
            return std::nullopt;
        }
    }
    return power;
}

} // namespace

void store(Cell cell, Digits number) {
    std::ranges::copy(trimmed(number), cell.begin());
}

void addLong(Cell sum, Digits number) {
    const std::size_t size = std::min(number.size(), sum.size());
    if (size == 1) {
        carryInto<false>(sum, number[0]);
    } else if (size > 1) {
        carryInto<false>(sum.subspan(size),
                         mpn_add_n(sum.data(), sum.data(), number.data(), lengthOf(sum.first(size))));
    }
}

void addLongProduct(Cell sum, Digits left, Digits right) {
    accumulateProduct<false>(sum, left, right);
}

void subtractLongProduct(Cell sum, Digits left, Digits right) {
    accumulateProduct<true>(sum, left, right);
}

Cost productCost(double left, double right) {
    // The cost per limb of the longer factor, for a shorter factor of 32, 64, 128... limbs. GMP uses Toom-Cook and then
    // FFT multiplication at these sizes.
    constexpr std::array<double, 9> perLimb{20, 30, 42, 58, 78, 100, 125, 150, 180};
    const double shorter = std::min(left, right);
    if (shorter < 32) {
        return 6 + std::max(left, right) * shorter / 2;
    }
    const auto bits =
        static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(std::min(shorter, mostLimbs))));
    return std::max(left, right) * (bits - 6 < perLimb.size() ? perLimb[bits - 6] : 14 * real(bits));
}

double powerWidth(const Natural& base, double exponent) {
    const Digits digits = base;
    double bits = real((digits.size() - 1) * GMP_NUMB_BITS) + real(std::bit_width(digits.back()));
    if (bits < 16) { // measuring the fourth power cuts the rounding error to a quarter of a bit
        const Limb square = digits[0] * digits[0];
        bits = real(std::bit_width(std::max<Limb>(square * square, 1) - 1)) / 4;
    }
    return 1 + bits * exponent / GMP_NUMB_BITS;
}

Natural raised(Budget& budget, const Natural& base, std::int64_t exponent) {
    budget.spend(30);
    if (const std::optional<Limb> word = wordPower(base, exponent)) {
        return *word;
    }
    const double width = powerWidth(base, real(exponent));
    const Cost cost = 40 + productCost(width / 2, width / 2);
    budget.require(cost, width > mostLimbs ? HUGE_VAL : pmfBytes(8, width));
    budget.spend(cost);
    mpz_class power;
    mpz_pow_ui(power.get_mpz_t(), MpzView(base), static_cast<unsigned long>(exponent));
    return Natural(std::move(power));
}

void multiplyByPower(Budget& budget, Natural& number, const Natural& base, std::int64_t exponent) {
    budget.spend(20 + real(number.width()));
    if (const std::optional<Limb> word = wordPower(base, exponent)) {
        number *= Natural(*word);
    } else {
        const Natural power = raised(budget, base, exponent);
        budget.spend(productCost(real(number.width()), real(power.width())));
        number *= power;
    }
}

Weights::Weights(Budget& budget, std::size_t count, std::size_t width) : limbs_(budget), width_(width) {
    reset(budget, count, width);
}

void Weights::addScaled(std::size_t first, Digits weights, Digits factor) {
    const Cell sums = Cell(limbs_).subspan(first * width_, weights.size());
    if (width_ > 1) {
        addLongProduct(sums, weights, factor);
        return;
    }
    const Limb word = factor[0];
    for (std::size_t i = 0; i < sums.size(); ++i) {
        sums[i] += weights[i] * word;
    }
}

void Weights::reset(Budget& budget, std::size_t count, std::size_t width) {
    const double limbs = real(count) * real(width);
    if (limbs > real(limbs_.capacity())) {
        limbs_ = MeteredVector<Limb>(budget);
        budget.memory()->require(limbs * sizeof(Limb));
    }
    budget.spend(30 + (limbs > real(limbs_.capacity()) ? 3 : 0.25) * limbs); // fresh pages are slow
    width_ = width;
    limbs_.assign(count * width, 0);
}

} // namespace dice::detail::pmf
