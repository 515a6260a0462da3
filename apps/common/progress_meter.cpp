#include "common/progress_meter.hpp"

#include "common/streams.hpp"

#include <algorithm>

namespace app {

using namespace std::chrono_literals;

namespace {
constexpr std::string_view wipeLine = "\r\x1b[K";
}

ProgressMeter::ProgressMeter(std::string task)
    : task_(std::move(task)), onTerminal_(isSmartTerminal(Stream::Err)),
      nextShowing_(std::chrono::steady_clock::now() + 1s) {}

ProgressMeter::~ProgressMeter() {
    if (shown_) {
        writeToStderr(wipeLine);
    }
}

bool ProgressMeter::show(std::string_view status) {
    if (onTerminal_ && std::chrono::steady_clock::now() >= nextShowing_) {
        nextShowing_ = std::chrono::steady_clock::now() + 100ms;
        shown_ = true;
        // With wrapping off for the moment, a narrow terminal cuts the line and it can still be wiped.
        writeToStderr(std::string(wipeLine) + "\x1b[?7l" + task_ + ": " + std::string(status) + "\x1b[?7h");
    }
    return !InterruptTrap::wasTriggered();
}

dice::Progress ProgressMeter::callback() {
    return [this](double fractionDone) {
        return show(std::to_string(static_cast<int>(100 * std::clamp(fractionDone, 0.0, 1.0))) + "%");
    };
}

} // namespace app
