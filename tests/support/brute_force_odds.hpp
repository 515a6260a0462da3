// The slow, obvious twin of dice::distribution. It lists every way in which the dice can fall, in order, with a
// fraction for each, and shares only the tree and the meaning of the operators with the library.
#pragma once

#include "roller/compiled.hpp"

#include <dice/distribution.hpp>

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <vector>

namespace test {

using Chances = std::map<std::int64_t, mpq_class>;

inline Chances chancesOf(const dice::Distribution& odds) {
    Chances chances;
    for (const std::int64_t value : odds.getValues()) {
        chances[value] = odds.exactly(value);
    }
    return chances;
}

namespace twin {

using namespace dice::detail::notation;

/// Some outcome of the roll is an error.
struct Impossible {};
/// The roll has too many outcomes to list.
struct TooLarge {};

class BruteForce {
public:
    BruteForce(const dice::Expression& roll, int depth, long effort)
        : tree_(dice::detail::roller::treeOf(roll)), depth_(depth), effort_(effort), slots_(tree_.slotNames.size()) {}

    /// Throws Impossible or TooLarge.
    Chances chances() { return valueOf(tree_.root); }
    [[nodiscard]] bool wasCut() const { return cut_; }

private:
    /// A value, and the place in `kinds_` of the die that it came from.
    using Member = std::pair<std::int64_t, std::size_t>;
    using Members = std::vector<Member>;
    using Pools = std::map<Members, mpq_class>;
    using Matcher = std::function<bool(const Member&)>;

    template <class T>
    static std::map<T, mpq_class> surely(T outcome) {
        return {{std::move(outcome), 1}};
    }

    /// Chains two random steps: the outcomes of `next` after each outcome of `first`, with their chances multiplied.
    template <class T, class Next, class Result = std::invoke_result_t<Next, T>>
    Result then(const std::map<T, mpq_class>& first, const Next& next) {
        Result all;
        for (const auto& [outcome, chance] : first) {
            for (const auto& [result, share] : next(outcome)) {
                if (--effort_ < 0) {
                    throw TooLarge{};
                }
                all[result] += chance * share;
            }
        }
        return all;
    }

    static void require(bool sound) {
        if (!sound) {
            throw Impossible{};
        }
    }

    template <class... Arguments>
    static std::int64_t calculate(Arguments... arguments) {
        std::int64_t result = 0;
        require(dice::detail::arithmetic::apply(arguments..., result) == Fault::None);
        return result;
    }

    static std::int64_t total(const Members& members) {
        mpz_class sum;
        for (const Member& member : members) {
            sum += static_cast<long>(member.first);
        }
        require(sum.fits_slong_p());
        return sum.get_si();
    }

    Chances valueOf(NodeId id) {
        return std::visit([&](const auto& form) { return this->valueOf(form); }, tree_[id].form);
    }

    static Chances valueOf(const Number& number) { return surely(number.value); }

    Chances valueOf(const Name& name) { return surely(total(slots_[name.slot])); }

    static Chances valueOf(const OpenName& /*name*/) { throw Impossible{}; }

    Chances valueOf(const Unary& unary) {
        return then(valueOf(unary.operand), [&](std::int64_t value) { return surely(calculate(unary.kind, value)); });
    }

    Chances valueOf(const Chain& chain) {
        Chances result = valueOf(chain.first);
        for (const Chain::Step& step : chain.steps) {
            const Chances operand = valueOf(step.operand);
            result = then(result, [&](std::int64_t left) {
                return then(operand, [&](std::int64_t right) { return surely(calculate(step.op, left, right)); });
            });
        }
        return result;
    }

    Chances valueOf(const Logic& logic) {
        const std::int64_t undecided = logic.kind == Logic::Kind::And ? 1 : 0;
        const auto truth = [](std::int64_t value) { return surely<std::int64_t>(value != 0 ? 1 : 0); };
        Chances result = surely(undecided);
        for (const NodeId operand : logic.operands) {
            result = then(result, [&](std::int64_t soFar) {
                return soFar == undecided ? then(valueOf(operand), truth) : surely(soFar);
            });
        }
        return result;
    }

    Chances valueOf(const If& fork) {
        return then(valueOf(fork.condition),
                    [&](std::int64_t value) { return valueOf(value != 0 ? fork.then : fork.otherwise); });
    }

    Chances valueOf(const Let& let, std::size_t next = 0) {
        if (next == let.bindings.size()) {
            return valueOf(let.body);
        }
        const Let::Binding binding = let.bindings[next];
        const auto* pool = tree_.as<Pool>(binding.value);
        const auto alone = [](std::int64_t value) { return surely(Members{{value, 0}}); };
        const Pools bound = pool != nullptr && !pool->successes ? poolsOf(*pool) : then(valueOf(binding.value), alone);
        return then(bound, [&](const Members& members) {
            slots_[binding.slot] = members;
            return valueOf(let, next + 1);
        });
    }

