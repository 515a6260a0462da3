// Reads one command by trying each verb that it may start with, and each way to divide the rest between two objects.
// The first reading that works wins, and failing that, the first one tried explains itself.
#include "play/actions.hpp"
#include "parse/nouns.hpp"

#include "support/strings.hpp"

namespace zuul::detail::inline parse {
namespace {

bool isMistake(const Reading& reading) {
    return std::holds_alternative<Mistake>(reading);
}

/// Keeps the first reading that works, or else the first of all.
class BestReading {
public:
    /// Whether there is no need to try more.
    bool offer(Reading reading) {
        if (!best_ || (isMistake(*best_) && !isMistake(reading))) {
            best_ = std::move(reading);
        }
        return !isMistake(*best_);
    }

    Reading take() { return best_ ? std::move(*best_) : Mistake{"not_understood"}; }

private:
    std::optional<Reading> best_;
};

/// A command whose verb is settled.
class Sentence {
public:
    Sentence(const Scope& scope, WordSpan words, const VerbPhrase& phrase)
        : scope_(&scope), words_(words), phrase_(&phrase), rest_(words.subspan(phrase.words.size())),
          nouns_(scope, words) {}

    Reading read() {
        if (phrase_->verb == none) {
            return readMeta();
        }
        if (is(BuiltIn::Go)) {
            return interpretWay(*scope_, words_, rest_);
        }
        if (isEmpty(rest_)) {
            return readBare();
        }
        if (is(BuiltIn::Look)) { // "look key"
            return findWay(*scope_, rest_) != nullptr || isDirection(rest_) ? Order{verb()}
                                                                            : order(verbId(BuiltIn::Examine), rest_);
        }
        if (grammar().first == Slot::Empty) {
            return tooManyWords();
        }
        Reading reading = is(BuiltIn::Ask) ? readQuestion() : readObjects();
        const ExitModel* locked = isMistake(reading) ? findLockedWay() : nullptr;
        return locked == nullptr ? reading : Mistake{"just_walk", scope_->model.exitWords[locked->word]};
    }

private:
    [[nodiscard]] VerbId verb() const { return phrase_->verb; }
    [[nodiscard]] bool is(BuiltIn builtIn) const { return verb() == verbId(builtIn); }
    [[nodiscard]] const Grammar& grammar() const { return scope_->model.verbs[verb()].grammar; }
    [[nodiscard]] bool plays(const std::string& word, Role role) const { return scope_->plays(word, role); }
    [[nodiscard]] bool isDirection(WordSpan words) const {
        return words.size() == 1 && scope_->lexicon().directions.contains(words.front());
    }

    /// Nothing but the like of "please" or the "to" of "talk to".
    [[nodiscard]] bool isEmpty(WordSpan words) const {
        const auto isPadding = [&](const std::string& word) {
            return (plays(word, Role::Filler) || plays(word, Role::Link) || plays(word, Role::Article)) &&
                   !plays(word, Role::It) && !plays(word, Role::Person);
        };
        return std::ranges::all_of(words, isPadding) &&
               (words.empty() || matchThings(*scope_, words, scope_->inReach).empty());
    }

    /// The verb as the player put it, unless that is an abbreviation.
    [[nodiscard]] std::string spokenVerb() const {
        const Words& phrases = scope_->model.verbs[verb()].phrases;
        const auto typed = std::ranges::find(phrases, phrase_->words, splitWords);
        return typed == phrases.end() || typed->size() == 1 ? phrases.front() : *typed;
    }

    [[nodiscard]] Mistake tooManyWords() const {
        return {"too_many_words", support::join(words_.first(phrase_->words.size()), " ")};
    }

    [[nodiscard]] Reading readMeta() const {
        const Meta meta = phrase_->meta;
        const bool takesWords = meta == Meta::Oops || meta == Meta::Save || meta == Meta::Restore ||
                                meta == Meta::Transcript || meta == Meta::Help || meta == Meta::Hint;
        if (takesWords ||
            std::ranges::all_of(rest_, [&](const std::string& word) { return plays(word, Role::Filler); })) {
            return MetaOrder{meta, phrase_->words.size()};
        }
        return tooManyWords();
    }

