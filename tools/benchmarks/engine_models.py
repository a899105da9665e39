"""The models that the engine is timed on. Every isa is written out, so that any ACT-R reads them."""

import random
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


def model(name: str, *forms: str) -> str:
    return f"(clear-all)\n(define-model {name}\n" + "\n".join(forms) + "\n)\n"


def memory(chunks: Iterable[str]) -> str:
    return "(add-dm\n" + "".join(f" ({chunk})\n" for chunk in chunks) + ")"


def words(names: Iterable[str]) -> str:
    return memory(f"{name} isa chunk" for name in names)


def in_a_ring(items: list[Item]) -> list[tuple[Item, Item]]:
    """Each with the next, and the last with the first."""
    return list(zip(items, items[1:] + items[:1], strict=True))


def cycle() -> str:
    """Four productions that pass the goal round."""
    phases = ["lift", "throw", "beat", "wind"]
    return model(
        "a-cycle",
        "(sgp :v nil)",
        "(chunk-type loom phase front back)",
        words([*phases, "wool", "flax"]),
        memory(["weave isa loom phase lift front wool back flax"]),
        *(
            f"(p do-{phase} =goal> isa loom phase {phase} front =f back =b - back =f"
            f" ==> =goal> phase {following} front =b back =f)"
            for phase, following in in_a_ring(phases)
        ),
        "(goal-focus weave)",
    )


def crowded_memory(draw: random.Random) -> str:
    """10,000 chunks, all candidates in every retrieval, with learning, spreading, mismatch and noise."""
    ports, cargoes = [f"port{i}" for i in range(100)], [f"cargo{i}" for i in range(100)]
    voyages = [
        f"v{i}-{j} isa voyage origin {port} cargo {cargo}"
        f" onward {draw.choice(ports)} load {draw.choice(cargoes)}"
        for i, port in enumerate(ports)
        for j, cargo in enumerate(cargoes)
    ]
    neighbours = [
        f"({names[i]} {names[i + gap]} {-0.2 * gap:.1f})"
        for names in (ports, cargoes)
        for i in range(100)
        for gap in (1, 2, 3)
        if i + gap < 100
    ]
    return model(
        "b-memory",
        "(sgp :v nil :esc t :bll 0.5 :ol t :mas 6 :ga 1 :mp 2 :ans 0.3 :lf 0.1 :rt -10)",
        "(chunk-type voyage origin cargo onward load)",
        "(chunk-type trader phase here hold)",
        words([*ports, *cargoes, "ask", "wait"]),
        memory(voyages),
        memory(["trip isa trader phase ask here port0 hold cargo0"]),
        "(set-all-base-levels 5 -1000)",
        f"(set-similarities {' '.join(neighbours)})",
        "(p ask =goal> isa trader phase ask here =p hold =c"
        " ==> =goal> phase wait +retrieval> isa voyage origin =p cargo =c)",
        "(p sail =goal> isa trader phase wait =retrieval> isa voyage onward =p load =c"
        " ==> =goal> phase ask here =p hold =c)",
        "(goal-focus trip)",
    )


def many_rules(draw: random.Random) -> str:
    """500 productions, of which one matches at a time, in a shuffled ring."""
    yards, wagons = [f"yard{i}" for i in range(50)], [f"wagon{i}" for i in range(10)]
    places = [(yard, wagon) for yard in yards for wagon in wagons]
    ring = places.copy()
    draw.shuffle(ring)
    following = dict(in_a_ring(ring))
    return model(
        "c-rules",
        "(sgp :v nil)",
        "(chunk-type shunt yard wagon front back)",
        words([*yards, *wagons, "engine", "brake"]),
        memory(["train isa shunt yard yard0 wagon wagon0 front engine back brake"]),
        *(
            "(p move-{0}-{1} =goal> isa shunt yard {0} wagon {1} front =f back =b"
            " ==> =goal> yard {2} wagon {3} front =b back =f)".format(*place, *following[place])
            for place in places
        ),
        "(goal-focus train)",
    )


def short_trial() -> str:
    """11 firings and 5 noisy retrievals, to be reset and run many times."""
    return model(
        "d-resets",
        "(sgp :v nil :esc t :bll 0.5 :ans 0.25 :lf 0.2 :rt -6)",
        "(chunk-type hop from to)",
        "(chunk-type rider phase at end)",
        words([*(f"stop{i}" for i in range(21)), "ask", "wait"]),
        memory(
            [
                *(f"hop{i} isa hop from stop{i} to stop{i + 1}" for i in range(20)),
                "ride isa rider phase ask at stop0 end stop5",
            ]
        ),
        "(set-all-base-levels 10 -100)",
        "(p ask =goal> isa rider phase ask at =s - end =s ==> =goal> phase wait +retrieval> isa hop from =s)",
        "(p advance =goal> isa rider phase wait =retrieval> isa hop to =n ==> =goal> phase ask at =n)",
        "(p alight =goal> isa rider phase ask at =s end =s ==> -goal>)",
        "(goal-focus ride)",
    )


