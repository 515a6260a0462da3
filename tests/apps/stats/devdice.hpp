#pragma once

#include "support/process.hpp"
#include "support/strings.hpp"
#include "support/unicode.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace test {

/// Runs `devdice` with these shell words, in a UTF-8 terminal's width of 80 unless `settings` say otherwise.
inline Finished devdice(const std::string& words, const ScratchFolder& folder = {}, const std::string& settings = "") {
    return shell("LC_ALL=C.UTF-8 COLUMNS=80 " + settings + " devdice " + words, folder);
}

/// What a run that must succeed prints.
inline std::string outputOf(const std::string& words, const std::string& settings = "") {
    const Finished finished = devdice(words, {}, settings);
    EXPECT_EQ(finished.exitCode, 0) << words << ": " << finished.err;
    return finished.out;
}

inline nlohmann::json jsonOf(const std::string& words, const ScratchFolder& folder = {}) {
    return nlohmann::json::parse(devdice(words + " --json", folder).out);
}

inline void expectRefusal(const std::string& words, int exitCode, const std::string& cause,
                          const ScratchFolder& folder = {}) {
    const Finished finished = devdice(words, folder);
    EXPECT_EQ(finished.exitCode, exitCode) << words;
    EXPECT_THAT(finished.err, testing::HasSubstr(cause)) << words;
    EXPECT_EQ(finished.out, "") << words;
}

} // namespace test
