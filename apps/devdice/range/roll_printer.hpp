#pragma once

#include <dice/solver.hpp>

#include <string>
#include <vector>

namespace devdice {

/// Prints answers for one range, and how to roll the non-standard dice among them.
class RollPrinter {
public:
    RollPrinter(const dice::Range& range, const dice::SolverOptions& options);

    /// Prints `Roll 2d6+3 to get [5..15]`.
    void print(const dice::Roll& roll);
    /// Prints a line for each non-standard size that has come up since the last call.
    void explainSizes();

private:
    std::string ending_;
    dice::SolverOptions options_;
    std::vector<int> seen_; ///< Every size printed, smallest first.
    std::vector<int> unexplained_;
};

/// How to roll a size that is not at hand with one that is. Empty for a size that is at hand.
std::string howToRoll(int size, const std::vector<int>& sizesAtHand);

/// The sizes as `--sizes` takes them: `4,6,30`.
std::string listOfSizes(const std::vector<int>& sizes);

} // namespace devdice
