#include "program/value.hpp"

#include "program/lazy_sequence.hpp"
#include "program/limits.hpp"
#include "support/interner.hpp"

#include <dice/error.hpp>

#include <algorithm>
#include <tuple>
#include <utility>

namespace dice::detail::program {
namespace {

constexpr Cost allocationCost = 50;

void requireLength(double length) {
    if (length > real(maxSequenceLength)) {
        throw LimitError("maxSequenceLength", "a sequence is longer than maxSequenceLength (" +
                                                  std::to_string(maxSequenceLength) +
                                                  " numbers); use a shorter range or fewer repeats");
    }
}

template <class Words>
std::uint64_t hashOfWords(Budget& budget, std::uint64_t hash, const Words& words) {
    budget.spend(2 * real(words.size()));
    for (const auto word : words) {
        hash = support::mixHash(hash, static_cast<std::uint64_t>(word));
    }
    return hash;
}

} // namespace

Pool Pool::of(Budget& budget, pool::PoolTree tree, bool isRounded) {
    if (tree.isOnlyDice() && tree.terms.size() == 1) {
        return {{tree.terms[0].faces, isRounded}, tree.terms[0].count};
    }
    std::size_t terms = 0;
    pool::forEachTerm(tree, [&](const pool::PoolTree::Term& term) {
        budget.spend(100 + real(term.faces->size()));
        ++terms;
    });
    if (terms > maxPoolTerms) {
        throw LimitError("maxPoolTerms", "a pool has more kinds of dice and draws of cards than maxPoolTerms (" +
                                             std::to_string(maxPoolTerms) + "); join fewer pools");
    }
    return {{nullptr, isRounded},
            0,
            std::allocate_shared<pool::PoolTree>(pmf::MeteredAllocator<pool::PoolTree>(budget), std::move(tree))};
}

std::optional<std::int64_t> Pool::size() const {
    if (!tree) {
        return count;
    }
    return tree->differences.empty() ? std::optional(tree->mostDice()) : std::nullopt;
}

pool::PoolTree Pool::asTree() const {
    if (tree) {
        return *tree;
    }
    return die.odds ? pool::PoolTree{{{die.odds, count}}, {}} : pool::PoolTree{};
}

std::size_t Sequence::giveUpLazy() const {
    lazy_->giveUp();
}

void Sequence::clear() {
    items_.clear();
    first_ = 0;
}

std::span<std::int64_t> Sequence::extend(double count) {
    requireLength(real(items_.size() - first_) + count);
    const std::size_t end = items_.size();
    items_.resize(end + static_cast<std::size_t>(count));
    return std::span(items_).subspan(end);
}

void Sequence::prepend(Numbers front) {
    const std::size_t length = numbers().size() + front.size();
    requireLength(real(length));
    if (first_ < front.size()) {
        items_.insert(items_.begin(), length, 0);
        first_ += length;
    }
    first_ -= front.size();
    std::ranges::copy(front, numbers().begin());
}

Value Value::share(Budget& budget, std::variant<Sequence, Pool> content) {
    budget.spend(allocationCost);
    budget.memory()->take(sizeof(Shared));
    Value value;
    value.shared_ = new Shared{std::move(content), budget.memory().get()};
    return value;
}

void Value::destroy(Shared* shared) noexcept {
    shared->memory->giveBack(sizeof(Shared));
    delete shared;
}

Value Value::newSequence(Budget& budget) {
    return share(budget, Sequence(budget));
}

Value Value::newSequence(Budget& budget, Numbers numbers, bool isPool) {
    Sequence sequence(budget);
    std::ranges::copy(numbers, sequence.extend(real(numbers.size())).begin());
    sequence.isPool = isPool;
    return share(budget, std::move(sequence));
}

Value Value::newPool(Budget& budget, Die die, std::int64_t count) {
    return share(budget, Pool{std::move(die), count});
}

Value Value::newPool(Budget& budget, Pool pool) {
    return share(budget, std::move(pool));
}

std::int64_t totalOf(Budget& budget, Numbers numbers) {
    budget.spend(real(numbers.size()));
    std::int64_t total = 0;
    for (const std::int64_t number : numbers) {
        total = checked(Operator::Add, total, number);
    }
    return total;
}

std::int64_t totalOf(Budget& budget, const Sequence& sequence) {
    return sequence.lazy() != nullptr ? sequence.lazy()->total() : totalOf(budget, sequence.numbers());
}

bool areEqual(Budget& budget, const Value& left, const Value& right) {
    if (left.isIdentical(right)) {
        return true;
    }
    if (left.parts() != right.parts() || left.lazy() != nullptr || right.lazy() != nullptr) {
        return false;
    }
    if (left.sequence() != nullptr && right.sequence() != nullptr) {
        budget.spend(real(left.numbers().size()));
        return left.isRolledPool() == right.isRolledPool() && std::ranges::equal(left.numbers(), right.numbers());
    }
    if (left.pool() == nullptr || right.pool() == nullptr || left.pool()->count != right.pool()->count ||
        left.pool()->isZeroDice != right.pool()->isZeroDice) {
        return false;
    }
    const Die& one = left.pool()->die;
    const Die& other = right.pool()->die;
    if (const auto& [first, second] = std::tie(left.pool()->tree, right.pool()->tree); first || second) {
        budget.spend(200);
        return first && second && one.isRounded == other.isRounded && *first == *second;
    }
    if (one.odds == other.odds || !one.odds || !other.odds) {
        return one.odds == other.odds && one.isRounded == other.isRounded;
    }
    budget.spend(real(one.odds->size() * one.width()));
    return one.isRounded == other.isRounded && *one.odds == *other.odds;
}

std::uint64_t hashOf(Budget& budget, const Value& value) {
    if (value.isNumber()) {
        return static_cast<std::uint64_t>(value.number());
    }
    const Pool* pool = value.pool();
    if (pool == nullptr) {
        return value.lazy() != nullptr ? value.identity() : hashOfWords(budget, 1, value.numbers());
    }
    if (pool->hash == 0) {
        const auto add = [&](const pool::PoolTree::Term& term) {
            const std::uint64_t start = support::mixHash(pool->hash, static_cast<std::uint64_t>(term.count));
            pool->hash = hashOfWords(budget, hashOfWords(budget, start, term.faces->values),
                                     term.faces->weights.run(0, term.faces->size()));
        };
        if (pool->tree) {
            pool::forEachTerm(*pool->tree, add);
        } else if (pool->die.odds) {
            add({pool->die.odds, pool->count});
        }
    }
    return pool->hash;
}

std::string describeTuple(Numbers parts) {
    std::string text;
    for (const std::int64_t part : parts) {
        text += (text.empty() ? "(" : ", ") + std::to_string(part);
    }
    return text + ")";
}

std::string describe(const Value& value) {
    if (value.isNumber()) {
        return std::to_string(value.number());
    }
    if (value.parts() > 0) {
        return value.pool() != nullptr ? "d{?}" : describeTuple(value.numbers());
    }
    const Pool* pool = value.pool();
    if (pool == nullptr) {
        return value.numbers().empty() ? "{}" : "{?}";
    }
    const PmfPtr& odds = pool->die.odds;
    if (!odds) {
        return pool->tree ? "[pool]" : "d{}";
    }
    const std::string dice = (pool->count > 1 ? std::to_string(pool->count) : "") + "d";
    if (odds->total != odds->size() || pmf::distance(odds->min(), odds->max()) != odds->size() - 1) {
        return dice + "{?}";
    }
    const std::string highest = std::to_string(odds->max());
    return dice + (odds->min() == 1 ? highest : "{" + std::to_string(odds->min()) + ".." + highest + "}");
}

} // namespace dice::detail::program
