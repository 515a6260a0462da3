// Rolls one die many times with vector instructions, for `Die::rollMany`.
//
// Eight xoshiro256++ generators (the lanes) are seeded from the caller's and step together. Each step gives a block of
// 32 samples of 16 bits, and Lemire's method turns each sample into a face. The rare rejected sample (one in 1,800 for
// a d100) is replaced by a roll from the caller's generator. Every BlockRoller gives the same faces.
#pragma once

#include <dice/die.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace dice::detail::roll {

constexpr std::size_t laneCount = 8;
constexpr std::size_t blockFaces = 32;

/// The generators' states: word `w` of generator `g` is at `[w][g]`.
using Lanes = std::array<std::array<std::uint64_t, laneCount>, 4>;

/// Fills `faces`, whose length is a multiple of `blockFaces`, with numbers from 1 to `size`.
using BlockRoller = void (*)(const Lanes& lanes, Rng& rng, std::uint16_t size, std::span<int> faces);

struct NamedBlockRoller {
    const char* name;
    BlockRoller roll;
};

/// The implementations that this processor can run: the portable one first, the fastest last.
std::vector<NamedBlockRoller> blockRollers();

/// Appends the vectorised implementations that this processor can run.
void addVectorRollers(std::vector<NamedBlockRoller>& rollers);

void rollInBulk(BlockRoller rollBlocks, Rng& rng, int size, std::span<int> faces);

/// A sample is rejected if the low half of its product with the size is under this.
constexpr std::uint16_t rejectedBelow(std::uint16_t size) {
    return static_cast<std::uint16_t>(0x10000U % size);
}

/// Rolls again each face of a block whose bit is set in `rejected`.
inline void replaceRejected(std::uint32_t rejected, Rng& rng, std::uint16_t size, int* block) {
    for (; rejected != 0; rejected &= rejected - 1) {
        block[std::countr_zero(rejected)] = static_cast<int>(drawBelow(rng, size)) + 1;
    }
}

} // namespace dice::detail::roll
