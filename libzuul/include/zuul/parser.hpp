#pragma once

#include <zuul/world.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace zuul {

/// The words that start a command in one world. Immutable and cheap to copy; nothing here throws.
class CommandWords {
public:
    /// Those of the bundled campus world.
    CommandWords();
    /// The built-in words, as this world has them, and its own verbs.
    explicit CommandWords(World world);

    /// Whether this is a command word or a synonym of one, in any letter case.
    [[nodiscard]] bool isCommand(std::string_view word) const;
    /// The usual word for each command that has a use in this world, joined by spaces. Secret verbs are left out.
    [[nodiscard]] std::string getCommandList() const;

private:
    World world_;
};

/// One command of a line, before its nouns are matched to things in a game.
struct Command {
    std::string verb;               ///< Such as `grab` for "pick up" and `go` for "n". Empty if it is unknown.
    std::vector<std::string> words; ///< The rest, in lower case and without accents.
};

/// Reads lines as a Game does, for a host that wants to see what is typed: to refuse `save`, say, or to add a command
/// of its own. Immutable and cheap to copy; nothing here throws.
class Parser {
public:
    /// For the bundled campus world.
    Parser();
    /// For this world.
    explicit Parser(World world);

    /// The commands on a line. Typos are not corrected, since that depends on what the player can see.
    [[nodiscard]] std::vector<Command> parse(std::string_view line) const;
    /// As CommandWords::getCommandList().
    [[nodiscard]] std::string getCommandList() const;

private:
    World world_;
};

} // namespace zuul
