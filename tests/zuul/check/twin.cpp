#include "zuul/check/twin.hpp"

#include <utility>

namespace zuul::twin {
namespace {

using namespace detail::world;
using detail::play::needsGrabFirst, detail::play::step, detail::play::Turn;

/// A start that asks chance more often than this is taken for a loop, and its world is left out.
constexpr std::size_t longestStart = 8;

/// Answers from a script, and notes how many outcomes the first question beyond it has. Every roll is of one d2.
class Answers final : public Chance {
public:
    Answers(const Model& model, const std::string& given) : model_(&model), given_(given) {}

    bool passes(RollId roll) override {
        const RollTest& test = model_->rolls[roll];
        return compare(total(roll), test.comparison, test.target.value_or(0));
    }

    std::int64_t total(RollId) override { return static_cast<std::int64_t>(pick(2)) + 1; }

    std::size_t pick(std::size_t count) override {
        if (used_ < given_.size()) {
            return static_cast<std::size_t>(given_[used_++] - '0');
        }
        wanted = wanted == 0 ? count : wanted;
        return 0;
    }

    std::size_t wanted = 0;

private:
    const Model* model_;
    std::string_view given_;
    std::size_t used_ = 0;
};

/// The worlds are small enough for a byte a variable.
std::string bytesOf(const State& state) {
    return {state.values().begin(), state.values().end()};
}

} // namespace

std::optional<EveryState> EveryState::search(const Model& model, std::size_t most) {
    EveryState all(model);
    all.begin();
    if (all.openings_ == 0) {
        return std::nullopt;
    }
    for (std::size_t id = 0; id < all.states_.size(); ++id) {
        if (all.states_.size() > most) {
            return std::nullopt;
        }
        State state = all.states_[id];
        std::vector<std::size_t> next;
        for (const Action& action : all.lister_.list(state)) {
            all.play(state, id, action, next);
        }
        all.next_.push_back(std::move(next));
    }
    all.findMovesToWin();
    return all.findSureWin(most) ? std::optional(std::move(all)) : std::nullopt;
}

void EveryState::begin() {
    for (std::vector<std::string> scripts{""}; !scripts.empty();) {
        const std::string script = scripts.back();
        scripts.pop_back();
        Answers answers(*model_, script);
        State state(*model_);
        detail::play::begin(*model_, state, answers, turn_);
        if (script.size() > longestStart) {
            return;
        }
        for (std::size_t answer = 0; answer < answers.wanted; ++answer) {
            scripts.push_back(script + std::to_string(answer));
        }
        if (answers.wanted == 0) {
            numberOf(state);
            noteFired();
        }
    }
    openings_ = states_.size();
}

void EveryState::noteFired() {
    for (const RuleId rule : turn_.fired) {
        linesInPlay_.at(model_->rules[rule].generated ? 0 : static_cast<std::size_t>(model_->rules[rule].line)) = true;
    }
}

std::size_t EveryState::numberOf(const State& state) {
    const auto [entry, isNew] = numbers_.try_emplace(bytesOf(state), states_.size());
    if (isNew) {
        states_.push_back(state);
        note(state);
    }
    return entry->second;
}

bool EveryState::play(State& state, std::size_t id, const Action& action, std::vector<std::size_t>& next) {
    const std::size_t before = next.size();
    bool mayRunAway = false;
    for (std::vector<std::string> scripts{""}; !scripts.empty();) {
        const std::string script = scripts.back();
        scripts.pop_back();
        Answers answers(*model_, script);
        // A course that comes round to the same state can end only as a shorter one does.
        std::set<std::pair<bool, std::string>> passed;
        turn_.goesOn = [&](const detail::play::Arrival& arrival) {
            return answers.wanted == 0 && passed.emplace(arrival.isAfterTicks, bytesOf(state)).second;
        };
        step(*model_, state, action, answers, turn_);
        turn_.goesOn = nullptr;
        for (std::size_t answer = 0; answer < answers.wanted; ++answer) {
            scripts.push_back(script + std::to_string(answer));
        }
        if (answers.wanted == 0 &&
            (turn_.outcome == Turn::Outcome::Refused || turn_.outcome == Turn::Outcome::Succeeded)) {
            next.push_back(turn_.changes.empty() ? id : numberOf(state));
            noteFired();
        }
        mayRunAway = mayRunAway || (answers.wanted == 0 && turn_.outcome == Turn::Outcome::Runaway);
        state.takeBack(turn_.changes);
    }
    if (mayRunAway && next.size() > before) {
        next.push_back(id);
    }
    return next.size() > before;
}

void EveryState::note(const State& state) {
    const auto mark = [&](int line) { linesInPlay_.at(static_cast<std::size_t>(line)) = true; };
    mark(model_->rooms[state.room()].line);
    for (ThingId thing = 0; thing < model_->things.size(); ++thing) {
        mark(isHeld(state.placeOf(thing)) ? model_->things[thing].line : 0);
    }
    mark(state.hasEnded() && !model_->endings[state.ending()].generated ? model_->endings[state.ending()].line : 0);
}

void EveryState::findMovesToWin() {
    for (const State& state : states_) {
        const bool isWon = state.hasEnded() && model_->endings[state.ending()].win;
        movesToWin_.push_back(isWon ? std::optional<std::size_t>(0) : std::nullopt);
    }
    for (std::size_t moves = 0, found = 1; std::exchange(found, 0) > 0; ++moves) {
        for (std::size_t id = 0; id < states_.size(); ++id) {
            if (!movesToWin_[id] &&
                std::ranges::any_of(next_[id], [&](std::size_t next) { return movesToWin_[next] == moves; })) {
                movesToWin_[id] = moves + 1;
                ++found;
            }
        }
    }
}

std::optional<EveryState::Belief> EveryState::playBlind(const Belief& belief, const Action& action) {
    std::vector<std::size_t> next;
    for (const std::size_t id : belief) {
        State state = states_[id];
        if (needsGrabFirst(*model_, state, action) || !play(state, id, action, next)) {
            return std::nullopt;
        }
    }
    std::erase_if(next, [&](std::size_t id) { return movesToWin_.at(id) == 0U; });
    const bool mayWin = std::ranges::all_of(next, [&](std::size_t id) { return movesToWin_[id].has_value(); });
    return mayWin ? std::optional(Belief(next.begin(), next.end())) : std::nullopt;
}

bool EveryState::findSureWin(std::size_t most) {
    std::set<Belief> seen{{0}};
    std::set<Belief> layer = seen;
    for (std::size_t moves = 1; !layer.empty() && seen.size() <= most; ++moves) {
        for (const Belief& belief : std::exchange(layer, {})) {
            std::set<std::tuple<VerbId, std::uint32_t, std::uint32_t>> commands;
            for (const std::size_t id : belief) {
                for (const Action& action : lister_.list(states_[id])) {
                    commands.emplace(action.verb, action.first, action.second);
                }
            }
            for (const auto& [verb, first, second] : commands) {
                const std::optional<Belief> after = playBlind(belief, {verb, first, second});
                if (after && after->empty()) {
                    shortestSureWin_ = moves;
                    return true;
                }
                if (after && seen.insert(*after).second) {
                    layer.insert(*after);
                }
            }
        }
    }
    return layer.empty();
}

bool EveryState::hasDeadEnd() const {
    return std::ranges::any_of(states_, [&](const State& state) { return isDeadEnd(state); });
}

bool EveryState::isDeadEnd(const State& state) const {
    return !state.hasEnded() && !movesToWin_[numbers_.at(bytesOf(state))];
}

} // namespace zuul::twin
