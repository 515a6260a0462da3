#include <dice/bag.hpp>
#include <dice/die.hpp>

#include "roll/max_dice.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <set>

namespace {

TEST(Die, ShowsOneUntilRolled) {
    dice::Die die(100);
    EXPECT_EQ(die.getNumFaces(), 100);
    EXPECT_EQ(die.toString(), "d100 = 1");
    const int face = die.roll();
    EXPECT_EQ(die.getFaceValue(), face);
    EXPECT_EQ(testing::PrintToString(die), "d100 = " + std::to_string(face));
}

TEST(Die, NeedsAFace) {
    EXPECT_THROW(dice::Die(0), dice::Error);
    EXPECT_THROW(dice::Die(-6), dice::Error);
    EXPECT_EQ(dice::Die(1).roll(), 1);
}

TEST(Bag, RollsEveryDie) {
    dice::Bag bag{dice::Die(4), dice::Die(20)};
    bag.add(dice::Die(6));
    EXPECT_EQ(bag.toString(), "d4 = 1, d20 = 1, d6 = 1");

    std::mt19937 generator(3);
    std::mt19937 twin = generator;
    const std::int64_t total = bag.roll(generator);
    std::int64_t sum = 0;
    for (const dice::Die& die : bag) {
        EXPECT_EQ(die.getFaceValue(), dice::Die(die.getNumFaces()).roll(twin));
        sum += die.getFaceValue();
    }
    EXPECT_EQ(total, sum);
    EXPECT_EQ(bag.total(), sum);
}

TEST(Bag, DrawsFromTheSizesGiven) {
    dice::Rng rng(1);
    const dice::Bag bag = dice::Bag::random(100, {20, 3}, rng);
    std::set<int> sizes;
    for (const dice::Die& die : bag) {
        sizes.insert(die.getNumFaces());
    }
    EXPECT_EQ(bag.size(), 100U);
    EXPECT_THAT(sizes, testing::ElementsAre(3, 20));
    EXPECT_TRUE(std::ranges::is_sorted(bag, {}, &dice::Die::getNumFaces));
}

TEST(Bag, RefusesWhatItCannotDraw) {
    EXPECT_THROW(std::ignore = dice::Bag::random(1, {}), dice::Error);
    EXPECT_THROW(std::ignore = dice::Bag::random(1, {6, 0}), dice::Error);
    EXPECT_THROW(std::ignore = dice::Bag::random(dice::detail::roll::maxDice + 1), dice::LimitError);
}

} // namespace
