#include "report/measure.hpp"

#include "report/results.hpp"
#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <fmt/format.h>

#include <array>
#include <tuple>

namespace dice::detail::report {
namespace {

[[noreturn]] void refuseToPlot(const Entry& entry, const std::string& reason) {
    throw Error(fmt::format("\"{}\" {}", support::excerpt(entry.label.getTitle(), 80), reason));
}

/// The value with this name, or else this number.
std::int64_t findValue(const Entry& entry, const std::string& text) {
    std::vector<std::string> names;
    for (const auto& [value, name] : entry.names) {
        if (name == text) {
            return value;
        }
        names.push_back('`' + name + '`');
    }
    const auto value = support::parseNumber<std::int64_t>(text);
    if (!value) {
        names.emplace_back("a whole number");
        refuseToPlot(entry, fmt::format("has no outcome `{}`; plot the chance of {}", support::excerpt(text),
                                        support::excerpt(support::join(names, ", ", " or "), 200)));
    }
    return value.value();
}

} // namespace

Measure::Measure(std::string_view text) {
    using Sign = std::tuple<std::string_view, Form, std::string_view>;
    constexpr std::array signs{Sign{">=", Form::AtLeast, "at least "}, Sign{"<=", Form::AtMost, "at most "},
                               Sign{">", Form::Above, "more than "},   Sign{"<", Form::Below, "less than "},
                               Sign{"==", Form::Exactly, "exactly "},  Sign{"=", Form::Exactly, "exactly "}};
    text = support::trim(text);
    if (text == "mean") {
        return;
    }
    if (text == "success") {
        form_ = Form::Success;
        caption_ = "Chance of success";
        return;
    }
    for (const auto& [sign, form, words] : signs) {
        if (text.starts_with(sign)) {
            form_ = form;
            operand_ = support::trim(text.substr(sign.size()));
            caption_ = fmt::format("Chance of {}{}", words, support::excerpt(operand_, 30));
            break;
        }
    }
    if (operand_.empty()) {
        throw Error(fmt::format("cannot plot `{}`; plot `mean`, `success`, or a chance such as '>=15', '<3' or '=20'",
                                support::excerpt(text)));
    }
}

mpq_class Measure::takeFrom(const Entry& entry) const {
    if (entry.kind == Kind::Joint) {
        refuseToPlot(entry, "has several parts; to plot one, output it alone, as in `output 1@X`");
    }
    const Distribution& odds = *entry.odds;
    switch (form_) {
    case Form::Mean:
        return odds.mean();
    case Form::AtLeast:
        return odds.atLeast(findValue(entry, operand_));
    case Form::AtMost:
        return odds.atMost(findValue(entry, operand_));
    case Form::Above:
        return 1 - odds.atMost(findValue(entry, operand_));
    case Form::Below:
        return 1 - odds.atLeast(findValue(entry, operand_));
    case Form::Exactly:
        return odds.exactly(findValue(entry, operand_));
    case Form::Success:
        break;
    }
    if (odds.getMin() < 0 || odds.getMax() > 1) {
        refuseToPlot(entry, fmt::format("is no test, since it can give {}; plot `mean`, or a chance such as '>={}'",
                                        odds.getMax() > 1 ? odds.getMax() : odds.getMin(), odds.getMax()));
    }
    return odds.exactly(1);
}

} // namespace dice::detail::report
