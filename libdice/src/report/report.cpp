#include "report/results.hpp"
#include "support/utf8.hpp"

#include <dice/report.hpp>

#include <utility>

namespace dice::report {

std::string Label::getTitle() const {
    return support::printable(parameters.empty() ? name : name + " (" + detail::report::listParameters(*this) + ")");
}

Report::Report(const Options& options) : results_(std::make_unique<detail::report::Results>()) {
    results_->options = options;
    results_->options.fractions = options.fractions && options.simulatedRolls == 0;
}

Report::Report(Report&& other) noexcept = default;

Report& Report::operator=(Report&& other) noexcept = default;

Report::~Report() = default;

void Report::add(Label label, const Distribution& odds) {
    results_->add(std::move(label), odds);
}

void Report::writeText(std::ostream& out, const TextStyle& style) const {
    detail::report::TextWriter writer(out, style);
    writeTextReport(writer, *results_);
}

void Report::writeCsv(std::ostream& out) const {
    writeCsvReport(out, *results_);
}

void Report::writeJson(std::ostream& out) const {
    writeJsonReport(out, *results_);
}

void Report::writeSvg(std::ostream& out) const {
    writeSvgReport(out, *results_);
}

std::vector<std::string> Report::getNotes() const {
    return results_->getNotes();
}

} // namespace dice::report
