#include "kernel/names.hpp"

#include "kernel/archive.hpp"
#include "kernel/random.hpp"
#include "support/diagnostics.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <fmt/core.h>
#include <utility>

namespace cogspan {
namespace {

template <class Word>
Word word_at(std::string_view text, std::size_t index) {
    Word word = 0;
    std::memcpy(&word, text.data() + index, sizeof word);
    return word;
}

/// Takes eight bytes at a time, without the bit in which the two cases of a letter differ. The last eight, or
/// the two ends of a shorter text, may overlap.
[[gnu::always_inline]] inline std::uint64_t folded_hash(std::string_view text) {
    constexpr std::uint64_t case_bits = 0x2020202020202020;
    const std::size_t size = text.size();
    std::uint64_t hash = size << 56, last = 0;
    for (std::size_t i = 0; i + 8 < size; i += 8)
        hash = Random::mix(hash ^ (word_at<std::uint64_t>(text, i) | case_bits));
    if (size >= 8)
        last = word_at<std::uint64_t>(text, size - 8);
    else if (size >= 4)
        last = std::uint64_t{word_at<std::uint32_t>(text, 0)} << 32 | word_at<std::uint32_t>(text, size - 4);
    else if (size != 0)
        last = word_at<std::uint8_t>(text, 0) << 16 | word_at<std::uint8_t>(text, size / 2) << 8 |
               word_at<std::uint8_t>(text, size - 1);
    return Random::mix(hash + (last | case_bits));
}

std::string in_quotes(std::string_view text) { return '"' + upper_case(text) + '"'; }

std::size_t footprint(std::string_view text) { return 2 * sizeof(std::string) + text.size(); }

/// As Lisp prints a single float: 2.5, 12.0, 1.0e-4.
std::string print_real(float x) {
    // A time in whole milliseconds is quickly known by its six digits or fewer, among which there is no tie.
    if (const float ms = x * 1000 + 0.5F;
        x >= 0 && ms < 1e6F && static_cast<float>(static_cast<int>(ms)) / 1000 == x) {
        std::string text = std::to_string(1'000'000 + static_cast<int>(ms)).substr(1).insert(3, 1, '.');
        text.resize(std::max<std::size_t>(text.find_last_not_of('0') + 1, 5));
        return text.erase(0, std::min<std::size_t>(text.find_first_not_of('0'), 2));
    }
    const bool plain = x == 0 || (std::abs(x) >= 1e-3F && std::abs(x) < 1e7F);
    const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    char digits[48];
    const auto write = [&](auto number, auto... places) {
        return std::to_chars(digits, std::end(digits), number, format, places...).ptr;
    };
    char* end = write(x);
    // Lisp rounds a tie away from zero, and gives a subnormal number the digits of one with full precision.
    const auto reads_back = [&](int places) {
        double back = 0;
        std::from_chars(digits, end = write(x * (1 + 0x1p-50), places), back);
        const double scale = std::abs(x) < 1 ? 0x1p64 : 1;
        return static_cast<float>(back * scale) == static_cast<float>(x * scale);
    };
    int places =
        std::max<int>(0, static_cast<int>(std::find(digits, end, 'e') - std::find(digits, end, '.')) - 1);
    if (std::fpclassify(x) == FP_SUBNORMAL)
        while (!reads_back(places)) ++places;
    else if (!reads_back(places))
        end = write(x);
    const std::string_view text(digits, end - digits);
    const std::string_view mantissa = text.substr(0, text.find('e'));
    std::string result =
        fmt::format("{}{}", mantissa, mantissa.find('.') == std::string_view::npos ? ".0" : "");
    if (!plain) result += fmt::format("e{}", std::stoi(std::string(text.substr(mantissa.size() + 1))));
    return result;
}

} // namespace

[[gnu::always_inline]] inline std::optional<std::uint32_t> Names::TextSet::find(std::string_view text,
                                                                                std::uint64_t hash) const {
    return index_.find(
        hash, [&](std::uint32_t i) { return texts_[i] == text || equal_but_for_case(texts_[i], text); });
}

std::optional<std::uint32_t> Names::TextSet::find(std::string_view text) const {
    return find(text, folded_hash(text));
}

std::uint32_t Names::TextSet::add(std::string text) {
    const std::uint64_t hash = folded_hash(text);
    bytes_ += footprint(text);
    if (vacant_.empty()) {
        texts_.emplace_back(owned_.emplace_back(std::move(text)));
        return index_.push(hash);
    }
    const std::uint32_t index = vacant_.back();
    vacant_.pop_back();
    texts_[index] = owned_[index] = std::move(text);
    index_.reuse(index, hash);
    return index;
}

void Names::TextSet::truncate(std::size_t size) {
    index_.truncate(size);
    for (; texts_.size() > size; texts_.pop_back(), owned_.pop_back()) bytes_ -= footprint(texts_.back());
}

void Names::TextSet::keep(const std::vector<bool>& kept) {
    index_.vacate([&](std::uint32_t index) { return !kept[index]; });
    vacant_.clear();
    bytes_ = 0;
    for (std::uint32_t index = 0; index < texts_.size(); ++index) {
        if (kept[index]) {
            bytes_ += footprint(texts_[index]);
        } else {
            std::string().swap(owned_[index]); // clear() would keep the memory
            texts_[index] = {};
            vacant_.push_back(index);
        }
    }
}

Names::Names() {
    // In the order of namespace symbols.
    for (const char* text : {"nil",   "t",     "isa",   "state",     "buffer",    "free",        "busy",
                             "error", "empty", "full",  "failure",   "requested", "unrequested", "chunk",
                             "cmd",   "clear", "quote", "backquote", "unquote",   "function"})
        symbol(text);
}

Names::Names(const Names* base)
    : base_(base), first_symbol_(base->symbol_count()),
      first_string_(base->first_string_ + base->strings_.size()) {}

Symbol Names::symbol(std::string_view text) {
    if (const Symbol known = find_spelt(text); known != unknown) return known;
    if (const auto generated = symbols_.size() < entries_.size() ? find(text) : std::nullopt)
        return *generated;
    symbols_.add(upper_case(text));
    return add_entry({});
}

Symbol Names::quoted(std::string_view text) {
    if (const auto known = quotations_.find(text)) return quoted_[*known];
    const std::uint32_t number = quotations_.add(std::string(text));
    const Symbol spelt = find_spelt(in_quotes(text));
    return quoted_.emplace_back(spelt != unknown ? spelt : add_entry({Symbol{number}, Spelling::quoted}));
}

std::optional<Symbol> Names::find(std::string_view text) const {
    Symbol known = find_spelt(text);
    if (known == unknown && symbols_.size() < entries_.size()) {
        spell_generated();
        known = find_spelt(text);
    }
    return known != unknown ? std::optional(known) : std::nullopt;
}

Symbol Names::find_spelt(std::string_view text) const {
    const std::uint64_t hash = folded_hash(text);
    for (const Names* table = this; table != nullptr; table = table->base_)
        if (const auto index = table->symbols_.find(text, hash))
            return Symbol{static_cast<std::uint32_t>(table->first_symbol_ + *index)};
    return unknown;
}

void Names::spell_generated() const {
    while (symbols_.size() < entries_.size()) {
        const Entry& entry = entries_[symbols_.size()];
        if (entry.spelling == Spelling::quoted) {
            symbols_.add(in_quotes(quotations_[static_cast<std::size_t>(entry.stem)]));
            continue;
        }
        std::string stem(text(entry.stem));
        if (entry.spelling == Spelling::copy) stem += '-';
        const auto known = stems_.find(stem);
        const std::uint32_t index = known ? *known : stems_.add(stem);
        next_number_.resize(stems_.size());
        std::string name;
        do name = stem + std::to_string(next_number_[index]++);
        while (find_spelt(name) != unknown);
        symbols_.add(std::move(name));
    }
}

std::string_view Names::text(Symbol symbol) const {
    const auto id = static_cast<std::size_t>(symbol);
    if (id < first_symbol_) return base_->text(symbol);
    if (id - first_symbol_ >= symbols_.size()) spell_generated();
    return symbols_[id - first_symbol_];
}

std::size_t Names::spelling_count(std::uint32_t string) const {
    const auto own = spellings_.find(string);
    return (string < first_string_ ? base_->spelling_count(string) : 1) +
           (own == spellings_.end() ? 0 : own->second.size());
}

Value Names::string(std::string_view text) {
    const std::uint64_t hash = folded_hash(text);
    for (const Names* table = this; table != nullptr; table = table->base_) {
        const auto index = table->strings_.find(text, hash);
        if (!index) continue;
        const auto id = static_cast<std::uint32_t>(table->first_string_ + *index);
        return table->strings_[*index] == text ? Value::string(id, 0) : respelt(id, text);
    }
    return Value::string(first_string_ + strings_.add(std::string(text)), 0);
}

Value Names::respelt(std::uint32_t id, std::string_view text) {
    const std::size_t count = spelling_count(id);
    for (std::size_t spelling = 1; spelling < count; ++spelling)
        if (const Value value = Value::string(id, spelling); string_text(value) == text) return value;
    constexpr std::size_t most_spellings = 1000;
    if (count == most_spellings)
        throw InputError(
            fmt::format("\"{}\" is over the limit of {} spellings of one string that differ only in case",
                        text, most_spellings));
    spellings_[id].emplace_back(text);
    return Value::string(id, count);
}

std::string_view Names::string_text(Value string) const {
    const std::uint32_t id = string.id();
    const bool inherited = id < first_string_;
    string = Value::string(id, string.spelling() & ~Value::list_mark);
    if (!inherited && string.spelling() == 0) return strings_[id - first_string_];
    const std::size_t earlier = inherited ? base_->spelling_count(id) : 1;
    return string.spelling() < earlier ? base_->string_text(string)
                                       : spellings_.at(id)[string.spelling() - earlier];
}

std::string Names::display(Value value) const {
    if (value.is_symbol()) return std::string(text(value.symbol()));
    if (value.is_string()) return std::string(string_text(value));
    if (value.is_integer()) return std::to_string(static_cast<std::int64_t>(value.number()));
    return print_real(static_cast<float>(value.number()));
}

std::string Names::print(Value value) const {
    std::string text;
    print(value, text);
    return text;
}

void Names::print(Value value, std::string& text) const {
    if (value.is_list()) {
        text += string_text(value);
    } else if (value.is_integer()) {
        std::array<char, 24> digits;
        text.append(
            digits.data(),
            std::to_chars(digits.begin(), digits.end(), static_cast<std::int64_t>(value.number())).ptr);
    } else if (!value.is_string()) {
        text += display(value);
    } else {
        std::string_view rest = string_text(value);
        text += '"';
        for (std::size_t i = 0; i < rest.size(); ++i) {
            if (rest[i] != '"' && rest[i] != '\\') continue;
            (text += rest.substr(0, i)) += '\\';
            rest.remove_prefix(std::exchange(i, 0));
        }
        (text += rest) += '"';
    }
}

std::size_t Names::move_mark(std::size_t symbols) {
    spell_generated();
    return first_symbol_ + std::exchange(marked_, symbols - first_symbol_);
}

void Names::mark() {
    spell_generated();
    marked_ = entries_.size();
    marked_strings_ = strings_.size();
}

void Names::keep_strings(std::span<const Value> in_use) {
    std::vector<bool> kept(marked_strings_, true);
    kept.resize(strings_.size());
    for (const Value string : in_use)
        if (string.id() >= first_string_) kept[string.id() - first_string_] = true;
    strings_.keep(kept);
    decoded_.clear();
    std::erase_if(spellings_, [&](const auto& entry) {
        return entry.first >= first_string_ && !kept[entry.first - first_string_];
    });
}

void Names::roll_back() {
    decoded_.clear();
    entries_.resize(marked_);
    symbols_.truncate(marked_);
    stems_.truncate(0);
    next_number_.clear();
    quotations_.truncate(0);
    quoted_.clear();
}

void Names::serialize(Archive& archive) {
    spell_generated();
    std::vector<std::string> texts;
    for (std::size_t i = marked_; i < symbols_.size(); ++i) texts.emplace_back(symbols_[i]);
    archive("made", texts);
    for (const std::string& text : texts) symbol(text);
}

} // namespace cogspan
