#include "imaginal/imaginal.hpp"

#include "kernel/archive.hpp"
#include "kernel/simulation.hpp"
#include "module_kit/chunk_request.hpp"
#include "module_kit/declaring.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

class Imaginal : public Module {
public:
    explicit Imaginal(Simulation& simulation)
        : Module(simulation), buffer_(simulation.buffer_id("imaginal")),
          action_(simulation.names().symbol("action")), slots_(simulation.names().symbol("slots")),
          simple_(simulation.names().symbol("simple")) {}

    void configure() override {
        delay_ = read_duration(simulation.parameters(), ":imaginal-delay");
        varies_ = simulation.parameters().on(":vidt");
    }

    void set_free() { state_.busy = false; }
    void set_error() {
        state_.error = true;
        for (const BufferId id : {buffer_, simulation.buffer_id("imaginal-action")})
            simulation.fail_buffer(id);
    }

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
        if (request.buffer != buffer_ && request[slots_] && !simulation.buffer(buffer_).full()) {
            simulation.warn(
                "an imaginal action with slots was dropped, because the imaginal buffer was empty");
            return false;
        }
        state_ = {.busy = true};
        read_changes(request, changes_);
        if (request.buffer != buffer_) {
            start_action(request);
        } else if (request.modification) {
            const Time delay = draw_delay();
            schedule(Step::modify, delay);
            // After any production that fires in the same instant, whose request is therefore dropped.
            schedule(Step::finish, delay, priority::normal - 1);
        } else {
            schedule(Step::create, draw_delay(), priority::new_chunk);
        }
        return true;
    }

    void handle(const Event& event) override {
        if (event.as<Step>() == Step::clear) return simulation.clear_buffer(buffer_);
        if (event.as<Step>() == Step::modify) {
            trace("mod-buffer-chunk", "IMAGINAL");
            return simulation.modify_buffer(buffer_, changes_);
        }
        set_free();
        if (event.as<Step>() == Step::fail) set_error();
        if (event.as<Step>() != Step::create) return;
        simulation.count_events(2);
        if (const auto named = simulation.find_chunk(event.argument))
            return simulation.set_buffer(buffer_, *named, {.original = event.argument.symbol()});
        if (make_chunk(changes_, chunk_, simulation)) simulation.set_buffer(buffer_, chunk_);
    }

private:
    enum class Step { create, modify, finish, fail, clear };

    Time draw_delay() { return varies_ ? simulation.randomize(delay_) : delay_; }

    /// Calls the host with the names of the slots. A simple action's result is the new chunk, its slots, or
    /// nil for an error. Any other leaves the module busy until set-imaginal-free.
    void start_action(const Request& request) {
        Names& names = simulation.names();
        const Value result = names.decode(simulation.call(request[action_], names.items(request[slots_])));
        if (!request[simple_]) return;
        if (result.is_list()) {
            FormArena arena;
            const Value slots =
                request[action_].is_string()
                    ? names.list(collect(names.items(result), [&](Value item) { return names.decode(item); }))
                    : result;
            CompileContext& context = simulation.dispatcher().context();
            read_changes(context.read_request("imaginal", arena.unpack(slots, nowhere, names).items()),
                         changes_);
            context.require_sound();
        } else if (result && !simulation.is_chunk(result)) {
            throw InputError(
                fmt::format("the imaginal action returned {}, which is not a chunk, a list of slots or nil",
                            names.print(result)));
        } else {
            changes_.clear();
        }
        const Time delay = draw_delay();
        schedule(Step::clear, 0);
        if (result)
            schedule(Step::create, delay, priority::new_chunk, result.is_list() ? Value() : result);
        else
            schedule(Step::fail, delay);
    }

    BufferId buffer_;
    Time delay_ = 0;
    bool varies_ = false;
    Symbol action_, slots_, simple_;

    ModuleState state_;
    std::vector<Slot> changes_;
    Chunk chunk_;
};

void check_imaginal_action(const RequestOutline& outline, CompileContext& context) {
    const Value action = outline.request[context.names().symbol("action")];
    const std::string name = lower_case(context.names().display(action));
    if (!action)
        return context.error(outline.where,
                             "an imaginal action needs `action NAME`, where NAME is a host function");
    if (!name.starts_with('=')) context.require_host_function(outline.where, name);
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
        .commands = {{"set-imaginal-free", 0,
                      [](Call& call) -> Value {
                          call.simulation.module<Imaginal>().set_free();
                          return symbols::t;
                      },
                      "Ends a generic imaginal action"},
                     {"set-imaginal-error", 0,
                      [](Call& call) -> Value {
                          call.simulation.module<Imaginal>().set_error();
                          return symbols::t;
                      },
                      "Marks an imaginal action as failed"}},
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Imaginal>(simulation);
        },
        .adjustable = true};
    return declaration;
}

} // namespace cogspan
