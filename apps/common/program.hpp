// A program's exit codes, the one place that turns exceptions into them, and its messages on stderr.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace app {

enum class Exit {
    Done = 0,
    No = 1,       ///< the answer is no
    BadInput = 2, ///< bad usage or input, or a file that cannot be read or written
    Limit = 3,    ///< a stated limit prevented an answer
};

/// Ends the program with a message on stderr.
class Failure : public std::runtime_error {
public:
    explicit Failure(const std::string& message, Exit code = Exit::BadInput) : runtime_error(message), code_(code) {}
    [[nodiscard]] Exit code() const { return code_; }

private:
    Exit code_;
};

/// Ends the program quietly: help was shown, or whoever read stdout has gone. It is no std::exception, so that
/// handlers for errors let it pass.
struct QuietEnd {};

/// Runs `body`, flushes stdout, and returns the code for `main`. dice::LimitError and a lack of memory give
/// Exit::Limit; any other exception gives Exit::BadInput.
int runProgram(const char* name, const std::function<Exit()>& body);

/// Writes `NAME: message` to stderr, after what is waiting for stdout.
void printError(std::string_view message);

/// Writes `hint: message` to stderr, after what is waiting for stdout.
void printHint(std::string_view message);

/// Turns on `--verbose`.
void enableLog();

/// Writes the time and a message to stderr under `--verbose`.
void log(std::string_view message);

} // namespace app
