// What a simulation calls in its host, and how it follows what the host changes.
#include "kernel/simulation.hpp"
#include "kernel/twister.hpp"
#include "support/ranges.hpp"
#include "support/temporarily.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace cogspan {

void Simulation::bind(std::string_view name, Function function) {
    if (!contains(model_->host_functions, lower_case(name), &HostFunction::name))
        throw InputError(fmt::format("the model calls no host function '{}'{}", name,
                                     suggest(name, collect(model_->host_functions, &HostFunction::name))));
    bound_[lower_case(name)] = std::move(function);
}

Value Simulation::bind(Function function) {
    const std::string name = fmt::format("#<function-{}>", ++unnamed_functions_);
    bound_[name] = std::move(function);
    return names_.symbol(name);
}

void Simulation::require_bindings() const {
    std::vector<Diagnostic> unbound;
    for (const HostFunction& global : model_->missing_globals)
        if (unbound.size() < limits::diagnostics)
            unbound.push_back(
                locate(model_->source, global.offset.value_or(0),
                       fmt::format("{0} has no value; define it with defparameter, or give --set '{0}=VALUE'",
                                   global.name)));
    for (const HostFunction& wanted : model_->host_functions) {
        if (bound_.contains(wanted.name) || unbound.size() == limits::diagnostics) continue;
        std::string message =
            fmt::format("the model needs '{}', which is unbound; run it from a Python or C++ program that "
                        "binds that name or, if it is Lisp, from the Lisp client",
                        wanted.name);
        unbound.push_back(wanted.offset
                              ? locate(model_->source, *wanted.offset, std::move(message))
                              : Diagnostic{.message = std::move(message), .file = model_->source.name});
    }
    if (!unbound.empty()) throw InputError(std::move(unbound));
}

Value Simulation::call(Value callee, std::span<const Value> arguments) {
    if (call_depth_ == limits::nested_commands)
        throw InputError(fmt::format("over the limit of {} calls within one another, in {}; does a hook or a "
                                     "monitor lead back to itself?",
                                     limits::nested_commands, names_.print(callee)));
    const Temporarily deeper(call_depth_, call_depth_ + 1);
    try {
        if (frozen_by == nullptr) settle();
        const auto found = bound_.empty() ? bound_.end() : bound_.find(lower_case(names_.display(callee)));
        return found != bound_.end() ? found->second(*this, arguments) : dispatcher().call(callee, arguments);
    } catch (...) {
        abandon_step();
        throw;
    }
}

Hook Simulation::hook(std::string_view parameter) {
    if (!parameters().on(parameter)) return {};
    std::vector<Value> callees = names_.items(names_.restore('(' + parameters().text(parameter) + ')'));
    for (const Value callee : callees) keep(callee);
    return Hook(std::move(callees));
}

std::optional<float> Simulation::call_hook(const Hook& hook, std::initializer_list<Value> arguments) {
    std::optional<float> sum;
    const auto add = [&](Value callee) {
        if (const Value result = call(callee, arguments); result.is_number())
            sum = sum.value_or(0) + static_cast<float>(result.number());
    };
    if (hook.callees_.size() == 1)
        add(hook.callees_.front());
    else
        std::ranges::for_each(hook.callees(), add);
    return sum;
}

Value Simulation::call_hook(const Hook& hook, std::initializer_list<Value> arguments,
                            const Request& request) {
    std::vector<Value> all = arguments;
    all.push_back(dispatcher().define_spec(request));
    Value result;
    for (const Value callee : hook.callees()) result = call(callee, all);
    dispatcher().release_spec(all.back());
    return result;
}

void Simulation::run_deferred() {
    // Taken all at once, or each call of the host would start on the next.
    for (decltype(deferred_) actions; !deferred_.empty();) {
        actions.swap(deferred_);
        for (const auto& action : actions) action();
        actions.clear();
        if (deferred_.empty()) deferred_.swap(actions); // for its memory
    }
}

Definitions& Simulation::revise() {
    Definitions& revised = revise_settings();
    revised_from_ = nullptr;
    return revised;
}

Definitions& Simulation::revise_settings() {
    if (!revised_) revised_ = std::make_unique<Definitions>();
    if (definitions_ == revised_.get()) return *revised_;
    if (std::exchange(revised_from_, definitions_) == definitions_) {
        revised_->parameters.take_values(definitions_->parameters);
        revised_->buffers = definitions_->buffers;
        revised_->formulas = definitions_->formulas;
    } else {
        *revised_ = *definitions_;
    }
    definitions_ = revised_.get();
    return *revised_;
}

void Simulation::configure_kernel() {
    if (parameters().draws_as_act_r() && !twister_) twister_ = std::make_unique<Twister>(*model_);
    active_twister_ = parameters().draws_as_act_r() ? twister_.get() : nullptr;
    const double parts = parameters().optional_number(":randomize-time").value_or(3);
    time_randomness_ = parameters().on(":randomize-time") ? static_cast<int>(parts) : 0;
}

std::pair<std::uint64_t, std::uint64_t> Simulation::twister_place() const {
    return twister_->place(random_.seed(), random_.twists());
}

bool Simulation::start_module(ModuleId id) {
    being_created_ = id;
    if (const auto create = model_->catalogue[id]->create) modules_[id] = create(*this);
    if (modules_[id]) modules_[id]->configure();
    return modules_[id] != nullptr;
}

void Simulation::stop_module(ModuleId id) {
    scheduler_.remove_if([&](const Event& event) { return event.module == id; });
    found_modules_.clear();
    modules_[id].reset();
}

void Simulation::reconfigure() {
    configure_kernel();
    for (std::size_t id = 0; id < modules_.size(); ++id) {
        if (!modules_[id] || modules_[id]->is_wanted()) continue;
        // Something may be at work in it, or the host may hold on to it.
        if (running_ || call_depth_ != 0 || std::erase(late_modules_, id) == 0)
            throw InputError(fmt::format("the module {} cannot be switched off at this point",
                                         model_->catalogue[id]->name));
        stop_module(id);
        forget_start();
    }
    for (std::size_t id = 0; id < modules_.size(); ++id) {
        if (!model_->catalogue[id]->adjustable) continue;
        if (modules_[id]) {
            modules_[id]->configure();
        } else if (start_module(id)) {
            late_modules_.push_back(id);
            modules_[id]->reset();
        }
    }
}

} // namespace cogspan
