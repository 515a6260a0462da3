#include "roller/roller.hpp"

#include <algorithm>

namespace dice::detail::roller {
namespace {

/// After this many rerolls or explosions of one die, check that it can ever stop. Ordinary rolls never pay for that.
constexpr int suspiciousRun = 64;

} // namespace

void Roller::setValue(Member& member, std::int64_t value) {
    member.value = value;
    if (trace_ != nullptr) {
        (*trace_)[member.step].value = value;
    }
}

template <class Visit>
void Roller::visitByRank(std::size_t first, std::size_t count, bool highest, Visit visit) {
    const std::span pool = std::span(work_.members).subspan(first);
    // Ranks are lowest for the dice most wanted; `~` reverses the order of all 64-bit numbers.
    const auto rankOf = [&](const Member& member) { return highest ? ~member.value : member.value; };
    std::vector<std::int64_t>& ranks = work_.sorted;
    ranks.resize(pool.size());
    std::ranges::transform(pool, ranks.begin(), rankOf);
    const auto boundary = ranks.begin() + static_cast<std::ptrdiff_t>(std::min(count, pool.size() - 1));
    std::ranges::nth_element(ranks, boundary);
    auto ties = std::count(ranks.begin(), ranks.begin() + static_cast<std::ptrdiff_t>(count), *boundary);
    for (const Member member : pool) {
        visit(member, rankOf(member) < *boundary || (rankOf(member) == *boundary && ties-- > 0));
    }
}

void Roller::modify(NodeId /*id*/, std::size_t first, const Select& select) {
    const std::uint64_t asked = countOf(select.count, Fault::NegativeSelect);
    const std::size_t size = work_.members.size() - first;
    const auto kept = static_cast<std::size_t>(select.keptOf(size, asked));
    if (kept == size) {
        return;
    }
    std::size_t end = first;
    visitByRank(first, kept, select.keepsHighest(), [&](const Member& member, bool stays) {
        if (stays) {
            work_.members[end++] = member;
        } else if (trace_ != nullptr) {
            (*trace_)[member.step].dropped = true;
        }
    });
    work_.members.resize(end);
}

void Roller::flag(std::size_t first, const Mark& mark) {
    const std::size_t test = pushTests({&mark.condition, 1});
    for (const Member& member : std::span(work_.members).subspan(first)) {
        if (passes(test, member.kind, member.value) && trace_ != nullptr) {
            Step& step = (*trace_)[member.step];
            (mark.kind == Mark::Kind::Critical ? step.critical : step.fumble) = true;
        }
    }
    work_.tests.resize(test);
}

void Roller::pickByRank(std::size_t first, const Pick& pick) {
    const std::size_t end = work_.members.size();
    work_.isPicked.resize(first);
    work_.isPicked.resize(end);
    for (const bool highest : {true, false}) {
        const auto count =
            std::min<std::uint64_t>(static_cast<std::uint64_t>(highest ? pick.highest : pick.lowest), end - first);
        if (std::size_t index = first; count > 0) {
            visitByRank(first, static_cast<std::size_t>(count), highest, [&](const Member& /*member*/, bool isAmong) {
                work_.isPicked[index] = work_.isPicked[index] || isAmong;
                ++index;
            });
        }
    }
}

void Roller::explodeByRank(std::size_t first, const Pick& pick) {
    for (std::size_t index = first; index < work_.members.size();) {
        spendSteps(work_.members.size() - first);
        pickByRank(first, pick);
        for (const std::size_t endOfRound = work_.members.size(); index < endOfRound; ++index) {
            if (!work_.isPicked[index]) {
                continue;
            }
            if (trace_ != nullptr) {
                (*trace_)[work_.members[index].step].exploded = true;
            }
            work_.members.push_back(fresh(work_.members[index]));
        }
    }
}

void Roller::modify(NodeId id, std::size_t first, const Pick& pick) {
    if (pick.again && pick.ranks()) {
        explodeByRank(first, pick);
        return;
    }
    const std::size_t tests = pushTests(pick.conditions);
    const std::size_t end = work_.members.size();
    pickByRank(first, pick);
    // The new pool is pushed on top of the old one, which is then erased.
    std::int64_t left = pick.most.value_or(std::numeric_limits<std::int64_t>::max());
    for (std::size_t index = first; index < end; ++index) {
        const Member member = work_.members[index];
        const bool isPicked = work_.isPicked[index] || passes(tests, member.kind, member.value);
        if (isPicked && pick.redraws()) {
            pushRedrawn(id, member, pick, tests, left);
        } else if (isPicked == (pick.action == Pick::Action::Keep)) {
            work_.members.push_back(member);
        } else if (trace_ != nullptr) {
            (*trace_)[member.step].dropped = true;
        }
    }
    const auto bottom = work_.members.begin();
    work_.members.erase(bottom + static_cast<std::ptrdiff_t>(first), bottom + static_cast<std::ptrdiff_t>(end));
    work_.tests.resize(tests);
}

void Roller::pushRedrawn(NodeId id, Member member, const Pick& pick, std::size_t tests, std::int64_t& left) {
    const bool explodes = pick.action == Pick::Action::Explode;
    for (int run = 0; left > 0 && (run == 0 || (pick.again && passes(tests, member.kind, member.value)));
         ++run, --left) {
        if (run == suspiciousRun && !pick.most) {
            failIfEndless(id, tests, member.kind, explodes ? Fault::EndlessExplosion : Fault::EndlessReroll);
        }
        if (trace_ != nullptr) {
            (explodes ? (*trace_)[member.step].exploded : (*trace_)[member.step].rerolled) = true;
        }
        if (explodes) {
            work_.members.push_back(member);
        }
        member = fresh(member);
    }
    work_.members.push_back(member);
}

void Roller::modify(NodeId /*id*/, std::size_t first, const Clamp& clamp) {
    const std::int64_t bound = evaluate(clamp.bound);
    for (Member& member : std::span(work_.members).subspan(first)) {
        setValue(member,
                 clamp.kind == Clamp::Kind::AtLeast ? std::max(member.value, bound) : std::min(member.value, bound));
    }
}

void Roller::modify(NodeId id, std::size_t first, const Reroll& reroll) {
    const std::size_t tests = pushTests(reroll.conditions);
    for (std::size_t index = first; index < work_.members.size(); ++index) {
        Member member = work_.members[index];
        for (int run = 0; (run == 0 || !reroll.once) && passes(tests, member.kind, member.value); ++run) {
            if (run == suspiciousRun) {
                failIfEndless(id, tests, member.kind, Fault::EndlessReroll);
            }
            if (trace_ != nullptr) {
                (*trace_)[member.step].rerolled = true;
            }
            member = fresh(member);
        }
        work_.members[index] = member;
    }
    work_.tests.resize(tests);
}

void Roller::modify(NodeId id, std::size_t first, const Explode& explode) {
    const std::size_t test = pushTests({&explode.condition, 1});
    // The new pool is pushed on top of the old one, which is then erased.
    const std::size_t end = work_.members.size();
    for (std::size_t index = first; index < end; ++index) {
        pushExplosion(id, work_.members[index], explode.kind, test);
    }
    const auto bottom = work_.members.begin();
    work_.members.erase(bottom + static_cast<std::ptrdiff_t>(first), bottom + static_cast<std::ptrdiff_t>(end));
    work_.tests.resize(test);
}

void Roller::pushExplosion(NodeId id, Member member, Explode::Kind kind, std::size_t test) {
    work_.members.push_back(member);
    for (int run = 0; passes(test, member.kind, member.value); ++run) {
        if (run == suspiciousRun) {
            failIfEndless(id, test, member.kind, Fault::EndlessExplosion);
        }
        if (trace_ != nullptr) {
            (*trace_)[member.step].exploded = true;
        }
        member = fresh(member);
        std::int64_t value = member.value;
        if (kind == Explode::Kind::Compound) {
            check(id, arithmetic::apply(Operator::Add, work_.members.back().value, member.value, value));
            if (trace_ != nullptr) {
                (*trace_)[member.step].compounded = true;
            }
        } else {
            check(id,
                  arithmetic::apply(Operator::Subtract, member.value, kind == Explode::Kind::Penetrate ? 1 : 0, value));
            work_.members.push_back(member);
        }
        setValue(work_.members.back(), value);
    }
}

std::size_t Roller::pushTests(std::span<const Condition> conditions) {
    const std::size_t first = work_.tests.size();
    for (const Condition& condition : conditions) {
        const bool ownFace = condition.operand == notation::lowestFace || condition.operand == notation::highestFace;
        const std::int64_t number = ownFace ? 0 : evaluate(condition.operand);
        work_.tests.push_back({condition.relation, condition.operand, number});
    }
    return first;
}

std::int64_t Roller::numberOf(const Test& test, const Kind& kind) {
    if (test.operand == notation::lowestFace) {
        return kind.table != nullptr ? kind.table->lowest() : 1;
    }
    if (test.operand == notation::highestFace) {
        return kind.table != nullptr ? kind.table->highest() : kind.places;
    }
    return test.number;
}

bool Roller::passes(std::size_t firstTest, std::uint32_t kind, std::int64_t value) {
    const std::span tests = std::span(work_.tests).subspan(firstTest);
    spendSteps(tests.size());
    const auto isPassed = [&](const Test& test) {
        return arithmetic::holds(test.relation, value, numberOf(test, work_.kinds[kind]));
    };
    return tests.size() == 1 ? isPassed(tests.front()) : std::ranges::any_of(tests, isPassed);
}

void Roller::failIfEndless(NodeId id, std::size_t firstTest, std::uint32_t kind, Fault fault) {
    const Kind& die = work_.kinds[kind];
    if (die.places == 0) {
        return; // a total's possible values are not known here; maxDice ends the loop
    }
    // Look for a face that passes no test. If a run of faces has one, the lowest is the run's first face, a test's
    // number or one more than a test's number, so only those need trying.
    const FaceRun numbered{1, die.places, 1};
    for (const FaceRun& run : die.table != nullptr ? die.table->runs() : std::span(&numbered, 1)) {
        const auto stays = [&](std::int64_t face) {
            return face >= run.low && face <= run.high && !passes(firstTest, kind, face);
        };
        const auto staysNear = [&](const Test& test) {
            const std::int64_t number = numberOf(test, die);
            return stays(number) || (number < run.high && stays(number + 1));
        };
        spendSteps(work_.tests.size() - firstTest);
        if (stays(run.low) || std::ranges::any_of(std::span(work_.tests).subspan(firstTest), staysNear)) {
            return;
        }
    }
    notation::fail(tree_, id, fault);
}

} // namespace dice::detail::roller
