"""What makes a vocabulary one for a chat model: a present-day recipe, and a chat template."""

from pathlib import Path

from explorer.corpus.text import read_text
from explorer.errors import FileError
from explorer.training.settings import Settings
from explorer.translation import _

CHATML = (
    "{%- for message in messages %}"
    "{{- '<|im_start|>' + message['role'] + '\\n' + message['content'] + '<|im_end|>\\n' }}"
    "{%- endfor %}"
    "{%- if add_generation_prompt %}{{- '<|im_start|>assistant\\n' }}{%- endif %}"
)


def present_day(vocab_size: int) -> Settings:
    return Settings(
        vocab_size,
        split="o200k",
        digits=1,
        normalize="nfc",
        special=("<|endoftext|>", "<|im_start|>", "<|im_end|>"),
        eos="<|im_end|>",
        pad="<|endoftext|>",
        chat_template=CHATML,
    )


def read_template(path: Path) -> str:
    template = read_text(path).text.replace("\r\n", "\n")
    if path.suffix.lower() == ".json" or "{{" not in template:
        remedy = _("Choose a Jinja file, such as a model's chat_template.jinja.")
        raise FileError(path, _("it is not a chat template"), remedy)
    return template
