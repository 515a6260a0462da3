#include "common/program.hpp"

#include "common/streams.hpp"
#include "common/system.hpp"

#include <dice/error.hpp>

#include <array>
#include <ctime>

namespace app {

namespace {

const char* programName = "";
bool isVerbose = false;

void report(std::string_view prefix, Colour colour, std::string_view message) {
    out().flush();
    writeToStderr(paint(prefix, colour, Stream::Err) + " " + std::string(message) + "\n");
}

Exit reportErrors(const std::function<Exit()>& body) {
    try {
        const Exit code = body();
        finishOutput();
        return code;
    } catch (const Failure& failure) {
        printError(failure.what());
        return failure.code();
    } catch (const dice::LimitError& error) {
        printError(error.what());
        return Exit::Limit;
    } catch (const dice::Cancelled&) {
        printError("interrupted before there was an answer");
        endByInterrupt();
    } catch (const std::bad_alloc&) {
        printError("out of memory; ask for less, or allow the program more");
        return Exit::Limit;
    } catch (const std::exception& error) {
        printError(error.what());
        return Exit::BadInput;
    }
}

} // namespace

int runProgram(const char* name, const std::function<Exit()>& body) {
    programName = name;
    reportFailedWritesAsErrors();
    try {
        return static_cast<int>(reportErrors(body));
    } catch (const QuietEnd&) {
        return static_cast<int>(Exit::Done);
    } catch (const Failure& failure) { // stdout failed while another error was being reported
        printError(failure.what());
        return static_cast<int>(failure.code());
    }
}

void printError(std::string_view message) {
    report(std::string(programName) + ":", Colour::Red, message);
}

void printHint(std::string_view message) {
    report("hint:", Colour::Yellow, message);
}

void enableLog() {
    isVerbose = true;
}

void log(std::string_view message) {
    if (!isVerbose) {
        return;
    }
    std::timespec now{};
    std::timespec_get(&now, TIME_UTC);
    std::array<char, 16> clock{};
    std::strftime(clock.data(), clock.size(), "[%H:%M:%S.", std::localtime(&now.tv_sec));
    const std::string milliseconds = std::to_string(1000 + (now.tv_nsec / 1'000'000)).substr(1);
    writeToStderr(paint(clock.data() + milliseconds + "]", Colour::Green, Stream::Err) + " " + std::string(message) +
                  "\n");
}

} // namespace app
