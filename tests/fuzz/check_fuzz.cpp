// check() agrees with a search that types every command. An input is a world's text, or else the seed of a random one.
#include "fuzz/require.hpp"
#include "zuul/check/random_world.hpp"
#include "zuul/check/typed_twin.hpp"

namespace {

std::optional<zuul::World> loadWorld(const std::string& text) {
    try {
        return zuul::World::fromText(text);
    } catch (const zuul::Error&) {
        return std::nullopt;
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::optional<zuul::World> world = loadWorld({reinterpret_cast<const char*>(data), size});
    if (!world) {
        std::uint64_t seed = 0;
        for (const std::uint8_t byte : std::span(data, size)) {
            seed = (seed * 257) + byte;
        }
        world = zuul::World::fromText(zuul::twin::makeRandomWorld(seed) + zuul::twin::makeRandomWords(seed));
    }
    const zuul::CheckReport report = zuul::check(*world, {.maxStates = 2'000, .timeout = std::chrono::seconds(5)});
    fuzzing::require(zuul::twin::TypedSearch(*world, 20).findFault(report).empty());
    return 0;
}
