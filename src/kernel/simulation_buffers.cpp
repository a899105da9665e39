// What happens to a simulation's buffers, and the signals that tell of it.
#include "kernel/signals.hpp"
#include "kernel/simulation.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {

Signals& Simulation::signals() {
    if (!signals_) signals_ = {new Signals, [](Signals* signals) { delete signals; }};
    return *signals_;
}

void Simulation::emit_firing(std::size_t production) { signals_->production_fired(production); }

inline void Simulation::note_change(BufferId id) {
    if (signals_) signals_->buffer_changed(id);
    // Between runs there is no event to wake conflict resolution.
    if (!running_ && after_change_ && changes_wake) wake();
}

BufferId Simulation::buffer_id(std::string_view name) const {
    if (const auto id = model_->find_buffer(name)) return *id;
    throw std::logic_error(fmt::format("no module declares the buffer {}", name));
}

void Simulation::set_buffer(BufferId id, ChunkView chunk, Placement placement) {
    if (buffers_[id].full()) {
        // Storing may move the memory that `chunk` views.
        incoming_.assign(chunk);
        chunk = incoming_;
        store(id);
    }
    if (tracing()) trace_placement(id, placement);
    buffers_[id].failure = false;
    place(id, chunk, placement);
    if (signals_ && placement.requested) signals_->request_completed(id);
}

void Simulation::trace_placement(BufferId id, Placement placement) const {
    const BufferInfo& info = definitions_->buffers[id];
    std::string detail = upper_case(info.name());
    if (placement.original != symbols::nil) detail += fmt::format(" {}", names_.text(placement.original));
    trace(model_->catalogue[info.module]->name, "set-buffer-chunk",
          placement.requested ? detail : detail + " NIL", traced::BufferSet{id, placement.original});
}

void Simulation::overwrite_buffer(BufferId id, ChunkView chunk, Placement placement) {
    incoming_.assign(chunk);
    keep_outside_memory(id);
    place(id, incoming_, placement);
}

void Simulation::place(BufferId id, ChunkView chunk, Placement placement) {
    Buffer& buffer = buffers_[id];
    buffer.chunk.assign(chunk);
    if (!aliases_.empty()) buffer.chunk.transform([&](Value value) { return true_name(value); });
    buffer.original = true_name(placement.original).symbol();
    buffer.ancestor = placement.inherits ? buffer.original : symbols::nil;
    buffer.requested = placement.requested;
    buffer.touched = false;
    buffer.name =
        placement.early ? definitions_->buffers[id].early_name : definitions_->buffers[id].reused_name;
    if (buffer.name == symbols::nil)
        buffer.name = placement.original != symbols::nil ? names_.generate_copy(placement.original)
                                                         : names_.generate(placement.stem);
    if (store_ != nullptr) store_->note_copy(id, buffer);
    if (keeps_cleared_chunks) defined_.erase(buffer.name);
    if (signals_) signals_->buffer_filled(id);
    note_change(id);
}

void Simulation::warn_of_empty(BufferId id) {
    warn(fmt::format("the {} buffer was empty when it was to be modified", definitions_->buffers[id].name()));
}

void Simulation::modify_buffer(BufferId id, std::span<const Slot> changes) {
    Buffer& buffer = buffers_[id];
    if (!buffer.full()) return warn_of_empty(id);
    buffer.touched |= !changes.empty();
    bool differs = false;
    for (const Slot& change : changes) {
        const Value value = aliases_.empty() ? change.value : true_name(change.value);
        Value* const held = buffer.chunk.find(change.name);
        differs |= value != (held != nullptr ? *held : Value());
        if (held != nullptr && value)
            *held = value;
        else if (held != nullptr || value)
            buffer.chunk.set(change.name, value);
    }
    if (differs) buffer.original = symbols::nil;
    note_change(id);
}

void Simulation::clear_buffer(BufferId id) {
    Buffer& buffer = buffers_[id];
    buffer.failure = false;
    if (!buffer.full()) return;
    store(id);
    buffer.chunk.clear();
    buffer.name = buffer.original = buffer.ancestor = symbols::nil;
    note_change(id);
}

void Simulation::erase_buffer(BufferId id) {
    Buffer& buffer = buffers_[id];
    keep_outside_memory(id);
    buffer.chunk.clear();
    buffer.name = buffer.original = buffer.ancestor = symbols::nil;
    buffer.failure = false;
    note_change(id);
}

