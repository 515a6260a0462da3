// Heuristics that find the table of values and weights among the titles, notes and other columns of a spreadsheet.
#include "input/curve_table.hpp"

#include "input/typed_text.hpp"
#include "support/strings.hpp"

#include <dice/distribution.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>

namespace dice::detail::input {
namespace {

using Rows = std::span<const SheetRow>;

struct HeadingWord {
    std::string_view word;
    ColumnRole role;
};

/// The first of these words that a heading contains gives the column its role. `devdice stats` puts those in brackets
/// after a title, which may have any of the others.
constexpr auto headingWords = std::to_array<HeadingWord>({
    {"(at least)", ColumnRole::AtLeast}, {"(at most)", ColumnRole::AtMost},  {"at least", ColumnRole::AtLeast},
    {"at most", ColumnRole::AtMost},     {"cumulative", ColumnRole::AtMost}, {"cdf", ColumnRole::AtMost},
    {"weight", ColumnRole::Weight},      {"count", ColumnRole::Weight},      {"prob", ColumnRole::Weight},
    {"percent", ColumnRole::Weight},     {"chance", ColumnRole::Weight},     {"freq", ColumnRole::Weight},
    {"odds", ColumnRole::Weight},        {"ways", ColumnRole::Weight},       {"share", ColumnRole::Weight},
    {"times", ColumnRole::Weight},       {"%", ColumnRole::Weight},          {"value", ColumnRole::Value},
    {"result", ColumnRole::Value},       {"outcome", ColumnRole::Value},     {"total", ColumnRole::Value},
    {"sum", ColumnRole::Value},          {"damage", ColumnRole::Value},      {"score", ColumnRole::Value},
    {"index", ColumnRole::Index},
});

/// A heading in lower case, with a space between the words of `RollCount` or `at_least`.
std::string spellOut(std::string_view heading) {
    std::string text;
    for (const char character : heading) {
        if (character >= 'A' && character <= 'Z' && !text.empty() && text.back() >= 'a' && text.back() <= 'z') {
            text += ' ';
        }
        text += character == '_' || character == '-' ? ' ' : character;
    }
    return support::lower(text);
}

/// Whether the text has the word or a form of it: `counts` has `count`, but `encounter` and `country` do not.
bool hasWord(std::string_view text, std::string_view word) {
    static constexpr auto endings =
        std::to_array<std::string_view>({"", "s", "ed", "ing", "age", "ages", "ability", "abilities", "uency",
                                         "uencies", "uenz", "abilit", "abilidad"});
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const std::string_view rest = text.substr(at + word.size());
        const bool startsWord = at == 0 || letters.find(text[at - 1]) == std::string_view::npos;
        if (word == "%" ||
            (startsWord && std::ranges::count(endings, rest.substr(0, rest.find_first_not_of(letters))) > 0)) {
            return true;
        }
    }
    return false;
}

ColumnRole roleOf(std::string_view heading) {
    if (heading == ">=" || heading == "≥" || heading == "<=" || heading == "≤") {
        return heading == ">=" || heading == "≥" ? ColumnRole::AtLeast : ColumnRole::AtMost;
    }
    const std::string text = readNumeral(heading) ? "" : spellOut(heading);
    const auto found =
        std::ranges::find_if(headingWords, [&](const HeadingWord& each) { return hasWord(text, each.word); });
    return found == headingWords.end() ? ColumnRole::Unknown : found->role;
}

bool isAnyDiceHeader(const SheetRow& row) {
    return row.getCell(0) == "#" && row.getCell(1) == "%";
}

bool isComment(const SheetRow& row) {
    const std::string_view first = row.getCell(0);
    const auto isRule = [](const std::string& cell) { return cell.find_first_not_of("-=:_ ") == std::string::npos; };
    return first.starts_with("# ") || first.starts_with("//") ||
           (first == "#" && row.cells.size() > 2 && row.numerals > 0) || std::ranges::all_of(row.cells, isRule);
}

/// AnyDice starts each output with a row of its name and figures, which would pass for data.
void dropAnyDiceTitle(std::vector<SheetRow>& rows) {
    const auto header = std::ranges::find_if(rows, isAnyDiceHeader);
    if (header == rows.end()) {
        return;
    }
    if (const auto second = std::find_if(header + 1, rows.end(), isAnyDiceHeader); second != rows.end()) {
        second->refuse("a second table starts here; keep the one that is wanted");
    }
    rows.erase(rows.begin(), header);
}

/// The columns that hold numbers in most rows of data.
std::vector<CurveColumn> findNumberColumns(Rows rows) {
    std::vector<std::size_t> counts;
    for (const SheetRow& row : rows) {
        counts.resize(std::max(counts.size(), row.cells.size()));
        for (std::size_t index = 0; index < row.cells.size() && row.isData(); ++index) {
            counts[index] += readNumeral(row.cells[index]) ? 1U : 0U;
        }
    }
    std::vector<std::size_t> ranked = counts;
    std::ranges::sort(ranked, std::greater());
    std::vector<CurveColumn> columns;
    for (std::size_t index = 0; index < counts.size(); ++index) {
        if (2 * counts[index] > ranked[1]) {
            columns.push_back({.index = index});
        }
    }
    return columns;
}

bool hasNumberIn(const SheetRow& row, const std::vector<CurveColumn>& columns) {
    return std::ranges::any_of(
        columns, [&](const CurveColumn& column) { return readNumeral(row.getCell(column.index)).has_value(); });
}

/// A row such as `Total,100` or `,100` under the table.
bool isFooter(const SheetRow& row, const CurveTable& table) {
    static constexpr std::array words{"total", "sum", "mean", "average", "gesamt", "somme"};
    const auto isFooterWord = [](const std::string& cell) {
        const std::string text = support::lower(cell);
        return std::ranges::any_of(words, [&](const char* word) { return text.find(word) != std::string::npos; });
    };
    if (readNumeral(row.getCell(table.values.index))) {
        return false;
    }
    return !hasNumberIn(row, table.weights) || row.getCell(table.values.index).empty() ||
           std::ranges::any_of(row.cells, isFooterWord);
}

/// Gives the columns their headings and roles, and returns the header row, if any. Of the two rows above the table, the
/// header is the lower one if it has a known word, and otherwise the upper. A row with no second heading is a title.
const SheetRow* nameColumns(std::vector<CurveColumn>& columns, Rows above) {
    constexpr std::size_t mostHeaderRows = 2;
    const SheetRow* header = nullptr;
    for (const SheetRow& row : above.last(std::min(above.size(), mostHeaderRows))) {
        const bool spansColumns = !row.getCell(columns[1].index).empty();
        const bool hasKnownWord =
            std::ranges::any_of(row.cells, [](const std::string& cell) { return roleOf(cell) != ColumnRole::Unknown; });
        header = spansColumns && (header == nullptr || hasKnownWord) ? &row : header;
    }
    for (CurveColumn& column : columns) {
        column.heading = header == nullptr ? "" : header->getCell(column.index);
        column.role = roleOf(column.heading);
    }
    return header;
}

/// Whether a column's numbers add up to 1, as each roll's do in the output of `devdice stats`.
bool holdsChances(Rows rows, const CurveColumn& column) {
    constexpr int slightestExponent = 20;
    double sum = 0;
    for (const SheetRow& row : rows) {
        const auto numeral = readNumeral(row.getCell(column.index));
        sum += numeral && std::abs(numeral->exponent) < slightestExponent ? toDouble(numeral->evaluate('.')) : 0;
    }
    return std::abs(sum - 1) < 1e-6;
}

/// Whether a column's numbers go up by one from row to row, as values mostly do and weights seldom.
bool countsUp(Rows rows, const CurveColumn& column) {
    std::optional<mpq_class> last;
    for (const SheetRow& row : rows) {
        if (const auto numeral = readNumeral(row.getCell(column.index)); numeral && row.isData()) {
            if (numeral->exponent != 0 || (last && numeral->evaluate('.') != *last + 1)) {
                return false;
            }
            last = numeral->evaluate('.');
        }
    }
    return true;
}

/// Decides which column holds the values, and which may hold the weights.
void assignColumns(CurveTable& table, std::vector<CurveColumn> columns, Rows rows) {
    const auto has = [&](ColumnRole role) { return std::ranges::count(columns, role, &CurveColumn::role) > 0; };
    if (columns.size() > 2 && columns[0].role == ColumnRole::Index) {
        columns.erase(columns.begin());
    }
    const ColumnRole valueRole = has(ColumnRole::Value) ? ColumnRole::Value : ColumnRole::Unknown;
    // Under headings such as `roll,total` the values come first, although `total` would usually name them.
    const bool isPlainPair =
        columns.size() == 2 && columns[0].role == ColumnRole::Unknown && support::lower(columns[1].heading) != "value";
    // So they do under `Monster count,Rolls`, if the numbers bear that out.
    const bool countsThings = hasWord(spellOut(columns[0].heading), "count") && valueRole == ColumnRole::Unknown &&
                              countsUp(rows, columns[0]) && !countsUp(rows, columns[1]);
    const auto values = has(valueRole) && !isPlainPair && !countsThings
                            ? std::ranges::find(columns, valueRole, &CurveColumn::role)
                            : columns.begin();
    table.values = *values;
    columns.erase(values);
    // Running totals add up to more than 1. Over chances that do not, `at least one` is only a title.
    for (CurveColumn& column : columns) {
        const bool isCumulative = column.role == ColumnRole::AtLeast || column.role == ColumnRole::AtMost;
        if (isCumulative && holdsChances(rows, column)) {
            column.role = ColumnRole::Unknown;
        }
    }
    // If a heading names the weights, ignore the other columns, unless they hold chances too.
    if (has(ColumnRole::Weight)) {
        std::erase_if(columns, [&](const CurveColumn& column) {
            return column.role != ColumnRole::Weight && !holdsChances(rows, column);
        });
    }
    table.weights = std::move(columns);
}

/// Whether a row just above the table is mistyped data, such as `1-2,30`, `3,lots` or `miss,40%`, and not a note such
/// as `Rolls,1000` or a header such as `value,7`.
bool isMistypedData(const SheetRow& row, const std::vector<CurveColumn>& columns) {
    const std::string_view first = row.getCell(columns.front().index);
    return hasNumberIn(row, columns) && (first.empty() || std::ranges::any_of(first, support::isDigit) ||
                                         row.getCell(columns[1].index).ends_with('%'));
}

/// Throws for sheets that would be read as some other curve.
void refuseOtherLayouts(const CurveTable& table, const std::vector<CurveColumn>& columns, const SheetRow* header) {
    const auto hasHeading = [&](const char* heading) {
        return std::ranges::count(columns, heading, &CurveColumn::heading) > 0;
    };
    if (header != nullptr && hasHeading("min") && hasHeading("max") && hasHeading("mean")) {
        header->refuse("this is a summary, with no chance for each value; export it without --summary");
    }
    const auto numberIn = [&](const CurveColumn& column) {
        return support::parseNumber<std::int32_t>(table.rows.front().getCell(column.index));
    };
    const auto breaksRun = [&](const CurveColumn& left, const CurveColumn& right) {
        const auto [number, next] = std::pair(numberIn(left), numberIn(right));
        return !number || !next || *next != std::int64_t{*number} + 1;
    };
    if (header == nullptr && table.rows.size() == 2 && columns.size() > 2 &&
        std::ranges::adjacent_find(columns, breaksRun) == columns.end()) {
        table.rows.front().refuse("the table runs across; put each value and its weight in a row of their own");
    }
}

/// With commas between cells, an unquoted `16,7` becomes two cells. Throws rather than ignore the second.
void refuseSplitNumbers(const CurveTable& table, std::size_t lastColumn, const SheetRow* header) {
    for (const SheetRow& row : table.rows) {
        const std::size_t spare = header == nullptr ? lastColumn + 1 : header->cells.size();
        if (table.separator == ',' && spare > 0 && readNumeral(row.getCell(spare)) &&
            readNumeral(row.getCell(spare - 1))) {
            row.refuse(
                "there are more numbers than columns; quote a number that has a comma in it, or save with semicolons");
        }
    }
}

} // namespace

