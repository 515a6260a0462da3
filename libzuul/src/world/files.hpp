// File access. files_posix.cpp implements it; each function throws std::system_error.
// New files and folders are for their owner alone.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace zuul::detail::world {

/// Reads the file, but stops soon after `maxBytes`, so that the caller can tell that it is too long.
std::string readUpTo(const std::filesystem::path& path, std::size_t maxBytes);

/// Writes atomically: after a crash the file holds all of its old bytes or all of the new. Creates its folder.
void replaceFile(const std::filesystem::path& path, std::string_view bytes);

/// Creates the file and its folder if they are missing.
void appendToFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace zuul::detail::world
