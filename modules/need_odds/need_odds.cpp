#include "need_odds/need_odds.hpp"

#include "declarative/retrieval.hpp"
#include "kernel/archive.hpp"
#include "module_kit/pending.hpp"
#include "support/ranges.hpp"

#include <map>

namespace cogspan {
namespace {

/// How often something has happened, and when, as far as :ol keeps that.
struct Occasions {
    std::int64_t count = 0;
    std::vector<Time> times; ///< the oldest first

    void add(Time now, std::size_t kept) {
        ++count;
        times.push_back(now);
        trim(kept);
    }

    void absorb(const Occasions& other, std::size_t kept) {
        count += other.count;
        append(times, other.times);
        std::ranges::sort(times);
        trim(kept);
    }

    void trim(std::size_t kept) {
        if (times.size() > kept) times.erase(times.begin(), times.end() - static_cast<std::ptrdiff_t>(kept));
    }

    void serialize(Archive& archive) {
        archive("count", count);
        archive("times", times);
        archive.require(count >= std::ssize(times) && std::ranges::is_sorted(times),
                        "the occasions do not add up");
    }
};

/// What has happened while a chunk was a source.
struct Company {
    Occasions all;
    std::map<Symbol, Occasions> needs;

    void serialize(Archive& archive) {
        archive("all", all);
        archive("needs", needs);
    }
};

/// A chunk that has just left a buffer with source activation.
struct Departure {
    BufferId buffer = 0;
    Symbol name = symbols::nil;
    Chunk chunk;

    void serialize(Archive& archive) {
        archive.buffer("buffer", buffer);
        archive("name", name);
        archive("chunk", chunk);
    }
};

class NeedOdds final : public Module, public Spreading {
public:
    explicit NeedOdds(Simulation& owner)
        : Module(owner), declarative_(owner.module<DeclarativeModule>()), memory_(declarative_.memory()),
          retrieval_(owner.buffer_id("retrieval")), slot_sources_(owner), decay_(0, owner.parameters()) {
        declarative_.use(*this);
        listen(declarative_.search_begun, [this] { context_ = present(); });
        Signals& signals = owner.signals();
        listen(signals.request_completed, [this](BufferId id) {
            if (id == retrieval_) note_need(simulation.buffer(id).original, context_);
        });
        listen(signals.chunk_stored, std::bind_front(&NeedOdds::note_stored, this));
        listen(signals.chunk_cleared, std::bind_front(&NeedOdds::note_departure, this));
    }

    ~NeedOdds() override { declarative_.drop(*this); }

    static bool is_on(const Parameters& parameters) {
        return parameters.on(":eal") && !parameters.unmet_need(":eal");
    }
    bool is_wanted() const override { return is_on(simulation.parameters()); }
    void configure() override {
        const Parameters& parameters = simulation.parameters();
        const Decay decay(static_cast<float>(parameters.number(":eal")), parameters);
        if (decay.timed != decay_.timed && all_.count != 0 && simulation.events_run() != 0)
            throw InputError(":ol cannot change once :eal has learned");
        decay_ = decay;
        prior_weight_ = static_cast<float>(parameters.number(":al-prior-w"));
        prior_count_ = static_cast<float>(parameters.number(":al-prior-p")) * prior_weight_;
        allows_negative_ = parameters.text(":nsji") == "t";
        slot_sources_.configure();
    }

    void reset() override {
        all_ = {};
        needs_.clear();
        company_.clear();
        context_.clear();
        departures_.clear();
    }

    void serialize(Archive& archive) override {
        archive("all", all_);
        archive.require(all_.times.size() == std::min<std::size_t>(all_.count, decay_.timed),
                        "it was saved with other times of needs; use the same :ol");
        archive("needs", needs_);
        archive("company", company_);
        archive("context", context_);
        archive("departures", departures_);
    }

