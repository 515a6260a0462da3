#include "roll/bulk.hpp"

#include "roll/batch.hpp"

namespace dice::detail::roll {

namespace {

/// Larger dice would reject too many 16-bit samples, and fewer rolls would not repay the seeding of the lanes.
constexpr int largestBlockSize = 1024;
constexpr std::size_t fewestBlockFaces = 128;

void rollPortably(const Lanes& lanes, Rng& rng, std::uint16_t size, std::span<int> faces) {
    constexpr std::size_t samplesPerWord = blockFaces / laneCount;
    const auto lane = [&](std::size_t g) {
        return Rng(Rng::State{lanes[0][g], lanes[1][g], lanes[2][g], lanes[3][g]});
    };
    std::array generators{lane(0), lane(1), lane(2), lane(3), lane(4), lane(5), lane(6), lane(7)};
    const std::uint16_t threshold = rejectedBelow(size);
    for (std::size_t next = 0; next < faces.size();) {
        for (Rng& generator : generators) {
            std::uint64_t word = generator();
            for (std::size_t sample = 0; sample < samplesPerWord; ++sample, ++next, word >>= 16U) {
                const std::uint32_t product = static_cast<std::uint16_t>(word) * std::uint32_t{size};
                faces[next] = static_cast<int>(product >> 16U) + 1;
                if (static_cast<std::uint16_t>(product) < threshold) [[unlikely]] {
                    replaceRejected(1, rng, size, &faces[next]);
                }
            }
        }
    }
}

Lanes seedLanes(Rng& rng) {
    Lanes lanes{};
    for (std::size_t generator = 0; generator < laneCount; ++generator) {
        const Rng::State state = Rng(rng()).getState();
        for (std::size_t word = 0; word < state.size(); ++word) {
            lanes[word][generator] = state[word];
        }
    }
    return lanes;
}

} // namespace

std::vector<NamedBlockRoller> blockRollers() {
    std::vector<NamedBlockRoller> rollers{{"portable", rollPortably}};
    addVectorRollers(rollers);
    return rollers;
}

void rollInBulk(BlockRoller rollBlocks, Rng& rng, int size, std::span<int> faces) {
    if (size <= largestBlockSize && faces.size() >= fewestBlockFaces) {
        const std::size_t inBlocks = faces.size() - faces.size() % blockFaces;
        rollBlocks(seedLanes(rng), rng, static_cast<std::uint16_t>(size), faces.first(inBlocks));
        faces = faces.subspan(inBlocks);
    }
    rollFaces(rng, static_cast<std::uint64_t>(size), faces);
}

} // namespace dice::detail::roll
