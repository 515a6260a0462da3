#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace zuul {

/// The base of every exception that libzuul throws. The message says what is wrong, where, and how to fix it.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One thing that is wrong with a world.
struct Problem {
    int line = 0;        ///< In the world's text, from 1; 0 if it has no line.
    std::string message; ///< What is wrong and how to fix it.
};

/// A world has mistakes. `what()` gives them all, each on a line as `file:line: message`.
class WorldError : public Error {
public:
    /// `source` names the file.
    WorldError(const std::string& source, const std::vector<Problem>& problems);

    /// The mistakes, in the order of their lines.
    [[nodiscard]] const std::vector<Problem>& getProblems() const noexcept { return problems_; }

private:
    std::vector<Problem> problems_;
};

/// A stated limit was reached. The message gives its value and the way round it.
class LimitError : public Error {
public:
    /// `limit` is the limit's name in the manual, such as `maxWorldBytes`.
    LimitError(std::string limit, const std::string& message) : Error(message), limit_(std::move(limit)) {}

    /// The limit's name in the manual.
    [[nodiscard]] const std::string& getLimit() const noexcept { return limit_; }

private:
    std::string limit_;
};

/// A saved game could not be written or restored. The game in progress and any older save are untouched.
class SaveError : public Error {
public:
    using Error::Error;
};

} // namespace zuul
