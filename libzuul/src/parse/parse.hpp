// The parser's input (Scope), its output (ParseResult) and its entry points. Parsing never changes the game.
#pragma once

#include "parse/verb_phrases.hpp"
#include "play/prose.hpp"

#include <optional>
#include <utility>
#include <variant>

namespace zuul::detail::parse {

/// What "it", "him" or "her", and "them" currently refer to.
struct Pronouns {
    ThingId it = none;
    ThingId person = none;
    std::vector<ThingId> them{};
};

/// Everything that the player can refer to now. The parser resolves names against this alone, so it gives nothing away.
struct Scope {
    const Model& model;
    const State& state;
    const std::vector<ThingId>& inReach;
    const Pronouns& pronouns;
    const std::vector<bool>& seen; ///< By RoomId. May be empty, if no room has been seen.

    [[nodiscard]] const Lexicon& lexicon() const { return model.lexicon; }
    [[nodiscard]] bool plays(const std::string& word, Role role) const { return model.lexicon.plays(word, role); }
    [[nodiscard]] bool hasSeen(RoomId room) const { return room < seen.size() && seen[room]; }
    [[nodiscard]] play::Prose prose() const { return {model, state, 0}; }
};

/// A command that acts on the world. It becomes one Action, and so one turn, for each of `firsts`.
struct ActionCommand {
    VerbId verb = none;
    std::vector<std::uint32_t> firsts{none};
    std::uint32_t second = none;
    std::size_t unknownWord = noWord; ///< The position of an unknown word after `go`, which may be a typo.

    bool operator==(const ActionCommand&) const = default;
};

struct MetaCommand {
    Meta meta = Meta::Help;
    std::size_t argument = 0; ///< Where the words after the verb start.
};

/// A stock verb that no rule names. It gets a reply, and takes no turn.
struct StockCommand {
    world::StockId verb = none;
    ThingId first = none;
    ThingId second = none;
};

/// A stock verb for which the world has another word, such as "shove" where it has `push`. The player is offered
/// `words`.
struct Rewording {
    Words words{};
};

/// `go to ROOM`.
struct GoTo {
    RoomId room = none;
};

/// The words from position `begin` to `end` fit several things, so the player must be asked which.
struct Ambiguity {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::vector<ThingId> things{};
};

/// An object is missing, so `question` is asked. The answer is appended to the first `keep` words and `preposition`.
struct Incomplete {
    Message question;
    ThingId thing = none;
    std::string word{};
    std::string preposition{};
    std::size_t keep = noWord;
};

/// The command was not understood. `word`, `thing` and `other` are the arguments of the message.
struct ParseError {
    Message message;
    std::string word{};
    std::size_t badWord = noWord; ///< The position of the word that `oops` would replace.
    ThingId thing = none;
    ThingId other = none;
};

using ParseResult =
    std::variant<ParseError, ActionCommand, MetaCommand, StockCommand, Rewording, GoTo, Ambiguity, Incomplete>;

inline bool isError(const ParseResult& result) {
    return std::holds_alternative<ParseError>(result);
}

/// Parses one command. It may reorder `words` ("pick it up"), and positions in the result refer to the new order.
ParseResult parseCommand(const Scope& scope, Words& words);

/// What parseCommand() and commandFor() do in a two-word world.
ParseResult parseTwoWords(const Scope& scope, Words& words);
std::string twoWordsFor(const Scope& scope, const Action& action);

/// Whether any words may follow the meta command.
constexpr bool takesWords(Meta meta) {
    return meta == Meta::Oops || meta == Meta::Save || meta == Meta::Restore || meta == Meta::Transcript ||
           meta == Meta::Help || meta == Meta::Hint;
}

/// Parses a command that starts with a stock verb, as parseCommand() does. `rival` is the longest phrase of the world's
/// that the command starts with, or null. Returns nothing if there is no stock verb, or if the world's own word wins.
std::optional<ParseResult> parseStockCommand(const Scope& scope, Words& words, const VerbPhrase* rival);

/// Whether the words start with a stock verb that is not also a word of some name.
bool startsWithStockVerb(const Lexicon& lexicon, WordSpan words);

/// The position of the comma in "NAME, hello", or `noWord` if the words do not start with a name and a comma.
std::size_t findAddress(const Scope& scope, WordSpan words);

/// Parses "NAME, WORDS", given the position of its comma. It may rewrite `words` as a `talk` or an `ask`.
ParseResult parseAddress(const Scope& scope, Words& words, std::size_t comma);

/// As the takeCommand() of verb_phrases.hpp, but it uses the scope to tell "take key and lamp" from two commands.
WordSpan takeCommand(const Scope& scope, WordSpan& rest);

/// Parses the command `words`, which starts with this phrase.
ParseResult parseObjectsOf(const Scope& scope, WordSpan words, const VerbPhrase& phrase);

/// Parses `target`, the part of the command `words` that follows `go`.
ParseResult parseGo(const Scope& scope, WordSpan words, WordSpan target);

/// The visible exit of the player's room that these words name, or null.
const ExitModel* matchExit(const Scope& scope, WordSpan target);

/// A command with its typos corrected, and its parse.
struct Correction {
    Words words;
    ParseResult result;
    bool isObvious = true; ///< No different correction is equally likely.
};

/// The position of the word that the parser did not know, or `noWord`.
std::size_t badWordOf(const ParseResult& result);

/// Replaces the bad word, then later ones (`typosLeft` in all), with close known words. Returns nothing if none helps.
std::optional<Correction> correctTypos(const Scope& scope, const Words& words, std::size_t badWord, int typosLeft = 3);

/// A line that the parser reads as exactly this action when the game is in this state, whatever was typed before.
/// The action must be one that ActionLister lists there.
std::string commandFor(const Model& model, const State& state, const Action& action);

/// Whether the line parses as just this action.
bool readsAs(const Scope& scope, const std::string& line, const Action& action);

/// The words that the player has met, as they are displayed; a word may repeat. Completion and typo correction offer no
/// others, so they never spoil a puzzle.
Words knownVerbWords(const Scope& scope);
Words knownThingWords(const Scope& scope);
Words knownExitWords(const Scope& scope);
Words knownRoomWords(const Scope& scope);

/// The known words that could complete the last word of the line, sorted.
Words completeWord(const Scope& scope, std::string_view line);

/// The usual word for each command that has a use in this world, joined by spaces.
std::string listCommandWords(const Model& model);

} // namespace zuul::detail::parse
