#include "declarative/retrieval.hpp"
#include "inspector/observer.hpp"
#include "support/ranges.hpp"

namespace cogspan {
namespace {

class BufferObserver final : public Observer {
public:
    BufferObserver(Simulation& watched, Recording& kept)
        : Observer(watched, kept),
          buffers_(kept.tracks("buffers", {text_column("chunk"), text_column("state")})),
          slots_(kept.tracks("slots", {text_column("value")})),
          requests_(
              kept.rows("requests", {integer_column("step"), text_column("buffer"), text_column("text"),
                                     integer_column("end"), text_column("outcome"), text_column("result")})),
          spans_(kept.rows("spans", {text_column("lane"), integer_column("step"), integer_column("end"),
                                     text_column("label"), real_column("failed", 0)})),
          held_(watched.buffers().size()), lanes_(watched.model().catalogue.size() + 1) {
        Signals& signals = simulation.signals();
        listen(signals.buffer_changed, [this](BufferId id) { held_[id].changed = true; });
        // A merged chunk's name is replaced in every slot.
        listen(signals.chunk_stored, [this](BufferId, Symbol, bool merged) {
            for (Held& held : held_) held.changed |= merged;
        });
        listen(signals.request_started, [this](const Request& request) { start_request(request); });
        listen(signals.request_completed,
               [this](BufferId id) { end_request(id, "completed", chunk_name(id)); });
        listen(signals.request_failed, [this](BufferId id) {
            end_request(id, "failed");
            const Lane& lane = lanes_[simulation.buffer_info(id).module];
            if (lane.span && lane.requested == id) spans_.set(*lane.span, "failed", true);
        });
    }

    void begin_life() override {
        buffers_.clear();
        slots_.clear();
        std::ranges::fill(held_, Held());
        std::ranges::fill(lanes_, Lane());
    }

    void note(const TraceEvent& event) override {
        Lane& productions = lanes_.back();
        if (event.as<traced::ProductionSelected>()) open(productions, event.module, event.detail);
        if (event.as<traced::ProductionFired>()) close(productions);
        if (!event.as<traced::Result>() || event.detail.empty()) return;
        const std::size_t module =
            index_of(simulation.model().catalogue, event.module, &ModuleDeclaration::name);
        if (const Lane& lane = lanes_[module]; lane.span && !lane.overlaps)
            spans_.set(*lane.span, "label", event.detail);
    }

    void settle() override {
        for (Lane& lane : lanes_) lane.is_busy = false;
        for (std::size_t id = 0; id < held_.size(); ++id) settle_buffer(id);
        for (std::size_t module = 0; module + 1 < lanes_.size(); ++module) {
            if (Lane& lane = lanes_[module]; !lane.is_busy)
                close(lane);
            else if (!lane.span)
                open(lane, simulation.model().catalogue[module]->name, "");
        }
    }

private:
    struct Held {
        bool changed = true;
        std::string_view state;
        std::vector<Recording::Tracks::Id> slots;
        std::optional<std::size_t> request;
        /// That request's time and text, until it has a span. Its module may take an event to become busy.
        std::optional<std::pair<Time, std::string>> undrawn;
    };
    /// One for each module, and last the productions'.
    struct Lane {
        bool is_busy = false;
        std::optional<std::size_t> span;
        bool overlaps = false;             ///< the span began during another, so a result may be the other's
        std::optional<BufferId> requested; ///< by the span's request
    };

    std::string_view chunk_name(BufferId id) const {
        const Buffer& buffer = simulation.buffer(id);
        return !buffer.full() ? "" : text(buffer.original != symbols::nil ? buffer.original : buffer.name);
    }

    void settle_buffer(BufferId id) {
        const Buffer& buffer = simulation.buffer(id);
        const BufferInfo& info = simulation.buffer_info(id);
        const bool is_busy = simulation.query(id, symbols::state, symbols::busy);
        lanes_[info.module].is_busy |= is_busy;
        const std::string_view state = is_busy                                                ? "busy"
                                       : buffer.failure                                       ? "failure"
                                       : simulation.query(id, symbols::state, symbols::error) ? "error"
                                                                                              : "";
        Held& held = held_[id];
        const std::string& module = simulation.model().catalogue[info.module]->name;
        recording.expect(module, held.changed ? "buffer-changed" : "state-changed", info.name());
        if (is_busy && held.undrawn && held.undrawn->first == simulation.now()) {
            open(lanes_[info.module], module, held.undrawn->second);
            lanes_[info.module].requested = id;
            held.undrawn.reset();
        }
        if (!held.changed && state == held.state) return;
        held.state = state;
        if (const auto track = buffers_.find({info.name()}); buffer.full() || !state.empty())
            buffers_.set(track, {chunk_name(id), state});
        else
            buffers_.set(track, {});
        if (!std::exchange(held.changed, false)) return;

        const std::vector before = std::exchange(held.slots, {});
        for (const Slot& slot : buffer.chunk.slots()) {
            held.slots.push_back(slots_.find({info.name(), lower_case(text(slot.name))}));
            slots_.set(held.slots.back(), {simulation.names().print(slot.value)});
        }
        for (const Recording::Tracks::Id slot : before)
            if (!contains(held.slots, slot)) slots_.set(slot, {});
    }

    void start_request(const Request& request) {
        const BufferInfo& info = simulation.buffer_info(request.buffer);
        recording.expect(simulation.model().catalogue[info.module]->name, "module-request", info.name());
        // Modules that act never complete a request.
        end_request(request.buffer, "superseded");
        const std::string asked = request_text(request, simulation.names());
        held_[request.buffer].request = requests_.add({recording.step(), info.name(), asked});
        held_[request.buffer].undrawn = {simulation.now(), asked};
    }

    void end_request(BufferId id, std::string_view outcome, std::string_view result = {}) {
        const std::optional<std::size_t> row = std::exchange(held_[id].request, {});
        if (!row) return;
        recording.expect(simulation.model().catalogue[simulation.buffer_info(id).module]->name,
                         "request-ended", buffer_name(id));
        requests_.set(*row, "end", recording.step());
        requests_.set(*row, "outcome", outcome);
        requests_.set(*row, "result", result);
    }

    void open(Lane& lane, std::string_view module, std::string_view label) {
        lane.overlaps = lane.span.has_value();
        lane.requested.reset();
        close(lane);
        lane.span = spans_.add({module, recording.step(), {}, label});
    }
    void close(Lane& lane) {
        if (lane.span) spans_.set(*lane.span, "end", recording.step());
        lane.span.reset();
    }

    Recording::Tracks &buffers_, &slots_;
    Recording::Rows &requests_, &spans_;
    std::vector<Held> held_;
    std::vector<Lane> lanes_;
};

} // namespace

std::unique_ptr<Observer> observe_buffers(Simulation& simulation, Recording& recording) {
    return std::make_unique<BufferObserver>(simulation, recording);
}

} // namespace cogspan
