#include "notation/tree.hpp"

#include <dice/expression.hpp>

#include <gmock/gmock.h>

namespace {

using testing::HasSubstr;

TEST(Parse, GivesCanonicalText) {
    const std::vector<std::pair<const char*, const char*>> spellings{
        {"1D20 + 5", "d20+5"},
        {"1 d6", "d6"},
        {"2 d 6", "2d6"},
        {"+d6", "d6"},
        {"/r 2d6", "2d6"},
        {"/ROLL d%", "d%"},
        {"4dF", "4df"},
        {"d6 − 1", "d6-1"},
        {"d6\u00A0–\u202F1", "d6-1"},
        {"d6x10", "d6*10"},
        {"d6 × 10 ÷ 3", "d6*10/3"},
        {"d20 ≥ 5", "d20>=5"},
        {"d20≤5", "d20<=5"},
        {"d20=5", "d20==5"},
        {"d6≠3", "d6 != 3"},
        {"２ｄ６", "2d6"},
        {"4d6k3", "4d6kh3"},
        {"4d6d1", "4d6dl1"},
        {"4d6pl1ph", "4d6dl1dh1"},
        {"2d20kl", "2d20kl1"},
        {"2d20 kh1", "2d20kh1"},
        {"2d20kh-1", "2d20kh1-1"},
        {"d6mi2ma5", "d6min2max5"},
        {"d6rr1r=2", "d6r1r2"},
        {"d6r r2", "d6rrr2"},
        {"4dFr=-1", "4dfr=-1"},
        {"4dFr-1", "4dfr-1"},
        {"d6!>=5", "d6!>=5"},
        {"d6! >=5", "d6! >= 5"},
        {"d6!=3", "d6!3"},
        {"d6 !=3", "d6 != 3"},
        {"3d6!pl1", "3d6!dl1"},
        {"d6r!(-1)", "d6r!(-1)"},
        {"6d10cs >= 8f1", "6d10cs>=8f1"},
        {"(1d4)d6", "(d4)d6"},
        {"(2)d(6)", "2d6"},
        {"2d(2*3)", "2d(2*3)"},
        {"((d6))", "d6"},
        {"(d6+1)*2", "(d6+1)*2"},
        {"d6-(d6-1)", "d6-(d6-1)"},
        {"-(1d6)-4", "-d6-4"},
        {"--5", "5"},
        {"-9223372036854775808", "-9223372036854775808"},
        {"d{ 1, -1..3 : 2, 4:0 }", "d{1,-1..3:2}"},
        {"{d8!!,d6!!}k", "{d8!!, d6!!}kh1"},
        {"{3d12 + 4d10}kh3", "{3d12+4d10}kh3"},
        {"(2d6)ro<7", "(2d6)ro<7"},
        {"(2d6)pl", "(2d6)pl1"},
        {"max(d4,2)d6", "(max(d4, 2))d6"},
        {"CEIL(2*d6/3)", "ceil(2*d6/3)"},
        {"matches(5d6,1)!=3", "matches(5d6) != 3"},
        {"repeat(7,3d6)d1", "repeat(7, 3d6)dl1"},
        {"let X=d6 in x x x", "let x = d6 in x*x"},
        {"let d=d6 in d % 2", "let d = d6 in d % 2"},
        {"let p=3d6,q=p in {q}kh!=matches(p)", "let p = 3d6, q = p in {q}kh1 != matches(p)"},
        {"1+if d2=1 then 2 else 3", "1+(if d2==1 then 2 else 3)"},
        {"not (1 or 0) and 1", "not (1 or 0) and 1"},
        {"2d6 [Fire #1] + 3#  A Sword ", "2d6[Fire #1]+3 # A Sword"},
        {"(d6+1)[a]", "(d6+1)[a]"},
        {"(d6[a])[b]", "(d6[a])[b]"},
    };
    for (const auto& [typed, canonical] : spellings) {
        EXPECT_EQ(dice::parse(typed).toString(), canonical) << typed;
        EXPECT_EQ(dice::parse(canonical).toString(), canonical);
    }
}

TEST(Parse, PointsAtTheMistakeAndNamesTheMend) {
    struct Mistake {
        const char* text;
        std::size_t column;
        const char* mend;
    };
    const std::vector<Mistake> mistakes{
        {"", 1, "try 2d6+3"},
        {"2d6+", 5, "put dice or a number"},
        {"3d6q", 4, "not a modifier"},
        {"d6 d8", 4, "operator is missing"},
        {"d6 − ½", 6, "dice or a number"},
        {"d6 \xFF", 4, "no meaning"},
        {"1.5", 2, "whole numbers"},
        {"1,000", 2, "no separators"},
        {"d99999999999999999999999999999999", 2, "too large"},
        {"(2d6", 5, "close it with )"},
        {"2d6)", 4, "closes nothing"},
        {"1<2<3", 4, "do not chain"},
        {"d20 adv", 5, "2d20kh1"},
        {"flor(d6/2)", 1, "`floor`"},
        {"floor(d6/2+1)", 1, "last operation"},
        {"max(3d6)", 1, "3d6kh1"},
        {"let n=2 in nd6", 12, "(n)d6"},
        {"let d6=2 in 1", 5, "needs a name"},
        {"(let n=2 in n)+n", 16, "known name"},
        {"if 1 then 2", 12, "else 0"},
        {"{2d6+3}kh1", 1, "use commas"},
        {"{(2d6)+d8}", 1, "use commas"},
        {"let p=d6+1 in {p}", 15, "not a pool"},
        {"let p=3d6 in {p}!", 17, "already rolled"},
        {"(2d6)!", 7, "write the condition out"},
        {"(4d6)dl1", 6, "4d6dl1"},
        {"5d6cs", 6, "needs a condition"},
        {"5d6cs6kh1", 7, "comes last"},
        {"d6!>= 5", 4, "d6! >= 5"},
        {"d{3..1}", 3, "1..3"},
        {"d{1:0}", 2, "every weight is 0"},
        {"d{1:-2}", 5, "negative"},
        {"d{}", 3, "whole number"},
        {"d{0..9223372036854775807}", 3, "64 bits"},
        {"2d6[fire", 4, "not closed"},
        {"4d6[a]kh3", 7, "before any label"},
        {"d6x", 3, "d6!"},
        {"matches(d6+1)", 1, "pool of dice"},
    };
    for (const Mistake& mistake : mistakes) {
        try {
            ADD_FAILURE() << mistake.text << " was read as " << dice::parse(mistake.text).toString();
        } catch (const dice::ParseError& error) {
            EXPECT_EQ(error.getColumn(), mistake.column) << error.what();
            EXPECT_THAT(error.getReason(), HasSubstr(mistake.mend)) << error.what();
            EXPECT_THAT(error.what(), testing::EndsWith("\n" + std::string(mistake.column + 1, ' ') + "^"));
        }
    }
}

TEST(Parse, HintsOnlyWhereOtherToolsDiffer) {
    EXPECT_THAT(dice::parse("10d10>=8").getHints(), testing::ElementsAre(HasSubstr("10d10cs>=8")));
    EXPECT_THAT(dice::parse("6x3d6").getHints(), testing::ElementsAre(HasSubstr("-n 6")));
    for (const char* plain : {"d10>=8", "2d6>=7", "2d20kh1>=8", "(5d10)>=8", "3d6+1>4", "6*3d6", "3d6x6"}) {
        EXPECT_THAT(dice::parse(plain).getHints(), testing::IsEmpty()) << plain;
    }
}

TEST(Parse, PutsConstantsInPlace) {
    const dice::ParseOptions options{.constants = {{"Str", -1}, {"n", 3}}};
    EXPECT_EQ(dice::parse("(n)d6+STR+(let n=d4 in n)", options).toString(), "3d6+-1+(let n = d4 in n)");
    for (const char* name : {"", "d6", "if", "a b", "2n"}) {
        EXPECT_THROW(std::ignore = dice::parse("1", {.constants = {{name, 1}}}), dice::Error) << name;
    }
}

TEST(Parse, StopsAtItsLimits) {
    const auto repeated = [](std::string_view piece, std::size_t times) {
        std::string text;
        while (times-- > 0) {
            text += piece;
        }
        return text;
    };
    const std::string longest = "11" + repeated("+1", dice::detail::notation::maxRollBytes / 2 - 1);
    EXPECT_EQ(dice::parse(longest).roll().total, 11 + 32'767);
    EXPECT_THROW(std::ignore = dice::parse(longest + " "), dice::LimitError);

    constexpr std::size_t deepest = dice::detail::notation::maxNesting;
    const std::vector<std::pair<const char*, const char*>> nests{{"(", "+1)"},
                                                                 {"-", ""},
                                                                 {"not ", ""},
                                                                 {"abs(", ")"},
                                                                 {"d(", ")"},
                                                                 {"{1,", "}"},
                                                                 {"if 0 then 1 else ", ""},
                                                                 {"let a=1 in ", ""}};
    for (const auto& [before, after] : nests) {
        const std::string text = repeated(before, deepest) + "d2" + repeated(after, deepest);
        EXPECT_NO_THROW(std::ignore = dice::parse(text).roll()) << before;
        EXPECT_THROW(std::ignore = dice::parse(before + text + after), dice::LimitError) << before;
    }
}

} // namespace
