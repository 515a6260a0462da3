#include "report/outcome_tables.hpp"

#include "report/binning.hpp"
#include "support/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

namespace dice::detail::report {
namespace {

constexpr std::size_t mostTableRows = 40;
constexpr std::size_t mostTableColumns = 20;
constexpr std::size_t mostListedTuples = 40;

mpq_class quotient(const mpz_class& numerator, const mpz_class& denominator) {
    mpq_class fraction(numerator, denominator);
    fraction.canonicalize();
    return fraction;
}

/// The values of one part, as the rows or the columns of a table.
struct Side {
    Side(const Entry& entry, View shown, std::size_t mostBins) : part(entry), view(shown) {
        if (part.kind == Kind::Categorical || part.odds->getValues().size() <= mostBins) {
            for (const std::int64_t value : part.odds->getValues()) {
                bins.push_back({Bin::Kind::Body, value, value});
            }
        } else {
            bins = makeBins({{*part.odds}, {}}, mostBins, mostBins).bins;
            std::erase_if(bins, [](const Bin& bin) { return bin.chances.front() == 0; });
        }
    }

    [[nodiscard]] bool isFolded() const { return bins.size() < part.odds->getValues().size(); }

    [[nodiscard]] std::size_t binOf(std::int64_t tuple) const {
        return static_cast<std::size_t>(std::ranges::lower_bound(bins, partOf(tuple, part), {}, &Bin::high) -
                                        bins.begin());
    }

    [[nodiscard]] Dimension getDimension() const {
        const char* bound = view == View::AtLeast ? "at least " : "at most ";
        Dimension dimension{part.label.getTitle(), {}, part.names.empty()};
        if (view != View::Exactly) {
            dimension.name = fmt::format("{} ({})", dimension.name, support::trim(bound));
        }
        for (const Bin& bin : bins) {
            dimension.labels.push_back(bin.low == bin.high ? nameOf(bin.low, part.names) : labelOf(bin, view));
        }
        return dimension;
    }

    /// Turns the weights of the bins into running totals, if the view is cumulative. `at` gives a bin's weight.
    void accumulate(const std::function<mpz_class&(std::size_t)>& at) const {
        for (std::size_t i = 1; i < bins.size() && view != View::Exactly; ++i) {
            view == View::AtMost ? at(i) += at(i - 1) : at(bins.size() - 1 - i) += at(bins.size() - i);
        }
    }

    const Entry& part;
    View view;
    std::vector<Bin> bins;
};

/// The weights of two parts' bins. The last row and the last column are the margins.
struct JointWeights {
    JointWeights(const Distribution& odds, const Side& down, const Side& across)
        : weights(down.bins.size() + 1, std::vector<mpz_class>(across.bins.size() + 1)), sums(weights.size()) {
        for (const std::int64_t tuple : odds.getValues()) {
            const mpz_class weight = odds.getWeight(tuple);
            for (const std::size_t row : {down.binOf(tuple), down.bins.size()}) {
                weights[row][across.binOf(tuple)] += weight;
                weights[row].back() += weight;
                sums[row] += weight * partOf(tuple, across.part);
            }
        }
        for (std::vector<mpz_class>& row : weights) {
            across.accumulate([&](std::size_t column) -> mpz_class& { return row[column]; });
        }
        for (std::size_t column = 0; column <= across.bins.size(); ++column) {
            down.accumulate([&](std::size_t row) -> mpz_class& { return weights[row][column]; });
        }
    }

