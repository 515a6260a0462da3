// Recursive descent over a roll in a dialect. reader.cpp has what the dialects share: arithmetic, functions, labels and
// the words around a roll. Each dialect's dice, groups and modifiers are in the file with its name.
#pragma once

#include "dialect/fraction.hpp"
#include "dialect/translate.hpp"
#include "notation/scanner.hpp"

namespace dice::detail::dialect {

/// A part of the roll, as native text.
struct Part {
    enum class Shape {
        Value,  ///< any number
        Dice,   ///< a pool of dice, to which native modifiers can be appended
        Totals, ///< a pool of totals, likewise
    };

    Fraction value;
    Shape shape = Shape::Value;
    std::string label{}; ///< kept apart, since it goes after any modifiers
};

/// One term of a sum.
struct Summand {
    Operator op;
    Part part;
    bool hasDice = false; ///< outside any inline roll, which is rolled first and then counts as a number
};

/// `RELATION operand`, which a modifier asks of each die.
struct Test {
    Operator relation;
    Integer operand;

    [[nodiscard]] std::string text() const;
};

class Reader {
public:
    /// `options` must outlive the reader.
    Reader(std::string_view text, const ParseOptions& options);

    Translation read();

private:
    // reader.cpp
    [[nodiscard]] bool is(Dialect dialect) const { return options_.dialect == dialect; }
    [[nodiscard]] std::string dialectName() const;
    void skipCommand();
    /// Moves to an inline roll that has words before it, if the text is such, and returns those words.
    std::string skipToInlineRoll();
    void readNote(Translation& translation, bool isAfterInlineRoll);
    /// An expression one level of nesting deeper.
    Part inner();
    Part expression();
    std::vector<Summand> summands();
    Part sumOf(std::vector<Summand> terms);
    Part product();
    Part signedPart();
    Part power();
    Part labelled();
    Part primary();
    std::optional<Part> number();
    /// What may count dice in Roll20 and Foundry, besides a number: brackets, an attribute, an inline roll or a call.
    std::optional<Part> computedNumber(std::size_t start);
    Part call(std::size_t start, std::string_view function);
    Part inlineRoll();
    /// `@{name}` in Roll20 and `@name` in Foundry.
    Part attribute();
    /// A count, a size or a number to compare with: digits, an attribute, brackets or an inline roll.
    std::optional<Integer> operand();
    /// The value, with its label attached. Throws LimitError if its text has grown too long.
    [[nodiscard]] Fraction valueOf(Part part) const;
    /// Fails at `start` unless the value is sure to be whole.
    Integer wholeOf(Part part, std::size_t start, const std::string& what);
    /// `{a, b}`.
    Part poolOf(std::vector<Part> members);
    /// Reads expressions with commas between them.
    std::vector<Part> list();
    void expect(std::string_view symbol);
    /// After a part's modifiers: fails if more letters are attached, and lists the modifiers that there are.
    void refuseOtherModifiers(const std::string& known);
    /// Reads `k`, `kh`, `kl`, `d`, `dh` or `dl` with its count, as Roll20 and Foundry write them.
    std::optional<std::string> selection();

    // roll20.cpp
    struct Roll20Modifiers;
    void refuseRoll20Extras();
    std::optional<Test> comparePoint();
    bool roll20Redraw(Roll20Modifiers& modifiers, std::int64_t lowestFace);
    bool roll20Mark(Roll20Modifiers& modifiers);
    Roll20Modifiers roll20Modifiers(std::optional<std::int64_t> lowestFace);
    Part roll20Dice(std::size_t start, const Integer& count);
    Part roll20Group(std::size_t start);
    /// Applies keeps, drops and a count of successes to the dice of a sum, one by one.
    Part roll20SubRoll(std::size_t start, std::vector<Summand> terms, const Roll20Modifiers& modifiers);
    Part roll20Expression();

    // foundry.cpp
    struct FoundryScore;
    std::optional<Test> foundryTest();
    std::string foundryRedraw(bool explodes, bool again, const Test& usual, bool isFirst);
    void foundryFailures(FoundryScore& score, std::size_t start, bool subtractsFace);
    bool foundryScoring(FoundryScore& score, const Test& highestFace);
    void foundryModifiers(Integer& pool, FoundryScore& score, const Test& highestFace);
    void checkLateRedraw(const FoundryScore& score, std::size_t start);
    /// The value of a pool of dice such as `die`.
    Integer foundryScored(Integer pool, const std::string& die, FoundryScore score);
    Part foundryDice(std::size_t start, const Integer& count);
    Part foundryPool();

    // avrae.cpp
    Part avraeExpression();
    Part avraeDice(const Integer& count);
    Part avraeSet();
    void avraeOperations(Part& part, bool areForDice);

    notation::Scanner in_;
    std::string_view text_;
    const ParseOptions& options_;
    Algebra algebra_;
    std::vector<std::string> hints_;
    std::size_t diceTerms_ = 0; ///< read so far, outside inline rolls
};

} // namespace dice::detail::dialect
