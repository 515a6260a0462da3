// Values run across and chances up. One series is drawn as bars; several, or a cumulative view, as lines.
#include "report/binning.hpp"
#include "report/canvas.hpp"
#include "report/chart.hpp"
#include "support/strings.hpp"
#include "support/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace dice::detail::report {
namespace {

constexpr std::size_t mostPlainMarks = 50;
constexpr std::size_t mostMarks = 240;
constexpr double plotLeft = 96;
constexpr double plotWidth = Canvas::width - plotLeft - 36;
constexpr double plotHeight = 320;
/// Dots closer together than this would hide their line.
constexpr double roomForDot = 9;

class SvgChart {
public:
    explicit SvgChart(const Chart& chart)
        : chart_(chart), binning_(makeBins(chart, mostPlainMarks, mostMarks)),
          canvas_("The odds of " + support::join(chart.titles, ", ", " and ")) {
        std::erase_if(binning_.bins, [](const Bin& bin) { return bin.kind == Bin::Kind::Tail; });
        low_ = binning_.bins.front().low;
        high_ = binning_.bins.back().high;
        const auto stride = static_cast<double>(binning_.stride);
        scale_ = plotWidth / (static_cast<double>(stepsBetween(low_, high_)) + stride);
        slotWidth_ = stride * scale_;
    }

    void write(std::ostream& out, std::string_view heading, const std::vector<std::string>& notes) {
        if (!heading.empty()) {
            canvas_.addHeading(heading);
        }
        drawLegend();
        bottom_ = canvas_.extend(plotHeight + (3.5 * Canvas::lineHeight)) + Canvas::lineHeight + plotHeight;
        drawChanceAxis();
        for (std::size_t series = 0; series < chart_.series.size(); ++series) {
            usesBars() ? drawBars() : drawCurve(series);
        }
        drawValueAxis();
        explainBins();
        for (const std::string& note : notes) {
            canvas_.addNote(note);
        }
        canvas_.write(out);
    }

private:
    [[nodiscard]] bool usesBars() const { return chart_.series.size() == 1 && chart_.view == View::Exactly; }
    [[nodiscard]] double xOf(std::int64_t value) const {
        return plotLeft + (slotWidth_ / 2) + (static_cast<double>(stepsBetween(low_, value)) * scale_);
    }
    [[nodiscard]] double yOf(double chance) const { return bottom_ - (plotHeight * chance / topChance_); }

    /// The part of a bin that lies within the range of a series. It is empty if `first` is above `second`.
    [[nodiscard]] std::pair<std::int64_t, std::int64_t> clip(const Bin& bin, std::size_t series) const {
        const Distribution& odds = chart_.series[series];
        return {std::max(bin.low, odds.getMin()), std::min(bin.high, odds.getMax())};
    }

    /// A bin is drawn at the mean chance of its values, so that the axis means the same for any bin width.
    [[nodiscard]] double heightOf(const Bin& bin, std::size_t series) const {
        const auto [low, high] = clip(bin, series);
        const std::uint64_t values = chart_.view == View::Exactly ? (stepsBetween(low, high) / binning_.stride) + 1 : 1;
        return low > high && chart_.view == View::Exactly ? 0
                                                          : toDouble(bin.chances[series]) / static_cast<double>(values);
    }

    [[nodiscard]] Point placeOf(const Bin& bin, std::size_t series) const {
        const auto [low, high] = clip(bin, series);
        const double x = chart_.view == View::Exactly ? (xOf(low) + xOf(high)) / 2
                                                      : xOf(chart_.view == View::AtLeast ? bin.low : bin.high);
        return {x, yOf(heightOf(bin, series))};
    }

    [[nodiscard]] std::string tipOf(const Bin& bin, std::size_t series) const {
        return labelOf(bin, chart_.view) + ": " + formatChance(bin.chances[series], chart_.precision);
    }

    void drawLegend() {
        constexpr double swatch = 26;
        constexpr double indent = swatch + 6;
        constexpr double right = Canvas::width - Canvas::margin;
        constexpr auto longestLine =
            static_cast<std::size_t>((right - Canvas::margin - indent) / Canvas::characterWidth);
        Point at{right, 0};
        const auto startLine = [&] {
            at = {Canvas::margin, canvas_.extend(Canvas::lineHeight) + (Canvas::lineHeight / 2)};
        };
        for (std::size_t series = 0; series < chart_.series.size(); ++series) {
            const std::string& title = chart_.titles[series];
            if (at.x + indent + widthOfText(title) > right) {
                startLine();
            }
            canvas_.drawLine({at, {at.x + swatch, at.y}}, colourOfSeries(series), usesBars() ? 11 : 3,
                             dashesOfSeries(series));
            const std::vector<std::string_view> lines = support::wrap(title, longestLine, support::LongWords::Break);
            for (const std::string_view& line : lines) {
                if (&line != &lines.front()) {
                    startLine();
                }
                canvas_.drawText({at.x + indent, at.y}, line);
            }
            at.x += indent + widthOfText(title) + Canvas::margin;
        }
    }

