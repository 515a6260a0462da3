// The first four lines are a rule's command, condition, effect and text.
#include "support/strings.hpp"
#include "zuul_fuzzing.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::vector<std::string_view> parts = support::split({reinterpret_cast<const char*>(data), size}, '\n');
    parts.resize(4);
    fuzzing::tryWorld(test::smallWorldText(fmt::format(
        "things.key = {{ description = 'a key', location = 'hall', wearable = true, beamer = true }}\n"
        "things.box = {{ description = 'a box', location = 'hall', container = true, key = 'key', locked = false }}\n"
        "counters.n = {{ min = -2, max = 3 }}\ncounters.m.max = 2\nbookmarks.b = {{}}\nverbs.rub = []\n"
        "rules = [{{ on = ['wait', '{}'], when = '{}', do = ['set lit', '{}'], say = '{}' }}]",
        parts[0], parts[1], parts[2], parts[3])));
    return 0;
}
