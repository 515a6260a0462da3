// Remembered results. A call changes nothing outside itself, so its result depends only on its arguments, the free
// variables that it reads, the functions and settings in force, and at times on how much deeper calls may go.
#pragma once

#include "program/code.hpp"
#include "program/value.hpp"

#include <unordered_map>

namespace dice::detail::program {

/// The results of calls, by their signatures and inputs. Its owner clears it when a function or a setting changes.
class CallMemo {
public:
    struct Entry {
        SignatureId signature;
        std::vector<Value> inputs;
        Value result;
        /// How many levels of calls it tried, itself included. If that was more than were left, it was cut short, and
        /// holds only with `levels - 1` left. Otherwise it holds with `levels` or more.
        std::int64_t levels;
        bool wasCut;
    };

    explicit CallMemo(Budget& budget) : budget_(budget) {}

    /// Null if the call is not known. The entry is valid until the memo next changes.
    const Entry* find(SignatureId signature, std::span<const Value> inputs, std::int64_t levelsLeft);
    void insert(Entry entry);
    void clear();

private:
    std::uint64_t hashOfCall(SignatureId signature, std::span<const Value> inputs);

    Budget& budget_;
    std::unordered_multimap<std::uint64_t, Entry> entries_;
    std::size_t bytes_ = 0;
};

/// The latest results of operators on dice, by the identity of their operands. A result is identical each time that it
/// is recalled, so a whole expression such as `2d6 + N` is found step by step.
class OperatorMemo {
public:
    /// Null if the operation is not known.
    [[nodiscard]] const Value* find(Binary binary, const Value& left, const Value& right) const;
    void insert(Binary binary, const Value& left, const Value& right, const Value& result);
    void clear();

private:
    struct Entry {
        Binary binary;
        Value left;
        Value right;
        Value result;
    };

    std::unordered_map<std::uint64_t, Entry> entries_;
};

} // namespace dice::detail::program
