// The three kinds of value: a number, a sequence and a pool of dice. A number is held in place; the others are shared.
#pragma once

#include "pool/pool_tree.hpp"

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>

namespace dice::detail::program {

using arithmetic::checked, arithmetic::Operator;
using pmf::Budget, pmf::Cost, pmf::Digits, pmf::Limb, pmf::MeteredVector, pmf::Natural, pmf::Pmf, pmf::PmfPtr,
    pmf::real;

using Numbers = std::span<const std::int64_t>;

class LazySequence;

/// A list of numbers that grows at either end in amortised constant time. It may instead be lazy (lazy_sequence.hpp),
/// and then whatever needs all its numbers throws RetryInFull.
class Sequence {
public:
    explicit Sequence(Budget& budget) : items_(budget) {}

    [[nodiscard]] const LazySequence* lazy() const { return lazy_.get(); }
    void makeLazy(std::shared_ptr<const LazySequence> lazy) { lazy_ = std::move(lazy); }
    [[nodiscard]] Numbers numbers() const { return Numbers(items_).subspan(lazy_ ? giveUpLazy() : first_); }
    [[nodiscard]] std::span<std::int64_t> numbers() { return std::span(items_).subspan(first_); }
    void clear();
    /// Adds `count` numbers at the end, and returns them to be filled in. Throws LimitError past `maxSequenceLength`.
    std::span<std::int64_t> extend(double count);
    /// `front` must not be a view of this sequence.
    void prepend(Numbers front);

    /// Set if it stands for dice that are rolled already, so that `output` and `:d` parameters take it as a pool.
    bool isPool = false;

private:
    [[noreturn]] std::size_t giveUpLazy() const;

    std::shared_ptr<const LazySequence> lazy_;
    MeteredVector<std::int64_t> items_;
    std::size_t first_ = 0; ///< the items before it are room to prepend
};

/// The odds of one die. They are null for the empty die, which has no faces.
struct Die {
    PmfPtr odds{};
    bool isRounded = false; ///< whether the odds rest on any that were rounded

    [[nodiscard]] std::size_t width() const { return odds->total.width(); }
};

/// A plain pool is `count` independent dice of one kind. The count is at least 1, unless the die is empty. Any other
/// pool is a `tree`; its `die` then has no odds, and says only whether any of the tree's are rounded.
struct Pool {
    /// A plain pool if the tree is one. Throws LimitError past `maxPoolTerms`.
    static Pool of(Budget& budget, pool::PoolTree tree, bool isRounded);

    [[nodiscard]] bool isEmptyDie() const { return !die.odds && !tree; }
    /// The number of dice, or nothing if it varies.
    [[nodiscard]] std::optional<std::int64_t> size() const;
    [[nodiscard]] pool::PoolTree asTree() const;

    Die die;
    std::int64_t count = 1;
    std::shared_ptr<const pool::PoolTree> tree{};
    bool isZeroDice = false;        ///< `0d6`, which AnyDice takes for one die that shows 0
    mutable Die sum{};              ///< once DiceMath::sumOf has been asked
    mutable std::uint64_t hash = 0; ///< once `hashOf` has been asked
};

/// Copying and dropping values is most of what the machine does, so they count their owners themselves. That keeps a
/// value to two words, and leaves out the atomic operations of a shared_ptr: a value never leaves its thread.
class Value {
public:
    Value(std::int64_t number = 0) : number_(number) {}
    Value(const Value& other) : number_(other.number_), shared_(other.shared_) {
        if (shared_ != nullptr) {
            ++shared_->owners;
        }
    }
    Value(Value&& other) noexcept : number_(other.number_), shared_(std::exchange(other.shared_, nullptr)) {}
    [[gnu::always_inline]] Value& operator=(Value other) noexcept {
        number_ = other.number_;
        std::swap(shared_, other.shared_);
        return *this;
    }
    [[gnu::always_inline]] ~Value() {
        if (shared_ != nullptr && --shared_->owners == 0) {
            destroy(shared_);
        }
    }

