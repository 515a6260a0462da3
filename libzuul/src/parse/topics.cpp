// Resolves the Y of "ask X about Y" to a topic.
#include "parse/nouns.hpp"

namespace zuul::detail::parse {
namespace {

/// Higher is better: an exact match, then the longest phrase within the words, then a phrase that contains them, then
/// 0.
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
        return world::contains(model.rules[each.rule].patterns, topic, &world::Pattern::second);
    });
}

} // namespace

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
