#include "report/results.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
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

/// The titles of the first few results from a source, and how many more there are.
std::string listOutputs(const Results& results, Source source) {
    constexpr std::size_t mostNamed = 5;
    const auto count = static_cast<std::size_t>(std::ranges::count(results.entries, source, &Entry::source));
    const std::vector<std::string> titles = count > 0 ? results.getShortTitles() : std::vector<std::string>{};
    std::vector<std::string> named;
    for (std::size_t i = 0; i < titles.size() && named.size() < mostNamed; ++i) {
        if (results.entries[i].source == source) {
            named.push_back('"' + support::excerpt(titles[i], 80) + '"');
        }
    }
    if (count > mostNamed) {
        named.push_back(fmt::format("{} more", count - mostNamed));
    }
    return support::join(named, ", ", " and ");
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

void Results::add(Entry entry) {
    const auto summarise = [&](Entry& one) {
        if (hasStatistics() && one.odds && one.kind == Kind::Numeric) {
            one.statistics = statisticsOf(*one.odds, one.label.isTest);
        }
    };
    summarise(entry);
    entry.cut = entry.odds ? entry.odds->getCut() : std::nullopt;
    std::ranges::for_each(entry.parts, summarise);
    if (measure && entry.odds) {
        entry.figure = measure->takeFrom(entry);
    }
    entries.push_back(std::move(entry));
    if (isSummary() && entries.size() > 2) { // A summary of numbers needs the odds only for `compareTwo`.
        for (Entry* spent : {&entries.front(), &entries[1], &entries.back()}) {
            if (spent->kind == Kind::Numeric) {
                spent->odds.reset();
            }
        }
    }
}

void Results::checkGiven() const {
    if (!options.given.empty() && !std::ranges::all_of(entries, &Entry::isEmpty) &&
        std::ranges::count(entries, Kind::Joint, &Entry::kind) == 0) {
        throw Error("no output has parts, so none can be given; output a tuple, such as `(A, B)`");
    }
}

bool Results::isAllNumeric() const {
    return std::ranges::all_of(entries, [](const Entry& entry) { return entry.kind == Kind::Numeric; });
}

bool Results::sharesNames() const {
    return std::ranges::all_of(entries, [&](const Entry& entry) { return entry.names == entries.front().names; });
}

std::vector<Results> Results::getSections() const {
    const std::vector<std::string> titles = getShortTitles();
    std::vector<Results> sections;
    std::map<ValueNames, std::size_t> sectionOfNames;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Entry& entry = entries[i];
        std::size_t section = sections.size();
        if (entry.kind != Kind::Joint) {
            const ValueNames& key = entry.kind == Kind::Categorical ? entry.names : ValueNames{};
            section = sectionOfNames.try_emplace(key, section).first->second;
        }
        if (section == sections.size()) {
            sections.push_back({.options = options, .entries = {}, .scope = std::max(scope, Scope::Section)});
        }
        sections[section].entries.emplace_back(entry).label = {.name = titles[i], .isTest = entry.label.isTest};
    }
    return sections;
}

Results Results::getParts(const Entry& joint, Content content) const {
    Results parts{.options = options, .entries = joint.parts, .scope = Scope::Parts};
    parts.options.content = content;
    return parts;
}

std::string Results::adviseCsv() const {
    return options.mentionsFlags ? fmt::format(" `devdice {} --csv` lists them all.", isProgram() ? "run" : "stats")
                                 : "";
}

Precision Results::getPrecision() const {
    const auto approximate = std::ranges::find_if(entries, &Entry::isApproximate);
    return getPrecision(approximate == entries.end() ? Entry{} : *approximate);
}

Precision Results::getPrecision(const Entry& entry) const {
    if (entry.isApproximate()) {
        return Precision::Approximate;
    }
    if (options.simulatedRolls > 0) {
        return Precision::Estimated;
    }
    return options.fractions ? Precision::Fractions : Precision::Rounded;
}

bool Results::isAllTests() const {
    return std::ranges::all_of(entries,
                               [](const Entry& entry) { return entry.statistics && entry.statistics->success; });
}

bool Results::isAllYesOrNo() const {
    const auto isYesOrNo = [](const Entry& entry) {
        return entry.statistics && entry.statistics->min >= 0 && entry.statistics->max <= 1;
    };
    return isProgram() && entries.size() > 2 && options.view == View::Exactly &&
           std::ranges::all_of(entries, isYesOrNo);
}

std::optional<Comparison> Results::compareTwo() const {
    if (scope != Scope::Whole || entries.size() != 2 || !entries[0].statistics || !entries[1].statistics) {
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
    std::map<std::string, std::size_t> uses;
    for (const Entry& entry : entries) {
        std::string& title = titles.emplace_back(hasHeading ? listParameters(entry.label) : entry.label.getTitle());
        if (entry.source != Source::Roll) {
            title = support::trim(title).empty() ? fmt::format("output {}", titles.size()) : title;
            const std::size_t use = ++uses[title];
            title += use > 1 ? fmt::format(" ({})", use) : "";
        }
    }
    return titles;
}

std::vector<std::string> Results::getNotes() const {
    if (options.simulatedRolls > 0) {
        return {describeEstimate(options.simulatedRolls)};
    }
    const ExplosionCut* likeliest = nullptr;
    for (const Entry& entry : entries) {
        if (entry.cut && (likeliest == nullptr || entry.cut->chance > likeliest->chance)) {
            likeliest = &*entry.cut;
        }
    }
    std::vector<std::string> notes;
    if (likeliest != nullptr && !isProgram()) { // A program warns of its cuts as it runs.
        notes.push_back(describeCut(*likeliest, options.mentionsFlags));
    }
    if (const std::string names = listOutputs(*this, Source::ApproximateOutput); !names.empty()) {
        notes.push_back("The exact weights grew too long, so the chances are approximate, to 12 digits, in " + names +
                        ".");
    }
    if (const std::string names = listOutputs(*this, Source::EmptyOutput); !names.empty()) {
        notes.push_back("The empty die, which has no outcomes, is the result of " + names + ".");
    }
    return notes;
}

Chart Results::getChart() const {
    Chart chart{.series = {}, .titles = {}, .view = options.view, .precision = getPrecision()};
    const std::vector<std::string> titles = getShortTitles();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!entries[i].isEmpty()) {
            chart.series.push_back(entries[i].odds.value());
            chart.titles.push_back(titles[i]);
            chart.isCategorical = entries[i].kind == Kind::Categorical;
        }
    }
    if (!entries.empty() && sharesNames()) {
        chart.names = entries.front().names;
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
    if (!options.plot.empty()) {
        results_->measure.emplace(options.plot);
        results_->options.content = Content::Summary;
        results_->options.view = View::Exactly;
    }
}

Report::Report(Report&& other) noexcept = default;

Report& Report::operator=(Report&& other) noexcept = default;

Report::~Report() = default;

void Report::add(Label label, const Distribution& odds) {
    results_->add({.label = std::move(label), .odds = odds});
}

std::vector<std::string> Report::getNotes() const {
    return results_->getNotes();
}

} // namespace dice::report
