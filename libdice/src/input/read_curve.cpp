// Reads a curve file in three stages: split the text into cells (sheet.cpp), find the table among them
// (curve_table.cpp), and read its columns as exact numbers. Anything ambiguous is an error that names its row.
#include "input/curve_table.hpp"
#include "input/typed_text.hpp"
#include "support/line_reader.hpp"
#include "support/strings.hpp"

#include <dice/design.hpp>

#include <algorithm>
#include <array>
#include <istream>
#include <map>
#include <numeric>

namespace dice::detail::input {
namespace {

using RationalWeights = std::vector<mpq_class>;

/// The most digits in all weights together, once they are whole numbers. It keeps them within about 100 MB.
constexpr std::size_t maxCurveDigits = 100'000'000;

std::string readCurveText(std::istream& in) {
    std::string bytes;
    std::array<char, 1U << 14U> block{};
    while (in.read(block.data(), block.size()) || in.gcount() > 0) {
        bytes.append(block.data(), static_cast<std::size_t>(in.gcount()));
        if (bytes.size() > maxCurveBytes) {
            throw LimitError("maxCurveBytes", "a curve may have at most " + std::to_string(maxCurveBytes) +
                                                  " bytes (maxCurveBytes); keep only the values and their weights");
        }
    }
    if (in.bad()) {
        throw Error("the curve could not be read to its end");
    }
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
        throw Error("this is a workbook, not text; save the sheet as CSV");
    }
    return support::decodeText(bytes);
}

void checkDigits(std::size_t digitsOfOne, const CurveTable& table) {
    if (digitsOfOne > maxCurveDigits / (table.rows.size() * table.weights.size())) {
        throw LimitError("maxCurveDigits", "the weights need more than " + std::to_string(maxCurveDigits) +
                                               " digits in all (maxCurveDigits); round them");
    }
}

std::string quoteCell(const SheetRow& row, const CurveColumn& column) {
    return "`" + support::excerpt(row.getCell(column.index)) + "`";
}

std::vector<Numeral> readNumerals(const CurveTable& table, const CurveColumn& column, const std::string& kind) {
    std::vector<Numeral> numerals;
    for (const SheetRow& row : table.rows) {
        const auto numeral = readNumeral(row.getCell(column.index));
        if (row.getCell(column.index).empty()) {
            row.refuse("the " + kind + " is missing; fill it in, or take the row out");
        }
        if (!numeral) {
            row.refuse("the " + kind + " " + quoteCell(row, column) +
                       " is not a number; each row of the one table takes one value and its weight");
        }
        checkDigits(static_cast<std::size_t>(std::abs(numeral->exponent)), table);
        numerals.push_back(*numeral);
    }
    return numerals;
}

/// The decimal mark of the first number in a column that shows it unambiguously, or 0.
char findShownMark(const std::vector<Numeral>& numerals) {
    const auto shown =
        std::ranges::find_if(numerals, [](const Numeral& each) { return each.findDecimalMark() != '\0'; });
    return shown == numerals.end() ? '\0' : shown->findDecimalMark();
}

std::vector<std::int64_t> readValues(const CurveTable& table) {
    const std::vector<Numeral> numerals = readNumerals(table, table.values, "value");
    // `3.000` means 3 if the whole column is written that way. Otherwise it means 3000, since values are integers.
    const bool isPadded = std::ranges::all_of(
        numerals, [](const Numeral& each) { return each.digits.ends_with(".000") || each.digits.ends_with(",000"); });
    const char shownMark = findShownMark(numerals);
    std::vector<std::int64_t> values;
    std::map<std::int64_t, std::size_t> rowOfValue;
    for (const SheetRow& row : table.rows) {
        const Numeral& numeral = numerals[values.size()];
        const char usualMark = table.separator == ';' ? ',' : '.';
        const mpq_class value = numeral.evaluate(shownMark == '\0' && isPadded ? usualMark : shownMark);
        if (value.get_den() != 1 || numeral.isPercent) {
            row.refuse("the value " + quoteCell(row, table.values) +
                       " is not a whole number; values come first, then weights");
        }
        if (!value.get_num().fits_slong_p()) {
            row.refuse("the value " + quoteCell(row, table.values) + " is too far from zero for any roll");
        }
        values.push_back(value.get_num().get_si());
        if (const auto [earlier, isNew] = rowOfValue.emplace(values.back(), row.number); !isNew) {
            row.refuse("the value " + quoteCell(row, table.values) + " is in row " + std::to_string(earlier->second) +
                       " too; give each value once");
        }
    }
    return values;
}

bool isZero(const Numeral& numeral) {
    return numeral.digits.find_first_of("123456789") == std::string::npos;
}

/// The decimal mark of a column of weights. Throws if a number such as `1,234` is ambiguous and the choice matters.
char chooseDecimalMark(const std::vector<Numeral>& numerals, const CurveTable& table, const CurveColumn& column) {
    const auto isAmbiguous = [](const Numeral& each) { return each.findAmbiguousMark() != '\0'; };
    const auto ambiguous = std::ranges::find_if(numerals, isAmbiguous);
    if (findShownMark(numerals) != '\0' || ambiguous == numerals.end()) {
        return findShownMark(numerals);
    }
    const char mark = ambiguous->findAmbiguousMark();
    const bool isSameEitherWay =
        std::ranges::all_of(numerals, [&](const Numeral& each) { return isAmbiguous(each) || isZero(each); });
    if (isSameEitherWay || ambiguous->isPercent) {
        return mark;
    }
    const SheetRow& row = table.rows[static_cast<std::size_t>(ambiguous - numerals.begin())];
    row.refuse("the weight " + quoteCell(row, column) +
               " may be a decimal or have a thousands separator; take the separator out, or add a fourth decimal");
}

RationalWeights readWeights(const CurveTable& table, const CurveColumn& column) {
    const std::vector<Numeral> numerals = readNumerals(table, column, "weight");
    const char mark = chooseDecimalMark(numerals, table, column);
    const bool hasPercent = std::ranges::any_of(numerals, &Numeral::isPercent);
    RationalWeights weights;
    for (const SheetRow& row : table.rows) {
        const Numeral& numeral = numerals[weights.size()];
        if (hasPercent && !numeral.isPercent && !isZero(numeral)) {
            row.refuse("the weight " + quoteCell(row, column) + " has no % but others have; write them all one way");
        }
        weights.push_back(numeral.evaluate(mark));
        if (weights.back() < 0) {
            row.refuse("the weight " + quoteCell(row, column) + " is negative; a weight is 0 or more");
        }
    }
    return weights;
}

/// Turns chances of at least, or at most, each value into chances of exactly it.
void takeDifferences(RationalWeights& weights, const std::vector<std::int64_t>& values, const CurveTable& table,
                     bool isAtLeast) {
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(
        order, [&](std::size_t a, std::size_t b) { return isAtLeast ? values[a] > values[b] : values[a] < values[b]; });
    mpq_class before;
    for (const std::size_t index : order) {
        constexpr long noise = 1'000'000'000; // A total kept in floating point may slip back by one part in this many.
        if ((before - weights[index]) * noise > before) {
            table.rows[index].refuse(std::string("under this heading the weights must ") +
                                     (isAtLeast ? "fall" : "rise") +
                                     " with the value; for plain weights, head the column `weight`");
        }
        weights[index] = std::max(weights[index], before) - before;
        before += weights[index];
    }
}

Distribution readColumn(const CurveTable& table, const CurveColumn& column, const std::vector<std::int64_t>& values) {
    RationalWeights weights = readWeights(table, column);
    mpz_class denominator = 1;
    for (const mpq_class& weight : weights) {
        denominator = lcm(denominator, weight.get_den());
        checkDigits(mpz_sizeinbase(denominator.get_mpz_t(), 10), table);
    }
    if (column.role == ColumnRole::AtLeast || column.role == ColumnRole::AtMost) {
        takeDifferences(weights, values, table, column.role == ColumnRole::AtLeast);
    }
    if (std::ranges::count(weights, 0) == std::ssize(weights)) {
        throw Error("every weight is 0; at least one value must be able to come up");
    }
    std::vector<Outcome> outcomes;
    for (const mpq_class& weight : weights) {
        outcomes.push_back({values[outcomes.size()], denominator / weight.get_den() * weight.get_num()});
    }
    return Distribution(outcomes);
}

/// Whether two columns give the same odds within a percentage point, as counts and their rounded percentages do.
bool agreeButForRounding(const Distribution& a, const Distribution& b, const std::vector<std::int64_t>& values) {
    return std::ranges::all_of(values,
                               [&](std::int64_t value) { return abs(a.exactly(value) - b.exactly(value)) * 100 < 1; });
}

std::string describeColumn(const CurveColumn& column) {
    return std::to_string(column.index + 1) +
           (column.heading.empty() ? "" : " (" + support::excerpt(column.heading) + ")");
}

/// AnyDice heads its cumulative exports with `%`, like its plain one. Throws if percentages start or end at 100, but
/// for rounding, and so add up to more.
void refuseUnmarkedCumulative(const CurveTable& table) {
    const CurveColumn& column = table.weights.front();
    const std::string heading = support::lower(column.heading);
    const bool hasSigns = std::ranges::any_of(readNumerals(table, column, "weight"), &Numeral::isPercent);
    const bool isHeadedSo = column.role == ColumnRole::Weight &&
                            (heading.find('%') != std::string::npos || heading.find("percent") != std::string::npos);
    if (column.role == ColumnRole::AtLeast || column.role == ColumnRole::AtMost || !(hasSigns || isHeadedSo)) {
        return;
    }
    RationalWeights weights = readWeights(table, column);
    if (hasSigns) {
        std::ranges::for_each(weights, [](mpq_class& fraction) { fraction *= 100; });
    }
    const auto isWhole = [](const mpq_class& percent) { return abs(percent - 100) * 20 < 1; };
    const double sum = std::transform_reduce(weights.begin(), weights.end(), 0.0, std::plus(),
                                             [](const mpq_class& weight) { return toDouble(weight); });
    if ((isWhole(weights.front()) || isWhole(weights.back())) && sum > 100.1) {
        table.rows[isWhole(weights.front()) ? 0 : weights.size() - 1].refuse(
            "100% for one value looks like a running total; if it is, head the column `at least` or `at most`");
    }
}

} // namespace
} // namespace dice::detail::input

dice::Distribution dice::readCurve(std::istream& in) {
    using namespace detail::input;
    const CurveTable table = findCurveTable(readSheet(readCurveText(in)));
    const std::vector<std::int64_t> values = readValues(table);
    refuseUnmarkedCumulative(table);
    Distribution curve = readColumn(table, table.weights.front(), values);
    for (const CurveColumn& other : std::span(table.weights).subspan(1)) {
        if (!agreeButForRounding(curve, readColumn(table, other, values), values)) {
            table.rows.front().refuse("columns " + describeColumn(table.weights.front()) + " and " +
                                      describeColumn(other) +
                                      " could each be the weights; keep one, and quote any number with a comma in it");
        }
    }
    return curve;
}
