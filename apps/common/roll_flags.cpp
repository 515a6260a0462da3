#include "common/roll_flags.hpp"

#include "common/program.hpp"
#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <algorithm>
#include <array>

namespace app {
namespace {

dice::Dialect readDialect(const std::string& text) {
    constexpr std::array<std::string_view, 4> names{"native", "roll20", "foundry", "avrae"}; // In the order of Dialect.
    const auto found = std::ranges::find(names, support::lower(text));
    if (found == names.end()) {
        throw Failure("--dialect takes " + support::join(names, ", ", " or ") + ", not `" + support::excerpt(text) +
                      "`");
    }
    return static_cast<dice::Dialect>(found - names.begin());
}

dice::Constant readConstant(std::string_view text) {
    const std::size_t equals = std::min(text.rfind('='), text.size());
    const auto value = support::parseNumber<std::int64_t>(text.substr(std::min(equals + 1, text.size())));
    if (!value) {
        throw Failure("--set takes a name and a whole number, as in str=3, not `" + support::excerpt(text) + "`");
    }
    return {std::string(support::trim(text.substr(0, equals))), *value};
}

} // namespace

void addRollFlags(Command command, dice::ParseOptions& options) {
    command.addValue("--dialect", "NAME", "Read rolls as roll20, foundry or avrae does",
                     [&](const std::string& text) { options.dialect = readDialect(text); });
    command.addValues("--set", "NAME=N", "Give a name or an attribute its number; repeatable",
                      [&](const std::string& text) { options.constants.push_back(readConstant(text)); });
}

} // namespace app
