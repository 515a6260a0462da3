#include "zuul/screen.hpp"

#include "common/streams.hpp"
#include "support/strings.hpp"
#include "support/unicode.hpp"

namespace app {
namespace {

Colour colourOf(zuul::Highlight::Kind kind) {
    switch (kind) {
    case zuul::Highlight::Kind::Exits:
        return Colour::Cyan;
    case zuul::Highlight::Kind::Aside:
        return Colour::Dim;
    default:
        return Colour::Bold;
    }
}

} // namespace

std::string wrapLine(std::string_view line, std::size_t width) {
    return support::join(support::wrap(line, width, support::LongWords::Break), "\n");
}

std::string forTerminal(const zuul::Reply& reply, std::size_t width) {
    std::string shown;
    auto highlight = reply.highlights.begin();
    for (std::size_t start = 0; start < reply.text.size();) {
        const std::size_t end = std::min(reply.text.find('\n', start), reply.text.size());
        while (highlight != reply.highlights.end() && highlight->offset + highlight->size <= start) {
            ++highlight;
        }
        const std::string line = wrapLine(std::string_view(reply.text).substr(start, end - start), width);
        const bool isLit = highlight != reply.highlights.end() && highlight->offset <= start;
        shown += (isLit ? paint(line, colourOf(highlight->kind)) : line) + "\n";
        start = end + 1;
    }
    return shown;
}

} // namespace app
