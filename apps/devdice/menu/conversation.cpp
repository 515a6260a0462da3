#include "devdice/menu/menu.hpp"

#include "common/dialogue.hpp"
#include "common/streams.hpp"
#include "support/strings.hpp"

#include <dice/input.hpp>

namespace devdice {
namespace {

/// Longer than any answer that is accepted, so that a line cut here is refused by whoever asked for it.
constexpr std::size_t maxMenuLineBytes = std::size_t{1} << 20U;

template <class Answer>
Answer answerOrEnd(const std::optional<Answer>& answer) {
    if (!answer) {
        throw EndOfInput{};
    }
    return *answer;
}

} // namespace

Conversation::Conversation() : source_(app::openDialogue()), reader_(*source_, maxMenuLineBytes), answers_(this) {
    answers_.exceptions(std::ios::badbit);
}

Conversation::int_type Conversation::underflow() {
    const support::LineReader::Status status = reader_.next(line_);
    const bool hasEnded = status == support::LineReader::Status::End;
    if (hasEnded || !app::isTerminal(app::Stream::In)) { // No Enter was echoed, so the prompt's line is still open.
        app::print("\n");
    }
    if (hasEnded) {
        return traits_type::eof();
    }
    line_ = support::printable(line_) + (status == support::LineReader::Status::TooLong ? "...\n" : "\n");
    setg(line_.data(), line_.data(), line_.data() + line_.size());
    return traits_type::to_int_type(line_.front());
}

std::string Conversation::askLine(std::string_view prompt) {
    app::print(prompt);
    std::string line;
    if (!std::getline(answers_, line)) {
        throw EndOfInput{};
    }
    return std::string(support::trim(line));
}

char Conversation::askChoice(std::string_view menu) {
    app::print("\n");
    app::print(menu);
    const std::string line = support::lower(askLine("Your choice: "));
    return line.size() == 1 || line == "quit" ? line.front() : '\0';
}

bool Conversation::askYesNo(std::string_view prompt) {
    return answerOrEnd(dice::askYesNo(answers_, app::out(), prompt));
}

std::int64_t Conversation::askInteger(std::string_view prompt, std::int64_t defaultValue) {
    return answerOrEnd(dice::askInteger(answers_, app::out(), prompt, defaultValue));
}

dice::Range Conversation::askRange() {
    return answerOrEnd(dice::askRange(answers_, app::out()));
}

void say(const dice::Error& error) {
    app::print("Sorry, " + std::string(error.what()) + '\n');
}

} // namespace devdice
