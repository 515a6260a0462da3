// All that the programs ask of the operating system. system_posix.cpp implements it.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <system_error>

namespace app {

enum class Stream { In = 0, Out = 1, Err = 2 };

bool isTerminal(Stream stream);

/// A terminal that understands escape sequences.
bool isSmartTerminal(Stream stream);

/// Columns for stdout: the terminal's, else $COLUMNS, else 80.
std::size_t terminalWidth();

/// Whether the user's locale is UTF-8, so that block characters may be printed.
bool usesUnicode();

/// An open file. The standard streams are borrowed, not closed.
class File {
public:
    explicit File(Stream stream) : descriptor_(static_cast<int>(stream)), owned_(false) {}
    /// Opens for reading. Throws Failure.
    explicit File(const std::string& path);
    ~File();
    File(const File&) = delete;
    File& operator=(const File&) = delete;

    /// Waits for some bytes and returns how many came; 0 is the end. Throws Failure.
    [[nodiscard]] std::size_t read(std::span<char> buffer) const;
    [[nodiscard]] std::error_code write(std::string_view bytes) const;

private:
    std::string name_ = "standard input";
    int descriptor_;
    bool owned_ = true;
};

/// Creates or replaces a file, which keeps its links, owner and permissions. A device or a pipe is written to.
/// Throws Failure, and then leaves the file as it was.
void writeFile(const std::string& path, std::string_view bytes);

/// A closed pipe or a file size limit then fails the write, instead of killing the program.
void reportFailedWritesAsErrors();

/// While one lives, the first Ctrl-C is noted instead of ending the program. A second one still ends it.
class InterruptTrap {
public:
    InterruptTrap();
    ~InterruptTrap();
    InterruptTrap(const InterruptTrap&) = delete;
    InterruptTrap& operator=(const InterruptTrap&) = delete;

    [[nodiscard]] static bool wasTriggered();

private:
    void (*previous_)(int);
};

/// Ends the program as Ctrl-C does, so that a calling script stops too.
[[noreturn]] void endByInterrupt();

} // namespace app
