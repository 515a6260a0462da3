// Each step decides how many of one term's remaining dice or cards show one face. Partial rolls are merged if they
// agree on the fold's state and on their supply: how many dice each term has left, and how many show the current face
// in each node of the PoolTree. After a face's last step, the nodes' counts give each pool's count, which goes to the
// fold.
//
// One pool of n dice with S faces and K states costs about S K n^2 / 2 operations on weights, and each further pool
// multiplies that by n^2 / 2.
#include "pool/face_fold.hpp"

#include "pool/binomial_factors.hpp"
#include "support/algorithms.hpp"
#include "support/strings.hpp"

#include <array>
#include <utility>

namespace dice::detail::pool {
namespace {

using State = Fold::State;

constexpr std::uint32_t noRoll = std::numeric_limits<std::uint32_t>::max();

std::array<std::int64_t, 1> packed(std::uint32_t high, std::uint32_t low) {
    return {static_cast<std::int64_t>(std::uint64_t{high} << 32U | low)};
}

/// The partial rolls between two steps, with their weights, in one linked list for each supply.
struct FoldLayer {
    struct Supply {
        std::uint32_t latest = noRoll;
        std::uint32_t rolls = 0;
    };

    FoldLayer(Budget& budget, std::size_t supplyLength, std::size_t width)
        : supplies(budget, supplyLength), lists(budget), rolls(budget, 1), earlier(budget), weights(budget, 0, width) {}

    std::uint32_t addSupply(Key supply) {
        const std::uint32_t number = supplies.insert(supply);
        if (number == lists.size()) {
            lists.emplace_back();
        }
        return number;
    }

    pmf::Cell weightOf(std::uint32_t supply, State state) {
        const auto [roll, isNew] = rolls.intern(packed(supply, state));
        if (isNew) {
            earlier.push_back(std::exchange(lists[supply].latest, roll));
            ++lists[supply].rolls;
            if (roll == room) {
                room += room / 2 + 16;
                weights.resize(room);
            }
        }
        return weights[roll];
    }

    [[nodiscard]] State stateOf(std::uint32_t roll) const { return static_cast<State>(rolls[roll][0]); }

    void clear() {
        supplies.clear();
        lists.clear();
        rolls.clear();
        earlier.clear();
        weights.resize(room = 0);
    }

    KeyInterner supplies;
    MeteredVector<Supply> lists;
    KeyInterner rolls;
    MeteredVector<std::uint32_t> earlier; ///< by roll, the one before it in its list
    Weights weights;
    std::size_t room = 0;
};

/// The terms of some pools in one list. Dice of one node share a kind, so that the face order may join them.
struct FlatPools {
    struct Term {
        std::size_t pool;
        std::size_t node;
        std::int64_t cardsLeft; ///< on the faces to come
        std::int64_t copies;    ///< the cards that a weight of 1 stands for, or 0 for dice
    };

    FlatPools(Budget& budget, std::span<const PoolTree> pools) {
        for (std::size_t pool = 0; pool < pools.size(); ++pool) {
            add(budget, pools[pool], pool);
        }
    }

    void add(Budget& budget, const PoolTree& tree, std::size_t pool) {
        const std::int64_t diceKind = std::ssize(groups);
        for (const PoolTree::Term& term : tree.terms) {
            groups.push_back({term.faces, term.isDraw() ? 2 * std::ssize(groups) + 1 : 2 * diceKind});
            counts.push_back(term.count);
            const auto copies =
                term.isDraw() ? term.deckSize / static_cast<std::int64_t>(*term.faces->total.word()) : 0;
            terms.push_back({pool, nodes, term.deckSize, copies});
            if (term.isDraw()) {
                total *= hands(budget, term.deckSize, term.count);
            } else {
                pmf::multiplyByPower(budget, total, term.faces->total, term.count);
            }
        }
        ++nodes;
        for (const auto& [kept, removed] : tree.differences) {
            add(budget, kept, pool);
            add(budget, removed, pool);
        }
    }

