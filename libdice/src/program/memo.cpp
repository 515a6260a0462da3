#include "program/memo.hpp"

#include "support/interner.hpp"

#include <algorithm>
#include <utility>

namespace dice::detail::program {
namespace {

/// A memo starts afresh when it is full. The sequences and dice that it holds count against `maxMemory` besides.
constexpr std::size_t mostCallBytes = std::size_t{64} << 20U;
constexpr std::size_t mostOperations = 4096;

/// A call that was cut short is filed by its levels too, since a recursion has one entry for each.
std::uint64_t withLevels(std::uint64_t hash, std::int64_t levels) {
    return support::mixHash(hash, static_cast<std::uint64_t>(levels));
}

std::uint64_t hashOfOperation(Binary binary, const Value& left, const Value& right) {
    const std::uint64_t first = support::mixHash(static_cast<std::uint64_t>(binary), left.identity());
    return support::mixHash(first, right.identity());
}

} // namespace

std::uint64_t CallMemo::hashOfCall(SignatureId signature, std::span<const Value> inputs) {
    budget_.spend((entries_.size() < 20'000 ? 40 : 350) + 10 * real(inputs.size()));
    std::uint64_t hash = signature + 1;
    for (const Value& input : inputs) {
        hash = support::mixHash(hash, hashOf(budget_, input));
    }
    return hash;
}

const CallMemo::Entry* CallMemo::find(SignatureId signature, std::span<const Value> inputs, std::int64_t levelsLeft) {
    const std::uint64_t hash = hashOfCall(signature, inputs);
    const auto equal = [&](const Value& left, const Value& right) { return areEqual(budget_, left, right); };
    for (const std::uint64_t key : {hash, withLevels(hash, levelsLeft)}) {
        for (auto [at, end] = entries_.equal_range(key); at != end; ++at) {
            const Entry& entry = at->second;
            budget_.spend(10);
            if (entry.signature == signature &&
                (entry.wasCut ? entry.levels - 1 == levelsLeft : entry.levels <= levelsLeft) &&
                std::ranges::equal(entry.inputs, inputs, equal)) {
                return &entry;
            }
        }
    }
    return nullptr;
}

void CallMemo::insert(Entry entry) {
    if (bytes_ > mostCallBytes) {
        clear();
    }
    budget_.spend(300);
    bytes_ += 2 * sizeof(Entry) + entry.inputs.size() * sizeof(Value);
    const std::uint64_t hash = hashOfCall(entry.signature, entry.inputs);
    const std::uint64_t key = entry.wasCut ? withLevels(hash, entry.levels - 1) : hash;
    entries_.emplace(key, std::move(entry));
}

void CallMemo::clear() {
    entries_ = decltype(entries_)();
    bytes_ = 0;
}

const Value* OperatorMemo::find(Binary binary, const Value& left, const Value& right) const {
    const auto found = entries_.find(hashOfOperation(binary, left, right));
    if (found == entries_.end()) {
        return nullptr;
    }
    const Entry& entry = found->second;
    return entry.binary == binary && entry.left.isIdentical(left) && entry.right.isIdentical(right) ? &entry.result
                                                                                                    : nullptr;
}

void OperatorMemo::insert(Binary binary, const Value& left, const Value& right, const Value& result) {
    if (entries_.size() == mostOperations) {
        clear();
    }
    entries_.insert_or_assign(hashOfOperation(binary, left, right), Entry{binary, left, right, result});
}

void OperatorMemo::clear() {
    entries_ = decltype(entries_)();
}

} // namespace dice::detail::program
