// Sends what dice::report writes to the terminal or to a file.
#pragma once

#include "common/streams.hpp"

#include <dice/report.hpp>

#include <sstream>

namespace devdice {

/// The options for a bare chart, with no statistics.
inline constexpr dice::report::Options chartOnly{.content = dice::report::Content::Outcomes, .mentionsFlags = true};

/// What stdout can show.
inline dice::report::TextStyle terminalStyle() {
    return {.width = app::terminalWidth(), .colour = app::usesColour(), .unicode = app::usesUnicode()};
}

/// Throws app::Failure.
inline void saveSvg(const dice::report::Report& report, const std::string& path) {
    std::ostringstream svg;
    report.writeSvg(svg);
    app::writeFile(path, svg.str());
}

} // namespace devdice
