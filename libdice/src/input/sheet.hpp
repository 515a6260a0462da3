// Splits CSV and similar text into rows and cells.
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

} // namespace dice::detail::input
