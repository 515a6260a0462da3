// Constant propagation and dead-store elimination for the flags of a Script.
#include "import/script.hpp"

#include <optional>

namespace zuul::detail::import {
namespace {

std::set<int> listFlagsSet(const GameFile& game, const Script& script) {
    std::set<int> flags;
    if (game.lampTurns != -1 && std::ssize(game.items) > lampItem) {
        flags.insert(lampOutFlag);
    }
    script.forEachOp([&](const Op& op) {
        if (op.kind == Op::Kind::SetFlag) {
            flags.insert(op.first);
        }
    });
    return flags;
}

/// The answer of a test, if it is always the same.
std::optional<bool> fixedAnswer(const GameFile& game, const std::set<int>& flagsSet, const Test& test) {
    if (test.readsFlag() && !flagsSet.contains(test.operand)) {
        return test.kind == Test::Kind::FlagClear;
    }
    if ((test.kind == Test::Kind::At || test.kind == Test::Kind::NotAt) &&
        (test.operand < 0 || test.operand >= std::ssize(game.rooms))) {
        return test.kind == Test::Kind::NotAt;
    }
    return std::nullopt;
}

void removeFixedTests(const GameFile& game, const std::set<int>& flagsSet, Script& script) {
    const auto neverHolds = [&](const Clause& clause) {
        return std::ranges::any_of(clause.tests,
                                   [&](const Test& test) { return fixedAnswer(game, flagsSet, test) == false; });
    };
    std::erase_if(script.routines, [&](const Routine& routine) { return neverHolds(routine.clauses.front()); });
    for (Routine& routine : script.routines) {
        std::erase_if(routine.clauses, neverHolds);
        for (Clause& clause : routine.clauses) {
            std::erase_if(clause.tests,
                          [&](const Test& test) { return fixedAnswer(game, flagsSet, test).has_value(); });
        }
    }
}

} // namespace

void simplifyFlags(const GameFile& game, Script& script) {
    std::set<int> flagsSet = listFlagsSet(game, script);
    for (std::size_t before = flagsSet.size() + 1; flagsSet.size() < before;) {
        before = flagsSet.size();
        removeFixedTests(game, flagsSet, script);
        flagsSet = listFlagsSet(game, script);
    }
    script.canBeDark = flagsSet.contains(darkFlag);
    std::set<int> flagsRead;
    if (script.canBeDark) {
        flagsRead.insert(darkFlag);
    }
    script.forEachTest([&](const Test& test) {
        if (test.readsFlag()) {
            flagsRead.insert(test.operand);
        }
    });
    script.lampBurns = game.lampTurns != -1 && std::ssize(game.items) > lampItem && flagsRead.contains(lampOutFlag);
    script.forEachClause([&](Clause& clause) {
        std::erase_if(clause.ops, [&](const Op& op) {
            const bool isFlag = op.kind == Op::Kind::SetFlag || op.kind == Op::Kind::ClearFlag;
            return isFlag ? !flagsRead.contains(op.first) : op.kind == Op::Kind::RefillLamp && !script.lampBurns;
        });
    });
}

} // namespace zuul::detail::import
