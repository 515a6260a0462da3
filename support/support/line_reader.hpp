// Reads text as people save it, and gives UTF-8: a BOM is dropped, UTF-16 is converted (either byte order, with
// or without a BOM), and LF, CRLF and CR all end a line. Memory is bounded by the longest line allowed.
#pragma once

#include "support/utf8.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <istream>
#include <sstream>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace support {

/// A game takes a longer line of input to have no end, and stops.
inline constexpr std::size_t maxLineBytes = std::size_t{16} << 20U;

/// Little-endian UTF-16 as UTF-8. Half a surrogate pair becomes U+FFFD.
inline std::string fromUtf16(std::string bytes) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16LE");
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        throw std::system_error(errno, std::generic_category(), "cannot convert UTF-16; save the text as UTF-8");
    }
    std::string text(bytes.size() / 2 * 3, '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t inLeft = bytes.size();
    std::size_t outLeft = text.size();
    while (iconv(converter, &in, &inLeft, &out, &outLeft) == static_cast<std::size_t>(-1)) {
        in[0] = '\xFD';
        in[1] = '\xFF';
    }
    iconv_close(converter);
    text.resize(text.size() - outLeft);
    return text;
}

class LineReader {
public:
    enum class Status {
        Line,
        TooLong, ///< `line` holds its first bytes; the next call skips the rest
        End,
    };

    /// Reads no further than the end of each line, so it can share a stream or wait on a terminal.
    LineReader(std::istream& in, std::size_t longestLine) : in_(&in), longestLine_(longestLine) {}

    /// A read that fails ends the input, and leaves the stream `bad()`.
    Status next(std::string& line) {
        line.clear();
        if (!in_->good()) {
            return Status::End;
        }
        try {
            return readLine(line);
        } catch (const std::ios_base::failure&) {
            in_->setstate(std::ios_base::badbit);
            return Status::End;
        }
    }

    /// The number of the line last given, from 1.
    [[nodiscard]] std::size_t lineNumber() const { return lineNumber_; }

private:
    enum class Encoding { Unknown, Utf8, Utf16Little, Utf16Big };
    static constexpr int end = std::char_traits<char>::eof();

    [[nodiscard]] bool isUtf16() const { return encoding_ == Encoding::Utf16Little || encoding_ == Encoding::Utf16Big; }

    Status readLine(std::string& line) {
        if (encoding_ == Encoding::Unknown) {
            detectEncoding();
        }
        int unit = nextUnit();
        for (; skipping_ && unit != end; unit = nextUnit()) {
            skipping_ = unit != '\n';
        }
        if (unit == end) {
            return Status::End;
        }
        ++lineNumber_;
        const std::string_view bom = isUtf16() ? "\xFF\xFE" : "\xEF\xBB\xBF";
        for (; unit != end && unit != '\n'; unit = nextUnit()) {
            line += static_cast<char>(unit);
            if (isUtf16()) {
                line += static_cast<char>(unit / 256);
            }
            if (lineNumber_ == 1 && line == bom) {
                line.clear();
            }
            if ((isUtf16() ? line.size() / 2 : line.size()) > longestLine_) {
                skipping_ = true;
                break;
            }
            if (!isUtf16() && lineNumber_ > 1) {
                copyBufferedBytes(line);
            }
        }
        if (isUtf16()) {
            line = fromUtf16(std::move(line));
        }
        return line.size() > longestLine_ ? Status::TooLong : Status::Line;
    }

    /// A quicker way through the middle of a line. It stops before any byte that could end the line or make it too
    /// long.
    void copyBufferedBytes(std::string& line) {
        std::streambuf& bytes = *in_->rdbuf();
        std::array<char, 32> chunk{};
        const std::size_t most = std::min({chunk.size(), longestLine_ - line.size(),
                                           static_cast<std::size_t>(std::max<std::streamsize>(bytes.in_avail(), 0))});
        std::size_t size = 0;
        while (size < most && bytes.sgetc() > '\r') {
            chunk[size++] = static_cast<char>(bytes.sbumpc());
        }
        line.append(chunk.data(), size);
    }

    void detectEncoding() {
        encoding_ = Encoding::Utf8;
        const int first = nextByte();
        // After an empty first line, looking further would wait on a terminal.
        const int second =
            first == end || (first == '\n' && in_->rdbuf()->in_avail() <= 0) ? end : in_->rdbuf()->sgetc();
        if ((first == 0xFF && second == 0xFE) || (first > 0 && second == 0)) {
            encoding_ = Encoding::Utf16Little;
        } else if ((first == 0xFE && second == 0xFF) || (first == 0 && second > 0)) {
            encoding_ = Encoding::Utf16Big;
        }
        held_ = isUtf16() ? pair(first, nextByte()) : first;
    }

    int nextByte() {
        const int byte = in_->eof() ? end : in_->rdbuf()->sbumpc();
        if (byte == end) {
            in_->setstate(std::ios_base::eofbit);
        }
        return byte;
    }

    [[nodiscard]] int pair(int first, int second) const {
        if (second == end) {
            return replacementCharacter;
        }
        return encoding_ == Encoding::Utf16Little ? second * 256 + first : first * 256 + second;
    }

    int nextRawUnit() {
        if (held_ != end) {
            return std::exchange(held_, end);
        }
        const int first = nextByte();
        return isUtf16() && first != end ? pair(first, nextByte()) : first;
    }

    /// The next byte or UTF-16 unit, with each kind of line end as one '\n'.
    int nextUnit() {
        int unit = nextRawUnit();
        if (afterReturn_ && unit == '\n') {
            unit = nextRawUnit();
        }
        afterReturn_ = unit == '\r';
        // Where the LF has already come, take it now, so that the next reader of a shared stream does not see it.
        if (afterReturn_ && !isUtf16() && in_->rdbuf()->in_avail() > 0 && in_->rdbuf()->sgetc() == '\n') {
            afterReturn_ = false;
            return nextByte();
        }
        return afterReturn_ ? '\n' : unit;
    }

    std::istream* in_;
    std::size_t longestLine_;
    std::size_t lineNumber_ = 0;
    Encoding encoding_ = Encoding::Unknown;
    int held_ = end;
    bool afterReturn_ = false;
    bool skipping_ = false;
};

/// A whole file's bytes as UTF-8, with each line ended by LF. Invalid UTF-8 is passed through.
inline std::string decodeText(std::string_view bytes) {
    std::istringstream in{std::string(bytes)};
    LineReader reader(in, std::string::npos);
    std::string text;
    text.reserve(bytes.size() + 1);
    for (std::string line; reader.next(line) != LineReader::Status::End;) {
        text += line;
        text += '\n';
    }
    return text;
}

} // namespace support
