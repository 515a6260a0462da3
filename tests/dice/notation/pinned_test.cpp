// A seed gives the same dice in every release and under every compiler. If this fails, fix the code, not the hash.
#include <dice/bag.hpp>
#include <dice/expression.hpp>

#include <gtest/gtest.h>

namespace {

/// FNV-1a, a word at a time.
class Hash {
public:
    void add(std::int64_t value) { hash_ = (hash_ ^ static_cast<std::uint64_t>(value)) * 0x100000001B3U; }
    [[nodiscard]] std::uint64_t value() const { return hash_; }

private:
    std::uint64_t hash_ = 0xCBF29CE484222325U;
};

TEST(Pinned, EveryFormOfRoll) {
    dice::Rng rng(2026);
    Hash hash;
    for (const char* text : {"d20",
                             "3d6-d4",
                             "50d6",
                             "d%",
                             "4dF",
                             "d66",
                             "3d1000000000000",
                             "d9000000000000000000",
                             "2d{1,1,2,5}",
                             "3d{-1..3,0:7}",
                             "(d4)d(d8)",
                             "d20*d6/d4%d8",
                             "ceil(d20/d4)-round(d20/d6)",
                             "min(d6,d8,d10)-max(d4,d12)",
                             "abs(d6-d8)",
                             "d20>d12",
                             "d2==1 and d6>3 or not d4<2",
                             "if d2==1 then d6 else d100",
                             "let r=d20,p=3d6 in r-{p}kh(d2)",
                             "matches(5d6,d2)",
                             "{2d6,d8,5}kh2",
                             "{3d12+4d10!}kl3",
                             "repeat(d4,4d6dl1)dh1",
                             "(2d6)ro<7",
                             "(d4+d4)!8",
                             "5d4!",
                             "5d4!!>=3",
                             "5d4!p",
                             "4d6ro<(d4)",
                             "4d6r1r2",
                             "4dFr",
                             "4d6min(d3)max5",
                             "8d10cs>(d10)f<(d3)",
                             "4d4kh2!ro1"}) {
        const dice::Expression expression = dice::parse(text);
        // The hash pins the faces of named dice. roll_test.cpp checks which of them are kept.
        const bool named = std::string_view(text).starts_with("let");
        for (int roll = 0; roll < 50; ++roll) {
            hash.add(expression.rollTotal(rng));
            for (const dice::RolledDie& die : expression.roll(rng).dice) {
                hash.add(die.kept || named ? die.value : -die.face);
            }
        }
    }
    EXPECT_EQ(hash.value(), 4125824798655333644U);
}

TEST(Pinned, DiceBagsAndBulk) {
    dice::Rng rng(2026);
    Hash hash;
    for (const int size : {6, 20, 100, 1000, 5000}) {
        hash.add(dice::Die(size).roll(rng));
        hash.add(dice::Bag::random(5, {4, 6, size}, rng).roll(rng));
        for (const std::size_t count : {10U, 5000U}) {
            std::vector<int> faces(count);
            dice::Die(size).rollMany(rng, faces);
            for (const int face : faces) {
                hash.add(face);
            }
        }
    }
    EXPECT_EQ(hash.value(), 11820864587613336975U);
}

} // namespace
