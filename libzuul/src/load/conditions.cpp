// Parses a condition, such as `holding key and not at hall`, by recursive descent:
// any = all {"or" all};  all = one {"and" one};  one = "not" one | "(" any ")" | test.
#include "load/script.hpp"
#include "world/limits.hpp"

#include <dice/error.hpp>

namespace zuul::detail::load {
namespace {

using Kind = Condition::Kind;
using world::Comparison;

std::optional<Comparison> comparisonOf(std::string_view sign) {
    constexpr auto signs = std::to_array<std::string_view>({"==", "!=", "<", "<=", ">", ">="}); // By Comparison.
    const auto found = std::ranges::find(signs, sign == "=" ? "==" : sign);
    return found == signs.end() ? std::nullopt : std::optional(static_cast<Comparison>(found - signs.begin()));
}

class ConditionParser {
public:
    ConditionParser(Loader& loader, std::string_view text, int line, Allowed allowed)
        : loader_(&loader), tokens_(text), line_(line), allowed_(allowed) {}

    Condition parse() {
        Condition condition = any(0);
        tokens_.expectEnd("`and` or `or`");
        return condition;
    }

private:
    template <typename Part>
    Condition joined(Kind kind, std::string_view word, Part part) {
        Condition whole{.kind = kind};
        do {
            whole.parts.push_back(part());
        } while (tokens_.take(word));
        return whole.parts.size() == 1 ? std::move(whole.parts.front()) : std::move(whole);
    }

    Condition any(std::size_t depth) {
        return joined(Kind::Or, "or", [&] { return joined(Kind::And, "and", [&] { return one(depth); }); });
    }

    Condition one(std::size_t depth) {
        if (depth > world::maxWorldNesting) {
            throw LimitError("maxWorldNesting",
                             fmt::format("{}:{}: a condition nests more than {} deep (maxWorldNesting); let a rule "
                                         "keep a part of it in a flag",
                                         loader_->model.source, line_, world::maxWorldNesting));
        }
        if (tokens_.take("not")) {
            return {.kind = Kind::Not, .parts = {one(depth + 1)}};
        }
        if (tokens_.take("(")) {
            Condition inner = any(depth + 1);
            tokens_.expect(")");
            return inner;
        }
        return test();
    }

    Condition test() {
        if (tokens_.take("holding")) {
            return isIn(thing(tokens_.name("a thing")), inHand);
        }
        if (tokens_.take("at")) {
            const RoomId room = loader_->resolve(tokens_.name("a room"), Name::Kind::Room, line_);
            return Condition::equals(roomVar, static_cast<Value>(room));
        }
        if (tokens_.take("in")) {
            if (!tokens_.take("darkness")) {
                throw ScriptError{"`in` needs a thing before it; for the player's room, write `at ROOM`"};
            }
            need(Allowed::Perception, "in darkness");
            return {.kind = Kind::Dark};
        }
        if (tokens_.take("roll")) {
            return roll();
        }
        if (tokens_.peek() == "score") {
            throw ScriptError{"a condition cannot test the score; keep a counter beside it"};
        }
        return about(tokens_.name("a test such as `holding key`, `at hall` or a flag"));
    }

    /// A test that starts with a name: `n > 2`, `key in box`, `key here`, `key near`, `box is open` or a flag.
    Condition about(std::string_view name) {
        if (comparisonOf(tokens_.peek())) {
            const VarId counter = loader_->resolve(name, Name::Kind::Counter, line_);
            return {.kind = Kind::Compare, .comparison = comparison(), .subject = counter, .value = tokens_.number()};
        }
        if (tokens_.take("in") || tokens_.take("on")) {
            const ThingId subject = thing(name);
            const std::string_view place = tokens_.peek() == "player" ? tokens_.next() : tokens_.name("a place");
            return isIn(subject, loader_->resolvePlace(place, line_).value_or(nowhere));
        }
        if (tokens_.take("here")) {
            return {.kind = Kind::Here, .subject = thing(name)};
        }
        if (tokens_.take("near")) {
            need(Allowed::Perception, "near");
            return {.kind = Kind::Near, .subject = thing(name)};
        }
        return tokens_.take("is") ? quality(thing(name)) : flag(name);
    }

