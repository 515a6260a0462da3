// Finds what can come into play (coverage.cpp), and puts what was proved into words that an author can act on.
#pragma once

#include "check/search/prover.hpp"

namespace zuul::detail::check::report {

/// Which parts of a world can come into play. A false entry is always proved, and a true one only if `exact` is set.
struct Coverage {
    std::vector<bool> rooms{};   ///< Entered.
    std::vector<bool> things{};  ///< Held.
    std::vector<bool> rules{};   ///< Fired.
    std::vector<bool> endings{}; ///< Met.
    bool exact = false;

    explicit Coverage(const Model& model)
        : rooms(model.rooms.size()), things(model.things.size()), rules(model.rules.size()),
          endings(model.endings.size()) {}

    /// Marks the player's room and the things that are held.
    void note(const Model& model, const State& state);
    void note(const std::vector<RuleId>& fired);
};

/// The coverage of play from a full state. Returns nothing if the world is too large.
std::optional<Coverage> findCoverage(Prover& prover, PackedView fullFrom);

/// One warning for each room, thing, rule and ending that never comes into play, sorted by line.
std::vector<Problem> listWarnings(const Model& model, const Coverage& coverage);

/// Explains how far a player gets in a world that cannot be won.
std::vector<std::string> explainUnwinnable(const Model& model, const Coverage& coverage);

/// Describes the things, rules and rooms that are in play `before` and not `after`.
std::vector<std::string> listLost(const Model& model, const Coverage& before, const Coverage& after);

/// The note for a dead end whose last command is not proved to be the fatal one.
inline constexpr std::string_view mayBeLostEarlier =
    "The game is surely lost after the last command, but it may have been lost earlier.";

/// Explains what a fatal move changed. `winBefore` is the length of a win from just before it, if one is known.
std::vector<std::string> explainFatalMove(const Model& model, const State& before, const State& after,
                                          std::optional<std::size_t> winBefore, const std::vector<std::string>& lost);

/// Explains what the last move of a path from the start changed, and what it put out of reach.
std::vector<std::string> explainDeadEnd(Prover& prover, const Path& path);

} // namespace zuul::detail::check::report
