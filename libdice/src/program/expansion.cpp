#include "program/expansion.hpp"

#include "program/pool_built_ins.hpp"

#include <utility>

namespace dice::detail::program {
namespace {

/// About what a short body costs to run.
constexpr Cost typicalCaseCost = 150;

bool expands(const Value& argument, Type type) {
    return argument.pool() != nullptr && (type == Type::Number || type == Type::Sequence);
}

Digits weightOf(const Cases& cases) {
    return std::visit([](const auto& each) { return each.weight(); }, cases);
}

/// `width` is that of the weights of the whole call. Sets `isRounded` if the dice are rounded.
Cases casesOf(Runtime& runtime, const Pool& pool, Type type, double width, bool& isRounded) {
    if (type == Type::Sequence && pool.tree) {
        ListedRolls rolls(runtime, pool);
        isRounded = isRounded || rolls.isRounded();
        return rolls;
    }
    const Die die = runtime.math.affordable(type == Type::Number ? runtime.math.sumOf(pool) : pool.die, width);
    isRounded = isRounded || die.isRounded;
    if (type == Type::Number) {
        return Faces(die.odds);
    }
    return SortedRolls(runtime.budget, die.odds, pool.count, runtime.settings.lowestFirst);
}

} // namespace

CallKind convertArguments(Runtime& runtime, std::span<Value> arguments, std::span<const Type> types) {
    CallKind kind = CallKind::Plain;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        Value& argument = arguments[i];
        if (expands(argument, types[i])) {
            if (argument.pool()->isEmptyDie()) {
                return CallKind::Empty;
            }
            kind = CallKind::Expanded;
        } else if (types[i] == Type::Number && !argument.isNumber()) {
            argument = totalOf(runtime.budget, argument);
        } else if (types[i] == Type::Dice && argument.pool() == nullptr) {
            argument = argument.isRolledPool() ? Value::newPool(runtime.budget, asPool(runtime, argument))
                                               : runtime.die(runtime.summed(argument));
        } else if (types[i] == Type::Sequence && argument.isNumber()) {
            const std::int64_t number = argument.number();
            argument = Value::newSequence(runtime.budget);
            argument.edit().extend(1)[0] = number;
        }
    }
    return kind;
}

double countCases(Runtime& runtime, std::span<const Value> arguments, std::span<const Type> types) {
    double count = 1;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (!expands(arguments[i], types[i])) {
            continue;
        }
        const Pool& pool = *arguments[i].pool();
        if (types[i] == Type::Number) {
            count *= real(runtime.math.sumOf(pool).odds->size());
        } else if (pool.tree) {
            pool::forEachTerm(*pool.tree, [&](const pool::PoolTree::Term& term) {
                count *= pmf::countSortedRolls(term.faces->size(), term.count);
            });
        } else {
            count *= pmf::countSortedRolls(pool.die.odds->size(), pool.count);
        }
    }
    return count;
}

Expansion::Expansion(Runtime& runtime, std::span<const Value> arguments, std::span<const Type> types,
                     std::span<const std::size_t> lazyPlaces)
    : runtime_(runtime) {
    double width = 0;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (!expands(arguments[i], types[i])) {
            continue;
        }
        if (const Pool& pool = *arguments[i].pool(); types[i] == Type::Number) {
            width += pmf::powerWidth(runtime.math.sumOf(pool).odds->total, 1);
        } else if (!pool.tree) {
            width += pmf::powerWidth(pool.die.odds->total, real(pool.count));
        }
    }
    if (!lazyPlaces.empty()) {
        tree_ = std::make_unique<DecisionTree>(runtime, typicalCaseCost * countCases(runtime, arguments, types));
    }
    Natural total = 1;
    bool isRounded = false;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (!expands(arguments[i], types[i])) {
            continue;
        }
        const Pool& pool = *arguments[i].pool();
        const Natural& added = std::ranges::count(lazyPlaces, i) > 0
                                   ? tree_->add(i, runtime.math.affordableTree(pool, isRounded))
                                   : addListed(i, casesOf(runtime, pool, types[i], width, isRounded));
        caseCost_ = std::max(caseCost_, pmf::productCost(real(total.width()), real(added.width())));
        total *= added;
        runtime.budget.spend(300 + caseCost_);
        runtime.budget.require(count_ * (20 + caseCost_));
    }
    tally_.emplace(runtime, total, isRounded);
    weighBefore(std::max<std::size_t>(arguments_.size(), 1) - 1);
}

const Natural& Expansion::addListed(std::size_t place, Cases cases) {
    return std::visit(
        [&](const auto& each) -> const Natural& {
            count_ *= each.count();
            return each.total();
        },
        arguments_.emplace_back(place, std::move(cases)).cases);
}

void Expansion::writeCase(std::span<Value> arguments) const {
    for (const Argument& argument : arguments_) {
        std::visit([&](const auto& cases) { arguments[argument.place] = cases.value(); }, argument.cases);
    }
    if (tree_) {
        tree_->writeCase(arguments);
    }
}

bool Expansion::record(Value result) {
    runtime_.budget.spend(caseCost_);
    const Pool* pool = result.pool();
    const std::int64_t number = pool == nullptr ? totalOf(runtime_.budget, result) : 0; // which may read a lazy roll
    const auto [weight, factor] =
        tree_ ? tree_->weigh() : std::pair(weightOf(arguments_[0].cases), Digits(arguments_[0].laterWeight));
    if (pool != nullptr) {
        tally_->add(runtime_.math.sumOf(*pool), weight, factor);
    } else {
        tally_->add(number, weight, factor);
    }
    result = {};
    if (tree_ && tree_->advance()) {
        return true;
    }
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
        if (std::visit([](auto& cases) { return cases.advance(); }, arguments_[i].cases)) {
            weighBefore(i);
            return true;
        }
    }
    return false;
}

void Expansion::weighBefore(std::size_t changed) {
    for (std::size_t i = changed; i > 0; --i) {
        runtime_.budget.spend(10 + caseCost_);
        arguments_[i - 1].laterWeight = arguments_[i].laterWeight;
        arguments_[i - 1].laterWeight *= weightOf(arguments_[i].cases);
    }
    if (tree_) {
        tree_->start(arguments_.empty() ? 1 : arguments_[0].laterWeight * Natural(weightOf(arguments_[0].cases)),
                     count_);
    }
}

} // namespace dice::detail::program
