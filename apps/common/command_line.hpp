// Declares and reads the flags of a program. This is a thin cover over CLI11, which is so slow to compile that only
// command_line.cpp includes it.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace CLI {
class App;
class Option;
} // namespace CLI

namespace app {

template <class Number>
constexpr auto largest = static_cast<std::uint64_t>(std::numeric_limits<Number>::max());

/// Reads a flag's value as a decimal whole number in least..most. Throws Failure.
std::uint64_t readCount(std::string_view flag, std::string_view text, std::uint64_t least, std::uint64_t most);

/// Reads a flag's value as a finite decimal number. Throws Failure.
double readReal(std::string_view flag, std::string_view text);

/// Whether an argument that starts with a minus is a roll, a range or a number rather than a flag.
bool isNegativeValue(std::string_view word);

/// What a lone number among rolls is taken for.
enum class LoneNumber {
    Joins,      ///< a part of its neighbour where it can be one, as in `d20 -1` and `2 d6`
    StandsAlone ///< a roll, to compare the others with
};

/// Puts back together the rolls that the shell split at spaces: `1d6 + 2` is one roll, `d% 2d6` two. Prints a hint for
/// two rolls that look like one, and for the name of a file.
std::vector<std::string> joinRolls(const std::vector<std::string>& words, LoneNumber loneNumber);

/// A handle to a flag or a positional argument.
class Option {
public:
    explicit Option(CLI::Option* option) : option_(option) {}

    Option require();
    Option exclude(Option other);
    Option need(Option other);
    Option allowOnly(const std::vector<std::string>& values);
    [[nodiscard]] bool wasGiven() const;

private:
    CLI::Option* option_;
};

/// A handle to a program or a subcommand. `names` is `--flag`, `-f,--flag` or, for a positional argument, `NAME`.
/// `placeholder` stands for the value in the help. Each target is set by `CommandLine::parse`, so it must live till
/// then.
class Command {
public:
    /// Adds a subcommand. The examples end its help.
    Command addCommand(const std::string& name, const std::string& purpose, const std::string& examples);

    Option addFlag(const std::string& names, bool& target, const std::string& help);

    /// Adds an option whose value is handed to `take`.
    Option addValue(const std::string& names, const std::string& placeholder, const std::string& help,
                    const std::function<void(const std::string&)>& take);

    /// The same for an option that may be repeated.
    Option addValues(const std::string& names, const std::string& placeholder, const std::string& help,
                     const std::function<void(const std::string&)>& take);

    /// The target is a string or an optional string.
    template <class Target>
    Option addText(const std::string& names, const std::string& placeholder, Target& target, const std::string& help) {
        return addValue(names, placeholder, help, [&target](const std::string& text) { target = text; });
    }

    /// Adds a flag that may be repeated, or a positional argument of any number of words.
    Option addList(const std::string& names, const std::string& placeholder, std::vector<std::string>& target,
                   const std::string& help);

    /// Adds a flag that takes a whole number. CLI11's own reading would take `010` for octal and wrap `-1` round.
    template <class Target, class Number = Target>
    Option addCount(const std::string& names, Target& target, const std::string& help, std::uint64_t least = 0) {
        const std::string flag = names.substr(names.rfind(',') + 1);
        return addValue(names, "N", help, [=, &target](const std::string& text) {
            target = static_cast<Number>(readCount(flag, text, least, largest<Number>));
        });
    }

    template <class Number>
    Option addCount(const std::string& names, std::optional<Number>& target, const std::string& help,
                    std::uint64_t least = 0) {
        return addCount<std::optional<Number>, Number>(names, target, help, least);
    }

    /// Adds a flag that takes a decimal number.
    Option addReal(const std::string& name, std::optional<double>& target, const std::string& help);

    [[nodiscard]] bool wasGiven() const;
    [[nodiscard]] bool wasSubcommandGiven() const;

private:
    friend class CommandLine;
    explicit Command(CLI::App* command) : command_(command) {}

    CLI::App* command_;
};

/// The command line of a program. It and each subcommand take `--help`, `--version` and `--verbose`.
class CommandLine : public Command {
public:
    /// The examples end the help.
    CommandLine(const std::string& name, const std::string& purpose, const std::string& examples);

    /// Throws Failure for bad usage, and QuietEnd after printing the help or the version.
    void parse(int argc, char** argv);

private:
    std::shared_ptr<CLI::App> program_; ///< A unique_ptr would need CLI11's definition of the class.
};

} // namespace app
