// From the numbers of the action table to a Script.
#include "import/script.hpp"

#include "world/algorithms.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <fmt/format.h>
#include <zuul/error.hpp>

namespace zuul::detail::import {
namespace {

constexpr int gameOverCode = 63;
constexpr int continueCode = 73;

bool isMessageCode(int code) {
    return (code >= 1 && code <= 51) || code >= 102;
}

/// The text on one line with single spaces. The format writes a quotation mark as a backtick.
std::string onOneLine(std::string text) {
    std::ranges::replace_if(text, support::isSpace, ' ');
    std::ranges::replace(text, '`', '"');
    std::vector<std::string_view> words = support::split(text, ' ');
    std::erase(words, std::string_view());
    return support::join(words, " ");
}

/// Decodes one line of the action table.
class LineDecoder {
public:
    LineDecoder(const GameFile& game, int number) : game_(&game), number_(number) {}

    /// `echo` is the noun that the player typed, if it is known.
    Clause decode(const std::string& echo) {
        constexpr int radix = 20;
        clause_.comment = onOneLine(line().comment);
        for (const int condition : line().conditions) {
            const int code = (condition % radix + radix) % radix;
            const int operand = (condition - code) / radix;
            if (code == 0) {
                operands_.push_back(operand);
                continue;
            }
            const Test& test = clause_.tests.emplace_back(Test{static_cast<Test::Kind>(code), operand});
            if (test.readsItem()) {
                checked("item", operand, std::ssize(game_->items));
            } else if (test.readsFlag()) {
                checked("flag", operand, std::numeric_limits<int>::max());
            }
        }
        for (const int code : line().effects) {
            if (isMessageCode(code)) {
                const int message = checked("message", code <= 51 ? code : code - 50, std::ssize(game_->messages));
                say(numbered(game_->messages, message));
            } else if (!decodeItemEffect(code) && !decodeStateEffect(code)) {
                decodeOtherEffect(code, echo);
            }
        }
        return std::move(clause_);
    }

private:
    using enum Op::Kind;

    [[nodiscard]] const ActionLine& line() const { return numbered(game_->actions, number_); }

    int checked(std::string_view what, int value, std::ptrdiff_t count) const {
        if (value < 0 || value >= count) {
            refuseGame(game_->source, line().line,
                       fmt::format("action {} names {} {}, which the game does not have; the file is damaged", number_,
                                   what, value));
        }
        return value;
    }

    int operand() { return used_ < operands_.size() ? operands_[used_++] : 0; }
    int item() { return checked("item", operand(), std::ssize(game_->items)); }
    int flag() { return checked("flag", operand(), std::numeric_limits<int>::max()); }

    int place() {
        constexpr int carriedAsByte = 255;
        const int value = operand();
        return value == carriedAsByte || value == carried ? carried
                                                          : checked("room", value, std::numeric_limits<int>::max());
    }

    /// Takes an Op, not its members, because the operands are read in the order of a braced list.
    bool add(Op op) {
        clause_.ops.push_back(std::move(op));
        return true;
    }

    void say(const std::string& text) { add({.kind = Say, .text = text}); }

    bool decodeItemEffect(int code) {
        switch (code) {
        case 52:
            return add({Take, item()});
        case 53:
            return add({PutHere, item()});
        case 55:
        case 59:
            return add({Put, item(), 0});
        case 62:
            return add({Put, item(), place()});
        case 69:
            add({RefillLamp});
            add({Put, checked("item", lampItem, std::ssize(game_->items)), carried});
            return add({ClearFlag, lampOutFlag});
        case 72:
            return add({SwapItems, item(), item()});
        case 74:
            return add({Put, item(), carried});
        case 75:
            return add({PutBeside, item(), item()});
        default:
            return false;
        }
    }

    bool decodeStateEffect(int code) {
        switch (code) {
        case 56:
        case 57:
            return add({code == 56 ? SetFlag : ClearFlag, darkFlag});
        case 58:
        case 60:
            return add({code == 58 ? SetFlag : ClearFlag, flag()});
        case 67:
        case 68:
            return add({code == 67 ? SetFlag : ClearFlag, 0});
        case 77:
            return add({AddToCounter, currentCounter, -1});
        case 78:
            return add({SayCounter, currentCounter});
        case 79:
            return add({SetCounter, currentCounter, operand()});
        case 81:
            return add({SwapCounters, currentCounter, checked("counter", operand(), currentCounter)});
        case 82:
        case 83:
            return add({AddToCounter, currentCounter, code == 82 ? operand() : -operand()});
        default:
            return false;
        }
    }