    [[nodiscard]] Reading readBare() const {
        if (grammar().fewest == 0) {
            return Order{verb()};
        }
        if (is(BuiltIn::Grab)) {
            std::vector<ThingId> things = listForBareGrab(scope_->model, scope_->state, scope_->inReach);
            if (things.size() > 1) {
                return Choice{phrase_->words.size(), words_.size(), std::move(things)};
            }
            return Order{verb(), {things.empty() ? none : things.front()}};
        }
        if (is(BuiltIn::Talk) && onlyCharacter(*scope_) != none) {
            return Order{verb(), {onlyCharacter(*scope_)}};
        }
        return Gap{.question = is(BuiltIn::Talk) || is(BuiltIn::Ask) ? Message("whom") : Message("what"),
                   .word = spokenVerb(),
                   .keep = phrase_->words.size()};
    }

    /// A locked exit is no thing, but players will try to open it as one.
    [[nodiscard]] const ExitModel* findLockedWay() const {
        if (!is(BuiltIn::Open) && !is(BuiltIn::Unlock)) {
            return nullptr;
        }
        for (const ExitModel& exit : scope_->model.rooms[scope_->state.room()].exits) {
            const auto namesIt = [&](const std::string& word) {
                return plays(word, Role::Door) || findWay(*scope_, {&word, 1}) == &exit;
            };
            if (exit.lock != none && scope_->state.get(exit.lock) != 0 && exit.listed &&
                holds(scope_->model, scope_->state, exit.visible) && std::ranges::any_of(rest_, namesIt)) {
                return &exit;
            }
        }
        return nullptr;
    }

    /// The verb may be another than the one typed, unless the author has taken that one out of use.
    Reading order(VerbId meant, WordSpan first, ThingId second = none, ThingId source = none) {
        if (scope_->model.verbs[meant].phrases.empty()) {
            return tooManyWords();
        }
        std::optional<std::vector<ThingId>> things = nouns_.firsts(meant, first, source);
        if (!things) {
            return nouns_.trouble();
        }
        if (things->size() > 1) {
            std::erase(*things, second);
        }
        for (const ThingId thing : *things) {
            if (source != none && scope_->state.placeOf(thing) != inThing(source)) {
                return Mistake{.message = "not_inside", .thing = thing, .other = source};
            }
        }
        return Order{meant, std::move(*things), second};
    }

    Reading orderWith(VerbId meant, WordSpan first, WordSpan second) {
        if (const std::optional<ThingId> thing = nouns_.second(meant, second)) {
            return order(meant, first, *thing);
        }
        const Reading trouble = nouns_.trouble();
        return nouns_.firsts(meant, first) ? trouble : nouns_.trouble();
    }

    /// "X link Y".
    Reading readLinked(WordSpan first, const std::string& link, WordSpan second) {
        const bool isInto = plays(link, Role::In) || plays(link, Role::On);
        const WordSpan bare = trimSmallWords(scope_->lexicon(), second);
        const bool isFloor = bare.size() == 1 && plays(bare.front(), Role::Floor) &&
                             matchThings(*scope_, second, scope_->inReach).empty();
        if ((is(BuiltIn::Put) || is(BuiltIn::Release)) && isInto) {
            return isFloor ? order(verbId(BuiltIn::Release), first) : orderWith(verbId(BuiltIn::Put), first, second);
        }
        if (is(BuiltIn::Talk) && plays(link, Role::About)) {
            return ask(first, second);
        }
        if (grammar().second == Slot::Thing) {
            return orderWith(verb(), first, second);
        }
        if (is(BuiltIn::Open) && plays(link, Role::With)) {
            return openWith(first, second);
        }
        if (!isInto && !plays(link, Role::From) && !plays(link, Role::Of)) {
            return order(verb(), rest_);
        }
        if (isFloor) {
            return order(verb(), first);
        }
        const std::optional<ThingId> source = nouns_.second(verbId(BuiltIn::Put), second);
        return source ? order(is(BuiltIn::Doff) ? verbId(BuiltIn::Grab) : verb(), first, none, *source)
                      : nouns_.trouble();
    }

