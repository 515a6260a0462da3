#include "zuul/commands.hpp"

#include "common/dialogue.hpp"
#include "common/program.hpp"
#include "common/streams.hpp"
#include "support/line_reader.hpp"
#include "support/strings.hpp"
#include "support/unicode.hpp"

#include <zuul/check.hpp>
#include <zuul/game.hpp>

#include <dice/rng.hpp>
#include <fmt/format.h>

#include <cstdlib>
#include <fstream>

namespace app {
namespace {

/// The folder that the XDG Base Directory Specification gives; empty if the user has no home folder.
std::filesystem::path userSaveFolder() {
    const char* data = std::getenv("XDG_DATA_HOME");
    const char* home = std::getenv("HOME");
    if (data != nullptr && std::filesystem::path(data).is_absolute()) {
        return std::filesystem::path(data) / "zuul";
    }
    return home == nullptr || *home == '\0' ? "" : std::filesystem::path(home) / ".local" / "share" / "zuul";
}

Colour colourOf(zuul::Highlight::Kind kind) {
    switch (kind) {
    case zuul::Highlight::Kind::Exits:
        return Colour::Cyan;
    case zuul::Highlight::Kind::Aside:
        return Colour::Dim;
    default:
        return Colour::Bold;
    }
}

std::string wrapLine(std::string_view line, std::size_t width) {
    return support::join(support::wrap(line, width, support::LongWords::Break), "\n");
}

/// The reply wrapped to a width, with its highlights in colour if colour is on.
std::string forTerminal(const zuul::Reply& reply, std::size_t width) {
    std::string shown;
    auto highlight = reply.highlights.begin();
    for (std::size_t start = 0; start < reply.text.size();) {
        const std::size_t end = std::min(reply.text.find('\n', start), reply.text.size());
        while (highlight != reply.highlights.end() && highlight->offset + highlight->size <= start) {
            ++highlight;
        }
        const std::string line = wrapLine(std::string_view(reply.text).substr(start, end - start), width);
        const bool isLit = highlight != reply.highlights.end() && highlight->offset <= start;
        shown += (isLit ? paint(line, colourOf(highlight->kind)) : line) + "\n";
        start = end + 1;
    }
    return shown;
}

/// Shows the dialogue, and keeps the `--transcript`.
class Console {
public:
    explicit Console(const PlayArguments& arguments)
        : echo_(arguments.echo && !isTerminal(Stream::In)), path_(arguments.transcript) {
        if (path_) {
            transcript_.open(*path_, std::ios::app | std::ios::binary);
            record("");
        }
    }

    void show(const zuul::Reply& reply) {
        constexpr std::size_t widestReadable = 100;
        // Some terminals wrap by themselves after a character in the last column.
        onTerminal_ ? print(forTerminal(reply, std::min(terminalWidth() - 1, widestReadable))) : print(reply.text);
        record(reply.text);
    }

    void showPrompt(std::string prompt) {
        prompt_ = std::move(prompt);
        print(prompt_);
    }

    void showTyped(std::string_view line) {
        constexpr std::size_t longestShown = 4096;
        if (echo_ || path_) {
            const std::string typed = support::excerpt(line, longestShown) + "\n";
            print(echo_ ? typed : "");
            record(prompt_ + typed);
        }
    }

private:
    void record(std::string_view text) {
        if (path_ && !(transcript_ << text << std::flush)) {
            throw Failure(
                fmt::format("cannot write {}: {}", support::printable(*path_), std::generic_category().message(errno)));
        }
    }

    bool onTerminal_ = isTerminal(Stream::Out);
    bool echo_;
    std::optional<std::string> path_;
    std::ofstream transcript_;
    std::string prompt_;
};

zuul::Game startGame(const zuul::World& world, const Arguments& arguments) {
    const std::uint64_t seed = arguments.common.seed ? *arguments.common.seed : dice::defaultRng()();
    const std::filesystem::path folder = userSaveFolder();
    log(fmt::format("--seed {} gives this luck again; saves go in {}", seed, folder.string()));
    if (folder.empty()) {
        printHint("neither HOME nor XDG_DATA_HOME is set, so saves will last only until you quit");
    }
    zuul::Game game(world, {.seed = seed, .saveFolder = folder, .hints = zuul::makeHintSource()});
    if (arguments.play.restore) {
        game.restoreFrom(*arguments.play.restore);
    }
    return game;
}

} // namespace

void playWorld(const zuul::World& world, const Arguments& arguments) {
    zuul::Game game = startGame(world, arguments);
    Console console(arguments.play);
    const auto input = openDialogue({.findWords = [&](std::string_view line) { return game.complete(line); },
                                     .wrap = [](std::string_view list) { return wrapLine(list, terminalWidth()); }});
    support::LineReader reader(*input, support::maxLineBytes);
    const bool offersChoices = isTerminal(Stream::In);
    console.show(game.getOpening());
    for (std::string line;;) {
        console.showPrompt(game.getPrompt());
        const support::LineReader::Status read = reader.next(line);
        if (read != support::LineReader::Status::Line) {
            print("\n");
            if (read == support::LineReader::Status::TooLong) {
                throw Failure("a line of input has not ended after 16 MiB (maxLineBytes); give one command a line",
                              Exit::Limit);
            }
            return;
        }
        console.showTyped(line);
        const zuul::Reply reply = game.execute(line);
        console.show(reply);
        if (reply.status == zuul::Status::Quit || (reply.status != zuul::Status::Playing && !offersChoices)) {
            return;
        }
    }
}

} // namespace app
