// The compiled form of a world: immutable, with every name resolved to an index. A `line` member is a line of the
// world's file, or 0 for something built in code. docs/world-format.md explains the members that mirror its keys.
#pragma once

#include "world/amount.hpp"
#include "world/lexicon.hpp"
#include "world/messages.hpp"
#include "world/state.hpp"
#include "world/verb.hpp"

#include <dice/expression.hpp>

#include <optional>

namespace zuul::detail::world {

/// Describes one number of the State: what it means, its range and its starting value.
struct Variable {
    enum class Kind : std::uint8_t {
        Room,     ///< The player's RoomId.
        Ending,   ///< 0 during play, then 1 + the index of the ending.
        Location, ///< The Place of thing `owner`.
        Flag,     ///< 0 or 1.
        Counter,
        ExitLock, ///< 1 while an exit of room `owner` is locked. Only `go` changes it, and only to 0.
        Open,     ///< 1 while thing `owner` is open.
        Locked,   ///< 1 while thing `owner` is locked.
        Charge,   ///< The room that beamer `owner` remembers: see bookmarkOf().
        Retired,  ///< 1 once rule `owner`, a `once` rule, has fired.
        Scored,   ///< 1 once rule `owner` has scored. No condition reads it, so a search may ignore it.
        Bookmark, ///< A remembered room: see bookmarkOf().
        Fate,     ///< 0, or `fateWon` or `fateLost` once the effect `win` or `lose` has run.
    };

    Kind kind = Kind::Flag;
    std::string name{}; ///< Unique among its kind, and stable when the author edits the world: saves use it.
    std::uint32_t owner = none;
    Value min = 0;
    Value max = 1;
    Value start = 0;
    int line = 0;
};

inline constexpr Value fateWon = 1;
inline constexpr Value fateLost = 2;

/// An exit. `go` tests `visible`, `to`, `when`, the lock and the door, in that order, and changes nothing if one fails.
struct ExitModel {
    ExitWordId word = none;
    RoomId to = none;    ///< `none` for an exit that only prints `say`.
    Condition visible{}; ///< While false, there is no such exit.
    bool listed = true;
    Condition when{};
    Text otherwise{};
    Text say{};
    ThingId key = none; ///< Must be held to pass while `lock` is 1; passing clears the lock.
    VarId lock = none;
    /// Passing unlocks the door (its key must be held) and opens it. A door that a rule has moved away is ignored.
    ThingId door = none;
    int line = 0;
};

/// A weight or a capacity without a limit.
inline constexpr Value unlimited = std::numeric_limits<Value>::max();

struct RoomModel {
    std::string id{};
    std::string name{}; ///< Empty if the author gave none.
    std::vector<std::string> aliases{};
    Text description{};
    Text darkDescription{};
    Condition dark = Condition::never(); ///< Uses no `near`, `in darkness` or roll.
    Value capacity = unlimited;          ///< Counts only things that are not fixed.
    bool transports = false;             ///< Suppresses "Exits: none". A generated rule moves the player.
    std::vector<ExitModel> exits{};
    /// Fixed things (doors, the sky) whose location is another room, but that are present here too until moved.
    std::vector<ThingId> shared{};
    std::vector<RuleId> enterRules{}; ///< Sorted. Rules for every room are in Model::enterAnyRules.
    int line = 0;
};

struct ThingModel {
    std::string id{};
    std::string name{}; ///< Empty if the author gave none.
    std::vector<std::string> aliases{};
    Text description{};
    std::string definite{}; ///< "the key"; empty to derive it from the description.
    Text examine{};
    Text presence{}; ///< Replaces "You see ...".
    Text refusal{};  ///< Replaces the stock reply to grabbing it, if it is fixed or too heavy.
    Text unwanted{}; ///< Replaces the stock reply when it is given something.
    Text arrives{};
    Text leaves{};
    Value weight = 1;
    bool fixed = false;
    bool scenery = false; ///< Fixed, and not listed.
    bool wearable = false;
    bool container = false;
    bool supporter = false;
    bool character = false;
    bool plural = false;
    bool holdsThings = false;             ///< It is a container, a supporter or a character.
    Value capacity = unlimited;           ///< Counts only things that are not fixed.
    std::vector<ThingId> accepts{};       ///< If not empty, `put` refuses all others.
    Condition light = Condition::never(); ///< Uses no `near`, `in darkness` or roll.
    VarId open = none;                    ///< `none` if it cannot be opened and closed: it is then always open.
    VarId locked = none;
    ThingId key = none;
    VarId charge = none; ///< Only for a beamer: a thing that teleports the player to where it was charged.
    int line = 0;
};

/// A roll in a condition or an effect. It is tested, as in `roll(2d6) >= 7`, or else an Amount uses its total.
struct RollTest {
    dice::Expression dice;
    Comparison comparison = Comparison::Equal;
    std::optional<Value> target{}; ///< The number that it is tested against, if that is fixed.
    AmountId against = none;       ///< The amount that it is tested against, if that varies.
    int line = 0;
};

struct Topic {
    std::string id{};
    std::vector<std::string> phrases{};
};

struct Model {
    std::string source{}; ///< The file's name, for messages.
    std::string id{};
    std::string title{};
    Text intro{};
    Text goal{};