    void decodeOtherEffect(int code, const std::string& echo) {
        switch (code) {
        case 54:
            add({Go, checked("room", operand(), std::ssize(game_->rooms))});
            break;
        case 61:
            say("I am dead.");
            add({ClearFlag, darkFlag});
            add({Go, static_cast<int>(game_->rooms.size()) - 1});
            break;
        case gameOverCode:
            add({Lose});
            break;
        case 64:
        case 76:
            add({Look});
            break;
        case 65:
        case 66:
            add({code == 65 ? Score : Inventory});
            break;
        case 71:
            say("(To save the game, type 'save game'.)");
            break;
        case 80:
        case 87:
            add({SwapRoom, code == 80 ? plainBookmark : checked("saved room", operand(), plainBookmark)});
            break;
        case 84:
        case 85:
            say(echo);
            break;
        case 89: // Draws the picture with this number.
            operand();
            break;
        default: // The rest clear the screen, pause or end a line.
            break;
        }
    }

    const GameFile* game_;
    int number_;
    std::vector<int> operands_;
    std::size_t used_ = 0;
    Clause clause_;
};

bool canBeReached(const ActionLine& action, const Dictionary& words) {
    if (action.verb == 0) {
        return action.noun > 0;
    }
    if (action.verb == goVerb &&
        std::ranges::all_of(words.nouns.spellings, [](const auto& noun) { return isDirection(noun.first); })) {
        return false;
    }
    return words.verbs.has(action.verb) && (action.noun == 0 || words.nouns.has(action.noun)) &&
           !(action.verb == goVerb && isDirection(action.noun));
}

/// Cuts each clause at its game-over, and makes that a win if the clause prints one of `wins`.
void markWins(const GameFile& game, Script& script, const std::vector<std::string>& wins) {
    std::set<std::string> unused(wins.begin(), wins.end());
    script.forEachClause([&](Clause& clause) {
        const auto end = std::ranges::find_if(clause.ops, &Op::endsGame);
        if (end == clause.ops.end()) {
            return;
        }
        clause.ops.erase(end + 1, clause.ops.end());
        std::string printed;
        for (const Op& op : clause.ops) {
            printed += op.text + " ";
        }
        printed = onOneLine(printed);
        for (const std::string& win : wins) {
            if (const std::string wanted = support::lower(onOneLine(win));
                !wanted.empty() && support::lower(printed).find(wanted) != std::string::npos) {
                clause.ops.back().kind = Op::Kind::Win;
                unused.erase(win);
            }
        }
        if (clause.ops.back().kind == Op::Kind::Lose && !printed.empty() &&
            !world::contains(script.gameOverTexts, printed)) {
            script.gameOverTexts.push_back(printed);
        }
    });
    if (!unused.empty()) {
        throw Error(fmt::format("no game-over in {} prints `{}`; {}", game.source, support::excerpt(*unused.begin()),
                                script.gameOverTexts.empty()
                                    ? "there is no other to choose"
                                    : "choose from these:\n  " + support::join(script.gameOverTexts, "\n  ")));
    }
}

} // namespace

Script decodeActions(const GameFile& game, const Dictionary& words, const std::vector<std::string>& wins) {
    Script script;
    for (int number = 0; number < std::ssize(game.actions); ++number) {
        const ActionLine& action = numbered(game.actions, number);
        if (!canBeReached(action, words)) {
            continue;
        }
        const std::string echo = action.verb != 0 && action.noun != 0 ? words.nouns.nameOf(action.noun) : "";
        Routine routine{action.verb, action.noun, {LineDecoder(game, number).decode(echo)}};
        const auto isContinuation = [&](int next) {
            return next < std::ssize(game.actions) && numbered(game.actions, next).verb == 0 &&
                   numbered(game.actions, next).noun == 0;
        };
        while (world::contains(action.effects, continueCode) && isContinuation(number + 1)) {
            routine.clauses.push_back(LineDecoder(game, ++number).decode(echo));
        }
        if (std::ranges::any_of(routine.clauses.front().ops, &Op::endsGame)) {
            routine.clauses.resize(1);
        }
        script.routines.push_back(std::move(routine));
    }
    markWins(game, script, wins);
    return script;
}

} // namespace zuul::detail::import
