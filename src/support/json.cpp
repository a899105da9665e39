#include "support/json.hpp"

#include "support/interrupt.hpp"
#include "support/json_record.hpp"
#include "support/limits.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <set>
#include <sstream>

namespace cogspan {

/// nlohmann/json keeps no places, so the tree is built from its parser's events, by how far it has read.
class JsonBuilder : public nlohmann::json_sax<nlohmann::json> {
public:
    JsonBuilder(const SourceFile& source, Json::Author author)
        : source_(source), is_ours_(author == Json::Author::cogspan), stream_(source.text) {}

    Json build() {
        nlohmann::json::sax_parse(stream_, this);
        return std::move(root_);
    }

    bool null() override { return add(Json::Kind::null, "null"); }
    bool boolean(bool value) override { return add(Json::Kind::flag, value ? "true" : "false"); }
    bool number_integer(std::int64_t value) override {
        return add(Json::Kind::number, std::to_string(value), true);
    }
    bool number_unsigned(std::uint64_t value) override {
        return add(Json::Kind::number, std::to_string(value), true);
    }
    bool number_float(double value, const std::string& /*text*/) override {
        return add(Json::Kind::number, fmt::format("{}", value));
    }
    bool string(std::string& value) override {
        if (!is_ours_ && value.find('\0') != std::string::npos)
            throw fault(token_start(), "a text cannot hold \\u0000");
        return add(Json::Kind::text, std::move(value));
    }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_array(std::size_t /*size*/) override { return add(Json::Kind::array, ""); }
    bool start_object(std::size_t /*size*/) override { return add(Json::Kind::object, ""); }
    bool end_array() override { return close(); }
    bool end_object() override { return close(); }

    bool key(std::string& name) override {
        key_offset_ = token_start();
        if (!is_ours_ && !open_.back().keys.insert(name).second)
            throw fault(key_offset_, fmt::format("\"{}\" is given twice; remove one", name));
        key_ = std::move(name);
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        std::string_view reason = error.what();
        for (const std::string_view lead : {"] ", " - "})
            if (const std::size_t at = reason.find(lead); at != std::string_view::npos)
                reason.remove_prefix(at + lead.size());
        throw fault(position - 1,
                    fmt::format("this is not JSON: {}", reason.substr(0, reason.find("; last read"))));
    }

private:
    struct Open {
        Json* value;
        std::set<std::string> keys;
    };

    InputError fault(std::size_t offset, std::string message) const {
        return InputError(locate(source_, offset, std::move(message)));
    }

    std::size_t token_start() {
        const std::size_t start = source_.text.find_first_not_of(" \t\r\n,:", read_);
        read_ = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        return start;
    }

    bool add(Json::Kind kind, std::string spelling, bool is_integer = false) {
        InterruptWatch::poll();
        Json* parent = open_.empty() ? nullptr : open_.back().value;
        Json& value = parent != nullptr ? parent->children_.emplace_back() : root_;
        value.source_ = &source_;
        value.kind_ = kind;
        value.is_integer_ = is_integer;
        value.spelling_ = std::move(spelling);
        value.offset_ = token_start();
        value.key_offset_ = key_offset_;
        if (parent != nullptr)
            value.key_ = parent->kind_ == Json::Kind::object ? key_ : parent->key_.substr(0, 60);
        if (kind == Json::Kind::array || kind == Json::Kind::object) open_.push_back({&value, {}});
        if (open_.size() > limits::nesting)
            throw fault(value.offset_, fmt::format("this is past the nesting limit of {}", limits::nesting));
        if (!is_ours_ && ++values_ > limits::json_values)
            throw fault(value.offset_,
                        fmt::format("this is past the limit of {} values", limits::json_values));
        return true;
    }

    bool close() {
        token_start();
        open_.pop_back();
        return true;
    }