    Chances valueOf(const Matches& matches) {
        return then(poolsOf(*tree_.as<Pool>(matches.pool)), [&](const Members& members) {
            std::map<std::int64_t, std::int64_t> sets;
            for (const Member& member : members) {
                ++sets[member.first];
            }
            std::vector<std::int64_t> sizes;
            std::ranges::transform(sets, std::back_inserter(sizes), [](const auto& set) { return set.second; });
            std::ranges::sort(sizes, std::greater{});
            return then(valueOf(matches.rank), [&](std::int64_t rank) {
                require(rank >= 1);
                return surely(rank <= std::ssize(sizes) ? sizes[static_cast<std::size_t>(rank - 1)] : 0);
            });
        });
    }

    Chances valueOf(const Pool& pool) {
        return then(poolsOf(pool), [&](const Members& members) {
            if (!pool.successes) {
                return surely(total(members));
            }
            const Chances failures =
                pool.successes->failure ? countOf(members, *pool.successes->failure) : surely<std::int64_t>(0);
            return then(countOf(members, pool.successes->success), [&](std::int64_t good) {
                return then(failures, [&](std::int64_t bad) { return surely(good - bad); });
            });
        });
    }

    Chances countOf(const Members& members, const Condition& condition) {
        return then(valueOf(condition.operand), [&](std::int64_t operand) {
            return surely<std::int64_t>(std::ranges::count_if(
                members, [&](const Member& member) { return holds(condition.relation, member.first, operand); }));
        });
    }

    Pools poolsOf(const Pool& pool) {
        Pools pools = std::visit([&](const auto& source) { return this->poolsOf(source); }, pool.source);
        for (const Modifier& modifier : pool.modifiers) {
            pools = std::visit([&](const auto& kind) { return this->modified(pools, kind); }, modifier);
        }
        for (const auto& mark : pool.marks) { // It changes no die, but its number can be an error.
            pools = withMatcher({&mark.condition, 1}, {}, [&](const Matcher& /*matches*/) { return pools; });
        }
        return pools;
    }

    Pools joined(const Pools& left, const Pools& right) {
        return then(left, [&](const Members& first) {
            return then(right, [&](const Members& second) {
                Members both = first;
                both.insert(both.end(), second.begin(), second.end());
                return surely(both);
            });
        });
    }

    Pools fresh(std::size_t kind) {
        return then(kinds_[kind], [&](std::int64_t face) { return surely(Members{{face, kind}}); });
    }

    Pools several(std::int64_t count, const std::function<Chances()>& faces) {
        require(count >= 0);
        Pools pools = surely(Members{});
        if (count > 0) {
            kinds_.push_back(faces());
            const Pools one = fresh(kinds_.size() - 1);
            for (std::int64_t die = 0; die < count; ++die) {
                pools = joined(pools, one);
            }
        }
        return pools;
    }

    Chances facesOf(const std::vector<FaceRun>& runs) {
        Chances faces;
        mpq_class weight;
        for (const FaceRun& run : runs) {
            for (mpz_class face = run.low; face <= run.high; ++face) {
                if (--effort_ < 0) {
                    throw TooLarge{};
                }
                faces[face.get_si()] += run.weight;
                weight += run.weight;
            }
        }
        for (auto& face : faces) {
            face.second /= weight;
        }
        return faces;
    }

    Pools poolsOf(const Dice& dice) {
        return then(valueOf(dice.count), [&](std::int64_t count) {
            if (const auto* custom = std::get_if<CustomFaces>(&dice.faces)) {
                return several(count, [&] { return facesOf(custom->runs); });
            }
            return then(valueOf(std::get<NumberedFaces>(dice.faces).size), [&](std::int64_t size) {
                require(size >= 1);
                return several(count, [&] { return facesOf({{1, size, 1}}); });
            });
        });
    }

    Pools poolsOf(const Repeat& repeat) {
        return then(valueOf(repeat.count),
                    [&](std::int64_t count) { return several(count, [&] { return valueOf(repeat.body); }); });
    }

    Pools poolsOf(const Totals& totals) {
        Pools pools = surely(Members{});
        for (const NodeId member : totals.members) {
            pools = joined(pools, several(1, [&] { return valueOf(member); }));
        }
        return pools;
    }

    Pools poolsOf(const Merge& merge) {
        Pools pools = surely(Members{});
        for (const NodeId term : merge.terms) {
            pools = joined(pools, poolsOf(*tree_.as<Pool>(term)));
        }
        return pools;
    }

