#include "common/program.hpp"
#include "dicebag/output.hpp"
#include "dicebag/sources.hpp"

int main(int argc, char** argv) {
    using namespace dicebag;
    return app::runProgram("dicebag", [&] {
        const Arguments arguments = readArguments(argc, argv);
        const std::uint64_t seed = arguments.seed ? *arguments.seed : dice::defaultRng()();
        app::log("--seed " + std::to_string(seed) + " gives these dice again");
        dice::defaultRng() = dice::Rng(seed); // Every roll of the program uses this generator.

        if (arguments.rolls.empty() && !arguments.file && !arguments.interactive) {
            printBags(arguments);
        }
        rollArguments(arguments);
        const app::Exit code = arguments.file ? rollFile(*arguments.file, arguments) : app::Exit::Done;
        if (arguments.interactive) {
            rollAtPrompt(arguments);
        }
        return code;
    });
}
