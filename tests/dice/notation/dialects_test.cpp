// Each roll in a dialect must have the odds of a native roll that was written from that dialect's reference.
#include <dice/distribution.hpp>
#include <dice/expression.hpp>

#include <gmock/gmock.h>

namespace {

using dice::Dialect;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Pairs = std::initializer_list<std::pair<const char*, const char*>>;

dice::Expression inDialect(Dialect dialect, const std::string& text) {
    return dice::parse(text,
                       {.constants = {{"Str Mod", 3}, {"abilities.dex.mod", -1}, {"level", 5}}, .dialect = dialect});
}

void expectMeanings(Dialect dialect, Pairs pairs) {
    for (const auto& [typed, meant] : pairs) {
        SCOPED_TRACE(typed);
        const dice::Expression roll = inDialect(dialect, typed);
        EXPECT_EQ(dice::distribution(roll, {.depth = 2}), dice::distribution(dice::parse(meant), {.depth = 2})) << roll;
        EXPECT_EQ(dice::parse(roll.toString()), roll);
    }
}

void expectRefusals(Dialect dialect, Pairs pairs) {
    for (const auto& [typed, reason] : pairs) {
        const std::string text = typed;
        EXPECT_THAT([&] { return inDialect(dialect, text); }, ThrowsMessage<dice::ParseError>(HasSubstr(reason)))
            << text;
    }
}

TEST(Roll20, DiceAndModifiers) {
    expectMeanings(Dialect::Roll20, {{"3d6>3", "3d6cs>=3"},
                                     {"10d6<4f>5", "10d6cs<=4f>=5"},
                                     {"3d6=6", "3d6cs6"},
                                     {"4dF>0f<-1", "4dFcs>=0f=-1"},
                                     {"2d8r<2", "2d8r<=2"},
                                     {"2d8r1r3r", "2d8r1r3"},
                                     {"2d6ro1ro2", "2d6ro<3"},
                                     {"3d6!>5", "3d6!>=5"},
                                     {"2d6!!5", "2d6!!5"},
                                     {"2d6!p", "2d6!p"},
                                     {"3d6k2!", "3d6!kh2"},
                                     {"4d6k3r1", "4d6r1kh3"},
                                     {"4d6>5d1", "4d6dl1cs>=5"},
                                     {"2d6r1!", "2d{2..6}!"},
                                     {"d4!ro1", "d{1,2..4:5}!"},
                                     {"8d6sd", "8d6"},
                                     {"1d20cs>19cf<2cs10+5", "d20+5"},
                                     {"2d6m", "2d6"},
                                     {"2d6mt", "d6 == 1"},
                                     {"4d2mt", "d{1:10,2:6}"},
                                     {"3d6mt3>5", "d108 == 1"},
                                     {"(7/2)d(2.4)", "4d2"},
                                     {"[[1d4]]d[[2*3]]kh[[1]]", "(d4)d6kh1"}});
}

TEST(Roll20, MarksAndSortingAreKept) {
    for (const auto& [typed, canonical] : Pairs{{"1d20cs>19cf<2+5", "d20crit>=19fumble<=2+5"},
                                                {"2d20cscfkh1", "2d20kh1critfumble"},
                                                {"1d20cs>[[20-@{level}]]", "d20crit>=15"},
                                                {"{3d20cs20+5}>21", "3d20crit20cs>=16"},
                                                {"8d6sd>4", "8d6sort(down)cs>=4"},
                                                {"{2d6+d8}s", "{2d6+d8}sort"},
                                                {"{2d6, d8}sa", "{2d6, d8}sort"},
                                                {"5d6m", "5d6sort"}}) {
        EXPECT_EQ(inDialect(Dialect::Roll20, typed).toString(), canonical);
    }
}

TEST(Roll20, Groups) {
    expectMeanings(Dialect::Roll20, {{"{5d6!!}>8", "5d6!!cs>=8"},
                                     {"{3d20+5}>21f<10", "3d20cs>=16f<=5"},
                                     {"{2d6-[[d2]]}>3", "2d6cs>=(3+d2)"},
                                     {"1d20+13>21", "d20>=8"},
                                     {"{4d6+3d8}k4", "{4d6+3d8}kh4"},
                                     {"{2d6+2+d8}d1", "{2d6+d8}dl1+2"},
                                     {"{2d6+2d8, d20+3, 5}d1", "{2d6+2d8, d20+3, 5}dl1"},
                                     {"{d6/2, d4}>2", "(d6>=4)+(d4>=2)"},
                                     {"{1d10, 0d0+7}kl1", "min(d10, 7)"},
                                     {"{{1d10, 3+1d0}kh1, 7}kl1", "min(max(d10, 3), 7)"},
                                     {"{[[d6+d6]]}>7", "2d6>=7"},
                                     {"{2d6+1}", "2d6+1"}});
}

TEST(Roll20, ArithmeticIsExact) {
    expectMeanings(Dialect::Roll20, {{"1d6/2*2", "d6"},
                                     {"floor(d6/2+d6/2)", "2d6/2"},
                                     {"ceil(1.5*d6)", "ceil(3*d6/2)"},
                                     {"round(d6/(d3*2-3))", "let b = d3*2-3 in round(d6/b)"},
                                     {"floor(12/d4/d3+1/2)", "round(12/(d4*d3))"},
                                     {"(d6-4)%3", "d{0,-2,-1,0,1,2}"},
                                     {"d6%-4", "d6%4"},
                                     {"2**d4+d3**2", "d{2,4,8,16}+d{1,4,9}"},
                                     {"2**3**2*2**-1", "256"},
                                     {"abs(d4-3)+floor(@{str mod}/2)", "abs(d4-3)+1"},
                                     {"@{level}d6", "5d6"}});
}

TEST(Foundry, DiceAndModifiers) {
    expectMeanings(Dialect::Foundry,
                   {{"2d6r", "2d6ro1"},
                    {"2d6rr<3", "2d6r<3"},
                    {"d4rr1rr2", "d{1,3:4,4:4}"},
                    {"2d4r1=1", "let a = d4, b = d4 in if a == 1 then d4 + b else a + (if b == 1 then d4 else b)"},
                    {"2d6x", "2d6!"},
                    {"2d6xo>4", "repeat(2, let r = d6 in r + (if r > 4 then d6 else 0))"},
                    {"d2x2=2", "d{1:4,3:2,5,6}"},
                    {"2d6khx", "2d6kh1!"},
                    {"4d6d", "4d6dl1"},
                    {"4d6min2max5k3", "4d6min2max5kh3"},
                    {"4d6min3cs<3", "4d6cs<3"},
                    {"3d6cs", "3d6cs6"},
                    {"4d6cs>3kl2", "4d6kl2cs>3"},
                    {"6d10cf<=2", "6d10cs<=2"},
                    {"3d5odd", "3d{0:2,1:3}"},
                    {"6d10cs>=8df=1", "6d10cs>=8f1"},
                    {"3d6cs>3df", "3d{-1,1}"},
                    {"3d6cf<3df", "3d{-1,0,0}"},
                    {"3d6cs<4df1", "3d{-1,1,1,0,0,0}"},
                    {"3d6cs>1df>4", "3d{0,1,1,1,-1,-1}"},
                    {"3d6evendf<3", "3d{-1,-1,0,1,0,1}"},
                    {"3d6df<3", "3d{-1,-1,3..6}"},
                    {"3d6sf<3", "3d{-1,-2,3..6}"},
                    {"3d6cs>4sf2", "3d{0,-2,0,0,1,1}"},
                    {"3d4cs>2x", "repeat(3, let r = d4 in (r > 2) + (if r == 4 then d4! else 0))"},
                    {"2d4min3xo<2", "repeat(2, let r = d4 in max(r, 3) + (if r == 1 then d4 else 0))"},
                    {"2d4min3r1", "repeat(2, let r = d4 in if r == 1 then d4 else max(r, 3))"},
                    {"3d4khcs<3rr<2", "let r = 3d4kh1 in if r == 1 then d{2..4} else r < 3"},
                    {"3d6ms>10", "3d6-10"},
                    {"3d6ms<(d4)", "d4-3d6"},
                    {"4dc+2dcc0", "6d{0,1}"},
                    {"4df", "4dF"},
                    {"(d4)d(d2*2)xo", "let s = d2*2 in repeat(d4, let r = d(s) in r + (if r == s then d(s) else 0))"},
                    {"{4d6,3d8}kh", "max(4d6, 3d8)"},
                    {"{4d6}kh", "4d6"},
                    {"{d6,d8/2,3}cs>=3", "(d6>=3)+(d8>=6)+1"}});
}

TEST(Foundry, FunctionsAndData) {
    expectMeanings(Dialect::Foundry, {{"1d20+@abilities.dex.mod", "d20-1"},
                                      {"(ceil(@level/2))d6", "3d6"},
                                      {"ceil(@level/2)d6", "3d6"},
                                      {"Math.max(d6, 2, d4)+min(1, d2)", "max(d6, 2, d4)+1"},
                                      {"trunc((d6-4)/2)", "d{-1,-1,0,0,0,1}"},
                                      {"sign(d6/2-2)", "d{-1:3,0,1:2}"},
                                      {"clamp(d6, 2, 5)+pow(d2, 3)", "d6min2max5+d{1,8}"}});
}

TEST(Avrae, SelectorsAndSets) {
    expectMeanings(Dialect::Avrae, {{"4d6k3", "4d6cs3*3"},
                                    {"4d6p1p>5", "4d{0,2..5,0}"},
                                    {"4d6pl1", "4d6dl1"},
                                    {"(1, 2, 3, 4, 5)kh1kl1", "6"},
                                    {"3d2ph1pl1", "d{1:3,2:4,4}"}, // Of three equal dice, both ends pick the first.
                                    {"2d6rol1", "max(d6, d6)+d6"},
                                    {"2d6ro1ro2", "2d6ro<3"},
                                    {"2d6rr1rr>5", "2d{2..5}"},
                                    {"2d6e6", "2d6!"},
                                    {"d4e3e4", "d4!>2"},
                                    {"d2eh1", "d{2:2,3:2,4:3,5}"},
                                    {"2d6rrl0eh0", "2d6"},
                                    {"2d6ra6", "let p = 2d6 in p + (if {p}cs6 then d6 else 0)"},
                                    {"2d6ral2", "3d6"},
                                    {"3d6mi2ma4", "3d6min2max4"},
                                    {"d%", "10*d10-10"},
                                    {"((6d6kh5)kl2[x])kh1", "6d6kh5kl2kh1"},
                                    {"(1d4+1, 3, 2d6kl1,)kh1", "max(d4+1, 3, 2d6kl1)"},
                                    {"(d4+1)k3+()", "3*(d4==2)"},
                                    {"(1.5, d2, 0.5)k>1*2", "3+4*(d2==2)"}});
}

TEST(Avrae, CutsOnlyTheTotal) {
    expectMeanings(Dialect::Avrae, {{"1d6/2*2", "d6"},
                                    {"d6/2+d6/2", "2d6/2"},
                                    {"(d6-4)/2", "d{-1,-1,0,0,0,1}"},
                                    {"(d6-4)//2", "(d6-4)/2"},
                                    {"(d6-4)%3", "(d6-4)%3"},
                                    {"60/d6/d2", "60/(d6*d2)"},
                                    {"-+-.5*5", "2"},
                                    {"d6/4 > 1 == 0", "d6<=4"},
                                    {"3 > 2 > 1", "0"}});
}

TEST(Dialects, KeepLabelsAndWords) {
    EXPECT_EQ(inDialect(Dialect::Roll20, "/gr [Str]2 + 2d6[fire][magic] \\ +2 for Bob").toString(),
              "2[Str]+2d6[fire, magic] # +2 for Bob");
    EXPECT_EQ(inDialect(Dialect::Roll20, "Attack: [[1d20+5]] to hit").toString(), "d20+5 # Attack: to hit");
    EXPECT_EQ(inDialect(Dialect::Foundry, "/gmr 2d6x[fire] # Burn").toString(), "2d6!6[fire] # Burn");
    EXPECT_EQ(inDialect(Dialect::Avrae, "!r 1d20 keep watch").toString(), "d20 # keep watch");
    EXPECT_EQ(inDialect(Dialect::Avrae, "1d20 **bold**").toString(), "d20 # **bold**");
    EXPECT_THAT(inDialect(Dialect::Avrae, "2d20 kh1").getHints(), testing::ElementsAre(HasSubstr("only a note")));
    EXPECT_THAT(inDialect(Dialect::Avrae, "1d20 adv").getHints(), testing::ElementsAre(HasSubstr("2d20kh1")));
}

TEST(Dialects, HintAtIdleModifiersButNotAtOtherTables) {
    using testing::ElementsAre;
    EXPECT_THAT(inDialect(Dialect::Foundry, "5d10cs>7x").getHints(), ElementsAre(HasSubstr("neither counts")));
    for (const auto& [dialect, typed] : {std::pair(Dialect::Avrae, "4d6k7"), {Dialect::Roll20, "3d6>7"}}) {
        EXPECT_THAT(dice::parse(typed, {.dialect = dialect}).getHints(), ElementsAre(HasSubstr("no die can meet")));
    }
    for (const auto& [dialect, typed] :
         {std::pair(Dialect::Avrae, "3d6>3"), {Dialect::Roll20, "d20>15"}, {Dialect::Foundry, "3d6cs<4df1"}}) {
        EXPECT_THAT(dice::parse(typed, {.dialect = dialect}).getHints(), ElementsAre()) << typed;
    }
}

TEST(Dialects, AttributesCanStayOpen) {
    const dice::Expression roll =
        dice::parse("floor(d20/@{Target|AC})+@{t1}", {.dialect = Dialect::Roll20, .allowsOpenNames = true});
    EXPECT_THAT(roll.getOpenNames(), testing::ElementsAre("target|ac", "t1"));
    EXPECT_EQ(dice::parse(roll.toString(), {.allowsOpenNames = true}), roll);
    EXPECT_EQ(dice::distribution(roll.bind({{"Target|AC", 4}, {"t1", 100}})),
              dice::distribution(dice::parse("d20/4+100")));
}

TEST(Dialects, RefuseByName) {
    expectRefusals(Dialect::Roll20, {{"1d20+?{Bonus|0}", "a query"},
                                     {"#attack", "a macro"},
                                     {"%{Bob|attack}", "an ability"},
                                     {"1t[loot]", "a rollable table"},
                                     {"&{template:default} {{hit=[[d20]]}}", "a roll template"},
                                     {"d20 &{tracker}", "&{tracker}"},
                                     {"hit [[d20]] for [[d6]]", "a second roll"},
                                     {"d20+@{wis}", "the attribute `wis` has no value"},
                                     {"1d6/2", "put floor(...)"},
                                     {"d6**0.5", "this exponent can be a fraction"},
                                     {"{3d6*2}>8", "can only be added"},
                                     {"d20 >= 10", "`>` has no meaning"},
                                     {"3d6f1", "follow a count"},
                                     {"2d6x", "no modifier that Roll20 allows"},
                                     {"/w gm d20", "chat command"}});
    expectRefusals(Dialect::Foundry, {{"3d6>3", "no modifier that Foundry allows"},
                                      {"d6*1.5", "Foundry would keep"},
                                      {"sqrt(d6)", "`sqrt` is not known"},
                                      {"5d10cs>7xkh", "put the x or r before"},
                                      {"4d6khr1<3", "first modifier"},
                                      {"d20 5", "an operator is missing"}});
    expectRefusals(Dialect::Avrae, {{"2d20kh", "needs a selector"},
                                    {"10d6mil1", "plain number"},
                                    {"2d6!", "no modifier"},
                                    {"4d6rrl1", "would never stop"},
                                    {"4d6e6eh1", "both rank and face"}});
}

TEST(Dialects, AreNamedWhenTheTextIsPlainlyInOne) {
    for (const auto& [typed, flag] : Pairs{{"2d6x", "--dialect foundry"},
                                           {"2d6e6", "--dialect avrae"},
                                           {"[[d4]]d6", ""},
                                           {"8d6sd", "--dialect roll20"}}) {
        const std::string text = typed;
        if (*flag == '\0') {
            EXPECT_THAT([&] { return dice::parse(text); },
                        ThrowsMessage<dice::ParseError>(testing::Not(HasSubstr("--dialect"))));
        } else {
            EXPECT_THAT([&] { return dice::parse(text); }, ThrowsMessage<dice::ParseError>(HasSubstr(flag))) << text;
        }
    }
    EXPECT_THAT(dice::parse("3d6>3").getHints(), testing::ElementsAre(HasSubstr("--dialect roll20")));
}

} // namespace