    Value maxLift = 0;           ///< The heaviest thing that can be grabbed, not counting its contents.
    Value maxLoad = unlimited;   ///< The total weight that can be held or worn, counting contents.
    VarId maxLoadCounter = none; ///< If not `none`, this counter is the limit instead.
    int maxScore = 0;
    VarId fate = none; ///< The variable of the kind Fate, if a rule has the effect `win` or `lose`.

    std::vector<Variable> variables{};
    std::vector<VarId> hostVariables{}; ///< The flags and counters that a host may set at any time. Sorted.
    std::vector<RoomModel> rooms{};
    std::vector<ThingModel> things{};
    std::vector<ThingId> lights{}; ///< The things that may give light.
    std::vector<Verb> verbs{};
    std::vector<std::string> exitWords{};
    std::vector<Topic> topics{};
    std::vector<RollTest> rolls{};
    std::vector<Amount> amounts{};
    std::vector<Rule> rules{}; ///< In the order in which they are tried.
    std::vector<RuleId> enterAnyRules{};
    std::vector<RuleId> everyTurnRules{};
    std::vector<RuleId> startRules{};
    std::vector<RuleId> scoringRules{};
    std::vector<Ending> endings{};

    std::vector<Text> messages{}; ///< By Message::index().
    Lexicon lexicon{};

    [[nodiscard]] bool limitsLoad() const { return maxLoad != unlimited || maxLoadCounter != none; }
    [[nodiscard]] RoomId startRoom() const { return static_cast<RoomId>(variables[roomVar].start); }
    [[nodiscard]] Place startPlace(ThingId thing) const { return variables[locationVar(thing)].start; }
};

} // namespace zuul::detail::world

// The names that nearly every line of the other folders uses. The rest of this folder is written `world::`.
namespace zuul::detail {
using world::Action, world::BuiltIn, world::ExitModel, world::Model, world::RoomModel, world::State, world::ThingModel;
using world::Amount, world::AmountId;
using world::Condition, world::Effect, world::Ending, world::Pattern, world::Rule, world::Text, world::Trigger;
using world::ExitWordId, world::RollId, world::RoomId, world::RuleId, world::ThingId, world::TopicId, world::VarId;
using world::inRoom, world::inThing, world::isHeld, world::isRoom, world::isThing, world::roomAt, world::thingAt;
using world::Lexicon, world::Message, world::Role, world::Slot, world::Words, world::WordSpan;
using world::Place, world::Value, world::VerbId, world::inHand, world::none, world::nowhere, world::worn;
using world::Variable, world::endingVar, world::locationVar, world::roomVar, world::unlimited, world::verbId;
} // namespace zuul::detail
