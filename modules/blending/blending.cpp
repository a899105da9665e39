#include "blending/blending.hpp"

#include "blending/consensus.hpp"
#include "declarative/activation_kernel.hpp"
#include "declarative/retrieval.hpp"
#include "kernel/archive.hpp"
#include "module_kit/declaring.hpp"
#include "support/ranges.hpp"
#include "support/temporarily.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <numbers>
#include <numeric>

namespace cogspan {
namespace {

class Blending final : public Module {
public:
    explicit Blending(Simulation& owner)
        : Module(owner), declarative_(owner.module<DeclarativeModule>()), memory_(declarative_.memory()),
          buffer_(owner.buffer_id("blending")) {}

    void configure() override {
        const Parameters& parameters = simulation.parameters();
        threshold_ = static_cast<float>(parameters.number(":rt"));
        temperature_ = parameters.optional_number(":tmp");
        if (const auto noise = parameters.optional_number(":ans"); noise > 0 && !temperature_)
            temperature_ = std::numbers::sqrt2_v<float> * static_cast<float>(*noise);
        penalty_ = parameters.optional_number(":mp");
        least_base_level_ = parameters.optional_number(":min-bl");
        subsymbolic_ = parameters.on(":esc");
        blends_all_ = parameters.on(":blend-all-slots");
        to_magnitude_ = simulation.hook(":value->mag");
        to_value_ = simulation.hook(":mag->value");
        request_hook_ = simulation.hook(":blending-request-hook");
        set_hook_ = simulation.hook(":blending-set-hook");
        result_hook_ = simulation.hook(":blending-result-hook");
        if (least_base_level_ && !std::exchange(listening_, true))
            listen(simulation.signals().chunk_stored,
                   [this](BufferId, Symbol name, bool) { suppressed_.erase(name); });
    }

    void reset() override {
        state_ = {};
        suppressed_.clear();
        started_.reset();
    }

    void serialize(Archive& archive) override {
        archive("busy", state_.busy);
        archive("error", state_.error);
        archive("request", request_);
        archive("blend", blend_);
        archive("suppressed", suppressed_);
        if (archive.loading() && !least_base_level_) suppressed_.clear();
    }

    ModuleState state(BufferId /*buffer*/) const override { return state_; }

    bool request(const Request& request) override {
        if (state_.busy) {
            simulation.warn("a blending request was cancelled by a new one");
            for (const Step step : {Step::start, Step::complete, Step::fail}) cancel(step);
            report({});
        }
        state_ = {.busy = true};
        request_ = request;
        schedule(Step::start, 0, after_retrievals);
        return true;
    }

    void handle(const Event& event) override {
        switch (event.as<Step>()) {
        case Step::start: return start();
        case Step::complete:
            trace("blending-complete", {}, traced::Result());
            state_.busy = false;
            return schedule(Step::deliver, 0, priority::new_chunk);
        case Step::deliver:
            simulation.set_buffer(buffer_, blend_);
            return report(simulation.buffer(buffer_).name);
        case Step::fail:
            trace("blending-failure", {}, traced::Failure());
            state_ = {.error = true};
            simulation.fail_buffer(buffer_);
            return report({});
        }
    }

    std::string account() const override {
        if (!started_) return {};
        const Names& names = simulation.names();
        std::string result = slots_text(blend_, names);
        if (activation_ < threshold_)
            result = chunks_.empty() ? "  failure, since no chunk matches"
                                     : "  failure, since it is under the threshold";
        std::string text = fmt::format("Last blend, started at {:.3f} s\n  request:{}\n  result: {}\n",
                                       to_seconds(*started_), request_text(request_, names), result);
        if (chunks_.empty()) return text;

        text += fmt::format(
            "  activation: {:.3f}, at a temperature of {:.3f}\n\n  probability activation  chunk\n",
            activation_, temperature_.value_or(1));
        std::vector<std::size_t> order(chunks_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return probabilities_[i]; });
        constexpr std::size_t most_shown = 20;
        for (const std::size_t i : std::span(order).first(std::min(order.size(), most_shown)))
            text += fmt::format("  {:11.3f} {:10.3f}  {}\n", probabilities_[i], activations_[i],
                                names.text(memory_.name(chunks_[i])));
        return order.size() > most_shown
                   ? text + fmt::format("  and {} less likely\n", order.size() - most_shown)
                   : text;
    }

private:
    enum class Step { start, complete, deliver, fail };
    static constexpr Priority after_retrievals = -3000;
    static constexpr float most_strength = 3e38F;

    void report(Value chunk) {
        if (result_hook_) simulation.defer([this, chunk] { simulation.call_hook(result_hook_, {chunk}); });
    }

    /// Whether the request has the slot in that parameter's list.
    bool lists(std::string_view parameter, Symbol slot) const {
        const Names& names = simulation.names();
        for (const SlotTest& given : request_.parameters)
            if (names.text(given.slot) == parameter)
                return contains(listed_names(given.value, names), names.text(slot));
        return false;
    }

