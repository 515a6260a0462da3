// Writes a rejection-sampling plan in two forms: dice notation, and instructions for a person to follow.
#include "range/rejection_sampling.hpp"
#include "range/sizes.hpp"
#include "support/strings.hpp"

#include <dice/solver.hpp>

#include <cmath>
#include <span>

namespace dice {
namespace {

/// One digit of the number being built, in both forms. Digits start at 1, as dice do.
struct WrittenDigit {
    std::string notation;
    std::string words;
    std::int64_t place = 1;
    bool endsInCondition = false;

    /// The notation, for a `+` or `-` to follow. `d8r>7-1` would parse as meant, but people misread it.
    [[nodiscard]] std::string operand() const { return endsInCondition ? '(' + notation + ')' : notation; }
};

class EvenWriter {
public:
    void operator()(const detail::range::NextDigit& digit) {
        for (WrittenDigit& higher : digits_) {
            higher.place *= digit.values;
        }
        const std::string die = 'd' + std::to_string(digit.size);
        const std::string ratio = std::to_string(digit.size / digit.values);
        digits_.push_back(digit.size == digit.values ? WrittenDigit{die, die}
                                                     : WrittenDigit{"ceil(" + die + '/' + ratio + ')',
                                                                    '(' + die + " / " + ratio + ", rounded up)"});
        ++diceCount_;
    }

    void operator()(const detail::range::RerollOver& reroll) {
        const std::string highest = std::to_string(reroll.highest);
        const std::string number = gather();
        clauses_.push_back("start again if it is over " + highest);
        digits_ = {{.notation = asOneDie(number) + "r>" + highest, .words = soFar, .endsInCondition = true}};
    }

    void operator()(const detail::range::DivideBy& division) {
        const std::string divisor = std::to_string(division.divisor);
        const std::string number = gather();
        clauses_.push_back("divide by " + divisor + " and round up");
        digits_ = {{"ceil(" + asOneDie(number) + '/' + divisor + ')', soFar}};
    }

    /// Returns the finished roll, shifted so that its lowest value is `min` instead of 1.
    EvenRoll finish(std::int64_t min) {
        if (digits_.empty()) {
            return {.expression = std::to_string(min),
                    .instructions = "Roll nothing: take " + std::to_string(min) + '.'};
        }
        std::string expression = gather();
        if (min != 1) {
            const std::string distance = std::to_string(std::abs(min - 1));
            expression =
                (digits_.size() == 1 ? digits_.front().operand() : expression) + (min > 1 ? '+' : '-') + distance;
            clauses_.push_back((min > 1 ? "add " : "subtract ") + distance);
        }
        return {.expression = expression, .instructions = support::join(clauses_, "; ") + '.', .diceCount = diceCount_};
    }

private:
    static constexpr const char* soFar = "that";

    static std::string asOneDie(const std::string& notation) {
        return notation.find_first_not_of("d0123456789") == std::string::npos ? notation : '(' + notation + ')';
    }

    /// Returns the notation for all the digits as one number. Adds an instruction to roll them, if none has yet.
    std::string gather() {
        std::string notation;
        std::string words;
        for (const WrittenDigit& digit : std::span(digits_).first(digits_.size() - 1)) {
            notation += std::to_string(digit.place) + "*(" + digit.operand() + "-1)+";
            words += std::to_string(digit.place) + " x (" + digit.words + " - 1) + ";
        }
        if (digits_.back().words != soFar) {
            clauses_.push_back((clauses_.empty() ? "Roll " : "then roll ") + words + digits_.back().words);
        }
        return notation + digits_.back().notation;
    }

    std::vector<WrittenDigit> digits_;
    std::vector<std::string> clauses_;
    int diceCount_ = 0;
};

} // namespace

EvenRoll findEvenRoll(const Range& range, const SolverOptions& options) {
    const detail::range::EvenPlan plan =
        detail::range::planEvenRoll(range.getWidth() + 1, detail::range::checkedSizes(options.sizes));
    EvenWriter writer;
    for (const detail::range::EvenStep& step : plan.steps) {
        std::visit(writer, step);
    }
    EvenRoll roll = writer.finish(range.getMin());
    const auto width = static_cast<double>(range.getWidth());
    roll.averageDice = plan.averageDice;
    roll.mean = static_cast<double>(range.getMin() + range.getMax()) / 2;
    roll.standardDeviation = std::sqrt(width * (width + 2) / 12);
    roll.isFewest = plan.isFewest;
    return roll;
}

} // namespace dice
