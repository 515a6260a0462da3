// The flag `--for NAME=VALUES` of `stats` and `design`.
#pragma once

#include <dice/design.hpp>

#include <string>
#include <vector>

namespace devdice {

/// The names come back in lower case. Throws app::Failure, and LimitError under the name `limit` for a name with over
/// `most` values.
std::vector<dice::TuneParameter> readLoops(const std::vector<std::string>& texts, const std::string& limit,
                                           std::size_t most);

/// The options with these constants added.
dice::ParseOptions withConstants(dice::ParseOptions options, const std::vector<dice::Constant>& constants);

/// For each roll, the loops whose names it uses. Throws app::Failure for a name that no roll uses.
std::vector<std::vector<dice::TuneParameter>> findLoopsOfRolls(const std::vector<std::string>& rolls,
                                                               const dice::ParseOptions& options,
                                                               const std::vector<dice::TuneParameter>& loops);

} // namespace devdice