    Pools poolsOf(const NamedPool& named) { return surely(slots_[named.slot]); }

    static Members selected(const Members& members, Select::Kind kind, std::int64_t count) {
        require(count >= 0);
        using enum Select::Kind;
        const std::int64_t kept = kind == KeepHighest || kind == KeepLowest ? count : std::ssize(members) - count;
        Members result;
        for (std::size_t i = 0; i < members.size(); ++i) {
            std::int64_t preferred = 0;
            for (std::size_t j = 0; j < members.size(); ++j) {
                const bool better = kind == KeepHighest || kind == DropLowest ? members[j].first > members[i].first
                                                                              : members[j].first < members[i].first;
                preferred += better || (members[j].first == members[i].first && j < i) ? 1 : 0;
            }
            if (preferred < kept) {
                result.push_back(members[i]);
            }
        }
        return result;
    }

    Pools modified(const Pools& pools, const Select& select) {
        return then(valueOf(select.count), [&](std::int64_t count) {
            return then(pools, [&](const Members& members) { return surely(selected(members, select.kind, count)); });
        });
    }

    Pools modified(const Pools& pools, const Clamp& clamp) {
        return then(valueOf(clamp.bound), [&](std::int64_t bound) {
            return eachReplaced(pools, [&](const Member& member) {
                const Operator op = clamp.kind == Clamp::Kind::AtLeast ? Operator::Max : Operator::Min;
                return surely(Members{{calculate(op, member.first, bound), member.second}});
            });
        });
    }

    Pools eachReplaced(const Pools& pools, const std::function<Pools(const Member&)>& replace) {
        return then(pools, [&](const Members& members) {
            Pools result = surely(Members{});
            for (const Member& member : members) {
                result = joined(result, replace(member));
            }
            return result;
        });
    }

    /// Calls `body` with a test for any of the conditions, for each value of their numbers.
    Pools withMatcher(std::span<const Condition> conditions, const Matcher& soFar,
                      const std::function<Pools(const Matcher&)>& body) {
        if (conditions.empty()) {
            return body(soFar);
        }
        const Condition condition = conditions.front();
        const bool ownFace = condition.operand == lowestFace || condition.operand == highestFace;
        return then(ownFace ? surely<std::int64_t>(0) : valueOf(condition.operand), [&](std::int64_t number) {
            const auto matches = [&](const Member& member) {
                const Chances& faces = kinds_[member.second];
                const std::int64_t end = condition.operand == lowestFace ? faces.begin()->first : faces.rbegin()->first;
                return (soFar && soFar(member)) || holds(condition.relation, member.first, ownFace ? end : number);
            };
            return withMatcher(conditions.subspan(1), matches, body);
        });
    }

    /// The chance that a fresh die does not match.
    mpq_class chanceToStop(std::size_t kind, const Matcher& matches) {
        mpq_class chance;
        for (const auto& [face, share] : kinds_[kind]) {
            chance += matches({face, kind}) ? 0 : share;
        }
        require(chance != 0);
        return chance;
    }

    Pools rerolled(const Member& member, bool once, const Matcher& matches) {
        if (!matches(member)) {
            return surely(Members{member});
        }
        Pools result = fresh(member.second);
        if (!once) {
            const mpq_class stops = chanceToStop(member.second, matches);
            std::erase_if(result, [&](const auto& entry) { return matches(entry.first[0]); });
            for (auto& entry : result) {
                entry.second /= stops;
            }
        }
        return result;
    }

    Pools modified(const Pools& pools, const Reroll& reroll) {
        return withMatcher(reroll.conditions, nullptr, [&](const Matcher& matches) {
            return eachReplaced(pools, [&](const Member& member) { return rerolled(member, reroll.once, matches); });
        });
    }

    /// The die, followed by the raw faces of all that it draws.
    Pools run(const Member& member, int depth, const Matcher& matches) {
        if (!matches(member)) {
            return surely(Members{member});
        }
        chanceToStop(member.second, matches);
        if (depth == 0) {
            cut_ = true;
            return surely(Members{member});
        }
        return joined(surely(Members{member}), then(fresh(member.second), [&](const Members& next) {
                          return run(next[0], depth - 1, matches);
                      }));
    }

    static Members counted(Members dice, Explode::Kind kind) {
        if (kind == Explode::Kind::Compound) {
            return {{total(dice), dice[0].second}};
        }
        for (std::size_t i = 1; kind == Explode::Kind::Penetrate && i < dice.size(); ++i) {
            dice[i].first = calculate(Operator::Subtract, dice[i].first, std::int64_t{1});
        }
        return dice;
    }

