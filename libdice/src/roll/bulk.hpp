// Rolls a long run of one die with vector instructions.
//
// Eight xoshiro256++ generators, seeded from the caller's, step together. Each step gives 32 pieces of 16 bits,
// and each piece one face by Lemire's method. The rare refused piece (under 2^16 % size: one in 1,800 for a d100)
// is replaced by a roll from the caller's generator. Every BlockRoller gives the very same faces.
#pragma once

#include <dice/die.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace dice::detail::inline roll {

constexpr std::size_t laneCount = 8;
constexpr std::size_t blockFaces = 32;

/// Word `w` of generator `g` is at `[w][g]`.
using Lanes = std::array<std::array<std::uint64_t, laneCount>, 4>;

/// Fills `faces`, a whole number of blocks.
using BlockRoller = void (*)(const Lanes& lanes, Rng& rng, std::uint16_t size, std::span<int> faces);

struct NamedBlockRoller {
    const char* name;
    BlockRoller roll;
};

/// Those that this processor can run: the portable one first, the fastest last.
std::vector<NamedBlockRoller> blockRollers();

/// Appends those that need vector instructions.
void addVectorRollers(std::vector<NamedBlockRoller>& rollers);

void rollInBulk(BlockRoller rollBlocks, Rng& rng, int size, std::span<int> faces);

/// A piece is refused if the low half of its product with the size is under this.
constexpr std::uint16_t refusedBelow(std::uint16_t size) {
    return static_cast<std::uint16_t>(0x10000U % size);
}

/// Rolls again each face of a block whose bit is set in `refused`.
inline void replaceRefused(std::uint32_t refused, Rng& rng, std::uint16_t size, int* block) {
    for (; refused != 0; refused &= refused - 1) {
        block[std::countr_zero(refused)] = static_cast<int>(drawBelow(rng, size)) + 1;
    }
}

} // namespace dice::detail::inline roll
