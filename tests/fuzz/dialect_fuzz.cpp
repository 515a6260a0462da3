// Reads any text in each dialect, under the limits for chat. It must be refused for a reason in its own text, or print
// as native text that reads back the same. Rolling it must leave the thread with under 1 MB.
#include "fuzz/require.hpp"

#include <dice/expression.hpp>

#include <sanitizer/allocator_interface.h>

#include <tuple>

namespace {

using fuzzing::require;

void readAndRoll(std::string_view text, dice::Dialect dialect) {
    try {
        const dice::Expression open =
            dice::parse(text, {.dialect = dialect, .allowsOpenNames = true, .limits = dice::RollLimits::forChat()});
        require(dice::parse(open.toString(), {.allowsOpenNames = true}) == open);
        std::vector<dice::Constant> values;
        for (const std::string& name : open.getOpenNames()) {
            values.push_back({name, 3});
        }
        const dice::Expression roll = open.bind(values);
        dice::Rng first(1);
        dice::Rng second(1);
        require(roll.rollTerms(first).whole.total == roll.rollTotal(second));
        std::ignore = (roll.withDoubledDice() - roll.withAdvantage()).roll(first);
    } catch (const dice::ParseError& error) {
        require(error.getText() == text);
    } catch (const dice::Error&) {
        return;
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::size_t before = __sanitizer_get_current_allocated_bytes();
    for (const auto dialect :
         {dice::Dialect::Native, dice::Dialect::Roll20, dice::Dialect::Foundry, dice::Dialect::Avrae}) {
        readAndRoll({reinterpret_cast<const char*>(data), size}, dialect);
    }
    require(__sanitizer_get_current_allocated_bytes() < before + 1'000'000);
    return 0;
}