    Pools modified(const Pools& pools, const Explode& explode) {
        return withMatcher({&explode.condition, 1}, nullptr, [&](const Matcher& matches) {
            return eachReplaced(pools, [&](const Member& member) {
                return then(run(member, depth_, matches),
                            [&](const Members& dice) { return surely(counted(dice, explode.kind)); });
            });
        });
    }

    static bool isPickedByRank(const Members& members, std::size_t die, const Pick& pick) {
        std::int64_t above = 0;
        std::int64_t below = 0;
        for (std::size_t other = 0; other < members.size(); ++other) {
            const bool isEarlierEqual = members[other].first == members[die].first && other < die;
            above += members[other].first > members[die].first || isEarlierEqual ? 1 : 0;
            below += members[other].first < members[die].first || isEarlierEqual ? 1 : 0;
        }
        return above < pick.highest || below < pick.lowest;
    }

    /// What becomes of a queue of dice, each marked if it is picked. Fresh dice join the back of the queue.
    Pools afterPicks(std::vector<std::pair<Member, bool>> queue, const Pick& pick, std::int64_t left,
                     const Matcher& matches) {
        if (queue.empty()) {
            return surely(Members{});
        }
        const Member member = queue.front().first;
        const bool acts = queue.front().second && left > 0;
        queue.erase(queue.begin());
        const bool stays = acts ? pick.action == Pick::Action::Keep || pick.action == Pick::Action::Explode
                                : pick.action != Pick::Action::Keep;
        const Pools own = surely(stays ? Members{member} : Members{});
        if (!acts || !pick.redraws()) {
            return joined(own, afterPicks(queue, pick, left, matches));
        }
        return joined(own, then(fresh(member.second), [&](const Members& drawn) {
                          auto longer = queue;
                          // Where there are several kinds their order matters, and a fresh die keeps its place.
                          longer.emplace(pick.most ? longer.end() : longer.begin(), drawn[0],
                                         pick.again && matches(drawn[0]));
                          return afterPicks(longer, pick, left - 1, matches);
                      }));
    }

    /// The dice from `firstNew` on explode if they are picked, and then those that they add.
    Pools explodedByRank(const Members& members, std::size_t firstNew, const Pick& pick) {
        Pools longer = surely(members);
        for (std::size_t die = firstNew; die < members.size(); ++die) {
            longer = isPickedByRank(members, die, pick) ? joined(longer, fresh(members[die].second)) : longer;
        }
        return firstNew == members.size()
                   ? longer
                   : then(longer, [&](const Members& next) { return explodedByRank(next, members.size(), pick); });
    }

    Pools modified(const Pools& pools, const Pick& pick) {
        if (pick.again && pick.ranks()) {
            return then(pools, [&](const Members& members) { return explodedByRank(members, 0, pick); });
        }
        const Matcher never = [](const Member& /*member*/) { return false; };
        return withMatcher(pick.conditions, never, [&](const Matcher& matches) {
            if (pick.again && !pick.most) {
                return eachReplaced(pools, [&](const Member& member) {
                    return pick.action == Pick::Action::Reroll ? rerolled(member, false, matches)
                                                               : run(member, depth_, matches);
                });
            }
            return then(pools, [&](const Members& members) {
                std::vector<std::pair<Member, bool>> queue;
                queue.reserve(members.size());
                for (std::size_t die = 0; die < members.size(); ++die) {
                    queue.emplace_back(members[die], matches(members[die]) || isPickedByRank(members, die, pick));
                }
                return afterPicks(queue, pick, pick.most.value_or(std::ssize(members)), matches);
            });
        });
    }

    const Tree& tree_;
    int depth_;
    long effort_;
    std::vector<Members> slots_;
    std::vector<Chances> kinds_;
    bool cut_ = false;
};

} // namespace twin

enum class Verdict { Agree, BothRefuse, TooLarge, Differ };

/// Compares the library's odds with the twin's.
inline Verdict compareWithTwin(const dice::Expression& roll, int depth, long effort) {
    twin::BruteForce slow(roll, depth, effort);
    std::optional<Chances> expected;
    try {
        expected = slow.chances();
    } catch (const twin::TooLarge&) {
        return Verdict::TooLarge;
    } catch (const twin::Impossible&) {
        expected.reset();
    }
    try {
        const dice::Distribution odds = dice::distribution(roll, {.depth = depth});
        return expected == chancesOf(odds) && slow.wasCut() == odds.getCut().has_value() ? Verdict::Agree
                                                                                         : Verdict::Differ;
    } catch (const dice::LimitError&) {
        return Verdict::TooLarge;
    } catch (const dice::Error&) {
        return expected ? Verdict::Differ : Verdict::BothRefuse;
    }
}

} // namespace test
