#include "parse/parse.hpp"

#include "support/strings.hpp"

#include <zuul/parser.hpp>

namespace zuul {
namespace detail::parse {
namespace {

/// A world without a beamer has no use for `charge`, and its help is clearer without it.
bool hasUse(const Model& model, VerbId id) {
    const auto anyThing = [&](auto test) { return std::ranges::any_of(model.things, test); };
    if (id >= world::builtInCount) {
        return !model.verbs[id].secret;
    }
    const auto namesVerb = [&](const world::IndexedRule& filed) {
        return world::contains(model.rules[filed.rule].patterns, id, &Pattern::verb);
    };
    if (std::ranges::any_of(model.verbs[id].onRules, namesVerb)) {
        return true;
    }
    switch (static_cast<BuiltIn>(id)) {
    case BuiltIn::Put:
        return anyThing([](const ThingModel& thing) { return thing.container || thing.supporter; });
    case BuiltIn::Give:
    case BuiltIn::Talk:
    case BuiltIn::Ask:
        return anyThing([](const ThingModel& thing) { return thing.character; });
    case BuiltIn::Open:
    case BuiltIn::Close:
        return anyThing([](const ThingModel& thing) { return thing.open != none; });
    case BuiltIn::Lock:
    case BuiltIn::Unlock:
        return anyThing([](const ThingModel& thing) { return thing.locked != none; });
    case BuiltIn::Wear:
    case BuiltIn::Doff:
        return anyThing([](const ThingModel& thing) { return thing.wearable; });
    case BuiltIn::Charge:
    case BuiltIn::Fire:
        return anyThing([](const ThingModel& thing) { return thing.charge != none; });
    default:
        return true;
    }
}

Command commandOf(const Model& model, Words words) {
    if (const VerbMatch match = matchVerb(model.lexicon, words); match.phrase != nullptr) {
        const VerbPhrase& phrase = *match.phrase;
        bringParticleForward(phrase.words, match.particle, words);
        words.erase(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(phrase.words.size()));
        return {phrase.verb == none ? std::string(world::metaNames[static_cast<std::size_t>(phrase.meta)])
                                    : model.verbs[phrase.verb].name,
                std::move(words)};
    }
    const bool isWay = model.lexicon.directions.contains(words) || model.lexicon.exits.contains(words);
    return {isWay ? model.verbs[verbId(BuiltIn::Go)].name : "", std::move(words)};
}

} // namespace

std::string listCommandWords(const Model& model) {
    Words words;
    for (VerbId id = 0; id < model.verbs.size(); ++id) {
        if (!model.verbs[id].phrases.empty() && hasUse(model, id) &&
            !world::contains(words, model.verbs[id].phrases.front())) {
            words.push_back(model.verbs[id].phrases.front());
        }
    }
    for (const Words& phrases : model.lexicon.metaPhrases) {
        if (!phrases.empty()) {
            words.push_back(phrases.front());
        }
    }
    for (std::string& word : words) {
        std::ranges::replace(word, ' ', '-'); // The parser reads a hyphen as a space.
    }
    return support::join(words, " ");
}

} // namespace detail::parse

using namespace detail;

CommandWords::CommandWords() : CommandWords(World::bundled("campus")) {}

CommandWords::CommandWords(World world) : world_(std::move(world)) {}

bool CommandWords::isCommand(std::string_view word) const {
    const Words words = world::splitWords(word);
    const world::VerbPhrase* phrase = parse::matchVerb(modelOf(world_).lexicon, words).phrase;
    return phrase != nullptr && phrase->words.size() == words.size();
}

std::string CommandWords::getCommandList() const {
    return parse::listCommandWords(modelOf(world_));
}

Parser::Parser() : Parser(World::bundled("campus")) {}

Parser::Parser(World world) : world_(std::move(world)) {}

std::vector<Command> Parser::parse(std::string_view line) const {
    const Model& model = modelOf(world_);
    const Words words = parse::tokenize(model.lexicon, line);
    const auto startsCommand = [&](WordSpan next) { return parse::startsWithVerb(model.lexicon, next); };
    std::vector<Command> commands;
    for (WordSpan rest = words; !rest.empty();) {
        if (const WordSpan command = parse::takeCommand(model.lexicon, rest, startsCommand); !command.empty()) {
            commands.push_back(parse::commandOf(model, {command.begin(), command.end()}));
        }
    }
    return commands;
}

std::string Parser::getCommandList() const {
    return CommandWords(world_).getCommandList();
}

} // namespace zuul
