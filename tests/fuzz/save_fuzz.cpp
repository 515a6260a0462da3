// Any save is refused with the game untouched, or gives a game that can be played. The right checksum is added, or the
// fuzzer would never get past it.
#include "world/algorithms.hpp"
#include "zuul_fuzzing.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string body(reinterpret_cast<const char*>(data), size);
    zuul::Game game(test::manor(), {.seed = 1});
    const std::string start = game.save();
    try {
        game.restore(body + "checksum " + zuul::detail::world::fingerprint(body) + "\n");
    } catch (const zuul::SaveError&) {
        fuzzing::require(game.save() == start);
        return 0;
    }
    fuzzing::playALittle(game);
    return 0;
}
