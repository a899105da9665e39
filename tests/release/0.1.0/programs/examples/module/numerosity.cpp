#include "numerosity.hpp"

#include "kernel/archive.hpp"
#include "kernel/simulation.hpp"

#include <cmath>

namespace {

using namespace cogspan;

class Numerosity : public Module {
public:
    explicit Numerosity(Simulation& simulation)
        : Module(simulation), buffer_(simulation.buffer_id("numerosity")),
          amount_(simulation.names().symbol("amount")),
          noise_(simulation.parameters().number(":weber-noise")),
          delay_(duration_ms(simulation.parameters().number(":estimate-time"))) {}

    void reset() override { busy_ = false; }
    void serialize(Archive& archive) override { archive("busy", busy_); }
    ModuleState state(BufferId /*buffer*/) const override { return {.busy = busy_}; }

    bool request(const Request& /*request*/) override {
        if (busy_) {
            simulation.warn("a request to the numerosity buffer was dropped, because the module was busy");
            return false;
        }
        busy_ = true;
        const double seen = simulation.screen().size() * std::exp(simulation.random().logistic(noise_));
        schedule(Step::finish, delay_, priority::normal, Value::integer(std::llround(seen)));
        return true;
    }

    void handle(const Event& event) override {
        busy_ = false;
        trace("estimated", simulation.names().print(event.argument));
        simulation.set_buffer(buffer_, Chunk{{amount_, event.argument}});
    }

private:
    enum class Step { finish };

    BufferId buffer_;
    Symbol amount_;
    float noise_;
    Time delay_;
    bool busy_ = false;
};

} // namespace

const ModuleDeclaration& numerosity_module() {
    static const ModuleDeclaration declaration{
        .name = "numerosity",
        .buffers = {{.name = "numerosity"}},
        .parameters = {{.name = ":weber-noise",
                        .initial = "0.1",
                        .range = {0, 1},
                        .help = "The scale of the logistic noise in the logarithm of an estimate."},
                       {.name = ":estimate-time",
                        .initial = "0.25",
                        .range = non_negative,
                        .unit = "s",
                        .help = "How long an estimate takes."}},
        .prelude = "(chunk-type numerosity amount) (define-chunks (estimate name estimate))",
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Numerosity>(simulation);
        }};
    return declaration;
}
