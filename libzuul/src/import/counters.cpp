// The format can test and change only its current counter, so games wrap each use of another in a pair of swaps. Taken
// literally, that ties all the counters together and multiplies their ranges. This is register renaming: a swap only
// changes which variable stands for which counter, and real swaps are made just where a clause leaves them unbalanced.
#include "import/script.hpp"

#include <numeric>
#include <utility>

namespace zuul::detail::import {
namespace {

constexpr int counterCount = currentCounter + 1;
/// The original's counters have 16 bits.
constexpr int largestCount = 32'767;

/// By counter: the variable that has its value.
using Renaming = std::array<int, counterCount>;

Renaming noRenaming() {
    Renaming renaming{};
    std::iota(renaming.begin(), renaming.end(), 0);
    return renaming;
}

bool isArithmetic(const Op& op) {
    return op.kind == Op::Kind::SetCounter || op.kind == Op::Kind::AddToCounter || op.kind == Op::Kind::SayCounter;
}

/// Appends the swaps that turn one renaming into another.
void appendSwaps(std::vector<Op>& ops, Renaming from, const Renaming& to) {
    for (std::size_t counter = 0; counter < from.size() && (ops.empty() || !ops.back().endsGame()); ++counter) {
        if (from[counter] != to[counter]) {
            ops.push_back({Op::Kind::SwapCounters, from[counter], to[counter]});
            std::swap(from[counter], *std::ranges::find(from, to[counter]));
        }
    }
}

/// A continuation without tests always follows the first clause, or another without tests, and so can join it.
void joinClauses(Routine& routine) {
    std::vector<Clause> clauses;
    for (Clause& clause : routine.clauses) {
        if (clauses.empty() || !clause.tests.empty() || (clauses.size() > 1 && !clauses.back().tests.empty()) ||
            std::ranges::any_of(clauses.back().ops, &Op::endsGame) || std::ranges::any_of(clause.ops, &Op::endsGame)) {
            clauses.push_back(std::move(clause));
            continue;
        }
        std::ranges::move(clause.ops, std::back_inserter(clauses.back().ops));
        clauses.back().comment +=
            (clauses.back().comment.empty() || clause.comment.empty() ? "" : "; ") + clause.comment;
    }
    routine.clauses = std::move(clauses);
}

/// The last op so far that reads or writes the variable, or the end.
std::vector<Op>::iterator findLastUse(std::vector<Op>& ops, int variable) {
    const auto found = std::find_if(ops.rbegin(), ops.rend(), [&](const Op& op) {
        return op.kind == Op::Kind::CopyCounter ? op.first == variable || op.second == variable
                                                : isArithmetic(op) && op.first == variable;
    });
    return found == ops.rend() ? ops.end() : found.base() - 1;
}

/// Games fill a counter by setting the current one and swapping it in. That needs no renaming: it is a copy and a set,
/// and the copy is dropped if the current counter is then set again.
void renameOps(Clause& clause, Renaming& renaming) {
    std::vector<Op> ops;
    for (Op& op : clause.ops) {
        const int current = renaming[currentCounter];
        const auto last = isArithmetic(op) || op.kind == Op::Kind::SwapCounters ? findLastUse(ops, current) : ops.end();
        const auto lastIs = [&](Op::Kind kind) {
            return last != ops.end() && last->kind == kind && last->first == current;
        };
        if (op.kind != Op::Kind::SwapCounters) {
            if (op.kind == Op::Kind::SetCounter && lastIs(Op::Kind::CopyCounter)) {
                ops.erase(last);
            }
            op.first = isArithmetic(op) ? current : op.first;
            ops.push_back(std::move(op));
        } else if (current == currentCounter && lastIs(Op::Kind::SetCounter)) {
            const int value = last->second;
            ops.erase(last);
            ops.push_back({Op::Kind::CopyCounter, current, numbered(renaming, op.second)});
            ops.push_back({Op::Kind::SetCounter, numbered(renaming, op.second), value});
        } else {
            std::swap(renaming[currentCounter], numbered(renaming, op.second));
        }
    }
    clause.ops = std::move(ops);
}

void renameCounters(Routine& routine) {
    joinClauses(routine);
    Renaming renaming = noRenaming();
    for (Clause& clause : routine.clauses) {
        const Renaming before = renaming;
        for (Test& test : clause.tests) {
            test.counter = renaming[currentCounter];
        }
        renameOps(clause, renaming);
        if (&clause != &routine.clauses.front() && !clause.tests.empty()) {
            appendSwaps(clause.ops, std::exchange(renaming, before), before);
        }
    }
    if (routine.clauses.size() > 1 && !routine.clauses.back().tests.empty()) {
        routine.clauses.emplace_back();
    }
    appendSwaps(routine.clauses.back().ops, renaming, noRenaming());
}

/// Calls `flow(to, from)` for each way in which a value passes between counters, often enough to reach a fixed point.
template <typename Flow>
void propagate(const Script& script, Flow flow) {
    for (int round = 0; round < counterCount; ++round) {
        script.forEachOp([&](const Op& op) {
            if (op.kind == Op::Kind::CopyCounter || op.kind == Op::Kind::SwapCounters) {
                flow(op.first, op.second);
            }
            if (op.kind == Op::Kind::SwapCounters) {
                flow(op.second, op.first);
            }
        });
    }
}

/// What can become of a counter's value, there or in a counter that it passes to.
struct Uses {
    bool isTested = false;
    bool isShown = false;
    bool falls = false;
    int largestTest = 0;

