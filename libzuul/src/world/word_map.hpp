#pragma once

#include "support/strings.hpp"
#include "world/ids.hpp"
#include "world/words.hpp"

#include <bitset>
#include <cstdint>
#include <utility>
#include <vector>

namespace zuul::detail::world {

/// A hash map, by linear probing, for the tables that every command consults. Its keys are words, or phrases as keyOf()
/// gives them. Most lookups miss, so a Bloom filter on a key's length and end bytes turns those away unhashed.
template <typename Mapped>
class WordMap {
public:
    /// Null if the key is absent.
    [[nodiscard]] const Mapped* find(const std::string& key) const {
        return filter_[bitOf(key)] ? lookUp(key) : nullptr;
    }

    /// The same for the key that the words make when joined.
    [[nodiscard]] const Mapped* find(WordSpan words) const {
        if (words.size() < 2) {
            return words.empty() ? nullptr : find(words.front());
        }
        std::size_t length = words.size() - 1;
        for (const std::string& word : words) {
            length += word.size();
        }
        return filter_[bitOf(length, words.front(), words.back())] ? lookUp(support::join(words, "_")) : nullptr;
    }

    template <typename Key>
    [[nodiscard]] bool contains(const Key& key) const {
        return find(key) != nullptr;
    }

    /// Returns the key's entry, which is `initial` if the key is new. It is valid until the next call.
    Mapped& add(const std::string& key, Mapped initial = {}) {
        if (2 * entries_.size() >= slots_.size()) {
            slots_.assign(2 * slots_.size(), none);
            for (std::uint32_t index = 0; index < entries_.size(); ++index) {
                slots_[slotOf(entries_[index].first)] = index;
            }
        }
        std::uint32_t& index = slots_[slotOf(key)];
        if (index == none) {
            index = static_cast<std::uint32_t>(entries_.size());
            entries_.emplace_back(key, std::move(initial));
            filter_[bitOf(key)] = true;
        }
        return entries_[index].second;
    }

    /// The pairs of a key and its entry, in the order in which they were added.
    [[nodiscard]] auto begin() { return entries_.begin(); }
    [[nodiscard]] auto end() { return entries_.end(); }
    [[nodiscard]] auto begin() const { return entries_.begin(); }
    [[nodiscard]] auto end() const { return entries_.end(); }

private:
    static constexpr std::size_t filterBits = 8192;

    static std::size_t bitOf(const std::string& key) { return bitOf(key.size(), key, key); }
    static std::size_t bitOf(std::size_t length, const std::string& firstWord, const std::string& lastWord) {
        const std::size_t first = static_cast<unsigned char>(firstWord[0]);
        const std::size_t last = lastWord.empty() ? 0 : static_cast<unsigned char>(lastWord.back());
        return ((((length * 32) + first) * 32) + last) % filterBits;
    }

    /// The slot that has the key, or would get it. For a few letters, FNV-1a is several times as fast as std::hash.
    [[nodiscard]] std::size_t slotOf(const std::string& key) const {
        std::uint32_t hash = 0x811C9DC5U;
        for (const char byte : key) {
            hash = (hash ^ static_cast<unsigned char>(byte)) * 0x01000193U;
        }
        const std::size_t mask = slots_.size() - 1;
        std::size_t slot = (hash ^ (hash >> 16U)) & mask;
        while (slots_[slot] != none && entries_[slots_[slot]].first != key) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    [[nodiscard]] const Mapped* lookUp(const std::string& key) const {
        const std::uint32_t index = slots_[slotOf(key)];
        return index == none ? nullptr : &entries_[index].second;
    }

    std::bitset<filterBits> filter_;
    std::vector<std::pair<std::string, Mapped>> entries_;
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(256, none); ///< Indices in `entries_`.
};

} // namespace zuul::detail::world