    std::vector<std::vector<mpz_class>> weights;
    std::vector<mpz_class> sums; ///< For each row, of the second part's values times their weights.
};

CrossTable tabulatePair(const Entry& joint, const Entry& first, const Entry& second, const Results& results) {
    const bool isGiven = joint.given.has_value();
    const bool isTall = first.odds->getValues().size() >= second.odds->getValues().size();
    const Side down(first, isGiven ? View::Exactly : results.options.view, isTall ? mostTableRows : mostTableColumns);
    const Side across(second, results.options.view, isTall ? mostTableColumns : mostTableRows);
    const auto [weights, sums] = JointWeights(*joint.odds, down, across);
    const Precision precision = results.getPrecision(joint);

    CrossTable table{.rows = down.getDimension(), .columns = across.getDimension()};
    table.caption = isGiven ? fmt::format("Chance of {}, given {}", table.columns.name, table.rows.name)
                            : fmt::format("Chance of {} and {}", table.rows.name, table.columns.name);
    table.rows.labels.emplace_back("Any");
    const bool hasMeans = isGiven && second.kind == Kind::Numeric;
    if (hasMeans || !isGiven) {
        table.columns.labels.emplace_back(hasMeans ? "Mean" : "Any");
    }
    for (std::size_t row = 0; row < weights.size(); ++row) {
        const mpz_class& total = isGiven ? weights[row].back() : joint.odds->getDenominator();
        std::vector<Cell>& cells = table.cells.emplace_back();
        for (std::size_t column = 0; column < across.bins.size() + (isGiven ? 0 : 1); ++column) {
            const mpz_class& weight = weights[row][column];
            cells.push_back({weight == 0 ? std::nullopt : std::optional(quotient(weight, total)), true,
                             row < down.bins.size() && column < across.bins.size(), precision});
        }
        if (hasMeans) {
            cells.push_back({quotient(sums[row], total), false, false, precision});
        }
    }
    table.shading.lightest = Cell{mpq_class(0)};
    table.shading.cover(table.cells);
    table.note = down.isFolded() || across.isFolded() ? "Values are folded." + results.adviseCsv() : "";
    return table;
}

} // namespace

ChanceList listCategories(const Chart& chart) {
    ChanceList list{.caption = describe(chart.view)};
    for (const Bin& bin : makeBins(chart, 0, 0).bins) {
        list.titles.push_back(nameOf(bin.low, chart.names));
        list.chances.push_back(bin.chances.front());
    }
    return list;
}

CrossTable tabulateCategories(const Chart& chart) {
    CrossTable table{.caption = describe(chart.view),
                     .rows = {"", chart.titles, false},
                     .columns = {"", {}, false},
                     .cells = std::vector<std::vector<Cell>>(chart.series.size())};
    for (const Bin& bin : makeBins(chart, 0, 0).bins) {
        table.columns.labels.push_back(nameOf(bin.low, chart.names));
        for (std::size_t series = 0; series < chart.series.size(); ++series) {
            table.cells[series].push_back({bin.chances[series], true, true, chart.precision});
        }
    }
    table.shading.cover(table.cells);
    return table;
}

mpq_class conditionalChance(std::int64_t tuple, const Entry& joint) {
    const Entry& given = joint.parts[joint.given.value()];
    return joint.odds->exactly(tuple) / given.odds->exactly(partOf(tuple, given));
}

std::vector<CrossTable> tabulateJoint(const Entry& joint, const Results& results) {
    const Entry& first = joint.parts[joint.given.value_or(0)];
    std::vector<CrossTable> tables;
    for (const Entry& second : joint.parts) {
        if (&second != &first) {
            tables.push_back(tabulatePair(joint, first, second, results));
        }
    }
    return tables;
}

ChanceList listTuples(const Entry& joint, const Results& results) {
    std::vector<Outcome> tuples = joint.odds->outcomes();
    const std::size_t count = tuples.size();
    if (count > mostListedTuples) {
        std::ranges::stable_sort(tuples, std::greater{}, &Outcome::weight);
        tuples.resize(mostListedTuples);
    }
    std::vector<std::string> names;
    ChanceList list{.titles = std::vector<std::string>(tuples.size())};
    for (const Entry& part : joint.parts) {
        std::vector<std::string> values;
        values.reserve(tuples.size());
        for (const Outcome& tuple : tuples) {
            values.push_back(nameOf(partOf(tuple.value, part), part.names));
        }
        const std::size_t width = widestOf(values);
        for (std::size_t i = 0; i < values.size(); ++i) {
            list.titles[i] += (names.empty() ? "" : ", ") + padLeft(values[i], width);
        }
        names.push_back(part.label.getTitle());
    }
    for (const Outcome& tuple : tuples) {
        list.chances.push_back(joint.odds->exactly(tuple.value));
    }
    list.caption = "Chance of exactly these values of " + support::join(names, ", ", " and ");
    if (count > tuples.size()) {
        const mpq_class share = std::accumulate(list.chances.begin(), list.chances.end(), mpq_class(0));
        list.note = fmt::format("These are the {} likeliest of {} outcomes, and make up {} of rolls.{}", tuples.size(),
                                count, formatPercent(share), results.adviseCsv());
    }
    return list;
}

} // namespace dice::detail::report