    void include(const Uses& other) {
        *this = {isTested || other.isTested, isShown || other.isShown, falls || other.falls,
                 std::max(largestTest, other.largestTest)};
    }
};

std::array<Uses, counterCount> findUses(const Script& script) {
    std::array<Uses, counterCount> usesByCounter{};
    script.forEachTest([&](const Test& test) {
        if (test.readsCounter()) {
            numbered(usesByCounter, test.counter).include({.isTested = true, .largestTest = test.operand});
        }
    });
    script.forEachOp([&](const Op& op) {
        if (isArithmetic(op)) {
            numbered(usesByCounter, op.first)
                .include({.isShown = op.kind == Op::Kind::SayCounter,
                          .falls = op.kind == Op::Kind::AddToCounter && op.second < 0});
        }
    });
    propagate(script, [&](int to, int from) { numbered(usesByCounter, from).include(numbered(usesByCounter, to)); });
    return usesByCounter;
}

/// The value at which a counter that the game adds to can stop. If it never falls, all values above its largest test
/// are alike. Otherwise no bound is exact, so it gets one far above any number that the game compares it with.
int ceilingOf(const Uses& uses) {
    constexpr int leastHeadroom = 100;
    if (!uses.isTested) {
        return largestCount;
    }
    return uses.largestTest + (uses.falls || uses.isShown ? std::max(uses.largestTest, leastHeadroom) : 1);
}

void findRanges(Script& script, const std::array<Uses, counterCount>& usesByCounter) {
    std::map<int, CounterRange>& ranges = script.counters;
    const auto widen = [&](int counter, CounterRange by) {
        CounterRange& range = ranges[counter];
        range = {std::min(range.min, by.min), std::max(range.max, by.max)};
    };
    std::map<int, int> added;
    script.forEachTest([&](const Test& test) {
        if (test.readsCounter()) {
            widen(test.counter, {});
        }
    });
    script.forEachOp([&](const Op& op) {
        if (op.kind == Op::Kind::AddToCounter && op.second > 0) {
            added[op.first] = std::min(added[op.first] + op.second, largestCount);
        } else if (isArithmetic(op)) {
            const int value = op.kind == Op::Kind::AddToCounter ? -1 : op.second;
            widen(op.first, {value, value});
        }
    });
    const auto spread = [&] { propagate(script, [&](int to, int from) { widen(to, ranges[from]); }); };
    spread();
    for (const auto& [counter, amount] : added) {
        const Uses& uses = numbered(usesByCounter, counter);
        widen(counter, {0, std::max(ceilingOf(uses), uses.falls ? ranges[counter].max + amount : 0)});
    }
    spread();
}

} // namespace

void simplifyCounters(Script& script) {
    std::ranges::for_each(script.routines, renameCounters);
    const std::array<Uses, counterCount> usesByCounter = findUses(script);
    script.forEachClause([&](Clause& clause) {
        std::erase_if(clause.ops, [&](const Op& op) {
            const bool isCounted =
                isArithmetic(op) || op.kind == Op::Kind::CopyCounter || op.kind == Op::Kind::SwapCounters;
            return isCounted && !numbered(usesByCounter, op.first).isTested &&
                   !numbered(usesByCounter, op.first).isShown;
        });
    });
    findRanges(script, usesByCounter);
}

} // namespace zuul::detail::import
