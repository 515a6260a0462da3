#include <dice/error.hpp>
#include <dice/rng.hpp>

#include <gtest/gtest.h>

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <random>
#include <set>
#include <thread>

namespace {

static_assert(std::uniform_random_bit_generator<dice::Rng>);

// The outputs of the authors' reference code for the state {1, 2, 3, 4}.
TEST(Rng, MatchesThePublishedVectors) {
    dice::Rng rng(dice::Rng::State{1, 2, 3, 4});
    for (const std::uint64_t expected : {41943041ULL, 58720359ULL, 3588806011781223ULL, 3591011842654386ULL,
                                         9228616714210784205ULL, 9973669472204895162ULL, 14011001112246962877ULL,
                                         12406186145184390807ULL, 15849039046786891736ULL, 10450023813501588000ULL}) {
        EXPECT_EQ(rng(), expected);
    }
}

TEST(Rng, ExpandsItsSeedWithSplitMix64) {
    const dice::Rng::State expected{6457827717110365317U, 3203168211198807973U, 9817491932198370423U,
                                    4593380528125082431U};
    EXPECT_EQ(dice::Rng(1234567).getState(), expected);
}

TEST(Rng, CarriesOnFromItsState) {
    dice::Rng rng(5);
    rng();
    dice::Rng copy(rng.getState());
    EXPECT_EQ(copy(), rng());
    EXPECT_THROW(dice::Rng(dice::Rng::State{}), dice::Error);
}

TEST(Rng, DiffersWhenUnseeded) {
    EXPECT_NE(dice::Rng(), dice::Rng());
}

TEST(Rng, ThreadsHaveTheirOwnDefault) {
    const dice::Rng before = dice::defaultRng();
    std::thread([] { dice::defaultRng()(); }).join();
    EXPECT_EQ(dice::defaultRng(), before);
}

std::uint64_t firstDrawOfChild() {
    std::array<int, 2> ends{};
    EXPECT_EQ(pipe(ends.data()), 0);
    std::uint64_t draw = 0;
    const pid_t child = fork();
    if (child == 0) {
        draw = dice::defaultRng()();
        _exit(write(ends[1], &draw, sizeof draw) > 0 ? 0 : 1);
    }
    close(ends[1]);
    EXPECT_EQ(read(ends[0], &draw, sizeof draw), 8);
    close(ends[0]);
    waitpid(child, nullptr, 0);
    return draw;
}

TEST(Rng, EachForkedChildHasItsOwnDefault) {
    dice::defaultRng() = dice::Rng(7);
    std::set draws{firstDrawOfChild(), firstDrawOfChild(), firstDrawOfChild()};
    EXPECT_EQ(dice::defaultRng(), dice::Rng(7));
    draws.insert(dice::defaultRng()());
    EXPECT_EQ(draws.size(), 4U);
}

} // namespace
