// What a Report holds, and what the files named *_report.cpp share to write it in each format.
#pragma once

#include "report/chart.hpp"
#include "report/measure.hpp"

#include <dice/report.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace dice::detail::report {

using dice::report::Content;
using dice::report::Label;

/// The summary statistics of one distribution.
struct Statistics {
    std::int64_t min = 0;
    std::int64_t max = 0;
    mpq_class mean;
    double standardDeviation = 0;
    std::int64_t median = 0;
    std::vector<std::int64_t> modes;
    bool isUniform = false;           ///< There are several values, all equally likely. `modes` has only the first.
    std::optional<mpq_class> success; ///< The chance of a 1, for a test that gives only 0 or 1.
    mpz_class denominator;
};

/// Where a result came from. The last three are outputs of programs.
enum class Source { Roll, ExactOutput, ApproximateOutput, EmptyOutput };

/// What the values of a result stand for. Only numbers have statistics.
enum class Kind {
    Numeric,
    Categorical, ///< Each value has a name, and the numbers only put the names in order.
    Joint,       ///< Each value is the index of a tuple.
};

/// One result of a report.
struct Entry {
    Label label;
    std::optional<Statistics> statistics{}; ///< Unset under Content::Outcomes, and unless there are numeric odds.
    /// Unset for an empty output, and for numbers in a summary of more than two results.
    std::optional<Distribution> odds;
    Source source = Source::Roll;
    Kind kind = Kind::Numeric;
    ValueNames names{};
    std::optional<ExplosionCut> cut{};

    std::vector<Entry> parts{};               ///< Of a joint result: each part by itself, with its marginal odds.
    std::vector<std::int64_t> valueInTuple{}; ///< Of a part: its value in each tuple.
    std::optional<std::size_t> given{};       ///< Of a joint result: the part that `Options::given` names.

    std::optional<mpq_class> figure{}; ///< What a plot shows. Unset for an empty output.
    std::size_t statement = 0;         ///< Of an output in a plot, as in ProgramOutput. Its loops are its parameters.
    std::string pattern{};

    [[nodiscard]] bool isEmpty() const { return source == Source::EmptyOutput; }
    [[nodiscard]] bool isApproximate() const { return source == Source::ApproximateOutput; }
};

/// The parameters as `n=3, m=1`.
std::string listParameters(const Label& label);

struct Results {
    dice::report::Options options;
    std::vector<Entry> entries;
    std::optional<Measure> measure{}; ///< Set for a plot.
    enum class Scope { Whole, Section, Parts } scope = Scope::Whole;

    /// Works out the statistics of an entry that has none yet, and adds it.
    void add(Entry entry);

    /// Throws Error if `options.given` is set and no result is joint.
    void checkGiven() const;
    [[nodiscard]] bool isAllNumeric() const;
    [[nodiscard]] bool sharesNames() const;
    /// Splits the results into those that can be shown together, in order: all the numeric ones, the categorical ones
    /// that have the same names, and each joint one alone.
    [[nodiscard]] std::vector<Results> getSections() const;
    /// The parts of a joint entry, as results of their own.
    [[nodiscard]] Results getParts(const Entry& joint, Content content) const;
    /// A sentence, after a space, on how to see what a chart leaves out; or nothing.
    [[nodiscard]] std::string adviseCsv() const;

    [[nodiscard]] bool hasStatistics() const { return options.content != Content::Outcomes; }
    [[nodiscard]] bool isSummary() const { return options.content == Content::Summary; }
    /// Whether the results are outputs of a program, which may be many and have little to do with each other.
    [[nodiscard]] bool isProgram() const { return !entries.empty() && entries.front().source != Source::Roll; }
    [[nodiscard]] Precision getPrecision(const Entry& entry) const;
    /// The precision that all results have.
    [[nodiscard]] Precision getPrecision() const;
    /// Whether every result is a test, so that the chances of success replace the table and the chart.
    [[nodiscard]] bool isAllTests() const;
    /// Whether a program has several outputs and each gives only 0 or 1, so that one bar for each says all.
    [[nodiscard]] bool isAllYesOrNo() const;
    /// How the first result fares against the second, if there are exactly two.
    [[nodiscard]] std::optional<Comparison> compareTwo() const;
    /// The name that all results share, if they differ only in their parameters; otherwise empty.
    [[nodiscard]] std::string getHeading() const;
    /// The title of each result, or under a heading only its parameters. Outputs that share a name are numbered.
    [[nodiscard]] std::vector<std::string> getShortTitles() const;
    [[nodiscard]] std::vector<std::string> getNotes() const;
    /// Leaves out empty outputs, so it may have no series. Needs the odds of the others.
    [[nodiscard]] Chart getChart() const;
};

/// Steps up through a distribution's values. At each it gives the weight of exactly, at least or at most that value.
class CumulativeWeights {
public:
    explicit CumulativeWeights(Distribution odds) : odds_(std::move(odds)) {}

    /// The next value that can occur, if there is one.
    [[nodiscard]] std::optional<std::int64_t> peek() const {
        return next_ < odds_.getValues().size() ? std::optional(odds_.getValues()[next_]) : std::nullopt;
    }

    /// Moves to a higher value, but not past `peek()`.
    void advanceTo(std::int64_t value) {
        below_ += here_;
        here_ = 0;
        if (peek() == value) {
            here_ = odds_.getWeight(value);
            ++next_;
        }
    }

    [[nodiscard]] mpz_class getWeight(View view) const {
        if (view == View::Exactly) {
            return here_;
        }
        return view == View::AtLeast ? mpz_class(getDenominator() - below_) : mpz_class(below_ + here_);
    }

    [[nodiscard]] const mpz_class& getDenominator() const { return odds_.getDenominator(); }

    [[nodiscard]] mpq_class getFraction(View view) const {
        mpq_class fraction(getWeight(view), getDenominator());
        fraction.canonicalize();
        return fraction;
    }

private:
    Distribution odds_;
    std::size_t next_ = 0;
    mpz_class below_;
    mpz_class here_;
};

/// The true mean lies this close to the simulated one 19 times in 20. Infinite for a single roll.
double marginOfMean(double standardDeviation, std::uint64_t rolls);

/// A true chance lies this close to the simulated one at least 19 times in 20.
double marginOfChance(std::uint64_t rolls);

} // namespace dice::detail::report
