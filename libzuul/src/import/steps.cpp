#include "import/steps.hpp"

#include "world/algorithms.hpp"

#include "support/strings.hpp"

#include <utility>

namespace zuul::detail::import {
namespace {

/// Empty for the ops that are more than one effect.
std::string effectFor(const WorldWriter& out, const Op& op) {
    using enum Op::Kind;
    switch (op.kind) {
    case Win:
        return "win";
    case Lose:
        return "lose";
    case Go:
        return "go " + out.names.rooms.at(op.first);
    case SwapRoom:
        return "swap here and " + bookmarkName(op.first);
    case Put:
        return out.names.place(op.second) == "nowhere"
                   ? "remove " + out.names.items.at(op.first)
                   : fmt::format("move {} to {}", out.names.items.at(op.first), out.names.place(op.second));
    case PutHere:
        return fmt::format("move {} to here", out.names.items.at(op.first));
    case PutBeside:
        return op.first == op.second
                   ? ""
                   : fmt::format("move {} beside {}", out.names.items.at(op.first), out.names.items.at(op.second));
    case SwapItems:
        return op.first == op.second
                   ? ""
                   : fmt::format("swap {} and {}", out.names.items.at(op.first), out.names.items.at(op.second));
    case SetFlag:
    case ClearFlag:
        return (op.kind == SetFlag ? "set " : "clear ") + flagName(op.first);
    case RefillLamp:
        return fmt::format("set {} to {}", lampCounterName, out.game.lampTurns);
    case SetCounter:
        return fmt::format("set {} to {}", counterName(op.first), op.second);
    case AddToCounter:
        return op.second < 0 ? fmt::format("subtract {} from {}", -op.second, counterName(op.first))
                             : fmt::format("add {} to {}", op.second, counterName(op.first));
    case CopyCounter:
        return fmt::format("set {} to {}", counterName(op.first), counterName(op.second));
    case SwapCounters:
        return fmt::format("swap {} and {}", counterName(op.first), counterName(op.second));
    default:
        return "";
    }
}

std::string countStored(const WorldWriter& out) {
    return fmt::format("count({} in {})", support::join(out.names.treasures, ", "),
                       out.names.place(out.game.treasureRoom));
}

/// The score is worked out in the text, which changes nothing, so that a proof need not follow it.
std::string scoreText(const WorldWriter& out) {
    return fmt::format("I've stored {{{0}}} treasures. On a scale of 0 to 100, that rates {{{0} * 100 / {1}}}.",
                       countStored(out), out.game.treasures);
}

Step winByTreasures(const WorldWriter& out) {
    Step step{.when = {fmt::format("{} == {}", countStored(out), out.game.treasures)},
              .effects = {"win"},
              .say = "Well done."};
    if (std::ssize(out.names.treasures) == out.game.treasures) {
        step.when = out.names.treasures;
        std::ranges::for_each(step.when,
                              [&](std::string& test) { test += " in " + out.names.place(out.game.treasureRoom); });
    }
    return step;
}

Step& lastOf(Step& step) {
    return step.then.empty() ? step : step.then.back();
}

/// A step says its text after all its effects. So effects and texts share one, until a text that depends on the
/// state, or an effect with a condition of its own, needs them kept in order.
Step stepForClause(const WorldWriter& out, const Clause& clause, bool mayLook) {
    Step step{.comment = clause.comment};
    std::ranges::transform(clause.tests, std::back_inserter(step.when),
                           [&](const Test& test) { return conditionFor(out, test); });
    bool isClosed = false;
    const auto open = [&]() -> Step& {
        return std::exchange(isClosed, false) ? step.then.emplace_back() : lastOf(step);
    };
    const auto say = [&](const std::string& text, bool readsState) {
        std::string& said = open().say;
        said += (said.empty() ? "" : text.starts_with("{counter") ? " " : "\n") + text;
        isClosed = readsState;
    };
    const auto addStep = [&](Step inner) {
        step.then.push_back(std::move(inner));
        isClosed = true;
    };
    const bool hasScore = out.game.treasures > 0 && !out.names.treasures.empty();
    for (const Op& op : clause.ops) {
        if (op.kind == Op::Kind::Say && !asTemplate(op.text).empty()) {
            say(asTemplate(op.text), false);
        } else if (op.kind == Op::Kind::SayCounter) {
            say("{" + counterName(op.first) + "}", true);
        } else if (op.kind == Op::Kind::Score && hasScore) {
            say(scoreText(out), true);
            addStep(winByTreasures(out));
        } else if (op.kind == Op::Kind::Take) {
            addStep({.when = roomToCarry(out),
                     .effects = {fmt::format("move {} to player", out.names.items.at(op.first))},
                     .elseSay = std::string(roomToCarry(out).empty() ? "" : tooMuch)});
        } else if (op.kind == Op::Kind::Inventory || (op.kind == Op::Kind::Look && mayLook)) {
            isClosed = isClosed || !lastOf(step).say.empty();
            open().effects.emplace_back(op.kind == Op::Kind::Look ? "look" : "list");
        } else if (const std::string effect = effectFor(out, op); !effect.empty()) {
            open().effects.push_back(effect);
        }
    }
    return step;
}

} // namespace

Words roomToCarry(const WorldWriter& out) {
    const bool canFill = out.game.maxLoad >= 0 && out.game.maxLoad <= std::ssize(out.names.items);
    return canFill ? Words{fmt::format("count(held) != {}", out.game.maxLoad)} : Words();
}

std::string conditionFor(const WorldWriter& out, const Test& test) {
    using enum Test::Kind;
    const std::string subject = test.readsItem()      ? out.names.items.at(test.operand)
                                : test.readsFlag()    ? flagName(test.operand)
                                : test.readsCounter() ? counterName(test.counter)
                                                      : "";
    switch (test.kind) {
    case Carried:
        return "holding " + subject;
    case NotCarried:
        return "not holding " + subject;
    case Here:
        return subject + " here";
    case NotHere:
        return "not " + subject + " here";
    case Present: // `near` would fail in the dark.
        return fmt::format("(holding {0} or {0} here)", subject);
    case NotPresent:
        return fmt::format("not holding {0} and not {0} here", subject);
    case InPlay:
    case OutOfPlay:
        return fmt::format("{}{} in {}", test.kind == InPlay ? "not " : "", subject, out.names.place(0));
    case Unmoved:
    case Moved:
        return fmt::format("{}{} is moved", test.kind == Unmoved ? "not " : "", subject);
    case At:
    case NotAt:
        return (test.kind == At ? "at " : "not at ") + out.names.rooms.at(test.operand);
    case FlagSet:
    case FlagClear:
        return (test.kind == FlagSet ? "" : "not ") + subject;
    case HoldingAny:
    case HoldingNone:
        return test.kind == HoldingAny ? "count(held) > 0" : "count(held) == 0";
    case AtMost:
    case Above:
    case Equals:
        break;
    }
    return fmt::format("{} {} {}", subject, test.kind == AtMost ? "<=" : test.kind == Above ? ">" : "==", test.operand);
}

Step stepFor(const WorldWriter& out, const Routine& routine) {
    // A room is described on arrival, so a `look` beside a move would describe it twice.
    const bool mayLook = std::ranges::none_of(routine.clauses, [](const Clause& clause) {
        return world::contains(clause.ops, Op::Kind::Go, &Op::kind) ||
               world::contains(clause.ops, Op::Kind::SwapRoom, &Op::kind);
    });
    Step step = stepForClause(out, routine.clauses.front(), mayLook);
    for (const Clause& clause : std::span(routine.clauses).subspan(1)) {
        if (Step inner = stepForClause(out, clause, mayLook); !inner.isIdle()) {
            step.then.push_back(std::move(inner));
        }
    }
    const auto does = [&](Op::Kind kind) { return world::contains(routine.clauses.front().ops, kind, &Op::kind); };
    // The original keeps the room on the screen, so a game need not say that a thing has appeared.
    if (routine.verb != 0 && routine.verb != getVerb && routine.verb != dropVerb && mayLook &&
        (does(Op::Kind::PutHere) || does(Op::Kind::SwapItems)) && !does(Op::Kind::Look) && !does(Op::Kind::Lose) &&
        !does(Op::Kind::Win)) {
        step.then.push_back({.effects = {"look"}});
    }
    return step;
}

} // namespace zuul::detail::import
