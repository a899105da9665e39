#include "language/reader.hpp"

#include "support/interrupt.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <limits>

namespace cogspan {
namespace {

bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

bool ends_token(char c) {
    return is_blank(c) || c == '(' || c == ')' || c == '"' || c == ';' || c == '\'' || c == '`' || c == ',';
}

class Reader {
public:
    /// With `mending`, a command that starts a line closes any command that is still open.
    Reader(const SourceFile& source, Names& names, FormArena& arena, bool mending)
        : source_(source), text_(source.text), names_(names), arena_(arena), mending_(mending) {}

    std::vector<Form> read(std::size_t from, std::size_t to) {
        text_ = text_.substr(0, to);
        at_ = from;
        while (skip_blanks()) read_next();
        unbalanced = !open_.empty() && !cut_short_;
        if (unbalanced) report_unclosed(open_.back());
        while (!open_.empty()) close_innermost();
        return std::move(items_);
    }

    /// Where the form that begins at `from` ends.
    std::size_t skip_form(std::size_t from) {
        at_ = from;
        do read_next();
        while (!open_.empty() && skip_blanks());
        return at_;
    }

    struct Fault {
        std::size_t offset;
        const char* message;
    };
    std::vector<Fault> faults;
    bool unbalanced = false;

private:
    /// A list that has begun. 'x is a list that closes after one item; #+feature x after two.
    struct Open {
        enum class Kind { list, prefix, with_feature, without_feature };

        Kind kind;
        std::size_t offset;
        std::size_t first_item;
    };

    char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }

    bool skip_blanks() {
        while (at_ < text_.size()) {
            if (is_blank(peek()))
                ++at_;
            else if (peek() == ';')
                at_ = text_.find_first_of("\r\n", at_);
            else if (peek() == '#' && peek(1) == '|')
                skip_block_comment();
            else if (peek() == '\xC2' && peek(1) == '\xA0') // a no-break space, as pasted from a document
                at_ += 2;
            else
                return true;
        }
        return false;
    }

    void skip_block_comment() {
        const std::size_t start = at_;
        for (std::size_t depth = 0; at_ < text_.size();) {
            const bool opens = peek() == '#' && peek(1) == '|';
            const bool closes = peek() == '|' && peek(1) == '#';
            at_ += opens || closes ? 2 : 1;
            if (opens) ++depth;
            if (closes && --depth == 0) return;
        }
        give_up(start, "this comment is never closed; end it with |#");
    }

    void give_up(std::size_t offset, const char* message) {
        faults.push_back({offset, message});
        cut_short_ = true;
    }

    void read_next() {
        const std::size_t start = at_;
        switch (peek()) {
        case '(': return open_list();
        case ')': return close_list();
        case '"': return read_string();
        case '\'': return open_prefix(symbols::quote, 1);
        case '`': return open_prefix(symbols::backquote, 1);
        case ',':
            return peek(1) == '@' ? open_prefix(names_.symbol("splice"), 2)
                                  : open_prefix(symbols::unquote, 1);
        case '#':
            if (peek(1) == '\'') return open_prefix(symbols::function, 2);
            if (peek(1) == '.') return open_prefix(names_.symbol("read-time-value"), 2);
            if (peek(1) == '+') return open(Open::Kind::with_feature, 2);
            if (peek(1) == '-') return open(Open::Kind::without_feature, 2);
            if (peek(1) == '\\') return read_character();
            [[fallthrough]];
        default: return add(read_token(), start);
        }
    }

    void open(Open::Kind kind, std::size_t width) {
        if (open_.size() == limits::nesting)
            throw InputError(
                locate(source_, at_, fmt::format("over the nesting limit of {} lists", limits::nesting)));
        open_.push_back({kind, at_, items_.size()});
        at_ += width;
    }

    void open_prefix(Symbol head, std::size_t width) {
        open(Open::Kind::prefix, width);
        items_.push_back({.atom = head, .offset = static_cast<std::uint32_t>(open_.back().offset)});
    }

    bool opens_command(std::size_t offset) const {
        constexpr std::string_view commands[] = {"p",      "sgp",         "spp",           "chunk-type",
                                                 "add-dm", "add-dm-from", "define-chunks", "goal-focus"};
        const std::string_view rest = text_.substr(offset + 1, 16);
        const std::string word =
            lower_case(rest.substr(0, std::ranges::find_if(rest, ends_token) - rest.begin()));
        return text_[offset] == '(' && std::ranges::find(commands, word) != std::end(commands);
    }

    bool starts_line(std::size_t offset) const {
        while (offset > 0 && (text_[offset - 1] == ' ' || text_[offset - 1] == '\t')) --offset;
        return offset == 0 || text_[offset - 1] == '\n' || text_[offset - 1] == '\r';
    }

    void open_list() {
        if (mending_ && opens_command(at_) && starts_line(at_)) {
            const auto outer =
                std::ranges::find_if(open_, [&](const Open& list) { return opens_command(list.offset); });
            const std::size_t depth = outer - open_.begin();
            if (depth < open_.size()) report_unclosed(open_.back());
            while (open_.size() > depth) close_innermost();
        }
        open(Open::Kind::list, 1);
    }

