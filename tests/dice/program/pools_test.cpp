// Mixed pools, cards and cancelling, against a twin that lists every roll; and their edges, mistakes and limits.
#include "dice/program/shown.hpp"

#include <dice/error.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <numeric>
#include <random>
#include <ranges>

namespace {

using test::shown;

/// From the highest die down.
using Hand = std::vector<int>;

/// A pool as a program writes it, and the weight of each of its rolls.
struct ListedPool {
    std::string text;
    std::map<Hand, mpz_class> rolls;
};

template <class Combine>
ListedPool paired(std::string text, const ListedPool& left, const ListedPool& right, const Combine& combine) {
    ListedPool both{std::move(text), {}};
    for (const auto& [one, weight] : left.rolls) {
        for (const auto& [other, factor] : right.rolls) {
            Hand hand = combine(one, other);
            std::ranges::sort(hand, std::greater{});
            both.rolls[hand] += weight * factor;
        }
    }
    return both;
}

Hand joinedHands(Hand hand, const Hand& more) {
    hand.insert(hand.end(), more.begin(), more.end());
    return hand;
}

Hand cancelledHand(Hand hand, const Hand& gone) {
    for (const int die : gone) {
        if (const auto found = std::ranges::find(hand, die); found != hand.end()) {
            hand.erase(found);
        }
    }
    return hand;
}

class ListedPools {
public:
    unsigned below(unsigned bound) { return static_cast<unsigned>(random_() % bound); }

    /// Its text may be a number or a sequence unless `isRandom`.
    ListedPool next(int depth, bool isRandom = true) {
        const unsigned form = depth > 0 ? below(5) : 0;
        if (form == 0) {
            return leaf(isRandom);
        }
        if (form == 1 && below(2) == 0) {
            const ListedPool inner = next(depth - 1);
            return paired("(-" + inner.text + ")", inner, {"", {{{}, 1}}}, [](Hand hand, const Hand& /*none*/) {
                std::ranges::transform(hand, hand.begin(), std::negate{});
                return hand;
            });
        }
        const bool isLeftRandom = below(3) > 0;
        const ListedPool left = next(depth - 1, isLeftRandom);
        const ListedPool right = next(depth - 1, !isLeftRandom);
        return form < 3 ? paired("[pool " + left.text + " and " + right.text + "]", left, right, joinedHands)
                        : paired("[" + left.text + " without " + right.text + "]", left, right, cancelledHand);
    }

private:
    ListedPool leaf(bool isRandom) {
        Hand faces(1 + below(5));
        const bool isNumbered = below(3) == 0; // such dice share their low faces, and are joined there
        std::string list;
        for (int i = 0; int& face : faces) {
            face = isNumbered ? ++i : static_cast<int>(below(6)) - 1;
            list += (list.empty() ? "{" : ",") + std::to_string(face);
        }
        list += "}";
        std::ranges::sort(faces, std::greater{});
        const unsigned form = below(isRandom ? 2 : 5);
        if (form == 0) {
            const unsigned count = 1 + below(3);
            ListedPool die;
            for (const int face : faces) {
                ++die.rolls[{face}];
            }
            ListedPool dice = die;
            for (unsigned more = 1; more < count; ++more) {
                dice = paired("", dice, die, joinedHands);
            }
            return {"(" + std::to_string(count) + "d" + list + ")", dice.rolls};
        }
        if (form == 1) {
            return drawn(list, faces, static_cast<int>(below(static_cast<unsigned>(faces.size()) + 1)));
        }
        if (form == 2) {
            return {list, {{faces, 1}}};
        }
        if (form == 3) {
            return {"(" + std::to_string(faces[0]) + ")", {{{faces[0]}, 1}}};
        }
        return {std::array{"{}", "(0d6)", "(d{})"}.at(below(3)), {{{}, 1}}};
    }

