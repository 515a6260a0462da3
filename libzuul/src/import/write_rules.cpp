// Writes the game's actions as rules, and around them the rules for what its interpreter does: falling in the dark,
// getting and dropping, and burning the lamp.
#include "import/world_writer.hpp"

#include "world/algorithms.hpp"

#include "support/strings.hpp"

namespace zuul::detail::import {
namespace {

using world::Words;

/// A rule, or one of the steps under its `then`.
struct Step {
    std::string comment{};
    Words when{}; ///< All must hold.
    Words effects{};
    std::string say{};
    std::string elseSay{};
    std::vector<Step> then{};

    [[nodiscard]] bool isIdle() const { return effects.empty() && say.empty() && then.empty(); }
};

constexpr std::string_view tooMuch = "I've too much to carry!";

/// The keys of a step and their values. Its own steps go on lines of their own, indented by `depth`.
Words listKeys(const Step& step, std::size_t depth) {
    Words keys;
    const auto add = [&](bool isDue, std::string_view key, const std::string& value) {
        if (isDue) {
            keys.push_back(fmt::format("{} = {}", key, value));
        }
    };
    add(!step.when.empty(), "when", tomlString(support::join(step.when, " and ")));
    add(!step.effects.empty(), "do", tomlList(step.effects, true));
    add(!step.say.empty(), "say", tomlString(step.say));
    add(!step.elseSay.empty(), "else", fmt::format("{{ say = {} }}", tomlString(step.elseSay)));
    const std::string margin(depth * 4, ' ');
    std::string steps = "[\n";
    for (const Step& inner : step.then) {
        steps += inner.comment.empty() ? "" : fmt::format("{}    # {}\n", margin, inner.comment);
        steps += fmt::format("{}    {{ {} }},\n", margin, support::join(listKeys(inner, depth + 1), ", "));
    }
    add(!step.then.empty(), "then", steps + margin + "]");
    return keys;
}

class RuleWriter {
public:
    explicit RuleWriter(WorldWriter& out) : out_(&out) {}

    void write() {
        writeFalls();
        out_->line("\n# The game's commands. The first rule that holds is the one that answers.");
        writeRoutines(false);
        writeGetsAndDrops();
        writeRefusals();
        writeLamp();
        out_->line("\n# The game's occurrences.");
        writeRoutines(true);
    }

private:
    [[nodiscard]] const GameFile& game() const { return out_->game; }
    [[nodiscard]] const std::string& item(int number) const { return out_->names.items.at(number); }
    [[nodiscard]] const std::string& room(int number) const { return out_->names.rooms.at(number); }

    void writeRule(const std::string& trigger, const Step& step) {
        out_->line("\n{}[[rules]]\n{}", step.comment.empty() ? "" : "# " + step.comment + "\n", trigger);
        for (const std::string& key : listKeys(step, 0)) {
            out_->line("{}", key);
        }
    }

    void writeCommandRule(const Words& commands, const Step& step) {
        if (!commands.empty()) {
            writeRule("on = " + tomlList(commands, true), step);
        }
    }

    /// The original refuses a pick-up only when the load is exactly at its limit, though actions can take it past that.
    [[nodiscard]] Words roomToCarry() const {
        const bool canFill = game().maxLoad >= 0 && game().maxLoad <= std::ssize(out_->names.items);
        return canFill ? Words{fmt::format("count(held) != {}", game().maxLoad)} : Words();
    }

    [[nodiscard]] std::string conditionFor(const Test& test) const {
        using enum Test::Kind;
        const std::string subject = test.readsItem()      ? item(test.operand)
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
            return fmt::format("{}{} in {}", test.kind == InPlay ? "not " : "", subject, out_->names.place(0));
        case Unmoved:
        case Moved:
            return fmt::format("{}{} is moved", test.kind == Unmoved ? "not " : "", subject);
        case At:
        case NotAt:
            return (test.kind == At ? "at " : "not at ") + room(test.operand);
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
        return fmt::format("{} {} {}", subject,
                           test.kind == AtMost  ? "<="
                           : test.kind == Above ? ">"
                                                : "==",
                           test.operand);
    }

