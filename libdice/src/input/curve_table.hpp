#pragma once

#include "input/sheet.hpp"

#include <cstddef>
#include <string>
#include <vector>

namespace dice::detail::input {

/// The most text in a curve file, which is room for a hundred thousand rows.
inline constexpr std::size_t maxCurveBytes = std::size_t{4} << 20U;

/// What a column holds, going by its heading.
enum class ColumnRole { Unknown, Value, Weight, AtLeast, AtMost, Index };

struct CurveColumn {
    std::size_t index = 0;
    std::string heading;
    ColumnRole role = ColumnRole::Unknown;
};

/// The part of a sheet that is the curve.
struct CurveTable {
    char separator = ',';
    std::vector<SheetRow> rows; ///< Never empty.
    CurveColumn values;
    std::vector<CurveColumn> weights; ///< Every column that may hold the weights. Never empty.
};

/// Finds the table in a sheet, leaving out titles, headings, comments, totals and closing notes. A row that may be
/// mistyped data is kept, so that it causes an error later instead of vanishing. Throws Error if there is no table, or
/// more than one.
[[nodiscard]] CurveTable findCurveTable(Sheet sheet);

} // namespace dice::detail::input