    static ListedPool drawn(const std::string& list, const Hand& deck, int cards) {
        ListedPool draw{"[draw " + std::to_string(cards) + " from " + list + "]", {}};
        for (unsigned subset = 0; subset < 1U << deck.size(); ++subset) {
            Hand hand;
            for (std::size_t card = 0; card < deck.size(); ++card) {
                hand.insert(hand.end(), subset >> card & 1U, deck[card]);
            }
            if (std::ssize(hand) == cards) {
                ++draw.rolls[hand];
            }
        }
        return draw;
    }

    std::mt19937 random_{14}; // its numbers are the same everywhere
};

/// The odds of a function of the roll, as `shown` writes them.
std::string listedOdds(const ListedPool& pool, const std::function<long(const Hand&)>& answer) {
    std::map<long, mpz_class> odds;
    for (const auto& [hand, weight] : pool.rolls) {
        odds[answer(hand)] += weight;
    }
    mpz_class common = 0;
    for (const auto& [value, weight] : odds) {
        common = gcd(common, weight);
    }
    std::string text;
    for (const auto& [value, weight] : odds) {
        text += std::to_string(value) + (odds.size() > 1 ? ":" + mpz_class(weight / common).get_str() : "") + " ";
    }
    return text.substr(0, text.size() - 1);
}

long sumOfPlaces(const Hand& hand, long first, long count) {
    long sum = 0;
    for (long place = std::max(first, 0L); place < std::min(first + count, std::ssize(hand)); ++place) {
        sum += hand[static_cast<std::size_t>(place)];
    }
    return sum;
}

long listedSet(const Hand& hand) {
    long most = 0;
    for (const int die : hand) {
        most = std::max(most, std::ranges::count(hand, die));
    }
    return most;
}

long listedRun(const Hand& hand) {
    int most = 0;
    for (const int die : hand) {
        while (std::ranges::all_of(std::views::iota(die, die + most + 1),
                                   [&](int face) { return std::ranges::count(hand, face) > 0; })) {
            ++most;
        }
    }
    return most;
}

TEST(ProgramPools, EveryQuestionAgreesWithListingTheRolls) {
    ListedPools pools;
    for (int round = 0; round < 400; ++round) {
        const ListedPool pool = pools.next(round % 4);
        const bool lowestFirst = pools.below(2) == 0;
        const long k = 1 + pools.below(3);
        const auto at = [&](const Hand& hand, long position) {
            return sumOfPlaces(hand, lowestFirst ? std::ssize(hand) - position : position - 1, 1);
        };
        const std::string start = std::string(lowestFirst ? R"(set "position order" to "lowest first" )" : "") +
                                  "K: " + std::to_string(k) + " P: " + pool.text + R"(
            function: code S:s { C: 1 loop X over S { C: 3 * C + X } result: C }
            function: sets S:s { result: 10 * [largest set in S] + [longest run in S] }
            function: second D:d { result: 2@D }
            output )";
        const std::initializer_list<std::pair<const char*, std::function<long(const Hand&)>>> questions{
            {"P", [](const Hand& hand) { return sumOfPlaces(hand, 0, 99); }},
            {"#P", [](const Hand& hand) { return std::ssize(hand); }},
            {"K@P", [&](const Hand& hand) { return at(hand, k); }},
            {"{1, K, 4}@P", [&](const Hand& hand) { return at(hand, 1) + at(hand, k) + at(hand, 4); }},
            {"[second P]", [&](const Hand& hand) { return at(hand, 2); }},
            {"[highest K of P]", [&](const Hand& hand) { return sumOfPlaces(hand, 0, k); }},
            {"[lowest K of P]", [&](const Hand& hand) { return sumOfPlaces(hand, std::ssize(hand) - k, k); }},
            {"[middle K of P]",
             [&](const Hand& hand) { return sumOfPlaces(hand, std::max(std::ssize(hand) - k, 0L) / 2, k); }},
            {"[count {1, K} in P]",
             [&](const Hand& hand) { return std::ranges::count(hand, 1) + std::ranges::count(hand, k); }},
            {"[P contains K]", [&](const Hand& hand) { return std::min(std::ranges::count(hand, k), 1L); }},
            {"[largest set in P]", listedSet},
            {"[longest run in P]", listedRun},
            {"[sets P]", [](const Hand& hand) { return 10 * listedSet(hand) + listedRun(hand); }},
            {"[code P]",
             [&](const Hand& hand) {
                 long code = 1;
                 for (long position = 1; position <= std::ssize(hand); ++position) {
                     code = 3 * code + at(hand, position);
                 }
                 return code;
             }},
        };
        for (const auto& [question, answer] : questions) {
            ASSERT_EQ(shown(start + question), listedOdds(pool, answer)) << start << question;
        }
    }
}

