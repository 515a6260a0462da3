// Parses what the world's own words leave over: the stock verbs (see world/stock_verbs.hpp), and "NAME, hello".
#include "parse/noun_resolver.hpp"

#include "support/strings.hpp"

namespace zuul::detail::parse {
namespace {

using world::stockId, world::StockPhrase;
using Takes = world::StockVerb::Takes;

struct StockMatch {
    const StockPhrase* phrase = nullptr;
    std::size_t particle = noWord; ///< As in VerbMatch.
};

/// The longest stock phrase that the words start with. Its `phrase` is null if there is none.
StockMatch matchStockVerb(const Lexicon& lexicon, WordSpan words) {
    StockMatch best;
    const std::vector<std::size_t>* indices = words.empty() ? nullptr : lexicon.stockByFirstWord.find(words.front());
    if (indices == nullptr) {
        return best;
    }
    for (const std::size_t index : *indices) {
        const StockPhrase& phrase = lexicon.stockPhrases[index];
        std::size_t particle = noWord;
        if ((best.phrase == nullptr || phrase.words.size() > best.phrase->words.size()) &&
            startsWithPhrase(lexicon, words, phrase.words, particle)) {
            best = {&phrase, particle};
        }
    }
    return best;
}

/// Whether a stock phrase could win over this phrase of the world's. An author's word never gives way.
bool mayGiveWay(const Scope& scope, WordSpan words, const VerbPhrase& rival) {
    if (rival.verb == none || rival.words.size() >= words.size()) {
        return false;
    }
    if (rival.verb >= world::builtInCount) {
        return scope.model.verbs[rival.verb].stock != none;
    }
    return (rival.verb == verbId(BuiltIn::List) ||
            (rival.verb == verbId(BuiltIn::Grab) && scope.plays(words[1], Role::Preposition))) &&
           matchThings(scope, words.subspan(1)).empty();
}

/// Whether the stock phrase says more than the world's does: "get up" is not a `get`, though "get down the book" is.
bool winsOver(const StockMatch& match, WordSpan words, const VerbPhrase& rival) {
    const std::size_t length = match.phrase->words.size();
    if (length <= rival.words.size() || rival.verb >= world::builtInCount) {
        return length > rival.words.size();
    }
    return match.particle == noWord && (length == words.size() || match.phrase->verb == stockId("board"));
}

/// A phrase of the stock verb that the world uses for a verb that does something, or null.
const VerbPhrase* findWorldsSynonym(const Scope& scope, world::StockId stock) {
    for (const StockPhrase& phrase :
         std::ranges::equal_range(scope.lexicon().stockPhrases, stock, {}, &StockPhrase::verb)) {
        const VerbPhrase* own = matchVerb(scope.lexicon(), phrase.words).phrase;
        if (own != nullptr && own->words == phrase.words && own->verb != none && own->verb != verbId(BuiltIn::Go) &&
            (own->verb < world::builtInCount || scope.model.verbs[own->verb].hasRules())) {
            return own;
        }
    }
    return nullptr;
}

/// Replaces `words` with a built-in verb and `objects`, and parses that.
ParseResult parseAs(const Scope& scope, Words& words, BuiltIn verb, WordSpan objects) {
    const Words& phrases = scope.model.verbs[verbId(verb)].phrases;
    if (phrases.empty()) {
        return ParseError{"not_understood"};
    }
    Words rewritten = world::splitWords(phrases.front());
    std::ranges::remove_copy(objects, std::back_inserter(rewritten), world::commaMark);
    words = std::move(rewritten);
    return parseCommand(scope, words);
}

bool namesNothing(const Scope& scope, WordSpan words) {
    const auto isPadding = [&](const std::string& word) {
        return (scope.plays(word, Role::Filler) || scope.plays(word, Role::Preposition) ||
                scope.lexicon().directions.contains(word) || word == world::commaMark) &&
               !scope.plays(word, Role::Person);
    };
    return std::ranges::all_of(words, isPadding) && (words.empty() || matchThings(scope, words).empty());
}

/// Resolves "X" or "X PREPOSITION Y".
ParseResult parseStockObjects(const Scope& scope, WordSpan words, const StockPhrase& phrase) {
    const WordSpan rest = words.subspan(phrase.words.size());
    NounResolver nouns(scope, words);
    std::size_t end = rest.size();
    for (std::size_t at = matchThings(scope, rest).empty() ? rest.size() - 1 : 0; at > 0; --at) {
        const bool isDirection = at + 1 == rest.size() && scope.lexicon().directions.contains(rest[at]);
        if ((isDirection || scope.plays(rest[at], Role::Preposition)) && !scope.plays(rest[at], Role::Of) &&
            !namesNothing(scope, rest.first(at))) {
            end = at;
        }
    }
    const std::optional<ThingId> first = nouns.second(none, rest.first(end));
    if (!first) { // "sit on the floor" is as good as "sit".
        const auto* error = std::get_if<ParseError>(&nouns.failure());
        const bool isScenery = error != nullptr && error->message == "only_scenery";
        return isScenery && !world::stockVerbs[phrase.verb].needsThing() ? StockCommand{phrase.verb} : nouns.failure();
    }
    if (namesNothing(scope, rest.subspan(end))) {
        return StockCommand{phrase.verb, *first};
    }
    const std::optional<ThingId> second = nouns.second(none, rest.subspan(end));
    return second ? StockCommand{phrase.verb, *first, *second} : nouns.failure();
}

ParseResult parseStockPhrase(const Scope& scope, Words& words, const StockPhrase& phrase) {
    const world::StockVerb& verb = world::stockVerbs[phrase.verb];
    const WordSpan rest = WordSpan(words).subspan(phrase.words.size());
    const bool isBare = namesNothing(scope, rest);
    if (phrase.verb == stockId("hello") && (!isBare || onlyCharacter(scope) != none)) {
        return parseAs(scope, words, BuiltIn::Talk, rest);
    }
    if (phrase.verb == stockId("board") && words.size() > 1) {
        const WordSpan way = WordSpan(words).subspan(1);
        if (matchExit(scope, way.first(1)) != nullptr || matchExit(scope, way.last(1)) != nullptr) {
            return parseAs(scope, words, BuiltIn::Go, way);
        }
    }
    if (verb.takes == Takes::Text || (isBare && !verb.needsThing())) {
        return StockCommand{phrase.verb};
    }
    const std::string spoken = support::join(phrase.words, " ");
    if (verb.takes == Takes::Nothing) {
        return ParseError{"too_many_words", spoken};
    }
    if (isBare) {
        return Incomplete{.question = "what", .word = spoken, .keep = phrase.words.size()};
    }
    return parseStockObjects(scope, words, phrase);
}

} // namespace

std::optional<ParseResult> parseStockCommand(const Scope& scope, Words& words, const VerbPhrase* rival) {
    if (rival != nullptr && !mayGiveWay(scope, words, *rival)) {
        return std::nullopt;
    }
    const StockMatch match = matchStockVerb(scope.lexicon(), words);
    if (match.phrase == nullptr ||
        (rival != nullptr ? !winsOver(match, words, *rival) : !matchThings(scope, words).empty())) {
        return std::nullopt;
    }
    const Words& typed = match.phrase->words;
    bringParticleForward(typed, match.particle, words);
    // The stock reply would tell the player that the action is useless, when only the word is wrong.
    const VerbPhrase* synonym = findWorldsSynonym(scope, match.phrase->verb);
    if (synonym == nullptr) {
        return parseStockPhrase(scope, words, *match.phrase);
    }
    if (scope.model.verbs[synonym->verb].secret) {
        return ParseError{"not_understood"};
    }
    Rewording rewording{synonym->words};
    std::ranges::copy(WordSpan(words).subspan(typed.size()), std::back_inserter(rewording.words));
    return rewording;
}

bool startsWithStockVerb(const Lexicon& lexicon, WordSpan words) {
    const StockPhrase* phrase = matchStockVerb(lexicon, words).phrase;
    return phrase != nullptr && phrase->verb != stockId("about_game") && phrase->verb != stockId("thank") &&
           (!lexicon.allWords.contains(words.front()) ||
            (lexicon.plays(words.front(), Role::NoTypo) && !lexicon.thingWords.contains(words.front())));
}

std::size_t findAddress(const Scope& scope, WordSpan words) {
    const Lexicon& lexicon = scope.lexicon();
    if (words.size() < 3 || startsWithVerb(lexicon, words)) {
        return noWord;
    }
    const WordSpan name(words.begin(), std::ranges::find_if(words, [&](const std::string& word) {
                            return !lexicon.thingWords.contains(word) && !scope.plays(word, Role::Article);
                        }));
    const bool isAddress = !name.empty() && name.size() + 1 < words.size() && words[name.size()] == world::commaMark &&
                           matchExit(scope, name) == nullptr &&
                           (matchStockVerb(lexicon, name).phrase == nullptr || !matchThings(scope, name).empty());
    return isAddress ? name.size() : noWord;
}

ParseResult parseAddress(const Scope& scope, Words& words, std::size_t comma) {
    const WordSpan spoken = WordSpan(words).subspan(comma + 1);
    Words objects(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(comma));
    const StockPhrase* stock = matchStockVerb(scope.lexicon(), spoken).phrase;
    const VerbPhrase* verb = matchVerb(scope.lexicon(), spoken).phrase;
    if ((stock != nullptr && stock->verb == stockId("hello")) ||
        (verb != nullptr && verb->verb == verbId(BuiltIn::Talk))) {
        const VerbPhrase* own =
            verb != nullptr && verb->verb != none && verb->verb >= world::builtInCount ? verb : nullptr;
        if (own == nullptr) {
            return parseAs(scope, words, BuiltIn::Talk, objects);
        }
        objects.insert(objects.begin(), own->words.begin(), own->words.end()); // The world has its own `hello`.
        words = std::move(objects);
        return parseCommand(scope, words);
    }
    const auto about =
        std::ranges::find_if(spoken, [&](const std::string& word) { return scope.plays(word, Role::About); });
    if (about != spoken.end() && (verb == nullptr || verb->verb == verbId(BuiltIn::Ask))) { // "tell me about the key"
        objects.insert(objects.end(), about, spoken.end());
        return parseAs(scope, words, BuiltIn::Ask, objects);
    }
    NounResolver nouns(scope, words);
    const std::optional<ThingId> whom = nouns.second(verbId(BuiltIn::Talk), WordSpan(words).first(comma));
    if (!whom) {
        return nouns.failure();
    }
    return ParseError{.message =
                          scope.model.things[*whom].character ? Message("no_orders") : Message("not_a_character"),
                      .thing = *whom};
}

} // namespace zuul::detail::parse
