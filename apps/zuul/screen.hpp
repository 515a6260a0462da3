#pragma once

#include <zuul/game.hpp>

namespace app {

/// One line, broken at spaces (or failing that, anywhere) to fit `width` columns.
std::string wrapLine(std::string_view line, std::size_t width);

/// A reply for a terminal: wrapped, and with its highlights in colour if colour is on.
std::string forTerminal(const zuul::Reply& reply, std::size_t width);

} // namespace app