    Condition flag(std::string_view name) {
        if (const std::string_view next = tokens_.peek();
            !next.empty() && next != "and" && next != "or" && next != ")") {
            const std::string advice = loader_->suggest(name, {"holding", "not", "at", "roll"}, "");
            if (loader_->find(name) == nullptr && advice.ends_with('?')) {
                throw ScriptError{fmt::format("no test starts with {}{}", quote(name), advice)};
            }
            tokens_.fail("`in`, `here`, `near`, `is`, a comparison, `and` or `or`");
        }
        if (const Name* known = loader_->find(name); known != nullptr && known->kind != Name::Kind::Flag) {
            const std::string_view example = known->kind == Name::Kind::Room    ? "at {}"
                                             : known->kind == Name::Kind::Thing ? "holding {}"
                                                                                : "{} > 0";
            throw ScriptError{fmt::format("{} is a {}, not a flag; write a test such as {}", quote(name),
                                          nameOf(known->kind), quote(fmt::format(fmt::runtime(example), name)))};
        }
        const VarId variable = loader_->flag(name, line_);
        loader_->flagUses.emplace_back(variable, line_);
        return Condition::equals(variable, 1);
    }

    Condition quality(ThingId id) {
        constexpr std::array qualities{"open", "closed", "locked", "unlocked", "worn", "charged"};
        const std::string_view word = tokens_.peek();
        if (!world::contains(qualities, word)) {
            tokens_.fail("`open`, `closed`, `locked`, `unlocked`, `worn` or `charged`");
        }
        tokens_.next();
        if (id == none) {
            return {};
        }
        const ThingModel& model = loader_->model.things[id];
        if (word == "worn") {
            return Condition::equals(
                requireVariable(model.wearable ? locationVar(id) : none, model, word, "wearable = true"), worn);
        }
        if (word == "charged") {
            return {Kind::Compare, Comparison::NotEqual, requireVariable(model.charge, model, word, "beamer = true"),
                    0};
        }
        const VarId variable = word.ends_with("locked") ? requireVariable(model.locked, model, word, "locked = true")
                                                        : requireVariable(model.open, model, word, "openable = true");
        return Condition::equals(variable, word == "open" || word == "locked" ? 1 : 0);
    }

    Condition roll() {
        need(Allowed::Rolls, "roll");
        const std::string_view notation = tokens_.bracketed();
        std::vector<world::RollTest>& rolls = loader_->model.rolls;
        try {
            rolls.push_back({dice::parse(notation), comparison(), tokens_.number(), line_});
        } catch (const dice::ParseError& error) {
            throw ScriptError{fmt::format("{} is not a roll: {}", quote(notation), error.getReason())};
        } catch (const dice::Error& error) {
            throw ScriptError{fmt::format("{} cannot be rolled: {}", quote(notation), error.what())};
        }
        return {.kind = Kind::Roll, .subject = static_cast<RollId>(rolls.size() - 1)};
    }

    Comparison comparison() {
        if (!comparisonOf(tokens_.peek())) {
            tokens_.fail("a comparison such as `>= 7`");
        }
        return *comparisonOf(tokens_.next());
    }

    /// What is worn counts as held.
    [[nodiscard]] Condition isIn(ThingId id, Place place) const {
        Condition there = Condition::equals(locationVar(id), place);
        if (id != none && place == inHand && loader_->model.things[id].wearable) {
            return {.kind = Kind::Or, .parts = {there, Condition::equals(locationVar(id), worn)}};
        }
        return there;
    }

    ThingId thing(std::string_view name) { return loader_->resolve(name, Name::Kind::Thing, line_); }

    void need(Allowed needed, std::string_view word) const {
        if (allowed_ < needed) {
            throw ScriptError{needed == Allowed::Rolls
                                  ? "only the `when` of a rule, an exit or an ending can roll; let a rule set a flag"
                                  : fmt::format("`dark` and `light` cannot use `{}`, which depends on them; use "
                                                "`holding` or `here`",
                                                word)};
        }
    }

    Loader* loader_;
    Tokens tokens_;
    int line_;
    Allowed allowed_;
};

} // namespace

Condition parseCondition(Loader& loader, std::string_view text, int line, Allowed allowed) {
    try {
        return ConditionParser(loader, text, line, allowed).parse();
    } catch (const ScriptError& mistake) {
        loader.report(line, mistake.message);
        return {};
    }
}

} // namespace zuul::detail::load