    const SourceFile& source_;
    bool is_ours_;
    std::istringstream stream_;
    Json root_;
    std::vector<Open> open_;
    std::string key_;
    std::size_t key_offset_ = 0;
    std::size_t read_ = 0;
    std::size_t values_ = 0;
};

Json Json::parse(const SourceFile& source, Author author) { return JsonBuilder(source, author).build(); }

std::string Json::compact() const {
    std::string text;
    append_to(text);
    return text;
}

void Json::append_to(std::string& text) const {
    InterruptWatch::poll();
    if (kind_ != Kind::array && kind_ != Kind::object) {
        text += kind_ == Kind::text                     ? json_text(spelling_)
                : kind_ == Kind::number && !is_integer_ ? json_text(number_or_none())
                                                        : spelling_;
        return;
    }
    text += kind_ == Kind::array ? '[' : '{';
    std::vector<const Json*> sorted = collect(children_, [](const Json& child) { return &child; });
    if (kind_ == Kind::object) std::ranges::sort(sorted, {}, &Json::key_);
    for (const Json* child : sorted) {
        if (child != sorted.front()) text += ',';
        if (kind_ == Kind::object) text += json_text(child->key_) + ':';
        child->append_to(text);
    }
    text += kind_ == Kind::array ? ']' : '}';
}

void Json::set(const std::string& key, std::string json) {
    Json& member = find(key) != nullptr ? (*this)[key] : children_.emplace_back();
    member = parse({"", std::move(json)}, Author::cogspan);
    member.key_ = key;
    // A fault in the new value is shown at this object.
    const auto adopt = [this](Json& value, const auto& again) -> void {
        value.source_ = source_;
        value.offset_ = value.key_offset_ = offset_;
        for (Json& child : value.children_) again(child, again);
    };
    adopt(member, adopt);
}

Diagnostic Json::diagnostic(std::string message, Severity severity) const {
    return locate(*source_, offset_, std::move(message), severity);
}

InputError Json::mismatch(std::string_view wanted) const {
    const std::string found = kind_ == Kind::array    ? "an array"
                              : kind_ == Kind::object ? "an object"
                              : kind_ == Kind::text   ? fmt::format("\"{:.60}\"", spelling_)
                                                      : spelling_;
    return error(
        fmt::format("{} needs {}, not {}", key_.empty() ? "the file" : '"' + key_ + '"', wanted, found));
}

const std::string& Json::text() const {
    if (kind_ != Kind::text) throw mismatch("a text in quotation marks");
    return spelling_;
}

bool Json::flag() const {
    if (kind_ != Kind::flag) throw mismatch("true or false");
    return spelling_ == "true";
}

double Json::number(double least, double most) const {
    const std::optional<double> value = kind_ == Kind::number ? parse_number(spelling_) : std::nullopt;
    if (!value || *value < least || *value > most)
        throw mismatch(fmt::format("a number from {} to {}", least, most));
    return *value;
}

double Json::number_or_none() const {
    return kind_ == Kind::null ? std::nan("") : number(-HUGE_VAL, HUGE_VAL);
}

std::uint64_t Json::count(std::uint64_t least, std::uint64_t most) const {
    std::uint64_t value = 0;
    const char* last = spelling_.data() + spelling_.size();
    const auto [end, failure] = std::from_chars(spelling_.data(), last, value);
    if (kind_ != Kind::number || failure != std::errc() || end != last || value < least || value > most)
        throw mismatch(fmt::format("a whole number from {} to {}", least, most));
    return value;
}

std::size_t Json::choice(const std::vector<std::string>& choices) const {
    const auto found = std::ranges::find(choices, spelling_);
    if (kind_ == Kind::text && found != choices.end()) return found - choices.begin();
    Diagnostic problem =
        mismatch(fmt::format("\"{}\"", fmt::join(choices, "\" or \""))).diagnostics().front();
    problem.message += suggest(spelling_, choices);
    throw InputError(problem);
}

std::span<const Json> Json::elements() const {
    return kind_ == Kind::array ? std::span(children_) : std::span(this, 1);
}

std::span<const Json> Json::some_elements() const {
    if (elements().empty()) throw error(fmt::format("\"{}\" needs at least one element", key_));
    return elements();
}

const std::vector<Json>& Json::members() const {
    if (kind_ != Kind::object) throw mismatch("an object in braces");
    return children_;
}

void Json::allow_keys(const std::vector<std::string>& keys) const {
    Diagnostics problems;
    for (const Json& member : members()) {
        if (contains(keys, member.key_)) continue;
        std::string advice = suggest(member.key_, keys);
        if (advice.empty()) advice = fmt::format("; the keys here are {}", fmt::join(keys, ", "));
        problems.error(*source_, member.key_offset_,
                       fmt::format("unknown key \"{:.60}\"{}", member.key_, advice));
    }
    problems.throw_if_errors();
}

const Json* Json::find(std::string_view key) const {
    const auto found = std::ranges::find(members(), key, &Json::key_);
    return found != children_.end() ? &*found : nullptr;
}

const Json& Json::at(std::string_view key) const {
    if (const Json* member = find(key)) return *member;
    throw error(fmt::format("\"{}\" is missing from this object", key));
}

void Json::require_format() const {
    const Json* format = find("format");
    if (format == nullptr) throw error("\"format\": 1 is missing from this object");
    if (format->kind_ != Kind::number || format->spelling_ != "1")
        throw format->mismatch("1, the only format that this version of cogspan reads");
}

} // namespace cogspan
