// A family is a set of results that differ in their parameters: the names of `--for`, or the loops of a program. A plot
// shows one figure of each, against one parameter as lines, or against two as heat maps.
#pragma once

#include "report/axes.hpp"
#include "report/cross_table.hpp"
#include "report/results.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dice::detail::report {

/// The figures of one roll or `output` statement, with all parameters but one held fixed.
struct Line {
    std::string title;     ///< Without what the family's heading says. In a heat map, that of the whole map.
    std::string fullTitle; ///< With the values of the parameters that are held fixed.
    std::vector<std::optional<mpq_class>> figures; ///< For each of the family's values.
    Precision precision = Precision::Rounded;
};

struct Family {
    std::string heading; ///< What all lines have in common, if anything.
    std::string figure;  ///< As `Mean`.
    bool isChance = true;
    std::string parameter;
    std::vector<std::int64_t> values; ///< Of the parameter, ascending.
    /// Set for heat maps. Each takes as many lines in turn as there are labels, and has them for its columns.
    std::optional<Dimension> second;
    std::vector<Line> lines;

    /// As `Mean, by n and t`.
    [[nodiscard]] std::string getCaption() const;
    [[nodiscard]] ValueAxis getAxis() const;
    /// An axis of about so many steps for the figures.
    [[nodiscard]] Scale getScale(double steps) const;
    /// The table of each heat map, with its title as the caption and one shading for all; or the one table of all
    /// lines.
    [[nodiscard]] std::vector<CrossTable> tabulate() const;
};

/// Needs results with a measure, and at least one entry. Throws Error if they make no family, and LimitError.
Family arrangeFamily(const Results& results);

/// Writes a line chart and its table, or heat maps. If the table is left out for its length, `advice` says what to do.
void writeFamily(TextWriter& out, const Family& family, std::string_view advice);

void drawFamily(Canvas& canvas, const Family& family);

} // namespace dice::detail::report
