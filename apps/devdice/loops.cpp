#include "devdice/loops.hpp"

#include "common/program.hpp"
#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <dice/input.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace devdice {
namespace {

dice::Range readLoopValues(std::string_view text) {
    const auto value = support::parseNumber<std::int64_t>(text);
    if (text.size() == 3 && text.starts_with('0')) {
        throw app::Failure("--for takes commas between values only; write 1000, not 1,000");
    }
    return value ? dice::Range(*value, *value) : dice::parseRange(text);
}

dice::TuneParameter readLoop(std::string_view text, const std::string& limit, std::size_t most) {
    const auto refuse = [&] {
        return app::Failure(fmt::format("--for takes a name and whole numbers, as in n=1..10 or n=2,4,8, not `{}`",
                                        support::excerpt(text)));
    };
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) {
        throw refuse();
    }
    dice::TuneParameter loop{support::lower(support::trim(text.substr(0, equals))), {}};
    const std::string_view values = support::trim(text.substr(equals + 1));
    const bool isBracketed = values.starts_with('[') || values.starts_with('(');
    try {
        for (const std::string_view piece : isBracketed ? std::vector{values} : support::split(values, ',')) {
            const dice::Range range = readLoopValues(support::trim(piece));
            if (loop.values.size() + static_cast<std::uint64_t>(range.getWidth()) >= most) {
                throw dice::LimitError(limit, fmt::format("--for gives `{}` more than {} values ({}); give it fewer",
                                                          support::excerpt(loop.name), most, limit));
            }
            for (std::int64_t value = range.getMin(); value <= range.getMax(); ++value) {
                loop.values.push_back(value);
            }
        }
    } catch (const dice::RangeError&) {
        throw refuse();
    }
    return loop;
}

/// Throws if the roll cannot be read even with every name.
bool needsName(const std::string& roll, const dice::ParseOptions& options,
               const std::vector<dice::TuneParameter>& loops, const std::string& name) {
    std::vector<dice::Constant> constants;
    constants.reserve(loops.size());
    for (const dice::TuneParameter& loop : loops) {
        constants.push_back({loop.name, loop.values.front()});
    }
    const std::string withName = dice::parse(roll, withConstants(options, constants)).toString();
    std::erase_if(constants, [&](const dice::Constant& constant) { return constant.name == name; });
    try {
        return dice::parse(roll, withConstants(options, constants)).toString() != withName;
    } catch (const dice::ParseError&) {
        return true;
    }
}

} // namespace

std::vector<dice::TuneParameter> readLoops(const std::vector<std::string>& texts, const std::string& limit,
                                           std::size_t most) {
    std::vector<dice::TuneParameter> loops;
    for (const std::string& text : texts) {
        dice::TuneParameter loop = readLoop(text, limit, most);
        if (std::ranges::count(loops, loop.name, &dice::TuneParameter::name) > 0) {
            throw app::Failure(fmt::format("--for names `{}` twice; join its values with a comma", loop.name));
        }
        loops.push_back(std::move(loop));
    }
    return loops;
}

dice::ParseOptions withConstants(dice::ParseOptions options, const std::vector<dice::Constant>& constants) {
    options.constants.insert(options.constants.begin(), constants.begin(), constants.end());
    return options;
}

std::vector<std::vector<dice::TuneParameter>> findLoopsOfRolls(const std::vector<std::string>& rolls,
                                                               const dice::ParseOptions& options,
                                                               const std::vector<dice::TuneParameter>& loops) {
    std::vector<std::vector<dice::TuneParameter>> used(rolls.size());
    for (const dice::TuneParameter& loop : loops) {
        bool isUsed = false;
        for (std::size_t i = 0; i < rolls.size(); ++i) {
            if (needsName(rolls[i], options, loops, loop.name)) {
                used[i].push_back(loop);
                isUsed = true;
            }
        }
        if (!isUsed) {
            throw app::Failure(fmt::format(
                "no roll uses the `{0}` of --for; write it where a number goes, as in '({0})d6'", loop.name));
        }
    }
    return used;
}

} // namespace devdice
