// The programs' streams. Unlike std::cout and std::ifstream, they throw when a read or write fails.
#pragma once

#include "common/system.hpp"

#include <istream>
#include <memory>
#include <ostream>
#include <string>
#include <string_view>

namespace app {

/// Buffered stdout. A closed pipe throws QuietEnd, and any other failed write throws Failure.
std::ostream& out();

/// Writes to the same buffer as `out()`, without the cost of an ostream call.
void print(std::string_view text);

/// Flushes stdout's buffer, along with any prompt that was held back.
void finishOutput();

/// While on, a flush holds back an unfinished last line, for the line editor to take as its prompt.
void holdBackPrompts(bool hold);
std::string takePrompt();

void writeToStderr(std::string_view text);

/// A file, or stdin if the path is `-`. Stdout is flushed before each wait for input, so that answers keep
/// pace with a pipe. Opening and reading throw Failure.
std::unique_ptr<std::istream> openInput(const std::string& path);

/// The values are the ANSI escape codes.
enum class Colour { Bold = 1, Dim = 2, Red = 31, Green = 32, Yellow = 33, Blue = 34, Magenta = 35, Cyan = 36 };

/// True on a terminal, unless NO_COLOR is set.
bool usesColour(Stream stream = Stream::Out);

/// `text` in colour if the stream takes colour, else as it is.
std::string paint(std::string_view text, Colour colour, Stream stream = Stream::Out);

} // namespace app
