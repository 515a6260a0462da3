#include "common/program.hpp"
#include "common/streams.hpp"
#include "devdice/commands.hpp"
#include "devdice/menu/menu.hpp"

namespace devdice {
namespace {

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
