// Reads rolls from the command line, a file or a prompt, and prints their results.
#include "common/dialogue.hpp"
#include "common/program.hpp"
#include "common/streams.hpp"
#include "dicebag/output.hpp"
#include "support/line_reader.hpp"
#include "support/strings.hpp"

namespace dicebag {
namespace {

/// More than the longest roll, so that `dice::parse` is the one to refuse a line that was cut.
constexpr std::size_t longestLine = std::size_t{1} << 17U;

constexpr std::string_view promptHelp = R"(Type a roll, Enter to roll the last one again, or quit.
  2d6+3    d%    4dF     sums, percentile and Fate dice
  4d6dl1   2d20kh1       drop the lowest, keep the highest
  3d6!     2d6ro<3       explode, reroll once
  10d10cs>=8             count successes
  repeat(6, 4d6dl1)      six results at once
)";

dice::Expression read(std::string_view text, const std::string& place = "") {
    dice::Expression expression = dice::parse(text);
    for (const std::string& hint : expression.getHints()) {
        app::printHint(place + hint);
    }
    return expression;
}

bool isBlankOrComment(std::string_view line) {
    line = support::trim(line);
    return line.empty() || line.starts_with('#');
}

/// Rolls nothing unless every roll on the command line can be parsed.
void rollArguments(const Arguments& arguments) {
    std::vector<dice::Expression> expressions;
    for (const std::string& roll : arguments.rolls) {
        expressions.push_back(read(roll));
        app::log("read `" + roll + "` as " + expressions.back().toString());
    }
    for (const dice::Expression& expression : expressions) {
        printRolls(expression, arguments);
    }
}

/// Reports each bad line and goes on.
app::Exit rollFile(const std::string& path, const Arguments& arguments) {
    const std::unique_ptr<std::istream> in = app::openInput(path);
    support::LineReader reader(*in, longestLine);
    app::Exit code = app::Exit::Done;
    for (std::string line; reader.next(line) != support::LineReader::Status::End;) {
        if (isBlankOrComment(line) && line.size() <= longestLine) {
            continue;
        }
        const std::string place =
            (path == "-" ? "" : path + ", ") + "line " + std::to_string(reader.lineNumber()) + ": ";
        try {
            printRolls(read(line, place), arguments);
        } catch (const dice::Error& error) {
            app::printError(place + error.what());
            code = app::Exit::BadInput;
        }
    }
    app::log("read " + std::to_string(reader.lineNumber()) + " lines");
    return code;
}

void rollAtPrompt(const Arguments& arguments) {
    const bool onTerminal = app::isTerminal(app::Stream::In) && app::isTerminal(app::Stream::Out);
    const std::unique_ptr<std::istream> in = app::openDialogue({.findWords = [](std::string_view) {
        return std::vector<std::string>{"help", "quit", "repeat", "matches", "floor", "ceil", "round"};
    }});
    support::LineReader reader(*in, longestLine);
    std::optional<dice::Expression> last;
    app::print(onTerminal ? "Type a roll such as 2d6+3, help or quit.\n" : "");
    for (std::string line;;) {
        app::print(onTerminal ? "dice> " : "");
        if (reader.next(line) == support::LineReader::Status::End) {
            app::print(onTerminal ? "\n" : "");
            return;
        }
        const std::string word = support::lower(support::trim(line));
        if (word == "quit" || word == "q" || word == "exit") {
            return;
        }
        try {
            if (word == "help" || word == "?") {
                app::print(promptHelp);
            } else if (!isBlankOrComment(line)) {
                printRolls(last.emplace(read(line)), arguments);
            } else if (word.empty() && last && onTerminal) {
                printRolls(*last, arguments);
            }
        } catch (const dice::Error& error) {
            app::printError(error.what());
        }
    }
}

} // namespace
} // namespace dicebag

int main(int argc, char** argv) {
    using namespace dicebag;
    return app::runProgram("dicebag", [&] {
        const Arguments arguments = readArguments(argc, argv);
        const std::uint64_t seed = arguments.seed ? *arguments.seed : dice::defaultRng()();
        app::log("--seed " + std::to_string(seed) + " gives these dice again");
        dice::defaultRng() = dice::Rng(seed); // Every roll of the program uses this generator.

        if (arguments.rolls.empty() && !arguments.file && !arguments.interactive) {
            printBags(arguments);
        }
        rollArguments(arguments);
        const app::Exit code = arguments.file ? rollFile(*arguments.file, arguments) : app::Exit::Done;
        if (arguments.interactive) {
            rollAtPrompt(arguments);
        }
        return code;
    });
}