TEST(ProgramPools, PairsAgreeWithListingTheRolls) {
    ListedPools pools;
    for (int round = 0; round < 400; ++round) {
        const ListedPool left = pools.next(round % 3, false);
        const ListedPool right = pools.next(round % 2, false);
        const ListedPool wins = paired("output [pairs where " + left.text + " beats " + right.text + "]", left, right,
                                       [](const Hand& one, const Hand& other) {
                                           Hand won{0};
                                           for (std::size_t i = 0; i < std::min(one.size(), other.size()); ++i) {
                                               won[0] += one[i] > other[i] ? 1 : 0;
                                           }
                                           return won;
                                       });
        ASSERT_EQ(shown(wins.text), listedOdds(wins, [](const Hand& won) { return won[0]; })) << wins.text;
    }
}

/// The rolls of several pools, each die written as `3 * (face + 10) + pool`.
ListedPool sideBySide(ListedPools& pools, int count, int depth) {
    ListedPool all{"", {{{}, 1}}};
    for (int side = 0; side < count; ++side) {
        const ListedPool pool = pools.next(depth, side == 0);
        all = paired(all.text + (side > 0 ? " and " : "") + pool.text, all, pool, [&](Hand hand, const Hand& more) {
            for (const int face : more) {
                hand.push_back(3 * (face + 10) + side);
            }
            return hand;
        });
    }
    return all;
}

/// For each face that shows in such a roll, a number that tells the face and its counts.
std::vector<long> faceCodes(const Hand& hand, bool lowestFirst) {
    std::map<int, long> codes;
    for (const int die : hand) {
        const int face = die / 3 - 10;
        codes.try_emplace(face, face + 10).first->second += std::array{20, 300, 5000}.at(std::size_t(die % 3));
    }
    std::vector<long> ordered;
    std::ranges::copy(codes | std::views::values, std::back_inserter(ordered));
    if (!lowestFirst) {
        std::ranges::reverse(ordered);
    }
    return ordered;
}

TEST(ProgramFolds, AgreeWithListingTheRolls) {
    ListedPools pools;
    for (int round = 0; round < 150; ++round) {
        const int count = 1 + round % 3;
        const bool lowestFirst = pools.below(2) == 0;
        ListedPool all = sideBySide(pools, count, 3 - count);
        const std::string head = std::string(" F ") + std::array{"A", "A B", "A B C"}.at(std::size_t(count - 1)) +
                                 " { N: 20 * A + 300 * B + 5000 * C X: F + 10 + N ";
        const std::string start = "B: 0 C: 0 function: mix S X { result: 3 * S + X - (3 * S + X) / 101 * 101 }" +
                                  ("function: number S" + head + "if N { result: [mix S X] } result: S }") +
                                  ("function: parts S T" + head + "if N { result: (T, [mix S X]) } result: (S, T) }") +
                                  ("function: list S" + head + "result: {S, X:(N > 0)} }") +
                                  ("function: some S" + head + "if N = 0 { result: S } if A < 2 { result: S + X } }") +
                                  "function: read S:s { R: 1 loop X over S { if X { R: [mix R X] } } result: R }";
        const std::string over = " over " + all.text + (lowestFirst ? " lowest first]" : "]");
        const auto mixed = [&](long state, std::size_t stride) {
            return [=](const Hand& hand) {
                const std::vector<long> codes = faceCodes(hand, lowestFirst);
                long mix = state;
                for (std::size_t i = (codes.size() + stride - 1) % stride; i < codes.size(); i += stride) {
                    mix = (3 * mix + codes[i]) % 101;
                }
                return mix;
            };
        };
        const auto expect = [&](const std::string& question, const std::string& odds) {
            EXPECT_EQ(shown(start + "output " + question), odds) << start << "output " << question;
        };
        expect(R"([fold "number" from 1)" + over, listedOdds(all, mixed(1, 1)));
        expect(R"(2@[fold "parts" from (7, 7))" + over, listedOdds(all, mixed(7, 2)));
        expect(R"([read [fold "list" from {})" + over + "]", listedOdds(all, mixed(1, 1)));
        std::erase_if(all.rolls, [](const auto& roll) {
            const auto isPair = [](int die, int next) { return die == next && die % 3 == 0; };
            return std::ranges::adjacent_find(roll.first, isPair) != roll.first.end();
        });
        const auto sum = [](const Hand& hand) {
            const std::vector<long> codes = faceCodes(hand, false);
            return std::reduce(codes.begin(), codes.end());
        };
        expect(R"([fold "some" from 0)" + over, all.rolls.empty() ? "empty" : listedOdds(all, sum));
    }
}

