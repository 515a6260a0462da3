// The dice menu, and the options menu under it.
#include "devdice/menu/menu.hpp"
#include "common/program.hpp"
#include "common/streams.hpp"
#include "devdice/commands.hpp"
#include "devdice/range/answers.hpp"

#include <dice/input.hpp>

#include <fmt/format.h>

#include <cstdlib>

namespace devdice {
namespace {

std::string optionsMenuText(const MenuOptions& options) {
    const auto shown = [](bool isOn) { return isOn ? "YES" : "NO"; };
    return fmt::format("Options Menu\n"
                       "1) Detect that negative adjustments are Hopeless [{}]\n"
                       "2) Pause calculations every [{}] tries to ask \"go on?\"\n"
                       "3) include All roll combinations [{}]\n"
                       "4) allow nonStandard dice sizes [{}]\n"
                       "5) allow die portion of roll to be Negated [{}]\n"
                       "X) allow miXed die sizes in one roll [{}]\n"
                       "Z) accept die siZes [{}]\n"
                       "6) Return to dice Menu\n",
                       shown(options.detectsHopeless), options.triesPerPause, shown(options.listsAll),
                       shown(options.solver.nonstandard), shown(options.solver.negate), shown(options.solver.mixed),
                       listOfSizes(options.solver.sizes));
}

std::int64_t askTriesPerPause(Conversation& user, std::int64_t current) {
    while (true) {
        const std::int64_t tries =
            user.askInteger("How many negative adjustment trials before I stop and ask to go on? ", current);
        if (tries == 0) {
            app::print("With zero trials between questions, the search would never move. Type 1 or more.\n");
        } else if (tries == INT64_MIN) {
            app::print("That is too far from zero. Type a whole number of up to 18 digits.\n");
        } else {
            return std::abs(tries);
        }
    }
}

std::vector<int> askSizes(Conversation& user, const std::vector<int>& current) {
    while (true) {
        const std::string line = user.askLine("Which die sizes should I accept? [" + listOfSizes(current) + "] ");
        try {
            return line.empty() ? current : dice::parseSizes(line);
        } catch (const dice::Error& error) {
            say(error);
        }
    }
}

/// Runs the options menu until the user returns to the dice menu.
void runOptionsMenu(Conversation& user, MenuOptions& options) {
    while (true) {
        switch (user.askChoice(optionsMenuText(options))) {
        case '1':
        case 'd':
        case 'h':
            options.detectsHopeless = !options.detectsHopeless;
            break;
        case '2':
        case 'p':
            options.triesPerPause = askTriesPerPause(user, options.triesPerPause);
            break;
        case '3':
        case 'a':
            options.listsAll = !options.listsAll;
            break;
        case '4':
        case 's':
            options.solver.nonstandard = !options.solver.nonstandard;
            break;
        case '5':
        case 'n':
            options.solver.negate = !options.solver.negate;
            break;
        case 'x':
            options.solver.mixed = !options.solver.mixed;
            break;
        case 'z':
            options.solver.sizes = askSizes(user, options.solver.sizes);
            break;
        case '6':
        case 'r':
        case 'm':
            return;
        default:
            app::print("That is not on the menu. Type an item's number or one of its capital letters; 6 returns.\n");
        }
    }
}

void runStatisticsDialogue(Conversation& user) {
    while (true) {
        try {
            runStats({.rolls = {user.askLine("Enter your dice roll, such as 3d6+2: ")}});
            return;
        } catch (const dice::Cancelled&) {
            app::print("The calculation was stopped.\n");
            return;
        } catch (const dice::Error& error) {
            say(error);
        }
    }
}

void runDiceMenu(Conversation& user) {
    MenuOptions options;
    while (true) {
        switch (user.askChoice("Dice Menu\n"
                               "1) Calculate dice Statistics\n"
                               "2) determine Roll for Range\n"
                               "3) set roll-determining Options\n"
                               "4) Quit\n")) {
        case '1':
        case 'c':
        case 's':
            runStatisticsDialogue(user);
            break;
        case '2':
        case 'r':
            runRangeDialogue(user, options);
            break;
        case '3':
        case 'o':
            runOptionsMenu(user, options);
            break;
        case '4':
        case 'q':
            return;
        default:
            app::print("That is not on the menu. Type an item's number or one of its capital letters; 4 quits.\n");
        }
    }
}

} // namespace

app::Exit runMenu() {
    Conversation user;
    app::print("Welcome to the Developer's Dice Program!!!\n");
    try {
        runDiceMenu(user);
    } catch (const EndOfInput&) {
        app::log("the input has ended");
    }
    app::print("\nThank you for using the DDP!!\nEndeavor to have an enclosed day!\n");
    return app::Exit::Done;
}

} // namespace devdice
