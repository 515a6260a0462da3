#include "devdice/range/roll_printer.hpp"

#include "common/streams.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace devdice {

RollPrinter::RollPrinter(const dice::Range& range, const dice::SolverOptions& options)
    : ending_(" to get " + range.toString() + '\n'), options_(options) {}

void RollPrinter::print(const dice::Roll& roll) {
    app::print("Roll ");
    app::print(roll.toString());
    app::print(ending_);
    if (!options_.nonstandard) {
        return;
    }
    for (const dice::DiceGroup& group : roll.getDice()) {
        const auto place = std::ranges::lower_bound(seen_, group.size);
        if (place == seen_.end() || *place != group.size) {
            seen_.insert(place, group.size);
            unexplained_.push_back(group.size);
        }
    }
}

void RollPrinter::explainSizes() {
    std::ranges::sort(unexplained_);
    for (const int size : unexplained_) {
        if (const std::string how = howToRoll(size, options_.sizes); !how.empty()) {
            app::print("  " + how + '\n');
        }
    }
    unexplained_.clear();
}

std::string howToRoll(int size, const std::vector<int>& sizesAtHand) {
    const int real = dice::realDieFor(size, sizesAtHand).value_or(size);
    if (real == size) {
        return {};
    }
    return "For a d" + std::to_string(size) + ", roll a d" + std::to_string(real) + ", divide by " +
           std::to_string(real / size) + " and round up.";
}

std::string listOfSizes(const std::vector<int>& sizes) {
    return fmt::to_string(fmt::join(sizes, ","));
}

} // namespace devdice
