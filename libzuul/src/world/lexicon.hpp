// The words that a world understands, indexed for the parser. They are folded (see words.hpp) unless marked "as
// written". A "key" is a phrase as keyOf() gives it.
#pragma once

#include "world/algorithms.hpp"
#include "world/stock_verbs.hpp"
#include "world/word_map.hpp"

#include <array>
#include <unordered_map>
#include <unordered_set>

namespace zuul::detail::world {

/// Meta commands act on the session and not on the story. They take no turn, though `Back` and `Again` lead to one.
enum class Meta : std::uint8_t { Back, Again, Oops, Undo, Score, Hint, Save, Restore, Restart, Transcript, Help, Quit };

inline constexpr auto metaNames = std::to_array<std::string_view>(
    {"back", "again", "oops", "undo", "score", "hint", "save", "restore", "restart", "transcript", "help", "quit"});

/// The grammatical roles of function words such as "the", "and" and "it". One word may play several.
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
    Preposition, ///< Any preposition. The roles from `In` to `Of` imply it.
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
    NoTypo, ///< A real word that the game has no use for, and that must not be "corrected" into another.
};

constexpr std::uint32_t bitOf(Role role) {
    return 1U << static_cast<unsigned>(role);
}

/// By Role: the key of its word list in data/english.toml.
inline constexpr auto roleNames = std::to_array<std::string_view>(
    {"articles", "fillers", "all",   "except", "and",   "then", "it",       "them",     "him",
     "me",       "floor",   "leave", "door",   "links", "into", "onto",     "from",     "to",
     "with",     "about",   "of",    "off",    "yes",   "no",   "ordinals", "not_typos"});

inline constexpr auto directionNames = std::to_array<std::string_view>(
    {"north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest", "up", "down", "in", "out"});

/// One way to type a verb or a meta command, such as "pick up".
struct VerbPhrase {
    Words words{};
    VerbId verb = none; ///< `none` for a meta command.
    Meta meta = Meta::Help;
};

/// One way to type a stock verb, such as "sit down".
struct StockPhrase {
    Words words{};
    StockId verb = none;
};

/// The words by which the player can refer to a thing or a room. Each list is sorted.
struct NameWords {
    std::string key{}; ///< The key of its id.
    Words heads{};     ///< The head noun of its id, its name, each alias and its description: "lamp" in "a brass lamp".
    Words nouns{};     ///< All the words of its id, name and aliases.
    Words words{};     ///< `nouns`, plus the words of its description.
    Words incidental{}; ///< Words that do not name it on their own, such as "Tom" in "a letter for Tom".
};

inline bool isAmong(const Words& sorted, const std::string& word) {
    constexpr std::size_t fewWords = 16; // A scan of so few is faster, since most differ in length.
    return sorted.size() <= fewWords ? contains(sorted, word) : std::ranges::binary_search(sorted, word);
}

struct Lexicon {
    WordMap<std::vector<VerbPhrase>> verbs{};              ///< By first word, longest first.
    std::vector<Words> metaPhrases{};                      ///< By Meta, as written.
    WordMap<std::uint32_t> roles{};                        ///< A bit for each Role.
    std::vector<Words> roleWords{};                        ///< By Role, as written.
    WordMap<ExitWordId> exits{};                           ///< By key.
    WordMap<std::size_t> directions{};                     ///< By key: the index in directionNames.
    std::vector<Words> directionWords{};                   ///< By direction, as written.
    std::vector<std::vector<ExitWordId>> directionExits{}; ///< By direction: the exit words for it.
    Words publicVerbWords{};                               ///< The first words of the verbs that are not secret.
    std::vector<NameWords> things{};                       ///< By ThingId.
    std::unordered_set<std::string> thingHeads{};          ///< The head nouns of all things but scenery.
    std::unordered_set<std::string> thingWords{};
    std::vector<NameWords> rooms{}; ///< By RoomId.
    std::unordered_map<std::string, std::vector<RoomId>> roomsByWord{};
    std::vector<std::vector<Words>> topics{};                   ///< By TopicId: its id, then its other phrases.
    std::unordered_set<std::string> allWords{};                 ///< Every word that the parser knows.
    std::unordered_map<std::string, std::string> byLooseForm{}; ///< Those that are not ASCII, by looseForm().
    std::vector<StockPhrase> stockPhrases{};                    ///< In the order of `stockVerbs`.
    WordMap<std::vector<std::size_t>> stockByFirstWord{};       ///< Indices in `stockPhrases`.
    Words numbers{};                                            ///< "one", "two" and so on.
    Words titles{};                                             ///< "dr", "mrs" and so on.
    /// The keys of two words of a name between which a dot does not end a command: `dr_west`.
    std::unordered_set<std::string> dottedPairs{};
    std::string_view commonWords{}; ///< Real words, sorted, in lines. Empty in a translated world.
    /// In a two-word world, the number of letters of a word that count: its stem. Otherwise 0. The objects of such a
    /// world's verbs are nouns, not things, and the Model keeps them as its topics.
    std::size_t stemLength = 0;
    std::unordered_map<std::string, VerbId> verbsByStem{}; ///< The world's own verbs.
    std::unordered_map<std::string, TopicId> nounsByStem{};

    [[nodiscard]] bool isTwoWord() const { return stemLength > 0; }

    /// The id that `byStem` has for a word of a two-word world, or `none`.
    [[nodiscard]] std::uint32_t lookUp(const std::unordered_map<std::string, std::uint32_t>& byStem,
                                       std::string_view word) const {
        const auto found = byStem.find(stemOf(word, stemLength));
        return found == byStem.end() ? none : found->second;
    }

    /// Whether the word plays any of these roles.
    template <typename... Roles>
    [[nodiscard]] bool plays(const std::string& word, Roles... wanted) const {
        const std::uint32_t* bits = roles.find(word);
        return bits != nullptr && (*bits & (bitOf(wanted) | ...)) != 0;
    }

    /// The usual word for the role, as written; empty if the world has none.
    [[nodiscard]] std::string wordFor(Role role) const {
        const Words& words = roleWords[static_cast<std::size_t>(role)];
        return words.empty() ? std::string() : words.front();
    }
};

} // namespace zuul::detail::world
