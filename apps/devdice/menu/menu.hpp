// The parts of the menu that `devdice` shows when it is given no command.
#pragma once

#include "support/line_reader.hpp"

#include <dice/range.hpp>
#include <dice/solver.hpp>

#include <cstdint>
#include <istream>
#include <memory>
#include <string>
#include <string_view>

namespace devdice {

/// Thrown by any question when the input has ended.
struct EndOfInput {};

/// The menu's questions. Each repeats until it has a valid answer.
class Conversation : private std::streambuf {
public:
    Conversation();

    /// Any line, trimmed.
    std::string askLine(std::string_view prompt);
    /// Prints a menu and returns the character typed, in lower case, or 0 for a longer line.
    char askChoice(std::string_view menu);
    bool askYesNo(std::string_view prompt);
    std::int64_t askInteger(std::string_view prompt, std::int64_t defaultValue);
    dice::Range askRange();

private:
    /// Gives `answers_` the next line as printable UTF-8. One reader serves all questions, so that the input's encoding
    /// is detected only once.
    int_type underflow() override;

    std::unique_ptr<std::istream> source_;
    support::LineReader reader_;
    std::string line_;
    std::istream answers_;
};

/// Prints an error as a sentence of the dialogue.
void say(const dice::Error& error);

/// What the options menu sets.
struct MenuOptions {
    bool detectsHopeless = false;
    std::int64_t triesPerPause = 10;
    bool listsAll = true;
    dice::SolverOptions solver;
};

/// Asks for ranges and answers them, until the user wants no more.
void runRangeDialogue(Conversation& user, const MenuOptions& options);

} // namespace devdice
