// Recognises rolls among the words into which the shell split a command line.
#include "common/command_line.hpp"

#include "support/strings.hpp"

#include <dice/expression.hpp>

#include <algorithm>
#include <array>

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

} // namespace

bool isNegativeValue(std::string_view word) {
    if (word.size() < 2 || word[0] != '-') {
        return false;
    }
    // No flag starts with a digit, a sign or a `d`. A typing mistake in such a word is then reported as a bad roll.
    if (word[1] != '-' && (!support::isLetter(word[1]) || support::lower(word[1]) == 'd')) {
        return true;
    }
    if (word.find('(') == std::string_view::npos) {
        return false;
    }
    try {
        static_cast<void>(dice::parse(word)); // `-floor(d6/2)` is a roll, not `-f loor(d6/2)`.
        return true;
    } catch (const dice::Error&) {
        return false;
    }
}

std::vector<std::string> joinRolls(const std::vector<std::string>& words) {
    std::vector<std::string> rolls;
    bool open = false;
    for (const std::string& word : words) {
        if (!rolls.empty() && (open || isLoneOperator(word) || word.starts_with('+'))) {
            rolls.back() += " " + word;
        } else {
            rolls.push_back(word);
        }
        open = wantsMore(word);
    }
    return rolls;
}

} // namespace app
