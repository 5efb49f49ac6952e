"""The sentences that say what is surprising about a prompt."""

import json
from collections.abc import Iterator

from explorer.analysis.chat.conversation import texts_of
from explorer.analysis.chat.ending import known_stops, turn_end, unmasked_ends
from explorer.analysis.chat.origins import Chat
from explorer.analysis.chat.servers import with_parsed_arguments
from explorer.analysis.chat.turns import LATEST_TURNS, turn_changes, turn_starts
from explorer.analysis.chat.unused import is_media, unused_in_messages, unused_keys
from explorer.display.text import quoted, shortened, visible
from explorer.translation import N_, _, listed, ngettext

NO_MASK = N_("The template has no {% generation %} block, so transformers gives no assistant mask.")


def notes_on(chat: Chat) -> list[str]:
    return [
        *_unused(chat),
        *_special_tokens(chat),
        *server_notes(chat),
        *_turns(chat),
        *_mask(chat),
        *_stopping(chat),
    ]


def _unused(chat: Chat) -> Iterator[str]:
    for key in unused_keys(chat):
        yield _("The template used nothing of {key}.").format(key=_shown(key))
    for key, numbers in unused_in_messages(chat):
        yield ngettext(
            "The template used nothing of {key} in message {numbers}.",
            "The template used nothing of {key} in messages {numbers}.",
            len(numbers),
        ).format(key=_shown(key), numbers=listed(map(str, numbers)))


def _special_tokens(chat: Chat) -> Iterator[str]:
    texts = ["\0".join(texts_of(message)) for message in chat.conversation["messages"]]
    whole = "\0".join(texts)
    used = set(chat.document.encoding.ids)
    for token in chat.document.tokenizer.added_tokens:
        if token.special and token.id in used and token.content in whole:
            numbers = [number for number, text in enumerate(texts, 1) if token.content in text]
            yield ngettext(
                "Message {numbers} holds {token}, which is read as special token {id}, not text.",
                "Messages {numbers} hold {token}, which is read as special token {id}, not text.",
                len(numbers),
            ).format(
                numbers=listed(map(str, numbers)),
                token=_shown(token.content),
                id=token.id,
            )


def server_notes(chat: Chat) -> Iterator[str]:
    parsed = with_parsed_arguments(chat.conversation)
    if parsed != chat.conversation and chat.prompt_of(parsed) not in (None, chat.text):
        yield _(
            "Tool call “arguments” went in as a JSON string. Servers parse them first, "
            "which gives other tokens: write them as an object to see those."
        )
    contents = [each.get("content") for each in chat.conversation["messages"]]
    lists = [content for content in contents if content and isinstance(content, list)]
    if any(
        str(each) in chat.text or json.dumps(each, ensure_ascii=False) in chat.text
        for each in lists
    ):
        yield _(
            "The template printed a list of content parts with its brackets and keys. "
            "Servers join the parts first: write the content as a string to see their tokens."
        )
    if any(is_media(part) for content in lists for part in content):
        yield _("The tokens that a model adds for images, sounds and files are not counted.")


def _turns(chat: Chat) -> Iterator[str]:
    for change in turn_changes(chat):
        if change.message > len(chat.conversation["messages"]):
            message = _(
                "Adding another user message would change earlier tokens from #{token}: "
                "{before} becomes {after}."
            )
        else:
            message = _(
                "Adding message {number} changes earlier tokens from #{token}: "
                "{before} becomes {after}."
            )
        yield message.format(
            number=change.message,
            token=change.token,
            before=_shown(change.before),
            after=_shown(change.after),
        )
    if len(turn_starts(chat)) > LATEST_TURNS:
        message = _("Only the last {count} turns were tried for changes to earlier tokens.")
        yield message.format(count=LATEST_TURNS)


def _mask(chat: Chat) -> Iterator[str]:
    if sentence := unmasked_end_note(chat):
        yield sentence


def _stopping(chat: Chat) -> Iterator[str]:
    tokenizer = chat.document.tokenizer
    if (stops := known_stops(tokenizer)) and chat.template in tokenizer.chat.templates.values():
        end = turn_end(tokenizer)
        if end and end.ids and not any(end.stopped_by(stops)):
            yield _(
                "The assistant's turn ends in {token}, but {file} does not stop generation there, "
                "so the model runs on."
            ).format(token=_shown(tokenizer.vocabulary.spelling(end.ids[0])), file=stops.source)


def unmasked_end_note(chat: Chat) -> str | None:
    if not (places := unmasked_ends(chat)):
        return None
    document = chat.document
    token = document.tokenizer.vocabulary.spelling(document.encoding.ids[places[0]])
    return _(
        "{token} ends the answer, but lies outside the template's generation block. It is not "
        "trained on, so the model does not learn to stop."
    ).format(token=_shown(token))


def _shown(text: str) -> str:
    return quoted(" ".join(map(visible, shortened(text, 60).split(" "))))
