#pragma once

#include <functional>
#include <istream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace app {

/// What the Tab key does.
struct Completion {
    /// Gives the words that may come at the cursor, from the line up to it.
    std::function<std::vector<std::string>(std::string_view line)> findWords;
    /// Breaks a long list of words into lines. Unset, that is left to the terminal.
    std::function<std::string(std::string_view list)> wrap;
};

/// Stdin for a dialogue: write a plain-text prompt to `out()`, then read a line from this stream.
///
/// On a terminal the line comes with editing, history and completion. There, Ctrl-C drops the line being
/// typed, and a second one in a row ends the program. Anywhere else this is `openInput("-")`.
std::unique_ptr<std::istream> openDialogue(Completion completion = {});

} // namespace app