void Simulation::keep_outside_memory(BufferId id) {
    const Buffer& buffer = buffers_[id];
    if (!buffer.full()) return;
    if (signals_) signals_->chunk_discarded(id);
    // Some slot may hold the chunk's name, unless all the buffer's chunks share one.
    const Symbol reused = definitions_->buffers[id].reused_name;
    if (reused == symbols::nil || (keeps_cleared_chunks && buffer.name == reused))
        define_chunk(buffer.name, buffer.chunk);
}

void Simulation::store(BufferId id) {
    const BufferInfo& info = definitions_->buffers[id];
    if (signals_) signals_->chunk_cleared(id);
    if (store_ == nullptr || !info.stored) return keep_outside_memory(id);
    const Buffer& buffer = buffers_[id];
    const bool named = info.reused_name == symbols::nil && buffer.name != info.early_name;
    if (info.reused_name == symbols::nil ? !named : keeps_cleared_chunks && buffer.name == info.reused_name)
        define_chunk(buffer.name, buffer.chunk);
    Symbol name = store_->merge(buffer);
    const bool merged = name != symbols::nil;
    if (!merged) {
        name = named ? buffer.name : names_.generate_copy(buffer.name);
        store_->add(name, buffer);
    }
    if (signals_) signals_->chunk_stored(id, name, merged);
    if (!merged || info.reused_name != symbols::nil) return;

    if (named) set_alias(buffer.name, name);
    replace_in_slots(buffer.name, name);
}

void Simulation::merge_names(Symbol alias, Symbol name) {
    set_alias(alias, name);
    defined_.erase(alias);
    replace_in_slots(alias, name);
}

void Simulation::replace_in_slots(Symbol alias, Symbol name) {
    store_->replace(alias, name);
    for (Buffer& other : buffers_)
        other.chunk.transform([&](Value value) { return value == alias ? name : value; });
}

void Simulation::set_alias(Symbol alias, Symbol name) {
    const std::uint64_t index = Value(alias).key() - first_own_symbol_;
    if (index >= aliases_.size()) aliases_.resize(index + 1, symbols::nil);
    aliases_[index] = name;
}

void Simulation::fail_buffer(BufferId id, bool requested) {
    if (Buffer& buffer = buffers_[id]; !buffer.full()) {
        buffer.failure = true;
        buffer.requested = requested;
    }
    if (signals_ && requested) signals_->request_failed(id);
}

void Simulation::send(const Request& request) {
    const bool taken = modules_[definitions_->buffers[request.buffer].module]->request(request);
    if (!signals_) return;
    signals_->request_sent(request.buffer);
    if (taken && !request.modification) signals_->request_started(request);
}

bool Simulation::query(BufferId id, Symbol name, Value value) const {
    const Buffer& buffer = buffers_[id];
    if (name == symbols::buffer) {
        if (value == symbols::full) return buffer.full();
        if (value == symbols::failure) return buffer.failure;
        if (!buffer.full() && !buffer.failure) return value == symbols::empty;
        return value == (buffer.requested ? symbols::requested : symbols::unrequested);
    }
    const Module& module = *modules_[definitions_->buffers[id].module];
    if (name == symbols::error) return module.state(id).error == static_cast<bool>(value);
    if (name != symbols::state) return module.query(id, name, value);
    const ModuleState state = module.state(id);
    return value == symbols::error ? state.error : value == (state.busy ? symbols::busy : symbols::free);
}

std::optional<ChunkView> Simulation::find_chunk(Value name) const {
    if (!name || !name.is_symbol()) return {};
    const Symbol symbol = true_name(name).symbol();
    if (const Chunk* defined = defined_.find(symbol)) return defined->slots();
    if (const ChunkDefinition* definition = model_->find_chunk(symbol)) return model_->slots_of(*definition);
    for (const Buffer& buffer : buffers_)
        if (buffer.name == symbol) return buffer.chunk.slots();
    return store_ != nullptr ? store_->find(symbol) : std::nullopt;
}

bool Simulation::is_chunk(Value name) const {
    return find_chunk(name) ||
           (name.is_name() && std::ranges::binary_search(model_->implied_chunks, name.symbol()));
}

} // namespace cogspan
