// The menu asks whether to go on as if it tried one adjustment after another. In fact the solver knows the first roll,
// or that there is none, at once; the questions only decide whether and when the user is told.
#include "devdice/menu/menu.hpp"

#include "common/streams.hpp"
#include "devdice/range/answers.hpp"

#include <algorithm>

namespace devdice {
namespace {

bool hasMixedRoll(const dice::Range& range, const dice::SolverOptions& options) {
    return options.mixed && std::ranges::any_of(dice::findRolls(range, options), &dice::Roll::isMixed);
}

/// Whether to ask before giving the answer: there is no roll, or the first one has a negative adjustment.
bool needsPacing(const dice::Range& range, const std::optional<dice::Roll>& first, const MenuOptions& options) {
    if (options.detectsHopeless || range.getWidth() == 0) {
        return false;
    }
    return !first || (first->getAdjustment() < 0 && !hasMixedRoll(range, options.solver));
}

/// Asks at each pause on the way down to the first roll, or for ever if there is none. False if the user stops.
bool pace(Conversation& user, const std::optional<dice::Roll>& first, std::int64_t triesPerPause) {
    if (!user.askYesNo("No roll found yet. Should we try negative adjustments? ")) {
        return false;
    }
    const mpz_class step(triesPerPause); // With no roll, the pauses may pass 64 bits.
    const mpz_class goal(first ? first->getAdjustment() : 0);
    for (mpz_class reached = -step; !first || reached > goal; reached -= step) {
        if (!user.askYesNo("Problem! We've hit a negative adjustment of " + reached.get_str() +
                           " and still have not located a dice roll candidate. Should we continue the search? ")) {
            return false;
        }
    }
    return true;
}

void listRolls(Conversation& user, const dice::Range& range, const MenuOptions& options) {
    RollPrinter printer(range, options.solver);
    std::int64_t sincePause = 0;
    for (const dice::Roll& roll : dice::findRolls(range, options.solver)) {
        if (sincePause == options.triesPerPause) {
            printer.explainSizes();
            if (!user.askYesNo("Go on? ")) {
                return;
            }
            sincePause = 0;
        }
        printer.print(roll);
        ++sincePause;
        if (!options.listsAll) {
            break;
        }
    }
    printer.explainSizes();
}

void answerRange(Conversation& user, const dice::Range& range, const MenuOptions& options) {
    const std::optional<dice::Roll> first = dice::findRolls(range, options.solver).next();
    const bool wasStopped = needsPacing(range, first, options) && !pace(user, first, options.triesPerPause);
    if (!first) {
        printNoRoll(range, options.solver, Controls::Menu);
    } else if (wasStopped) {
        app::print("The search was stopped, but a roll for " + range.toString() +
                   " lies ahead.\nWith option 1 (Hopeless) set to YES, I go straight to it.\n");
    } else {
        listRolls(user, range, options);
    }
}

} // namespace

void runRangeDialogue(Conversation& user, const MenuOptions& options) {
    do {
        const dice::Range range = user.askRange();
        app::print("Thank you!! Calculating...\n");
        try {
            answerRange(user, range, options);
        } catch (const dice::LimitError& error) {
            say(error);
        }
    } while (user.askYesNo("Another range awaits. Do you desire it? "));
}

} // namespace devdice
