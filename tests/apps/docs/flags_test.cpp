#include "support/process.hpp"
#include "support/strings.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

namespace {

/// The long flags in a text.
std::set<std::string> flagsIn(std::string text) {
    std::erase(text, '\\'); // a man page escapes each minus
    std::set<std::string> flags;
    for (std::size_t at = text.find("--"); at != std::string::npos; at = text.find("--", at + 2)) {
        if (support::isLetter(text[at + 2])) {
            flags.insert(text.substr(at, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz-", at) - at));
        }
    }
    return flags;
}

TEST(Manual, ManPagesAndCompletionsHaveJustTheFlagsOfTheHelp) {
    const std::vector<std::pair<std::string, std::string>> programs{
        {"dicebag", "''"},
        {"devdice", "'' stats run range design"},
        {"zuul", "'' play list new import check solve map"}};
    for (const auto& [program, commands] : programs) {
        const std::set flags =
            flagsIn(test::shell("for command in " + commands + "; do " + program + " $command --help; done").out);
        EXPECT_THAT(flags, testing::IsSupersetOf({"--help", "--version", "--verbose"}));
        for (const std::string& file :
             {"man/" + program + ".1.in", "completions/" + program + ".bash", "completions/" + program + ".zsh"}) {
            EXPECT_EQ(flagsIn(test::readFile(SOURCE_DIR "/apps/" + file)), flags) << file;
        }
    }
}

} // namespace
