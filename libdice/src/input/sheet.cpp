// Splits CSV and similar text into rows and cells.
#include "input/curve_table.hpp"

#include "input/typed_text.hpp"

#include <dice/error.hpp>

#include <algorithm>
#include <optional>
#include <utility>

namespace dice::detail::input {
namespace {

/// Takes a quoted cell from the start of `text`, without its quotes. Nothing if it is never closed.
std::optional<std::string> takeQuoted(std::string_view& text) {
    std::string cell;
    do {
        const std::size_t close = text.find('"', 1);
        if (close == std::string_view::npos) {
            return std::nullopt;
        }
        cell += text.substr(1, close);
        text.remove_prefix(close + 1);
    } while (text.starts_with('"'));
    cell.pop_back();
    return cell;
}

/// Takes one cell, and leaves `text` at the separator or the line end after it.
std::string takeCell(std::string_view& text, char separator, const SheetRow& row) {
    text.remove_prefix(text.find_first_not_of(' '));
    const std::optional<std::string> quoted = text.starts_with('"') ? takeQuoted(text) : "";
    if (!quoted) {
        row.refuse("a quote is never closed; close it or take it out");
    }
    const std::string_view rest = text.substr(0, text.find_first_of(std::string{separator, '\n'}));
    text.remove_prefix(rest.size());
    return normalizeTyped(*quoted + std::string(rest));
}

SheetRow takeRow(std::string_view& text, char separator, std::size_t number) {
    SheetRow row{.number = number};
    std::size_t emptyCells = 0;
    for (bool isEnd = false; !isEnd; text.remove_prefix(1)) {
        std::string cell = takeCell(text, separator, row);
        isEnd = text.front() == '\n';
        if (cell.empty()) {
            ++emptyCells;
            continue;
        }
        row.numerals += readNumeral(cell) ? 1U : 0U;
        row.cells.resize(row.cells.size() + std::exchange(emptyCells, 0));
        row.cells.push_back(std::move(cell));
    }
    return row;
}

/// Enough of a file to show its separator, in whole lines.
std::string_view sampleOf(std::string_view text) {
    constexpr std::size_t sampleBytes = 1U << 16U;
    return text.size() <= sampleBytes ? text : text.substr(0, text.find('\n', sampleBytes) + 1);
}

std::vector<SheetRow> splitRows(std::string_view text, char separator) {
    std::vector<SheetRow> rows;
    for (std::size_t number = 1; !text.empty(); ++number) {
        if (SheetRow row = takeRow(text, separator, number); !row.cells.empty()) {
            rows.push_back(std::move(row));
        }
    }
    return rows;
}

char findSeparator(std::string_view text) {
    // The sample may end inside a quoted cell, so drop the quotes. That does not change which cells are numbers.
    std::string sample(sampleOf(text));
    std::erase(sample, '"');
    const auto countData = [&](char separator) {
        return std::ranges::count_if(splitRows(sample, separator), &SheetRow::isData);
    };
    return std::ranges::max({'\t', ';', ',', '|', ' '}, {}, countData);
}

} // namespace

void SheetRow::refuse(const std::string& reason) const {
    throw Error("row " + std::to_string(number) + ": " + reason);
}

Sheet readSheet(std::string_view text) {
    const char separator = findSeparator(text);
    return {separator, splitRows(text, separator)};
}

} // namespace dice::detail::input
