// Some stock messages quote commands, as "('undo' takes this back.)" does. A world may rename or remove those commands,
// so each such message that it has not replaced is fitted to the commands that it has.
#include "load/passes.hpp"

#include "support/strings.hpp"

namespace zuul::detail::load {
namespace {

using world::Meta;

struct Quotation {
    Message message;
    Meta command;
    std::string_view aside{}; ///< What to cut if the command is gone. If empty, the whole message goes.
};

constexpr auto quotations = std::to_array<Quotation>({
    {"restarted", Meta::Undo, " ('undo' takes this back.)"},
    {"empty_line", Meta::Help, ", or 'help'"},
    {"oops_hint", Meta::Oops},
    {"oops_what", Meta::Oops},
    {"hint_undo_once", Meta::Undo},
    {"hint_undo", Meta::Undo},
    {"hint_no_undo", Meta::Undo},
});

void replaceFirst(std::string& text, std::string_view part, std::string_view with) {
    if (const std::size_t at = text.find(part); at != std::string::npos) {
        text.replace(at, part.size(), with);
    }
}

/// The English word for the command if the world has kept it, or else the world's first word for it, or "".
std::string wordForMeta(const Lexicon& lexicon, Meta command) {
    const Words& phrases = lexicon.metaPhrases[static_cast<std::size_t>(command)];
    const std::string_view usual = world::metaNames[static_cast<std::size_t>(command)];
    return phrases.empty()                   ? ""
           : world::contains(phrases, usual) ? std::string(usual)
                                             : support::join(world::splitForDisplay(phrases.front()), " ");
}

void fitQuotation(std::string& text, const Quotation& quotation, const Lexicon& lexicon) {
    if (const std::string word = wordForMeta(lexicon, quotation.command); !word.empty()) {
        replaceFirst(text, fmt::format("'{}'", world::metaNames[static_cast<std::size_t>(quotation.command)]),
                     fmt::format("'{}'", word));
    } else {
        text = quotation.aside.empty() ? "" : text;
        replaceFirst(text, quotation.aside, "");
    }
}

void fitChoices(std::string& text, const Lexicon& lexicon) {
    Words choices;
    for (const Meta command : {Meta::Undo, Meta::Restore, Meta::Restart, Meta::Quit}) {
        choices.push_back(wordForMeta(lexicon, command));
    }
    std::erase(choices, "");
    text = choices.empty() ? "" : text;
    replaceFirst(text, "undo, restore, restart or quit", support::join(choices, ", ", " or "));
}

/// Keeps only the examples that work.
void fitExamples(std::string& text, const Model& model) {
    const Lexicon& lexicon = model.lexicon;
    const auto has = [&](BuiltIn verb, std::string_view word) {
        return world::contains(model.verbs[verbId(verb)].phrases, word);
    };
    const bool goes = !model.verbs[verbId(BuiltIn::Go)].phrases.empty();
    Words examples;
    for (const auto& [works, example] : {
             std::pair{goes && lexicon.directions.contains("n"), "'n'"},
             std::pair{has(BuiltIn::Examine, "x"), "'x key'"},
             std::pair{has(BuiltIn::Grab, "take") && lexicon.plays("all", Role::All), "'take all'"},
             std::pair{has(BuiltIn::Release, "drop") && lexicon.plays("it", Role::It), "'drop it'"},
             std::pair{has(BuiltIn::List, "inventory"), "'inventory'"},
             std::pair{has(BuiltIn::Go, "go") && lexicon.plays("to", Role::To) && !lexicon.isTwoWord(),
                       "'go to' a place you have seen"},
         }) {
        if (works) {
            examples.emplace_back(example);
        }
    }
    text = examples.empty() ? ""
                            : text.substr(0, text.find('\'')) +
                                  support::join(examples, ", ", examples.size() > 2 ? ", or " : " or ") + ".";
}

} // namespace

void fitMessagesToCommands(Loader& loader, const Fields& world) {
    const Model& model = loader.model;
    const Node* replaced = world.find("messages");
    const auto fit = [&](Message message, auto change) {
        if (replaced == nullptr || replaced->find(world::messageKeys[message.index()]) == nullptr) {
            change(loader.messages[message.index()]);
        }
    };
    for (const Quotation& quotation : quotations) {
        fit(quotation.message, [&](std::string& text) { fitQuotation(text, quotation, model.lexicon); });
    }
    // A world that words the nudges itself does without these, unless it words them too.
    if (replaced != nullptr && (replaced->find("hint_thing") != nullptr || replaced->find("hint_room") != nullptr)) {
        for (const Message message :
             {Message("hint_obstacle"), Message("hint_obstacle_here"), Message("hint_thing_at")}) {
            fit(message, [](std::string& text) { text.clear(); });
        }
    }
    fit("choices", [&](std::string& text) { fitChoices(text, model.lexicon); });
    fit("help_more", [&](std::string& text) { fitExamples(text, model); });
}

} // namespace zuul::detail::load
