"""Checks the chat template by rendering a few short conversations."""

import re
from collections.abc import Iterator

from explorer.analysis.chat.ending import TurnEnd
from explorer.analysis.chat.notes import unmasked_end_note
from explorer.analysis.chat.origins import Chat, special_among
from explorer.analysis.chat.sample import (
    ANSWER,
    QUESTION,
    SYSTEM,
    TOOL,
    Renderer,
    fitted_renderer,
    is_whole,
    main_template,
)
from explorer.analysis.chat.turns import turn_changes
from explorer.analysis.chat.unused import unused_keys
from explorer.analysis.check.finding import MOST_EXAMPLES, Finding, Status, not_run, shown
from explorer.analysis.check.subject import Subject
from explorer.display.lookalikes import contrasted
from explorer.engine.deployment import SPLIT_SPECIAL
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.errors import ExplorerError
from explorer.translation import _, listed, ngettext

# The first are always meant as one token. Some models read the second as text: Llama 2's [INST].
_TOKEN = re.compile(
    r"<[|｜][^\s<>]{1,40}>|<[^\s<>]{1,40}[|｜]>|</?s>|<[be]os>|<(?:start|end)_of_\w+>"
)
_MARKER = re.compile(r"\[/?[A-Z_]{3,}\]")


def chat_template(subject: Subject) -> Iterator[Finding]:
    tokenizer = subject.tokenizer
    if not (templates := tokenizer.chat.templates):
        yield not_run(_("There is no chat template, which is normal for a base model."))
        return
    name = main_template(tokenizer)
    try:
        yield from _findings(subject, fitted_renderer(tokenizer))
    except ExplorerError as error:
        sentence = _("The template cannot render a question and its answer. {error}")
        yield Finding(Status.FAILURE, sentence.format(error=" ".join(str(error).split())))
    if others := [shown(other) for other in templates if other != name]:
        sentence = _("These other templates were not checked: {names}.")
        yield not_run(sentence.format(names=listed(others)))


def _findings(subject: Subject, renderer: Renderer) -> Iterator[Finding]:
    tokenizer, attempt = renderer.tokenizer, renderer.attempt
    asked, chat = renderer.render(QUESTION, asks=True), renderer.render(QUESTION, ANSWER)
    if not is_whole(chat):
        sentence = _("The template leaves out the text of the user or of the assistant.")
        yield Finding(Status.FAILURE, sentence, [chat.text])
        return
    if renderer.in_parts:
        sentence = _("The template needs content as a list of parts, as is normal with images.")
        yield Finding(Status.WARNING, sentence)
    elif renderer.with_tools:
        sentence = _("The template needs tools or documents, as is normal for one made for them.")
        yield Finding(Status.WARNING, sentence)
    else:
        yield Finding(Status.OK, _("The template renders a question and its answer."))
    system, tools = attempt(SYSTEM, QUESTION), attempt(QUESTION, tools=[TOOL])
    yield from _markers([each for each in (chat, asked, system) if each])
    yield from _start(chat)
    yield from _split(chat)
    if subject.turn_end and not subject.stops:  # with stop tokens, their own check is the judge
        yield _end(tokenizer, subject.turn_end)
    if unmasked := unmasked_end_note(chat):
        yield Finding(Status.WARNING, unmasked)
    thought = ANSWER | {"reasoning_content": "Any will do."}
    reasoned = attempt(QUESTION, thought) or chat
    yield from _prompt(asked, chat, reasoned)
    yield from _turns(reasoned)
    if system is None:
        yield Finding(Status.OK, _("It refuses a system message, as some models' do."))
    elif SYSTEM["content"] not in system.text:
        yield Finding(Status.WARNING, _("It ignores a system message."), [system.text])
    if tools is None:
        yield Finding(Status.OK, _("It refuses a request with tools."))
    elif "tools" in unused_keys(tools) and "tool_use" not in tokenizer.chat.templates:
        yield Finding(Status.OK, _("It ignores tools, which is normal for a model without them."))


def _markers(chats: list[Chat]) -> Iterator[Finding]:
    if cut := _cut_apart(chats, _TOKEN):
        sentence = ngettext(
            "The template writes {tokens}, which is not a token of this vocabulary.",
            "The template writes {tokens}, which are not tokens of this vocabulary.",
            len(cut),
        ).format(tokens=listed(map(shown, cut)))
        yield Finding(Status.FAILURE, sentence, cut[:MOST_EXAMPLES])
    elif cut := _cut_apart(chats, _MARKER):
        sentence = _(
            "The template's markers are cut up like any text: {tokens}. "
            "That is normal for models that were trained so, such as Llama 2."
        ).format(tokens=listed(map(shown, cut)))
        yield Finding(Status.WARNING, sentence, cut[:MOST_EXAMPLES])


