// What the parts of the loader share. A mistake never stops loading: it is noted, a harmless value (`none`, empty text)
// stands in, and the Model is thrown away at the end, so that one run finds every mistake.
#pragma once

#include "load/document.hpp"
#include "world/model.hpp"

#include <fmt/format.h>

#include <map>
#include <optional>

namespace zuul::detail::load {

using world::Condition, world::Effect, world::Pattern, world::Rule, world::Text, world::Trigger, world::Variable;
using world::keyOf, world::splitWords;

/// The bound on weights, counters and scores, so that each fits a Value.
inline constexpr Value largestNumber = 2'000'000'000;

/// An entry in the one namespace of rooms, things, flags and counters.
struct Name {
    enum class Kind : std::uint8_t { Room, Thing, Flag, Counter };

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
    /// Each use of a flag that only makes sense if something sets it.
    std::vector<std::pair<VarId, int>> flagUses;

    void report(int line, std::string message);
    /// Throws WorldError if anything was reported.
    void finish();

    /// "; did you mean `x`?" if a candidate is near enough, and otherwise "; " and the fallback.
    std::string suggest(std::string_view word, const std::vector<std::string_view>& candidates,
                        std::string_view fallback);
    /// The same among the names of these kinds. Flags that nothing sets are left out.
    std::string suggestName(std::string_view word, std::initializer_list<Name::Kind> kinds, std::string_view fallback);

    /// Reports a name that is malformed, a keyword, or taken.
    void declare(const std::string& name, Name::Kind kind, std::uint32_t id, int line);
    [[nodiscard]] Name* find(std::string_view name);
    /// The id, or `none` after reporting that there is no such name of this kind.
    std::uint32_t resolve(std::string_view name, Name::Kind kind, int line);
    /// A room, `player`, or a thing that can hold others.
    std::optional<Place> resolvePlace(std::string_view name, int line);
    /// Flags are declared by being named. `none` after reporting that the name is something else's.
    VarId flag(std::string_view name, int line);

    VarId addVariable(Variable variable);
    ExitWordId exitWord(const std::string& word);
    TopicId topic(const std::string& id);
    [[nodiscard]] TopicId findTopic(const std::string& id) const;
    /// A name for saves that depends on `essence` alone, unless that has been asked for before.
    std::string stableName(std::string_view signature);

private:
    /// Each search for a likely word costs a pass over the candidates, so a file of nothing but mistakes gets few.
    bool maySearch(std::size_t candidates);

    std::vector<Problem> problems_;
    std::size_t unlisted_ = 0;
    std::size_t compared_ = 0;
    std::map<std::string, Name, std::less<>> names_;
    std::unordered_map<std::string, TopicId> topics_;
    std::unordered_map<std::string, int> stableNames_;
};

} // namespace zuul::detail::load
