// `devdice run`: reads an AnyDice program, runs it once or at every save, and hands its outputs to dice::report.
#include "common/progress_meter.hpp"
#include "devdice/commands.hpp"
#include "devdice/output.hpp"
#include "devdice/program_source.hpp"
#include "support/utf8.hpp"

#include <dice/program.hpp>

#include <algorithm>
#include <chrono>
#include <exception>
#include <filesystem>
#include <thread>
#include <tuple>
#include <utility>

namespace devdice {
namespace {

constexpr std::chrono::milliseconds timeBetweenLooks{50};

/// Thrown through a run of a file that has since been saved again.
struct Outdated {};

/// Notices saves by the file's time and size, which works however an editor writes it, and on any file system.
class Watcher {
public:
    explicit Watcher(std::string path) : path_(std::move(path)), seen_(look()) {}

    /// Throws Outdated if the file has changed.
    void check() const {
        if (const Stamp now = look(); now != missing && now != seen_) {
            throw Outdated{};
        }
    }

    /// Returns once the file has changed and come to rest. While an editor replaces it, it may be missing.
    void waitForSave() {
        Stamp before = missing;
        Stamp now = look();
        while (now == missing || now == seen_ || now != before) {
            std::this_thread::sleep_for(timeBetweenLooks);
            before = std::exchange(now, look());
        }
        seen_ = now;
    }

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
    static constexpr Stamp missing{std::filesystem::file_time_type::min(), 0};

    [[nodiscard]] Stamp look() const {
        std::error_code error;
        const Stamp stamp{std::filesystem::last_write_time(path_, error), std::filesystem::file_size(path_, error)};
        return error ? missing : stamp;
    }

    std::string path_;
    Stamp seen_;
};

/// Shows the outputs, even if a limit or Ctrl-C ended the program early. It then throws what ended it.
void runAndShow(const std::string& text, dice::ProgramOptions options, const ReportArguments& arguments,
                const Watcher* watcher = nullptr) {
    dice::report::Report report(reportOptions(arguments));
    std::size_t outputs = 0;
    std::vector<std::string> warnings;
    std::exception_ptr earlyEnd;
    options.onOutput = [&](const dice::ProgramOutput& output) {
        report.add(output);
        app::log("made output " + std::to_string(++outputs) + ", " + support::excerpt(output.name));
    };
    options.onWarning = [&](const std::string& warning) { warnings.push_back(warning); };
    try {
        app::ProgressMeter meter("Running");
        options.progress = [&, show = meter.callback()](double share) {
            if (watcher != nullptr) {
                watcher->check();
            }
            return show(share);
        };
        std::ignore = dice::runProgram(text, options);
    } catch (const dice::LimitError&) {
        earlyEnd = std::current_exception();
    } catch (const dice::Cancelled&) {
        earlyEnd = std::current_exception();
    } catch (const std::bad_alloc&) {
        earlyEnd = std::current_exception();
    }
    try {
        if (outputs > 0 || !earlyEnd) {
            showReport(report, arguments);
        }
    } catch (const dice::Error& error) {
        if (!earlyEnd) {
            throw;
        }
        app::printError(error.what()); // The outputs that a plot lacks may be those that were never made.
    }
    std::ranges::for_each(warnings, app::printHint);
    if (earlyEnd) {
        std::rethrow_exception(earlyEnd);
    }
    if (outputs == 0) {
        app::printHint("the program made no output; add a line such as `output 3d6`");
    }
}

/// Runs the file at every save, until Ctrl-C. A mistake is shown in place of the outputs.
[[noreturn]] void watchProgram(const std::string& path, const dice::ProgramOptions& options,
                               const ReportArguments& arguments) {
    std::error_code ignored;
    if (path == "-" || (std::filesystem::exists(path, ignored) && !std::filesystem::is_regular_file(path, ignored))) {
        throw app::Failure("--watch needs a file that can be saved again; give the name of one");
    }
    Watcher watcher(path);
    std::ignore = app::File(path); // A mistyped name is not worth waiting for.
    for (;; watcher.waitForSave()) {
        app::print(app::isSmartTerminal(app::Stream::Out) ? "\x1b[H\x1b[2J" : "");
        app::finishOutput();
        try {
            runAndShow(readProgram(path), options, arguments, &watcher);
        } catch (const Outdated&) {
            continue;
        } catch (const dice::Cancelled&) {
            throw;
        } catch (const dice::Error& error) {
            app::printError(error.what());
        }
        app::finishOutput();
        if (app::InterruptTrap::wasTriggered()) {
            app::endByInterrupt();
        }
        app::writeToStderr("\nWatching " + support::printable(path) + "; Ctrl-C stops.\n");
    }
}

} // namespace

app::Exit runProgram(const RunArguments& arguments) {
    if (!arguments.file && !arguments.text) {
        throw app::Failure("give a program: a file, - for standard input, or its text, as in -e 'output 3d6'");
    }
    checkReportFlags(arguments.report);
    checkSvgSpares(arguments.file, arguments.report.svg);
    const std::string path = arguments.file.value_or("");
    const dice::ProgramOptions options = programOptions(path, arguments.settings);
    if (arguments.watch) {
        watchProgram(path, options, arguments.report);
    }
    runAndShow(arguments.text ? *arguments.text : readProgram(path), options, arguments.report);
    return app::Exit::Done;
}

} // namespace devdice
