// A summary, or a list of tests, is drawn with a row for each result, and so is a program with too many outputs to
// tell their curves apart. Any other report is drawn as its chart.
#include "report/canvas.hpp"
#include "report/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace dice::detail::report {
namespace {

/// As many as there are combinations of a colour and dashes.
constexpr std::size_t mostCurvesOfProgram = 28;

class SummaryPicture {
public:
    explicit SummaryPicture(const Results& results)
        : results_(results), titles_(results.getShortTitles()),
          showsSuccess_(results.isAllTests() || results.isAllYesOrNo()),
          canvas_(showsSuccess_ ? "The chance of success of each roll" : "The range, mean and spread of each roll") {
        const double widest = widthOfText(std::ranges::max(titles_, {}, widthOfText));
        titlesAbove_ = widest > Canvas::width / 4;
        left_ = Canvas::margin + (titlesAbove_ ? 0 : widest) + 16;
        if (!showsSuccess_) {
            low_ = std::numeric_limits<double>::max();
            high_ = -low_;
            for (const Entry& entry : results.entries) {
                if (entry.statistics) {
                    low_ = std::min(low_, static_cast<double>(entry.statistics->min));
                    high_ = std::max(high_, static_cast<double>(entry.statistics->max));
                }
            }
            high_ = std::max(high_, low_ + std::max(1.0, std::abs(low_) * 1e-9));
        }
    }

    void write(std::ostream& out) {
        if (!results_.getHeading().empty()) {
            canvas_.addHeading(results_.getHeading());
        }
        for (std::size_t row = 0; row < titles_.size(); ++row) {
            if (titlesAbove_) {
                canvas_.addNote(titles_[row]);
            }
            const double y = canvas_.extend(rowHeight) + (rowHeight / 2);
            if (!titlesAbove_) {
                canvas_.drawText({Canvas::margin, y}, titles_[row]);
            }
            if (const std::optional<Statistics>& statistics = results_.entries[row].statistics) {
                showsSuccess_ ? drawSuccess(*statistics, y) : drawSpread(*statistics, y);
            } else {
                canvas_.drawText({right + 16, y}, "no outcomes");
            }
        }
        drawAxis();
        if (!showsSuccess_) {
            canvas_.addNote(
                "Line: minimum to maximum. Box: one standard deviation either side of the mean. Dot: mean.");
        }
        for (const std::string& note : results_.getNotes()) {
            canvas_.addNote(note);
        }
        canvas_.write(out);
    }

private:
    static constexpr double rowHeight = 26;
    static constexpr double boxHeight = 14;
    static constexpr double right = Canvas::width - 190;

    [[nodiscard]] double xOf(double value) const {
        return left_ + ((right - left_) * (std::clamp(value, low_, high_) - low_) / (high_ - low_));
    }

    void drawSpan(double from, double to, double y, std::string_view colour) {
        canvas_.drawBox({xOf(from), y - (boxHeight / 2)}, {xOf(to) - xOf(from), boxHeight}, colour);
    }

    void drawSuccess(const Statistics& statistics, double y) {
        drawSpan(low_, high_, y, Canvas::faintInk);
        drawSpan(low_, 100 * toDouble(statistics.mean), y, colourOfSeries(0));
        canvas_.drawText({right + 16, y}, formatPercent(statistics.mean, results_.getPrecision()));
    }

    void drawSpread(const Statistics& statistics, double y) {
        const double mean = toDouble(statistics.mean);
        canvas_.drawLine({{xOf(static_cast<double>(statistics.min)), y}, {xOf(static_cast<double>(statistics.max)), y}},
                         colourOfSeries(0), 2);
        drawSpan(mean - statistics.standardDeviation, mean + statistics.standardDeviation, y, "#9fcbe8");
        canvas_.drawDot({xOf(mean), y}, 4, colourOfSeries(0), fmt::format("{}..{}", statistics.min, statistics.max));
        canvas_.drawText({right + 16, y}, fmt::format("mean {:.4g}, sd {:.3g}", mean, statistics.standardDeviation));
    }

    void drawAxis() {
        const double y = canvas_.extend(2.75 * Canvas::lineHeight) + 4;
        const double step = std::max(1.0, roundStep((high_ - low_) / (high_ - low_ > 1e6 ? 4 : 8)));
        const double first = std::ceil(low_ / step);
        canvas_.drawLine({{left_, y}, {right, y}}, Canvas::ink);
        for (int tick = 0; (first + tick) * step <= high_; ++tick) {
            const double value = (first + tick) * step;
            canvas_.drawLine({{xOf(value), y}, {xOf(value), y + 5}}, Canvas::ink);
            canvas_.drawText({xOf(value), y + 16}, fmt::format("{:.10g}{}", value, showsSuccess_ ? "%" : ""),
                             Anchor::Middle);
        }
        const char* chance = results_.isProgram() ? "Chance of 1" : "Chance of success";
        canvas_.drawText({(left_ + right) / 2, y + 36}, showsSuccess_ ? chance : "Value", Anchor::Middle);
    }

    const Results& results_;
    std::vector<std::string> titles_;
    bool showsSuccess_;
    Canvas canvas_;
    bool titlesAbove_ = false;
    double left_ = 0;
    double low_ = 0;
    double high_ = 100;
};

} // namespace
} // namespace dice::detail::report

void dice::report::Report::writeSvg(std::ostream& out) const {
    using namespace detail::report;
    const bool isCrowded = results_->isProgram() && results_->entries.size() > mostCurvesOfProgram;
    if (std::ranges::all_of(results_->entries, &Entry::isEmpty)) {
        Canvas canvas("No results");
        for (const std::string& note : getNotes()) {
            canvas.addNote(note);
        }
        canvas.write(out);
    } else if (results_->isSummary() || results_->isAllTests() || results_->isAllYesOrNo() ||
               (isCrowded && results_->hasStatistics())) {
        SummaryPicture(*results_).write(out);
    } else {
        writeSvgChart(out, results_->getChart(), results_->getHeading(), results_->getNotes());
    }
}