    /// A cleared chunk counts as needed, in the company of its own slots and of what the buffers still hold.
    void handle(const Event& event) override {
        const Departure* left = departures_.take(event.argument);
        if (left == nullptr) return;
        // In ACT-R, a name that a buffer reuses stands for whatever it holds by now.
        const Buffer& buffer = simulation.buffer(left->buffer);
        std::vector<Symbol> sources = present();
        add_sources(buffer.name == left->name ? buffer.chunk : left->chunk, sources);
        note_need(simulation.true_name(left->name).symbol(), sources);
    }

    void gather_sources() override {
        sources_.clear();
        slot_sources_.gather([&](BufferId buffer, Symbol name, float weight) {
            sources_.push_back({buffer, name, weight});
        });
    }

    float spread_to(ChunkId chunk) const override {
        if (sources_.empty()) return 0;
        const Target target = target_of(chunk);
        float spread = 0;
        for (const SpreadShare& source : sources_) spread += source.weight * strength(source.source, target);
        return spread;
    }

    /// Even chunks that never met a source have a strength from it.
    void spread_to_all(std::span<float> activations) const override {
        for (ChunkId id = 0; id < activations.size(); ++id)
            if (std::isfinite(activations[id])) activations[id] += spread_to(id);
    }

    std::vector<SpreadShare> shares(ChunkId chunk) const override {
        std::vector<SpreadShare> shares = sources_;
        for (SpreadShare& share : shares) share.strength = strength(share.source, target_of(chunk));
        return shares;
    }

    std::vector<Link> links() const override {
        std::vector<Link> links;
        for (const auto& [source, company] : company_)
            for (const auto& [name, occasions] : company.needs)
                if (const auto id = memory_.find(name))
                    links.push_back(
                        {.source = source, .target = name, .strength = strength(source, target_of(*id))});
        return links;
    }

private:
    static constexpr Priority after_clearing = 5;

    struct Target {
        Symbol name;
        Time creation;
        float needed, not_needed; ///< F(Ni) and F(~Ni)
    };

    void add_sources(ChunkView chunk, std::vector<Symbol>& sources) const {
        for (const Slot& slot : chunk)
            if (simulation.names_chunk(slot.value)) sources.push_back(slot.value.symbol());
    }

    /// The retrieval buffer spreads, but teaches nothing.
    bool teaches(BufferId id) const { return id != retrieval_ && contains(slot_sources_.buffers(), id); }

    std::vector<Symbol> present() const {
        std::vector<Symbol> sources;
        for (const BufferId id : slot_sources_.buffers())
            if (teaches(id)) add_sources(simulation.buffer(id).chunk, sources);
        return sources;
    }

    void note_departure(BufferId id) {
        const Buffer& buffer = simulation.buffer(id);
        if (teaches(id)) schedule(0, 0, after_clearing, departures_.add({id, buffer.name, buffer.chunk}));
    }

    void note_stored(BufferId id, Symbol name, bool merged) {
        const auto own =
            merged ? company_.extract(simulation.buffer(id).name) : decltype(company_)::node_type();
        if (!own) return;
        Company& company = company_[name];
        company.all.absorb(own.mapped().all, decay_.timed);
        for (const auto& [target, occasions] : own.mapped().needs)
            company.needs[target].absorb(occasions, decay_.timed);
    }

    void note_need(Symbol target, std::span<const Symbol> sources) {
        const Time now = simulation.now();
        const bool in_memory = memory_.find(target).has_value();
        all_.add(now, decay_.timed);
        if (in_memory) needs_[target].add(now, decay_.timed);
        for (const Symbol source : sources) {
            Company& company = company_[simulation.true_name(source).symbol()];
            company.all.add(now, decay_.timed);
            if (in_memory) company.needs[target].add(now, decay_.timed);
        }
    }

