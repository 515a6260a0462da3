#include "zuul/check/random_world.hpp"

#include "support/strings.hpp"
#include "world/lexicon.hpp"
#include "world/verb.hpp"

#include <dice/rng.hpp>
#include <fmt/format.h>

#include <map>
#include <vector>

namespace zuul::twin {
namespace {

using Texts = std::vector<std::string>;

class WorldWriter {
public:
    WorldWriter(std::uint64_t seed, RuleStyle style) : rng_(seed), isScripted_(style == RuleStyle::Scripted) {
        // A tame world avoids the features that turn off the proofs of "no dead ends", so it tests those proofs.
        wildness_ = oneOf<int>({25, 50, 100});
        rooms_ = 2 + below(4);
        things_ = rooms_ > 3 ? 1 + below(2) : 1 + below(3);
        hasChest_ = sometimes(30);
        hasDoor_ = chance(20);
        hasElf_ = sometimes(25);
        hasBag_ = things_ > 1 && chance(15);
        hasCounter_ = sometimes(45);
        hasLuck_ = sometimes(40);
        hasCloak_ = chance(15);
        hasSums_ = isScripted_ && hasCounter_;
        hasBookmark_ = isScripted_ && chance(30);
        hasCounts_ = isScripted_ && chance(25);
    }

    std::string write() {
        std::string text = "format = 1\nid = \"random\"\nstart = \"r0\"\nverbs.poke = []\nverbs.hum = []\n";
        text += hasCounter_ ? fmt::format("counters.c = {{ start = {}, max = 3 }}\n", below(4)) : "";
        text += maybe(hasSums_, "counters.k = { min = -1, start = 1, max = 2 }\n");
        text += hasBookmark_ ? fill(oneOf({"bookmarks.b = {}\n", "bookmarks.b.start = \"$r\"\n"})) : "";
        text += settings();
        text += map();
        text += things();
        text += rules();
        return text + endings();
    }

private:
    // No expression draws twice, because compilers differ in the order of evaluation and would make different worlds.
    int below(int count) { return static_cast<int>(rng_() % static_cast<std::uint64_t>(count)); }
    bool chance(int percent) { return below(100) < percent; }
    bool sometimes(int percent) { return chance(percent * wildness_ / 100); }

    template <typename Item = std::string>
    Item oneOf(const std::vector<Item>& items) {
        return items[static_cast<std::size_t>(below(static_cast<int>(items.size())))];
    }

    /// Fills `$r` with a room, `$t` a thing, `$f` a flag, `$n` a number, `$p` a place, `$c` a condition and `$e`
    /// effects.
    std::string fill(const std::string& pattern) {
        std::string text;
        for (std::size_t at = 0; at < pattern.size(); ++at) {
            text += pattern[at] == '$' ? draw(pattern[++at]) : std::string(1, pattern[at]);
        }
        return text;
    }

    std::string draw(char kind) {
        switch (kind) {
        case 'r':
            return fmt::format("r{}", below(rooms_));
        case 't':
            return fmt::format("t{}", below(things_));
        case 'f':
            return oneOf({"f", "f", "g"});
        case 'n':
            return std::to_string(below(4));
        case 'p':
            return pick(
                {{true, "$r"}, {true, "$r"}, {true, "$r"}, {true, "player"}, {hasChest_, "chest"}, {hasElf_, "elf"}});
        case 'c':
            return fill(oneOf({"$a", "$a", "$a", "not $a", "$a and $a", "$a or $a", "$a and not $a"}));
        case 'a':
            return atom();
        case 'e':
            return fill(oneOf({"[\"$x\"]", "[\"$x\"]", "[\"$x\", \"$x\"]"}));
        default:
            return effect();
        }
    }

    std::string pick(const std::vector<std::pair<bool, std::string>>& choices) {
        Texts allowed;
        for (const auto& [isAllowed, pattern] : choices) {
            allowed.insert(allowed.end(), isAllowed ? 1 : 0, pattern);
        }
        return fill(oneOf(allowed));
    }

