#include "parse/noun_resolver.hpp"

#include "support/strings.hpp"

namespace zuul::detail::parse {
namespace {

bool isVerb(VerbId verb, std::initializer_list<BuiltIn> builtIns) {
    return std::ranges::any_of(builtIns, [&](BuiltIn builtIn) { return verbId(builtIn) == verb; });
}

} // namespace

/// Whether the thing is a plausible object of the verb. This breaks ties, and decides what "all" covers.
bool NounResolver::isLikely(const Use& use, ThingId id) const {
    const ThingModel& thing = scope_->model.things[id];
    const State& state = scope_->state;
    const Place place = state.placeOf(id);
    if (use.source != none) {
        return place == inThing(use.source) && !thing.fixed;
    }
    if (use.verb >= world::builtInCount) {
        return true;
    }
    switch (static_cast<BuiltIn>(use.verb)) {
    case BuiltIn::Grab:
        return !use.isFirst || (!isHeld(place) && !thing.fixed);
    case BuiltIn::Release:
    case BuiltIn::Charge:
    case BuiltIn::Fire:
        return isHeld(place);
    case BuiltIn::Put:
        return use.isFirst ? isHeld(place) : thing.container || thing.supporter;
    case BuiltIn::Give:
        return use.isFirst ? isHeld(place) : thing.character;
    case BuiltIn::Open:
    case BuiltIn::Close:
        return thing.open != none && (state.get(thing.open) == 0) == (use.verb == verbId(BuiltIn::Open));
    case BuiltIn::Lock:
    case BuiltIn::Unlock:
        return use.isFirst ? thing.locked != none : isHeld(place);
    case BuiltIn::Wear:
        return thing.wearable && place != worn;
    case BuiltIn::Doff:
        return place == worn;
    case BuiltIn::Talk:
    case BuiltIn::Ask:
        return thing.character;
    default:
        return true;
    }
}

/// Disambiguates between things that fit the phrase equally well. If the player must decide, it fails with Ambiguity.
std::optional<ThingId> NounResolver::choose(const Use& use, WordSpan phrase, std::vector<ThingId> things) {
    prefer(things, [&](ThingId thing) { return isLikely(use, thing); });
    prefer(things,
           [&](ThingId thing) { return use.verb != verbId(BuiltIn::Grab) || !world::isCarried(scope_->state, thing); });
    // Given "a key" and "a brass key", "key" must mean the first, which could not be named otherwise.
    prefer(things, [&](ThingId thing) {
        return std::ranges::all_of(world::splitWords(scope_->prose().description(thing)), [&](const std::string& word) {
            return isSkippable(scope_->lexicon(), word) || world::contains(phrase, word);
        });
    });
    const auto looksLikeFirst = [&](ThingId thing) {
        return scope_->prose().description(thing) == scope_->prose().description(things.front());
    };
    if (things.size() > 1 && !std::ranges::all_of(things, looksLikeFirst)) {
        failure_ = Ambiguity{positionOf(phrase), positionOf(phrase) + phrase.size(), std::move(things)};
        return std::nullopt;
    }
    prefer(things, [&](ThingId thing) { return scope_->lexicon().things[thing].key == support::join(phrase, "_"); });
    return things.front();
}

std::optional<ThingId> NounResolver::pronoun(const std::string& word) {
    const Pronouns& pronouns = scope_->pronouns;
    ThingId thing = scope_->plays(word, Role::Person) ? pronouns.person : pronouns.it;
    if (scope_->plays(word, Role::Person) &&
        (thing == none || !world::isInReach(scope_->model, scope_->state, thing))) {
        thing = onlyCharacter(*scope_, true);
    }
    if (thing == none || !world::isInReach(scope_->model, scope_->state, thing)) {
        failure_ = ParseError{"unclear_pronoun", word};
        return std::nullopt;
    }
    return thing;
}

/// Sets failure() to the most helpful error for a phrase that names nothing in reach.
void NounResolver::explainMiss(const Use& use, WordSpan phrase) {
    const Scope& scope = *scope_;
    for (std::size_t length = phrase.size() - 1; length > 0; --length) {
        if (scope.plays(phrase[length], Role::Preposition) && !matchThings(scope, phrase.first(length)).empty()) {
            failure_ = ParseError{"too_many_words", support::join(command_.first(positionOf(phrase) + length), " ")};
            return;
        }
    }
    const auto unknown = std::ranges::find_if(phrase, [&](const std::string& word) {
        return !isSkippable(scope.lexicon(), word) && std::ranges::none_of(scope.inReach, [&](ThingId thing) {
            return world::isAmong(scope.lexicon().things[thing].words, word);
        });
    });
    ParseError error{"not_here", support::join(phrase, " ")};
    error.badWord =
        positionOf(phrase) + (unknown == phrase.end() ? 0 : static_cast<std::size_t>(unknown - phrase.begin()));
    const bool dark = world::isDark(scope.model, scope.state);
    if (use.verb == verbId(BuiltIn::Charge)) {
        error.message = "cannot_charge_that";
    } else if (use.isFirst && isVerb(use.verb, {BuiltIn::Release, BuiltIn::Give, BuiltIn::Fire})) {
        error.message = "not_holding_that";
    } else if (dark) {
        error.message = "too_dark";
    } else if (scope.plays(phrase.back(), Role::Floor) ||
               (!scope.lexicon().thingHeads.contains(phrase.back()) && isInView(scope, phrase.back()))) {
        error = {"only_scenery", phrase.back()};
    }
    failure_ = std::move(error);
}

/// As matchThings(), but where a character is wanted, "Tom" does not match "Tom's letter".
std::vector<ThingId> NounResolver::match(const Use& use, WordSpan phrase) const {
    std::vector<ThingId> things = matchThings(*scope_, phrase);
    if (isVerb(use.verb, {BuiltIn::Talk, BuiltIn::Ask}) || (!use.isFirst && isVerb(use.verb, {BuiltIn::Give}))) {
        std::erase_if(things, [&](ThingId thing) {
            return !scope_->model.things[thing].character && !phrase.front().starts_with(keyMark) &&
                   fitOf(scope_->lexicon(), scope_->lexicon().things[thing], phrase) < 3;
        });
    }
    return things;
}

std::optional<ThingId> NounResolver::one(const Use& use, WordSpan phrase) {
    std::vector<ThingId> things = match(use, phrase);
    if (!things.empty()) {
        return choose(use, phrase, std::move(things));
    }
    if (phrase.size() > 1 && scope_->plays(phrase.front(), Role::Preposition)) { // "knock on the door"
        return one(use, phrase.subspan(1));
    }
    const WordSpan bare = trimArticles(scope_->lexicon(), phrase);
    const auto isJust = [&](Role role) { return bare.size() == 1 && scope_->plays(bare.front(), role); };
    if (isJust(Role::It) || isJust(Role::Them) || isJust(Role::Person)) {
        return pronoun(bare.front());
    }
    const bool isList =
        std::ranges::any_of(bare, [&](const std::string& word) { return isJoiner(scope_->lexicon(), word); });
    if (isJust(Role::Self)) {
        failure_ = ParseError{use.verb == verbId(BuiltIn::Examine) ? Message("yourself") : Message("not_yourself")};
    } else if (isJust(Role::All) || isList) {
        failure_ = ParseError{"one_at_a_time"};
    } else {
        explainMiss(use, bare);
    }
    return std::nullopt;
}

/// Adds the things that "all" means, or "all the keys" if `kind` is not empty.
bool NounResolver::addAll(const Use& use, WordSpan kind, std::vector<ThingId>& things) {
    const Scope& scope = *scope_;
    std::vector<ThingId> pool = scope.inReach;
    if (!kind.empty()) {
        Words singular(kind.begin(), kind.end());
        if (singular.back().size() > 1 && singular.back().ends_with('s') && matchThings(scope, kind, pool).empty()) {
            singular.back().pop_back();
            if (singular.back().ends_with('e') && matchThings(scope, singular, pool).empty()) { // "boxes", "rubies"
                const bool endsInY = singular.back().ends_with("ie");
                singular.back().replace(singular.back().size() - (endsInY ? 2 : 1), 2, endsInY ? "y" : "");
            }
        }
        pool = matchThings(scope, singular, pool);
        if (pool.empty()) {
            explainMiss(use, trimArticles(scope.lexicon(), kind));
            return false;
        }
    } else if (!isVerb(use.verb, {BuiltIn::Grab, BuiltIn::Release, BuiltIn::Put, BuiltIn::Examine, BuiltIn::Wear,
                                  BuiltIn::Doff})) {
        failure_ = ParseError{"one_at_a_time"};
        return false;
    }
    const bool isShedding = isVerb(use.verb, {BuiltIn::Release, BuiltIn::Put});
    std::ranges::copy_if(pool, std::back_inserter(things), [&](ThingId thing) {
        // "take all" takes a bag, and leaves what is in it there.
        const Place place = scope.state.placeOf(thing);
        const bool isPacked = use.verb == verbId(BuiltIn::Grab) && use.source == none && kind.empty() &&
                              isThing(place) && !scope.model.things[thingAt(place)].fixed;
        return isLikely(use, thing) && !isPacked && !scope.model.things[thing].scenery &&
               !(isShedding && scope.state.placeOf(thing) == worn);
    });
    return true;
}

/// Adds the first `count` of the things that `kind` names: "coins", "of the coins" or "of them".
bool NounResolver::addSome(const Use& use, std::size_t count, WordSpan kind, std::vector<ThingId>& things) {
    kind = kind.subspan(kind.size() > 1 && scope_->plays(kind.front(), Role::Of) ? 1 : 0);
    std::vector<ThingId> found;
    if (!(scope_->plays(kind.front(), Role::Them) ? addItem(use, kind, found) : addAll(use, kind, found))) {
        return false;
    }
    if (found.size() < count) {
        failure_ = ParseError{"too_few", scope_->model.verbs[use.verb].phrases.front()};
        return false;
    }
    std::ranges::copy(std::span(found).first(count), std::back_inserter(things));
    return true;
}

bool NounResolver::addItem(const Use& use, WordSpan phrase, std::vector<ThingId>& things) {
    const Scope& scope = *scope_;
    if (matchThings(scope, phrase).empty()) {
        if (scope.plays(phrase.front(), Role::All)) {
            WordSpan kind = phrase.subspan(1);
            kind = kind.subspan(!kind.empty() && scope.plays(kind.front(), Role::Of) ? 1 : 0);
            const bool isThem = kind.size() == 1 && scope.plays(kind.front(), Role::Them);
            const bool isCounted = kind.size() > 1 && countOf(scope.lexicon(), kind.front()) > 1; // "all three coins"
            return isThem || isCounted ? addItem(use, kind, things) : addAll(use, kind, things);
        }
        if (scope.plays(phrase.front(), Role::Them) && scope.pronouns.them.size() > 1 &&
            (phrase.size() == 1 || scope.plays(phrase.back(), Role::All))) {
            std::ranges::copy_if(scope.pronouns.them, std::back_inserter(things),
                                 [&](ThingId thing) { return world::isInReach(scope.model, scope.state, thing); });
            return true;
        }
        const WordSpan counted =
            phrase.subspan(phrase.size() > 1 && scope.plays(phrase.front(), Role::Article) ? 1 : 0);
        const std::size_t count = counted.size() > 1 ? countOf(scope.lexicon(), counted.front()) : 0;
        // In "two pence pieces" the number may be part of the name.
        if (phrase.back().ends_with('s') && (count == 0 || !isSkippable(scope.lexicon(), counted.front())) &&
            addAll(use, phrase, things) && !things.empty()) {
            return true;
        }
        if (count > 0) {
            return addSome(use, count, counted.subspan(1), things);
        }
    }
    const std::optional<ThingId> thing = one(use, phrase);
    if (thing) {
        things.push_back(*thing);
    }
    return thing.has_value();
}

bool NounResolver::addList(const Use& use, WordSpan phrase, std::vector<ThingId>& things) {
    const auto endsItem = [&](const std::string& word) { return isJoiner(scope_->lexicon(), word); };
    while (!phrase.empty()) {
        const WordSpan item(phrase.begin(), std::ranges::find_if(phrase, endsItem));
        if (!item.empty() && !addItem(use, item, things)) {
            return false;
        }
        phrase = phrase.subspan(std::min(item.size() + 1, phrase.size()));
    }
    return true;
}

std::optional<std::vector<ThingId>> NounResolver::firsts(VerbId verb, WordSpan phrase, ThingId source) {
    const Use use{verb, true, source};
    if (std::vector<ThingId> whole = match(use, phrase); !whole.empty()) {
        if (whole.size() == 1) {
            return whole;
        }
        const std::optional<ThingId> thing = choose(use, phrase, std::move(whole));
        return thing ? std::optional(std::vector{*thing}) : std::nullopt;
    }
    const auto but =
        std::ranges::find_if(phrase, [&](const std::string& word) { return scope_->plays(word, Role::Except); });
    std::vector<ThingId> named;
    std::vector<ThingId> leftOut;
    if (!addList(use, {phrase.begin(), but}, named) ||
        (but != phrase.end() && !addList(use, {but + 1, phrase.end()}, leftOut))) {
        return std::nullopt;
    }
    std::vector<ThingId> things;
    std::unordered_set<ThingId> done(leftOut.begin(), leftOut.end());
    std::ranges::copy_if(named, std::back_inserter(things), [&](ThingId thing) { return done.insert(thing).second; });
    if (things.empty()) {
        failure_ = ParseError{"nothing_for_all", scope_->model.verbs[verb].phrases.front()};
        return std::nullopt;
    }
    return things;
}

} // namespace zuul::detail::parse
