#include "session/save_store.hpp"

#include "world/files.hpp"
#include "world/limits.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <fmt/format.h>
#include <zuul/error.hpp>

namespace zuul::detail::session {
namespace {

namespace fs = std::filesystem;

constexpr const char* saveEnding = ".save";

/// A world's id may hold any character, so those that could be special in a path are percent-encoded.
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

/// Returns `access(path)`, and turns its failure into a SaveError that says "cannot `verb` ...".
template <typename Access>
auto accessFile(std::string_view verb, const fs::path& path, Access access) {
    try {
        return access(path);
    } catch (const std::system_error& error) {
        throw SaveError(
            fmt::format("cannot {} {} ({})", verb, support::printable(path.string()), error.code().message()));
    }
}

} // namespace

std::string saveName(WordSpan words) {
    std::string name;
    for (const std::string& word : words) {
        name += name.empty() || name.ends_with('.') || word == world::dotMark ? word : "-" + word;
    }
    if (name.starts_with('.') || name.find_first_of("/\\,;#") != std::string::npos ||
        name.find("�") != std::string::npos) {
        throw SaveError("a name is not a path; make it of letters, digits and hyphens");
    }
    if (name.size() > world::maxNameBytes) {
        throw SaveError(fmt::format("a name has at most {} bytes (maxNameBytes)", world::maxNameBytes));
    }
    return name.empty() ? "default" : name;
}

SaveStore::SaveStore(const fs::path& folder, std::string_view worldId)
    : folder_(folder.empty() ? folder : folder / folderName(worldId)) {}

void SaveStore::store(const std::string& name, std::string save) {
    if (folder_.empty()) {
        inMemory_[name] = std::move(save);
    } else {
        accessFile("write", folder_ / (name + saveEnding), [&](const auto& path) { world::replaceFile(path, save); });
    }
}

std::string SaveStore::fetch(const std::string& name) const {
    if (inMemory_.contains(name)) {
        return inMemory_.at(name);
    }
    std::error_code error;
    const fs::path path = folder_ / (name + saveEnding);
    if (!folder_.empty() && (exists(status(path, error)) || error != std::errc::no_such_file_or_directory)) {
        return accessFile("read", path, [](const auto& file) { return world::readUpTo(file, world::maxSaveBytes); });
    }
    Words names;
    for (const auto& [kept, save] : inMemory_) {
        names.push_back(kept);
    }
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

std::string SaveStore::transcribe(const std::string& name, std::string_view text) const {
    if (folder_.empty()) {
        throw SaveError("this game has no folder to write in");
    }
    const fs::path path = folder_ / (name + ".txt");
    accessFile("write", path, [&](const auto& file) { world::appendToFile(file, text); });
    return support::printable(path.string());
}

} // namespace zuul::detail::session
