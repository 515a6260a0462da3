// toml++ 3.3 has undefined behaviour on some input, most of it invalid. This finds that input before toml++ meets it.
#pragma once

#include <string>
#include <string_view>

namespace zuul::detail::load {

/// The length of the TOML string that starts `text`. An unclosed one ends with the line (for """, with the text).
std::size_t stringLength(std::string_view text);

struct GuardedToml {
    /// Safe for toml++, with the same lines and meaning. If there is a `mistake`, it ends there and does not parse.
    std::string text;
    /// The first syntax error that toml++ could not have reported safely, in its style of words; or empty.
    std::string mistake;
};

/// `text` must be valid UTF-8.
GuardedToml guardToml(std::string_view text);

} // namespace zuul::detail::load
