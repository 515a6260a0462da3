// Sorts results into lines, one for each source: a roll, or an `output` statement. A source that does not use a
// parameter is drawn as a level line, to compare the others with.
#include "report/family.hpp"

#include "report/binning.hpp"
#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <utility>

namespace dice::detail::report {
namespace {

/// Loops whose values depend on each other make tables that are far larger than the count of results.
constexpr std::size_t maxPlotCells = 250'000;

struct Parameter {
    std::string name;
    std::set<std::int64_t> values;
};

std::optional<std::int64_t> valueIn(const Entry& entry, const Parameter& parameter) {
    const auto found = std::ranges::find(entry.label.parameters, parameter.name, &Constant::name);
    return found == entry.label.parameters.end() ? std::nullopt : std::optional(found->value);
}

/// In the order in which they first come up.
std::vector<Parameter> gatherParameters(const Results& results) {
    std::vector<Parameter> parameters;
    std::map<std::string, std::size_t> places;
    for (const Entry& entry : results.entries) {
        std::set<std::string_view> seen;
        for (const auto& [name, value] : entry.label.parameters) {
            if (!seen.insert(name).second) {
                throw Error(fmt::format("two loops round an output both use `{}`; rename one", support::excerpt(name)));
            }
            if (places.try_emplace(name, parameters.size()).second) {
                parameters.push_back({name, {}});
            }
            parameters[places[name]].values.insert(value);
        }
    }
    return parameters;
}

std::string quoteNames(const std::vector<Parameter>& parameters, std::string_view conjunction) {
    std::vector<std::string> names;
    names.reserve(parameters.size());
    for (const Parameter& parameter : parameters) {
        names.push_back('`' + parameter.name + '`');
    }
    return support::excerpt(support::join(names, ", ", conjunction), 200);
}

/// The parameter that runs along the lines, and for heat maps the second one.
std::vector<Parameter> chooseAxes(const Results& results) {
    const std::vector<Parameter> all = gatherParameters(results);
    if (all.empty()) {
        throw Error(results.isProgram()
                        ? "a plot needs an output inside a loop, as in `loop N over {1..10} { output Nd6 }`"
                        : "a plot needs results that have parameters");
    }
    if (const std::string& against = results.options.against; !against.empty()) {
        const auto found = std::ranges::find(all, support::lower(against),
                                             [](const Parameter& parameter) { return support::lower(parameter.name); });
        if (found == all.end()) {
            throw Error(fmt::format("there is no `{}` to plot against; choose {}", support::excerpt(against),
                                    quoteNames(all, " or ")));
        }
        return {*found};
    }
    std::vector<Parameter> axes = all;
    std::erase_if(axes, [](const Parameter& parameter) { return parameter.values.size() == 1; });
    const std::string mend = results.options.mentionsFlags ? "choose one with --against" : "choose one to plot against";
    if (axes.size() > 2) {
        throw Error(fmt::format("{} all vary, but a heat map has room for two; fix the others, or {}",
                                quoteNames(axes, " and "), mend));
    }
    const auto usesBoth = [&](const Entry& entry) { return valueIn(entry, axes[0]) && valueIn(entry, axes[1]); };
    if (axes.size() == 2 && std::ranges::none_of(results.entries, usesBoth)) {
        throw Error(fmt::format("no result uses both {}; give them one name, or {}", quoteNames(axes, " and "), mend));
    }
    return axes.empty() ? std::vector{all.front()} : axes;
}

/// The results of one source that agree in the parameters that are on no axis.
struct Group {
    const Entry* first;
    Label label; ///< The source's name, and those parameters.
    /// By the values on the axes, each of which is unset if the source does not use it.
    std::map<std::vector<std::optional<std::int64_t>>, const Entry*> entries{};
    Precision precision = Precision::Rounded;