    std::string maybe(bool wanted, const std::string& pattern) { return wanted ? fill(pattern) : ""; }

    std::string atom() {
        return pick({{true, "holding $t"},
                     {true, "holding $t"},
                     {true, "$f"},
                     {true, "$f"},
                     {true, "at $r"},
                     {true, "$t in $p"},
                     {true, "$t here"},
                     {true, "$t near"},
                     {sometimes(30), "in darkness"},
                     {hasCounter_, "c >= $n"},
                     {hasCounter_, "c == $n"},
                     {hasLuck_, "roll(d2) >= 2"},
                     {hasLuck_ && chance(20), "roll(d2) > 2"},
                     {hasChest_, "chest is open"},
                     {hasElf_, "elf here"},
                     {hasCloak_, "t0 is worn"},
                     {hasDoor_, "gate is open"},
                     {isScripted_, "$t is moved"},
                     {isScripted_, "count($t, $t in $p) == 1"},
                     {hasBookmark_, "at b"},
                     {hasCounts_, "count(held) != 1"},
                     {hasCounts_, "count(here) > count(in $p)"},
                     {hasSums_, "c > k"},
                     {hasSums_ && hasLuck_, "roll(d2) + k == c"},
                     {hasSums_ && hasLuck_, "c - roll(d2) > roll(d2) * k"}});
    }

    std::string effect() {
        return pick({{true, "set $f"},
                     {true, "set $f"},
                     {sometimes(100), "clear $f"},
                     {true, "remove $t"},
                     {true, "move $t to $p"},
                     {true, "move $t to here"},
                     {sometimes(100), "go $r"},
                     {hasLuck_, "go $r or $r"},
                     {hasLuck_, "move $t to $r or $r"},
                     {hasCounter_, "add 1 to c"},
                     {hasCounter_, "add -1 to c"},
                     {hasCounter_, "set c to $n"},
                     {chance(20) && !isScripted_, "score 1"},
                     {hasDoor_ && sometimes(30), "remove gate"},
                     {isScripted_, "swap $t and $t"},
                     {isScripted_, "move $t beside $t"},
                     {isScripted_, "take $t"},
                     {isScripted_ && hasElf_, "move $t beside elf"},
                     {hasBookmark_, "set b to here"},
                     {hasBookmark_, "go b"},
                     {hasBookmark_, "swap here and b"},
                     {hasBookmark_, "move $t to b"},
                     {hasSums_, "swap c and k"},
                     {hasSums_, "subtract k from c"},
                     {hasSums_, "set k to count($t, $t here) - c / 2"},
                     {hasSums_ && hasCounts_, "set c to count(held)"},
                     {hasSums_ && hasLuck_, "add roll(d2) to c"}});
    }

    std::string settings() {
        std::string text =
            maybe(chance(25), hasCounter_ && chance(50) ? "settings.max_load = \"c\"\n" : "settings.max_load = 3\n");
        text += maybe(chance(25), "settings.room_capacity = 1\n");
        return text + maybe(sometimes(10), "settings.time_limit = 6\n");
    }

    std::string exitTo(int room) {
        const std::string bar = pick({{true, ""},
                                      {true, ""},
                                      {true, ""},
                                      {true, ""},
                                      {true, ", key = \"$t\""},
                                      {sometimes(100), ", when = \"$c\""},
                                      {sometimes(60), ", when = \"holding $t\""},
                                      {sometimes(30), ", visible = \"$f\""}});
        return fmt::format("{{ to = \"r{}\"{} }}", room, bar);
    }