def _cut_apart(chats: list[Chat], pattern: re.Pattern[str]) -> list[str]:
    """What the pattern finds in the prompts that no single known token covers."""
    found = {}
    for chat in chats:
        encoding = chat.document.encoding
        known = chat.document.tokenizer.vocabulary.kinds[encoding.id_array] != Kind.UNKNOWN
        for match in pattern.finditer(chat.text):
            start, end = (len(chat.text[:at].encode()) for at in match.span())
            if not (known & (encoding.starts <= start) & (encoding.ends >= end)).any():
                found[match[0]] = True
    return list(found)


def _start(chat: Chat) -> Iterator[Finding]:
    tokenizer, ids = chat.document.tokenizer, chat.document.encoding.ids
    bos = tokenizer.role_ids.get("bos", next(iter(tokenizer.prefix_ids), None))
    if bos is None or ids[:1] != [bos]:
        return
    token, opening = tokenizer.vocabulary.spelling(bos), _opening(chat)
    if ids[:2] == [bos, bos]:
        sentence = _("The template writes BOS, {token}, twice.")
        yield Finding(Status.FAILURE, sentence.format(token=shown(token)), [opening])
    elif bos in tokenizer.prefix_ids:
        sentence = _(
            "The template writes {token}, and so does the tokenizer. That is normal, but BOS is "
            "doubled unless the prompt is encoded with add_special_tokens=False."
        )
        yield Finding(Status.WARNING, sentence.format(token=shown(token)), [token + opening])


def _opening(chat: Chat) -> str:
    return chat.document.data[: chat.document.encoding.ends[:4][-1]].decode(errors="ignore")


def _split(chat: Chat) -> Iterator[Finding]:
    tokenizer, encoding = chat.document.tokenizer, chat.document.encoding
    special = encoding.id_array[special_among(tokenizer, encoding)].tolist()
    if special and tokenizer.deployment.settings.get(SPLIT_SPECIAL):
        sentence = _(
            "split_special_tokens is set, so transformers spells the template's {token} as text, "
            "and the model never sees that token."
        )
        token = shown(tokenizer.vocabulary.spelling(special[0]))
        yield Finding(Status.FAILURE, sentence.format(token=token))


def _end(tokenizer: Tokenizer, end: TurnEnd) -> Finding:
    if not end.ids:
        sentence = _("No EOS ends the assistant's turn, so training on it does not teach stopping.")
        return Finding(Status.WARNING, sentence, [end.text])
    if tokenizer.role_ids.get("eos") in end.ids:
        sentence = _("The assistant's turn ends in EOS. Whether generation stops there is unknown.")
        return Finding(Status.OK, sentence, [end.text])
    sentence = _(
        "The assistant's turn ends in {token}, not in EOS. That is normal for models such as "
        "Gemma, but generation must be told to stop there."
    ).format(token=shown(tokenizer.vocabulary.spelling(end.ids[0])))
    return Finding(Status.WARNING, sentence, [end.text])


def _prompt(asked: Chat, *answered: Chat) -> Iterator[Finding]:
    """The model goes on from the generation prompt, so it should have been trained on that."""
    ids, tokenizer = asked.document.encoding.ids, asked.document.tokenizer
    trained = [chat.document.encoding.ids for chat in answered]
    if any(each[: len(ids)] == ids for each in trained):
        return
    same = next((n for n, id_ in enumerate(ids) if trained[0][n : n + 1] != [id_]), 0)
    parts = [tokenizer.decode(each[same:]) for each in (ids, trained[0])]
    prompt, turn = contrasted(parts[0], parts[1])
    sentence = _(
        "The prompt for generation is no prefix of a trained turn: it has {prompt} where the turn "
        "has {turn}. That is normal for models that open their reasoning in the prompt, but "
        "training with this template does not teach it."
    )
    yield Finding(Status.WARNING, sentence.format(prompt=prompt, turn=turn), parts)


def _turns(chat: Chat) -> Iterator[Finding]:
    for change in turn_changes(chat)[:1]:
        before, after = contrasted(change.before, change.after)
        sentence = _(
            "Adding a turn changes earlier tokens: {before} becomes {after}. That is normal for "
            "models that drop earlier reasoning, but breaks prompt caches and multi-turn training."
        ).format(before=before, after=after)
        yield Finding(Status.WARNING, sentence, [change.before, change.after])
