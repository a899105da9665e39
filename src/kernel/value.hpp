#pragma once

#include <bit>
#include <cstdint>

namespace cogspan {

/// An interned name: of a chunk, a slot, a production. Names turns it to and from text.
enum class Symbol : std::uint32_t {};

/// The symbols that every table starts with.
namespace symbols {
constexpr Symbol nil{0}, t{1}, isa{2}, state{3}, buffer{4}, free{5}, busy{6}, error{7}, empty{8}, full{9},
    failure{10}, requested{11}, unrequested{12}, chunk{13}, cmd{14}, clear{15}, quote{16}, backquote{17},
    unquote{18}, function{19};
}

/// What a slot holds: nil, a symbol, a string or a number. Equality is ACT-R's: strings ignore case, and
/// 12 equals 12.0. It is one comparison, because the low 16 bits hold only how the value is spelt.
class Value {
public:
    constexpr Value() = default;
    constexpr Value(Symbol symbol) : bits_(std::uint64_t{static_cast<std::uint32_t>(symbol)} << 16) {}

    /// Whole numbers are exact up to this size.
    static constexpr std::int64_t largest_integer = std::int64_t{1} << 37;

    static constexpr std::uint16_t list_mark = 0x8000; ///< in a string's spelling
    static constexpr Value boolean(bool truth) { return truth ? symbols::t : symbols::nil; }
    static constexpr Value integer(std::int64_t n) { return from_number(static_cast<double>(n), 0); }
    /// `x` must be finite.
    static constexpr Value real(float x) { return from_number(x, 1); }
    static constexpr Value string(std::uint32_t id, std::uint16_t spelling) {
        return Value(string_tag | std::uint64_t{id} << 16 | spelling);
    }

    /// False only for nil.
    constexpr explicit operator bool() const { return bits_ != 0; }
    /// True of nil too.
    constexpr bool is_symbol() const { return bits_ < string_tag; }
    /// A symbol that can name a chunk: any but nil and t.
    constexpr bool is_name() const { return is_symbol() && symbol() > symbols::t; }
    constexpr bool is_string() const { return bits_ >> 48 == 1; }
    /// A list is kept as the string that prints it, so it is a string too. See Names::list().
    constexpr bool is_list() const { return is_string() && (spelling() & list_mark) != 0; }
    constexpr bool is_number() const { return bits_ >> 48 > 1; }
    constexpr bool is_integer() const { return is_number() && spelling() == 0; }

    constexpr Symbol symbol() const { return Symbol{id()}; }
    constexpr double number() const { return std::bit_cast<double>(~bits_ & ~spelling_mask); }
    constexpr std::uint32_t id() const { return static_cast<std::uint32_t>(bits_ >> 16); }
    constexpr std::uint16_t spelling() const { return static_cast<std::uint16_t>(bits_); }
    /// 48 bits that equal values share: a key for hashing.
    constexpr std::uint64_t key() const { return bits_ >> 16; }

    /// Equal, and spelt the same.
    constexpr bool identical(Value other) const { return bits_ == other.bits_; }

    friend constexpr bool operator==(Value a, Value b) { return a.key() == b.key(); }

private:
    static constexpr std::uint64_t string_tag = std::uint64_t{1} << 48;
    static constexpr std::uint64_t spelling_mask = 0xFFFF;

    constexpr explicit Value(std::uint64_t bits) : bits_(bits) {}

    /// A double with its bits inverted, which leaves the patterns of NaN to symbols and strings.
    static constexpr Value from_number(double x, std::uint64_t spelling) {
        return Value((~std::bit_cast<std::uint64_t>(x + 0.0) & ~spelling_mask) | spelling);
    }

    std::uint64_t bits_ = 0;
};

} // namespace cogspan
