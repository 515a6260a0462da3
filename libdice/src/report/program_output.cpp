// Adds the outputs of programs to a report. Unlike a roll's odds, an output may be empty or approximate.
#include "report/results.hpp"

#include <dice/program.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace dice::detail::report {
namespace {

/// Weights in exact proportion to the chances, so that charts and statistics need only one kind of odds. A chance that
/// was too small for a double gets the least weight there is, since its value can still occur.
Distribution inProportion(const std::vector<std::int64_t>& values, const std::vector<double>& chances) {
    using Limits = std::numeric_limits<double>;
    if (values.size() != chances.size() ||
        !std::ranges::all_of(chances, [](double chance) { return std::isfinite(chance) && chance >= 0; })) {
        throw Error("an approximate output needs a probability of 0 or more for each of its values");
    }
    int leastExponent = 0;
    std::frexp(std::max(std::ranges::min(chances), Limits::denorm_min()), &leastExponent);
    std::vector<Outcome> outcomes;
    outcomes.reserve(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        int exponent = 0;
        const double mantissa = std::frexp(std::max(chances[i], Limits::denorm_min()), &exponent);
        const mpz_class digits(std::ldexp(mantissa, Limits::digits));
        outcomes.push_back({values[i], digits << static_cast<unsigned>(exponent - leastExponent)});
    }
    return Distribution(outcomes);
}

} // namespace
} // namespace dice::detail::report

void dice::report::Report::add(const ProgramOutput& output) {
    using namespace detail::report;
    Entry entry{.label = {.name = output.name}, .odds = output.distribution, .source = Source::ExactOutput};
    if (!entry.odds && output.values.empty()) {
        entry.source = Source::EmptyOutput;
    } else if (!entry.odds) {
        entry.odds = inProportion(output.values, output.probabilities);
        entry.source = Source::ApproximateOutput;
    }
    results_->add(std::move(entry));
}
