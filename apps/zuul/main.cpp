// Declares the flags of each command, and runs the command that was given.
#include "zuul/commands.hpp"

#include "common/command_line.hpp"
#include "common/streams.hpp"
#include "support/utf8.hpp"

namespace app {
namespace {

constexpr const char* worldHelp = "A bundled world, or a file if it holds a / or ends in .toml, .dat or .sao";

Option addWins(Command command, CheckArguments& arguments) {
    return command.addList("--wins", "TEXT", arguments.wins,
                           "In a Scott Adams game, a game-over that prints this wins");
}

/// Returns the WORLD argument.
Option addPlayFlags(Command command, Arguments& arguments) {
    const Option world =
        command.addText("WORLD", "", arguments.common.world, std::string(worldHelp) + " (default: campus)");
    command.addCount("--seed", arguments.common.seed, "The same seed and commands give the same game");
    command.addText("--restore", "NAME", arguments.play.restore, "Start from this saved game");
    command.addText("--transcript", "FILE", arguments.play.transcript, "Add the whole dialogue to this file");
    command.addFlag("--echo", arguments.play.echo, "Show piped commands after the prompt");
    addWins(command, arguments.common);
    return world;
}

void addBudget(Command command, CheckArguments& check) {
    command.addCount("--max-states", check.maxStates, "Give up after searching this many states", 1);
    command.addValue("--timeout", "S", "Give up after this many seconds", [&](const std::string& text) {
        check.timeout = readReal("--timeout", text);
        if (*check.timeout <= 0) {
            throw Failure("--timeout takes a number of seconds above zero");
        }
    });
}

Command addNew(Command program, Arguments& arguments) {
    Command create =
        program.addCommand("new", "Write a small, commented world to start from", "  zuul new cottage.toml");
    create.addText("FILE", "", arguments.newFile, "A file that does not exist yet").require();
    return create;
}

Command addImport(Command program, Arguments& arguments) {
    Command command = program.addCommand("import", "Turn a game in the Scott Adams format into a world",
                                         "  zuul import adv01.dat -o adventureland.toml\n"
                                         "  zuul import adv04.dat --wins hurrah > voodoo.toml");
    command.addText("GAME", "", arguments.common.world, "A file that ScottFree plays").require();
    command.addText("-o,--output", "FILE", arguments.output, "Write the world to this new file, not to stdout");
    addWins(command, arguments.common);
    return command;
}

Command addCheck(Command program, CheckArguments& arguments) {
    Command check =
        program.addCommand("check", "Find a world's mistakes, prove that it can be won, and look for dead ends",
                           "  zuul check cottage.toml\n  zuul check cottage.toml --fair --json");
    check.addText("WORLD", "", arguments.world, worldHelp).require();
    check.addFlag("--fair", arguments.fair, "Let dead ends count against the world in the exit code");
    check.addFlag("--json", arguments.json, "Print the report as JSON");
    addBudget(check, arguments);
    addWins(check, arguments);
    return check;
}

Command addSolve(Command program, CheckArguments& arguments) {
    Command solve = program.addCommand("solve", "Print a walkthrough, a command a line",
                                       "  zuul solve campus | zuul campus --echo");
    solve.addText("WORLD", "", arguments.world, worldHelp).require();
    solve.addCount("--seed", arguments.seed, "Give a walkthrough that wins under this seed");
    addBudget(solve, arguments);
    addWins(solve, arguments);
    return solve;
}

Command addMap(Command program, Arguments& arguments) {
    Command map = program.addCommand("map", "Draw a world's map",
                                     "  zuul map campus | dot -Tsvg > campus.svg\n  zuul map cloak --format mermaid");
    map.addText("WORLD", "", arguments.common.world, worldHelp).require();
    map.addValue("--format", "dot|mermaid", "The language of the map (default: dot)", [&](const std::string& format) {
        if (format != "dot" && format != "mermaid") {
            throw Failure("--format takes `dot` or `mermaid`, not `" + support::excerpt(format) + "`");
        }
        arguments.mapFormat = format == "dot" ? zuul::MapFormat::Dot : zuul::MapFormat::Mermaid;
    });
    return map;
}

Exit runCommand(int argc, char** argv) {
    Arguments arguments;
    arguments.common.world = "campus";
    CommandLine program("zuul", "Plays text adventures, and helps to write them.",
                        "  zuul                      play the campus game\n"
                        "  zuul cloak                play another bundled world\n"
                        "  zuul adv01.dat            play a Scott Adams game\n"
                        "  zuul new cottage.toml     start a world of your own\n"
                        "  zuul check cottage.toml   prove that it can be won");
    const Option world = addPlayFlags(program, arguments);
    const Command playCommand =
        program.addCommand("play", "Play a world (the default command)",
                           "  zuul play cloak\n  zuul play cottage.toml --seed 7 --echo < commands.txt");
    addPlayFlags(playCommand, arguments);
    const Command list = program.addCommand("list", "List the bundled worlds", "  zuul list");
    const Command create = addNew(program, arguments);
    const Command importCommand = addImport(program, arguments);
    const Command check = addCheck(program, arguments.common);
    const Command solve = addSolve(program, arguments.common);
    const Command map = addMap(program, arguments);
    program.parse(argc, argv);

    const PlayArguments& play = arguments.play;
    if (world.wasGiven() && program.wasSubcommandGiven()) {
        throw Failure("the command comes before the world, as in `zuul check campus`");
    }
    const bool plays = playCommand.wasGiven() || !program.wasSubcommandGiven();
    if (!plays && (play.restore || play.transcript || play.echo)) {
        throw Failure("--restore, --transcript and --echo are for `zuul play` alone");
    }
    if (check.wasGiven()) {
        return runCheck(arguments.common);
    }
    if (solve.wasGiven()) {
        return runSolve(arguments.common, loadWorld(arguments.common, Win::Needed));
    }
    if (list.wasGiven()) {
        listWorlds();
    } else if (create.wasGiven()) {
        writeStarterWorld(arguments.newFile);
    } else if (importCommand.wasGiven()) {
        importWorld(arguments);
    } else if (map.wasGiven()) {
        print(zuul::drawMap(loadWorld(arguments.common, Win::Optional), {.format = arguments.mapFormat}));
    } else {
        playWorld(loadWorld(arguments.common, Win::Optional), arguments);
    }
    return Exit::Done;
}

} // namespace
} // namespace app

int main(int argc, char** argv) {
    return app::runProgram("zuul", [&] {
        try {
            return app::runCommand(argc, argv);
        } catch (const zuul::WorldError& error) {
            // With no prefix, so that an editor can jump to each `file:line:`.
            app::writeToStderr(std::string(error.what()) + "\n");
            return app::Exit::BadInput;
        } catch (const zuul::LimitError& error) {
            throw app::Failure(error.what(), app::Exit::Limit);
        }
    });
}
