"""Says what a comparison covered, and what the files gave it no way to compare."""

from collections.abc import Iterator

from explorer.engine.deployment import GGUF, Deployment
from explorer.engine.tokenizer import Tokenizer
from explorer.translation import _, join_list


def scope_of(a: Tokenizer, b: Tokenizer) -> list[str]:
    ours, theirs = a.deployment, b.deployment
    covered = _(
        "All tokens, roles and chat templates were compared, and ids and decoding on test texts."
    )
    sides = {"A": ours, "B": theirs}
    return [covered, *_stops(sides), *_classes(sides), *_settings(ours, theirs)]


def _stops(sides: dict[str, Deployment[Tokenizer]]) -> Iterator[str]:
    sources = {name: each.stops.source for name, each in sides.items() if each.stops}
    if lacking := [name for name in sides if name not in sources]:
        sentence = _(
            "Stop tokens were not compared: there is no generation_config.json in {sides}."
        )
        yield sentence.format(sides=join_list(lacking))
        return
    sentence = _("Stop tokens were compared, from {a} in A and {b} in B.")
    yield sentence.format(a=sources["A"], b=sources["B"])
    if list(sources.values()).count(GGUF) == 1:
        yield _(
            "llama.cpp also stops at tokens that it knows by their spelling. That is not counted."
        )


def _classes(sides: dict[str, Deployment[Tokenizer]]) -> Iterator[str]:
    runs = [each.transformers for each in sides.values()]
    if lacking := [name for name, each in sides.items() if each.transformers is None]:
        sentence = _(
            "transformers' ids were not compared: no tokenizer_config.json was read for {sides}."
        )
        yield sentence.format(sides=join_list(lacking))
    elif unknown := [run.name for run in runs if run and run.pipeline is None]:
        sentence = _(
            "The class {name} cannot be reproduced, so transformers' ids were not checked."
        )
        yield sentence.format(name=unknown[0])
    else:
        yield _("Ids and decoding were also compared as transformers 5 gives them.")


def _settings(ours: Deployment[Tokenizer], theirs: Deployment[Tokenizer]) -> Iterator[str]:
    if both := [key for key in ours.settings if key in theirs.settings]:
        yield _("These settings were compared: {names}.").format(names=join_list(both))
    if one := [key for key in {**ours.settings, **theirs.settings} if key not in both]:
        sentence = _("Only one side states these, so they were not compared: {names}.")
        yield sentence.format(names=join_list(one))
