// Resolves the noun phrases of a command: lists, "all", counts, pronouns, and names that fit several things.
#pragma once

#include "parse/nouns.hpp"

namespace zuul::detail::parse {

/// Resolves the objects of one command. Each function returns nothing on failure, and failure() then says why.
class NounResolver {
public:
    /// `command` is the whole command. Every phrase passed later must be a subspan of it.
    NounResolver(const Scope& scope, WordSpan command) : scope_(&scope), command_(command) {}

    /// The second object of the verb, or with `none` for the verb, any single object.
    std::optional<ThingId> second(VerbId verb, WordSpan phrase) { return one({verb, false, none}, phrase); }
    /// The first object, which may be a list. If `source` is a thing, the objects must be in or on it.
    std::optional<std::vector<ThingId>> firsts(VerbId verb, WordSpan phrase, ThingId source = none);

    [[nodiscard]] const ParseResult& failure() const { return failure_; }

private:
    /// The position that a noun fills in the command.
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
    bool addSome(const Use& use, std::size_t count, WordSpan kind, std::vector<ThingId>& things);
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

} // namespace zuul::detail::parse
