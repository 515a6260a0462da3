// The inverse of parsing. It tries wordings from the most natural to the most exact, until one parses as the action.
#include "parse/nouns.hpp"
#include "play/actions.hpp"

#include "support/strings.hpp"

namespace zuul::detail::parse {
namespace {

std::string plainly(std::string_view phrase) {
    return support::join(world::splitForDisplay(phrase), " ");
}

Words wordingsOf(const Scope& scope, Slot slot, std::uint32_t object) {
    const Model& model = scope.model;
    if (slot == Slot::Thing && object != none) {
        const ThingModel& thing = model.things[object];
        Words described = world::splitForDisplay(scope.prose().description(object));
        std::erase_if(described, [&](const std::string& word) { return scope.plays(word, Role::Article); });
        return {plainly(thing.name.empty() ? thing.id : thing.name), support::join(described, " "),
                keyWord(model, object)};
    }
    if (slot == Slot::ExitWord || slot == Slot::Topic) {
        if (object == none) {
            Words wordings;
            for (const Words& spellings :
                 slot == Slot::ExitWord ? model.lexicon.directionWords : std::vector<Words>{{"nothing"}}) {
                wordings.push_back(spellings.empty() ? "" : plainly(spellings.front()));
            }
            wordings.emplace_back(1, keyMark);
            return wordings;
        }
        const std::string& word = slot == Slot::Topic ? model.topics[object].id : model.exitWords[object];
        return {plainly(word), keyMark + world::keyOf(word)};
    }
    return {""};
}

std::string prepositionFor(const Model& model, const Action& action) {
    if (action.verb == verbId(BuiltIn::Put)) {
        return model.lexicon.wordFor(model.things[action.second].supporter ? Role::On : Role::In);
    }
    const bool isGift = action.verb == verbId(BuiltIn::Give);
    return model.lexicon.wordFor(action.verb == verbId(BuiltIn::Ask) ? Role::About : isGift ? Role::To : Role::With);
}

} // namespace

bool readsAs(const Scope& scope, const std::string& line, const Action& action) {
    Words words = scope.lexicon().isTwoWord() ? tokenize(scope.lexicon(), line) : world::splitLine(line);
    WordSpan rest = words;
    if (words.empty() || takeCommand(scope, rest).size() != words.size()) {
        return false;
    }
    const ParseResult result = parseCommand(scope, words);
    const ActionCommand* command = std::get_if<ActionCommand>(&result);
    return command != nullptr && *command == ActionCommand{action.verb, {action.first}, action.second};
}

std::string commandFor(const Model& model, const State& state, const Action& action) {
    if (action.verb == verbId(BuiltIn::Go) && play::goesOnlyBack(model)) {
        return plainly(model.lexicon.metaPhrases[static_cast<std::size_t>(world::Meta::Back)].front());
    }
    std::vector<ThingId> inReach;
    world::listInReach(model, state, inReach);
    const Pronouns pronouns;
    const std::vector<bool> seen;
    const Scope scope{model, state, inReach, pronouns, seen};
    if (model.lexicon.isTwoWord()) {
        return twoWordsFor(scope, action);
    }
    const world::Verb& verb = model.verbs[action.verb];
    std::string line;
    for (const std::string& phrase : verb.phrases) {
        for (const std::string& first : wordingsOf(scope, verb.grammar.first, action.first)) {
            for (const std::string& second : wordingsOf(scope, verb.grammar.second, action.second)) {
                Words parts{plainly(phrase), first, second.empty() ? "" : prepositionFor(model, action), second};
                if (action.verb == verbId(BuiltIn::Give) && parts[2].empty()) {
                    std::swap(parts[1], parts[3]); // With no word for "to", it is "give troll coin".
                }
                std::erase(parts, "");
                line = support::join(parts, " ");
                if (readsAs(scope, line, action)) {
                    return line;
                }
            }
        }
    }
    return line;
}

} // namespace zuul::detail::parse
