// Finds the verb of a command. It tries each verb phrase that the command may start with, and the first parse that is
// not an error wins; if all fail, the first error is reported.
#include "parse/nouns.hpp"
#include "play/actions.hpp"

namespace zuul::detail::parse {
namespace {

/// Whether the words are just a direction or an exit, and so mean `go`. A verb that is complete without an object, such
/// as `look`, wins over an exit of the same name.
bool isBareExit(const Scope& scope, WordSpan words, const VerbPhrase* phrase) {
    const bool isWhole = phrase != nullptr && phrase->words.size() == words.size();
    const bool isPromoted = phrase != nullptr && phrase->verb != none && scope.model.verbs[phrase->verb].stock != none;
    if (phrase != nullptr && !(isPromoted && matchExit(scope, words) != nullptr) &&
        (isWhole ? phrase->verb == none || scope.model.verbs[phrase->verb].grammar.fewest == 0
                 : phrase->verb != verbId(BuiltIn::Go) && !scope.lexicon().exits.contains(words))) {
        return false;
    }
    if (scope.model.verbs[verbId(BuiltIn::Go)].phrases.empty()) {
        return false;
    }
    const bool isAuthors = isWhole && phrase->verb >= world::builtInCount;
    return (!isAuthors && scope.lexicon().directions.contains(words)) || matchExit(scope, words) != nullptr;
}

/// Whether the result is an action that a rule names the verb of, and the words do not end in a direction.
bool meetsRule(const Scope& scope, WordSpan words, const ParseResult& result) {
    const auto* command = std::get_if<ActionCommand>(&result);
    if (command == nullptr) {
        return std::holds_alternative<Ambiguity>(result);
    }
    const auto answers = [&](const world::IndexedRule& filed) {
        const Rule& rule = scope.model.rules[filed.rule];
        return world::contains(rule.patterns, command->verb, &Pattern::verb) &&
               play::matches(scope.model, rule, {command->verb, command->firsts.front(), command->second});
    };
    return !scope.lexicon().directions.contains(words.back()) &&
           std::ranges::any_of(scope.model.verbs[command->verb].onRules, answers);
}

/// Tries this verb phrase and the later ones that match, and keeps the first parse that works.
ParseResult parseWithVerbs(const Scope& scope, Words& words, VerbMatch match) {
    std::optional<std::pair<ParseResult, Words>> firstError;
    for (; match.phrase != nullptr; match = matchAmong(scope.lexicon(), words, match.untried)) {
        Words reordered = match.particle == noWord ? Words() : words;
        bringParticleForward(match.phrase->words, match.particle, reordered);
        ParseResult result = parseObjectsOf(scope, reordered.empty() ? words : reordered, *match.phrase);
        if (!match.untried.empty() && match.untried.front().words == match.phrase->words &&
            !meetsRule(scope, words, result)) {
            continue; // "climb" is shared with `go`, which gets whatever no rule is about.
        }
        if (!isError(result)) {
            if (!reordered.empty()) {
                words = std::move(reordered);
            }
            return result;
        }
        if (!firstError) {
            firstError.emplace(std::move(result), reordered.empty() ? words : reordered);
        }
    }
    words = std::move(firstError->second);
    const bool namesThing = std::get<ParseError>(firstError->first).message == "no_way_by"; // "climb the statue"
    return (namesThing ? parseStockCommand(scope, words, nullptr) : std::nullopt).value_or(firstError->first);
}

} // namespace

ParseResult parseCommand(const Scope& scope, Words& words) {
    if (scope.lexicon().isTwoWord()) {
        return parseTwoWords(scope, words);
    }
    const VerbMatch verb = matchVerb(scope.lexicon(), words);
    if (isBareExit(scope, words, verb.phrase)) {
        return parseGo(scope, words, words);
    }
    if (const std::size_t comma = verb.phrase == nullptr ? findAddress(scope, words) : noWord; comma != noWord) {
        return parseAddress(scope, words, comma);
    }
    if (auto stock = parseStockCommand(scope, words, verb.phrase)) {
        return std::move(*stock);
    }
    if (verb.phrase != nullptr) {
        return parseWithVerbs(scope, words, verb);
    }
    if (words.size() > 1 && scope.plays(words.front(), Role::Filler)) {
        words.erase(words.begin());
        return parseCommand(scope, words);
    }
    if (words.size() == 1 && (scope.plays(words.front(), Role::Yes) || scope.plays(words.front(), Role::No))) {
        return ParseError{"no_question"};
    }
    const std::vector<ThingId> things = matchThings(scope, words);
    return things.size() == 1 ? ParseError{.message = "verb_needed", .thing = things.front()}
                              : ParseError{.message = "not_understood", .badWord = 0};
}

WordSpan takeCommand(const Scope& scope, WordSpan& rest) {
    if (std::ranges::none_of(rest, [&](const std::string& word) { return isSeparator(scope.lexicon(), word); })) {
        return std::exchange(rest, {});
    }
    if (scope.lexicon().isTwoWord()) {
        return takeCommand(scope.lexicon(), rest, [](WordSpan) { return true; });
    }
    const std::size_t comma = findAddress(scope, rest);
    const std::string* spoken = comma == noWord ? nullptr : rest.data() + comma + 1;
    const auto startsCommand = [&scope, spoken](WordSpan next) {
        return next.data() != spoken &&
               (startsWithVerb(scope.lexicon(), next) || startsWithStockVerb(scope.lexicon(), next) ||
                matchExit(scope, next) != nullptr) &&
               matchThings(scope, next).empty();
    };
    return takeCommand(scope.lexicon(), rest, startsCommand);
}

} // namespace zuul::detail::parse
