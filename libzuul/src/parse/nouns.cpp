#include "parse/nouns.hpp"

#include <charconv>

namespace zuul::detail::parse {
namespace {

/// An exact match scores highest, then the longest phrase within the words, then one that contains them. No match is 0.
std::size_t topicFit(const Words& phrase, WordSpan words) {
    if (std::ranges::equal(phrase, words)) {
        return noWord;
    }
    if (!std::ranges::search(words, phrase).empty()) {
        return 1 + phrase.size();
    }
    return std::ranges::search(phrase, words).empty() ? 0 : 1;
}

bool hasAnswer(const Model& model, ThingId asked, TopicId topic) {
    const auto filed =
        std::ranges::equal_range(model.verbs[verbId(BuiltIn::Ask)].onRules, asked, {}, &world::IndexedRule::first);
    return std::ranges::any_of(filed, [&](const world::IndexedRule& each) {
        return world::contains(model.rules[each.rule].patterns, topic, &Pattern::second);
    });
}

} // namespace

std::size_t countOf(const Lexicon& lexicon, const std::string& word) {
    std::size_t count = 0;
    if (const char* end = word.data() + word.size(); std::from_chars(word.data(), end, count).ptr == end) {
        return count;
    }
    const auto found = std::ranges::find(lexicon.numbers, word);
    return found == lexicon.numbers.end() ? 0 : static_cast<std::size_t>(found - lexicon.numbers.begin()) + 1;
}

bool isInView(const Scope& scope, const std::string& word) {
    const Words words = world::splitWords(scope.prose().text(scope.model.rooms[scope.state.room()].description));
    return world::contains(words, word) && !world::isDark(scope.model, scope.state);
}

ThingId onlyCharacter(const Scope& scope, bool singular) {
    std::vector<ThingId> people = scope.inReach;
    std::erase_if(people, [&](ThingId id) {
        const ThingModel& thing = scope.model.things[id];
        return !thing.character || (singular && thing.plural);
    });
    return people.size() == 1 ? people.front() : none;
}

int fitOf(const Lexicon& lexicon, const world::NameWords& names, WordSpan words) {
    const std::string* last = nullptr;
    bool byName = true;
    bool isIncidental = true;
    for (const std::string& word : words) {
        if (!world::isAmong(names.words, word)) {
            if (!isSkippable(lexicon, word)) {
                return 0;
            }
            continue;
        }
        byName = byName && world::isAmong(names.nouns, word);
        isIncidental = isIncidental && world::isAmong(names.incidental, word);
        last = &word;
    }
    if (isIncidental) {
        return 0;
    }
    if (world::isAmong(names.heads, *last)) {
        return 3;
    }
    // A function word such as "of", "all" or "it" does not name a thing just by being in its description.
    if (lexicon.roles.contains(*last) && !lexicon.plays(*last, Role::NoTypo, Role::Door, Role::Ordinal)) {
        return 0;
    }
    return byName ? 2 : 1;
}

std::vector<ThingId> matchThings(const Scope& scope, WordSpan words, const std::vector<ThingId>& candidates) {
    const bool byKey = words.size() == 1 && words.front().starts_with(keyMark);
    return bestFits(candidates, 1, [&](ThingId thing) {
        const world::NameWords& names = scope.lexicon().things[thing];
        return byKey ? static_cast<int>(words.front().substr(1) == names.key) : fitOf(scope.lexicon(), names, words);
    });
}

WordSpan trimArticles(const Lexicon& lexicon, WordSpan words) {
    while (words.size() > 1 && lexicon.plays(words.back(), Role::Filler)) {
        words = words.first(words.size() - 1);
    }
    while (words.size() > 1 && isSkippable(lexicon, words.front())) {
        words = words.subspan(1);
    }
    return words;
}

std::string keyWord(const Model& model, ThingId thing) {
    return keyMark + model.lexicon.things[thing].key;
}

TopicId parseTopic(const Scope& scope, ThingId asked, WordSpan words) {
    const Model& model = scope.model;
    words = trimArticles(model.lexicon, words);
    const bool byKey = words.size() == 1 && words.front().starts_with(keyMark);
    std::vector<ThingId> meant = matchThings(scope, words);
    if (words.size() == 1 && scope.plays(words.front(), Role::It) && scope.pronouns.it != none) {
        meant = {scope.pronouns.it};
    }
    TopicId best = none;
    std::pair<bool, std::size_t> bestFit{false, 0};
    for (TopicId topic = 0; topic < model.topics.size(); ++topic) {
        const std::string& id = model.topics[topic].id;
        if (byKey && words.front().substr(1) == world::keyOf(id)) {
            return topic;
        }
        std::size_t fit =
            std::ranges::any_of(meant, [&](ThingId thing) { return model.things[thing].id == id; }) ? 1 : 0;
        for (const Words& phrase : model.lexicon.topics[topic]) {
            fit = std::max(fit, topicFit(phrase, words));
        }
        if (const std::pair rank{fit > 0 && hasAnswer(model, asked, topic), fit}; rank > bestFit) {
            best = topic;
            bestFit = rank;
        }
    }
    return best;
}

} // namespace zuul::detail::parse
