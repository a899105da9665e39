#pragma once

#include "kernel/buffer.hpp"

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace cogspan {

struct Model;

/// Saves or loads state, so that one serialize() function serves both ways. A field is a number, a bool, a
/// string, a Symbol, a Value, a vector or optional of fields, a map from Symbol to a field, or a class with
/// serialize(Archive&). Keys and enumerator numbers are part of the saved format, so a change needs a
/// migration (migrations.cpp). A loaded file may be damaged, so require() whatever later code relies on, such
/// as an index's range.
class Archive {
public:
    explicit Archive(const Model& model) : model_(model) {}
    virtual ~Archive() = default;
    virtual bool loading() const = 0;

    template <class T>
    void operator()(std::string_view key, T& field) {
        enter(key);
        transfer(field);
        leave();
    }

    /// The fields that `serialize` names, together under one key.
    template <class Serialize>
    void section(std::string_view key, Serialize serialize) {
        enter(key);
        serialize();
        leave();
    }

    /// A list whose items `serialize(index)` names the fields of. `size` counts only when saving.
    template <class Serialize>
    void each(std::string_view key, std::size_t size, Serialize serialize) {
        enter(key);
        for (std::size_t i = 0, count = list(size); i < count; ++i) {
            enter(i);
            serialize(i);
            leave();
        }
        leave();
    }

    /// An enumeration whose values run from 0 to `last`.
    template <class Enum>
    void choice(std::string_view key, Enum& field, Enum last) {
        auto number = static_cast<std::int64_t>(field);
        (*this)(key, number);
        require(number >= 0 && number <= static_cast<std::int64_t>(last), "a choice is out of range");
        field = static_cast<Enum>(number);
    }

    /// Saved by its name, since its number depends on the catalogue. `none` is a value that stands for no
    /// buffer.
    void buffer(std::string_view key, BufferId& field, std::optional<BufferId> none = {});

    /// False for a buffer that is newer than the state being loaded. A field for each buffer must ask this.
    bool has_buffer(BufferId id) const;

    /// Refuses the file, saying `fault` and where, unless `sound`.
    virtual void require(bool sound, std::string_view fault) = 0;

protected:
    virtual void enter(std::string_view key) = 0;
    virtual void enter(std::size_t index) = 0;
    virtual void leave() = 0;
    /// Starts a list of `size` items when saving; returns the list's size either way.
    virtual std::size_t list(std::size_t size) = 0;
    virtual void leaf(bool& field) = 0;
    /// Loaded within +-2^53, so that sums of times cannot overflow.
    virtual void leaf(std::int64_t& field) = 0;
    virtual void leaf(std::uint64_t& field) = 0;
    /// Always finite.
    virtual void leaf(double& field) = 0;
    virtual void leaf(std::string& field) = 0;
    virtual void leaf(Value& field) = 0;

private:
    template <class T>
    void transfer(std::vector<T>& items) {
        items.resize(list(items.size()));
        for (std::size_t i = 0; i < items.size(); ++i) {
            enter(i);
            transfer(items[i]);
            leave();
        }
    }

    template <class T>
    void transfer(std::optional<T>& field) {
        const std::size_t size = list(field ? 1 : 0);
        require(size <= 1, "at most one item is expected");
        if (size == 0) return field.reset();
        if (!field) field.emplace();
        enter(std::size_t{0});
        transfer(*field);
        leave();
    }

    template <class T>
    struct Named {
        Symbol name = symbols::nil;
        T contents{};

        void serialize(Archive& archive) {
            archive("name", name);
            archive("contents", contents);
        }
    };

    template <class T>
    void transfer(std::map<Symbol, T>& items) {
        std::vector<Named<T>> listed;
        listed.reserve(items.size());
        for (const auto& [name, contents] : items) listed.push_back({name, contents});
        transfer(listed);
        if (!loading()) return;
        items.clear();
        for (Named<T>& item : listed) items[item.name] = std::move(item.contents);
    }

    void transfer(Symbol& field) {
        Value value = field;
        leaf(value);
        require(value.is_symbol(), "a name is expected");
        field = value.symbol();
    }

    void transfer(float& field) {
        double wide = field;
        leaf(wide);
        require(wide >= -3e38 && wide <= 3e38, "a number is out of range");
        field = static_cast<float>(wide);
    }

    template <class T>
    void transfer(T& field) {
        if constexpr (requires { leaf(field); }) {
            leaf(field);
        } else if constexpr (std::is_integral_v<T>) {
            std::int64_t wide = field;
            leaf(wide);
            require(std::in_range<T>(wide), "a number is out of range");
            field = static_cast<T>(wide);
        } else {
            field.serialize(*this);
        }
    }

    friend class Simulation;
    bool has_module(std::size_t id) const { return modules_.empty() || modules_[id]; }

    const Model& model_;
    std::vector<bool> modules_; ///< whether the state has each, once that is known
};

} // namespace cogspan
