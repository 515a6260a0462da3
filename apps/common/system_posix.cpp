#include "common/system.hpp"

#include "common/program.hpp"
#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdlib>

namespace app {

namespace {

volatile std::sig_atomic_t interrupted = 0;

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::error_code lastError() {
    return {errno, std::generic_category()};
}

[[noreturn]] void cannot(std::string_view verb, const std::string& name, std::error_code error) {
    throw Failure("cannot " + std::string(verb) + " " + support::printable(name) + ": " + error.message());
}

std::error_code writeAll(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno != EINTR) {
            return lastError();
        }
    }
    return {};
}

} // namespace

bool isTerminal(Stream stream) {
    return isatty(static_cast<int>(stream)) == 1;
}

bool isSmartTerminal(Stream stream) {
    return isTerminal(stream) && environment("TERM") != "dumb";
}

std::size_t terminalWidth() {
    constexpr std::uint16_t usualWidth = 80;
    winsize size{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
        return size.ws_col;
    }
    const std::string_view given = environment("COLUMNS");
    std::uint16_t columns = 0;
    std::from_chars(given.data(), given.data() + given.size(), columns);
    return columns > 0 ? columns : usualWidth;
}

bool usesUnicode() {
    for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
        const std::string locale = support::lower(environment(name));
        if (!locale.empty()) {
            return locale.find("utf-8") != std::string::npos || locale.find("utf8") != std::string::npos;
        }
    }
    return false;
}

File::File(const std::string& path) : name_(path), descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) {
        cannot("read", path, lastError());
    }
}

File::~File() {
    if (owned_) {
        close(descriptor_);
    }
}

std::size_t File::read(std::span<char> buffer) const {
    while (true) {
        const ssize_t count = ::read(descriptor_, buffer.data(), buffer.size());
        if (count >= 0) {
            return static_cast<std::size_t>(count);
        }
        if (errno != EINTR) {
            cannot("read", name_, lastError());
        }
    }
}

std::error_code File::write(std::string_view bytes) const {
    return writeAll(descriptor_, bytes);
}

void writeFile(const std::string& path, std::string_view bytes) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        cannot("write", path, lastError());
    }
    const std::error_code error = writeAll(descriptor, bytes);
    if (close(descriptor) != 0 || error) {
        cannot("write", path, error ? error : lastError());
    }
}

void reportFailedWritesAsErrors() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

InterruptTrap::InterruptTrap() : previous_(std::signal(SIGINT, SIG_IGN)) {
    interrupted = 0;
    if (previous_ == SIG_IGN) { // a background job: Ctrl-C is not meant for us
        return;
    }
    struct sigaction action{};
    action.sa_handler = [](int) { interrupted = 1; };
    action.sa_flags = static_cast<int>(SA_RESETHAND);
    sigaction(SIGINT, &action, nullptr);
}

InterruptTrap::~InterruptTrap() {
    std::signal(SIGINT, previous_);
}

bool InterruptTrap::wasTriggered() {
    return interrupted != 0;
}

void endByInterrupt() {
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
    _exit(128 + SIGINT);
}

} // namespace app