CurveTable findCurveTable(Sheet sheet) {
    std::vector<SheetRow>& rows = sheet.rows;
    std::erase_if(rows, isComment);
    dropAnyDiceTitle(rows);
    auto first = std::ranges::find_if(rows, &SheetRow::isData);
    if (first == rows.end()) {
        throw Error("no row has both a value and a weight; write one of each a row, as in `7,16.7%`");
    }
    std::vector<CurveColumn> columns = findNumberColumns(rows);
    while (first != rows.begin() && isMistypedData(first[-1], columns)) {
        --first;
    }
    // Under a header, rows such as `miss,4` are mistyped data too.
    auto top = first;
    while (top != rows.begin() && hasNumberIn(top[-1], columns)) {
        --top;
    }
    if (top != rows.begin() && roleOf(top[-1].getCell(columns[1].index)) != ColumnRole::Unknown) {
        first = top;
    }
    const SheetRow* header = nameColumns(columns, Rows(rows.begin(), first));
    const bool hasWordForValue = first != rows.begin() && header != &first[-1] && hasNumberIn(first[-1], columns);
    if (header != nullptr && hasWordForValue) {
        --first;
    }

    CurveTable table{.separator = sheet.separator};
    assignColumns(table, columns, Rows(first, rows.end()));
    auto end = rows.end();
    while (end != first + 1 && isFooter(end[-1], table)) {
        --end;
    }
    table.rows.assign(std::make_move_iterator(first), std::make_move_iterator(end));
    refuseOtherLayouts(table, columns, header);
    refuseSplitNumbers(table, columns.back().index, header);
    return table;
}

} // namespace dice::detail::input
