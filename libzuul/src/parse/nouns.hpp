// From words to the things in reach.
#pragma once

#include "parse/parse.hpp"

namespace zuul::detail::inline parse {

/// Keeps those that pass, unless none does.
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

/// How well the words fit: 0 not at all, 1 by description, 2 by name, 3 ending in a main word.
int fitOf(const Lexicon& lexicon, const world::NameWords& names, WordSpan words);

/// Those of the candidates that the words fit best.
std::vector<ThingId> matchThings(const Scope& scope, WordSpan words, const std::vector<ThingId>& candidates);
inline std::vector<ThingId> matchThings(const Scope& scope, WordSpan words) {
    return matchThings(scope, words, scope.inReach);
}

/// The words without the articles and fillers at either end, unless that would leave none.
WordSpan trimArticles(const Lexicon& lexicon, WordSpan words);

/// Whether the player can read the word in the room's description.
bool isInView(const Scope& scope, const std::string& word);

/// The character in reach, if there is just one. If `singular`, the like of a crowd is not counted.
ThingId onlyCharacter(const Scope& scope, bool singular = false);

/// The word that names exactly this thing.
std::string keyWord(const Model& model, ThingId thing);

/// Finds the objects of one command. Each function gives nothing on failure, and trouble() then says why.
class NounResolver {
public:
    /// `command` is all of the words, of which each phrase given later is a part.
    NounResolver(const Scope& scope, WordSpan command) : scope_(&scope), command_(command) {}

    /// The second object of the verb.
    std::optional<ThingId> second(VerbId verb, WordSpan phrase);
    /// The first object, which may be a list. If `source` is a thing, the objects must be in or on it.
    std::optional<std::vector<ThingId>> firsts(VerbId verb, WordSpan phrase, ThingId source = none);

    [[nodiscard]] const ParseResult& failure() const { return failure_; }

private:
    struct Use {
        VerbId verb;
        bool isFirst;
        ThingId source;
    };

    [[nodiscard]] std::vector<ThingId> match(const Use& use, WordSpan phrase) const;
    std::optional<ThingId> one(const Use& use, WordSpan phrase);
    std::optional<ThingId> choose(const Use& use, WordSpan phrase, std::vector<ThingId> things);
    std::optional<ThingId> pronoun(const std::string& word);
    bool addList(const Use& use, WordSpan phrase, std::vector<ThingId>& things);
    bool addItem(const Use& use, WordSpan phrase, std::vector<ThingId>& things);
    bool addAll(const Use& use, WordSpan kind, std::vector<ThingId>& things);
    void explainMiss(const Use& use, WordSpan phrase);
    [[nodiscard]] bool isLikely(const Use& use, ThingId id) const;
    [[nodiscard]] std::size_t positionOf(WordSpan phrase) const {
        return static_cast<std::size_t>(phrase.data() - command_.data());
    }

    const Scope* scope_;
    WordSpan command_;
    ParseResult failure_ = ParseError{"not_understood"};
};

} // namespace zuul::detail::inline parse