    std::string map() {
        std::vector<std::map<int, std::string>> exits(static_cast<std::size_t>(rooms_));
        const auto from = [&](int room) -> auto& { return exits[static_cast<std::size_t>(room)]; };
        for (int room = 1; room < rooms_; ++room) {
            const int other = below(room);
            const bool isDoor = hasDoor_ && room == 1;
            from(other)[room] = isDoor ? R"({ to = "r1", door = "gate" })" : exitTo(room);
            if (isDoor || !sometimes(25)) {
                from(room)[other] = isDoor          ? R"({ to = "r0", door = "gate" })"
                                    : sometimes(60) ? exitTo(other)
                                                    : fmt::format("\"r{}\"", other);
            }
        }
        for (int extra = below(3); extra > 0; --extra) {
            const int room = below(rooms_);
            const int other = below(rooms_);
            from(room).try_emplace(other, exitTo(other));
        }
        std::string text;
        for (int room = 0; room < rooms_; ++room) {
            text += fmt::format("rooms.r{} = {{ description = \"A room\"", room);
            for (const auto& [to, exit] : from(room)) {
                text += fmt::format(", exits.to{} = {}", to, exit);
            }
            text += maybe(room > 0 && sometimes(20), oneOf({", dark = true", ", dark = \"not $f\""}));
            text += maybe(room > 1 && hasLuck_ && chance(10), R"(, transporter = ["r0", "r1"])") + " }\n";
        }
        return text;
    }

    std::string things() {
        std::string text;
        for (int thing = 0; thing < things_; ++thing) {
            text += fmt::format("things.t{0} = {{ description = \"a t{0}\", weight = {1}", thing,
                                oneOf<int>({1, 1, 1, 2, 2, 2, 3, 3, 4, 101}));
            text += maybe(!sometimes(10), ", location = \"$p\"");
            text += maybe(thing == 0 && hasCloak_, ", wearable = true");
            text += maybe(thing == 1 && hasBag_, oneOf({", container = true", ", container = true, openable = true",
                                                        ", supporter = true, capacity = 1"}));
            text += maybe(sometimes(30), oneOf({", light = true", ", light = \"$f\""}));
            text += maybe(chance(10), ", beamer = true") + " }\n";
        }
        text += maybe(hasChest_,
                      "things.chest = { description = \"a chest\", location = \"$r\", fixed = true, container = true" +
                          oneOf({", openable = true", ", key = \"$t\"", ", open = true, capacity = 1",
                                 ", open = true, accepts = [\"t0\"]"}) +
                          " }\n");
        text += maybe(hasDoor_, "things.gate = { description = \"a gate\"" + oneOf({"", ", key = \"$t\""}) + " }\n");
        text += maybe(hasElf_, "things.elf = { description = \"an elf\", character = true, location = \"r1\"");
        text += maybe(hasElf_,
                      oneOf({"", R"(, wanders = ["r0", "r1"])", R"(, patrols = ["r1", "r0"])", ", follows = \"$f\""}));
        text += maybe(hasElf_,
                      oneOf({", trades = [{ takes = \"$t\", gives = \"$t\" }]", ", topics.weather = { do = $e }", ""}) +
                          " }\n");
        return text;
    }

    std::string trigger() {
        return pick({{true, "on = \"poke $t\""},
                     {true, "on = \"poke $t\""},
                     {true, "on = \"hum\""},
                     {true, "enter = \"$r\""},
                     {true, "after = \"grab $t\""},
                     {sometimes(100), "after = \"release *\""},
                     {sometimes(100), "on = \"grab $t\""},
                     {sometimes(100), "on = \"release $t\""},
                     {sometimes(100), "after = \"go *\""},
                     {sometimes(100), "every_turn = true"},
                     {sometimes(100), "every_turn = true"},
                     {sometimes(30), "on = \"grab *\""},
                     {sometimes(30), "on = \"look\""},
                     {sometimes(30), "on = \"wait\""},
                     {sometimes(30), R"(on = "*", except = "go *")"},
                     {sometimes(20), "after = \"*\""},
                     {hasChest_, "after = \"put $t in chest\""},
                     {hasChest_, "on = \"open chest\""},
                     {hasElf_, "on = \"give * to elf\""}});
    }

