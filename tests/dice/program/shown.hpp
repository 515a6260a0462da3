// The outputs of a program as short text, for tests to compare.
#pragma once

#include <dice/program.hpp>

#include <string>

namespace test {

/// Each output as its `value:weight` pairs, or as a bare value if that is certain, with " | " between outputs. The
/// empty die is "empty", and rounded odds are "rounded".
inline std::string shown(const std::vector<dice::ProgramOutput>& outputs) {
    std::string text;
    for (const dice::ProgramOutput& output : outputs) {
        text += text.empty() ? "" : "| ";
        if (!output.distribution) {
            text += output.values.empty() ? "empty " : "rounded ";
            continue;
        }
        for (const auto& [value, weight] : output.distribution->outcomes()) {
            text += std::to_string(value) + (output.distribution->getDenominator() == 1 ? "" : ":" + weight.get_str()) +
                    " ";
        }
    }
    return text.substr(0, text.size() - 1);
}

inline std::string shown(std::string_view program, const dice::ProgramOptions& options = {}) {
    return shown(dice::runProgram(program, options));
}

} // namespace test
