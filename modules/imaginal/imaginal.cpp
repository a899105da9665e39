#include "imaginal/imaginal.hpp"

#include "kernel/archive.hpp"
#include "kernel/simulation.hpp"
#include "module_kit/chunk_request.hpp"
#include "module_kit/declaring.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

class Imaginal : public Module {
public:
    explicit Imaginal(Simulation& simulation)
        : Module(simulation), buffer_(simulation.buffer_id("imaginal")),
          delay_(duration_ms(simulation.parameters().number(":imaginal-delay"))),
          varies_(simulation.parameters().on(":vidt")), action_(simulation.names().symbol("action")),
          slots_(simulation.names().symbol("slots")), simple_(simulation.names().symbol("simple")) {}

    void reset() override {
        state_ = {};
        changes_.clear();
    }

    void serialize(Archive& archive) override {
        archive("busy", state_.busy);
        archive("error", state_.error);
        archive("changes", changes_);
    }

    ModuleState state(BufferId /*buffer*/) const override { return state_; }

    bool request(const Request& request) override {
        if (state_.busy) {
            simulation.warn("a request to the imaginal buffer was dropped, because the module was busy");
            return false;
        }
        state_ = {.busy = true};
        read_changes(request, changes_);
        const Time delay = varies_ ? simulation.randomize(delay_) : delay_;
        if (request.buffer != buffer_) {
            start_action(request, delay);
        } else if (request.modification) {
            schedule(Step::modify, delay);
            // After any production that fires in the same instant, whose request is therefore dropped.
            schedule(Step::finish, delay, priority::normal - 1);
        } else {
            schedule(Step::create, delay, priority::new_chunk);
        }
        return true;
    }

    void handle(const Event& event) override {
        if (event.as<Step>() == Step::clear) return simulation.clear_buffer(buffer_);
        if (event.as<Step>() == Step::modify) {
            trace("mod-buffer-chunk", "IMAGINAL");
            return simulation.modify_buffer(buffer_, changes_);
        }
        state_ = {.error = event.as<Step>() == Step::fail};
        if (event.as<Step>() != Step::create) return;
        if (make_chunk(changes_, chunk_, simulation)) simulation.set_buffer(buffer_, chunk_);
    }

private:
    enum class Step { create, modify, finish, fail, clear };

    /// Calls the host with the names of the slots. A simple action's result is the new chunk, or nil for an
    /// error; any other's is how many seconds the module stays busy, or nil for the usual delay.
    void start_action(const Request& request, Time delay) {
        Names& names = simulation.names();
        const auto function = simulation.model().find_host_function(names.display(request[action_]));
        if (!function)
            throw InputError(
                fmt::format("the imaginal action {} is not a host function", names.print(request[action_])));
        std::vector<Value> slots;
        for (const std::string& slot : listed_names(request[slots_], names))
            slots.emplace_back(names.symbol(slot));
        const Value result = simulation.call_host(*function, slots);
        if (!request[simple_])
            return schedule(Step::finish, result.is_number() ? duration_ms(result.number()) : delay);
        const auto chunk = simulation.find_chunk(result);
        if (chunk) changes_.assign(chunk->begin(), chunk->end());
        schedule(Step::clear, 0);
        schedule(chunk ? Step::create : Step::fail, delay, priority::new_chunk);
    }

    BufferId buffer_;
    Time delay_;
    bool varies_;
    Symbol action_, slots_, simple_;

    ModuleState state_;
    std::vector<Slot> changes_;
    Chunk chunk_;
};

void check_imaginal_action(const RequestOutline& outline, CompileContext& context) {
    const Value action = outline.request[context.names().symbol("action")];
    const std::string name = lower_case(context.names().display(action));
    if (!action || name.starts_with('='))
        return context.error(outline.where,
                             "an imaginal action needs `action NAME`, where NAME is a host function");
    context.require_host_function(outline.where, name);
}

} // namespace

const ModuleDeclaration& imaginal_module() {
    static const ModuleDeclaration declaration{
        .name = "imaginal",
        .buffers = {{.name = "imaginal",
                     .activation = 1,
                     .takes_modifications = true,
                     .check_request = check_chunk_request,
                     .style = BufferStyle::imaginal},
                    {.name = "imaginal-action", .check_request = check_imaginal_action}},
        .parameters = {used_by({"+imaginal>", "*imaginal>", "+imaginal-action>"},
                               duration_parameter(":imaginal-delay", "0.2",
                                                  "Time that +imaginal> and *imaginal> take", {0, 1e6})),
                       needs(":randomize-time",
                             flag_parameter(":vidt", "nil", "Whether :randomize-time applies to that time"))},
        .prelude = "(chunk-type generic-action action slots result) (chunk-type simple-action action slots "
                   "(simple t))",
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Imaginal>(simulation);
        }};
    return declaration;
}

} // namespace cogspan
