#include "world/word_map.hpp"

#include <dice/rng.hpp>
#include <gtest/gtest.h>

#include <map>

namespace {

TEST(WordMap, AgreesWithAStandardMap) {
    dice::Rng rng(1);
    zuul::detail::world::WordMap<int> map;
    std::map<std::string, int> twin;
    for (int round = 0; round < 5'000; ++round) {
        zuul::detail::world::Words words(1 + (rng() % 3));
        for (std::string& word : words) {
            for (auto letters = 1 + (rng() % 3); letters > 0; --letters) {
                word += "ab\xC3"[rng() % 3];
            }
        }
        const std::string key = support::join(words, "_");
        ASSERT_EQ(map.contains(key), twin.contains(key));
        ASSERT_EQ(map.find(words), map.find(key));
        ASSERT_EQ(map.add(key, round), twin.try_emplace(key, round).first->second);
    }
    EXPECT_EQ(decltype(twin)(map.begin(), map.end()), twin);
}

} // namespace
