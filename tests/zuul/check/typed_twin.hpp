// A reference for the checker that knows nothing of actions. It types every verb of the world's lexicon, with every
// choice of objects, into copies of a real Game, and so sees whatever the parser and the session let a player do.
#pragma once

#include "session/history.hpp"

#include <zuul/check.hpp>

#include <fmt/format.h>

#include <map>
#include <set>

namespace zuul::twin {

class TypedSearch {
public:
    /// Stops once it has seen more than `most` positions.
    TypedSearch(const World& world, std::size_t most) : world_(world), model_(&detail::modelOf(world_)) {
        numberOf(Game(world, {.seed = 1}));
        for (std::size_t id = 0; id < games_.size() && games_.size() <= most; ++id) {
            expand(id);
        }
        isExact_ = games_.size() <= most && !hasChance();
        findTurnsToWin();
    }

    /// Whether it has seen everything that can happen. If not, only the wins that it found can be compared.
    [[nodiscard]] bool isExact() const { return isExact_; }
    [[nodiscard]] bool isWinnable() const { return turnsToWin_.front() != never; }

    /// What the report gets wrong, or an empty string.
    [[nodiscard]] std::string findFault(const CheckReport& report) const {
        const Solution& solution = report.solution;
        if (solution.verdict == (isWinnable() ? Verdict::Unwinnable : Verdict::Winnable) &&
            (isWinnable() || isExact_)) {
            return "the verdict";
        }
        if (!isExact_) {
            return "";
        }
        if (solution.shortest && std::ssize(solution.walkthrough.commands) != turnsToWin_.front()) {
            return fmt::format("the shortest win has {} moves", turnsToWin_.front());
        }
        bool hasDeadEnd = false;
        for (std::size_t id = 0; id < games_.size(); ++id) {
            hasDeadEnd = hasDeadEnd || (games_[id].getStatus() == Status::Playing && turnsToWin_[id] == never);
        }
        return report.deadEnds == (hasDeadEnd ? DeadEnds::None : DeadEnds::Found) ? "the dead ends" : "";
    }

private:
    static constexpr std::int64_t never = 1'000'000'000;

    struct Edge {
        std::size_t from;
        std::size_t to;
        std::int64_t turns;
    };

    [[nodiscard]] bool hasChance() const {
        return !model_->rolls.empty() || std::ranges::any_of(model_->rules, [](const auto& rule) {
            return std::ranges::any_of(rule.effects, [](const auto& effect) { return effect.places.size() > 1; });
        });
    }

    /// With `go`, the trail is left out of a position, or no search would end. `back` is still typed in each.
    std::size_t numberOf(const Game& game) {
        const detail::session::Snapshot now = detail::session::historyOf(game).snapshot();
        std::vector<std::int64_t> key(now.state.values().begin(), now.state.values().end());
        if (model_->verbs[verbId(detail::world::BuiltIn::Go)].phrases.empty()) {
            key.insert(key.end(), now.trail.begin(), now.trail.end());
            for (const auto& [beamer, trail] : now.beamerTrails) {
                key.push_back(-1 - std::int64_t{beamer});
                key.insert(key.end(), trail.begin(), trail.end());
            }
        }
        const auto [entry, isNew] = numbers_.try_emplace(std::move(key), games_.size());
        if (isNew) {
            games_.push_back(game);
        }
        return entry->second;
    }

    /// One phrase for each verb and command, but for those that leave the story, such as `undo` and `restore`.
    [[nodiscard]] std::vector<std::string> listVerbs() const {
        using detail::world::Meta;
        std::map<std::pair<detail::world::VerbId, Meta>, std::set<std::string>> phrases;
        for (const auto& [word, starting] : model_->lexicon.verbs) {
            for (const detail::world::VerbPhrase& phrase : starting) {
                const Meta meta = phrase.meta;
                if (phrase.verb != detail::world::none ||
                    (meta != Meta::Undo && meta != Meta::Save && meta != Meta::Restore && meta != Meta::Restart &&
                     meta != Meta::Transcript && meta != Meta::Quit)) {
                    phrases[{phrase.verb, meta}].insert(fmt::format("{}", fmt::join(phrase.words, " ")));
                }
            }
        }
        std::vector<std::string> verbs{""};
        for (const auto& [meaning, spellings] : phrases) {
            verbs.push_back(*spellings.begin());
        }
        return verbs;
    }

    /// All that may follow a verb here.
    [[nodiscard]] std::vector<std::string> listObjects(const Game& game) const {
        std::vector<detail::world::ThingId> inReach;
        listInReach(*model_, detail::session::historyOf(game).state(), inReach);
        std::vector<std::string> objects{"", "all", "#"};
        for (const std::string& exit : model_->exitWords) {
            objects.push_back(exit);
        }
        for (const auto& room : model_->rooms) {
            objects.push_back("to " + room.id);
        }
        for (const auto first : inReach) {
            const std::string name = "#" + model_->things[first].id;
            objects.insert(objects.end(), {name, name + " about xyzzy", name + " #"});
            for (const auto& topic : model_->topics) {
                objects.insert(objects.end(), {name + " about " + topic.id, name + " " + topic.id});
            }
            for (const auto second : inReach) {
                for (const char* link : {" ", " in ", " with ", " from "}) {
                    objects.push_back(name + link + "#" + model_->things[second].id);
                }
            }
        }
        return objects;
    }

    void expand(std::size_t id) {
        const Game before = games_[id];
        if (before.getStatus() != Status::Playing) {
            return;
        }
        const std::vector<std::string> objects = listObjects(before);
        Game game = before;
        // The stock verbs are many, so each position gets a different share of them.
        constexpr std::size_t shares = 8;
        std::vector<std::string> verbs = verbs_;
        const auto& stock = model_->lexicon.stockPhrases;
        for (std::size_t index = id % shares; index < stock.size(); index += shares) {
            verbs.push_back(fmt::format("{}", fmt::join(stock[index].words, " ")));
        }
        for (const std::string& verb : verbs) {
            for (const std::string& object : objects) {
                const bool asks = game.execute(fmt::format("{} {}", verb, object)).text.find('?') != std::string::npos;
                const auto& history = detail::session::historyOf(game);
                const bool changed = history.version() != detail::session::historyOf(before).version();
                if (changed) {
                    edges_.push_back({id, numberOf(game), game.getTurns() - before.getTurns()});
                }
                if (changed || asks || game.getTurns() != before.getTurns()) {
                    game = before;
                }
            }
        }
    }

    void findTurnsToWin() {
        for (const Game& game : games_) {
            turnsToWin_.push_back(game.getStatus() == Status::Won ? 0 : never);
        }
        for (bool improved = true; std::exchange(improved, false);) {
            for (const auto& [from, to, turns] : edges_) {
                if (turnsToWin_[to] + turns < turnsToWin_[from]) {
                    turnsToWin_[from] = turnsToWin_[to] + turns;
                    improved = true;
                }
            }
        }
    }

    World world_;
    const detail::world::Model* model_;
    std::vector<std::string> verbs_ = listVerbs();
    std::map<std::vector<std::int64_t>, std::size_t> numbers_;
    std::vector<Game> games_;
    std::vector<Edge> edges_;
    std::vector<std::int64_t> turnsToWin_;
    bool isExact_ = false;
};

} // namespace zuul::twin
