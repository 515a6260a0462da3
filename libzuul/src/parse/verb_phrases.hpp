// The part of parsing that needs no game state: splitting a line into words and commands, and finding the verb.
#pragma once

#include "world/model.hpp"

#include <functional>

namespace zuul::detail::parse {

using world::keyMark, world::Meta, world::VerbPhrase;

/// The position of no word in a command.
inline constexpr std::size_t noWord = static_cast<std::size_t>(-1);

struct VerbMatch {
    const VerbPhrase* phrase = nullptr;
    std::size_t particle = noWord;         ///< The position of a detached last word: "up" in "pick the key up".
    std::span<const VerbPhrase> untried{}; ///< The later phrases with the same first word.
};

/// Splits a line as world::splitLine() does. A word that the world lacks is replaced by one that it has with the same
/// world::looseForm(), so that "hao" finds "hǎo". The name of a save is left alone. The dot of a title, as in "Dr.
/// West", is dropped.
Words tokenize(const Lexicon& lexicon, std::string_view line, Words spare = {});

/// Whether the words start with the phrase, given that their first words agree. If the phrase's last word comes after
/// the object, `particle` is set to its position.
bool startsWithPhrase(const Lexicon& lexicon, WordSpan words, const Words& phrase, std::size_t& particle);

/// The longest phrase that the words start with. Its `phrase` is null if there is none.
VerbMatch matchVerb(const Lexicon& lexicon, WordSpan words);
/// The first of these phrases that the words start with. Pass a match's `untried` to get the next.
VerbMatch matchAmong(const Lexicon& lexicon, WordSpan words, std::span<const VerbPhrase> phrases);

bool startsWithGo(const Lexicon& lexicon, WordSpan words);

/// Turns "pick the key up" into "pick up the key".
void bringParticleForward(const Words& phrase, std::size_t particle, Words& words);

/// Whether the first word starts a verb phrase or is a direction.
bool startsWithVerb(const Lexicon& lexicon, WordSpan words);

/// Whether the word is a comma or an "and".
bool isJoiner(const Lexicon& lexicon, const std::string& word);

/// Whether the word may end a command: it is a mark, a comma, an "and" or a "then".
inline bool isSeparator(const Lexicon& lexicon, const std::string& word) {
    return world::isMark(word) || word == world::commaMark || lexicon.plays(word, Role::And, Role::Then);
}

/// Removes the first command, which may be empty, and its terminator from `rest`. A comma or an "and" ends the command
/// only if `startsCommand` accepts the words between it and the next separator.
WordSpan takeCommand(const Lexicon& lexicon, WordSpan& rest, const std::function<bool(WordSpan)>& startsCommand);

} // namespace zuul::detail::parse