TEST(ProgramFolds, KeepTheirEdges) {
    const std::string start = R"(
        function: faces S F N { result: 10 * S + F }
        function: sets S F N { result: {S, N:(N > 1)} }
        function: both S F N { result: S + (N, F * N) }
        function: times S F N { result: S + K * N } )";
    for (const auto& [program, odds] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"(output [fold "faces" from 0 over [pool d{1, 7} and [d2 without 4]]])", "7421"},
             {R"(output [fold "faces" from 0 over 2d3 lowest first])", "123"},
             {R"(set "position order" to "lowest first" output [fold "faces" from 0 over 2d3])", "321"},
             {R"(output [fold "faces" from 5 over 0d6] output [fold "both" from (1, 2) over 0d6])", "5 | (1,2)"},
             {R"(if [fold "faces" from 0 over {1, 3, 1}] = 31 { output #[fold "sets" from {} over {1, 2}] })", "0"},
             {R"(output [fold "sets" from {} over 4d2])", "(2,2):3 (3,0):4 (4,0):1"},
             {R"(output [fold "sets" from {} over 2d2])", "0:1 2:1"},
             {R"(output [fold "both" from (0, 0) over 2d2])", "(2,2):1 (2,3):2 (2,4):1"},
             {R"(function: f { result: [fold "times" from 0 over 30d6] } loop K over {1, 2} { output [f] })",
              "30 | 60"},
             {R"(function: f R:s { K: 1@R result: [fold "times" from 0 over 2d6] } output [f 2d2])", "2:1 4:3"},
             {R"(function: f R:s { result: [fold "faces" from 0 over R] } output [f 2d2])", "1:1 2:1 21:2"},
         }) {
        EXPECT_EQ(shown(start + program), odds) << program;
    }
}

TEST(ProgramPools, LongWeightsAgreeWithTheMethodsForIndependentDice) {
    for (const std::string question : {"[highest 3 of P]", "[middle 2 of P]", "[largest set in P]", "P"}) {
        EXPECT_EQ(shown("P: [[pool 20d4 and 15d{1, 2, 2, 3}] without 9] output " + question),
                  shown("P: [pool 20d4 and 15d{1, 2, 2, 3}] output " + question));
    }
    // The cards that are drawn from a deck mirror those that are left.
    EXPECT_EQ(shown("output [draw 60 from {1..4:25}]"), shown("output 250 - [draw 40 from {1..4:25}]"));
}