    /// `open` uses the right key by itself. With any other, `unlock` says what is wrong.
    Reading openWith(WordSpan first, WordSpan second) {
        Reading reading = orderWith(verbId(BuiltIn::Unlock), first, second);
        const Order* unlock = std::get_if<Order>(&reading);
        if (unlock != nullptr && scope_->model.things[unlock->firsts.front()].key == unlock->second) {
            return Order{verb(), unlock->firsts};
        }
        return reading;
    }

    /// The first object alone, and a question if the verb needs another.
    Reading readLone(WordSpan first) {
        Reading reading = order(verb(), first);
        const Order* lone = std::get_if<Order>(&reading);
        if (lone == nullptr || grammar().fewest < 2) {
            return reading;
        }
        if (is(BuiltIn::Give) && onlyCharacter(*scope_) != none && lone->firsts.front() != onlyCharacter(*scope_)) {
            return Order{verb(), lone->firsts, onlyCharacter(*scope_)};
        }
        const auto [question, link] = is(BuiltIn::Put)    ? std::pair(Message("what_in"), Role::In)
                                      : is(BuiltIn::Give) ? std::pair(Message("what_to"), Role::To)
                                      : is(BuiltIn::Ask)  ? std::pair(Message("about_what"), Role::About)
                                                          : std::pair(Message("what_with"), Role::With);
        return Gap{question, lone->firsts.front(), spokenVerb(), keyOf(scope_->lexicon().wordFor(link)),
                   phrase_->words.size() + first.size()};
    }

    Reading readObjects() {
        const bool isOneThing = rest_.size() == 1 || !matchThings(*scope_, rest_, scope_->inReach).empty();
        if (isOneThing && grammar().fewest < 2) {
            return readLone(rest_);
        }
        BestReading best;
        // "give her the letter", unlike "give her letter".
        if (is(BuiltIn::Give) && rest_.size() > 2 && plays(rest_[0], Role::Person) &&
            (plays(rest_[1], Role::Article) || plays(rest_[1], Role::Filler))) {
            return orderWith(verb(), rest_.subspan(1), rest_.first(1));
        }
        for (std::size_t at = 1; at < rest_.size(); ++at) {
            const WordSpan first = rest_.first(at);
            const WordSpan second = rest_.subspan(at + 1);
            if (!plays(rest_[at], Role::Link) || isEmpty(first) ||
                (plays(first.back(), Role::All) && plays(rest_[at], Role::Of))) {
                continue;
            }
            const bool trailsOff = isEmpty(second) && grammar().second == Slot::Thing;
            if ((trailsOff || !isEmpty(second)) &&
                best.offer(trailsOff ? readLone(first) : readLinked(first, rest_[at], second))) {
                return best.take();
            }
        }
        bool isSettled = best.offer(readLone(rest_));
        for (std::size_t at = 1; !isSettled && grammar().second == Slot::Thing && at < rest_.size(); ++at) {
            // "give the troll the coin" names its objects the other way round.
            isSettled = best.offer(is(BuiltIn::Give) ? orderWith(verb(), rest_.subspan(at), rest_.first(at))
                                                     : orderWith(verb(), rest_.first(at), rest_.subspan(at)));
        }
        return best.take();
    }

    Reading ask(WordSpan whom, WordSpan topic) {
        const bool isImplied = isEmpty(whom);
        if (isImplied && onlyCharacter(*scope_) == none) {
            return Gap{.question = "whom", .word = spokenVerb(), .keep = phrase_->words.size()};
        }
        Reading reading =
            isImplied ? Order{verbId(BuiltIn::Ask), {onlyCharacter(*scope_)}} : order(verbId(BuiltIn::Ask), whom);
        if (Order* question = std::get_if<Order>(&reading)) {
            question->second = interpretTopic(*scope_, question->firsts.front(), topic);
        }
        return reading;
    }