    /// The number of ways to draw from so many cards.
    static Natural hands(Budget& budget, std::int64_t cards, std::int64_t drawn) {
        const double width = pmf::powerWidth(static_cast<Limb>(cards), real(std::min(drawn, cards - drawn)));
        budget.spend(40 + 4 * pmf::productCost(width, width));
        return pmf::binomial(static_cast<Limb>(cards), static_cast<Limb>(drawn));
    }

    std::vector<Term> terms;
    std::vector<Group> groups;
    std::vector<std::int64_t> counts;
    std::size_t nodes = 0;
    Natural total = 1;
};

/// How many of a pool's dice show the face. It takes the counts of its nodes from the front of `nodes`.
std::int64_t countIn(const PoolTree& tree, Key& nodes) {
    std::int64_t count = nodes.front();
    nodes = nodes.subspan(1);
    for (const auto& [kept, removed] : tree.differences) {
        const std::int64_t before = countIn(kept, nodes);
        count += std::max<std::int64_t>(before - countIn(removed, nodes), 0);
    }
    return count;
}

class FaceFold {
public:
    FaceFold(Budget& budget, std::span<const PoolTree> pools, Fold& fold, FoldOptions options)
        : budget_(budget), pools_(pools), fold_(fold), options_(options), flat_(budget, pools),
          grouped_(fixedPool(budget, flat_.groups, flat_.counts)),
          steps_(stepsByKind(budget, grouped_, options.downwards)), factors_(budget, grouped_), supply_(flat_.counts),
          counts_(pools.size()), layer_(budget, supply_.size() + flat_.nodes, flat_.total.width()), next_(layer_),
          knownCounts_(budget, pools.size()), knownCalls_(budget, 1), successors_(budget), live_(budget),
          results_(budget, flat_.total) {
        supply_.resize(layer_.supplies.length());
        const std::uint32_t first = layer_.addSupply(supply_);
        for (State state = 0; state < options.firstStates; ++state) {
            layer_.weightOf(first, state)[0] = 1;
        }
        for (std::size_t step = 0; step < steps_.size(); ++step) {
            faces_ += beginsFace(step) ? 1U : 0U;
        }
    }

    PmfPtr run() {
        std::array<Cost, 2> faceCosts{}; // of the two latest faces
        for (std::size_t step = 0; step < steps_.size(); ++step) {
            if (beginsFace(step)) {
                // Partial rolls tend to multiply, but those on the last face have nothing left to decide.
                budget_.require(std::ranges::min(faceCosts) * real(faces_ - ++facesBegun_) / 2);
                faceCosts = {faceCosts[1], 0};
                finishRolls(false);
                fold_.beginFace(steps_[step].value);
                knownCalls_.clear();
                successors_.clear();
            }
            const Cost before = budget_.spent();
            takeStep(step);
            faceCosts[1] += budget_.spent() - before;
        }
        finishRolls(true);
        return results_.finishConditioned();
    }

    /// How far the fold had come, for a refusal.
    [[nodiscard]] std::string progress() const {
        std::vector<State> states;
        states.reserve(layer_.rolls.size());
        for (std::uint32_t roll = 0; roll < layer_.rolls.size(); ++roll) {
            states.push_back(layer_.stateOf(roll));
        }
        support::sortUnique(states);
        return "by face " + std::to_string(facesBegun_) + " of " + std::to_string(faces_) +
               ", the ways to have dice or cards left over came to " + std::to_string(layer_.supplies.size()) +
               ", and the states to tell apart to " + std::to_string(states.size());
    }

private:
    /// The least and the most of a term's dice that can show the face.
    struct Choices {
        std::int64_t fewest;
        std::int64_t most;
    };

    [[nodiscard]] bool beginsFace(std::size_t step) const {
        return step == 0 || step == steps_.size() || steps_[step].value != steps_[step - 1].value;
    }

    /// Sets `supply_` to one of the layer's, with the groups that this step absorbs joined to its own.
    Choices load(std::uint32_t supply, const FaceStep& step) {
        std::ranges::copy(layer_.supplies[supply], supply_.begin());
        for (const std::size_t group : step.absorbed) {
            supply_[step.group] += std::exchange(supply_[group], 0);
        }
        const std::int64_t unplaced = supply_[step.group];
        if (const FlatPools::Term& term = flat_.terms[step.group]; term.copies > 0) {
            return {std::max<std::int64_t>(unplaced - term.cardsLeft, 0), std::min(unplaced, cardsOf(step))};
        }
        return {factors_.lastFace() ? unplaced : 0, unplaced};
    }