    std::string rules() {
        std::string text = "rules = [\n";
        for (const char* flag : {"f", "g"}) {
            text += "{ " + trigger();
            text += maybe(chance(50), ", when = \"$c\"");
            text += fmt::format(", do = [\"set {}\"{}] }},\n", flag, maybe(chance(30), ", \"$x\""));
        }
        for (int count = sometimes(100) ? below(4) : 0; count > 0; --count) {
            text += "{ " + trigger();
            text += maybe(chance(75), ", when = \"$c\"");
            text += maybe(chance(20), ", once = true");
            text += chance(80) ? fill(", do = $e },\n") : ", say = \"No.\" },\n";
        }
        for (int count = hasLuck_ && chance(25) ? 2 : 0; count > 0; --count) { // They often form a loop.
            text += fill("{ enter = \"$r\", do = [\"$x\", \"go $r or $r\"] },\n");
        }
        return text + (isScripted_ ? scriptedRules() : "") + "]\n";
    }

    std::string scriptedRules() {
        std::string text;
        for (int count = 1 + below(2); count > 0; --count) {
            text += "{ " + trigger();
            text += fill(oneOf({R"(, do = $e, then = { when = "$c", do = $e })",
                                R"(, then = [{ when = "$c", do = $e, else = { do = $e } }, { when = "$a", do = $e }])",
                                R"(, when = "$a", then = [{ when = "$a", do = ["$x", "lose"] }, { do = $e }])",
                                R"(, when = "$a and $a", do = "win")"}));
            text += " },\n";
        }
        const bool hasStart = chance(40);
        return text + maybe(hasStart, oneOf({"{ at_start = true, do = $e },\n",
                                             "{ at_start = true, every_turn = true, when = \"$c\", do = $e },\n"}));
    }

    std::string endings() {
        Texts endings{pick({{true, fmt::format("at r{}", rooms_ - 1)},
                            {true, "$t in $r and $f"},
                            {true, "$t in $r and at $r"},
                            {true, "holding $t and $f and at $r"},
                            {true, "$a and $c"}})};
        endings.front() = fmt::format("{{ when = \"{}\", win = true }}", endings.front());
        if (sometimes(40)) {
            const std::string other = fill(oneOf({"{ when = \"$a and $a\" }", "{ when = \"at $r and not $a\" }",
                                                  "{ when = \"$a and $a\", win = true }"}));
            endings.insert(chance(50) ? endings.begin() : endings.end(), other);
        }
        return "endings = [\n" + support::join(endings, ",\n") + "\n]\n";
    }

    dice::Rng rng_;
    bool isScripted_;
    int wildness_ = 0;
    int rooms_ = 0;
    int things_ = 0;
    bool hasChest_ = false;
    bool hasDoor_ = false;
    bool hasElf_ = false;
    bool hasBag_ = false;
    bool hasCounter_ = false;
    bool hasLuck_ = false;
    bool hasCloak_ = false;
    bool hasSums_ = false;
    bool hasBookmark_ = false;
    bool hasCounts_ = false;
};

} // namespace

std::string makeRandomWorld(std::uint64_t seed, RuleStyle style) {
    return WorldWriter(seed, style).write();
}

std::string makeRandomWords(std::uint64_t seed) {
    using namespace detail::world;
    std::vector<std::string_view> lists(metaNames.begin(), metaNames.end());
    lists.insert(lists.end(), roleNames.begin(), roleNames.end());
    lists.insert(lists.end(), directionNames.begin(), directionNames.end());
    std::ranges::transform(builtInVerbs, std::back_inserter(lists), &BuiltInVerb::name);
    dice::Rng rng(~seed);
    std::string text;
    for (const std::string_view list : lists) {
        if (list == "into" || list == "to") {
            continue; // The patterns of the rules use them.
        }
        if (const std::uint64_t draw = rng() % 20; draw < (list == "go" ? 8U : 3U)) {
            text += fmt::format("words.{} = []\n", list);
        } else if (draw == 19) {
            text += fmt::format("words.{0} = [\"zz{1}\"]\n", list, list.substr(0, list.find('_')));
        }
    }
    return text;
}

} // namespace zuul::twin
