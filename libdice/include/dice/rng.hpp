#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>

namespace dice {

/// The xoshiro256++ generator of Blackman and Vigna, as a standard uniform random bit generator.
/// It is fast and statistically sound, but not for cryptography. Give each thread its own.
class Rng {
public:
    /// The type of one draw.
    using result_type = std::uint64_t;
    /// The generator's whole state.
    using State = std::array<std::uint64_t, 4>;

    /// Seeded from the operating system.
    Rng();
    /// The same seed gives the same dice on every platform and in every release.
    explicit Rng(std::uint64_t seed) noexcept;
    /// Resumes from a state that `getState()` gave. Throws `Error` if the state is all zero.
    explicit Rng(const State& state);

    /// The least draw.
    static constexpr result_type min() noexcept { return 0; }
    /// The greatest draw.
    static constexpr result_type max() noexcept { return std::numeric_limits<result_type>::max(); }

    /// Draws 64 random bits.
    result_type operator()() noexcept {
        auto& [a, b, c, d] = state_;
        const std::uint64_t word = std::rotl(a + d, 23) + a;
        const std::uint64_t shifted = b << 17U;
        c ^= a;
        d ^= b;
        b ^= c;
        a ^= d;
        c ^= shifted;
        d = std::rotl(d, 45);
        return word;
    }

    /// The state, from which a generator can later resume.
    [[nodiscard]] const State& getState() const noexcept { return state_; }

    /// Equal generators give the same draws.
    bool operator==(const Rng&) const = default;

private:
    State state_;
};

/// This thread's own generator, seeded from the operating system. Calls that are given no generator use it.
/// After `fork()` the child's gives other dice than the parent's.
Rng& defaultRng();

} // namespace dice