TEST(ProgramPools, KeepTheirEdges) {
    for (const auto& [program, odds] : std::initializer_list<std::pair<const char*, const char*>>{
             {"if #[pool 2d6 and [draw 3 from {1..9}]] = 5 { output 1 }", "1"},
             {"output #(0d6) output #[pool 0d6 and 0d6] output #[pool d{0} and 0d6]", "1 | 0 | 1"},
             {"output [largest set in 0d6] output [largest set in d{0}]", "0 | 1"},
             {"function: f A:s B:s { result: [highest 1 of [A without B]] } output [f (3d{4}) (d{4})]", "4"},
             {"output [pool {1, 2} and {5}]", "8"},
             {"S: [pool {1, 2} and {5}] S: {S, 1} output [lowest 1 of S]", "9"},
             {"S: [{3, 1, 3, 2} without {3, 7}] output 100 * 1@S + 10 * 2@S + 3@S", "321"},
             {R"(set "position order" to "lowest first" S: [pool {3, 1} and 2] output 10 * 1@S + 2@S)", "12"},
             {"output [maximum of [pool d4 and [draw 2 from {1..6}]]]", "15"},
             {"output [highest 2 of d{9} and [draw 2 from {1..3}]]", "11:1 12:2"},
             {"output [draw d2 from {1, 2}]", "1:1 2:1 3:2"},
             {"output {[draw 2 from {1..3}]}", "3:1 4:1 5:1"},
             {"output 2d[draw 2 from {1, 1, 2}]", "4:1 5:4 6:4"},
             {"function: f N:n { result: N * 2 } output [f [2d2 without 2]]", "2:1 4:1"},
             {"function: pool A and B { result: 7 } output [pool d6 and d8]", "7"},
             {"output [longest run in 2d{-9223372036854775807 - 1, 9223372036854775807}]", "1"},
         }) {
        EXPECT_EQ(shown(program), odds) << program;
    }
}

template <class Error>
void expectPoolError(const std::string& program, const std::string& part) {
    try {
        ADD_FAILURE() << program << " gave " << shown(program, {.maxWork = 30'000'000});
    } catch (const Error& error) {
        EXPECT_NE(std::string(error.what()).find(part), std::string::npos) << error.what();
    }
}

TEST(ProgramPools, MistakesNameTheirMend) {
    expectPoolError<dice::ProgramError>("output [draw 4 from {1..3}]",
                                        "cannot draw 4 from a deck of 3; draw from 0 to 3");
    expectPoolError<dice::ProgramError>("output [draw -1 from {1..3}]", "cannot draw -1");
    expectPoolError<dice::ProgramError>("output [draw 5 from d52]", "the deck must be a sequence");
}

TEST(ProgramFolds, MistakesNameTheirMend) {
    for (const auto& [program, part] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"(function: f S F { result: S } output [fold "f" from 0 over d6])", "give it 3 parameters"},
             {R"(function: f S F N { result: S } output [fold "f" from (0, 0) over d6 and d6])", "or 5 to take"},
             {R"(function: f S T F N { result: S } output [fold "f" from 0 over d6])", "give it 3 parameters"},
             {R"(function: f S T F N { result: S } output [fold "f" from (0, 0) over d6])", "2 parts, but gave 1"},
             {R"(function: f S F N { result: d6 } output [fold "f" from 0 over d6])", "`[f ? ? ?]` gave dice"},
             {R"(function: f S F N { result: S } output [fold "f" from d2 over d6])", "not dice"},
             {R"(function: f S F N { result: S } output [fold "f" from 0 over (d2, d2)])", "a joint die does not fit"},
         }) {
        expectPoolError<dice::ProgramError>(program, part);
    }
}

TEST(ProgramPools, RefusalsSayWhatWasLarge) {
    expectPoolError<dice::LimitError>("output [300d6 without 200d6]", "300 dice and 200 dice");
    expectPoolError<dice::LimitError>("output [draw 500 from {1..1000}]", "500 cards");
    expectPoolError<dice::LimitError>(R"(function: f S F N { result: {S, N} } output [fold "f" from {} over 30d20])",
                                      "the states to tell apart");
    const auto joined = [](int kinds) {
        return "P: d1 loop N over {2.." + std::to_string(kinds) + "} { P: [pool P and d{N}] } output #P";
    };
    EXPECT_EQ(shown(joined(200)), "200");
    expectPoolError<dice::LimitError>(joined(201), "maxPoolTerms (200)");
}

} // namespace
