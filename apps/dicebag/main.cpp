// Declares the flags, and reads rolls from the command line, a file or a prompt. output.cpp prints their results.
#include "common/command_line.hpp"
#include "common/dialogue.hpp"
#include "common/program.hpp"
#include "common/roll_flags.hpp"
#include "common/streams.hpp"
#include "dicebag/commands.hpp"
#include "support/line_reader.hpp"
#include "support/strings.hpp"

namespace dicebag {
namespace {

/// More than the longest roll, so that `dice::parse` is the one to refuse a line that was cut.
constexpr std::size_t longestLine = std::size_t{1} << 17U;

constexpr std::string_view promptHelp = "Type a roll, Enter to roll the last one again, or quit.\n";
constexpr std::string_view nativeExamples = R"(  2d6+3    d%    4dF     sums, percentile and Fate dice
  4d6dl1   2d20kh1       drop the lowest, keep the highest
  3d6!     2d6ro<3       explode, reroll once
  10d10cs>=8             count successes
  repeat(6, 4d6dl1)      six results at once
)";

/// Reads `6,20` or `d6,d20`. `dice::parseSizes` reads a set, which will not do for a bag: here a repeated size is drawn
/// more often, the order decides what a seed draws, and a d1 is allowed.
std::vector<int> readSizes(const std::string& list) {
    std::vector<int> sizes;
    for (std::string_view size : support::split(list, ',')) {
        size = support::trim(size);
        size.remove_prefix(size.starts_with('d') || size.starts_with('D') ? 1 : 0);
        sizes.push_back(static_cast<int>(app::readCount("each size in --sizes", size, 1, app::largest<int>)));
    }
    return sizes;
}

/// Throws app::Failure for bad usage.
Arguments readArguments(int argc, char** argv) {
    app::CommandLine program("dicebag", "Rolls dice. With no roll, it draws five dice from a bag and rolls them.",
                             "  dicebag\n"
                             "  dicebag d20+5 '2d6[fire] + 3'\n"
                             "  dicebag 4d6dl1 -n 6\n"
                             "  dicebag '10d10cs>=8' --seed 7 --json\n"
                             "  dicebag --dice 3 --sizes 6,20\n\n"
                             "In the output, ~1~ was dropped, ~1r~ rerolled, 6! exploded, 8* succeeded and 1f failed.");
    Arguments given;
    bool wantsTotal = false;
    bool wantsJson = false;
    const app::Option rolls = program.addList("ROLL", "", given.rolls, "Such as 3d6, 4d6dl1 or 'd20+5>=15'");
    program.addCount("-n,--times", given.times, "Roll each N times");
    program.addCount("--seed", given.seed, "Roll the same dice each time");
    const app::Option total = program.addFlag("--total", wantsTotal, "Print only the totals");
    program.addFlag("--json", wantsJson, "Print one JSON object a line").exclude(total);
    app::addRollFlags(program, given.reading);
    program.addText("-f,--file", "FILE", given.file, "Roll each line of FILE (- is stdin)");
    const app::Option prompt = program.addFlag("-i,--interactive", given.interactive, "Ask for rolls at a prompt");
    const app::Option count = program.addCount("--dice", given.bagDice, "Draw N dice from the bag (default 5)", 1);
    const app::Option sizes = program.addValue("--sizes", "LIST", "The sizes in the bag (default 4,6,8,10,12,20,100)",
                                               [&](const std::string& list) { given.bagSizes = readSizes(list); });
    program.parse(argc, argv);

    if ((count.wasGiven() || sizes.wasGiven()) && (rolls.wasGiven() || given.file || prompt.wasGiven())) {
        throw app::Failure(
            "--dice and --sizes change the bag, which is drawn only when no roll is given; leave out one or the other");
    }
    if (wantsTotal || wantsJson) {
        given.format = wantsJson ? Format::Json : Format::Total;
    }
    given.rolls = app::joinRolls(given.rolls, app::LoneNumber::Joins);
    return given;
}

dice::Expression read(std::string_view text, const Arguments& arguments, const std::string& place = "") {
    dice::Expression expression = dice::parse(text, arguments.reading);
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
        expressions.push_back(read(roll, arguments));
        app::log("read `" + roll + "` as " + expressions.back().toString());
    }
    for (const dice::Expression& expression : expressions) {
        printRolls(expression, arguments);
    }
}

/// Reports each bad line and goes on. In the exit code, a mistake outranks a limit.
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
            printRolls(read(line, arguments, place), arguments);
        } catch (const dice::LimitError& error) {
            app::printError(place + error.what());
            code = code == app::Exit::Done ? app::Exit::Limit : code;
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
                app::print(arguments.reading.dialect == dice::Dialect::Native ? nativeExamples : "");
            } else if (!isBlankOrComment(line)) {
                printRolls(last.emplace(read(line, arguments)), arguments);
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
