#include "program/notation_roll.hpp"

#include "eval/distribution_data.hpp"
#include "notation/tree.hpp"
#include "support/utf8.hpp"

namespace dice::detail::program {
namespace {

constexpr std::size_t mostRollsKept = 64;

Die dieOfRoll(Runtime& runtime, const FilledString& roll) {
    runtime.budget.spend(3000 + 200 * real(roll.text.size()));
    const auto placeOf = [&](std::size_t byte) { return roll.offsets[std::min(byte, roll.text.size())]; };
    try {
        pool::ExplosionCuts cuts(std::nullopt);
        Die die{eval::oddsOf(runtime.budget, cuts, parse(roll.text))};
        if (const std::optional<ExplosionCut>& cut = cuts.likeliest()) {
            runtime.cut = runtime.cut && runtime.cut->chance > cut->chance ? runtime.cut : cut;
            runtime.host->warn(
                "explosions in `[roll \"...\"]` were cut at a depth that a die reaches less than once in "
                "a billion rolls");
        }
        return die;
    } catch (const ParseError& error) {
        std::size_t byte = 0;
        for (std::size_t column = 1; column < error.getColumn() && byte < roll.text.size(); ++column) {
            byte += support::decodeUtf8(std::string_view(roll.text).substr(byte)).size;
        }
        throw Mistake{error.getReason(), placeOf(byte)};
    } catch (const notation::PlacedError& error) {
        throw Mistake{error.reason, placeOf(error.offset)};
    }
}

} // namespace

Value rollInNotation(Runtime& runtime, std::span<Value> arguments) {
    const FilledString roll = runtime.host->fill(arguments[0]);
    if (const auto known = runtime.rolls.find(roll.text); known != runtime.rolls.end()) {
        return known->second;
    }
    if (runtime.rolls.size() == mostRollsKept) {
        runtime.rolls.clear();
    }
    return runtime.rolls[roll.text] = runtime.die(dieOfRoll(runtime, roll));
}

} // namespace dice::detail::program
