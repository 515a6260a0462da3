// Interning: numbers the distinct keys of one length from 0, in the order in which they are first seen. The keys lie
// end to end in one array, under a hash table with linear probing, so a lookup takes constant time on average.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <memory>
#include <new>
#include <span>
#include <vector>

namespace support {

/// Folds one more word into a hash. The high bits of the result are the well-mixed ones.
constexpr std::uint64_t mixHash(std::uint64_t hash, std::uint64_t word) {
    return (std::rotl(hash, 26) ^ word) * 0x9E3779B97F4A7C15U;
}

template <class Word, class Allocator = std::allocator<Word>>
class Interner {
public:
    using Key = std::span<const Word>;
    using Id = std::uint32_t;
    struct Interned {
        Id id;
        bool isNew;
    };

    /// `length` is the number of words in every key.
    explicit Interner(std::size_t length, const Allocator& allocator = {})
        : words_(allocator), slots_(allocator), length_(length) {}

    /// The memory that one key takes at worst, which is while the arrays double.
    static constexpr std::size_t bytesEach(std::size_t length) { return 3 * length * sizeof(Word) + 6 * sizeof(Id); }

    /// The key's number. `key` must not be a view of this interner's own storage.
    Interned intern(Key key) {
        if (2 * std::size_t{size_} >= slots_.size()) {
            grow();
        }
        Id& slot = slotFor(key);
        if (slot != vacant) {
            return {slot, false};
        }
        words_.insert(words_.end(), key.begin(), key.end());
        slot = size_++;
        return {slot, true};
    }

    /// The view is valid until the next call of `intern`.
    Key operator[](std::size_t id) const { return {words_.data() + id * length_, length_}; }
    [[nodiscard]] Id size() const { return size_; }
    [[nodiscard]] std::size_t length() const { return length_; }

    /// Forgets the keys and keeps the memory.
    void clear() {
        std::ranges::fill(slots_, vacant);
        words_.clear();
        size_ = 0;
    }

private:
    static constexpr Id vacant = std::numeric_limits<Id>::max();

    Id& slotFor(Key key) {
        std::uint64_t hash = 0;
        for (const Word word : key) {
            hash = mixHash(hash, static_cast<std::uint64_t>(word));
        }
        for (auto at = static_cast<std::size_t>(hash >> shift_);; at = (at + 1) & (slots_.size() - 1)) {
            // With a predicate, std::equal stays an inlined loop, which beats memcmp on keys this short.
            if (slots_[at] == vacant || std::equal(key.begin(), key.end(), (*this)[slots_[at]].begin(),
                                                   [](Word a, Word b) { return a == b; })) {
                return slots_[at];
            }
        }
    }

    void grow() {
        if (size_ > vacant / 4) {
            throw std::bad_alloc();
        }
        slots_.assign(std::max<std::size_t>(32, 4 * std::size_t{size_}), vacant);
        words_.reserve(slots_.size() / 2 * length_);
        shift_ = std::countl_zero(std::uint64_t{slots_.size()}) + 1;
        for (Id id = 0; id < size_; ++id) {
            slotFor((*this)[id]) = id;
        }
    }

    std::vector<Word, Allocator> words_;
    std::vector<Id, typename std::allocator_traits<Allocator>::template rebind_alloc<Id>> slots_;
    std::size_t length_;
    Id size_ = 0;
    int shift_ = 0; ///< leaves as many high bits of a hash as index `slots_`
};

} // namespace support