    void report_unclosed(const Open& list) {
        faults.push_back({list.offset, list.kind == Open::Kind::list
                                           ? "this '(' is never closed; add the missing ')'"
                                           : "something must follow this"});
    }

    void close_list() {
        while (!open_.empty() && open_.back().kind != Open::Kind::list) {
            report_unclosed(open_.back());
            close_innermost();
        }
        if (open_.empty())
            faults.push_back(
                {at_, "this ')' closes nothing; remove it, or one that closes a list too early"});
        else
            close_innermost();
        ++at_;
        close_prefixes();
    }

    void close_innermost() {
        const Open list = open_.back();
        open_.pop_back();
        const auto items = std::span(items_).subspan(list.first_item);
        std::optional<Form> form;
        if (list.kind == Open::Kind::list || list.kind == Open::Kind::prefix)
            form = arena_.list(items, list.offset);
        else if (items.size() == 2 && has_feature(items[0]) == (list.kind == Open::Kind::with_feature))
            form = items[1];
        items_.resize(list.first_item);
        if (form) push(*form);
    }

    void close_prefixes() {
        while (!open_.empty() && open_.back().kind != Open::Kind::list &&
               items_.size() - open_.back().first_item == 2)
            close_innermost();
    }

    bool has_feature(const Form& test) const {
        const auto word = [&](Value value) {
            const std::string text = names_.display(value);
            return text.substr(text.starts_with(':') ? 1 : 0);
        };
        if (!test.is_list())
            return word(test.atom) == "ACT-R" || word(test.atom) == "ACT-R-7" || word(test.atom) == "COGSPAN";
        const auto present =
            std::ranges::count_if(test.arguments(), [&](const Form& part) { return has_feature(part); });
        if (word(test.head()) == "NOT") return present == 0;
        return word(test.head()) == "AND" ? present == std::ssize(test.arguments()) : present != 0;
    }

    void push(const Form& form) {
        if (++count_ > limits::forms)
            throw InputError(locate(
                source_, at_, fmt::format("over the limit of {} lists and atoms in a file", limits::forms)));
        items_.push_back(form);
    }

    void add(Value atom, std::size_t offset) {
        InterruptWatch::poll();
        push({.atom = atom, .offset = static_cast<std::uint32_t>(offset)});
        close_prefixes();
    }

    /// The text up to the next unescaped `delimiter`, which the cursor is on.
    std::string read_delimited(char delimiter) {
        const std::size_t start = at_++;
        std::string text;
        for (; at_ < text_.size() && peek() != delimiter; ++at_) {
            if (peek() == '\\') ++at_;
            if (peek() != '\r' || peek(1) != '\n') text += peek();
        }
        if (at_++ >= text_.size())
            give_up(start, delimiter == '"' ? "this string is never closed; add the missing \""
                                            : "this | is never closed");
        return text;
    }

    void read_string() {
        const std::size_t start = at_;
        add(names_.string(read_delimited('"')), start);
    }

    /// #\a reads as the string "a".
    void read_character() {
        const std::size_t start = at_;
        for (at_ += 3; at_ < text_.size() && !ends_token(peek());) ++at_;
        const std::string_view name = text_.substr(start + 2, at_ - start - 2);
        add(names_.string(lower_case(name) == "space"     ? " "
                          : lower_case(name) == "newline" ? "\n"
                                                          : name),
            start);
    }

    Value read_token() {
        const std::size_t start = at_;
        const auto at_end = [&] {
            return at_ >= text_.size() || ends_token(peek()) || (peek() == '\xC2' && peek(1) == '\xA0');
        };
        while (!at_end() && peek() != '|' && peek() != '\\') ++at_;
        if (at_end()) return read_atom(text_.substr(start, at_ - start), names_);

        std::string name(text_.substr(start, at_ - start));
        while (!at_end()) {
            if (peek() == '|') {
                name += read_delimited('|');
                continue;
            }
            if (peek() == '\\') ++at_;
            if (at_ < text_.size()) name += text_[at_++];
        }
        return names_.symbol(name);
    }

    const SourceFile& source_;
    std::string_view text_;
    Names& names_;
    FormArena& arena_;
    bool mending_;

    std::size_t at_ = 0;
    std::size_t count_ = 0;
    bool cut_short_ = false;
    std::vector<Open> open_;
    std::vector<Form> items_; ///< of the file and of each open list, end to end
};

} // namespace

std::vector<Form> read_forms(const SourceFile& source, Names& names, FormArena& arena,
                             Diagnostics& diagnostics, std::size_t from, std::size_t to) {
    for (const bool mending : {false, true}) {
        Reader reader(source, names, arena, mending);
        std::vector<Form> forms = reader.read(from, to);
        if (reader.unbalanced && !mending) continue;
        for (const auto& [offset, message] : reader.faults) diagnostics.error(source, offset, message);
        return forms;
    }
    return {};
}

std::string_view form_text(const SourceFile& source, std::size_t offset) {
    Names names;
    FormArena arena;
    const std::size_t end = Reader(source, names, arena, false).skip_form(offset);
    return std::string_view(source.text).substr(offset, end - offset);
}

} // namespace cogspan
