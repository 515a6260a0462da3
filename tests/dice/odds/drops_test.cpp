// The method for drops from an exploding pool, against the dynamic programme over faces.
#include "helpers.hpp"
#include "pool/methods.hpp"

namespace test {
namespace {

TEST(OddsAfterDrops, AgreeWithTheGeneralMethod) {
    using namespace dice::detail::pool;
    const dice::Progress silent;
    for (std::int64_t i = 0; i < 600 / share; ++i) {
        Budget budget(1'000'000'000, 1U << 28U, silent);
        ExplosionCuts cuts(static_cast<int>(i % 4));
        const Redraw redraw{i % 7 < 2 ? Redraw::Kind::Penetrate : Redraw::Kind::Add,
                            {{{i % 11 < 3 ? Operator::Less : Operator::Greater, 2}}}};
        const auto shifted = [&](std::int64_t face) { return face - (i % 13 == 0 ? 2 : 0); };
        const PmfPtr die = dice::detail::pmf::mapped(budget, *dice::detail::pmf::numberedDie(budget, 5), shifted);
        PoolSpec spec{{{die, 1 + i % 3}}, {{{{}, redraw}}, {}}};
        if (i % 17 < 6) {
            spec.terms.push_back({dice::detail::pmf::numberedDie(budget, 3), 2});
        }
        Query query{.kind = i % 19 < 4 ? Query::Kind::Successes : Query::Kind::Sum, .success = {Operator::Greater, 1}};
        query.filter.selections = {{i % 23 < 12 ? Selection::End::Highest : Selection::End::Lowest, 1 + i % 5, true}};
        query.filter.floor = i % 29 < 5 ? 2 : query.filter.floor;
        AnswerCodes codes(budget, 1);
        const PmfPtr fast = scoreAfterDrops(budget, cuts, spec, query, When::Always);
        ASSERT_TRUE(fast) << i;
        EXPECT_TRUE(*fast == *faceDp(budget, expand(budget, cuts, spec), {&query, 1}, codes)) << i;
    }
}

} // namespace
} // namespace test
