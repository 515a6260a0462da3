// Parses what follows the verb, by backtracking over each way to split it into two objects. The first parse that is not
// an error wins; if all fail, the first error is reported.
#include "parse/noun_resolver.hpp"
#include "play/actions.hpp"
#include "play/narrator.hpp"

#include "support/strings.hpp"

namespace zuul::detail::parse {
namespace {

/// Keeps the first result that is not an error, or else the first error.
class BestParse {
public:
    /// Returns true once a good result is held.
    bool offer(ParseResult result) {
        if (!best_ || (isError(*best_) && !isError(result))) {
            best_ = std::move(result);
        }
        return !isError(*best_);
    }

    ParseResult take() { return best_ ? std::move(*best_) : ParseError{"not_understood"}; }

private:
    std::optional<ParseResult> best_;
};

/// Parses the objects of a command, given its verb phrase.
class ObjectParser {
public:
    ObjectParser(const Scope& scope, WordSpan words, const VerbPhrase& phrase)
        : scope_(&scope), words_(words), phrase_(&phrase), rest_(words.subspan(phrase.words.size())),
          nouns_(scope, words) {}

    ParseResult parse() {
        if (phrase_->verb == none) {
            return parseMeta();
        }
        if (isEmpty(rest_)) {
            return parseBare();
        }
        if (is(BuiltIn::Look)) { // "look key"
            return matchExit(*scope_, rest_) != nullptr || isDirection(rest_)
                       ? ActionCommand{verb()}
                       : command(verbId(BuiltIn::Examine), rest_);
        }
        if (grammar().first == Slot::Empty) {
            return tooManyWords();
        }
        if (is(BuiltIn::Open) || is(BuiltIn::Unlock)) {
            return parseOpening();
        }
        return is(BuiltIn::Ask) ? parseAsk() : parseObjects();
    }

private:
    [[nodiscard]] VerbId verb() const { return phrase_->verb; }
    [[nodiscard]] bool is(BuiltIn builtIn) const { return verb() == verbId(builtIn); }
    [[nodiscard]] const world::Grammar& grammar() const { return scope_->model.verbs[verb()].grammar; }
    [[nodiscard]] bool plays(const std::string& word, Role role) const { return scope_->plays(word, role); }
    [[nodiscard]] bool isDirection(WordSpan words) const {
        return words.size() == 1 && scope_->lexicon().directions.contains(words.front());
    }

    /// Whether the words name nothing, and are only padding such as "please" or the "to" of "talk to".
    [[nodiscard]] bool isEmpty(WordSpan words) const {
        const auto isPadding = [&](const std::string& word) {
            return scope_->lexicon().plays(word, Role::Filler, Role::Preposition, Role::Article) &&
                   !scope_->lexicon().plays(word, Role::It, Role::Person);
        };
        return std::ranges::all_of(words, isPadding) && (words.empty() || matchThings(*scope_, words).empty());
    }

    /// The verb as the player typed it, with a one-letter abbreviation written out.
    [[nodiscard]] std::string spokenVerb() const {
        const Words& phrases = scope_->model.verbs[verb()].phrases;
        const auto typed = std::ranges::find(phrases, phrase_->words, world::splitWords);
        return typed == phrases.end() || typed->size() == 1 ? phrases.front() : *typed;
    }

    [[nodiscard]] ParseError tooManyWords() const {
        return {"too_many_words", support::join(words_.first(phrase_->words.size()), " ")};
    }

    [[nodiscard]] ParseResult parseMeta() const {
        const Meta meta = phrase_->meta;
        if (takesWords(meta) ||
            std::ranges::all_of(rest_, [&](const std::string& word) { return plays(word, Role::Filler); })) {
            return MetaCommand{meta, phrase_->words.size()};
        }
        return tooManyWords();
    }

    /// A verb with no object. The object is inferred if it is obvious, and otherwise asked for.
    [[nodiscard]] ParseResult parseBare() const {
        if (grammar().fewest == 0) {
            return ActionCommand{verb()};
        }
        if (is(BuiltIn::Grab)) {
            std::vector<ThingId> things = play::listForBareGrab(scope_->model, scope_->state, scope_->inReach);
            if (things.size() > 1) {
                return Ambiguity{phrase_->words.size(), words_.size(), std::move(things)};
            }
            return ActionCommand{verb(), {things.empty() ? none : things.front()}};
        }
        if (is(BuiltIn::Talk) && onlyCharacter(*scope_) != none) {
            return ActionCommand{verb(), {onlyCharacter(*scope_)}};
        }
        return Incomplete{.question = is(BuiltIn::Talk) || is(BuiltIn::Ask) ? Message("whom") : Message("what"),
                          .word = spokenVerb(),
                          .keep = phrase_->words.size()};
    }

