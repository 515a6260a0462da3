// From the text of a curve file to its table: sheet.cpp splits the cells, and curve_table.cpp finds the table.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace dice::detail::input {

struct SheetRow {
    std::size_t number = 0;         ///< The row number that a spreadsheet shows, from 1.
    std::vector<std::string> cells; ///< Trimmed and unquoted, without empty cells at the end.
    std::size_t numerals = 0;       ///< How many cells are numbers.

    [[nodiscard]] std::string_view getCell(std::size_t column) const {
        return column < cells.size() ? std::string_view(cells[column]) : "";
    }
    /// Whether it could hold a value and a weight.
    [[nodiscard]] bool isData() const { return numerals >= 2; }
    /// Throws an Error that names the row.
    [[noreturn]] void refuse(const std::string& reason) const;
};

struct Sheet {
    char separator = ',';
    std::vector<SheetRow> rows; ///< Empty rows are left out.
};

/// Splits text into rows and cells, at whichever of tab, semicolon, comma, bar and space gives the most rows of data.
/// Each line must end with LF. Throws Error for a quote that is never closed.
[[nodiscard]] Sheet readSheet(std::string_view text);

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
