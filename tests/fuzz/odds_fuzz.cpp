// Checks that any roll gets odds, an Error or a LimitError, and that the odds agree with the brute-force twin.
#include "support/brute_force_odds.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const int depth = static_cast<int>(size % 3);
    try {
        const dice::Expression roll = dice::parse({reinterpret_cast<const char*>(data), size});
        dice::OddsOptions options{.maxWork = 2'000'000, .maxMemory = std::size_t{4} << 20U};
        if (size % 2 == 0) {
            options.depth = depth;
        }
        const dice::Distribution odds = dice::distribution(roll, options);
        const bool comparable = options.depth || !odds.getCut();
        if (odds.atLeast(odds.getMin()) != 1 ||
            (comparable && test::compareWithTwin(roll, options.depth.value_or(1), 2000) == test::Verdict::Differ)) {
            std::abort();
        }
    } catch (const dice::Error&) {
        return 0;
    }
    return 0;
}
