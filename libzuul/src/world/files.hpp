// All that libzuul asks of the file system. files_posix.cpp implements it; each function throws std::system_error.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace zuul::detail::inline world {

/// The file's bytes, or just over `maxBytes` of them if it has more.
std::string readUpTo(const std::filesystem::path& path, std::size_t maxBytes);

/// Whatever happens meanwhile, the file then holds either all of its old bytes or all of the new. Makes its folder.
void replaceFile(const std::filesystem::path& path, std::string_view bytes);

/// Makes the file and its folder if need be.
void appendToFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace zuul::detail::inline world
