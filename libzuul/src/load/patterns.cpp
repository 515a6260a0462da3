// Parses the command in a rule's `on`, `after` or `except`, such as "put coin in slot": a verb, then ids or `*`.
#include "load/script.hpp"

#include "support/strings.hpp"

namespace zuul::detail::load {
namespace {

using RawWords = std::vector<std::string_view>;

const world::VerbPhrase* findPhrase(const Lexicon& lexicon, const Words& words) {
    if (const auto* phrases = words.empty() ? nullptr : lexicon.verbs.find(words.front())) {
        const auto phrase = std::ranges::find(*phrases, words, &world::VerbPhrase::words);
        return phrase == phrases->end() ? nullptr : &*phrase;
    }
    return nullptr;
}

constexpr std::size_t longestPhrase = 8;

/// The verb that stands for a stock verb in this world. It is added when a rule first names it.
VerbId promote(Model& model, world::StockId stock) {
    const auto found = std::ranges::find(model.verbs, stock, &world::Verb::stock);
    const auto id = static_cast<VerbId>(found - model.verbs.begin());
    if (found == model.verbs.end()) {
        model.verbs.push_back({.name = std::string(world::stockVerbs[stock].name), .stock = stock});
    }
    return id;
}

/// Removes the longest phrase, or the name, of a stock verb from the front of `words`. Returns `none` if there is none.
world::StockId takeStockVerb(const Loader& loader, RawWords& words) {
    const std::vector<world::StockPhrase>& phrases = loader.model.lexicon.stockPhrases;
    for (std::size_t count = std::min(words.size(), longestPhrase); count > 0; --count) {
        const Words typed = splitWords(support::join(std::span(words).first(count), " "));
        const auto found = std::ranges::find_if(phrases, [&](const world::StockPhrase& phrase) {
            return phrase.words == typed || (count == 1 && world::stockVerbs[phrase.verb].name == words.front());
        });
        if (found != phrases.end() && words[count - 1] != "*") {
            words.erase(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(count));
            return found->verb;
        }
    }
    return none;
}

/// Whether the words, which start with a word for `go`, end in a thing and name no exit, as "climb tree" does.
bool goesToThing(Loader& loader, const RawWords& words, std::size_t verbWords) {
    const Lexicon& lexicon = loader.model.lexicon;
    const Name* name = loader.find(words.back());
    const std::string key = keyOf(support::join(std::span(words).subspan(verbWords), " "));
    return words.size() > verbWords && name != nullptr && name->kind == Name::Kind::Thing &&
           !lexicon.exits.contains(key) && !lexicon.directions.contains(key);
}

/// A rule for "get in boat" is one for `grab`. The player's "get in" must reach it, and so is no stock verb here.
void dropShadowingPhrases(Lexicon& lexicon, const RawWords& words) {
    const Words opening = splitWords(support::join(std::span(words).first(2), " "));
    std::erase_if(lexicon.stockPhrases, [&](const world::StockPhrase& phrase) { return phrase.words == opening; });
}

void reportMeta(Loader& loader, std::string_view word, int line) {
    loader.report(line, fmt::format("{} is not a turn, so no rule can answer it; to make it one of your own verbs, add "
                                    "it under [verbs]",
                                    quote(word)));
}

/// Removes the longest verb phrase from the front of `words`.
VerbId takeVerb(Loader& loader, RawWords& words, int line) {
    for (std::size_t count = std::min(words.size(), longestPhrase); count > 0; --count) {
        const auto phraseWords = std::span(words).first(count);
        const world::VerbPhrase* phrase = findPhrase(loader.model.lexicon, splitWords(support::join(phraseWords, " ")));
        if (phrase == nullptr || phraseWords.back() == "*") {
            continue;
        }
        if (phrase->verb == none) {
            reportMeta(loader, words.front(), line);
        } else if (phrase->verb == verbId(BuiltIn::Go) && goesToThing(loader, words, count)) {
            if (const world::StockId stock = takeStockVerb(loader, words); stock != none) {
                return promote(loader.model, stock);
            }
        } else if (count == 1 && words.size() > 1 && phrase->verb == verbId(BuiltIn::Grab) &&
                   loader.model.lexicon.plays(keyOf(words[1]), Role::Preposition)) {
            dropShadowingPhrases(loader.model.lexicon, words);
        }
        words.erase(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(count));
        return phrase->verb;
    }
    // A built-in verb keeps its name in rules when the player's words for it have been replaced.
    const std::string_view word = words.front();
    if (const auto builtIn = std::ranges::find(world::builtInVerbs, word, &world::BuiltInVerb::name);
        builtIn != world::builtInVerbs.end()) {
        words.erase(words.begin());
        return static_cast<VerbId>(builtIn - world::builtInVerbs.begin());
    }
    if (const world::StockId stock = takeStockVerb(loader, words); stock != none) {
        if (world::stockVerbs[stock].takes != world::StockVerb::Takes::Nothing) {
            return promote(loader.model, stock);
        }
        reportMeta(loader, word, line);
        return none;
    }
    std::vector<std::string_view> phrases;
    for (const world::Verb& verb : loader.model.verbs) {
        phrases.insert(phrases.end(), verb.phrases.begin(), verb.phrases.end());
    }
    for (const Words& stock : loader.stockWords) {
        phrases.insert(phrases.end(), stock.begin(), stock.begin() + (stock.empty() ? 0 : 1));
    }
    const bool isExit = loader.model.lexicon.exits.contains(keyOf(word));
    loader.report(line, fmt::format("no verb {}{}", quote(word),
                                    isExit ? fmt::format("; did you mean {}?", quote(fmt::format("go {}", word)))
                                           : loader.suggest(word, phrases, "add it under [verbs]")));
    return none;
}

ExitWordId resolveExitWord(Loader& loader, const std::string& word, int line) {
    const Lexicon& lexicon = loader.model.lexicon;
    if (lexicon.exits.contains(keyOf(word))) {
        return loader.exitWord(word);
    }
    if (const std::size_t* direction = lexicon.directions.find(keyOf(word))) {
        const Words& spellings = lexicon.directionWords[*direction];
        const auto used = std::ranges::find_if(
            spellings, [&](const std::string& each) { return lexicon.exits.contains(keyOf(each)); });
        return loader.exitWord(used == spellings.end() ? spellings.front() : *used);
    }
    const std::vector<std::string>& known = loader.model.exitWords;
    loader.report(line, fmt::format("no exit {}{}", quote(word),
                                    loader.suggest(word, {known.begin(), known.end()}, "name an exit or a direction")));
    return none;
}

TopicId resolveTopic(Loader& loader, const std::string& id, int line) {
    const Name* name = loader.find(id);
    if (loader.findTopic(id) != none ||
        (name != nullptr && (name->kind == Name::Kind::Thing || name->kind == Name::Kind::Room))) {
        return loader.topic(id);
    }
    std::vector<std::string_view> known;
    std::ranges::transform(loader.model.topics, std::back_inserter(known), &world::Topic::id);
    loader.report(line, fmt::format("no topic {}{}", quote(id), loader.suggest(id, known, "add it under [topics]")));
    return none;
}

std::uint32_t resolveObject(Loader& loader, std::string_view word, Slot slot, int line) {
    if (word == "*") {
        return none;
    }
    switch (slot) {
    case Slot::ExitWord:
        return resolveExitWord(loader, std::string(word), line);
    case Slot::Topic:
        return resolveTopic(loader, std::string(word), line);
    default:
        return loader.resolve(word, Name::Kind::Thing, line);
    }
}

void dropFunctionWords(Loader& loader, RawWords& words) {
    std::erase_if(words, [&](std::string_view word) {
        const Name* name = loader.find(word);
        const std::string key = keyOf(word);
        const bool isSkippable = loader.model.lexicon.plays(key, Role::Preposition, Role::Article);
        return isSkippable && (name == nullptr || name->kind != Name::Kind::Thing);
    });
}

std::optional<ParsedPattern> parseTwoWordPattern(Loader& loader, VerbId verb, const RawWords& words, int line) {
    const Lexicon& lexicon = loader.model.lexicon;
    if (words.size() > 2) {
        loader.report(line,
                      fmt::format("{} names too much; write a verb and a noun", quote(support::join(words, " "))));
        return std::nullopt;
    }
    if (words.size() == 1 || words[1] == "*") {
        return ParsedPattern{{verb}, 0};
    }
    const TopicId noun = lexicon.lookUp(lexicon.nounsByStem, words[1]);
    if (noun == none) {
        std::vector<std::string_view> known;
        std::ranges::transform(loader.model.topics, std::back_inserter(known), &world::Topic::id);
        loader.report(line, fmt::format("no noun {}{}", quote(words[1]),
                                        loader.suggest(words[1], known, "add it under [nouns]")));
    }
    return ParsedPattern{{verb, noun}, 1};
}

} // namespace

std::optional<ParsedPattern> parsePattern(Loader& loader, std::string_view text, int line) {
    RawWords words = support::split(support::trim(text), ' ');
    std::erase(words, std::string_view());
    if (words.empty()) {
        loader.report(line, "this names no command; write a verb and ids, as in \"light lamp\"");
        return std::nullopt;
    }
    if (const Lexicon& lexicon = loader.model.lexicon; lexicon.isTwoWord()) {
        // With a direction, `go` is the built-in verb, even if the world has a `go` of its own.
        if (words.size() == 2 && words[0] == "go" && lexicon.directions.contains(keyOf(words[1]))) {
            return ParsedPattern{{verbId(BuiltIn::Go), resolveExitWord(loader, std::string(words[1]), line)}, 1};
        }
        if (const VerbId verb = lexicon.lookUp(lexicon.verbsByStem, words.front()); verb != none) {
            return parseTwoWordPattern(loader, verb, words, line);
        }
    }
    Pattern pattern;
    if (words.front() == "*") {
        words.erase(words.begin());
    } else if (pattern.verb = takeVerb(loader, words, line); pattern.verb == none) {
        return std::nullopt;
    }
    const world::Grammar grammar = pattern.verb < world::builtInCount ? world::builtInVerbs[pattern.verb].grammar
                                                                      : world::Grammar{Slot::Thing, Slot::Thing};
    const std::string wholeExit = support::join(words, " ");
    if (grammar.first == Slot::ExitWord && !words.empty()) {
        words = {wholeExit};
    } else {
        dropFunctionWords(loader, words);
    }
    const std::size_t most = (grammar.first == Slot::Empty ? 0U : 1U) + (grammar.second == Slot::Empty ? 0U : 1U);
    if (words.size() > most) {
        constexpr std::array<std::string_view, 3> takes{"no thing", "one thing", "two things at most"};
        loader.report(
            line, fmt::format("{} names too much; this verb takes {}, each given by its id", quote(text), takes[most]));
        return std::nullopt;
    }
    pattern.first = words.empty() ? none : resolveObject(loader, words[0], grammar.first, line);
    pattern.second = words.size() < 2 ? none : resolveObject(loader, words[1], grammar.second, line);
    return ParsedPattern{pattern, static_cast<int>(words.size())};
}

} // namespace zuul::detail::load
