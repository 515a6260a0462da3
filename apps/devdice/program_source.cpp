#include "devdice/program_source.hpp"

#include "common/program.hpp"
#include "common/streams.hpp"
#include "support/line_reader.hpp"
#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <array>
#include <filesystem>

namespace devdice {

/// Ends the reading of an endless stream. The library's limit on a program is lower, even for a file in UTF-16.
constexpr std::size_t maxProgramFileBytes = std::size_t{16} << 20U;

std::string readProgram(const std::string& path) {
    std::error_code ignored;
    if (path.find("output ") != std::string::npos && !std::filesystem::exists(path, ignored)) {
        throw app::Failure("there is no file `" + support::excerpt(path) + "`; to run this text, put -e before it");
    }
    const app::File file = path == "-" ? app::File(app::Stream::In) : app::File(path);
    std::string bytes;
    std::array<char, 4096> block{};
    while (const std::size_t count = file.read(block)) {
        bytes.append(block.data(), count);
        if (bytes.size() > maxProgramFileBytes) {
            throw dice::LimitError("maxProgramFileBytes",
                                   "the file is longer than 16 MiB (maxProgramFileBytes); is it a program?");
        }
    }
    return support::decodeText(bytes);
}

std::string variableNamed(std::string_view typed) {
    return support::upper(support::trim(typed));
}

dice::ProgramOptions programOptions(const std::string& path, const std::vector<std::string>& settings) {
    dice::ProgramOptions options{.file = path == "-" ? "<stdin>" : path};
    for (const std::string_view setting : settings) {
        const std::size_t equals = setting.find('=');
        const std::string name = variableNamed(setting.substr(0, equals));
        if (equals == std::string_view::npos || name.empty()) {
            throw app::Failure("--set takes a variable and its value, as in LEVEL=5 or WEAPON=2d6, not `" +
                               support::excerpt(setting) + "`");
        }
        if (!options.overrides.emplace(name, setting.substr(equals + 1)).second) {
            throw app::Failure("--set names `" + support::excerpt(name) + "` twice; give it one value");
        }
    }
    return options;
}

} // namespace devdice
