#include "fit/recipe.hpp"
#include "fit/repertoire.hpp"
#include "fit/term_odds.hpp"
#include "twin.hpp"

#include <gtest/gtest.h>

namespace {

using namespace dice::detail::designer;

void expectExactOdds(const Term& term) {
    const Recipe recipe{.terms = {term}};
    SCOPED_TRACE(toString(recipe));
    Work work(1, {});
    const Outline outline = outlineOf(term, work);
    const Shape shape = shapeOf(term, outline, work);
    const dice::Distribution odds = twin::oddsOf(toString(recipe));
    ASSERT_EQ(outline.low, odds.getMin());
    ASSERT_EQ(outline.high, odds.getMax());
    ASSERT_EQ(std::ssize(shape), outline.getWidth() + 1);

    double skew = 0;
    double fourth = 0;
    double worst = 0;
    for (const auto& [value, chance] : twin::chancesOf(odds)) {
        worst = std::max(worst, std::abs(shape[static_cast<std::size_t>(value - outline.low)] - chance));
        const double deviations = (static_cast<double>(value) - outline.mean) / std::sqrt(outline.variance);
        skew += chance * std::pow(deviations, 3);
        fourth += chance * std::pow(deviations, 4);
    }
    EXPECT_LT(worst, 1e-13);
    EXPECT_NEAR(outline.mean, dice::toDouble(odds.mean()), 1e-9);
    EXPECT_NEAR(outline.variance / dice::toDouble(odds.variance()), 1, 1e-9);
    EXPECT_NEAR(outline.skew / std::pow(outline.variance, 1.5), skew, 1e-8);
    EXPECT_NEAR(outline.kurtosis / std::pow(outline.variance, 2), fourth - 3, 1e-7);
    EXPECT_EQ(twin::oddsOf(toString(simplify(recipe, true))), odds);
}

TEST(DesignTerms, AgreeWithExactOdds) {
    const std::vector<Term> terms = listModifiedTerms({4, 6, 10, 20, 100}, 3);
    ASSERT_GT(terms.size(), 1000U);
    std::ranges::for_each(terms, expectExactOdds);
}

TEST(DesignTerms, LargePoolsAgreeWithExactOdds) {
    const std::vector<Term> terms = listModifiedTerms({3, 8}, 8);
    for (std::size_t index = 0; index < terms.size(); index += 13) {
        expectExactOdds(terms[index]);
    }
}

TEST(DesignTerms, NoTotalIsLikelierThanThePeakBound) {
    Work work(1, {});
    for (const Term& term : listModifiedTerms({2, 7, 20, 50}, 6)) {
        const Outline outline = outlineOf(term, work);
        EXPECT_LE(std::ranges::max(shapeOf(term, outline, work)), outline.peak) << toString(term);
    }
}

} // namespace
