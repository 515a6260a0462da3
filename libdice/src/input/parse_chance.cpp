#include "input/typed_text.hpp"
#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <dice/design.hpp>
#include <dice/input.hpp>

#include <algorithm>
#include <array>

namespace dice {
namespace {

/// Comparing with a number `n` selects the totals from `n + fromLow` to `n + fromHigh`. An unset end is unbounded.
struct Relation {
    std::string_view sign;
    std::optional<int> fromLow;
    std::optional<int> fromHigh;
};

constexpr std::array<Relation, 9> relations{{{">=", 0, {}},
                                             {"≥", 0, {}},
                                             {">", 1, {}},
                                             {"<=", {}, 0},
                                             {"≤", {}, 0},
                                             {"<", {}, -1},
                                             {"==", 0, 0},
                                             {"=", 0, 0},
                                             {"", 0, 0}}};

[[noreturn]] void refuseChance(std::string_view text, const std::string& reason) {
    throw Error("cannot read the chance `" + support::excerpt(text) + "`: " + reason);
}

std::optional<ChanceTarget> readComparison(std::string_view totals) {
    // Rulebooks write `15+` for 15 or more.
    const std::string text =
        totals.ends_with('+') ? ">=" + std::string(totals.substr(0, totals.size() - 1)) : std::string(totals);
    const Relation& relation =
        *std::ranges::find_if(relations, [&](const Relation& each) { return text.starts_with(each.sign); });
    const auto number = detail::input::readInteger(text.substr(relation.sign.size()), -maxRangeEnd, maxRangeEnd);
    if (!number.isInteger()) {
        return std::nullopt;
    }
    const auto end = [&](std::optional<int> step) { return step ? std::optional(number.value + *step) : std::nullopt; };
    return ChanceTarget{end(relation.fromLow), end(relation.fromHigh)};
}

ChanceTarget readTotals(std::string_view totals, std::string_view text) {
    if (const auto comparison = readComparison(totals)) {
        return *comparison;
    }
    try {
        const Range range = parseRange(totals);
        return {range.getMin(), range.getMax()};
    } catch (const RangeError&) {
        refuseChance(text, "before the colon put whole totals, such as >=15, <3, 20 or 7..9");
    }
}

double readShare(std::string_view share, std::string_view text) {
    const auto numeral = detail::input::readNumeral(share);
    if (!numeral) {
        refuseChance(text, "after the colon put a chance, such as 35%, 0.35 or 7/20");
    }
    const mpq_class chance = numeral->evaluate(numeral->findAmbiguousMark());
    if (chance < 0 || chance > 1) {
        const bool lacksSign = !numeral->isPercent && chance > 1 && chance <= 100;
        refuseChance(text, std::string("a chance is from 0% to 100%") +
                               (lacksSign ? "; if this is a percentage, add %" : ""));
    }
    return toDouble(chance);
}

} // namespace

ChanceTarget parseChance(std::string_view text) {
    const std::string typed = detail::input::normalizeTyped(text);
    const std::vector<std::string_view> parts = support::split(typed, ':');
    if (parts.size() != 2) {
        refuseChance(text, "write the totals, a colon and their chance, as in >=15:35%");
    }
    ChanceTarget target = readTotals(support::trim(parts[0]), text);
    target.chance = readShare(parts[1], text);
    return target;
}

} // namespace dice
