#pragma once

#include "check/task/task.hpp"

#include <bit>
#include <functional>

namespace zuul::detail::check::analysis {

/// A bit set of facts. It also represents a set of states: those in which every variable has one of these values.
class FactSet {
public:
    explicit FactSet(std::size_t size, const FactList& facts = {}) : words_((size + 63) / 64) { add(facts); }

    [[nodiscard]] bool has(FactId fact) const { return (words_[fact / 64] >> (fact % 64) & 1U) != 0; }
    void add(FactId fact) { words_[fact / 64] |= std::uint64_t{1} << (fact % 64); }
    void add(const FactList& facts) {
        std::ranges::for_each(facts, [&](FactId fact) { add(fact); });
    }
    void remove(FactId fact) { words_[fact / 64] &= ~(std::uint64_t{1} << (fact % 64)); }

    /// Removes the facts in [first, last).
    void remove(FactId first, FactId last) {
        for (first = next(first, last); first < last; first = next(first + 1, last)) {
            remove(first);
        }
    }

    /// The first member in [first, last), or `last` if there is none.
    [[nodiscard]] FactId next(FactId first, FactId last) const {
        for (; first < last; first = (first | 63U) + 1) {
            if (const std::uint64_t rest = words_[first / 64] >> (first % 64); rest != 0) {
                return std::min(last, first + static_cast<FactId>(std::countr_zero(rest)));
            }
        }
        return last;
    }

    [[nodiscard]] bool hasAny(const FactList& facts) const {
        return std::ranges::any_of(facts, [&](FactId fact) { return has(fact); });
    }

    void operator&=(const FactSet& other) {
        std::ranges::transform(words_, other.words_, words_.begin(), std::bit_and{});
    }
    void operator|=(const FactSet& other) {
        std::ranges::transform(words_, other.words_, words_.begin(), std::bit_or{});
    }

    /// Adds the other set's facts, and calls `visit` with each one that is new.
    template <typename Visit>
    void absorb(const FactSet& other, Visit visit) {
        for (std::size_t index = 0; index < words_.size(); ++index) {
            std::uint64_t fresh = other.words_[index] & ~words_[index];
            for (words_[index] |= fresh; fresh != 0; fresh &= fresh - 1) {
                visit(static_cast<FactId>(index * 64) + static_cast<FactId>(std::countr_zero(fresh)));
            }
        }
    }

private:
    std::vector<std::uint64_t> words_;
};

} // namespace zuul::detail::check::analysis