    Reading readQuestion() {
        const auto about =
            std::ranges::find_if(rest_, [&](const std::string& word) { return plays(word, Role::About); });
        if (about != rest_.end()) {
            const WordSpan whom(rest_.begin(), about);
            return about + 1 == rest_.end() ? readLone(whom) : ask(whom, {about + 1, rest_.end()});
        }
        BestReading best;
        bool isSettled = best.offer(readLone(rest_));
        for (std::size_t at = rest_.size() - 1; !isSettled && at > 0; --at) {
            isSettled = !isEmpty(rest_.first(at)) && best.offer(ask(rest_.first(at), rest_.subspan(at)));
        }
        return best.take();
    }

    const Scope* scope_;
    WordSpan words_;
    const VerbPhrase* phrase_;
    WordSpan rest_;
    NounReader nouns_;
};

/// "north", or the name of an exit here, unless it is also a whole command: `leave` is a way out, but `look` is not.
bool isBareWay(const Scope& scope, WordSpan words, const std::vector<VerbMatch>& verbs) {
    const VerbPhrase* phrase = verbs.empty() ? nullptr : verbs.front().phrase;
    const bool isWhole = phrase != nullptr && phrase->words.size() == words.size();
    if (phrase != nullptr &&
        (isWhole ? phrase->verb == none || scope.model.verbs[phrase->verb].grammar.fewest == 0
                 : phrase->verb != verbId(BuiltIn::Go) && !scope.lexicon().exits.contains(support::join(words, "_")))) {
        return false;
    }
    if (scope.model.verbs[verbId(BuiltIn::Go)].phrases.empty()) {
        return false;
    }
    const bool isAuthors = isWhole && phrase->verb >= builtInCount;
    return findWay(scope, words) != nullptr ||
           (!isAuthors && scope.lexicon().directions.contains(support::join(words, "_")));
}

} // namespace

Reading interpret(const Scope& scope, Words& words) {
    std::vector<VerbMatch> verbs = matchVerbs(scope.lexicon(), words);
    if (isBareWay(scope, words, verbs)) {
        return interpretWay(scope, words, words);
    }
    if (verbs.empty()) {
        if (words.size() > 1 && scope.plays(words.front(), Role::Filler)) {
            words.erase(words.begin());
            return interpret(scope, words);
        }
        if (words.size() == 1 && (scope.plays(words.front(), Role::Yes) || scope.plays(words.front(), Role::No))) {
            return Mistake{"no_question"};
        }
        const std::vector<ThingId> things = matchThings(scope, words, scope.inReach);
        return things.size() == 1 ? Mistake{.message = "verb_needed", .thing = things.front()}
                                  : Mistake{.message = "not_understood", .badWord = 0};
    }
    std::optional<std::pair<Reading, Words>> firstTried;
    for (const VerbMatch& match : verbs) {
        Words reordered = match.particle == noWord ? Words() : words;
        bringParticleForward(match, reordered);
        Reading reading = Sentence(scope, reordered.empty() ? words : reordered, *match.phrase).read();
        const bool works = !isMistake(reading);
        if (works || !firstTried) {
            firstTried.emplace(std::move(reading), std::move(reordered));
        }
        if (works) {
            break;
        }
    }
    if (!firstTried->second.empty()) {
        words = std::move(firstTried->second);
    }
    return std::move(firstTried->first);
}

WordSpan takeCommand(const Scope& scope, WordSpan& rest) {
    const auto startsCommand = [&scope](WordSpan next) {
        return (startsWithVerb(scope.lexicon(), next) || findWay(scope, next) != nullptr) &&
               matchThings(scope, next, scope.inReach).empty();
    };
    return takeCommand(scope.lexicon(), rest, startsCommand);
}

} // namespace zuul::detail::inline parse
