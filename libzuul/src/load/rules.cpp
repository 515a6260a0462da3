// Loads [[rules]] and [[endings]], and indexes the rules so that a turn tries only those that could fire.
#include "load/passes.hpp"

namespace zuul::detail::load {
namespace {

constexpr auto ruleKeys = std::to_array<std::string_view>(
    {"on", "after", "enter", "every_turn", "at_start", "except", "when", "do", "say", "then", "once", "fails", "id"});
constexpr auto endingKeys = std::to_array<std::string_view>({"when", "win", "say"});

/// By verb: the fewest and the most objects that rules give it. The grammar of an author's verb is inferred from this.
using Usage = std::unordered_map<VerbId, std::pair<int, int>>;

std::vector<Pattern> loadPatterns(Loader& loader, const Fields& fields, std::string_view key, Usage& usage) {
    std::vector<Pattern> patterns;
    for (const Node* item : fields.strings(key)) {
        if (const auto parsed = parsePattern(loader, item->text, item->line)) {
            patterns.push_back(parsed->pattern);
            auto& [fewest, most] = usage.try_emplace(parsed->pattern.verb, 2, 0).first->second;
            fewest = std::min(fewest, parsed->objects);
            most = std::max(most, parsed->objects);
        }
    }
    return patterns;
}

/// A key and its value as written, for Loader::stableName(). Saves depend on this exact text.
std::string signatureOf(const Fields& fields, std::string_view key) {
    const Node* node = fields.find(key);
    if (node == nullptr) {
        return {};
    }
    std::string signature = fmt::format("{}={}", key, node->text);
    for (const Node& item : node->children) {
        signature += (&item == &node->children.front() ? "" : ",") + item.text;
    }
    return signature + ";";
}

void loadRule(Loader& loader, const Node& node, Usage& usage) {
    const Fields fields(loader, node, "a rule", ruleKeys);
    fields.require({"on", "after", "enter", "every_turn", "at_start"}, "on = \"light lamp\"");
    Rule rule;
    std::string trigger;
    for (const std::string_view key : {"on", "after", "enter", "every_turn"}) {
        fields.allowOnly(key, trigger.empty(), "a rule has one of `on`, `after`, `enter` and `every_turn`");
        trigger += signatureOf(fields, key);
        if (const Node* list = fields.find(key);
            list != nullptr && list->kind == Node::Kind::List && list->children.empty()) {
            loader.report(list->line,
                          fmt::format("`{}` is empty; name at least one {}", key, key == "enter" ? "room" : "command"));
        }
    }
    fields.allowOnly("except", fields.has("on") || fields.has("after"), "it goes with `on` or `after`");
    fields.allowOnly("fails", fields.has("on"), "it goes with `on`");
    fields.allowOnly("every_turn", fields.boolean("every_turn", true), "write `true`, or remove the rule");
    fields.allowOnly("at_start", trigger.empty() || fields.has("every_turn"),
                     "it stands alone, or beside `every_turn`");
    fields.allowOnly("at_start", !trigger.empty() || fields.boolean("at_start", true),
                     "write `true`, or remove the rule");
    rule.atStart = fields.boolean("at_start");
    if (fields.has("on") || fields.has("after")) {
        Usage unused;
        rule.trigger = fields.has("on") ? Trigger::On : Trigger::After;
        rule.patterns = loadPatterns(loader, fields, fields.has("on") ? "on" : "after", usage);
        rule.except = loadPatterns(loader, fields, "except", unused);
        rule.succeeds = !fields.boolean("fails");
    } else if (const Node* enter = fields.find("enter")) {
        rule.trigger = Trigger::Enter;
        rule.rooms = enter->text == "*" ? std::vector<RoomId>() : fields.ids("enter", Name::Kind::Room);
    } else {
        rule.trigger = fields.has("every_turn") ? Trigger::EveryTurn : Trigger::Start;
    }
    addRule(loader, fields, std::move(rule), trigger);
}

/// The room that the condition requires with an `at ROOM` that comes before any roll, or `none`.
RoomId roomRequiredBy(const Condition& when) {
    for (const Condition& part : when.kind == Condition::Kind::And ? std::span(when.parts) : std::span(&when, 1)) {
        if (part.kind == Condition::Kind::Compare && part.subject == roomVar) {
            return static_cast<RoomId>(part.value);
        }
        if (part.kind == Condition::Kind::Roll || !part.parts.empty()) {
            break;
        }
    }
    return none;
}

void indexByVerb(Model& model, RuleId id) {
    const Rule& rule = model.rules[id];
    const RoomId room = rule.trigger == Trigger::On ? roomRequiredBy(rule.when) : none;
    for (const Pattern& pattern : rule.patterns) {
        const std::span<world::Verb> all(model.verbs);
        for (world::Verb& verb : pattern.verb == none ? all : all.subspan(pattern.verb, 1)) {
            if (pattern.verb != none || pattern.first == none || verb.grammar.first == Slot::Thing) {
                (rule.trigger == Trigger::On ? verb.onRules : verb.afterRules).push_back({pattern.first, room, id});
            }
        }
    }
    for (const std::vector<Pattern>* patterns : {&rule.patterns, &rule.except}) {
        for (const Pattern& pattern : *patterns) {
            if (pattern.verb == verbId(BuiltIn::Go) && pattern.first != none) {
                model.verbs[pattern.verb].namedExits.push_back(pattern.first);
            }
        }
    }
}

} // namespace

void addRule(Loader& loader, const Fields& fields, Rule rule, std::string trigger) {
    rule.line = fields.line();
    if (Condition when = fields.condition("when", Allowed::Rolls); rule.when.kind == Condition::Kind::Always) {
        rule.when = std::move(when);
    } else if (when.kind != Condition::Kind::Always) {
        rule.when = {.kind = Condition::Kind::And, .parts = {rule.when, std::move(when)}};
    }
    loadSteps(loader, fields, rule);
    const bool once = fields.boolean("once");
    const std::string id = fields.string("id");
    if (once || rule.score != 0 || !id.empty()) {
        trigger += signatureOf(fields, "when") + signatureOf(fields, "do");
        const std::string name = loader.stableName(id.empty() ? trigger : id);
        if (!id.empty() && name.find('-') != std::string::npos) {
            loader.report(fields.lineOf("id"), fmt::format("another rule has the id {}; rename one", quote(id)));
        }
        const auto addMark = [&](Variable::Kind kind) {
            return loader.addVariable({.kind = kind,
                                       .name = name,
                                       .owner = static_cast<RuleId>(loader.model.rules.size()),
                                       .line = rule.line});
        };
        rule.retired = once ? addMark(Variable::Kind::Retired) : none;
        rule.scored = rule.score != 0 ? addMark(Variable::Kind::Scored) : none;
    }
    loader.model.rules.push_back(std::move(rule));
}

void loadRules(Loader& loader, const Fields& world) {
    Usage usage;
    for (const Node& node : world.children("rules", Node::Kind::List)) {
        loadRule(loader, node, usage);
    }
    for (VerbId verb = world::builtInCount; verb < loader.model.verbs.size(); ++verb) {
        if (loader.model.lexicon.isTwoWord()) {
            break;
        }
        // A verb always accepts a thing, so that "jump on the bed" gets the verb's reply and not a parse error.
        const auto [fewest, most] = usage.try_emplace(verb, 0, 1).first->second;
        loader.model.verbs[verb].grammar = {Slot::Thing, most == 2 ? Slot::Thing : Slot::Empty, fewest};
    }
}

void loadEndings(Loader& loader, const Fields& world) {
    for (const Node& node : world.children("endings", Node::Kind::List)) {
        const Fields fields(loader, node, "an ending", endingKeys);
        fields.require({"when"}, "when = \"at garden\"");
        loader.model.endings.push_back({.when = fields.condition("when", Allowed::Rolls),
                                        .win = fields.boolean("win"),
                                        .say = fields.text("say"),
                                        .name = loader.stableName(signatureOf(fields, "when")),
                                        .line = node.line});
    }
}

void indexRules(Model& model) {
    for (RuleId id = 0; id < model.rules.size(); ++id) {
        const Rule& rule = model.rules[id];
        indexByVerb(model, id);
        for (const RoomId room : rule.rooms) {
            model.rooms[room].enterRules.push_back(id);
        }
        if (rule.trigger == Trigger::Enter && rule.rooms.empty()) {
            model.enterAnyRules.push_back(id);
        } else if (rule.trigger == Trigger::EveryTurn) {
            model.everyTurnRules.push_back(id);
        }
        if (rule.atStart) {
            model.startRules.push_back(id);
        }
        if (rule.scored != none) {
            model.scoringRules.push_back(id);
        }
    }
    for (world::Verb& verb : model.verbs) {
        world::sortUnique(verb.onRules);
        world::sortUnique(verb.afterRules);
        world::sortUnique(verb.namedExits);
    }
}

} // namespace zuul::detail::load
