#pragma once

#include "support/diagnostics.hpp"

#include <cstdint>
#include <initializer_list>
#include <span>

namespace cogspan {

/// A value in a JSON file, which knows its place. Reading it as what it is not throws a located
/// InputError.
class Json {
public:
    enum class Kind { null, flag, number, text, array, object };

    /// What we wrote ourselves may have any number of values, and any character in a text.
    enum class Author { person, cogspan };

    /// `source` must outlive the result.
    static Json parse(const SourceFile& source, Author author = Author::person);

    Kind kind() const { return kind_; }
    /// In its object; an array's elements have the array's.
    const std::string& key() const { return key_; }
    /// A text's characters, or a number or flag as written.
    const std::string& spelling() const { return spelling_; }

    /// Whether it is a number with no point and no exponent.
    bool is_integer() const { return is_integer_; }
    /// In one spelling, with sorted keys and no spaces.
    std::string compact() const;

    const std::string& text() const;
    bool flag() const;
    double number(double least, double most) const;
    /// Any number, or NaN for null.
    double number_or_none() const;
    std::uint64_t count(std::uint64_t least, std::uint64_t most) const;
    /// Which of the texts it is.
    std::size_t choice(const std::vector<std::string>& choices) const;
    /// An array's elements. Any other value stands for an array of itself alone.
    std::span<const Json> elements() const;
    /// The same, but there must be at least one.
    std::span<const Json> some_elements() const;

    const std::vector<Json>& members() const;
    void allow_keys(const std::vector<std::string>& keys) const;
    const Json* find(std::string_view key) const;
    const Json& at(std::string_view key) const;
    /// Refuses any "format" but 1.
    void require_format() const;

    /// For migrations: gives an object's member the value that `json` spells, and adds it if there is none.
    void set(const std::string& key, std::string json);
    Json& operator[](std::string_view key) { return const_cast<Json&>(at(key)); }
    std::span<Json> children() { return children_; }

    Diagnostic diagnostic(std::string message, Severity severity = Severity::error) const;
    InputError error(std::string message) const { return InputError(diagnostic(std::move(message))); }
    /// Says what it should have been.
    InputError mismatch(std::string_view wanted) const;

private:
    friend class JsonBuilder;

    void append_to(std::string& text) const;

    const SourceFile* source_ = nullptr;
    Kind kind_ = Kind::null;
    bool is_integer_ = false;
    std::string key_;
    std::string spelling_;
    std::size_t offset_ = 0;
    std::size_t key_offset_ = 0;
    std::vector<Json> children_;
};

} // namespace cogspan
