// What the parser is given, and what it makes of one command.
#pragma once

#include "parse/verb_phrases.hpp"
#include "play/prose.hpp"

#include <optional>
#include <utility>
#include <variant>

namespace zuul::detail::inline parse {

struct Pronouns {
    ThingId it = none;
    ThingId person = none;
    std::vector<ThingId> them{};
};

/// All that the player can refer to just now. The parser looks at nothing else, so it cannot give anything away.
struct Scope {
    const Model& model;
    const State& state;
    const std::vector<ThingId>& inReach;
    const Pronouns& pronouns;
    const std::vector<bool>& seen; ///< By RoomId; empty if none is.

    [[nodiscard]] const Lexicon& lexicon() const { return model.lexicon; }
    [[nodiscard]] bool plays(const std::string& word, Role role) const { return model.lexicon.plays(word, role); }
    [[nodiscard]] bool hasSeen(RoomId room) const { return room < seen.size() && seen[room]; }
    [[nodiscard]] play::Prose prose() const { return {model, state, 0}; }
};

/// A turn for each of `firsts`.
struct ActionCommand {
    VerbId verb = none;
    std::vector<std::uint32_t> firsts{none};
    std::uint32_t second = none;
    std::size_t unknownWord = noWord; ///< An unknown word after `go`: a refusal, unless it is a typo.

    bool operator==(const ActionCommand&) const = default;
};

struct MetaCommand {
    Meta meta = Meta::Help;
    std::size_t argument = 0; ///< Where the words after the verb start.
};

/// `go to ROOM`.
struct GoTo {
    RoomId room = none;
};

/// The words from `begin` to `end` fit several things.
struct Ambiguity {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::vector<ThingId> things{};
};

/// Something is missing. The player's next line may supply it, after the first `keep` words and `link`.
struct Incomplete {
    Message question;
    ThingId thing = none;
    std::string word{};
    std::string link{};
    std::size_t keep = noWord;
};

struct ParseError {
    Message message;
    std::string word{};
    std::size_t badWord = noWord; ///< The word that `oops` would replace.
    ThingId thing = none;
    ThingId other = none;
};

using ParseResult = std::variant<ParseError, ActionCommand, MetaCommand, GoTo, Ambiguity, Incomplete>;

/// Reads one command. It may put the words in another order, to which the reading's positions then refer.
ParseResult parseCommand(const Scope& scope, Words& words);

/// Removes the first command from a line, as takeCommand() does.
WordSpan takeCommand(const Scope& scope, WordSpan& rest);

/// Reads what follows `go`; `words` is the whole command.
ParseResult parseGo(const Scope& scope, WordSpan words, WordSpan way);

/// The visible exit of the player's room that these words name, or null.
const ExitModel* matchExit(const Scope& scope, WordSpan way);

/// `none` for a topic that the world does not have.
TopicId parseTopic(const Scope& scope, ThingId asked, WordSpan words);

struct Correction {
    Words words;
    ParseResult result;
    bool isObvious = true; ///< No other mending is as near.
};

/// The position of the word that kept a reading from working, or `noWord`.
std::size_t badWordOf(const ParseResult& result);

/// The command with its bad word, and any after it, mended into words that the player knows, if it then reads better.
std::optional<Correction> correctTypos(const Scope& scope, const Words& words, std::size_t badWord, int typosLeft = 3);

} // namespace zuul::detail::inline parse
