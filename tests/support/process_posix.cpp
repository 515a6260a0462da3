#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace test {

namespace {

constexpr unsigned secondsAllowed = 120;

void redirect(int descriptor, const std::string& path, int flags) {
    const int file = open(path.c_str(), flags | O_CLOEXEC, 0600);
    if (file < 0 || dup2(file, descriptor) < 0) {
        _exit(126);
    }
}

std::vector<char*> wordsOf(std::vector<std::string>& argv) {
    std::vector<char*> words;
    words.reserve(argv.size() + 1);
    for (std::string& word : argv) {
        words.push_back(word.data());
    }
    words.push_back(nullptr);
    return words;
}

int exitCodeOf(pid_t child, const std::string& program) {
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) {
        throw std::runtime_error("cannot run " + program);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

[[noreturn]] void become(std::vector<std::string> argv, const std::string& folder, const std::string& streams) {
    redirect(STDIN_FILENO, streams + "/in", O_RDONLY);
    redirect(STDOUT_FILENO, streams + "/out", O_WRONLY | O_CREAT | O_APPEND);
    redirect(STDERR_FILENO, streams + "/err", O_WRONLY | O_CREAT | O_APPEND);
    for (const char* name : {"HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"}) {
        setenv(name, folder.c_str(), 1);
    }
    for (const char* name : {"COLUMNS", "NO_COLOR"}) {
        unsetenv(name);
    }
    const char* path = std::getenv("PATH");
    setenv("PATH", (std::string(BIN_DIR ":") + (path != nullptr ? path : "/usr/bin:/bin")).c_str(), 1);
    setenv("LC_ALL", "C.UTF-8", 1);

    const std::vector<char*> words = wordsOf(argv);
    alarm(secondsAllowed);
    if (chdir(folder.c_str()) == 0) {
        execvp(words[0], words.data());
    }
    _exit(127);
}

} // namespace

ScratchFolder::ScratchFolder() : path_(std::filesystem::temp_directory_path() / "dice-test-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
        throw std::runtime_error("cannot make " + path_);
    }
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::write(const std::string& name, std::string_view bytes) const {
    std::string path = path_ + "/" + name;
    if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush)) {
        throw std::runtime_error("cannot write " + path);
    }
    return path;
}

std::string ScratchFolder::read(const std::string& name) const {
    return readFile(path_ + "/" + name);
}

Finished run(const std::vector<std::string>& argv, std::string_view input, const ScratchFolder& folder) {
    const ScratchFolder streams;
    streams.write("in", input);
    const pid_t child = fork();
    if (child == 0) {
        become(argv, folder.path(), streams.path());
    }
    return {exitCodeOf(child, argv.at(0)), streams.read("out"), streams.read("err")};
}

std::string programPath(const std::string& name) {
    return BIN_DIR "/" + name;
}

int runSilently(std::vector<std::string> argv) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    const int error = posix_spawn(&child, argv.at(0).c_str(), &actions, nullptr, wordsOf(argv).data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return error != 0 ? 127 : exitCodeOf(child, argv[0]);
}

Finished run(const std::vector<std::string>& argv, std::string_view input) {
    return run(argv, input, ScratchFolder{});
}

Finished shell(const std::string& command, const ScratchFolder& folder) {
    return run({"bash", "-c", command}, "", folder);
}

std::string readFile(const std::string& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error("cannot read " + path);
    }
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

} // namespace test