HEBBIAN = "(sgp :association hebbian :al-variants (s-c) :al-link-decay 0.5 :al-fading 0.001)"
ASSOCIATIVE_LEARNING = "(sgp :eal 0.5 :al-show nil :nsji t)"


def learned_links() -> str:
    """Asks in turn for each of 10,000 chunks, all candidates. The requests do not depend on the results."""
    ports, cargoes = [f"port{i}" for i in range(625)], [f"cargo{i}" for i in range(16)]
    return model(
        "e-links",
        "(sgp :v nil :esc t :bll 0.5 :ol t :ga 1 :mp 2 :ans 0.3 :lf 0 :rt -10)",
        HEBBIAN,
        "(chunk-type voyage origin cargo) (chunk-type stage next) (chunk-type trader here hold)",
        memory(
            f"{name} isa stage next {following}" for name, following in in_a_ring(ports) + in_a_ring(cargoes)
        ),
        memory(
            f"{port}-{cargo} isa voyage origin {port} cargo {cargo}" for port in ports for cargo in cargoes
        ),
        "(set-all-base-levels 5 -1000)",
        "(p ask =goal> isa trader here =p hold =c ?retrieval> state free buffer empty"
        " ==> +retrieval> isa voyage origin =p cargo =c)",
        "(p sail =goal> isa trader here =p hold =c =retrieval>"
        " ==> !bind! =q (chunk-slot-value-fct =p 'next) !bind! =d (chunk-slot-value-fct =c 'next)"
        " =goal> here =q hold =d)",
        "(goal-focus (isa trader here port0 hold cargo0))",
    )


def blending(draw: random.Random) -> str:
    """Each blend is of a number in 10,000 chunks, with learning, mismatch and noise."""
    ports = [f"port{i}" for i in range(100)]
    return '(require-extra "blending")\n' + model(
        "g-blending",
        "(sgp :v nil :esc t :bll 0.5 :ol t :mp 2 :ans 0.3 :lf 0 :rt -10)",
        "(chunk-type sale port price) (chunk-type trader here estimate)",
        words(ports),
        memory(f"sale{i} isa sale port {ports[i % 100]} price {draw.randrange(1000)}" for i in range(10_000)),
        "(set-all-base-levels 5 -1000)",
        "(p ask =goal> isa trader here =p ?blending> state free buffer empty"
        " ==> +blending> isa sale port =p)",
        *(
            f"(p leave-{port} =goal> isa trader here {port} =blending> isa sale price =price"
            f" ==> =goal> here {following} estimate =price @blending>)"
            for port, following in in_a_ring(ports)
        ),
        "(goal-focus (isa trader here port0))",
    )


def ring(chunks: int, lap: int, settings: str = "", goal_action: str = "=goal> at =n") -> str:
    """Exact retrievals that go round the first `lap` of `chunks` chunks, one candidate each."""
    return model(
        "ring",
        f"(sgp :esc t :bll 0.5 :ans 0.25 :lf 0 :rt -100 {settings})",
        "(chunk-type hop kind from to) (chunk-type rider at count)",
        memory(f"hop{i} isa hop kind 1 from {i} to {(i + 1) % lap}" for i in range(chunks)),
        "(goal-focus (isa rider at 0 count 0))",
        "(p ask =goal> at =n ?retrieval> state free buffer empty ==> +retrieval> kind 1 from =n)",
        f"(p advance =goal> count =c =retrieval> to =n ==> {goal_action})",
    )


def similar(chunks: int) -> str:
    """Every two chunks have a similarity, all in one command."""
    pairs = (f"(c{i} c{j} -0.5)" for i in range(chunks) for j in range(i))
    names = words(f"c{i}" for i in range(chunks))
    return model("similar", "(sgp :esc t :mp 1)", names, f"(set-similarities {' '.join(pairs)})")


def compiling(lap: int) -> str:
    """Each hop of the ring becomes a production. Their utility is low, so composing never stops."""
    return model(
        "compiling",
        "(sgp :v nil :esc t :epl t :ul t :alpha 0.0001 :iu 10 :lf 0)",
        "(chunk-type hop from to) (chunk-type rider at step)",
        memory(f"hop{i} isa hop from {i} to {(i + 1) % lap}" for i in range(lap)),
        "(goal-focus (isa rider at 0 step 0))",
        "(p ask =goal> isa rider at =n step 0 ==> =goal> step 1 +retrieval> isa hop from =n)",
        "(p advance =goal> isa rider step 1 =retrieval> isa hop to =n ==> =goal> at =n step 0)",
        "(spp advance :reward 10)",
    )


def against_act_r() -> dict[str, str]:
    draw = random.Random(20240611)
    return {
        "a-cycle": cycle(),
        "b-memory": crowded_memory(draw),
        "c-rules": many_rules(draw),
        "d-resets": short_trial(),
        "e-links": learned_links(),
        "f-compilation": compiling(100),
        "g-blending": blending(draw),
    }


def for_act_r(text: str) -> str:
    """ACT-R learns links by its own extra."""
    if HEBBIAN not in text:
        return text
    return '(require-extra "associative-learning")\n' + text.replace(HEBBIAN, ASSOCIATIVE_LEARNING)
