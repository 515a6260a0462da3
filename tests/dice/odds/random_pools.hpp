// Seeded random rolls that are mostly pools, where the planner has the most choices: long runs of modifiers, ties
// between dice of different kinds, and named pools with several queries.
#pragma once

#include <dice/die.hpp>

#include <initializer_list>
#include <string>

namespace test {

class RandomPools {
public:
    explicit RandomPools(std::uint64_t seed) : rng_(seed) {}

    std::string next() { return expand("R"); }

private:
    std::string pick(std::initializer_list<const char*> choices) {
        return expand(choices.begin()[dice::Die(static_cast<int>(choices.size())).roll(rng_) - 1]);
    }

    /// Each capital letter is a rule of the grammar.
    std::string expand(std::string_view pattern) {
        std::string text;
        for (const char symbol : pattern) {
            text += rule(symbol);
        }
        return text;
    }

    std::string rule(char symbol) {
        switch (symbol) {
        case 'R':
            return pick({"P", "P", "PcsC", "matches(P, N)", "let p = P in Q*100 + Q", "let p = P in Q*900 + Q*30 + Q",
                         "let p = P in if Q > 2 then Q else d2 + Q", "let p = P, q = {p}F in {q}F*50 + q*Q",
                         "let n = d2, p = P in {p}kh(n)*40 + Q", "let p = P, n = d2 in {p}kl(n)*40 + Q",
                         "let p = P in {p}cs=({p}kh1) + 9*Q", "let p = P, q = {p}kh(d2) in matches(q)*30 + Q",
                         "let p = P, t = {p}kl1 in {p}cs>(t+1)*30 + Q", "let p = P in {p}kh({p}cs>({p}kl1)) + Q",
                         "let p = 6D in matches(p, N)*10 + matches(p, N)", "let p = P, n = Q in repeat(2, n + d2)kh1",
                         "let n = P, p = P in n*Q"});
        case 'Q':
            return pick({"p", "{p}F", "{p}FF", "{p}csC", "{p}FcsCfC", "matches(p)", "matches({p}F, N)"});
        case 'P':
            return pick({"4D", "5DF", "NDMM", "3DMMM", "4DFF", "{ND+ND}MM", "{D+D+D}FM", "{D+D+D}FFM", "{2DM+NDM}M",
                         "{D+2D+D}FF", "{2DX+2DX}F", "{DX+D+2DX}", "{2D, D, N}FF", "repeat(3, 2DF)F", "(d3)DM"});
        case 'D':
            return pick({"d2", "d3", "d3", "d4", "d4", "d{0,2,4}", "d{1,1,2,4}", "d{-2,1,3}", "d{1,3,1000}", "d5",
                         "d{1..3,5:2,6:2}"});
        case 'M':
            return pick({"F", "F", "F", "!>2", "!!", "!!C", "!p", "!C", "!pC", "roC", "rC", "ro"});
        case 'X':
            return pick({"!", "!", "!p", "!1", "!>2"});
        case 'F':
            return pick({"khN", "klN", "dhN", "dlN", "dh1", "dl1", "min2", "max2", "max3"});
        case 'C':
            return pick({"N", "N", ">N", "<N"});
        case 'N':
            return pick({"1", "2", "2", "3"});
        default:
            return {symbol};
        }
    }

    dice::Rng rng_;
};

} // namespace test
