// The parser of a two-word world, and its inverse. A command is a verb and perhaps a noun, each known by its stem. A
// noun need not name a thing in reach, an unknown noun counts as no noun, and any later words are ignored.
#include "parse/nouns.hpp"
#include "play/actions.hpp"

#include "support/strings.hpp"

namespace zuul::detail::parse {
namespace {

bool haveOneStem(const Lexicon& lexicon, std::string_view left, std::string_view right) {
    return world::stemOf(left, lexicon.stemLength) == world::stemOf(right, lexicon.stemLength);
}

/// A meta command, or a built-in verb without an object. These are known by their whole words, and come first.
std::optional<ParseResult> parseWholeWords(const Lexicon& lexicon, WordSpan words) {
    for (VerbMatch match = matchVerb(lexicon, words); match.phrase != nullptr;
         match = matchAmong(lexicon, words, match.untried)) {
        const VerbPhrase& phrase = *match.phrase;
        const bool isWhole = phrase.words.size() == words.size();
        if (phrase.verb == none && match.particle == noWord && (isWhole || takesWords(phrase.meta))) {
            return MetaCommand{phrase.meta, phrase.words.size()};
        }
        if (isWhole && phrase.verb < world::builtInCount && phrase.verb != verbId(BuiltIn::Go)) {
            return ActionCommand{phrase.verb};
        }
    }
    return std::nullopt;
}

/// The `go` for a word that is a direction or an exit. If the word is a noun, the noun's first word decides.
std::optional<ActionCommand> parseWay(const Scope& scope, const std::string& word) {
    const Lexicon& lexicon = scope.lexicon();
    const TopicId noun = lexicon.lookUp(lexicon.nounsByStem, word);
    const std::string key = noun == none ? word : world::keyOf(scope.model.topics[noun].id);
    if (scope.model.verbs[verbId(BuiltIn::Go)].phrases.empty()) {
        return std::nullopt;
    }
    if (const ExitModel* exit = matchExit(scope, {&key, 1})) {
        return ActionCommand{verbId(BuiltIn::Go), {exit->word}};
    }
    if (const std::size_t* direction = lexicon.directions.find(key)) {
        const std::vector<ExitWordId>& spellings = lexicon.directionExits[*direction];
        return ActionCommand{verbId(BuiltIn::Go), {spellings.empty() ? none : spellings.front()}};
    }
    return std::nullopt;
}

/// "get all" and "drop all": a turn for each portable thing that has a noun among its aliases.
ParseResult parseAll(const Scope& scope, VerbId verb, bool isDropping) {
    ActionCommand command{verb, {}};
    for (const ThingId id : scope.inReach) {
        const ThingModel& thing = scope.model.things[id];
        if (!thing.fixed && !thing.aliases.empty() && isHeld(scope.state.placeOf(id)) == isDropping) {
            command.firsts.push_back(scope.lexicon().lookUp(scope.lexicon().nounsByStem, thing.aliases.front()));
        }
    }
    std::erase(command.firsts, none);
    if (command.firsts.empty()) {
        return ParseError{"nothing_for_all", scope.model.verbs[verb].name};
    }
    return command;
}

ParseResult parseVerbAndNoun(const Scope& scope, VerbId verb, WordSpan rest) {
    const Lexicon& lexicon = scope.lexicon();
    const TopicId noun = rest.empty() ? none : lexicon.lookUp(lexicon.nounsByStem, rest.front());
    if (noun == none && !rest.empty() && scope.plays(rest.front(), Role::All)) {
        const bool isDropping = verb == lexicon.lookUp(lexicon.verbsByStem, "drop");
        if (isDropping || verb == lexicon.lookUp(lexicon.verbsByStem, "get")) {
            return parseAll(scope, verb, isDropping);
        }
    }
    return ActionCommand{verb, {noun}};
}

/// The ways to say the object, the most natural first. A word that is no noun keeps a verb from being a meta command.
Words listNounWordings(const Model& model, const Action& action) {
    if (action.first == none) {
        return {"", "it", "this", std::string(1, keyMark)};
    }
    if (action.verb == verbId(BuiltIn::Go)) {
        return {model.exitWords[action.first], keyMark + world::keyOf(model.exitWords[action.first])};
    }
    Words wordings = model.topics[action.first].phrases;
    wordings.push_back(world::stemOf(model.topics[action.first].id, model.lexicon.stemLength));
    wordings.push_back(model.topics[action.first].id + "s");
    return wordings;
}

} // namespace

ParseResult parseTwoWords(const Scope& scope, Words& words) {
    const Lexicon& lexicon = scope.lexicon();
    if (std::optional<ParseResult> whole = parseWholeWords(lexicon, words)) {
        return std::move(*whole);
    }
    const VerbId verb = lexicon.lookUp(lexicon.verbsByStem, words.front());
    // A direction that is a noun wins over a verb with the same stem. An abbreviation wins only when it is alone.
    const bool mayBeWay =
        verb == none || lexicon.lookUp(lexicon.nounsByStem, words.front()) != none || words.size() == 1;
    if (std::optional<ActionCommand> way = mayBeWay ? parseWay(scope, words.front()) : std::nullopt) {
        return std::move(*way);
    }
    WordSpan rest = WordSpan(words).subspan(1);
    while (rest.size() > 1 && scope.plays(rest.front(), Role::Article) &&
           lexicon.lookUp(lexicon.nounsByStem, rest.front()) == none) {
        rest = rest.subspan(1);
    }
    const bool isGo = std::ranges::any_of(scope.model.verbs[verbId(BuiltIn::Go)].phrases, [&](const std::string& word) {
        return haveOneStem(lexicon, word, words.front());
    });
    if (isGo && !rest.empty()) {
        if (rest.front().starts_with(keyMark)) {
            return parseGo(scope, words, rest.first(1));
        }
        if (std::optional<ActionCommand> way = parseWay(scope, rest.front())) {
            return std::move(*way);
        }
    }
    if (verb != none) {
        return parseVerbAndNoun(scope, verb, rest);
    }
    if (isGo) {
        return rest.empty() ? ParseResult(Incomplete{"go_where"}) : ActionCommand{verbId(BuiltIn::Go)};
    }
    std::optional<ParseResult> stock = parseStockCommand(scope, words, nullptr);
    return stock ? std::move(*stock) : ParseError{"not_understood"};
}

std::string twoWordsFor(const Scope& scope, const Action& action) {
    const Model& model = scope.model;
    const world::Verb& verb = model.verbs[action.verb];
    const auto answers = [&](const world::IndexedRule& filed) { return filed.first == none; };
    if (const std::optional<Action> idle = play::findIdleCommand(model);
        idle && action == Action{verbId(BuiltIn::Go)} && std::ranges::none_of(verb.onRules, answers)) {
        return twoWordsFor(scope, *idle); // Going by no exit only passes the turn.
    }
    const auto needsNoun = [&](const world::IndexedRule& filed) {
        const Rule& rule = model.rules[filed.rule];
        return play::matches(model, rule, action) != play::matches(model, rule, {action.verb});
    };
    if (action.verb >= world::builtInCount && action.first != none && std::ranges::none_of(verb.onRules, needsNoun) &&
        std::ranges::none_of(verb.afterRules, needsNoun)) {
        return twoWordsFor(scope, {action.verb}); // The verb alone does the same.
    }
    Words phrases = verb.phrases;
    phrases.push_back(world::stemOf(verb.phrases.front(), model.lexicon.stemLength));
    phrases.push_back(verb.phrases.front() + "s");
    std::string line;
    for (const std::string& noun : listNounWordings(model, action)) {
        for (const std::string& phrase : phrases) {
            line = noun.empty() ? phrase : phrase + " " + noun;
            if (readsAs(scope, line, action)) {
                return line;
            }
        }
    }
    return line;
}

} // namespace zuul::detail::parse
