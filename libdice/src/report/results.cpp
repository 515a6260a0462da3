#include "report/results.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace dice::detail::report {
namespace {

constexpr double standardErrorsIn95Percent = 1.96;

Statistics statisticsOf(const Distribution& odds, bool isTest) {
    Statistics statistics{.min = odds.getMin(),
                          .max = odds.getMax(),
                          .mean = odds.mean(),
                          .standardDeviation = odds.standardDeviation(),
                          .median = odds.median(),
                          .modes = odds.modes(),
                          .cut = odds.getCut(),
                          .denominator = odds.getDenominator()};
    if (statistics.modes.size() > 1 && statistics.modes.size() == odds.getValues().size()) {
        statistics.isUniform = true;
        statistics.modes = std::vector{statistics.min};
    }
    if (isTest && statistics.min >= 0 && statistics.max <= 1) {
        statistics.success = odds.exactly(1);
    }
    return statistics;
}

std::string describeEstimate(std::uint64_t rolls) {
    const mpq_class points = 100 * std::min(1.0, marginOfChance(rolls));
    return fmt::format("This is an estimate from {} simulated roll{}. At 95% confidence, each chance is within {} "
                       "percentage points. Rare values may be missing.",
                       rolls, rolls == 1 ? "" : "s", formatDecimal(points));
}

std::string describeCut(const ExplosionCut& cut, bool mentionsFlags) {
    return fmt::format("Explosions are cut after {} fresh {}{}. The chance that a die gets that far is {}.", cut.depth,
                       cut.depth == 1 ? "die" : "dice", mentionsFlags ? " (see --depth)" : "",
                       formatPercent(cut.chance));
}

} // namespace

double marginOfMean(double standardDeviation, std::uint64_t rolls) {
    return rolls < 2 ? std::numeric_limits<double>::infinity()
                     : standardErrorsIn95Percent * standardDeviation / std::sqrt(static_cast<double>(rolls - 1));
}

double marginOfChance(std::uint64_t rolls) {
    constexpr double deviationOfEvenChance = 0.5;
    return standardErrorsIn95Percent * deviationOfEvenChance / std::sqrt(static_cast<double>(rolls));
}

std::string listParameters(const Label& label) {
    std::vector<std::string> settings;
    settings.reserve(label.parameters.size());
    for (const Constant& parameter : label.parameters) {
        settings.push_back(fmt::format("{}={}", support::printable(parameter.name), parameter.value));
    }
    return support::join(settings, ", ");
}

void Results::add(Label label, const Distribution& odds) {
    Entry entry{std::move(label), std::nullopt, odds};
    if (hasStatistics()) {
        entry.statistics = statisticsOf(odds, entry.label.isTest);
    }
    entries.push_back(std::move(entry));
    if (isSummary() && entries.size() > 2) { // A summary needs the odds only for `compareTwo`.
        entries[0].odds = entries[1].odds = entries.back().odds = std::nullopt;
    }
}

Precision Results::getPrecision() const {
    if (options.simulatedRolls > 0) {
        return Precision::Estimated;
    }
    return options.fractions ? Precision::Fractions : Precision::Rounded;
}

bool Results::isAllTests() const {
    return std::ranges::all_of(entries,
                               [](const Entry& entry) { return entry.statistics && entry.statistics->success; });
}

std::optional<Comparison> Results::compareTwo() const {
    if (entries.size() != 2 || !hasStatistics()) {
        return std::nullopt;
    }
    return entries[0].odds->compare(*entries[1].odds);
}

std::string Results::getHeading() const {
    const auto sharesName = [&](const Entry& entry) {
        return entry.label.name == entries.front().label.name && !entry.label.parameters.empty();
    };
    const bool isShared = entries.size() > 1 && std::ranges::all_of(entries, sharesName);
    return isShared ? support::printable(entries.front().label.name) : "";
}

std::vector<std::string> Results::getShortTitles() const {
    const bool hasHeading = !getHeading().empty();
    std::vector<std::string> titles;
    titles.reserve(entries.size());
    for (const Entry& entry : entries) {
        titles.push_back(hasHeading ? listParameters(entry.label) : entry.label.getTitle());
    }
    return titles;
}

std::vector<std::string> Results::getNotes() const {
    if (options.simulatedRolls > 0) {
        return {describeEstimate(options.simulatedRolls)};
    }
    const ExplosionCut* likeliest = nullptr;
    for (const Entry& entry : entries) {
        const bool isCut = entry.statistics && entry.statistics->cut;
        if (isCut && (likeliest == nullptr || entry.statistics->cut->chance > likeliest->chance)) {
            likeliest = &*entry.statistics->cut;
        }
    }
    if (likeliest == nullptr) {
        return {};
    }
    return {describeCut(*likeliest, options.mentionsFlags)};
}

Chart Results::getChart() const {
    Chart chart{.series = {}, .titles = getShortTitles(), .view = options.view, .precision = getPrecision()};
    for (const Entry& entry : entries) {
        chart.series.push_back(entry.odds.value());
    }
    return chart;
}

} // namespace dice::detail::report

namespace dice::report {

std::string Label::getTitle() const {
    return support::printable(parameters.empty() ? name : name + " (" + detail::report::listParameters(*this) + ")");
}

Report::Report(const Options& options) : results_(std::make_unique<detail::report::Results>()) {
    results_->options = options;
    results_->options.fractions = options.fractions && options.simulatedRolls == 0;
}

Report::Report(Report&& other) noexcept = default;

Report& Report::operator=(Report&& other) noexcept = default;

Report::~Report() = default;

void Report::add(Label label, const Distribution& odds) {
    results_->add(std::move(label), odds);
}

std::vector<std::string> Report::getNotes() const {
    return results_->getNotes();
}

} // namespace dice::report
