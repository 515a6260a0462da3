// Matches words to the things in scope, and the Y of "ask X about Y" to a topic.
#pragma once

#include "parse/parse.hpp"

namespace zuul::detail::parse {

/// Removes the ids that fail the test, unless all do.
template <typename Test>
void prefer(std::vector<std::uint32_t>& ids, Test passes) {
    if (ids.size() > 1 && std::ranges::any_of(ids, passes)) {
        std::erase_if(ids, [&](std::uint32_t id) { return !passes(id); });
    }
}

/// The ids with the highest `fit`, among those whose fit is at least `least`.
template <typename Fit>
std::vector<std::uint32_t> bestFits(std::span<const std::uint32_t> ids, int least, Fit fitOf) {
    std::vector<std::uint32_t> best;
    for (const std::uint32_t id : ids) {
        if (const int fit = fitOf(id); fit >= least) {
            best.resize(std::exchange(least, fit) < fit ? 0 : best.size());
            best.push_back(id);
        }
    }
    return best;
}

/// How well the words name a thing or room: 0 not at all, 1 by its description, 2 by its name, 3 by a head noun.
int fitOf(const Lexicon& lexicon, const world::NameWords& names, WordSpan words);

/// The candidates that the words fit best. The candidates default to the things in reach.
std::vector<ThingId> matchThings(const Scope& scope, WordSpan words, const std::vector<ThingId>& candidates);
inline std::vector<ThingId> matchThings(const Scope& scope, WordSpan words) {
    return matchThings(scope, words, scope.inReach);
}

inline bool isSkippable(const Lexicon& lexicon, const std::string& word) {
    return lexicon.plays(word, Role::Article, Role::Filler);
}

/// Removes leading articles and fillers and trailing fillers, but keeps at least one word.
WordSpan trimArticles(const Lexicon& lexicon, WordSpan words);

/// The number that a word such as "two" or "2" gives, or 0.
std::size_t countOf(const Lexicon& lexicon, const std::string& word);

/// Whether the player can read the word in the room's description.
bool isInView(const Scope& scope, const std::string& word);

/// The only character in reach, or `none`. If `singular`, plural characters such as a crowd do not count.
ThingId onlyCharacter(const Scope& scope, bool singular = false);

/// The `#key` word that names exactly this thing.
std::string keyWord(const Model& model, ThingId thing);

/// The topic that the words name, preferring one that `asked` has a reply for; `none` if there is none.
TopicId parseTopic(const Scope& scope, ThingId asked, WordSpan words);

} // namespace zuul::detail::parse