    /// An empty sequence.
    static Value newSequence(Budget& budget);
    static Value newSequence(Budget& budget, Numbers numbers, bool isPool = false);
    static Value newPool(Budget& budget, Die die, std::int64_t count = 1);
    static Value newPool(Budget& budget, Pool pool);

    [[nodiscard]] bool isNumber() const { return shared_ == nullptr; }
    [[nodiscard]] std::int64_t number() const { return number_; }
    /// Null for another kind of value, as is `pool`.
    [[nodiscard]] const Sequence* sequence() const {
        return isNumber() ? nullptr : std::get_if<Sequence>(&shared_->content);
    }
    [[nodiscard]] const Pool* pool() const { return isNumber() ? nullptr : std::get_if<Pool>(&shared_->content); }
    [[nodiscard]] const LazySequence* lazy() const { return sequence() != nullptr ? sequence()->lazy() : nullptr; }
    /// The numbers of a sequence, or a number as a sequence of one.
    [[nodiscard]] Numbers numbers() const { return isNumber() ? Numbers(&number_, 1) : sequence()->numbers(); }

    /// The number of parts of a tuple or a joint die (joint.hpp), and 0 for any other value.
    [[nodiscard]] std::size_t parts() const { return isNumber() ? 0 : static_cast<std::size_t>(number_); }
    /// This sequence as a tuple, or this die of codes as a joint die.
    [[nodiscard]] Value withParts(std::size_t parts) && {
        number_ = static_cast<std::int64_t>(parts);
        return std::move(*this);
    }

    /// Changes a value that is a number already.
    void setNumber(std::int64_t number) { number_ = number; }
    /// The number of values that share this sequence or pool.
    [[nodiscard]] std::size_t owners() const { return isNumber() ? 0 : shared_->owners; }
    /// For a sequence whose other owners, if any, expect the change. It stops being a pool.
    Sequence& edit() {
        auto& sequence = std::get<Sequence>(shared_->content);
        sequence.isPool = false;
        return sequence;
    }
    [[nodiscard]] bool isRolledPool() const { return sequence() != nullptr && sequence()->isPool; }

    /// Whether both are one number, or share one sequence or pool.
    [[nodiscard]] bool isIdentical(const Value& other) const {
        return number_ == other.number_ && shared_ == other.shared_;
    }
    /// A hash that identical values share.
    [[nodiscard]] std::uint64_t identity() const {
        return static_cast<std::uint64_t>(number_) + std::hash<const Shared*>()(shared_);
    }

private:
    struct Shared {
        std::variant<Sequence, Pool> content;
        pmf::Memory* memory; ///< which counts this block
        std::size_t owners = 1;
    };

    static Value share(Budget& budget, std::variant<Sequence, Pool> content);
    [[gnu::noinline]] static void destroy(Shared* shared) noexcept;

    std::int64_t number_ = 0; ///< or, beside `shared_`, the number of parts
    Shared* shared_ = nullptr;
};

/// Throws FaultError on overflow.
std::int64_t totalOf(Budget& budget, Numbers numbers);
std::int64_t totalOf(Budget& budget, const Sequence& sequence);
/// A number, or the sum of a sequence.
inline std::int64_t totalOf(Budget& budget, const Value& value) {
    return value.isNumber() ? value.number() : totalOf(budget, *value.sequence());
}

/// Whether no program can tell the two values apart. A lazy sequence equals only itself.
bool areEqual(Budget& budget, const Value& left, const Value& right);
/// A hash that equal values share.
std::uint64_t hashOf(Budget& budget, const Value& value);
/// A tuple as it is written: `(3, 1)`.
std::string describeTuple(Numbers parts);

/// How a value appears in an output's name: `4`, `{?}`, `2d6`, `d{?}` or `[pool]`.
std::string describe(const Value& value);

} // namespace dice::detail::program
