// Parses one effect from a rule's `do`, such as `move key to hall`. Its first word selects the function that reads it.
#include "load/script.hpp"
#include "support/strings.hpp"

namespace zuul::detail::load {
namespace {

class EffectParser {
public:
    EffectParser(Loader& loader, std::string_view text, int line, Rule& rule)
        : loader_(&loader), tokens_(text), line_(line), rule_(&rule) {}

    void parse() {
        using Reader = void (EffectParser::*)();
        static constexpr auto readers = std::to_array<std::pair<std::string_view, Reader>>({
            {"set", &EffectParser::set},
            {"clear", &EffectParser::clear},
            {"add", &EffectParser::add},
            {"move", &EffectParser::move},
            {"remove", &EffectParser::remove},
            {"go", &EffectParser::go},
            {"score", &EffectParser::score},
            {"open", &EffectParser::openOrLock},
            {"close", &EffectParser::openOrLock},
            {"lock", &EffectParser::openOrLock},
            {"unlock", &EffectParser::openOrLock},
            {"wear", &EffectParser::wear},
        });
        verb_ = tokens_.next();
        std::vector<std::string_view> verbs;
        for (const auto& [verb, read] : readers) {
            if (verb == verb_) {
                (this->*read)();
                tokens_.expectEnd("nothing, and give each effect a string of its own");
                return;
            }
            verbs.push_back(verb);
        }
        const std::string advice = loader_->suggest(verb_, verbs, "use " + support::join(verbs, ", ", " or "));
        throw ScriptError{fmt::format("no effect starts with {}{}", quote(verb_), advice)};
    }

private:
    void set() {
        const std::string_view name = tokens_.name("a flag or a counter");
        if (tokens_.take("to")) {
            const VarId counter = loader_->resolve(name, Name::Kind::Counter, line_);
            const Value value = tokens_.number();
            if (counter != none) {
                const Variable& variable = loader_->model.variables[counter];
                write(counter, std::clamp(value, variable.min, variable.max));
            }
        } else {
            write(loader_->flag(name, line_), 1);
            loader_->find(name)->isSet = true;
        }
    }

    void clear() {
        const VarId flag = loader_->flag(tokens_.name("a flag"), line_);
        loader_->flagUses.emplace_back(flag, line_);
        write(flag, 0);
    }

    void add() {
        const Value amount = tokens_.number();
        tokens_.expect("to");
        const VarId counter = loader_->resolve(tokens_.name("a counter"), Name::Kind::Counter, line_);
        rule_->effects.push_back({Effect::Kind::Add, counter, amount});
    }

    void move() {
        if (tokens_.peek() == "player") {
            throw ScriptError{"`move` is for things; to move the player, write `go ROOM`"};
        }
        Effect effect{Effect::Kind::Move, thing()};
        tokens_.expect("to");
        if (tokens_.take("here")) {
            effect.kind = Effect::Kind::MoveHere;
        } else {
            do {
                const std::string_view name = tokens_.peek() == "player" ? tokens_.next() : tokens_.name("a place");
                effect.places.push_back(loader_->resolvePlace(name, line_).value_or(nowhere));
            } while (tokens_.take("or"));
        }
        rule_->effects.push_back(std::move(effect));
    }

    void remove() { rule_->effects.push_back({.kind = Effect::Kind::Move, .subject = thing(), .places = {nowhere}}); }

    void go() {
        Effect effect{Effect::Kind::Go};
        tokens_.take("to");
        do {
            effect.places.push_back(inRoom(loader_->resolve(tokens_.name("a room"), Name::Kind::Room, line_)));
        } while (tokens_.take("or"));
        rule_->effects.push_back(std::move(effect));
    }

    void score() {
        const std::int64_t sum = std::int64_t{rule_->score} + tokens_.number();
        rule_->score = static_cast<int>(std::clamp<std::int64_t>(sum, -largestNumber, largestNumber));
    }

    /// `open` also unlocks, and `lock` also closes.
    void openOrLock() {
        const ThingId id = thing();
        if (id == none) {
            return;
        }
        const ThingModel& model = loader_->model.things[id];
        const bool aboutLock = verb_.ends_with("lock");
        requireVariable(aboutLock ? model.locked : model.open, model, verb_,
                        aboutLock ? "locked = true" : "openable = true");
        write(verb_ == "close" ? none : model.locked, verb_ == "lock" ? 1 : 0);
        write(verb_ == "unlock" ? none : model.open, verb_ == "open" ? 1 : 0);
    }

    void wear() {
        if (const ThingId id = thing(); id != none) {
            const ThingModel& model = loader_->model.things[id];
            requireVariable(model.wearable ? locationVar(id) : none, model, verb_, "wearable = true");
            rule_->effects.push_back({.kind = Effect::Kind::Move, .subject = id, .places = {worn}});
        }
    }

    ThingId thing() { return loader_->resolve(tokens_.name("a thing"), Name::Kind::Thing, line_); }

    void write(VarId variable, Value value) {
        if (variable != none) {
            rule_->effects.push_back({Effect::Kind::Set, variable, value});
        }
    }

    Loader* loader_;
    Tokens tokens_;
    int line_;
    Rule* rule_;
    std::string_view verb_;
};

} // namespace

void parseEffect(Loader& loader, std::string_view text, int line, Rule& rule) {
    try {
        EffectParser(loader, text, line, rule).parse();
    } catch (const ScriptError& mistake) {
        loader.report(line, mistake.message);
    }
}

} // namespace zuul::detail::load
