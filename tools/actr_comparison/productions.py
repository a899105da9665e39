"""Random productions. Each belongs to a step of the goal, and most lead on to another."""

import math
from collections import defaultdict

from .vocabulary import ATOMS, COLORS, FACTS, KEYS, LOCATION_SLOTS, SLOTS, SOUND_EVENT_SLOTS, VALUES, Dice

PARTIAL_MOVEMENTS = [
    "punch",
    "punch hand left",
    "peck-recoil hand left finger index",
    "peck-recoil hand right r 1",
]
FINGERS = ["index", "middle", "ring", "pinkie"]
BUFFER_QUERIES = [f"buffer {answer}" for answer in ("empty", "full", "requested", "unrequested")]
NEGATED_QUERIES = [f"- buffer {answer}" for answer in ("empty", "full", "failure", "requested")]
STATE_QUERIES = ["state free", "state free", "state busy", "- state error", "error nil"]
FAILURE_QUERIES = ["buffer failure", "state error"]
STAGE_QUERIES = ["preparation free", "processor free", "execution free", "execution busy", "modality free"]
OWN_QUERIES = {
    "retrieval": [*FAILURE_QUERIES, "recently-retrieved t", "recently-retrieved nil"],
    "visual-location": [*FAILURE_QUERIES, "attended t", "attended nil", "attended new"],
    "visual": [
        *FAILURE_QUERIES,
        *STAGE_QUERIES,
        "scene-change t",
        "scene-change nil",
        "scene-change-value 0.4",
    ],
    "aural-location": [*FAILURE_QUERIES, "attended t", "attended nil", "finished t", "finished nil"],
    "aural": FAILURE_QUERIES + STAGE_QUERIES,
    "manual": [*STAGE_QUERIES, "last-command press-key", "- last-command none"],
    "blending": FAILURE_QUERIES,
    "vocal": [*STAGE_QUERIES, "last-command speak"],
}


