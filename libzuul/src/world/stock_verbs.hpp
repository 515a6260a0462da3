// The stock verbs: those that players bring from other games, such as `push` and `smell`, and that do nothing unless a
// world gives them a use. Each has its words and its reply in data/english.toml.
//
// They are not in Model::verbs, so they take no turn, no `*` matches them and the checker never sees them. The loader
// promotes one that a rule names to an ordinary verb of that world.
#pragma once

#include "world/messages.hpp"

#include <cstdint>

namespace zuul::detail::world {

/// An index into `stockVerbs`.
using StockId = std::uint32_t;

struct StockVerb {
    /// What may follow the verb.
    enum class Takes : std::uint8_t {
        Nothing,  ///< It is a command about the game, such as `exits`, and no rule can answer it.
        Optional, ///< A thing, or none.
        One,
        Two,  ///< A thing, and perhaps another after a preposition.
        Text, ///< Any words, which are not read.
    };

    std::string_view name; ///< Its key under [words].
    Takes takes;
    Message reply;
    bool handles = false; ///< It lays hands on its object, which a character would mind.

    [[nodiscard]] constexpr bool needsThing() const { return takes == Takes::One || takes == Takes::Two; }
    [[nodiscard]] constexpr Message replyFor(bool isCharacter) const {
        return handles && isCharacter ? Message("hands_off") : reply;
    }
};

inline constexpr auto stockVerbs = std::to_array<StockVerb>({
    {"push", StockVerb::Takes::One, "push_reply", true},
    {"pull", StockVerb::Takes::One, "pull_reply", true},
    {"turn", StockVerb::Takes::One, "turn_reply", true},
    {"switch_on", StockVerb::Takes::One, "switch_on_reply", true},
    {"switch_off", StockVerb::Takes::One, "switch_off_reply", true},
    {"touch", StockVerb::Takes::One, "touch_reply", true},
    {"rub", StockVerb::Takes::One, "rub_reply", true},
    {"squeeze", StockVerb::Takes::One, "squeeze_reply", true},
    {"shake", StockVerb::Takes::One, "shake_reply", true},
    {"smell", StockVerb::Takes::Optional, "smell_reply"},
    {"listen", StockVerb::Takes::Optional, "listen_reply"},
    {"taste", StockVerb::Takes::One, "taste_reply", true},
    {"eat", StockVerb::Takes::One, "eat_reply", true},
    {"drink", StockVerb::Takes::Optional, "drink_reply"},
    {"sit", StockVerb::Takes::Optional, "sit_reply"},
    {"stand", StockVerb::Takes::Optional, "stand_reply"},
    {"board", StockVerb::Takes::Optional, "board_reply"},
    {"jump", StockVerb::Takes::Optional, "jump_reply"},
    {"climb", StockVerb::Takes::One, "climb_reply", true},
    {"swim", StockVerb::Takes::Optional, "swim_reply"},
    {"throw", StockVerb::Takes::Two, "throw_reply", true},
    {"attack", StockVerb::Takes::Two, "attack_reply"},
    {"cut", StockVerb::Takes::Two, "cut_reply", true},
    {"burn", StockVerb::Takes::Two, "burn_reply", true},
    {"tie", StockVerb::Takes::Two, "tie_reply", true},
    {"untie", StockVerb::Takes::One, "untie_reply", true},
    {"fill", StockVerb::Takes::Two, "fill_reply", true},
    {"empty", StockVerb::Takes::Two, "empty_reply", true},
    {"dig", StockVerb::Takes::Optional, "dig_reply"},
    {"blow", StockVerb::Takes::Optional, "blow_reply"},
    {"knock", StockVerb::Takes::Optional, "knock_reply"},
    {"wave", StockVerb::Takes::Optional, "wave_reply"},
    {"show", StockVerb::Takes::Two, "show_reply"},
    {"buy", StockVerb::Takes::One, "buy_reply"},
    {"consult", StockVerb::Takes::Text, "consult_reply"},
    {"use", StockVerb::Takes::Two, "use_reply"},
    {"kiss", StockVerb::Takes::One, "kiss_reply"},
    {"thank", StockVerb::Takes::Text, "thank_reply"},
    {"hello", StockVerb::Takes::Optional, "hello_reply"},
    {"say", StockVerb::Takes::Text, "say_reply"},
    {"shout", StockVerb::Takes::Text, "shout_reply"},
    {"sing", StockVerb::Takes::Text, "sing_reply"},
    {"dance", StockVerb::Takes::Text, "dance_reply"},
    {"sleep", StockVerb::Takes::Text, "sleep_reply"},
    {"wake", StockVerb::Takes::Optional, "wake_reply"},
    {"think", StockVerb::Takes::Text, "think_reply"},
    {"pray", StockVerb::Takes::Text, "pray_reply"},
    {"sorry", StockVerb::Takes::Text, "sorry_reply"},
    {"swear", StockVerb::Takes::Text, "swear_reply"},
    {"xyzzy", StockVerb::Takes::Text, "xyzzy_reply"},
    {"hold", StockVerb::Takes::One, "hold_reply"},
    {"watch", StockVerb::Takes::One, "watch_reply"},
    {"uncover", StockVerb::Takes::One, "uncover_reply"},
    {"cover", StockVerb::Takes::Two, "cover_reply"},
    {"pay", StockVerb::Takes::Text, "pay_reply"},
    {"find", StockVerb::Takes::Text, "find_reply"},
    {"hide", StockVerb::Takes::Text, "hide_reply"},
    {"ride", StockVerb::Takes::Optional, "ride_reply"},
    {"exits", StockVerb::Takes::Nothing, "exits"},
    {"about_game", StockVerb::Takes::Nothing, "about_game"},
    {"where_am_i", StockVerb::Takes::Nothing, "done"},
    {"verbose", StockVerb::Takes::Nothing, "verbose"},
    {"brief", StockVerb::Takes::Nothing, "brief"},
});

/// The id of the stock verb of this name. Any other name does not compile.
consteval StockId stockId(std::string_view name) {
    StockId id = 0;
    while (stockVerbs.at(id).name != name) {
        ++id;
    }
    return id;
}

} // namespace zuul::detail::world
