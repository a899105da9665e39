#pragma once

#include "kernel/archive.hpp"
#include "kernel/simulation.hpp"

namespace cogspan {

/// A module's state, in memory. It holds values as they are, so it is good only while their names last.
class Snapshot final : public Archive {
public:
    Snapshot(const Model& model, Module& module) : Archive(model) {
        module.serialize(*this);
        loading_ = true;
    }
    void restore(Module& module) {
        next_ = 0;
        module.serialize(*this);
    }
    bool operator==(const Snapshot& other) const { return bytes_ == other.bytes_; }

    bool loading() const override { return loading_; }
    void require(bool /*sound*/, std::string_view /*fault*/) override {}

private:
    void enter(std::string_view /*key*/) override {}
    void enter(std::size_t /*index*/) override {}
    void leave() override {}
    std::size_t list(std::size_t size) override {
        copy(&size, sizeof size);
        return size;
    }
    void leaf(bool& field) override { copy(&field, sizeof field); }
    void leaf(std::int64_t& field) override { copy(&field, sizeof field); }
    void leaf(std::uint64_t& field) override { copy(&field, sizeof field); }
    void leaf(double& field) override { copy(&field, sizeof field); }
    void leaf(Value& field) override { copy(&field, sizeof field); }
    void leaf(std::string& field) override {
        field.resize(list(field.size()));
        copy(field.data(), field.size());
    }

    void copy(void* field, std::size_t size) {
        if (loading_)
            next_ += bytes_.copy(static_cast<char*>(field), size, next_);
        else
            bytes_.append(static_cast<const char*>(field), size);
    }

    std::string bytes_;
    std::size_t next_ = 0;
    bool loading_ = false;
};

/// What a reset goes back to in place of the Model's own beginning. See Simulation::keep_start().
struct Simulation::Start {
    std::unique_ptr<Definitions> definitions;
    ChunkTable defined;
    Scheduler scheduler;
    std::vector<std::pair<ModuleId, Snapshot>> modules; ///< those that a reset alone would not bring back
    std::size_t kept_strings = 0, late_modules = 0;
    std::size_t earlier_mark = 0; ///< of the names
    bool is_forgotten = false;
};

} // namespace cogspan
