#include "temporal/temporal.hpp"

#include "kernel/archive.hpp"
#include "kernel/simulation.hpp"
#include "module_kit/declaring.hpp"
#include "module_kit/pending.hpp"
#include "module_kit/stages.hpp"

#include <array>

namespace cogspan {
namespace {

class Temporal final : public Module {
public:
    explicit Temporal(Simulation& owner)
        : Module(owner), buffer_(owner.buffer_id("temporal")), ticks_slot_(owner.names().symbol("ticks")) {}

    void configure() override {
        const Parameters& parameters = simulation.parameters();
        mean_first_tick_ = static_cast<float>(read_duration(parameters, ":time-master-start-increment"));
        growth_ = static_cast<float>(parameters.number(":time-mult"));
        noise_ = static_cast<float>(parameters.number(":time-noise"));
    }

    void reset() override {
        first_tick_.reset();
        tick_ = 0;
        ticks_ = 0;
        changes_.clear();
    }

    void serialize(Archive& archive) override {
        archive("first_tick", first_tick_);
        archive("tick", tick_);
        archive("ticks", ticks_);
        archive("changes", changes_);
    }

    bool request(const Request& request) override {
        if (request.modification) {
            schedule(Kind::modify, 0, priority::normal, changes_.add(request));
            return true;
        }
        cancel(Kind::tick);
        // Each person has a pace of their own, drawn once. ACT-R draws it even for a request that stops the
        // clock.
        if (!first_tick_ && (request[ticks_slot_] || simulation.random().follows_act_r()))
            first_tick_ = perturb(mean_first_tick_, 5);
        if (is_clear(request)) {
            trace("clear");
            return true;
        }
        if (!request[ticks_slot_]) {
            simulation.warn(
                "a +temporal> request stopped the clock without starting it again; write 'isa time'");
            return false;
        }
        ticks_ = 0;
        schedule(Kind::start, 0, priority::new_chunk);
        wait(first_tick_.value_or(0));
        return true;
    }

    void handle(const Event& event) override {
        const Buffer& buffer = simulation.buffer(buffer_);
        switch (event.as<Kind>()) {
        case Kind::start:
            return simulation.set_buffer(buffer_, std::array{Slot{ticks_slot_, Value::integer(0)}});
        case Kind::tick:
            if (!buffer.full() || !buffer.chunk[ticks_slot_].is_number()) return;
            simulation.modify_buffer(buffer_, std::array{Slot{ticks_slot_, Value::integer(++ticks_)}});
            if (simulation.tracing()) trace("tick", std::to_string(ticks_));
            return wait(tick_ * growth_);
        case Kind::modify:
            if (const Request* change = changes_.take(event.argument); change && buffer.full())
                for (const SlotTest& test : change->tests)
                    simulation.modify_buffer(buffer_, std::array{Slot{test.slot, test.value}});
            return;
        }
    }

private:
    enum class Kind : std::uint8_t { start, tick, modify };

    /// Adds logistic noise in proportion to the length, in milliseconds.
    float perturb(float length, float times = 1) {
        constexpr auto longest = static_cast<float>(limits::seconds * 1000);
        length = std::min(length, longest);
        return std::clamp(length + simulation.random().logistic(length * times * noise_), 1.0F, longest);
    }

    void wait(float length) {
        tick_ = perturb(length);
        schedule(Kind::tick, std::llrint(tick_), priority::min);
    }

    const BufferId buffer_;
    const Symbol ticks_slot_;
    float mean_first_tick_ = 0, growth_ = 0, noise_ = 0;

    std::optional<float> first_tick_;
    float tick_ = 0; ///< the current one's length, unrounded
    std::int64_t ticks_ = 0;
    Pending<Request> changes_;
};

} // namespace

const ModuleDeclaration& temporal_module() {
    static const ModuleDeclaration declaration{
        .name = "temporal",
        .buffers = {{.name = "temporal",
                     .harvested = false,
                     .implicitly_queried = false,
                     .takes_modifications = true,
                     .style = BufferStyle::perceptual}},
        .parameters =
            {used_by({"+temporal>"}, duration_parameter(":time-master-start-increment", "0.011",
                                                        "The mean length of the first tick.", positive)),
             used_by({"+temporal>"}, number_parameter(":time-mult", "1.1", {0, 1e6, true},
                                                      "How many times longer each tick is than the last.")),
             used_by({"+temporal>"},
                     number_parameter(":time-noise", "0.015", {0, 1e6, true},
                                      "The scale of each tick's noise, as a proportion of its length."))},
        .prelude = "(chunk-type time (ticks 0))",
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Temporal>(simulation);
        },
        .adjustable = true,
    };
    return declaration;
}

} // namespace cogspan
