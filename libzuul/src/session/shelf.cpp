#include "session/shelf.hpp"

#include "world/files.hpp"
#include "world/limits.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <fmt/core.h>
#include <zuul/error.hpp>

namespace zuul::detail::inline session {
namespace {

constexpr std::string_view saveEnding = ".save";

/// A world's id may be anything, so all that could mean something to a file system is spelled out.
std::string folderName(std::string_view id) {
    std::string name;
    for (const char byte : id) {
        const auto code = static_cast<unsigned char>(byte);
        const bool isPlain =
            support::isLetter(byte) || support::isDigit(byte) || byte == '-' || byte == '_' || code >= 0x80U;
        name += isPlain ? std::string(1, byte) : fmt::format("%{:02X}", code);
    }
    return name;
}

[[noreturn]] void refuseFile(std::string_view act, const std::filesystem::path& path, const std::system_error& error) {
    throw SaveError(fmt::format("cannot {} {} ({})", act, support::printable(path.string()), error.code().message()));
}

} // namespace

std::string shelfName(WordSpan words) {
    std::string name;
    for (const std::string& word : words) {
        name += name.empty() || name.ends_with('.') || word == dotMark ? word : "-" + word;
    }
    if (name.starts_with('.') || name.find_first_of("/\\,;#") != std::string::npos ||
        name.find("�") != std::string::npos) {
        throw SaveError("a name is not a path; make it of letters, digits and hyphens");
    }
    if (name.size() > maxNameBytes) {
        throw SaveError(fmt::format("a name has at most {} bytes (maxNameBytes)", maxNameBytes));
    }
    return name.empty() ? "default" : name;
}

Shelf::Shelf(const std::filesystem::path& folder, std::string_view worldId)
    : folder_(folder.empty() ? folder : folder / folderName(worldId)) {}

void Shelf::store(const std::string& name, std::string save) {
    if (folder_.empty()) {
        inMemory_[name] = std::move(save);
        return;
    }
    const std::filesystem::path path = folder_ / (name + std::string(saveEnding));
    try {
        replaceFile(path, save);
    } catch (const std::system_error& error) {
        refuseFile("write", path, error);
    }
}

std::string Shelf::fetch(const std::string& name) const {
    if (folder_.empty()) {
        if (!inMemory_.contains(name)) {
            refuseUnknown(name);
        }
        return inMemory_.at(name);
    }
    const std::filesystem::path path = folder_ / (name + std::string(saveEnding));
    try {
        return readUpTo(path, maxSaveBytes);
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::no_such_file_or_directory) {
            refuseUnknown(name);
        }
        refuseFile("read", path, error);
    }
}

void Shelf::refuseUnknown(const std::string& name) const {
    namespace fs = std::filesystem;
    Words names;
    for (const auto& [kept, save] : inMemory_) {
        names.push_back(kept);
    }
    std::error_code error;
    for (fs::directory_iterator at(folder_, error); !error && at != fs::directory_iterator(); at.increment(error)) {
        if (at->path().extension() == saveEnding) {
            names.push_back(support::printable(at->path().stem().string()));
        }
    }
    std::ranges::sort(names);
    throw SaveError(
        names.empty() ? fmt::format("there is no save \"{}\", nor any other of this game", name)
                      : fmt::format("there is no save \"{}\"; you have {}", name, support::join(names, ", ", " and ")));
}

std::string Shelf::transcribe(const std::string& name, std::string_view text) const {
    if (folder_.empty()) {
        throw SaveError("this game has no folder to write in");
    }
    const std::filesystem::path path = folder_ / (name + ".txt");
    try {
        appendToFile(path, text);
    } catch (const std::system_error& error) {
        refuseFile("write", path, error);
    }
    return support::printable(path.string());
}

} // namespace zuul::detail::inline session
