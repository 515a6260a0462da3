// A brute-force reference for the checker. It visits every state, and shares only the game engine with the checker.
#pragma once

#include "play/actions.hpp"
#include "play/step.hpp"

#include <map>
#include <optional>
#include <set>

namespace zuul::twin {

class EveryState {
public:
    /// Returns nothing if there are more than `most` states, or more than `most` belief states.
    static std::optional<EveryState> search(const detail::world::Model& model, std::size_t most);

    [[nodiscard]] bool isWinnable() const {
        return std::any_of(movesToWin_.begin(), movesToWin_.begin() + static_cast<std::ptrdiff_t>(openings_),
                           [](const auto& moves) { return moves.has_value(); });
    }
    /// Whether play can begin in more than one state.
    [[nodiscard]] bool hasLuckyStart() const { return openings_ > 1; }
    /// The fewest moves that win, given the best of luck. These two are for a world without a lucky start.
    [[nodiscard]] std::size_t shortestWin() const { return *movesToWin_.front(); }
    /// The fewest commands that win whatever the luck.
    [[nodiscard]] std::optional<std::size_t> shortestSureWin() const { return shortestSureWin_; }
    [[nodiscard]] bool hasDeadEnd() const;
    [[nodiscard]] bool isDeadEnd(const detail::world::State& state) const;

    /// Whether this line of the world declares a room, thing, rule or ending that comes into play.
    [[nodiscard]] bool isInPlay(int line) const { return linesInPlay_.at(static_cast<std::size_t>(line)); }

private:
    using Belief = std::set<std::size_t>;

    explicit EveryState(const detail::world::Model& model) : model_(&model), lister_(model) {}

    std::size_t numberOf(const detail::world::State& state);
    void begin();
    /// Adds the states that the action can lead to. False if it cannot be played.
    bool play(detail::world::State& state, std::size_t id, const detail::world::Action& action,
              std::vector<std::size_t>& next);
    std::optional<Belief> playBlind(const Belief& belief, const detail::world::Action& action);
    void note(const detail::world::State& state);
    void noteFired();
    void findMovesToWin();
    bool findSureWin(std::size_t most);

    const detail::world::Model* model_;
    detail::play::ActionLister lister_;
    detail::play::Turn turn_;
    std::map<std::string, std::size_t> numbers_;
    std::vector<detail::world::State> states_;
    std::size_t openings_ = 0; ///< Play begins in one of the first so many states.
    std::vector<std::vector<std::size_t>> next_;
    std::vector<std::optional<std::size_t>> movesToWin_;
    std::optional<std::size_t> shortestSureWin_;
    std::vector<bool> linesInPlay_ = std::vector<bool>(100);
};

} // namespace zuul::twin