class Production:
    def __init__(self, dice: Dice, features: set[str], buffers: list[str]) -> None:
        self.dice = dice
        self.features = features
        self.buffers = buffers
        self.conditions: list[str] = []
        self.actions: list[str] = []
        self.matched = ["goal"]
        self.variables: dict[str, list[str]] = defaultdict(list)
        self.queried: dict[str, str] = {}
        # Compilation passes over productions with modifiers, overwrites or unsafe Lisp.
        self.plain = self.uses("compilation", 0.9)
        self.safe = "safe-" if self.plain else ""

    def text(self, name: str) -> str:
        return "\n   ".join([f"(p {name}", *self.conditions, "==>", *self.actions]) + ")"

    def uses(self, feature: str, probability: float) -> bool:
        return feature in self.features and self.dice.chance(probability)

    def bind(self, sort: str) -> str:
        variable = f"={sort}{len(self.variables[sort])}"
        self.variables[sort].append(variable)
        return variable

    def value(self, sort: str) -> str:
        if self.variables[sort] and self.dice.chance(0.6):
            return self.dice.choice(self.variables[sort])
        return self.dice.choice(VALUES[sort])

    def slot_name(self, slot: str) -> str:
        dynamic = SLOTS[slot] == "name" and self.variables["field"] and self.uses("dynamic", 0.5)
        return self.variables["field"][0] if dynamic else slot

    def test(self, slot: str, sort: str, plain: bool = False) -> str:
        if plain:
            return f"{slot} {'nil' if self.dice.chance(0.1) else self.value(sort)}"
        if self.dice.chance(0.12):
            return f"{self.dice.choice(['', '- '])}{slot} nil"
        modifiers = ["", "- ", "< ", "> ", "<= ", ">= "] if sort == "number" else ["", "", "- "]
        return f"{self.dice.choice(modifiers)}{slot} {self.value(sort)}"

    def slot_values(self, most: int) -> str:
        slots = self.dice.some(list(SLOTS), 1, most)
        # A dynamic slot could be the same as another of the action's, so it comes alone.
        names = [self.slot_name(slots[0])] if len(slots) == 1 else slots
        values = ["nil" if self.dice.chance(0.06) else self.stored_value(SLOTS[slot]) for slot in slots]
        return " ".join(f"{name} {value}" for name, value in zip(names, values, strict=True))

    def stored_value(self, sort: str) -> str:
        if sort == "name" and self.uses("buffer-values", 0.35):
            return "=" + self.dice.choice(self.matched)
        return self.value(sort)

    # Conditions

    def match_slots(self, slots: dict[str, str], dynamic: bool = False) -> str:
        parts = []
        for slot in self.dice.some(list(slots), 0, 3):
            name = self.slot_name(slot) if dynamic else slot
            if self.dice.chance(0.3) or (name != slot and slots[slot] == "field"):
                parts.append(self.test(name, slots[slot], self.plain))
            else:
                parts.append(f"{name} {self.bind(slots[slot])}")
        return " ".join(parts)

    def match(self, buffer: str) -> None:
        if buffer == "blending":
            tests = self.match_slots({**SLOTS, "amount": "mean"})
        elif buffer in ("retrieval", "imaginal"):
            isa = self.dice.choice(["", "", "isa fact ", "isa marked "])
            tests = isa + self.match_slots(SLOTS, dynamic=True)
        elif buffer == "visual-location":
            tests = self.match_slots(LOCATION_SLOTS)
        elif buffer == "visual":
            tests = f"line nil value {self.bind('string')} screen-pos {self.bind('place')}"
        elif buffer == "aural-location":
            tests = self.match_slots(SOUND_EVENT_SLOTS)
        elif buffer == "aural":
            tests = f"content {self.bind('content')} kind {self.bind('name')}"
        elif buffer == "temporal":
            tests = f"ticks {self.bind('number')}"
        else:
            return self.query(buffer)
        self.matched.append(buffer)
        self.conditions.append(f"={buffer}> {tests}")

    def query(self, buffer: str) -> None:
        queries = BUFFER_QUERIES + STATE_QUERIES + OWN_QUERIES.get(buffer, [])
        queries += NEGATED_QUERIES if "corners" in self.features else ["- buffer full"]
        queries = [query for query in queries if not (self.plain and query.startswith("-"))]
        self.queried[buffer] = self.dice.choice(queries)
        self.conditions.append(f"?{buffer}> {self.queried[buffer]}")

    def arithmetic(self) -> str:
        a, b = self.value("number"), self.value("number")
        forms = [f"(+ {a} {b})", f"(- {a} {b})", f"(* {a} 0.7)", f"(max {a} {b})", f"(mod (round {a}) 3)"]
        if self.uses("noise", 0.3):
            forms = ["(act-r-random 4)", "(act-r-random 2.5)", "(act-r-noise 0.5)", "(randomize-time 1.5)"]
        return self.dice.choice([*forms, f"(if (< {a} {b}) {a} (1+ {b}))", f"(/ {a} 4.0)", f"(abs {a})"])

    def add_conditions(self, step: int, others: int) -> None:
        self.conditions.append(f"=goal> step {step} {self.match_slots(SLOTS) if others else ''}")
        for buffer in self.dice.some(self.buffers, others, others):
            if self.dice.chance(0.7):
                self.match(buffer)
            else:
                self.query(buffer)
        if others and self.dice.chance(0.05):
            self.query("goal")
        if others and self.uses("expressions", 0.25):
            self.conditions.append(f"!{self.safe}eval! (>= {self.arithmetic()} {self.value('number')})")
        if self.uses("expressions", 0.25):
            expression = self.arithmetic()
            self.conditions.append(f"!{self.safe}bind! {self.bind('number')} {expression}")

    # Actions

    def chunk(self) -> str:
        """For an indirect action."""
        held = [f"={buffer}" for buffer in self.matched if buffer in ("retrieval", "imaginal")]
        return self.dice.choice(self.dice.choice([FACTS + ATOMS, held or FACTS]))

    def retrieval_request(self) -> str:
        if self.variables["name"] and self.uses("indirect", 0.1):
            chunk = self.dice.choice(self.variables["name"])
            return (
                f"({chunk} :recently-retrieved nil)"
                if not self.plain and self.uses("corners", 0.5)
                else chunk
            )
        if self.uses("indirect", 0.15):
            return self.chunk()
        slots = self.dice.some(list(SLOTS), 1, 2)
        parts = [self.test(self.slot_name(slot), SLOTS[slot]) for slot in slots]
        if self.uses("finsts", 0.5):
            parts.append(":recently-retrieved " + self.dice.choice(["nil", "nil", "t", "reset"]))
        if self.uses("partial", 0.1):
            parts.append(":mp-value " + self.dice.choice(["nil", "0.7"]))
        if self.uses("subsymbolic", 0.1):
            parts.append(f":rt-value {self.dice.between(-1, 0.5)}")
        return " ".join(parts)

    def blending_request(self) -> str:
        parts = [
            self.test(slot, SLOTS[slot]) for slot in self.dice.some(["head", "tail", "label", "field"], 0, 2)
        ]
        parts += self.dice.some(
            [":ignore-slots (label tail)", ":do-not-generalize (head field)", "> amount 1"], 0, 2
        )
        return " ".join(parts)

    def search_request(self) -> str:
        dice = self.dice
        tests = [
            f"color {dice.choice(COLORS)}",
            "kind text",
            "- kind oval",
            f"> screen-y {dice.randint(300, 500)}",
        ]
        tests += [
            "> screen-x current",
            "- screen-y current",
            "screen-y highest",
            "- screen-x lowest",
            "width lowest",
        ]
        parts = dice.some(tests, 0, 2)
        if dice.chance(0.6):
            parts.append(":attended " + dice.choice(["nil", "nil", "t", "new"]))
        if dice.chance(0.25):
            targets = ["current", "current-x", "current-y", "clockwise", "counterclockwise", *self.places()]
            return " ".join([*parts, "kind text :nearest " + dice.choice(targets)])
        if self.uses("noise", 0.5):
            return " ".join(parts)
        parts.append(
            f"screen-x {dice.choice(['lowest', 'highest'])} height {dice.choice(['lowest', 'highest'])}"
        )
        # ACT-R garbles a nil in this form of set-visloc-default.
        sets_default = dice.chance(0.08) and ":attended nil" not in parts
        return ("isa set-visloc-default " if sets_default else "") + " ".join(parts)

    def places(self) -> list[str]:
        return self.variables["place"] + (["=visual-location"] if "visual-location" in self.matched else [])

    def visual_request(self) -> str:
        if self.uses("tracking", 0.7 if "visual" in self.matched else 0.2):
            return "cmd start-tracking"
        if not self.places():
            return "cmd " + self.dice.choice(["clear", "clear-scene-change", "clear-all-finsts"])
        place = self.dice.choice(self.places())
        return (
            f"cmd assign-finst location {place}"
            if self.dice.chance(0.1)
            else f"isa move-attention screen-pos {place}"
        )

    def manual_request(self) -> str:
        dice = self.dice
        if self.uses("mouse", 0.85):
            if self.places():
                return "cmd move-cursor " + (
                    "object =visual" if "visual" in self.matched else "loc =visual-location"
                )
            return "cmd " + dice.choice(["click-mouse"] * 3 + ["hand-to-mouse"] * 3 + ["hand-to-home"])
        finger = f"hand {dice.choice(['left', 'right'])} finger {dice.choice(FINGERS)}"
        reach = f"{finger} r {dice.choice([1, 2])} theta -1.57"
        others = [
            f"punch {finger}",
            f"peck-recoil {reach}",
            f"prepare style punch {finger}",
            # ACT-R fails if it is to execute a movement that lacks some features.
            "execute"
            if "corners" not in self.features
            else f"prepare style {dice.choice(PARTIAL_MOVEMENTS)}",
            "clear",
        ]
        others += [
            f"prepare style peck-recoil {reach}",
            "hand-to-home hand left",
            f"press-key key {self.value('string')}",
        ]
        others += [f"peck hand left finger {dice.choice(FINGERS)} r 1 theta 0"]
        if "corners" in self.features:
            others += [
                f"peck-recoil {finger} r 1 theta {dice.randint(-6, 6) * math.pi / 6:.7f}" for _ in range(5)
            ]
        others += [f"point-hand-at-key hand left to-key {dice.choice('rtvg')}"]
        return "cmd " + (f'press-key key "{dice.choice(KEYS)}"' if dice.chance(0.5) else dice.choice(others))

    def request(self, buffer: str) -> str:
        dice = self.dice
        if buffer == "retrieval":
            return self.retrieval_request()
        if buffer == "blending":
            return self.blending_request()
        if buffer == "imaginal":
            if self.uses("indirect", 0.2):
                return self.chunk()
            return dice.choice(["", "isa marked "]) + self.slot_values(3)
        if buffer == "visual-location":
            return self.search_request()
        if buffer == "visual":
            return self.visual_request()
        if buffer == "manual":
            return self.manual_request()
        if buffer == "vocal":
            command = dice.choice(["speak", "speak", "subvocalize"])
            return "cmd clear" if dice.chance(0.1) else f"cmd {command} string {self.value('string')}"
        if buffer == "aural-location":
            tests = dice.some([":attended nil", ":finished t", "kind tone", "- location self"], 0, 2)
            return " ".join(
                tests + ([] if self.uses("noise", 0.5) else ["onset " + dice.choice(["lowest", "highest"])])
            )
        if buffer == "aural":
            return "event =aural-location" if "aural-location" in self.matched else "cmd clear"
        return "isa time" if dice.chance(0.8) else "cmd clear"

    def act_on_matched(self, buffer: str) -> None:
        choices = ["", "", f"={buffer}>", f"-{buffer}>"]
        if buffer in ("retrieval", "imaginal"):
            choices.append(f"={buffer}> {self.slot_values(2)}")
        if buffer in ("visual-location", "aural-location", "visual") and self.uses("corners", 0.7):
            choices.append(f"={buffer}> mark t")
        if buffer == "imaginal":
            choices.append(f"*imaginal> {self.slot_values(2)}")
        if buffer == "imaginal" and "indirect" in self.features:
            choices += [f"{sign}imaginal> {self.chunk()}" for sign in "@=*"]
            choices.append(f"@imaginal> {self.slot_values(2)}")
        if action := self.dice.choice(choices):
            self.actions.append(action)

    def add_actions(self, next_step: int) -> None:
        dice = self.dice
        binding = ""
        if self.uses("expressions", 0.3):
            expression = self.arithmetic()
            binding = f"!{self.safe}bind! {self.bind('number')} {expression}"
        if shown := [
            variable
            for sort in ("name", "number", "string", "field", "content")
            for variable in self.variables[sort]
        ]:
            self.actions.append(f"!output! ({' '.join(shown)})")
        # The last digit of a mean depends on the order in which activation is added up.
        self.actions += [f'!output! ("~,2f" {mean})' for mean in self.variables["mean"]]
        if binding:
            self.actions.insert(len(self.actions) if self.uses("corners", 0.5) else 0, binding)
        for buffer, query in self.queried.items():
            if query == "buffer failure" and self.uses("corners", 0.5):
                self.actions.append(dice.choice([f"={buffer}>", f"={buffer}>", f"@{buffer}> head ash"]))
        prefix = dice.choice(["=", "=", "=", "=", "*", "+"])
        if self.uses("indirect", 0.08):
            self.actions.append(f"{dice.choice('+@=')}goal> start")
        else:
            self.actions.append(
                f"{prefix}goal> step {next_step} {self.slot_values(4 if prefix == '+' else 2)}"
            )
        if (unmatched := dice.choice(self.buffers)) not in self.matched and dice.chance(0.1):
            self.actions.append(f"-{unmatched}>")
        if len(self.matched) > 2 and dice.chance(0.02):
            self.actions.append("!stop!")
        for buffer in self.matched[1:]:
            self.act_on_matched(buffer)

        # What has been found is usually put to use.
        wanted = dice.some(self.buffers, 1, 2)
        if "visual" in wanted and not self.places() and dice.chance(0.7):
            wanted[wanted.index("visual")] = "visual-location"
        if "visual-location" in self.matched:
            wanted.append("visual")
        if self.places() and self.uses("mouse", 0.7):
            wanted.append("manual")
        if "aural-location" in self.matched:
            wanted.append("aural")
        self.actions += [f"+{buffer}> {self.request(buffer)}" for buffer in dict.fromkeys(wanted)]
