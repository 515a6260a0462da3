#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace dice::detail::designer {

enum class Reroll : std::uint8_t { None, Once, Always };
enum class Explosion : std::uint8_t { None, Extra, Compound, Penetrating };

/// A pool of dice with its modifiers, which apply in the order reroll, explode, drop, multiply.
struct Term {
    int count = 1;
    int size = 2;
    /// Set for a pool of several sizes, which only drops dice: its other dice, smallest first, and then zeros.
    std::array<int, 2> smallerDice{};
    Reroll reroll = Reroll::None;
    int rerolledFaces = 0;
    bool rerollsHighFaces = false;
    Explosion explosion = Explosion::None;
    int explodingFaces = 0;
    int dropLowest = 0;
    int dropHighest = 0;
    /// Drops as many low dice as exploding added, like `3d6!kh3`. It is implied when a pool with extra dice drops any.
    bool dropsExtraDice = false;
    /// Negative for a term that is subtracted.
    int factor = 1;

    [[nodiscard]] int getKept() const { return count - dropLowest - dropHighest; }
    [[nodiscard]] bool drops() const { return getKept() < count || dropsExtraDice; }
    [[nodiscard]] bool isMixed() const { return smallerDice[0] != 0; }
    /// The size of each die, smallest first.
    [[nodiscard]] std::vector<int> listSizes() const;
    [[nodiscard]] bool isPlain() const {
        return reroll == Reroll::None && explosion == Explosion::None && !drops() && factor == 1;
    }
};

// The trouble that a roll gives at the table, apart from its number of dice, is counted in steps.
inline constexpr int kindSteps = 2;
inline constexpr int modifierSteps = 3;

/// The steps of a term: each kind of die and each modifier, and more for a modifier's less usual forms.
[[nodiscard]] int countSteps(const Term& term);

/// Whether a term is one that nobody would choose unless nothing else gives the odds: its modifiers pull against each
/// other, it rerolls most faces once, or it drops lopsidedly from both ends.
[[nodiscard]] bool isFreakish(const Term& term);

/// The term in dice notation, without its sign.
[[nodiscard]] std::string toString(const Term& term);

} // namespace dice::detail::designer
