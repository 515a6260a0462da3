// The limits on worlds and play, by their names in the manual.
#pragma once

#include <cstddef>

namespace zuul::detail::world {

/// Twice the size of a wordy world of 10,000 rooms.
inline constexpr std::size_t maxWorldBytes = std::size_t{8} << 20U;
/// Bounds brackets and dotted keys in a file, and brackets and `not` in a condition, which are parsed recursively.
inline constexpr std::size_t maxWorldNesting = 32;
/// Counts dots in keys and headings, plus `[[headings]]`. toml++ takes quadratic time in their number.
inline constexpr std::size_t maxKeyDots = 200'000;
/// A world's id and a save's name become file names.
inline constexpr std::size_t maxNameBytes = 64;
/// The parser tries every way to divide a command, so its length must be bounded.
inline constexpr std::size_t maxCommandWords = 100;
/// A longer line is refused, and play goes on.
inline constexpr std::size_t maxCommandBytes = 4096;
/// `go to` and `all` turn one line into many turns, and the whole reply is held in memory.
inline constexpr std::size_t maxTurnsPerLine = 10'000;
/// These three bound the undo history and the rooms that `back` remembers to a few tens of megabytes.
inline constexpr std::size_t maxUndo = 10'000;
inline constexpr std::size_t maxUndoChanges = 1'000'000;
inline constexpr std::size_t maxTrail = 1'000'000;
/// Enough for maxTrail rooms with ids of ordinary length.
inline constexpr std::size_t maxSaveBytes = std::size_t{64} << 20U;

} // namespace zuul::detail::world