    /// In ACT-R's order, on which the noise and the last digit of each sum depend.
    std::vector<ChunkId> matching_chunks() {
        const bool partial = subsymbolic_ && penalty_;
        std::vector<ChunkId> chunks = declarative_.competition().candidates(
            {.tests = request_.tests, .penalty = partial ? penalty_ : std::nullopt});
        if (!suppressed_.empty())
            std::erase_if(chunks, [&](ChunkId id) { return suppressed_.contains(memory_.name(id)); });
        const auto is_ordering = [](const SlotTest& test) { return test.relation > Relation::unequal; };
        if (!partial || std::ranges::any_of(request_.tests, is_ordering)) std::ranges::reverse(chunks);
        return chunks;
    }

    void start() {
        trace("start-blending");
        const Temporarily frozen(simulation.frozen_by, "blending");
        started_ = simulation.now();
        if (!temperature_)
            simulation.warn("blending needs :tmp or :ans for its temperature; as in ACT-R, that is 1");
        for (SlotTest& test : request_.tests) test.value = simulation.true_name(test.value);

        if (!set_hook_ && !least_base_level_ &&
            declarative_.competition().score_crowd({.tests = request_.tests, .penalty = penalty_}, chunks_,
                                                   activations_)) {
            if (request_hook_) simulation.call_hook(request_hook_, {}, request_);
            weigh_crowd();
        } else {
            score_each();
            weigh();
        }
        if (!chunks_.empty()) blend();
        const bool succeeds = activation_ >= threshold_;
        schedule(succeeds ? Step::complete : Step::fail,
                 declarative_.latency(succeeds ? activation_ : threshold_));
    }

    void score_each() {
        const std::vector<ChunkId> chunks = matching_chunks();
        std::vector<Activation> scored;
        declarative_.competition().score(chunks, {.tests = request_.tests, .penalty = penalty_}, scored);
        if (least_base_level_)
            std::erase_if(scored, [&](const Activation& each) {
                return each.base < *least_base_level_ && (suppressed_[memory_.name(each.chunk)] = true);
            });
        chunks_ = collect(scored, &Activation::chunk);
        activations_ = collect(scored, &Activation::total);
        if (request_hook_) simulation.call_hook(request_hook_, {}, request_);
        if (set_hook_)
            simulation.call_hook(set_hook_, {simulation.names().list(collect(chunks, [&](ChunkId id) {
                                     return Value(memory_.name(id));
                                 }))});
    }

    /// P_i = e^(A_i / t) / sum of e^(A_j / t), and the blend's activation is ln(sum of e^A_i).
    void weigh() {
        float greatest = -std::numeric_limits<float>::infinity(), strength = 0, sum = 0;
        for (const float each : activations_) {
            greatest = std::max(greatest, each);
            strength += single::exp(each);
        }
        activation_ = single::log(std::min(strength, most_strength));
        probabilities_.clear();
        for (const float each : activations_)
            sum += probabilities_.emplace_back(single::exp((each - greatest) / temperature_.value_or(1)));
        for (float& probability : probabilities_) probability /= sum;
    }

    /// The same by vector arithmetic.
    void weigh_crowd() {
        probabilities_.resize(activations_.size());
        activation_ = std::min(share_out(activations_, 1, probabilities_), single::log(most_strength));
        share_out(activations_, temperature_.value_or(1), probabilities_);
    }

    void blend() {
        Chunk slots; // as a set
        for (auto at = chunks_.begin(); at != chunks_.end();) {
            for (const Slot& slot : memory_.chunk(*at)) slots.set(slot.name, symbols::t);
            at = std::find_if(at, chunks_.end(), [&, shape = memory_.shape(*at)](ChunkId id) {
                return memory_.shape(id) != shape;
            });
        }
        blend_.clear();
        for (const SlotTest& test : request_.tests) {
            if (blends_all_ || test.relation != Relation::equal) continue;
            blend_.set(test.slot, test.value);
            slots.set(test.slot, {});
        }
        for (const Slot& slot : slots.slots())
            if (!lists(":IGNORE-SLOTS", slot.name)) blend_.set(slot.name, blend_slot(slot.name));
    }

    /// The usual case, in one pass. Nil unless all that the slot holds is numbers.
    Value blend_numbers(Symbol slot) const {
        float sum = 0;
        std::size_t place = 0; // where the chunk before had it
        for (std::size_t i = 0; i < chunks_.size(); ++i) {
            const ChunkView chunk = memory_.chunk(chunks_[i]);
            if (place >= chunk.size() || chunk[place].name != slot)
                place = index_of(chunk, slot, &Slot::name);
            const Value value = place < chunk.size() ? chunk[place].value : Value();
            if (value.is_number())
                sum += static_cast<float>(value.number()) * probabilities_[i];
            else if (value)
                return {};
        }
        return Value::real(std::clamp(sum, -3e38F, 3e38F));
    }

