#pragma once

#include "kernel/environment.hpp"
#include "kernel/trace.hpp"

#include <boost/signals2/dummy_mutex.hpp>
#include <boost/signals2/signal_type.hpp>
#include <functional>
#include <memory>

namespace cogspan {

/// A Boost signal that costs next to nothing while nothing is connected. A Simulation runs on one thread at a
/// time, so it takes no lock.
template <class... Arguments>
class Signal {
public:
    boost::signals2::connection connect(std::function<void(Arguments...)> listener) {
        if (!signal_) {
            signal_ = std::make_unique<typename decltype(signal_)::element_type>();
            token_ = std::make_shared<char>();
        }
        return signal_->connect([listener = std::move(listener), token = token_](Arguments... arguments) {
            listener(arguments...);
        });
    }
    /// Disconnects when the result goes.
    std::shared_ptr<void> subscribe(std::function<void(Arguments...)> listener) {
        return std::make_shared<boost::signals2::scoped_connection>(connect(std::move(listener)));
    }
    bool has_listeners() const { return token_.use_count() > 1 && !signal_->empty(); }
    void operator()(Arguments... arguments) const {
        if (token_.use_count() > 1) emit(arguments...);
    }

private:
    [[gnu::noinline]] void emit(Arguments... arguments) const { (*signal_)(arguments...); }

    using Lock = boost::signals2::keywords::mutex_type<boost::signals2::dummy_mutex>;
    std::unique_ptr<typename boost::signals2::signal_type<void(Arguments...), Lock>::type> signal_;
    std::shared_ptr<char> token_; ///< each listener holds it too, which is quicker to ask than Boost is
};

/// Disconnects when it goes.
using Listening = boost::signals2::scoped_connection;

/// What modules and hosts may observe. Each has any number of listeners, which stay through a reset.
struct Signals {
    /// A module took a `+buffer>` request: after the production's modifications, before any clearing.
    /// It supersedes an unfinished request to the same buffer, which will not complete.
    Signal<const Request&> request_started;
    /// A `+buffer>` or `*buffer>` action has reached its module, which may have dropped it.
    Signal<BufferId> request_sent;
    /// The requested chunk is in the buffer.
    Signal<BufferId> request_completed;
    Signal<BufferId> request_failed;
    /// A buffer's chunk is being cleared, or making way for a new one. One of the next two follows.
    Signal<BufferId> chunk_cleared;
    /// A buffer's chunk is going to memory, as `name`: a new chunk, or the one that it merged with.
    /// The buffer still holds it.
    Signal<BufferId, Symbol /*name*/, bool /*merged*/> chunk_stored;
    /// A buffer's chunk is leaving without going to memory. The buffer still holds it.
    Signal<BufferId> chunk_discarded;
    /// A chunk was put in a buffer, whether or not it was requested.
    Signal<BufferId> buffer_filled;
    /// A buffer was filled, modified or emptied.
    Signal<BufferId> buffer_changed;
    /// An index into Model::productions, before its actions. Learned productions are numbered after those.
    Signal<std::size_t /*production*/> production_fired;
    /// The screen has been replaced, and no module has been told yet.
    Signal<> screen_shown;
    /// The model pressed a key, spoke or clicked.
    Signal<const Response&> responded;
    /// See Simulation::trace_to().
    Signal<const TraceEvent&> traced;
    /// An event is over. For watching what the trace does not show, such as which modules are busy.
    Signal<> event_done;
    /// An instant is over, and the clock is about to move on to this time.
    Signal<Time> clock_moving;
    /// A reset, or the loading of a saved state, is about to begin. Nothing has been dropped yet.
    Signal<> resetting;
};

} // namespace cogspan
