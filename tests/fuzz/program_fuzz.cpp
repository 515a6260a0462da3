// Checks that any text runs as a program or gets an Error, and that the interpreter's shortcuts change no result.
#include "dice/program/shown.hpp"
#include "program/machine.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace dice::detail::program;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    const dice::ProgramOptions options{.maxWork = 3'000'000, .maxMemory = std::size_t{4} << 20U};
    const auto outcome = [&](Shortcuts shortcuts) -> std::optional<std::string> {
        try {
            const std::string outputs = test::shown(runText(text, options, shortcuts));
            // When odds are rounded depends on the work so far, as does a refusal.
            return outputs.find("rounded") == std::string::npos ? std::optional(outputs) : std::nullopt;
        } catch (const dice::ProgramError& error) {
            return error.what();
        } catch (const dice::LimitError&) {
            return std::nullopt;
        }
    };
    const std::optional<std::string> fast = outcome(Shortcuts::On);
    const std::optional<std::string> slow = outcome(Shortcuts::Off);
    if (fast && slow && fast != slow) {
        std::abort();
    }
    return 0;
}
