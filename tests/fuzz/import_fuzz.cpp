// Any bytes are refused with a zuul::Error, or import as a world without mistakes that can be played and saved.
#include "zuul_fuzzing.hpp"

#include <zuul/import.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::string toml;
    try {
        toml = zuul::importGameText({reinterpret_cast<const char*>(data), size}).toml;
    } catch (const zuul::Error&) {
        return 0;
    }
    zuul::Game game(zuul::World::fromText(toml), {.seed = 1});
    fuzzing::playALittle(game);
    return 0;
}
