// A world after loading: immutable, with every name resolved to an index. Lines are those of the world's file, and 0
// for what was built in code.
#pragma once

#include "world/lexicon.hpp"
#include "world/messages.hpp"
#include "world/state.hpp"
#include "world/verb.hpp"

#include <dice/expression.hpp>

namespace zuul::detail::inline world {

/// One number of the State.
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
        Charge,   ///< 0, or 1 + the RoomId that beamer `owner` remembers.
        Retired,  ///< 1 once rule `owner`, a `once` rule, has fired.
        Scored,   ///< 1 once rule `owner` has scored. It never bears on what can happen, so a search may ignore it.
    };

    Kind kind = Kind::Flag;
    std::string name{}; ///< Unique among its kind, and stable when the author edits the world: saves use it.
    std::uint32_t owner = none;
    Value min = 0;
    Value max = 1;
    Value start = 0;
    int line = 0;
};

/// `go` tests, in this order: `visible`, `to`, `when`, the lock, the door. It changes nothing unless all let it pass.
struct ExitModel {
    ExitWordId word = none;
    RoomId to = none;    ///< `none` for an exit that only has something to say.
    Condition visible{}; ///< While false, there is no such exit.
    bool listed = true;
    Condition when{};
    Text otherwise{};
    Text say{};
    ThingId key = none; ///< Must be held to pass while `lock` is 1; passing clears the lock.
    VarId lock = none;
    /// Unless it has been moved from its start: passing unlocks it (its key must be held) and opens it.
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
    Value capacity = unlimited;          ///< Of things that are not fixed.
    bool transports = false;             ///< Only so that its exits go unlisted: a rule does the rest.
    std::vector<ExitModel> exits{};
    /// Fixed things (doors, the sky) that start in another room, and are in this one too until they are moved.
    std::vector<ThingId> shared{};
    std::vector<RuleId> enterRules{}; ///< Sorted, without the rules for every room.
    int line = 0;
};

struct ThingModel {
    std::string id{};
    std::string name{}; ///< Empty if the author gave none.
    std::vector<std::string> aliases{};
    Text description{};
    std::string definite{}; ///< "the key"; empty to derive it from the description.
    Text examine{};
    Text presence{}; ///< Stands in for "You see ...".
    Text refusal{};  ///< Stands in for the stock reply to grabbing a fixed thing.
    Text unwanted{}; ///< Stands in for the stock reply to a gift.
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
    bool holdsThings = false;             ///< Something can come to be in or on it, by any means.
    Value capacity = unlimited;           ///< Of things that are not fixed, in a container or on a supporter.
    std::vector<ThingId> accepts{};       ///< If not empty, `put` refuses all others.
    Condition light = Condition::never(); ///< Uses no `near`, `in darkness` or roll.
    VarId open = none;                    ///< `none` if it cannot be opened and closed: it is then always open.
    VarId locked = none;
    ThingId key = none;
    VarId charge = none; ///< Not `none` for a beamer.
    int line = 0;
};

/// `roll(2d6) >= 7`.
struct RollTest {
    dice::Expression dice;
    Comparison comparison = Comparison::Equal;
    Value target = 0;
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

    Value maxLift = 0;           ///< For a thing by itself, whatever is in or on it.
    Value maxLoad = unlimited;   ///< For all that is held or worn, with contents.
    VarId maxLoadCounter = none; ///< If not `none`, this counter is the limit instead.
    int maxScore = 0;

    std::vector<Variable> variables{};
    std::vector<RoomModel> rooms{};
    std::vector<ThingModel> things{};
    std::vector<ThingId> lights{}; ///< The things that may give light.
    std::vector<Verb> verbs{};
    std::vector<std::string> exitWords{};
    std::vector<Topic> topics{};
    std::vector<RollTest> rolls{};
    std::vector<Rule> rules{}; ///< In the order in which they are tried.
    std::vector<RuleId> enterAnyRules{};
    std::vector<RuleId> everyTurnRules{};
    std::vector<RuleId> scoringRules{};
    std::vector<Ending> endings{};

    std::vector<std::string> messages{}; ///< By Message::index().
    Lexicon lexicon{};

    [[nodiscard]] RoomId startRoom() const { return static_cast<RoomId>(variables[roomVar].start); }
    [[nodiscard]] Place startPlace(ThingId thing) const { return variables[locationVar(thing)].start; }
};

} // namespace zuul::detail::inline world

// The names that nearly every line of the other folders uses. The rest of this folder is written `world::`.
namespace zuul::detail {
using world::Action, world::BuiltIn, world::ExitModel, world::Model, world::RoomModel, world::State, world::ThingModel;
using world::ExitWordId, world::RollId, world::RoomId, world::RuleId, world::ThingId, world::TopicId, world::VarId;
using world::Lexicon, world::Message, world::Role, world::Slot, world::Words, world::WordSpan;
using world::Place, world::Value, world::VerbId, world::inHand, world::none, world::nowhere, world::worn;
} // namespace zuul::detail
