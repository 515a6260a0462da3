// The actions of a game, decoded and simplified. What can never run or can never matter is gone, because every rule and
// every variable makes a proof cost more.
#pragma once

#include "import/dictionary.hpp"

#include <set>

namespace zuul::detail::import {

/// Tests and arithmetic work on the current counter. The game swaps it with those numbered 0 to 15.
inline constexpr int currentCounter = 16;
/// Likewise a room can be remembered under each of the numbers 0 to 15, and under no number.
inline constexpr int plainBookmark = 16;

struct Test {
    /// By the format's own codes.
    enum class Kind : std::uint8_t {
        Carried = 1,
        Here,
        Present,
        At,
        NotHere,
        NotCarried,
        NotAt,
        FlagSet,
        FlagClear,
        HoldingAny,
        HoldingNone,
        NotPresent,
        InPlay,
        OutOfPlay,
        AtMost,
        Above,
        Unmoved,
        Moved,
        Equals,
    };

    Kind kind;
    int operand = 0;
    int counter = currentCounter;

    [[nodiscard]] bool readsCounter() const {
        return kind == Kind::AtMost || kind == Kind::Above || kind == Kind::Equals;
    }
    [[nodiscard]] bool readsFlag() const { return kind == Kind::FlagSet || kind == Kind::FlagClear; }
    [[nodiscard]] bool readsItem() const {
        return !readsCounter() && !readsFlag() && kind != Kind::At && kind != Kind::NotAt && kind != Kind::HoldingAny &&
               kind != Kind::HoldingNone;
    }
};

/// One effect. The comments name `first` and `second`.
struct Op {
    enum class Kind : std::uint8_t {
        Say, ///< `text`.
        Look,
        Inventory,
        Score, ///< Wins if the treasures are stored.
        Win,
        Lose,
        Go,        ///< Room.
        SwapRoom,  ///< Bookmark.
        Take,      ///< Item. It fails if the load is at its limit.
        Put,       ///< Item, place.
        PutHere,   ///< Item.
        PutBeside, ///< Item, item.
        SwapItems, ///< Item, item.
        SetFlag,   ///< Flag.
        ClearFlag, ///< Flag.
        RefillLamp,
        SetCounter,   ///< Counter, value.
        AddToCounter, ///< Counter, amount. No counter goes below -1.
        CopyCounter,  ///< Counter, the counter that it is set to.
        SwapCounters, ///< Counter, counter.
        SayCounter,   ///< Counter.
    };

    Kind kind;
    int first = 0;
    int second = 0;
    std::string text{};

    [[nodiscard]] bool endsGame() const { return kind == Kind::Win || kind == Kind::Lose; }
};

/// Effects that happen if all of some tests hold.
struct Clause {
    std::vector<Test> tests{};
    std::vector<Op> ops{};
    std::string comment{};
};

/// An action with its continuations, which are the later clauses. They are tried only if the first one holds.
struct Routine {
    int verb = 0; ///< 0 for an occurrence.
    int noun = 0; ///< For an occurrence, its chance in 100.
    std::vector<Clause> clauses{};
};

struct CounterRange {
    int min = 0;
    int max = 0;
};

struct Script {
    std::vector<Routine> routines{};
    std::vector<std::string> gameOverTexts{};
    bool canBeDark = false;
    bool lampBurns = false; ///< The lamp runs out, and the game notices.
    std::map<int, CounterRange> counters{};

    template <typename Visit>
    void forEachClause(Visit visit) {
        for (Routine& routine : routines) {
            std::ranges::for_each(routine.clauses, visit);
        }
    }

    template <typename Visit>
    void forEachOp(Visit visit) const {
        for (const Routine& routine : routines) {
            for (const Clause& clause : routine.clauses) {
                std::ranges::for_each(clause.ops, visit);
            }
        }
    }

    template <typename Visit>
    void forEachTest(Visit visit) const {
        for (const Routine& routine : routines) {
            for (const Clause& clause : routine.clauses) {
                std::ranges::for_each(clause.tests, visit);
            }
        }
    }
};

/// Decodes the actions that can be reached. Throws WorldError if one names what the game lacks, and Error if no
/// game-over prints one of `wins`.
Script decodeActions(const GameFile& game, const Dictionary& words, const std::vector<std::string>& wins);

/// Removes the tests whose answer is fixed, the clauses that they rule out, and the flags that nothing tests.
void simplifyFlags(const GameFile& game, Script& script);

/// Makes the tests and effects name each counter directly, and finds the counters' ranges.
void simplifyCounters(Script& script);

} // namespace zuul::detail::import
