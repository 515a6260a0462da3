#include "input/typed_text.hpp"
#include "support/line_reader.hpp"
#include "support/strings.hpp"

#include <dice/input.hpp>

#include <ostream>

namespace dice {
namespace {

/// Prompts until `read` returns a value for a line. `read` prints the reason itself when it rejects one.
template <class Read>
auto askUntilValid(std::istream& in, std::ostream& out, std::string_view prompt, Read read) -> decltype(read("")) {
    using Status = support::LineReader::Status;
    support::LineReader reader(in, detail::input::maxAnswerBytes);
    std::string line;
    while (true) {
        out << prompt << std::flush;
        const Status status = reader.next(line);
        if (status == Status::End) {
            return std::nullopt;
        }
        if (status == Status::TooLong) {
            out << "That line is over " << std::to_string(detail::input::maxAnswerBytes)
                << " bytes. Type a shorter answer.\n";
        } else if (const auto answer = read(detail::input::normalizeTyped(line))) {
            return answer;
        }
    }
}

} // namespace

std::optional<bool> askYesNo(std::istream& in, std::ostream& out, std::string_view prompt) {
    return askUntilValid(in, out, prompt, [&](std::string_view line) -> std::optional<bool> {
        const char first = line.empty() ? ' ' : support::lower(line.front());
        if (first == 'y' || first == 'n') {
            return first == 'y';
        }
        out << "Please answer yes or no.\n";
        return std::nullopt;
    });
}

std::optional<std::int64_t> askInteger(std::istream& in, std::ostream& out, std::string_view prompt,
                                       std::int64_t defaultValue) {
    using Kind = detail::input::TypedInteger::Kind;
    const std::string shown = std::to_string(defaultValue);
    const std::string question = std::string(prompt) + '[' + shown + "] ";
    return askUntilValid(in, out, question, [&](std::string_view line) -> std::optional<std::int64_t> {
        const auto number = detail::input::readInteger(line);
        if (number.isInteger() || number.kind == Kind::Blank) {
            return number.isInteger() ? number.value : defaultValue;
        }
        out << detail::input::whyNotInteger(line, number.kind) << " Type a whole number"
            << (number.kind == Kind::TooLarge ? " of up to 18 digits" : "") << ", or press Enter for " << shown
            << ".\n";
        return std::nullopt;
    });
}

std::optional<Range> askRange(std::istream& in, std::ostream& out, std::string_view prompt) {
    return askUntilValid(in, out, prompt, [&](std::string_view line) -> std::optional<Range> {
        try {
            return parseRange(line);
        } catch (const RangeError& error) {
            out << error.what() << '\n';
            return std::nullopt;
        }
    });
}

} // namespace dice
