// A chat bot's roller: each line of input is a message, and `/roll ...` gets an answer in Markdown.
#include <dice/expression.hpp>

#include <iostream>
#include <string>

namespace {

std::string markdownOf(const dice::RolledTerm& term) {
    std::string text;
    for (const dice::RolledTerm& part : term.terms) {
        text += part.lead + markdownOf(part);
    }
    text += term.tail;
    for (const dice::RolledDie& die : term.dice) {
        const std::string value = std::to_string(die.value);
        text += (&die == term.dice.data() ? term.text + " (" : ", ") + (die.kept ? value : "~~" + value + "~~");
    }
    return term.dice.empty() ? text : text + ")";
}

std::string answer(const std::string& message, const std::vector<dice::Constant>& character) {
    try {
        const dice::ParseOptions options{.allowsOpenNames = true, .limits = dice::RollLimits::forChat()};
        const dice::Expression roll = dice::parse(message, options).bind(character);
        const dice::Breakdown rolled = roll.rollTerms();
        std::string reply = markdownOf(rolled.whole) + " = **" + std::to_string(rolled.whole.total) + "**";
        for (const auto& [label, total] : rolled.totalsByLabel) {
            reply += label.empty() ? "" : ", " + std::to_string(total) + " `" + label + "`";
        }
        reply += rolled.natural == 20 ? " A natural 20!" : "";
        for (const std::string& hint : roll.getHints()) {
            reply += "\n> `" + hint + "`";
        }
        return reply;
    } catch (const dice::Error& error) { // every error is worded for the player
        return "```\n" + std::string(error.what()) + "\n```";
    }
}

} // namespace

int main() {
    for (std::string message; std::getline(std::cin, message);) {
        if (message.starts_with("/r ") || message.starts_with("/roll ")) {
            std::cout << answer(message, {{"str", 3}, {"dex", 1}}) << '\n';
        }
    }
}
