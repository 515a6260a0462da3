// Declares the flags of each command, and runs the command that was given.
#include "devdice/commands.hpp"

#include "common/command_line.hpp"
#include "common/roll_flags.hpp"
#include "support/strings.hpp"

namespace devdice {

namespace {

app::Command addRange(app::Command program, RangeArguments& range, std::vector<std::string>& words) {
    app::Command command = program.addCommand("range", "Find the dice that cover a range",
                                              "  devdice range 5..15\n"
                                              "  devdice range 1..21 --all --mixed --chart\n"
                                              "  devdice range 1..1000000 --mixed --count\n"
                                              "  devdice range 1..37 --even");
    command.addList("RANGE", "", words, "Such as 5..15, [5,15] or -10..-5").require();
    command.addFlag("--all", range.all, "List the first 50 rolls, and count them all");
    command.addFlag("--nonstandard", range.nonstandard, "Allow sizes that divide an accepted size, such as d3");
    command.addFlag("--negate", range.negate, "Allow the dice to be subtracted");
    command.addFlag("--mixed", range.mixed, "Allow several sizes in one roll");
    command.addText("--sizes", "LIST", range.sizes, "The sizes to use (default 4,6,8,10,12,20,100)");
    command.addCount("--limit", range.limit, "List at most N rolls (0 lists all)");
    command.addFlag("--count", range.count, "Print only the number of rolls");
    command.addText("--sort", "ORDER", range.sort, "Fewest dice, widest spread or narrowest spread first")
        .allowOnly({"fewest", "flat", "peaked"});
    command.addFlag("--even", range.even, "Find a roll on which every value is equally likely");
    command.addFlag("--chart", range.chart, "Chart the rolls side by side");
    command.addText("--svg", "FILE", range.svg, "Write the chart as SVG (- is stdout)");
    command.addFlag("--json", range.json, "Print JSON");
    return command;
}

/// Returns `--exact`.
app::Option addViewFlags(app::Command command, ReportArguments& report) {
    const app::Option atLeast = command.addFlag("--at-least", report.atLeast, "Show the chance of each value or more");
    const app::Option atMost =
        command.addFlag("--at-most", report.atMost, "Show the chance of each value or less").exclude(atLeast);
    const app::Option exact = command.addFlag("--exact", report.exact, "Show fractions");
    const app::Option summary = command.addFlag("--summary", report.summary, "Show the figures without the outcomes");
    const app::Option plot =
        command
            .addText("--plot", "FIGURE", report.plot, "Chart mean, success or a chance such as '>=15' over the loops")
            .exclude(atLeast)
            .exclude(atMost)
            .exclude(summary);
    command.addText("--against", "NAME", report.against, "With --plot, draw lines with this name running across")
        .need(plot);
    return exact;
}

void addFormatFlags(app::Command command, ReportArguments& report) {
    const app::Option csv = command.addFlag("--csv", report.csv, "Print CSV");
    command.addText("--svg", "FILE", report.svg, "Write the chart as SVG (- is stdout)");
    command.addFlag("--json", report.json, "Print JSON").exclude(csv);
}

app::Command addStats(app::Command program, StatsArguments& stats) {
    app::Command command = program.addCommand("stats", "Show the exact odds of rolls",
                                              "  devdice stats 4d6dl1\n"
                                              "  devdice stats d20 2d20kh1 --at-least\n"
                                              "  devdice stats '(n)d6cs>=5' --for n=1..10 --plot '>=2'\n"
                                              "  devdice stats 3d6 --svg odds.svg");
    command.addList("ROLL", "", stats.rolls, "Such as 3d6 or 'd20+5>=15'").require();
    app::addRollFlags(command, stats.reading);
    const app::Option exact = addViewFlags(command, stats.report);
    const app::Option depth = command.addCount("--depth", stats.depth, "Let one die explode at most N times");
    command.addList("--for", "NAME=VALUES", stats.loops,
                    "One result for each value of a name, as in n=1..10 or n=2,4,8");
    const app::Option simulate = command.addCount("--simulate", stats.simulate, "Estimate from N rolls instead", 1)
                                     .exclude(exact)
                                     .exclude(depth);
    command.addCount("--seed", stats.seed, "With --simulate, roll the same dice each time").need(simulate);
    addFormatFlags(command, stats.report);
    return command;
}

app::Command addRun(app::Command program, RunArguments& run) {
    app::Command command = program.addCommand("run", "Run an AnyDice program",
                                              "  devdice run -e 'output [highest 3 of 4d6]'\n"
                                              "  devdice run attack.dice --set BONUS=7 --at-least\n"
                                              "  devdice run attack.dice --watch --svg attack.svg");
    const app::Option file = command.addText("FILE", "", run.file, "The program (- is stdin)");
    const app::Option text = command.addText("-e", "TEXT", run.text, "Run this text instead of a file").exclude(file);
    command.addList("--set", "NAME=VALUE", run.settings, "Replace a variable's first assignment; repeatable");
    command.addFlag("--watch", run.watch, "Run the file again whenever it is saved").exclude(text);
    addViewFlags(command, run.report);
    command.addText("--given", "PART", run.report.given, "Show the other parts of a joint output, given this one");
    addFormatFlags(command, run.report);
    return command;
}

app::Command addDesign(app::Command program, DesignArguments& design) {
    app::Command command =
        program.addCommand("design", "Find rolls that behave as wanted",
                           "  devdice design --range 3..18 --mean 12\n"
                           "  devdice design --range 1..20 --chance '>=15:35%'\n"
                           "  devdice design --like 4d6dl1 --plain\n"
                           "  devdice design --curve damage.csv\n"
                           "  devdice design '(n)d6cs>=(t) >= 2' --for n=2..10 --for t=3..6 --success 65%");
    const app::Option roll = command.addText("ROLL", "", design.roll, "A roll of your own, whose names --for tunes");
    const app::Option run =
        command.addText("--run", "FILE", design.program, "Tune this AnyDice program instead").exclude(roll);
    const app::Option loops =
        command.addList("--for", "NAME=VALUES", design.loops, "The values to try, as in n=1..10; repeatable");
    command.addText("--output", "NAME", design.output, "With --run, the output to tune, by name or position").need(run);
    command.addList("--set", "NAME=VALUE", design.settings, "With --run, fix a variable; repeatable").need(run);
    command.addText("--range", "RANGE", design.range, "The roll must cover exactly this range");
    command.addReal("--mean", design.mean, "The mean to aim for");
    command.addReal("--sd", design.sd, "The standard deviation to aim for");
    command.addList("--chance", "TEST:P%", design.chances, "A chance to aim for, as in '>=15:35%'; repeatable");
    command.addText("--success", "P%", design.success, "The chance of success to aim for");
    command.addText("--like", "ROLL", design.like, "Aim for the odds of this roll");
    command.addText("--curve", "FILE", design.curve, "Aim for the values and weights in this CSV file");
    command.addText("--sizes", "LIST", design.sizes, "The sizes to use (default 4,6,8,10,12,20,100)").exclude(loops);
    command.addCount("--max-dice", design.maxDice, "Roll at most N dice (default 8, or 40 that are alike)", 1)
        .exclude(loops);
    command.addFlag("--plain", design.plain, "Try sums only").exclude(loops);
    command.addCount("--limit", design.limit, "List at most N rolls (default 5)", 1);
    command.addText("--svg", "FILE", design.svg, "Write the chart of the best roll as SVG (- is stdout)");
    command.addFlag("--json", design.json, "Print JSON");
    return command;
}

app::Exit runCommandLine(int argc, char** argv) {
    app::CommandLine program("devdice", "Exact odds for dice, and dice for the odds you want. With no command, a menu.",
                             "  devdice\n"
                             "  devdice stats 4d6dl1\n"
                             "  devdice run -e 'output [highest 3 of 4d6]'\n"
                             "  devdice range 5..15\n"
                             "  devdice design --range 3..18 --mean 12");
    RangeArguments range;
    StatsArguments stats;
    RunArguments run;
    DesignArguments design;
    std::vector<std::string> rangeWords;
    if (argc > 1 && std::string_view(argv[1]) == "run") { // Declaring the other flags takes longer than most programs.
        addRun(program, run);
        program.parse(argc, argv);
        return runProgram(run);
    }
    if (argc > 1 && support::isDigit(argv[1][argv[1][0] == 'd' ? 1 : 0])) {
        throw app::Failure("give a command first: `devdice stats ROLL` for odds, or `devdice range RANGE` for dice");
    }
    const app::Command statsCommand = addStats(program, stats);
    const app::Command runCommand = addRun(program, run);
    const app::Command rangeCommand = addRange(program, range, rangeWords);
    const app::Command designCommand = addDesign(program, design);
    program.parse(argc, argv);

    if (runCommand.wasGiven()) {
        return runProgram(run);
    }
    if (rangeCommand.wasGiven()) {
        range.range = support::join(rangeWords, " ");
        return runRange(range);
    }
    if (statsCommand.wasGiven()) {
        stats.rolls = app::joinRolls(stats.rolls, app::LoneNumber::StandsAlone);
        return runStats(stats);
    }
    return designCommand.wasGiven() ? runDesign(design) : runMenu();
}

} // namespace
} // namespace devdice

int main(int argc, char** argv) {
    return app::runProgram("devdice", [&] { return devdice::runCommandLine(argc, argv); });
}
