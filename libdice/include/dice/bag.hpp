#pragma once

#include <dice/die.hpp>
#include <dice/rng.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <string>
#include <vector>

namespace dice {

/// Some dice that are rolled together, in the order in which they were added.
class Bag {
public:
    /// An empty bag.
    Bag() = default;
    /// A bag of these dice.
    Bag(std::initializer_list<Die> dice) : dice_(dice) {}

    /// A bag of `count` dice, each of a size drawn at random from `sizes`, smallest first and not yet rolled.
    /// Throws `Error` if there are no sizes or one is under 1, and `LimitError` past ten million dice.
    [[nodiscard]] static Bag random(std::size_t count, const std::vector<int>& sizes = standardSizes(),
                                    Rng& rng = defaultRng());

    /// Adds a die at the end.
    void add(const Die& die) { dice_.push_back(die); }

    /// Rolls every die with `defaultRng()`, and returns the total.
    std::int64_t roll() { return roll(defaultRng()); }

    /// Rolls every die, first to last, with any standard uniform random bit generator, and returns the total.
    template <std::invocable Generator>
    std::int64_t roll(Generator& generator) {
        for (Die& die : dice_) {
            die.roll(generator);
        }
        return total();
    }

    /// The sum of the faces that are up.
    [[nodiscard]] std::int64_t total() const noexcept;
    /// The number of dice.
    [[nodiscard]] std::size_t size() const noexcept { return dice_.size(); }
    /// Whether there are no dice.
    [[nodiscard]] bool empty() const noexcept { return dice_.empty(); }
    /// Such as `d4 = 3, d20 = 17`.
    [[nodiscard]] std::string toString() const;

    /// The first die. `add` invalidates iterators.
    [[nodiscard]] std::vector<Die>::iterator begin() noexcept { return dice_.begin(); }
    /// Just past the last die.
    [[nodiscard]] std::vector<Die>::iterator end() noexcept { return dice_.end(); }
    /// The first die. `add` invalidates iterators.
    [[nodiscard]] std::vector<Die>::const_iterator begin() const noexcept { return dice_.begin(); }
    /// Just past the last die.
    [[nodiscard]] std::vector<Die>::const_iterator end() const noexcept { return dice_.end(); }

private:
    std::vector<Die> dice_;
};

/// Writes `bag.toString()`.
std::ostream& operator<<(std::ostream& out, const Bag& bag);

} // namespace dice
