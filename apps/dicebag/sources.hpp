// Reads rolls from the command line, a file or a prompt, and prints their results.
#pragma once

#include "common/program.hpp"
#include "dicebag/arguments.hpp"

namespace dicebag {

/// Rolls nothing unless every roll on the command line can be parsed.
void rollArguments(const Arguments& arguments);

/// Reports each bad line and goes on.
app::Exit rollFile(const std::string& path, const Arguments& arguments);

void rollAtPrompt(const Arguments& arguments);

} // namespace dicebag
