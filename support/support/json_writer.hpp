// Writes a JSON document piece by piece with nlohmann-json, so that an array of any length needs the memory of one
// element. nlohmann-json is slow to compile, so only source files include this header.
#pragma once

#include <nlohmann/json.hpp>

#include <map>
#include <ostream>
#include <string>
#include <string_view>

namespace support {

/// A JSON value whose keys stay in the order in which they were added.
using Json = nlohmann::ordered_json;

/// A value that nlohmann-json has serialised. Keeping one saves the time of serialising the same value again.
class JsonText {
public:
    /// Invalid UTF-8 becomes U+FFFD.
    explicit JsonText(const Json& value) : text_(value.dump(-1, ' ', false, Json::error_handler_t::replace)) {}

    [[nodiscard]] std::string_view get() const { return text_; }

private:
    std::string text_;
};

/// Each `open` call starts an object or an array, and `close` ends the innermost. A document ends with a newline.
class JsonWriter {
public:
    enum class Layout { OneLine, LinePerElement };

    explicit JsonWriter(std::ostream& out, Layout layout = Layout::LinePerElement) : out_(out), layout_(layout) {}

    /// Starts an object as a document, or as the next element of the open array.
    void openObject() {
        separate();
        open('{', '}');
    }

    /// The same, followed by `addMembers`.
    void openObject(const Json& members) {
        openObject();
        addMembers(members);
    }

    /// Starts an object as a member of the open object.
    void openObjectAt(std::string_view key) {
        writeKey(key);
        open('{', '}');
    }

    /// Starts an array as a member of the open object.
    void openArrayAt(std::string_view key) {
        writeKey(key);
        open('[', ']');
    }

    /// Writes a whole document, or the next element of the open array.
    void add(const Json& value) { addText(JsonText(value)); }

    void addText(const JsonText& value) { addVerbatim(value.get()); }

    /// The same for JSON that the caller has written. This suits long runs of digits, which need no escaping.
    void addVerbatim(std::string_view value) {
        separate();
        write(value);
        endLineIf(closers_.empty());
    }

    /// Adds the members of an object, which has at least one, to the open object.
    void addMembers(const Json& members) {
        separate();
        const JsonText object(members);
        write(object.get().substr(1, object.get().size() - 2));
    }

    /// Adds a member that is a number in decimal notation. JSON allows `7.1e-779`, but a Json holds only doubles.
    void addDecimal(std::string_view key, std::string_view number) {
        writeKey(key);
        write(number);
    }

    void close() {
        endLineIf(isListingLines() && !isEmpty_);
        out_.put(closers_.back());
        closers_.pop_back();
        isEmpty_ = false;
        endLineIf(closers_.empty());
    }

private:
    [[nodiscard]] bool isListingLines() const { return layout_ == Layout::LinePerElement && closers_.ends_with(']'); }

    void write(std::string_view text) { out_.write(text.data(), static_cast<std::streamsize>(text.size())); }

    void endLineIf(bool condition) {
        if (condition) {
            out_.put('\n');
        }
    }

    void open(char opener, char closer) {
        out_.put(opener);
        closers_ += closer;
        isEmpty_ = true;
    }

    void separate() {
        if (!isEmpty_ && !closers_.empty()) {
            out_.put(',');
        }
        isEmpty_ = false;
        endLineIf(isListingLines());
    }

    void writeKey(std::string_view key) {
        separate();
        auto known = keys_.find(key);
        if (known == keys_.end()) {
            known = keys_.emplace(key, JsonText(key)).first;
        }
        write(known->second.get());
        out_.put(':');
    }

    std::ostream& out_;
    Layout layout_;
    std::map<std::string, JsonText, std::less<>> keys_; ///< The same few keys come in every element of a long array.
    std::string closers_; ///< The closing bracket of each open object and array, outermost first.
    bool isEmpty_ = true; ///< Whether the innermost of them has nothing in it yet.
};

} // namespace support
