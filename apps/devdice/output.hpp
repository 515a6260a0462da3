// Sends what dice::report writes to the terminal or to a file.
#pragma once

#include "common/program.hpp"
#include "common/streams.hpp"

#include <dice/report.hpp>

#include <optional>
#include <sstream>

namespace devdice {

/// The options for a bare chart, with no statistics.
inline constexpr dice::report::Options chartOnly{.content = dice::report::Content::Outcomes, .mentionsFlags = true};

/// What stdout can show.
inline dice::report::TextStyle terminalStyle() {
    return {.width = app::terminalWidth(), .colour = app::usesColour(), .unicode = app::usesUnicode()};
}

/// Whether `--svg -` was given. The picture is then all that goes to stdout. Throws app::Failure if another flag
/// wants stdout too.
inline bool printsOnlySvg(const std::optional<std::string>& path, bool isStdoutTaken, const std::string& otherFlags) {
    if (path == "-" && isStdoutTaken) {
        throw app::Failure("--svg - takes standard output, so it does not go with " + otherFlags +
                           "; give --svg the name of a file");
    }
    return path == "-";
}

/// The path `-` is stdout. Throws app::Failure.
inline void saveSvg(const dice::report::Report& report, const std::string& path) {
    std::ostringstream svg;
    report.writeSvg(svg);
    path == "-" ? app::print(svg.str()) : app::writeFile(path, svg.str());
}

} // namespace devdice
