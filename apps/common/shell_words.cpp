// Recognises rolls among the words into which the shell split a command line.
#include "common/command_line.hpp"

#include "common/program.hpp"
#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <dice/expression.hpp>

#include <algorithm>
#include <array>
#include <filesystem>

namespace app {

namespace {

using namespace std::string_view_literals;

bool isLoneOperator(std::string_view word) {
    constexpr std::array operators{"+"sv,  "-"sv,  "*"sv, "/"sv,  "%"sv, "x"sv,  "×"sv, "÷"sv, "−"sv,   "–"sv, "="sv,
                                   "=="sv, "!="sv, "<"sv, "<="sv, ">"sv, ">="sv, "≥"sv, "≤"sv, "and"sv, "or"sv};
    return std::ranges::find(operators, support::lower(word)) != operators.end();
}

/// Whether a word cannot be the end of a roll.
bool wantsMore(std::string_view word) {
    const std::string lowered = support::lower(word);
    const bool dangling = word.find('#') == std::string_view::npos && (word.ends_with('+') || word.ends_with('-'));
    return isLoneOperator(word) || dangling || lowered == "/r" || lowered == "/roll";
}

bool isRoll(std::string_view text) {
    try {
        static_cast<void>(dice::parse(text));
        return true;
    } catch (const dice::Error&) {
        return false;
    }
}

bool isCount(std::string_view word) {
    return !word.empty() && std::ranges::all_of(word, support::isDigit);
}

/// What follows a leading minus or dash, or nothing if there is none.
std::string_view afterMinus(std::string_view word) {
    for (const std::string_view minus : {"-"sv, "−"sv, "–"sv}) {
        if (word.starts_with(minus)) {
            return word.substr(minus.size());
        }
    }
    return {};
}

/// True for `-1` and `-1+d4`, but not for `-1d4`.
bool startsWithNegativeNumber(std::string_view word) {
    const std::string_view rest = afterMinus(word);
    const auto end = std::ranges::find_if_not(rest, support::isDigit);
    return end != rest.begin() && (end == rest.end() || support::lower(*end) != 'd');
}

bool isDiceWithoutCount(std::string_view word) {
    return word.size() > 1 && support::lower(word[0]) == 'd' &&
           (support::isDigit(word[1]) || "%{(fF"sv.find(word[1]) != std::string_view::npos);
}

/// Whether a word is no roll, but may follow one: a modifier, a test, a label or a note.
bool isSuffix(std::string_view word) {
    return !word.empty() && (support::isLetter(word[0]) || "#[<>=*"sv.find(word[0]) != std::string_view::npos) &&
           !isDiceWithoutCount(word) && !word.starts_with("[[") && word.find_first_of("( ") == std::string_view::npos &&
           !isRoll(word);
}

/// Prints a hint if two neighbouring rolls may have been meant as one.
void hintAtNeighbours(const std::string& first, const std::string& second, LoneNumber loneNumber) {
    const auto hint = [&](const std::string& advice, const std::string& roll) {
        if (isRoll(first) && isRoll(second) && isRoll(roll) && first.find('#') == std::string::npos) {
            printHint(support::printable(first + " and " + second + " are two rolls; " + advice + " " + roll));
        }
    };
    const bool compares = loneNumber == LoneNumber::StandsAlone;
    if (compares && isSuffix(second) && second.size() > 2 && isRoll(first + " " + second)) {
        printHint(support::printable("each word is a roll here; for one, write " + first + second));
    } else if (!afterMinus(second).empty()) {
        hint("to subtract, write", first + second);
    } else if (isCount(first) && isDiceWithoutCount(second)) {
        hint("for one, write", first + second);
    } else if (isCount(first) && !isCount(second) && !compares) {
        hint("to roll " + first + " times, use -n " + first + " with", second);
    } else if (isCount(second) && !isCount(first)) {
        hint(compares ? "to add instead of comparing, write" : "to repeat, use -n " + second + ", and to add, write",
             first + "+" + second);
    } else if (support::lower(second) == "d1" && !first.empty() && support::isDigit(first[0]) &&
               !first.starts_with("1d")) {
        hint("to drop the lowest die, write", first + "dl1");
    }
}

} // namespace

bool isNegativeValue(std::string_view word) {
    if (word.size() < 2 || word[0] != '-') {
        return false;
    }
    // No flag starts with a digit, a sign or a `d`. A typing mistake in such a word is then reported as a bad roll.
    if (word[1] != '-' && (!support::isLetter(word[1]) || support::lower(word[1]) == 'd')) {
        return true;
    }
    return word.find('(') != std::string_view::npos && isRoll(word); // `-floor(d6/2)` is not `-f loor(d6/2)`.
}

std::vector<std::string> joinRolls(const std::vector<std::string>& words, LoneNumber loneNumber) {
    const bool joins = loneNumber == LoneNumber::Joins;
    std::vector<std::string> rolls;
    bool open = false;
    bool inNote = false; // after a word that starts with #
    for (const std::string& word : words) {
        const bool suffix = joins && !rolls.empty() && isSuffix(word);
        const bool number = joins && !rolls.empty() &&
                            (startsWithNegativeNumber(word) || (isCount(rolls.back()) && isDiceWithoutCount(word)));
        inNote = suffix && (inNote || word.starts_with('#'));
        if (!rolls.empty() && (open || suffix || number || isLoneOperator(word) || word.starts_with('+'))) {
            // A comment runs to the end of its line, and would swallow the word.
            rolls.back() += (!inNote && rolls.back().find('#') != std::string::npos ? "\n" : " ") + word;
        } else {
            rolls.push_back(word);
        }
        open = !inNote && wantsMore(word);
    }
    if (std::error_code ignored; rolls.size() == 1 && rolls[0].find('.') != std::string::npos &&
                                 std::filesystem::is_regular_file(rolls[0], ignored)) {
        printHint(std::string(joins ? "to roll the lines of a file, use -f " : "for a program, use devdice run ") +
                  support::printable(rolls[0]));
    }
    for (std::size_t i = 1; i < rolls.size(); ++i) {
        hintAtNeighbours(rolls[i - 1], rolls[i], loneNumber);
    }
    return rolls;
}

} // namespace app
