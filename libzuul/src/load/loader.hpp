// The state that the loading passes share: the Model being built, the symbol table and the errors so far. An error
// never stops loading. It is recorded, a harmless value (`none`, empty text) takes its place; finish() throws them all.
#pragma once

#include "load/document.hpp"
#include "world/model.hpp"

#include <fmt/format.h>

#include <map>
#include <optional>

namespace zuul::detail::load {

using world::keyOf, world::largestNumber, world::splitWords;

/// An entry in the symbol table. Rooms, things, flags, counters and bookmarks share one namespace.
struct Name {
    enum class Kind : std::uint8_t { Room, Thing, Flag, Counter, Bookmark };

    Kind kind = Kind::Flag;
    std::uint32_t id = none; ///< A RoomId, a ThingId or a VarId.
    int line = 0;
    bool isSet = false; ///< For a flag: some effect sets it.
};

std::string_view nameOf(Name::Kind kind);

/// The author's words in backticks, cut short and safe to print.
std::string quote(std::string_view words);

bool isKeyword(std::string_view word);

class Loader {
public:
    Model model;
    /// Each flag that is tested or cleared, with the line. It is an error if nothing sets it.
    std::vector<std::pair<VarId, int>> flagUses;
    /// By StockId: the phrases of each stock verb, as written.
    std::vector<Words> stockWords;
    /// By Message::index(): the stock messages, as written.
    std::vector<std::string> messages;

    void report(int line, std::string message);
    /// Throws WorldError if anything was reported.
    void finish();

    /// The end of an error message: "; did you mean `x`?" if a candidate is close to `word`, or else "; " + `fallback`.
    std::string suggest(std::string_view word, const std::vector<std::string_view>& candidates,
                        std::string_view fallback);
    /// As suggest(), with the declared names of these kinds as candidates. Flags that nothing sets are left out.
    std::string suggestName(std::string_view word, std::initializer_list<Name::Kind> kinds, std::string_view fallback);

    /// Adds a name to the symbol table, and reports it if it is malformed, a keyword, or taken.
    void declare(const std::string& name, Name::Kind kind, std::uint32_t id, int line);
    [[nodiscard]] Name* find(std::string_view name);
    /// The id, or `none` if there is no such name of this kind.
    [[nodiscard]] std::uint32_t findId(std::string_view name, Name::Kind kind);
    /// The id, or `none` after reporting that there is no such name of this kind.
    std::uint32_t resolve(std::string_view name, Name::Kind kind, int line);
    /// Resolves a room, `player`, `nowhere` or a thing that can hold others, and reports anything else.
    std::optional<Place> resolvePlace(std::string_view name, int line);
    /// The flag's variable, which its first use declares. Returns `none`, and reports it, if the name is no flag.
    VarId flag(std::string_view name, int line);

    VarId addVariable(Variable variable);
    AmountId addAmount(Amount amount);
    /// These two return the id for a word, and add the word if it is new.
    ExitWordId exitWord(const std::string& word);
    TopicId topic(const std::string& id);
    [[nodiscard]] TopicId findTopic(const std::string& id) const;
    /// The name by which saves know a rule or an ending: a hash of `signature`, numbered if the signature repeats.
    std::string stableName(std::string_view signature);

private:
    /// Whether the budget for spelling suggestions allows another search. It keeps a file full of errors fast to load.
    bool maySearch(std::size_t candidates);

    std::vector<Problem> problems_;
    std::size_t unlisted_ = 0;
    std::size_t compared_ = 0;
    std::map<std::string, Name, std::less<>> names_;
    std::unordered_map<std::string, TopicId> topics_;
    std::unordered_map<std::string, int> stableNames_;
};

} // namespace zuul::detail::load
