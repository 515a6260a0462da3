// Loads the stock messages from english.toml, with the world's replacements.
#include "load/passes.hpp"

#include "support/strings.hpp"

namespace zuul::detail::load {
namespace {

void checkPlaceholders(Loader& loader, const Node& node) {
    // These two become the text of a rule, which knows of no thing or word.
    const bool isPlain = node.key == "traded" || node.key == "time_up";
    std::string_view rest = node.text;
    for (std::size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
        const std::size_t close = rest.find('}', open);
        const std::string_view name = rest.substr(open + 1, close - open - 1);
        if (isPlain || close == std::string_view::npos || !world::contains(world::placeholders, name)) {
            const std::string advice =
                isPlain ? "; this one is plain text"
                        : loader.suggest(name, {world::placeholders.begin(), world::placeholders.end()},
                                         "use {" + support::join(world::placeholders, "}, {", "} or {") + "}");
            loader.report(node.line, fmt::format("a message cannot show {}{}", quote(name), advice));
            return;
        }
        rest.remove_prefix(close);
    }
}

Text compileMessage(std::string_view rest) {
    Text text;
    while (!rest.empty()) {
        const bool isPlaceholder = rest.starts_with('{');
        const std::string_view part = rest.substr(0, isPlaceholder ? rest.find('}') + 1 : rest.find('{'));
        text.pieces.push_back(isPlaceholder ? placeholderPiece(part.substr(1, part.size() - 2))
                                            : Text::Piece{.literal = std::string(part)});
        rest.remove_prefix(part.size());
    }
    return text;
}

} // namespace

void loadMessages(Loader& loader, const Fields& world) {
    std::vector<std::string>& messages = loader.messages;
    messages.resize(world::messageKeys.size());
    std::size_t next = 0; // The file and the keys are in much the same order, which saves most searches.
    for (const Node& node : english().find("messages")->children) {
        next = next < messages.size() && world::messageKeys[next] == node.key ? next : Message::indexOf(node.key);
        messages.at(next++) = node.text;
    }
    for (const Node& node : world.children("messages")) {
        if (const std::size_t index = Message::indexOf(node.key); index < messages.size()) {
            messages[index] = readString(loader, node);
            checkPlaceholders(loader, node);
        } else {
            loader.report(node.line,
                          fmt::format("no stock message {}{}", quote(node.key),
                                      loader.suggest(node.key, {world::messageKeys.begin(), world::messageKeys.end()},
                                                     "english.toml lists them all")));
        }
    }
}

void compileMessages(Loader& loader) {
    if (std::string& the = loader.messages[Message("the").index()]; the.find("{word}") == std::string::npos) {
        the = "{word}"; // A language without articles may leave it empty.
    }
    std::ranges::transform(loader.messages, std::back_inserter(loader.model.messages), compileMessage);
}

} // namespace zuul::detail::load
