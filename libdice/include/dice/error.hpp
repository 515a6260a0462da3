#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace dice {

/// The base of everything that libdice throws. `what()` says what is wrong and how to fix it.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Text that is not a roll. `what()` is three lines: the reason, the text, and a caret under the place.
class ParseError : public Error {
public:
    /// `offset` is the byte of `text` at which the mistake starts.
    ParseError(std::string reason, std::string text, std::size_t offset);

    /// What is wrong and how to fix it, on one line.
    [[nodiscard]] const std::string& getReason() const noexcept { return reason_; }
    /// The text as it was given.
    [[nodiscard]] const std::string& getText() const noexcept { return text_; }
    /// Where the mistake starts, in characters, counting from 1.
    [[nodiscard]] std::size_t getColumn() const noexcept { return column_; }

private:
    std::string reason_;
    std::string text_;
    std::size_t column_;
};

/// A valid request that exceeds one of the library's limits. `what()` suggests a way round it.
class LimitError : public Error {
public:
    /// `limit` is the limit's name in the manual, such as `maxDice`.
    LimitError(std::string limit, const std::string& message);

    /// The limit's name in the manual.
    [[nodiscard]] const std::string& getLimit() const noexcept { return limit_; }

private:
    std::string limit_;
};

/// The caller's `Progress` function asked to stop.
class Cancelled : public Error {
public:
    Cancelled() : Error("cancelled") {}
};

} // namespace dice
