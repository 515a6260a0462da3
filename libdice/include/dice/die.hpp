#pragma once

#include <dice/error.hpp>
#include <dice/rng.hpp>

#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace dice {

namespace detail {

/// A product of 128 bits.
struct DoubleWord {
    std::uint64_t high;
    std::uint64_t low;
};

/// Long multiplication in digits of 32 bits.
constexpr DoubleWord multiplyByHalves(std::uint64_t a, std::uint64_t b) {
    constexpr std::uint64_t half = 0xFFFF'FFFF;
    const std::uint64_t first = ((a >> 32U) * (b & half)) + (((a & half) * (b & half)) >> 32U);
    const std::uint64_t second = ((a & half) * (b >> 32U)) + (first & half);
    return {((a >> 32U) * (b >> 32U)) + (first >> 32U) + (second >> 32U), a * b};
}

constexpr DoubleWord multiplyWide(std::uint64_t a, std::uint64_t b) {
#ifdef __SIZEOF_INT128__
    const __uint128_t product = __uint128_t{a} * b;
    return {static_cast<std::uint64_t>(product >> 64U), static_cast<std::uint64_t>(product)};
#else
    return multiplyByHalves(a, b);
#endif
}

/// An exactly uniform number from 0 to `bound - 1`. `bound` is at least 1, and at most 2^32 if the generator gives
/// fewer than 64 bits.
template <class Generator>
std::uint64_t drawBelow(Generator& generator, std::uint64_t bound) {
    constexpr std::uint64_t least = Generator::min();
    constexpr std::uint64_t span = Generator::max() - least;
    static_assert(span > 0 && sizeof(std::invoke_result_t<Generator&>) <= sizeof(std::uint64_t));
    if constexpr (span == std::numeric_limits<std::uint64_t>::max()) {
        // Lemire's method: take the high half of the product, and reject it if the low half is under 2^64 % bound.
        while (true) {
            const auto [high, low] = multiplyWide(generator(), bound);
            if (low >= bound || low >= (0 - bound) % bound) [[likely]] {
                return high;
            }
        }
    } else {
        // Use draws as the digits of a number, and reject it if it is past the last full multiple of `bound`.
        while (true) {
            std::uint64_t values = 1;
            std::uint64_t number = 0;
            for (; values < bound; values *= span + 1) {
                number = number * (span + 1) + (generator() - least);
            }
            if (number < values - values % bound) {
                return number % bound;
            }
        }
    }
}

/// A new Rng whose seed is 64 bits drawn from the generator.
template <class Generator>
Rng seededFrom(Generator& generator) {
    constexpr std::uint64_t halfWord = std::uint64_t{1} << 32U;
    const std::uint64_t high = drawBelow(generator, halfWord);
    return Rng((high * halfWord) + drawBelow(generator, halfWord));
}

} // namespace detail

/// Whether a die of this size is in the usual set: 4, 6, 8, 10, 12, 20 or 100.
[[nodiscard]] bool isStandardSize(std::int64_t size);

/// The standard sizes, smallest first.
[[nodiscard]] std::vector<int> standardSizes();

/// One die with faces 1 to N, and the face that it shows.
class Die {
public:
    /// It shows 1 until it is rolled. Throws `Error` for fewer than one face.
    explicit Die(int faces = 6);

    /// Rolls with `defaultRng()`, and returns the new face value.
    int roll() { return roll(defaultRng()); }

    /// Rolls with any standard uniform random bit generator. Every face is exactly as likely as the others, and
    /// the same draws give the same face on every platform.
    template <std::invocable Generator>
    int roll(Generator& generator) {
        faceValue_ = static_cast<int>(detail::drawBelow(generator, static_cast<std::uint64_t>(numFaces_))) + 1;
        return faceValue_;
    }

    /// Fills `faces` with rolls of such a die, many times faster than `roll` would; this die's face is unchanged.
    /// The faces depend on the generator's state and the span's size, and never on the processor.
    void rollMany(Rng& rng, std::span<int> faces) const;

    /// The face that is up.
    [[nodiscard]] int getFaceValue() const noexcept { return faceValue_; }
    /// The die's size.
    [[nodiscard]] int getNumFaces() const noexcept { return numFaces_; }
    /// Such as `d100 = 47`.
    [[nodiscard]] std::string toString() const;

    /// Dice are equal when they have the same size and show the same face.
    bool operator==(const Die&) const = default;

private:
    int numFaces_;
    int faceValue_ = 1;
};

/// Writes `die.toString()`.
std::ostream& operator<<(std::ostream& out, const Die& die);

} // namespace dice