    /// Parses `open` or `unlock`. A locked exit is not a thing, but players try to open it.
    ParseResult parseOpening() {
        ParseResult result = parseObjects();
        for (const ExitModel& exit : scope_->model.rooms[scope_->state.room()].exits) {
            const auto namesIt = [&](const std::string& word) {
                return plays(word, Role::Door) || matchExit(*scope_, {&word, 1}) == &exit;
            };
            if (isError(result) && scope_->state.isSet(exit.lock) &&
                play::isListed(scope_->model, scope_->state, exit) && std::ranges::any_of(rest_, namesIt)) {
                return ParseError{"just_walk", scope_->model.exitWords[exit.word]};
            }
        }
        return result;
    }

    /// Resolves the first objects and builds the command. `meant` may differ from the verb typed: "look key" means
    /// `examine`. `source` is the Y of "take X from Y".
    ParseResult command(VerbId meant, WordSpan first, ThingId second = none, ThingId source = none) {
        if (scope_->model.verbs[meant].phrases.empty()) {
            return tooManyWords();
        }
        std::optional<std::vector<ThingId>> things = nouns_.firsts(meant, first, source);
        if (!things) {
            return nouns_.failure();
        }
        if (things->size() > 1) {
            std::erase(*things, second);
        }
        for (const ThingId thing : *things) {
            if (source != none && scope_->state.placeOf(thing) != inThing(source)) {
                return ParseError{.message = "not_inside", .thing = thing, .other = source};
            }
        }
        return ActionCommand{meant, std::move(*things), second};
    }

    /// As command(), with a second object. If both objects fail, the first one's failure is reported.
    ParseResult commandWith(VerbId meant, WordSpan first, WordSpan second) {
        if (const std::optional<ThingId> thing = nouns_.second(meant, second)) {
            return command(meant, first, *thing);
        }
        const ParseResult failure = nouns_.failure();
        return nouns_.firsts(meant, first) ? failure : nouns_.failure();
    }

    /// Parses "VERB first PREPOSITION second".
    ParseResult parseWithPreposition(WordSpan first, const std::string& preposition, WordSpan second) {
        const bool isInto = plays(preposition, Role::In) || plays(preposition, Role::On);
        const WordSpan bare = trimArticles(scope_->lexicon(), second);
        const bool isFloor =
            bare.size() == 1 && plays(bare.front(), Role::Floor) && matchThings(*scope_, second).empty();
        if ((is(BuiltIn::Put) || is(BuiltIn::Release)) && isInto) {
            return isFloor ? command(verbId(BuiltIn::Release), first)
                           : commandWith(verbId(BuiltIn::Put), first, second);
        }
        if (is(BuiltIn::Talk) && plays(preposition, Role::About)) {
            return ask(first, second);
        }
        if (grammar().second == Slot::Thing) {
            return commandWith(verb(), first, second);
        }
        if (is(BuiltIn::Open) && plays(preposition, Role::With)) {
            return openWith(first, second);
        }
        if (!isInto && !plays(preposition, Role::From) && !plays(preposition, Role::Of)) {
            return command(verb(), rest_);
        }
        if (isFloor) {
            return command(verb(), first);
        }
        const std::optional<ThingId> source = nouns_.second(verbId(BuiltIn::Put), second);
        return source ? command(is(BuiltIn::Doff) ? verbId(BuiltIn::Grab) : verb(), first, none, *source)
                      : nouns_.failure();
    }

    /// "open X with Y" becomes `open` if Y is the right key, and otherwise `unlock`, which explains the failure.
    ParseResult openWith(WordSpan first, WordSpan second) {
        ParseResult result = commandWith(verbId(BuiltIn::Unlock), first, second);
        const ActionCommand* unlock = std::get_if<ActionCommand>(&result);
        if (unlock != nullptr && scope_->model.things[unlock->firsts.front()].key == unlock->second) {
            return ActionCommand{verb(), unlock->firsts};
        }
        return result;
    }