    void drawChanceAxis() {
        double tallest = 0;
        for (const Bin& bin : binning_.bins) {
            for (std::size_t series = 0; series < chart_.series.size(); ++series) {
                tallest = std::max(tallest, heightOf(bin, series));
            }
        }
        const double step = roundStep(tallest / 7);
        const auto steps = static_cast<int>(std::ceil((tallest / step) - 1e-9));
        topChance_ = steps * step;
        for (int tick = 0; tick <= steps; ++tick) {
            const double y = yOf(tick * step);
            canvas_.drawLine({{plotLeft, y}, {plotLeft + plotWidth, y}}, Canvas::faintInk);
            canvas_.drawText({plotLeft - 8, y}, fmt::format("{:.3g}%", 100 * tick * step), Anchor::End);
        }
        canvas_.drawUpwardText({Canvas::margin, bottom_ - (plotHeight / 2)}, describe(chart_.view));
    }

    void drawValueAxis() {
        const double labelRoom = std::max(widthOfText(std::to_string(low_)), widthOfText(std::to_string(high_))) + 14;
        // Ticks stand on the values themselves while there is room, and on round numbers once there is not.
        const bool marksEach = slotWidth_ >= labelRoom;
        std::uint64_t step = marksEach ? binning_.stride : 1;
        while (!marksEach && static_cast<double>(step) * scale_ < std::max(labelRoom, 40.0)) {
            step = nextRoundNumber(step);
        }
        canvas_.drawLine({{plotLeft, bottom_}, {plotLeft + plotWidth, bottom_}}, Canvas::ink);
        const mpz_class toRoundValue = (step - mpz_class(low_) % step) % step;
        for (mpz_class tick = marksEach ? mpz_class(low_) : mpz_class(low_ + toRoundValue); tick <= high_;
             tick += step) {
            const double x = xOf(tick.get_si());
            const double overhang = std::max(0.0, x + (labelRoom / 2) - Canvas::width);
            canvas_.drawLine({{x, bottom_}, {x, bottom_ + 5}}, Canvas::ink);
            canvas_.drawText({x - overhang, bottom_ + 16}, tick.get_str(), Anchor::Middle);
        }
        canvas_.drawText({plotLeft + (plotWidth / 2), bottom_ + 38}, "Value", Anchor::Middle);
    }

    void drawBars() {
        for (const Bin& bin : binning_.bins) {
            const double room = xOf(bin.high) - xOf(bin.low) + slotWidth_;
            const double width = std::clamp(room > 6 ? 0.84 * room : room + 0.4, 1.5, 120.0);
            const Point top = placeOf(bin, 0);
            const double height = std::max(bottom_ - top.y, 1.0);
            if (bin.chances[0] != 0) {
                canvas_.drawBox({top.x - (width / 2), bottom_ - height}, {width, height}, colourOfSeries(0),
                                tipOf(bin, 0));
            }
        }
    }

    /// Draws a line through each run of bins that can occur. A run of one bin has only its dot.
    void drawCurve(std::size_t series) {
        const bool hasRoomForDots = static_cast<double>(binning_.bins.size()) * roomForDot <= plotWidth;
        const auto isEmpty = [&](const Bin& bin) { return bin.chances[series] == 0; };
        const auto end = binning_.bins.end();
        for (auto first = std::find_if_not(binning_.bins.begin(), end, isEmpty); first != end;) {
            const auto last = std::find_if(first, end, isEmpty);
            const std::span<const Bin> run(first, last);
            std::vector<Point> points;
            for (const Bin& bin : run) {
                points.push_back(placeOf(bin, series));
            }
            if (run.size() > 1) {
                canvas_.drawLine(points, colourOfSeries(series), 2, dashesOfSeries(series));
            }
            for (const Bin& bin : run) {
                if (bin.kind == Bin::Kind::Body && (hasRoomForDots || run.size() == 1)) {
                    canvas_.drawDot(placeOf(bin, series), 3, colourOfSeries(series), tipOf(bin, series));
                }
            }
            first = std::find_if_not(last, end, isEmpty);
        }
    }

    void explainBins() {
        if (binning_.hasTails) {
            canvas_.addNote("Long tails are folded away. Each holds less than 0.05% of rolls.");
        }
        if (binning_.valuesPerBin > 1 && chart_.view == View::Exactly) {
            canvas_.addNote(fmt::format("Values are folded in groups of {}, each drawn at its mean chance.",
                                        binning_.valuesPerBin));
        }
    }

    const Chart& chart_;
    Binning binning_;
    Canvas canvas_;
    std::int64_t low_ = 0;
    std::int64_t high_ = 0;
    double scale_ = 0;     ///< Pixels for a difference of 1 in value.
    double slotWidth_ = 0; ///< Pixels from one possible value to the next.
    double bottom_ = 0;
    double topChance_ = 1;
};

} // namespace

void writeSvgChart(std::ostream& out, const Chart& chart, std::string_view heading,
                   const std::vector<std::string>& notes) {
    SvgChart(chart).write(out, heading, notes);
}

} // namespace dice::detail::report