    [[nodiscard]] std::int64_t cardsOf(const FaceStep& step) const {
        const std::int64_t copies = flat_.terms[step.group].copies;
        return copies == 0 ? 0 : copies * static_cast<std::int64_t>(*step.weight.word());
    }

    void takeStep(std::size_t index) {
        const FaceStep& step = steps_[index];
        FlatPools::Term& term = flat_.terms[step.group];
        factors_.beginStep(step);
        term.cardsLeft -= cardsOf(step);
        const bool callsFold = beginsFace(index + 1) ||
                               (options_.takesPoolsInTurn && flat_.terms[steps_[index + 1].group].pool != term.pool);
        const double width = real(flat_.total.width());
        const Cost perChoice = 30 + 4 * real(supply_.size());
        const Cost perRoll = 10 + (layer_.rolls.size() < 100'000 ? 0 : 40) + pmf::productCost(width, width / 4 + 1);
        Cost cost = 0;
        for (std::uint32_t supply = 0; supply < layer_.lists.size(); ++supply) {
            const auto [fewest, most] = load(supply, step);
            const double rolls = real(layer_.lists[supply].rolls);
            cost += rolls > 0 ? (real(most - fewest) + 1) * (perChoice + rolls * perRoll) : 0;
        }
        budget_.require(cost);
        budget_.spend(100 + real(next_.room) / 2);
        next_.clear();
        for (std::uint32_t supply = 0; supply < layer_.lists.size(); ++supply) {
            live_.clear();
            for (std::uint32_t roll = layer_.lists[supply].latest; roll != noRoll; roll = layer_.earlier[roll]) {
                live_.push_back({layer_.stateOf(roll), pmf::trimmed(layer_.weights[roll])});
            }
            if (!live_.empty()) {
                forEachChoice(supply, step, [&](std::int64_t dice, Digits ways) {
                    budget_.spend(perChoice + real(live_.size()) * perRoll);
                    place(step, dice, ways, callsFold);
                });
            }
        }
        std::swap(layer_, next_);
    }

    /// Calls `visit` with each number of the term's dice that can show the face, and the ways for them to do so.
    template <class Visit>
    void forEachChoice(std::uint32_t supply, const FaceStep& step, const Visit& visit) {
        const auto [fewest, most] = load(supply, step);
        if (const std::int64_t cards = cardsOf(step); cards > 0) {
            Natural ways = FlatPools::hands(budget_, cards, fewest);
            for (std::int64_t drawn = fewest; drawn <= most; ++drawn) {
                visit(drawn, ways);
                ways.scale(static_cast<Limb>(cards - drawn), static_cast<Limb>(drawn + 1));
            }
            return;
        }
        std::int64_t dice = fewest;
        for (const Factor factor : factors_.row(most, std::numeric_limits<std::int64_t>::max())) {
            visit(dice++, factors_[factor]);
        }
    }

    /// Moves the rolls in `live_`, whose supply is `supply_`, to the next layer.
    void place(const FaceStep& step, std::int64_t dice, Digits ways, bool callsFold) {
        after_ = supply_;
        const std::span<std::int64_t> nodes = std::span(after_).subspan(flat_.terms.size());
        after_[step.group] -= dice;
        nodes[flat_.terms[step.group].node] += dice;
        std::uint32_t counts = 0;
        if (callsFold) {
            Key unread = nodes;
            std::ranges::transform(pools_, counts_.begin(),
                                   [&](const PoolTree& pool) { return countIn(pool, unread); });
            std::ranges::fill(nodes, 0);
            counts = knownCounts_.insert(counts_);
        }
        const std::uint32_t target = next_.addSupply(after_);
        for (const auto& [state, weight] : live_) {
            if (const State after = callsFold ? successor(state, counts) : state; after != Fold::rejected) {
                pmf::addProduct(next_.weightOf(target, after), weight, ways);
            }
        }
    }

    /// `counts` is the number of `counts_` in `knownCounts_`.
    State successor(State state, std::uint32_t counts) {
        const auto [call, isNew] = knownCalls_.intern(packed(counts, state));
        if (isNew) {
            budget_.spend(2 * knownCalls_.insertCost());
            successors_.push_back(fold_.next(state, counts_));
        }
        return successors_[call];
    }

    /// Moves the finished rolls, or all, from the layer to the results, with every way for their other dice to fall.
    void finishRolls(bool all) {
        for (std::uint32_t supply = 0; supply < layer_.lists.size(); ++supply) {
            FoldLayer::Supply& list = layer_.lists[supply];
            budget_.spend(5 * real(list.rolls + 1));
            std::optional<Natural> ways;
            for (std::uint32_t* link = &list.latest; *link != noRoll;) {
                const std::uint32_t roll = *link;
                if (!all && (facesBegun_ == 1 || !fold_.isFinished(layer_.stateOf(roll)))) {
                    link = &layer_.earlier[roll];
                    continue;
                }
                *link = layer_.earlier[roll];
                --list.rolls;
                if (const std::optional<std::int64_t> result = fold_.result(layer_.stateOf(roll))) {
                    if (!ways) {
                        ways = waysToFall(layer_.supplies[supply]);
                    }
                    budget_.spend(pmf::productCost(real(flat_.total.width()), real(ways->width())));
                    pmf::addProduct(results_[*result], layer_.weights[roll], *ways);
                }
            }
        }
    }

    Natural waysToFall(Key supply) {
        Natural ways = 1;
        for (std::size_t term = 0; term < flat_.terms.size(); ++term) {
            if (flat_.terms[term].copies > 0) {
                ways *= FlatPools::hands(budget_, flat_.terms[term].cardsLeft, supply[term]);
            } else {
                factors_.multiplyByFreeDice(ways, supply.subspan(term, 1), term);
            }
        }
        return ways;
    }

    struct LiveRoll {
        State state;
        Digits weight;
    };

    Budget& budget_;
    std::span<const PoolTree> pools_;
    Fold& fold_;
    FoldOptions options_;
    FlatPools flat_;
    GroupedPool grouped_;
    MeteredVector<FaceStep> steps_;
    BinomialFactors factors_;
    std::size_t faces_ = 0;
    std::size_t facesBegun_ = 0;
    std::vector<std::int64_t> supply_;
    std::vector<std::int64_t> after_;
    std::vector<std::int64_t> counts_; ///< of the face in each pool
    FoldLayer layer_;
    FoldLayer next_;
    KeyInterner knownCounts_;
    KeyInterner knownCalls_;          ///< of the fold at this face
    MeteredVector<State> successors_; ///< what each of those calls gave
    MeteredVector<LiveRoll> live_;
    pmf::Accumulator results_;
};

/// Such as "20 dice and 7 cards".
std::string sizesOf(std::span<const PoolTree> pools) {
    constexpr std::size_t mostNamed = 4;
    std::vector<std::string> sizes;
    for (const PoolTree& pool : pools) {
        forEachTerm(pool, [&](const PoolTree::Term& term) {
            const bool isOne = term.count == 1;
            sizes.push_back(std::to_string(term.count) +
                            (term.isDraw() ? (isOne ? " card" : " cards") : (isOne ? " die" : " dice")));
        });
    }
    if (sizes.empty() || sizes.size() > mostNamed) {
        return std::to_string(sizes.size()) + " kinds of dice or cards";
    }
    return support::join(sizes, ", ", " and ");
}

} // namespace

PmfPtr foldFaces(Budget& budget, std::span<const PoolTree> pools, Fold& fold, FoldOptions options) {
    std::optional<FaceFold> method;
    try {
        return method.emplace(budget, pools, fold, options).run();
    } catch (const TooLarge&) {
        throw;
    } catch (const LimitError& refusal) {
        if (refusal.getLimit() != "maxWork" && refusal.getLimit() != "maxMemory") {
            throw;
        }
        throw TooLarge(refusal, "this follows " + sizesOf(pools) + " face by face" +
                                    (method ? ", and " + method->progress() : "") +
                                    "; use fewer dice, pools or faces, or ask less of each roll");
    }
}

} // namespace dice::detail::pool
