// Prints a hash of many seeded rolls of each kind. On every platform and in every release, it must print
// seeded_dice.txt.
#include <dice/bag.hpp>
#include <dice/expression.hpp>
#include <dice/table.hpp>

#include <iostream>
#include <random>

namespace {

/// FNV-1a over the text of 200 calls.
template <class Roll>
void show(const std::string& name, Roll roll) {
    dice::Rng rng(2026);
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (int round = 0; round < 200; ++round) {
        for (const char letter : roll(rng)) {
            hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3U;
        }
    }
    std::cout << hash << ' ' << name << '\n';
}

void showRoll(const char* text, dice::Dialect dialect = dice::Dialect::Native) {
    const dice::Expression roll = dice::parse(text, {.dialect = dialect});
    show(text, [&](dice::Rng& rng) {
        try {
            const std::string working = roll.roll(rng).working;
            return working + std::to_string(roll.rollTotal(rng));
        } catch (const dice::Error&) {
            return std::string("error");
        }
    });
}

} // namespace

int main() {
    for (const char* text :
         {"d20", "4d6dl1+2", "50d6", "8d10kh3", "3d1000000000000", "2d9000000000000000000", "d4000000000*d4000000000",
          "3d{-1..3,0:7}", "(d4)d(d8)r1!", "5d4!!>=3dh1", "let p = 5d6 in matches(p)*{p}cs>3", "{3d12+4d10!p}kl3",
          "round(d20/-d4)%d6+pow(d4, d4)", "6d6keep(highest 1, lowest 1, 3)", "6d6reroll(lowest 2)explode(6)cs=even",
          "4d4explode(>2, most 3, again)"}) {
        showRoll(text);
    }
    showRoll("{3d20r1!+[[d4]]}>12f<3+floor(d6/d4*1.5)", dice::Dialect::Roll20);
    showRoll("4d6r1=1xo6sf<2+{2d6,3d4}kh", dice::Dialect::Foundry);
    showRoll("(4d6rol1k>2, d%)kh1/d4-d20ra20", dice::Dialect::Avrae);
    showRoll("5d6explode(highest 2, lowest 1, again)crit>(d6)fumblesort(down)");
    show("bag", [](dice::Rng& rng) {
        dice::Bag bag = dice::Bag::random(5, dice::standardSizes(), rng);
        bag.roll(rng);
        return bag.toString();
    });
    show("rollMany", [](dice::Rng& rng) {
        std::vector<int> faces(300);
        dice::Die(100).rollMany(rng, faces);
        return std::string(faces.begin(), faces.end());
    });
    show("mt19937", [](dice::Rng& rng) {
        std::mt19937 engine(static_cast<std::uint32_t>(rng()));
        return dice::parse("9d6").rollWith(engine).working;
    });
    show("table",
         [](dice::Rng& rng) { return dice::Table<std::string>{{"a", 3'000'000'000}, {"b", 1'000'000'000}}.roll(rng); });
    show("deck", [](dice::Rng& rng) {
        dice::Deck<char> deck{'a', 'b', 'c', 'd', 'e', 'f', 'g'};
        deck.shuffle(rng);
        return deck.getCards();
    });
    return dice::Rng() == dice::defaultRng() ? 1 : 0; // The system must give each generator a seed of its own.
}
