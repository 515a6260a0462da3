#pragma once

#include <zuul/error.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace zuul {

/// How a game in the Scott Adams format is imported.
struct ImportOptions {
    /// A game-over whose action prints one of these texts, in any case and spacing, is a win.
    std::vector<std::string> wins{};
};

/// A game in the Scott Adams format, as a world.
struct ImportedGame {
    std::string toml{};  ///< The world's file, for World::fromText().
    bool hasWin = false; ///< False if no action can win, by treasures or by ImportOptions::wins.
    /// What each action that loses the game prints, on one line: the candidates for ImportOptions::wins.
    std::vector<std::string> gameOverTexts{};
};

/// Imports a game file. Throws Error if it cannot be read or if no game-over prints one of `wins`, WorldError if it is
/// damaged or of another format, or LimitError.
ImportedGame importGameFile(const std::filesystem::path& path, const ImportOptions& options = {});

/// The same for the text of a game file. `source` names it in messages, and gives the world its id.
ImportedGame importGameText(std::string_view text, const std::string& source = "game",
                            const ImportOptions& options = {});

} // namespace zuul
