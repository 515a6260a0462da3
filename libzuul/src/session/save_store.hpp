#pragma once

#include "world/model.hpp"

#include <filesystem>
#include <map>

namespace zuul::detail::session {

/// Joins words from world::splitLine() into a save's name. Throws SaveError if it is too long or looks like a path.
std::string saveName(WordSpan words);

/// Keeps one world's saves and transcripts in a folder, or its saves in memory. Names come from saveName(). Each
/// function throws SaveError on failure.
class SaveStore {
public:
    /// If `folder` is empty, no file is touched.
    SaveStore(const std::filesystem::path& folder, std::string_view worldId);

    void store(const std::string& name, std::string save);
    [[nodiscard]] std::string fetch(const std::string& name) const;

    /// Appends to a transcript, and returns its path.
    std::string transcribe(const std::string& name, std::string_view text) const;

private:
    std::filesystem::path folder_;
    std::map<std::string, std::string> inMemory_;
};

} // namespace zuul::detail::session
