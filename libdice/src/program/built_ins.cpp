#include "program/built_ins.hpp"

#include "program/expansion.hpp"
#include "program/joint.hpp"
#include "program/lazy_sequence.hpp"
#include "program/notation_roll.hpp"
#include "program/operators.hpp"
#include "program/pool_built_ins.hpp"
#include "program/repeat.hpp"
#include "program/user_fold.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

namespace dice::detail::program {
namespace {

using Arguments = std::span<Value>;

Cost sortingCost(std::size_t size) {
    return 3 * real(size) * real(std::bit_width(size));
}

Value copyOf(Runtime& runtime, Numbers numbers) {
    runtime.budget.spend(30 + 2 * real(numbers.size()));
    return Value::newSequence(runtime.budget, numbers);
}

Value absolute(Runtime& runtime, Arguments arguments) {
    const auto size = [](std::int64_t number) { return checked(arithmetic::UnaryOperator::Abs, number); };
    if (arguments[0].pool() == nullptr) {
        return size(totalOf(runtime.budget, arguments[0]));
    }
    const Die die = runtime.summed(arguments[0]);
    return die.odds ? runtime.die(runtime.math.mapped(die, size)) : runtime.emptyDie();
}

Die countInTree(Runtime& runtime, Numbers wanted, const Pool& pool) {
    runtime.budget.require(0, 64 * real(wanted.size()));
    runtime.budget.spend(10 * sortingCost(wanted.size()));
    const auto points = std::make_shared<pool::PointTable>();
    for (const std::int64_t face : wanted) {
        ++(*points)[face];
    }
    return runtime.math.answer(pool, {.kind = pool::Query::Kind::Points, .points = points});
}

/// How many of `wanted` each face equals, summed over a pool.
Value countInDice(Runtime& runtime, Numbers wanted, const Pool& pool) {
    if (pool.isEmptyDie()) {
        return runtime.emptyDie();
    }
    if (pool.tree) {
        return runtime.die(countInTree(runtime, wanted, pool));
    }
    runtime.budget.spend(sortingCost(wanted.size()) + 10 * real(pool.die.odds->size()));
    MeteredVector<std::int64_t> sorted(wanted.begin(), wanted.end(), runtime.budget);
    std::ranges::sort(sorted);
    const auto matches = [&](std::int64_t face) { return std::ranges::ssize(std::ranges::equal_range(sorted, face)); };
    return runtime.die(runtime.math.repeated(runtime.math.mapped(pool.die, matches), pool.count));
}

/// The number of equal pairs with one number from each argument, which is the same either way round.
Value countIn(Runtime& runtime, Arguments arguments) {
    if (arguments[0].pool() != nullptr && arguments[1].pool() != nullptr) {
        return callExpanded(runtime, arguments, std::array{Type::Sequence, Type::Any}, countIn);
    }
    for (std::size_t side = 0; side < 2; ++side) {
        if (const Pool* pool = arguments[side].pool()) {
            return countInDice(runtime, arguments[1 - side].numbers(), *pool);
        }
    }
    for (std::size_t side = 0; side < 2; ++side) {
        if (const LazySequence* lazy = arguments[side].lazy()) {
            return lazy->countAmong(arguments[1 - side].numbers());
        }
    }
    const Numbers numbers = arguments[1].numbers();
    std::int64_t count = 0;
    for (const std::int64_t wanted : arguments[0].numbers()) {
        runtime.budget.spend(3 + real(numbers.size()));
        count += std::ranges::count(numbers, wanted);
    }
    return count;
}

Value contains(Runtime& runtime, Arguments arguments) {
    const std::int64_t wanted = arguments[1].number();
    if (const LazySequence* lazy = arguments[0].lazy()) {
        return lazy->count(Binary::Equal, wanted) > 0 ? 1 : 0;
    }
    const Pool* pool = arguments[0].pool();
    if (pool == nullptr) {
        const Numbers numbers = arguments[0].numbers();
        runtime.budget.spend(real(numbers.size()));
        return std::ranges::find(numbers, wanted) != numbers.end() ? 1 : 0;
    }
    if (pool->isEmptyDie()) {
        return runtime.emptyDie();
    }
    if (pool->tree) {
        const Die count = countInTree(runtime, arguments[1].numbers(), *pool);
        return runtime.die(runtime.math.combined(Operator::Greater, count, runtime.math.constant(0)));
    }
    const Pool hits{runtime.math.mapped(pool->die, [&](std::int64_t face) { return face == wanted ? 1 : 0; }),
                    pool->count};
    return runtime.die(runtime.math.sumOfRanks(hits, std::array{Ranks{.kept = 1}}, false));
}

Value explode(Runtime& runtime, Arguments arguments) {
    const Die die = runtime.summed(arguments[0]);
    return die.odds ? runtime.die(runtime.math.exploded(die, runtime.settings.explodeDepth)) : runtime.emptyDie();
}

using Keep = pool::Selection::End;

/// The sum of as many dice as the first argument says, from the pools of the others together.
template <Keep Which>
Value keep(Runtime& runtime, Arguments arguments) {
    pool::PoolTree tree;
    bool isRounded = false;
    bool areEmpty = true;
    for (const Value& argument : arguments.subspan(1)) {
        tree.add(argument.pool()->asTree());
        isRounded = isRounded || argument.pool()->die.isRounded;
        areEmpty = areEmpty && argument.pool()->isEmptyDie();
    }
    const std::int64_t kept = arguments[0].number();
    if (areEmpty && (Which == Keep::Middle || kept > 0)) {
        return runtime.emptyDie();
    }
    if (kept <= 0) {
        return runtime.die(runtime.math.constant(0));
    }
    const bool keepsAll = kept >= tree.mostDice();
    const Pool all =
        arguments.size() == 2 ? *arguments[1].pool() : Pool::of(runtime.budget, std::move(tree), isRounded);
    return runtime.die(keepsAll ? runtime.math.sumOf(all)
                                : runtime.math.answer(all, {.filter = {.selections = {{Which, kept}}}}));
}

template <Operator Extreme>
Value extremeOf(Runtime& runtime, Arguments arguments) {
    if (arguments[0].pool() == nullptr && arguments[1].pool() == nullptr) {
        return checked(Extreme, totalOf(runtime.budget, arguments[0]), totalOf(runtime.budget, arguments[1]));
    }
    const Die left = runtime.summed(arguments[0]);
    const Die right = runtime.summed(arguments[1]);
    return left.odds && right.odds ? runtime.die(runtime.math.combined(Extreme, left, right)) : runtime.emptyDie();
}

Value maximumOf(Runtime& runtime, Arguments arguments) {
    const Pool& pool = *arguments[0].pool();
    if (pool.tree) {
        return runtime.math.sumOf(pool).odds->max();
    }
    return pool.die.odds ? checked(Operator::Multiply, pool.die.odds->max(), pool.count) : 0;
}

// An expanded call sums a sequence that it returns, so on dice the next two give the sum, whatever the order.

Value reverse(Runtime& runtime, Arguments arguments) {
    if (arguments[0].pool() != nullptr) {
        return runtime.die(runtime.summed(arguments[0]));
    }
    if (const LazySequence* lazy = arguments[0].lazy()) {
        return lazy->reversed(runtime);
    }
    Value reversed = copyOf(runtime, arguments[0].numbers());
    std::ranges::reverse(reversed.edit().numbers());
    return reversed;
}

Value sort(Runtime& runtime, Arguments arguments) {
    if (arguments[0].pool() != nullptr) {
        return runtime.die(runtime.summed(arguments[0]));
    }
    if (const LazySequence* lazy = arguments[0].lazy()) {
        return lazy->sorted(runtime);
    }
    runtime.budget.spend(sortingCost(arguments[0].numbers().size()));
    Value sorted = copyOf(runtime, arguments[0].numbers());
    std::ranges::sort(sorted.edit().numbers());
    if (!runtime.settings.lowestFirst) {
        std::ranges::reverse(sorted.edit().numbers());
    }
    return sorted;
}

} // namespace

std::span<const BuiltIn> builtIns() {
    constexpr Type any = Type::Any;
    constexpr Type number = Type::Number;
    constexpr Type dice = Type::Dice;
    static const std::vector<BuiltIn> table{
        {R"(roll "?")", {any}, rollInNotation},
        {"? where part ? is ?", {any, number, Type::Sequence}, wherePartIs, true},
        {R"(repeat "?" from ?)", {any, any}, repeatFrom, true},
        {R"(rounds of "?" from ?)", {any, any}, roundsFrom, true},
        {"absolute ?", {any}, absolute},
        {"? contains ?", {any, number}, contains},
        {"count ? in ?", {any, any}, countIn},
        {"explode ?", {dice}, explode},
        {"highest ? of ?", {number, dice}, keep<Keep::Highest>},
        {"highest ? of ? and ?", {number, dice, dice}, keep<Keep::Highest>},
        {"highest ? of ? and ? and ?", {number, dice, dice, dice}, keep<Keep::Highest>},
        {"lowest ? of ?", {number, dice}, keep<Keep::Lowest>},
        {"lowest ? of ? and ?", {number, dice, dice}, keep<Keep::Lowest>},
        {"lowest ? of ? and ? and ?", {number, dice, dice, dice}, keep<Keep::Lowest>},
        {"middle ? of ?", {number, dice}, keep<Keep::Middle>},
        {"highest of ? and ?", {any, any}, extremeOf<Operator::Max>},
        {"lowest of ? and ?", {any, any}, extremeOf<Operator::Min>},
        {"maximum of ?", {dice}, maximumOf},
        {"reverse ?", {any}, reverse},
        {"sort ?", {any}, sort},
        {"pool ? and ?", {any, any}, joinPools},
        {"draw ? from ?", {number, any}, drawCards},
        {"? without ?", {any, any}, cancelDice},
        {"pairs where ? beats ?", {any, any}, countPairsWon},
        {"largest set in ?", {any}, largestSetIn},
        {"longest run in ?", {any}, longestRunIn},
        {R"(fold "?" from ? over ?)", {any, any, any}, foldHighestFirst},
        {R"(fold "?" from ? over ? lowest first)", {any, any, any}, foldLowestFirst},
        {R"(fold "?" from ? over ? and ?)", {any, any, any, any}, foldHighestFirst},
        {R"(fold "?" from ? over ? and ? lowest first)", {any, any, any, any}, foldLowestFirst},
        {R"(fold "?" from ? over ? and ? and ?)", {any, any, any, any, any}, foldHighestFirst},
        {R"(fold "?" from ? over ? and ? and ? lowest first)", {any, any, any, any, any}, foldLowestFirst},
    };
    return table;
}

} // namespace dice::detail::program