    /// Empty for the ops that are more than one effect.
    [[nodiscard]] std::string effectFor(const Op& op) const {
        using enum Op::Kind;
        switch (op.kind) {
        case Win:
            return "win";
        case Lose:
            return "lose";
        case Go:
            return "go " + room(op.first);
        case SwapRoom:
            return "swap here and " + bookmarkName(op.first);
        case Put:
            return out_->names.place(op.second) == "nowhere"
                       ? "remove " + item(op.first)
                       : fmt::format("move {} to {}", item(op.first), out_->names.place(op.second));
        case PutHere:
            return fmt::format("move {} to here", item(op.first));
        case PutBeside:
            return op.first == op.second ? "" : fmt::format("move {} beside {}", item(op.first), item(op.second));
        case SwapItems:
            return op.first == op.second ? "" : fmt::format("swap {} and {}", item(op.first), item(op.second));
        case SetFlag:
        case ClearFlag:
            return (op.kind == SetFlag ? "set " : "clear ") + flagName(op.first);
        case RefillLamp:
            return fmt::format("set {} to {}", lampCounterName, game().lampTurns);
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

    [[nodiscard]] std::string countStored() const {
        return fmt::format("count({} in {})", support::join(out_->names.treasures, ", "),
                           out_->names.place(game().treasureRoom));
    }

    /// The score is worked out in the text, which changes nothing, so that a proof need not follow it.
    [[nodiscard]] std::string scoreText() const {
        std::string text;
        for (auto stored = std::ssize(out_->names.treasures); stored >= 0; --stored) {
            text += stored > 0 ? fmt::format("{{{}if {} == {}}}", text.empty() ? "" : "else ", countStored(), stored)
                               : "{else}";
            text += fmt::format("I've stored {} treasures. On a scale of 0 to 100, that rates {}.", stored,
                                stored * 100 / game().treasures);
            out_->checkSize(text.size());
        }
        return text + "{end}";
    }

    [[nodiscard]] Step winByTreasures() const {
        Step step{.when = {fmt::format("{} == {}", countStored(), game().treasures)},
                  .effects = {"win"},
                  .say = "Well done."};
        if (std::ssize(out_->names.treasures) == game().treasures) {
            step.when = out_->names.treasures;
            std::ranges::for_each(step.when,
                                  [&](std::string& test) { test += " in " + out_->names.place(game().treasureRoom); });
        }
        return step;
    }

    /// A step says its text after all its effects. So effects and texts share one, until a text that depends on the
    /// state, or an effect with a condition of its own, needs them kept in order.
    [[nodiscard]] Step stepFor(const Clause& clause, bool mayLook) const {
        Step step{.comment = clause.comment};
        std::ranges::transform(clause.tests, std::back_inserter(step.when),
                               [&](const Test& test) { return conditionFor(test); });
        bool isClosed = false;
        const auto open = [&]() -> Step& {
            return std::exchange(isClosed, false) ? step.then.emplace_back()
                   : step.then.empty()            ? step
                                                  : step.then.back();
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
        const bool hasScore = game().treasures > 0 && !out_->names.treasures.empty();
        for (const Op& op : clause.ops) {
            if (op.kind == Op::Kind::Say && !asTemplate(op.text).empty()) {
                say(asTemplate(op.text), false);
            } else if (op.kind == Op::Kind::SayCounter) {
                say("{" + counterName(op.first) + "}", true);
            } else if (op.kind == Op::Kind::Score && hasScore) {
                say(scoreText(), true);
                addStep(winByTreasures());
            } else if (op.kind == Op::Kind::Take) {
                addStep({.when = roomToCarry(),
                         .effects = {fmt::format("move {} to player", item(op.first))},
                         .elseSay = std::string(roomToCarry().empty() ? "" : tooMuch)});
            } else if (op.kind == Op::Kind::Inventory || (op.kind == Op::Kind::Look && mayLook)) {
                isClosed = isClosed || !(step.then.empty() ? step : step.then.back()).say.empty();
                open().effects.emplace_back(op.kind == Op::Kind::Look ? "look" : "list");
            } else if (const std::string effect = effectFor(op); !effect.empty()) {
                open().effects.push_back(effect);
            }
        }
        return step;
    }

    [[nodiscard]] Step stepFor(const Routine& routine) const {
        // A room is described on arrival, so a `look` beside a move would describe it twice.
        const bool mayLook = std::ranges::none_of(routine.clauses, [](const Clause& clause) {
            return world::contains(clause.ops, Op::Kind::Go, &Op::kind) ||
                   world::contains(clause.ops, Op::Kind::SwapRoom, &Op::kind);
        });
        Step step = stepFor(routine.clauses.front(), mayLook);
        for (const Clause& clause : std::span(routine.clauses).subspan(1)) {
            if (Step inner = stepFor(clause, mayLook); !inner.isIdle()) {
                step.then.push_back(std::move(inner));
            }
        }
        return step;
    }

    /// Noun 0 stands for any noun or none. `go` alone tries no action, and `go` with a direction only walks.
    [[nodiscard]] Words commandsFor(int verb, int noun) const {
        const std::string& name = out_->words.verbs.nameOf(verb);
        if (noun != 0 || verb != goVerb) {
            return {noun == 0 ? name : name + " " + out_->words.nouns.nameOf(noun)};
        }
        Words commands;
        for (const auto& [each, spellings] : out_->words.nouns.spellings) {
            if (!isDirection(each)) {
                commands.push_back(name + " " + spellings.front());
            }
        }
        return commands;
    }

    void writeRoutines(bool occurrences) {
        for (const Routine& routine : out_->script.routines) {
            if ((routine.verb == 0) != occurrences) {
                continue;
            }
            Step step = stepFor(routine);
            if (!occurrences) {
                writeCommandRule(commandsFor(routine.verb, routine.noun), step);
            } else if (!step.isIdle()) {
                if (routine.noun < 100) {
                    step.when.push_back(fmt::format("roll(d100) <= {}", routine.noun));
                }
                writeRule("every_turn = true\nat_start = true", step);
            }
        }
    }

    void writeFalls() {
        for (int noun = 1; noun <= directionCount && out_->script.canBeDark; ++noun) {
            Step step{.comment = noun == 1 ? "In the dark, it is fatal to go where there is no exit." : "",
                      .when = {"in darkness"},
                      .effects = {"lose"},
                      .say = "I fell down and broke my neck."};
            for (const auto& [number, id] : out_->names.rooms) {
                if (number < std::ssize(game().rooms) &&
                    numbered(numbered(game().rooms, number).exits, noun - 1) != 0) {
                    step.when.push_back("not at " + id);
                }
            }
            writeCommandRule({"go " + out_->words.directionName(noun)}, step);
        }
    }

    void writeGetsAndDrops() {
        out_->line("\n# Getting and dropping, where no rule above has answered. Both work in the dark.");
        for (const auto& [number, id] : out_->names.items) {
            const int noun = out_->nounOf(number);
            if (noun > 0 && out_->words.verbs.has(getVerb)) {
                Step get{.when = roomToCarry(), .effects = {fmt::format("move {} to player", id)}};
                get.when.insert(get.when.begin(), id + " here");
                writeCommandRule(commandsFor(getVerb, noun), get);
            }
            if (noun > 0 && out_->words.verbs.has(dropVerb)) {
                writeCommandRule(commandsFor(dropVerb, noun),
                                 {.when = {"holding " + id}, .effects = {fmt::format("move {} to here", id)}});
            }
        }
        if (out_->words.verbs.has(getVerb) && !roomToCarry().empty()) {
            writeCommandRule(commandsFor(getVerb, 0),
                             {.when = {fmt::format("count(held) == {}", game().maxLoad)}, .say = std::string(tooMuch)});
        }
    }

    /// The reply when the game has actions for a command, and none of them holds.
    void writeRefusals() {
        std::set<std::string> commands;
        for (const Routine& routine : out_->script.routines) {
            if (routine.verb != 0 && routine.verb != getVerb && routine.verb != dropVerb &&
                !routine.clauses.front().tests.empty()) {
                std::ranges::move(commandsFor(routine.verb, routine.noun), std::inserter(commands, commands.end()));
            }
        }
        writeCommandRule({commands.begin(), commands.end()}, {.say = "I can't do that yet."});
    }

    void writeLamp() {
        if (!out_->script.lampBurns) {
            return;
        }
        const std::string warning = fmt::format(
            "{{if holding {0} or {0} here}}{{if {1} < 1}}Your light has run out.{{else if {1} == 20 or {1} == 15 "
            "or {1} == 10 or {1} == 5}}Your light is growing dim.{{end}}{{end}}",
            item(lampItem), lampCounterName);
        writeRule("every_turn = true",
                  {.comment = "The lamp burns while it is in play.",
                   .when = {conditionFor({Test::Kind::InPlay, lampItem}), fmt::format("{} >= 0", lampCounterName)},
                   .effects = {fmt::format("subtract 1 from {}", lampCounterName)},
                   .say = warning,
                   .then = {{.when = {fmt::format("{} < 1", lampCounterName)},
                             .effects = {"set " + flagName(lampOutFlag)}}}});
    }

    WorldWriter* out_;
};

} // namespace

void writeRules(WorldWriter& out) {
    RuleWriter(out).write();
}

} // namespace zuul::detail::import