    Value blend_slot(Symbol slot) {
        if (const Value mean = to_magnitude_ || to_value_ ? Value() : blend_numbers(slot)) return mean;
        opinions_.clear();
        bool converted = !to_magnitude_, any = false, all_numbers = true, all_chunks = true;
        for (std::size_t i = 0; i < chunks_.size(); ++i) {
            const Value value = slot_value(memory_.chunk(chunks_[i]), slot);
            if (!value) continue;
            const Value magnitude =
                to_magnitude_ ? simulation.call(to_magnitude_.callees().front(), {&value, 1}) : value;
            opinions_.push_back({magnitude, probabilities_[i]});
            converted |= magnitude != value;
            any |= static_cast<bool>(magnitude);
            all_numbers &= !magnitude || magnitude.is_number();
            all_chunks &= !magnitude || simulation.names_chunk(magnitude);
        }
        if (!any) return {};

        Value consensus;
        if (all_numbers) {
            consensus = Value::real(std::clamp(weighted_mean(opinions_), -3e38F, 3e38F));
        } else {
            std::vector<Value> options = distinct_values(opinions_);
            if (all_chunks && !lists(":DO-NOT-GENERALIZE", slot)) options = chunks_like(options);
            consensus = least_dissimilar(options, opinions_, declarative_.competition().similarities());
        }
        return to_value_ && converted ? simulation.call_hook(to_value_, {consensus}, request_) : consensus;
    }

    /// The chunks in memory that have every slot that these have in common.
    std::vector<Value> chunks_like(std::span<const Value> chunks) {
        const auto slots_of = [&](Value name) { return simulation.find_chunk(name).value_or(ChunkView()); };
        std::vector common = collect(slots_of(chunks.front()), [](const Slot& slot) {
            return SlotTest{slot.name, Relation::unequal, {}};
        });
        for (const Value name : chunks)
            std::erase_if(common,
                          [chunk = slots_of(name)](const SlotTest& test) { return !test.passes(chunk); });
        return collect(declarative_.competition().candidates({.tests = common}),
                       [&](ChunkId id) { return Value(memory_.name(id)); });
    }

    DeclarativeModule& declarative_;
    const Memory& memory_;
    const BufferId buffer_;
    float threshold_ = 0;
    std::optional<float> temperature_, penalty_, least_base_level_;
    bool subsymbolic_ = false, blends_all_ = false, listening_ = false;
    Hook to_magnitude_, to_value_, request_hook_, set_hook_, result_hook_;

    ModuleState state_;
    Request request_;
    Chunk blend_;
    std::map<Symbol, bool> suppressed_; ///< by :min-bl, until their next use

    // Of the latest blend
    std::optional<Time> started_;
    std::vector<ChunkId> chunks_;
    std::vector<float> activations_, probabilities_;
    std::vector<Opinion> opinions_;
    float activation_ = 0;
};

void check_blending(const RequestOutline& outline, CompileContext& context) {
    const Names& names = context.names();
    Chunk given_slots;
    for (const SlotTest& test : outline.request.tests) {
        if (test.relation != Relation::equal) continue;
        if (given_slots[test.slot])
            context.error(outline.where, fmt::format("a blend cannot have two values for '{}'",
                                                     lower_case(names.text(test.slot))));
        given_slots.set(test.slot, symbols::t);
    }
    for (const SlotTest& given : outline.request.parameters)
        if (given.value && !is_variable(given.value, names) && listed_names(given.value, names).empty())
            context.error(outline.where, fmt::format("{} takes a list of slots, such as (size color)",
                                                     lower_case(names.text(given.slot))));
}

ModuleDeclaration declare_blending() {
    const std::vector<std::string> requests = {"+blending>"};
    ModuleDeclaration module{
        .name = "blending",
        .buffers = {{.name = "blending",
                     .request_parameters = {":ignore-slots", ":do-not-generalize"},
                     .check_request = check_blending}},
        .parameters =
            {used_by(requests,
                     number_parameter(":tmp", "nil", {0, 1e6, true},
                                      "The temperature of blending; nil for :ans times the root of 2")),
             used_by(
                 requests,
                 number_parameter(
                     ":min-bl", "nil", {-1e6, 1e6},
                     "A chunk whose base level falls under this is left out of blends until its next use")),
             used_by(requests, flag_parameter(":blend-all-slots", "nil",
                                              "Whether the slots that a request gives are blended too"))},
        .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
            return std::make_unique<Blending>(simulation);
        },
        .when_required = std::vector<Setting>(),
        .adjustable = true};
    constexpr unsigned several = accepts::additions;
    for (const ParameterDeclaration& hook :
         {hook_parameter(":value->mag", "(value): the magnitude that is blended in its place"),
          hook_parameter(":mag->value",
                         "(blended magnitude, the request's chunk-spec): the value for the slot"),
          hook_parameter(":blending-request-hook", "(the request's chunk-spec): told of each blend", several),
          hook_parameter(":blending-set-hook", "(a list of the chunks that match): told of each blend",
                         several),
          hook_parameter(":blending-result-hook", "(chunk, or nil): told of each blend's result", several)})
        module.parameters.push_back(used_by(requests, hook));
    return module;
}

} // namespace

const ModuleDeclaration& blending_module() {
    static const ModuleDeclaration declaration = declare_blending();
    return declaration;
}

} // namespace cogspan
