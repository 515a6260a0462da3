// The words that a world understands, indexed for the parser. All are folded unless said otherwise: see words.hpp.
#pragma once

#include "world/algorithms.hpp"
#include "world/words.hpp"

#include <array>
#include <unordered_map>
#include <unordered_set>

namespace zuul::detail::inline world {

/// Commands about the game. None is a turn, though `Back` and `Again` lead to one.
enum class Meta : std::uint8_t { Back, Again, Oops, Undo, Score, Hint, Save, Restore, Restart, Transcript, Help, Quit };

inline constexpr auto metaNames = std::to_array<std::string_view>(
    {"back", "again", "oops", "undo", "score", "hint", "save", "restore", "restart", "transcript", "help", "quit"});

/// The parts that small words play. One word may play several.
enum class Role : std::uint8_t {
    Article,
    Filler, ///< "please", and the "one" of "the red one".
    All,
    Except,
    And,
    Then,
    It,
    Them,
    Person,
    Self,
    Floor,
    Leave,       ///< By itself, it takes a room's only exit.
    Door,        ///< What a player calls a locked exit.
    Preposition, ///< Any preposition.
    In,
    On,
    From,
    To,
    With,
    About,
    Of,
    Off,
    Yes,
    No,
    Ordinal,
    NoTypo, ///< A real word that the game has no use for, and that is not to be mended into another.
};

inline constexpr auto roleNames = std::to_array<std::string_view>(
    {"articles", "fillers", "all",   "except", "and",   "then", "it",       "them",     "him",
     "me",       "floor",   "leave", "door",   "links", "into", "onto",     "from",     "to",
     "with",     "about",   "of",    "off",    "yes",   "no",   "ordinals", "not_typos"});

inline constexpr auto directionNames = std::to_array<std::string_view>(
    {"north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest", "up", "down", "in", "out"});

/// Something that the player may begin a command with.
struct VerbPhrase {
    Words words{};
    VerbId verb = none; ///< `none` for a command about the game.
    Meta meta = Meta::Help;
};

/// What a thing or a room answers to.
struct NameWords {
    std::string key{};  ///< See keyOf().
    Words heads{};      ///< The main word of its id, its name, each alias and its description. Sorted.
    Words nouns{};      ///< All the words of its id, name and aliases. Sorted.
    Words words{};      ///< Those and the words of its description. Sorted.
    Words incidental{}; ///< Those that only follow a preposition, as in "a letter for Tom". Sorted.
};

inline bool isAmong(const Words& sorted, const std::string& word) {
    return std::ranges::binary_search(sorted, word);
}

struct Lexicon {
    std::unordered_map<std::string, std::vector<VerbPhrase>> verbs{}; ///< By first word, longest first.
    std::vector<Words> metaPhrases{};                                 ///< By Meta, as written.
    std::unordered_map<std::string, std::uint32_t> roles{};           ///< A bit for each Role.
    std::vector<Words> roleWords{};                                   ///< By Role, as written.
    std::unordered_map<std::string, ExitWordId> exits{};              ///< By key.
    std::unordered_map<std::string, std::size_t> directions{};        ///< By key: an index into directionNames.
    std::vector<Words> directionWords{};                              ///< By that index, as written.
    std::vector<std::vector<ExitWordId>> directionExits{};            ///< By that index: the exit words that spell it.
    Words publicVerbWords{}; ///< The first words of the verbs that are not secret.
    std::vector<NameWords> things{};
    std::unordered_set<std::string> thingHeads{};
    std::unordered_set<std::string> thingWords{};
    std::vector<NameWords> rooms{};
    std::unordered_map<std::string, std::vector<RoomId>> roomsByWord{};
    std::vector<std::vector<Words>> topics{};                   ///< By TopicId: its id, then its other phrases.
    std::unordered_set<std::string> allWords{};                 ///< Every word of the members above.
    std::unordered_map<std::string, std::string> byLooseForm{}; ///< Those that are not ASCII, by looseForm().

    [[nodiscard]] bool plays(const std::string& word, Role role) const {
        const auto found = roles.find(word);
        return found != roles.end() && (found->second >> static_cast<unsigned>(role) & 1U) != 0;
    }

    /// The usual word for the role, as written; empty if the world has none.
    [[nodiscard]] std::string wordFor(Role role) const {
        const Words& words = roleWords[static_cast<std::size_t>(role)];
        return words.empty() ? std::string() : words.front();
    }
};

} // namespace zuul::detail::inline world
