#pragma once

#include "world/model.hpp"

#include <filesystem>
#include <map>

namespace zuul::detail::inline session {

/// The name under which these words of splitLine() are kept. Throws SaveError if they look like a path.
std::string saveName(WordSpan words);

/// Where one world's saves and transcripts are kept: a folder of its own, or else memory. Each function takes a name
/// from shelfName(), and throws SaveError with the reason.
class SaveStore {
public:
    /// If `folder` is empty, no file is touched.
    SaveStore(const std::filesystem::path& folder, std::string_view worldId);

    void store(const std::string& name, std::string save);
    [[nodiscard]] std::string fetch(const std::string& name) const;

    /// Returns the path of the transcript.
    std::string transcribe(const std::string& name, std::string_view text) const;

private:
    std::filesystem::path folder_;
    std::map<std::string, std::string> inMemory_;
};

} // namespace zuul::detail::inline session
