#include "dicebag/arguments.hpp"

#include "common/command_line.hpp"
#include "common/program.hpp"
#include "support/strings.hpp"

namespace dicebag {

namespace {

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

} // namespace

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
    given.rolls = app::joinRolls(given.rolls);
    return given;
}

} // namespace dicebag