    /// Parses the first object alone. If the verb needs a second, it is inferred or asked for.
    ParseResult parseFirst(WordSpan first) {
        ParseResult result = command(verb(), first);
        const ActionCommand* lone = std::get_if<ActionCommand>(&result);
        if (lone == nullptr || grammar().fewest < 2) {
            return result;
        }
        if (is(BuiltIn::Give) && onlyCharacter(*scope_) != none && lone->firsts.front() != onlyCharacter(*scope_)) {
            return ActionCommand{verb(), lone->firsts, onlyCharacter(*scope_)};
        }
        const auto [question, preposition] = is(BuiltIn::Put)    ? std::pair(Message("what_in"), Role::In)
                                             : is(BuiltIn::Give) ? std::pair(Message("what_to"), Role::To)
                                             : is(BuiltIn::Ask)  ? std::pair(Message("about_what"), Role::About)
                                                                 : std::pair(Message("what_with"), Role::With);
        return Incomplete{question, lone->firsts.front(), spokenVerb(),
                          world::keyOf(scope_->lexicon().wordFor(preposition)), phrase_->words.size() + first.size()};
    }

    ParseResult parseObjects() {
        const bool isOneThing = rest_.size() == 1 || !matchThings(*scope_, rest_).empty();
        if (isOneThing && grammar().fewest < 2) {
            return command(verb(), rest_);
        }
        BestParse best;
        // In "give her the letter", unlike "give her letter", "her" is the recipient.
        if (is(BuiltIn::Give) && rest_.size() > 2 && plays(rest_[0], Role::Person) &&
            (plays(rest_[1], Role::Article) || plays(rest_[1], Role::Filler))) {
            return commandWith(verb(), rest_.subspan(1), rest_.first(1));
        }
        for (std::size_t at = 1; at < rest_.size(); ++at) {
            const WordSpan first = rest_.first(at);
            const WordSpan second = rest_.subspan(at + 1);
            if (!plays(rest_[at], Role::Preposition) || isEmpty(first) ||
                (plays(rest_[at], Role::Of) &&
                 (plays(first.back(), Role::All) || countOf(scope_->lexicon(), first.back()) > 0))) {
                continue;
            }
            const bool trailsOff = isEmpty(second) && grammar().second == Slot::Thing;
            if ((trailsOff || !isEmpty(second)) &&
                best.offer(trailsOff ? parseFirst(first) : parseWithPreposition(first, rest_[at], second))) {
                return best.take();
            }
        }
        bool isSettled = best.offer(parseFirst(rest_));
        for (std::size_t at = 1; !isSettled && grammar().second == Slot::Thing && at < rest_.size(); ++at) {
            // "give the troll the coin" names its objects the other way round.
            isSettled = best.offer(is(BuiltIn::Give) ? commandWith(verb(), rest_.subspan(at), rest_.first(at))
                                                     : commandWith(verb(), rest_.first(at), rest_.subspan(at)));
        }
        return best.take();
    }

    ParseResult ask(WordSpan whom, WordSpan topic) {
        const bool isImplied = isEmpty(whom);
        if (isImplied && onlyCharacter(*scope_) == none) {
            return Incomplete{.question = "whom", .word = spokenVerb(), .keep = phrase_->words.size()};
        }
        ParseResult result = isImplied ? ActionCommand{verbId(BuiltIn::Ask), {onlyCharacter(*scope_)}}
                                       : command(verbId(BuiltIn::Ask), whom);
        if (ActionCommand* question = std::get_if<ActionCommand>(&result)) {
            question->second = parseTopic(*scope_, question->firsts.front(), topic);
        }
        return result;
    }

    ParseResult parseAsk() {
        const auto about =
            std::ranges::find_if(rest_, [&](const std::string& word) { return plays(word, Role::About); });
        if (about != rest_.end()) {
            const WordSpan whom(rest_.begin(), about);
            return about + 1 == rest_.end() ? parseFirst(whom) : ask(whom, {about + 1, rest_.end()});
        }
        BestParse best;
        bool isSettled = best.offer(parseFirst(rest_));
        for (std::size_t at = rest_.size() - 1; !isSettled && at > 0; --at) {
            isSettled = !isEmpty(rest_.first(at)) && best.offer(ask(rest_.first(at), rest_.subspan(at)));
        }
        return best.take();
    }

    const Scope* scope_;
    WordSpan words_;
    const VerbPhrase* phrase_;
    WordSpan rest_;
    NounResolver nouns_;
};

} // namespace

ParseResult parseObjectsOf(const Scope& scope, WordSpan words, const VerbPhrase& phrase) {
    return phrase.verb == verbId(BuiltIn::Go) ? parseGo(scope, words, words.subspan(phrase.words.size()))
                                              : ObjectParser(scope, words, phrase).parse();
}

} // namespace zuul::detail::parse
