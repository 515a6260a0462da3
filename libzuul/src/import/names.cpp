#include "import/names.hpp"

#include "world/algorithms.hpp"

#include "support/strings.hpp"

#include <fmt/format.h>

namespace zuul::detail::import {
namespace {

bool isAmong(std::string_view word, std::string_view spacedWords) {
    return world::contains(support::split(spacedWords, ' '), word);
}

/// Makes distinct ids from the first few words of texts.
class IdMaker {
public:
    std::string make(std::string_view text, std::string_view kind) {
        constexpr std::size_t mostWords = 3;
        constexpr std::size_t longestWord = 20;
        constexpr std::string_view smallWords = "i m am you re are s a an the in on at of to with and is it its by";
        constexpr std::string_view ruleWords =
            "add beside clear count dark darkness else end from go held here holding if list look lose move moved near "
            "not nowhere or player remove roll score set subtract swap take turns win open close lock unlock wear";
        world::Words words = world::splitWords(text.substr(0, text.find_first_of(".,(\n", 4)));
        std::erase_if(words, [&](std::string& word) {
            std::erase_if(word, [](char letter) { return !support::isLetter(letter) && !support::isDigit(letter); });
            return word.empty() || word.size() > longestWord || isAmong(word, smallWords);
        });
        words.resize(std::min(words.size(), mostWords));
        if (words.empty() || support::isDigit(words.front().front()) ||
            (words.size() == 1 && isAmong(words.front(), ruleWords)) ||
            (words.size() > 1 && isAmong(words[0], "flag counter saved lamp max") &&
             (support::isDigit(words[1].front()) || isAmong(words[1], "room turns out score"))) ||
            words.front() == "counter") {
            words.emplace(words.begin(), kind);
        }
        const std::string base = support::join(words, "_");
        std::string id = base;
        for (int& copies = copies_[base]; !taken_.insert(id).second;) {
            id = fmt::format("{}_{}", base, ++copies + 1);
        }
        return id;
    }

private:
    std::set<std::string> taken_;
    std::map<std::string, int> copies_;
};

std::set<int> listItemsNamed(const Script& script) {
    using enum Op::Kind;
    std::set<int> items{lampItem};
    script.forEachTest([&](const Test& test) {
        if (test.readsItem()) {
            items.insert(test.operand);
        }
    });
    script.forEachOp([&](const Op& op) {
        if (op.kind == PutBeside || op.kind == SwapItems) {
            items.insert({op.first, op.second});
        } else if (op.kind == Take || op.kind == Put || op.kind == PutHere) {
            items.insert(op.first);
        }
    });
    return items;
}

} // namespace

std::string Names::place(int number) const {
    return number == carried ? "player" : number == 0 && !keepsItemsInRoomZero ? "nowhere" : rooms.at(number);
}

Names makeNames(const GameFile& game, const Script& script) {
    std::set<int> places{game.startRoom};
    bool goesToZero = false;
    bool namesZero = false;
    bool leavesZero = false;
    script.forEachOp([&](const Op& op) {
        goesToZero = goesToZero || (op.kind == Op::Kind::Go && op.first == 0);
        namesZero = namesZero || op.kind == Op::Kind::SwapRoom;
        places.insert(op.kind == Op::Kind::Put ? op.second : carried);
    });
    script.forEachTest([&](const Test& test) {
        leavesZero = leavesZero || (test.kind == Test::Kind::At && test.operand == 0);
        namesZero = namesZero || leavesZero || (test.kind == Test::Kind::NotAt && test.operand == 0);
    });
    std::ranges::transform(game.items, std::inserter(places, places.end()), &ItemEntry::start);
    for (int room = 1; room < std::ssize(game.rooms); ++room) {
        places.insert(room);
    }
    places.insert(game.treasures > 0 ? game.treasureRoom : carried);

    IdMaker ids;
    Names names{.keepsItemsInRoomZero = game.startRoom == 0 || (goesToZero && !leavesZero)};
    const std::set<int> itemsNamed = listItemsNamed(script);
    for (int number = 0; number < std::ssize(game.items); ++number) {
        const ItemEntry& item = numbered(game.items, number);
        if (!world::splitWords(item.text).empty() || item.text.starts_with('*') || item.start != 0 ||
            !item.noun.empty() || itemsNamed.contains(number)) {
            names.items[number] = ids.make(item.text, "thing");
        }
        if (item.text.starts_with('*')) {
            names.treasures.push_back(names.items[number]);
        }
    }
    if (goesToZero || namesZero || game.startRoom == 0) {
        names.rooms[0] = ids.make("storeroom", "room");
    }
    for (const int room : places) {
        if (room > 0) {
            names.rooms[room] = ids.make(room < std::ssize(game.rooms) ? numbered(game.rooms, room).text : "", "room");
        }
    }
    return names;
}

std::string flagName(int flag) {
    return flag == darkFlag ? "dark" : flag == lampOutFlag ? "lamp_out" : fmt::format("flag_{}", flag);
}

std::string counterName(int counter) {
    return counter == currentCounter ? "counter" : fmt::format("counter_{}", counter);
}

std::string bookmarkName(int bookmark) {
    return bookmark == plainBookmark ? "saved_room" : fmt::format("saved_room_{}", bookmark);
}

std::string asTemplate(std::string_view text) {
    std::string escaped;
    for (const char letter : support::trim(text)) {
        escaped.append(letter == '{' || letter == '}' ? 2 : 1, letter == '`' ? '"' : letter);
    }
    return escaped;
}

std::string tomlString(std::string_view text) {
    std::string escaped = "\"";
    for (const char letter : text) {
        escaped += letter == '"' || letter == '\\' || letter == '\n' ? "\\" : "";
        escaped += letter == '\n' ? 'n' : letter;
    }
    return escaped + '"';
}

std::string tomlKey(std::string_view key) {
    const auto isBare = [](char letter) { return support::isLetter(letter) || support::isDigit(letter); };
    return std::ranges::all_of(key, isBare) ? std::string(key) : tomlString(key);
}

std::string tomlList(const world::Words& texts, bool mayBeLone) {
    world::Words items;
    std::ranges::transform(texts, std::back_inserter(items), tomlString);
    return mayBeLone && items.size() == 1 ? items.front() : "[" + support::join(items, ", ") + "]";
}

} // namespace zuul::detail::import