    [[nodiscard]] std::optional<mpq_class> figureAt(std::vector<std::optional<std::int64_t>> place) const {
        for (std::size_t axis = 0; axis < place.size(); ++axis) {
            place[axis] = entries.begin()->first[axis] ? place[axis] : std::nullopt;
        }
        const auto found = entries.find(place);
        return found == entries.end() ? std::nullopt : found->second->figure;
    }
};

std::vector<Group> groupResults(const Results& results, const std::vector<Parameter>& axes) {
    std::vector<Group> groups;
    std::map<std::pair<std::size_t, std::string>, std::size_t> places;
    for (const Entry& entry : results.entries) {
        Label label{entry.pattern.empty() ? entry.label.name : entry.pattern, entry.label.parameters};
        std::vector<std::optional<std::int64_t>> place;
        for (const Parameter& axis : axes) {
            place.push_back(valueIn(entry, axis));
            std::erase_if(label.parameters, [&](const Constant& constant) { return constant.name == axis.name; });
        }
        const auto [at, isNew] = places.try_emplace({entry.statement, label.getTitle()}, groups.size());
        if (isNew) {
            groups.push_back({&entry, label, {}, results.getPrecision(entry)});
        }
        Group& group = groups[at->second];
        const auto isSet = [](const std::optional<std::int64_t>& value) { return value.has_value(); };
        const bool usesOthers = !isNew && !std::ranges::equal(place, group.entries.begin()->first, {}, isSet, isSet);
        if (usesOthers || group.entries.try_emplace(place, &entry).first->second->figure != entry.figure) {
            throw Error(fmt::format("two different results are both \"{}\"; give each a name or a value of its own",
                                    support::excerpt(Label{label.name, entry.label.parameters}.getTitle(), 80)));
        }
        group.precision = entry.isApproximate() ? Precision::Approximate : group.precision;
    }
    return groups;
}

/// The title of a label, with each parameter put in the place of its `[NAME]` in an output's name, if that has one.
std::string fillIn(Label label, bool isPattern) {
    std::erase_if(label.parameters, [&](const Constant& constant) {
        const std::string blank = '[' + constant.name + ']';
        const bool hasBlank = isPattern && label.name.find(blank) != std::string::npos;
        for (std::size_t at = label.name.find(blank); hasBlank && at != std::string::npos;
             at = label.name.find(blank, at)) {
            label.name.replace(at, blank.size(), std::to_string(constant.value));
        }
        return hasBlank;
    });
    return label.getTitle();
}

void checkPlot(const Results& results, const std::vector<Parameter>& axes, const std::vector<Group>& groups) {
    if (axes.size() == 1 && groups.size() > maxPlotLines) {
        throw LimitError("maxPlotLines", fmt::format("that is {} lines, and only {} can be told apart (maxPlotLines); "
                                                     "plot fewer at a time",
                                                     groups.size(), maxPlotLines));
    }
    if (groups.size() * axes[0].values.size() * (axes.size() > 1 ? axes[1].values.size() : 1) > maxPlotCells) {
        throw LimitError("maxPlotCells", fmt::format("the plot has more than {} cells (maxPlotCells); loop over fewer "
                                                     "different values",
                                                     maxPlotCells));
    }
    for (const Group& group : groups) {
        const auto hasMean = [](const auto& point) {
            return point.second->kind == Kind::Numeric && point.second->figure;
        };
        if (!results.measure->isChance() && group.first->kind == Kind::Categorical &&
            std::ranges::none_of(group.entries, hasMean)) {
            throw Error(fmt::format(
                "the outcomes of \"{}\" are names, which have no mean; plot a chance, such as '={}'",
                support::excerpt(group.label.name, 80), support::excerpt(group.first->names.rbegin()->second)));
        }
    }
}

Dimension dimensionOf(const std::string& name, const std::vector<std::int64_t>& values) {
    Dimension dimension{name};
    for (const std::int64_t value : values) {
        dimension.labels.push_back(std::to_string(value));
    }
    return dimension;
}

} // namespace

Family arrangeFamily(const Results& results) {
    const std::vector<Parameter> axes = chooseAxes(results);
    const std::vector<Group> groups = groupResults(results, axes);
    checkPlot(results, axes, groups);
    Family family;
    family.figure = results.measure->getCaption();
    family.isChance = results.measure->isChance();
    family.parameter = support::printable(axes[0].name);
    family.values.assign(axes[0].values.begin(), axes[0].values.end());
    std::vector<std::int64_t> columns{0};
    if (axes.size() > 1) {
        columns.assign(axes[1].values.begin(), axes[1].values.end());
        family.second = dimensionOf(support::printable(axes[1].name), columns);
    }
    const bool isOneSource = std::ranges::all_of(groups, [&](const Group& group) {
        return group.label.name == groups[0].label.name && group.first->statement == groups[0].first->statement;
    });
    std::map<std::string, std::size_t> uses;
    for (const Group& group : groups) {
        std::string title = fillIn(group.label, results.isProgram());
        const std::size_t use = ++uses[title];
        title += use > 1 ? fmt::format(" ({})", use) : "";
        if (isOneSource) {
            family.heading = groups.size() == 1 ? title : support::printable(group.label.name);
        }
        for (const std::int64_t column : columns) {
            Line line{
                isOneSource && groups.size() > 1 ? listParameters(group.label) : title, title, {}, group.precision};
            std::vector<std::optional<std::int64_t>> place(axes.size(), column);
            if (family.second) {
                Label label = group.label;
                label.parameters.push_back({axes[1].name, column});
                line.fullTitle = fillIn(label, results.isProgram());
            }
            for (const std::int64_t value : family.values) {
                place.front() = value;
                line.figures.push_back(group.figureAt(place));
            }
            family.lines.push_back(std::move(line));
        }
    }
    return family;
}

std::string Family::getCaption() const {
    return figure + ", by " + parameter + (second ? " and " + second->name : "");
}

ValueAxis Family::getAxis() const {
    std::uint64_t stride = 0;
    for (const std::int64_t value : values) {
        stride = std::gcd(stride, stepsBetween(values.front(), value));
    }
    return {values.front(), values.back(), std::max<std::uint64_t>(stride, 1)};
}

Scale Family::getScale(double steps) const {
    std::vector<double> figures;
    for (const Line& line : lines) {
        for (const std::optional<mpq_class>& point : line.figures) {
            if (point) {
                figures.push_back(toDouble(*point));
            }
        }
    }
    double low = figures.empty() ? 0 : std::ranges::min(figures);
    double high = figures.empty() ? 0 : std::ranges::max(figures);
    // The axis takes in 0, unless that would flatten a difference between means that its labels can show.
    const double size = std::max(std::abs(low), std::abs(high));
    if (isChance || high - low > size / 2 || high - low <= size * 1e-4) {
        low = std::min(low, 0.0);
        high = std::max(high, 0.0);
    }
    return size < 1e-290 ? Scale(0, 1, steps, isChance) : Scale(low, high, steps, isChance);
}

std::vector<CrossTable> Family::tabulate() const {
    const std::size_t width = second ? second->labels.size() : lines.size();
    std::vector<CrossTable> tables;
    Shading shading;
    for (std::size_t first = 0; first < lines.size(); first += width) {
        CrossTable table{lines[first].title, dimensionOf(parameter, values), second.value_or(Dimension{"", {}, false})};
        table.cells.resize(values.size());
        for (std::size_t column = first; column < first + width; ++column) {
            const Line& line = lines[column];
            if (!second) {
                table.columns.labels.push_back(line.title);
            }
            for (std::size_t row = 0; row < values.size(); ++row) {
                table.cells[row].push_back({line.figures[row], isChance, second.has_value(), line.precision});
            }
        }
        shading.cover(table.cells);
        tables.push_back(std::move(table));
    }
    for (CrossTable& table : tables) {
        table.shading = shading;
    }
    return tables;
}

} // namespace dice::detail::report
