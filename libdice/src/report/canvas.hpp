#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace dice::detail::report {

struct Point {
    double x;
    double y;
};

enum class Anchor { Start, Middle, End };

/// The lines that one chart can tell apart: as many as there are combinations of a colour and dashes.
inline constexpr std::size_t maxPlotLines = 28;

/// An SVG picture of fixed width, filled from the top down. All text is escaped.
class Canvas {
public:
    static constexpr double width = 800;
    static constexpr double margin = 24;
    static constexpr double lineHeight = 20;
    /// A generous guess, since the viewer chooses the font.
    static constexpr double characterWidth = 7.6;
    static constexpr std::string_view ink = "#333333";
    static constexpr std::string_view faintInk = "#dddddd";

    /// The description becomes the title of the document, which screen readers read out.
    explicit Canvas(std::string description) : description_(std::move(description)) {}

    /// Makes the picture taller by `height`, and returns the y of the top of the new strip.
    double extend(double height);

    void addHeading(std::string_view text);
    void addCaption(std::string_view text);
    void addNote(std::string_view text);

    /// `at.y` is the middle of the letters.
    void drawText(Point at, std::string_view text, Anchor anchor = Anchor::Start);
    /// Centres text on a shape of this colour, given as `#rrggbb`, in white if that is dark.
    void drawTextOn(std::string_view background, Point middle, std::string_view text);
    void drawUpwardText(Point middle, std::string_view text);
    void drawLine(const std::vector<Point>& points, std::string_view colour, double thickness = 1,
                  std::string_view dashes = "none");
    /// `tip` is a tooltip, which shows when the pointer rests on the shape.
    void drawBox(Point corner, Point size, std::string_view colour, std::string_view tip = "");
    void drawDot(Point centre, double radius, std::string_view colour, std::string_view tip = "");

    void write(std::ostream& out) const;

private:
    void addParagraph(std::string_view text, double widthOfCharacter, std::string_view style);

    std::string description_;
    std::string body_;
    double height_ = margin / 2;
};

double widthOfText(std::string_view text);

/// Series differ by colour, and once the colours run out, by dashes too.
std::string_view colourOfSeries(std::size_t series);
std::string_view dashesOfSeries(std::size_t series);

/// The smallest of ..., 0.1, 0.2, 0.5, 1, 2, ... that is at least `least`, which must be positive.
double roundStep(double least);

} // namespace dice::detail::report
