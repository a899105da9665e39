// Frees the strings that a run has made and no longer holds.
#include "kernel/archive.hpp"
#include "kernel/simulation.hpp"

namespace cogspan {
namespace {

/// Whatever a simulation holds, it saves. So a save that writes nothing finds every string in use.
class StringFinder : public Archive {
public:
    using Archive::Archive;

    bool loading() const override { return false; }
    void require(bool /*sound*/, std::string_view /*fault*/) override {}

    std::vector<Value> found;
    std::size_t fields = 0;

protected:
    void enter(std::string_view /*key*/) override {}
    void enter(std::size_t /*index*/) override {}
    void leave() override { ++fields; }
    std::size_t list(std::size_t size) override { return size; }
    void leaf(bool& /*field*/) override {}
    void leaf(std::int64_t& /*field*/) override {}
    void leaf(std::uint64_t& /*field*/) override {}
    void leaf(double& /*field*/) override {}
    void leaf(std::string& /*field*/) override {}
    void leaf(Value& field) override {
        if (field.is_string()) found.push_back(field);
    }
};

} // namespace

std::size_t Simulation::find_strings(std::vector<Value>& found) {
    StringFinder finder(*model_);
    serialize_chunks(finder);
    for (const auto& module : modules_) {
        if (!module) continue;
        module->serialize(finder);
        module->list_unsaved_values(finder.found);
    }
    for (Event event : scheduler_.pending()) finder("argument", event.argument);
    if (after_change_) finder("argument", after_change_->argument);
    std::ranges::copy_if(finder.found, std::back_inserter(found), &Value::is_string);
    return finder.fields;
}

void Simulation::free_unused_strings() {
    std::vector<Value> in_use = kept_;
    const std::size_t fields = find_strings(in_use);
    names_.keep_strings(in_use);
    // The next search waits until the strings have grown by about the size of all that is held, so that
    // searching takes a fixed share of the time.
    string_budget_ = least_string_budget + 2 * names_.string_bytes() + fields * sizeof(Slot);
}

} // namespace cogspan
