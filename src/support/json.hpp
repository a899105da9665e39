#pragma once

#include "support/diagnostics.hpp"

#include <initializer_list>
#include <span>

namespace cogspan {

/// A value in a user's JSON file, which knows its place. Reading it as what it is not throws a located
/// InputError.
class Json {
public:
    enum class Kind { null, flag, number, text, array, object };

    /// `source` must outlive the result.
    static Json parse(const SourceFile& source);

    Kind kind() const { return kind_; }
    /// In its object; an array's elements have the array's.
    const std::string& key() const { return key_; }
    /// A text's characters, or a number or flag as written.
    const std::string& spelling() const { return spelling_; }

    const std::string& text() const;
    bool flag() const;
    double number(double least, double most) const;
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

    Diagnostic diagnostic(std::string message, Severity severity = Severity::error) const;
    InputError error(std::string message) const { return InputError(diagnostic(std::move(message))); }
    /// Says what it should have been.
    InputError mismatch(std::string_view wanted) const;

private:
    friend class JsonBuilder;

    const SourceFile* source_ = nullptr;
    Kind kind_ = Kind::null;
    std::string key_;
    std::string spelling_;
    std::size_t offset_ = 0;
    std::size_t key_offset_ = 0;
    std::vector<Json> children_;
};

} // namespace cogspan