    /// The decayed count of the occasions in `some` but not in `except`.
    float frequency(const Occasions& some, const Occasions& except, Time creation) const {
        const auto count = static_cast<float>(some.count - except.count);
        if (count <= 0) return 0;
        // ACT-R takes away every occasion at the time of an excepted one, and so reverses the list.
        times_.clear();
        std::ranges::copy_if(some.times, std::back_inserter(times_),
                             [&](Time time) { return !std::ranges::binary_search(except.times, time); });
        if (except.times.empty()) std::ranges::reverse(times_);
        if (times_.empty()) return single::exp(decay_.optimised(count, creation, simulation.now()));
        return single::exp(decay_.summed(count, creation, simulation.now(), [&](auto take) {
            for (const Time time : times_) take(static_cast<double>(time));
        }));
    }

    template <class T>
    static const T& find_or_none(const std::map<Symbol, T>& items, Symbol name) {
        static const T none;
        const auto found = items.find(name);
        return found != items.end() ? found->second : none;
    }

    Target target_of(ChunkId chunk) const {
        const Time creation = declarative_.base_levels().creation(chunk);
        const Occasions& needed = find_or_none(needs_, memory_.name(chunk));
        return {memory_.name(chunk), creation, frequency(needed, {}, creation), frequency(all_, needed, 0)};
    }

    /// S_ji = ln(P(Cj | Ni) / P(Cj | ~Ni)), each estimated with a prior.
    float strength(Symbol source, const Target& target) const {
        const Company& company = find_or_none(company_, source);
        const Occasions& together = find_or_none(company.needs, target.name);
        const auto id = memory_.find(source);
        const Time creation = id ? declarative_.base_levels().creation(*id) : 0;
        const float if_needed =
            (prior_count_ + frequency(together, {}, target.creation)) / (prior_weight_ + target.needed);
        const float if_not =
            (prior_count_ + frequency(company.all, together, creation)) / (prior_weight_ + target.not_needed);
        const float odds = single::log(if_needed / if_not);
        if (!std::isfinite(odds))
            throw InputError(
                simulation.model().source.name,
                "a strength under :eal has no finite value; keep :eal under 1, and :al-prior-p and "
                ":al-prior-w moderate");
        return allows_negative_ ? odds : std::max(odds, 0.0F);
    }

    DeclarativeModule& declarative_;
    const Memory& memory_;
    const BufferId retrieval_;
    SlotSources slot_sources_;
    Decay decay_;
    float prior_weight_ = 0, prior_count_ = 0;
    bool allows_negative_ = false;

    Occasions all_;
    std::map<Symbol, Occasions> needs_;
    std::map<Symbol, Company> company_;
    std::vector<Symbol> context_; ///< of the latest retrieval
    Pending<Departure> departures_;

    std::vector<SpreadShare> sources_;
    mutable std::vector<Time> times_;
};

ModuleDeclaration declare_need_odds() {
    ParameterDeclaration decay =
        needs(":association=fan",
              number_parameter(":eal", "nil", {0, 5, true},
                               "The decay of experience under ACT-R's associative learning, which "
                               "replaces the fan rule; nil for none"));
    decay.implies = {{":mas", "3.1415927"}, {":sji-hook", "nil"}};
    return {.name = "associative-learning",
            .parameters = {decay,
                           needs(":eal", number_parameter(":al-prior-p", "0.01", {0, 1e6, true},
                                                          "The prior probability that a source is present")),
                           needs(":eal", number_parameter(":al-prior-w", "10", {0, 1e9, true},
                                                          "How many occasions that prior counts for"))},
            .create = [](Simulation& simulation) -> std::unique_ptr<Module> {
                return NeedOdds::is_on(simulation.parameters()) ? std::make_unique<NeedOdds>(simulation)
                                                                : nullptr;
            },
            .when_required = std::vector<Setting>(),
            .adjustable = true};
}

} // namespace

const ModuleDeclaration& need_odds_module() {
    static const ModuleDeclaration declaration = declare_need_odds();
    return declaration;
}

} // namespace cogspan
