#pragma once

#include "kernel/declaration.hpp"
#include "kernel/signals.hpp"

namespace cogspan {

/// `:association attention-network`: spreading activation through the element network.
const ModuleDeclaration& attention_module();

/// What a host may watch of that module.
class WatchedNetwork {
public:
    struct Activity {
        Symbol chunk;
        double excitation, attention;
    };

    /// Runs the network up to the clock, which it otherwise does only when it must.
    virtual void catch_up() const = 0;

    /// A moment has been run, whose activity is what spreads from this time on. Elements that are not listed
    /// are silent.
    Signal<Time, std::span<const Activity>> moment_run;

protected:
    ~WatchedNetwork() = default;
};

} // namespace cogspan
