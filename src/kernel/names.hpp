#pragma once

#include "kernel/index_table.hpp"
#include "kernel/value.hpp"

#include <cstddef>
#include <deque>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cogspan {

class Archive;

/// Interns symbols and strings. A Model has one table; each Simulation extends it with one of its own.
/// Views of text stay valid until the table is rolled back, or their string is freed.
class Names {
public:
    Names();
    /// An extension of `base`, which must outlive it and no longer change.
    explicit Names(const Names* base);

    /// Case is ignored.
    Symbol symbol(std::string_view text);
    std::optional<Symbol> find(std::string_view text) const;
    Value string(std::string_view text);

    // These are in lists.cpp.
    /// Nil if there are no items.
    Value list(std::span<const Value> items);
    Value list(std::initializer_list<Value> items) { return list(std::span(items)); }
    /// Empty for anything but a list.
    std::vector<Value> items(Value list);
    /// A text that restore() makes the same value of. Unlike a Value, it outlasts a reset.
    std::string preserve(Value value) const;
    /// The same, at the end of `text`.
    void preserve(Value value, std::string& text) const;
    Value restore(std::string_view preserved);
    /// What a string means to ACT-R where it comes from another program: "'word'" is a string, "3" a number
    /// and "word" a name. Other values are returned as they are.
    Value decode(Value value);

    /// A new name, STEM0, STEM1 and so on. Its text is made only if someone asks for it.
    Symbol generate(Symbol stem) { return add_entry({stem, Spelling::numbered}); }
    /// A new name for a copy: ORIGINAL-0, ORIGINAL-1 and so on.
    Symbol generate_copy(Symbol original) { return add_entry({original, Spelling::copy}); }
    /// The name that is `text` in quotation marks. Unlike symbol(), it makes no other name's text.
    Symbol quoted(std::string_view text);

    /// In upper case.
    std::string_view text(Symbol symbol) const;
    /// A string's characters, as they were spelt.
    std::string_view string_text(Value string) const;
    /// As Lisp's ~s prints it: a string keeps its quotes.
    std::string print(Value value) const;
    /// The same, at the end of `text`.
    void print(Value value, std::string& text) const;
    /// As Lisp's ~a prints it.
    std::string display(Value value) const;

    /// One more than the highest symbol.
    std::size_t symbol_count() const { return first_symbol_ + entries_.size(); }

    /// roll_back() forgets the symbols made since mark(). Strings are kept.
    void mark();
    void roll_back();
    /// Has roll_back() keep so many symbols instead, and returns how many it kept before.
    std::size_t move_mark(std::size_t symbols);
    /// Frees the strings made since mark(), but for those `in_use`. Their values go to later strings.
    void keep_strings(std::span<const Value> in_use);
    /// Roughly the memory that this table's own strings take.
    std::size_t string_bytes() const { return strings_.bytes(); }
    /// The symbols made since mark(), so that later names are numbered as in an unbroken run.
    void serialize(Archive& archive);

private:
    /// Numbers distinct texts from 0, ignoring case.
    class TextSet {
    public:
        TextSet() = default;
        TextSet(const TextSet& other)
            : owned_(other.owned_), texts_(owned_.begin(), owned_.end()), index_(other.index_),
              vacant_(other.vacant_), bytes_(other.bytes_) {}
        TextSet(TextSet&&) = default;
        TextSet& operator=(const TextSet&) = delete;

        std::optional<std::uint32_t> find(std::string_view text) const;
        std::optional<std::uint32_t> find(std::string_view text, std::uint64_t hash) const;
        std::uint32_t add(std::string text);
        void truncate(std::size_t size);
        /// Frees the other texts, whose numbers add() then gives out again. Do not mix it with truncate().
        void keep(const std::vector<bool>& kept);
        std::size_t size() const { return texts_.size(); }
        std::size_t bytes() const { return bytes_; }
        std::string_view operator[](std::size_t index) const { return texts_[index]; }

    private:
        std::deque<std::string> owned_;
        std::vector<std::string_view> texts_; ///< of those, which are quicker to reach
        IndexTable index_;
        std::vector<std::uint32_t> vacant_;
        std::size_t bytes_ = 0;
    };

    /// How a generated name is to be spelt. For other names it is unused.
    enum class Spelling : std::uint8_t { numbered, copy, quoted };
    struct Entry {
        Symbol stem{}; ///< of a quoted name, its number in quotations_
        Spelling spelling{};
    };

    Symbol add_entry(Entry entry) {
        entries_.push_back(entry);
        return Symbol{static_cast<std::uint32_t>(symbol_count() - 1)};
    }
    /// Returning a std::optional would take as long as the search.
    static constexpr Symbol unknown{~std::uint32_t{0}};

    Symbol find_spelt(std::string_view text) const;
    void spell_generated() const;
    Value respelt(std::uint32_t id, std::string_view text);
    std::size_t spelling_count(std::uint32_t string) const;

    const Names* base_ = nullptr;
    std::size_t first_symbol_ = 0;
    std::size_t marked_ = 0;
    std::vector<Entry> entries_;
    mutable TextSet symbols_; ///< the texts of a prefix of entries_
    mutable TextSet stems_;
    mutable std::vector<std::uint32_t> next_number_; ///< by stem
    TextSet quotations_;
    std::vector<Symbol> quoted_; ///< by quotation

    std::size_t first_string_ = 0;
    std::size_t marked_strings_ = 0;
    TextSet strings_;
    /// A string's spellings after the first, of this table's strings and of the base's.
    std::map<std::uint32_t, std::deque<std::string>> spellings_;
    /// Some strings that decode() has met, by their numbers, each with its result; or none.
    std::vector<std::pair<Value, Value>> decoded_;
};

/// Takes the first item off the text within a list's parentheses.
std::string_view take_item(std::string_view& text);

/// The number or symbol that a token spells. A number too large for a Value stays a symbol.
Value read_atom(std::string_view token, Names& names);

} // namespace cogspan
