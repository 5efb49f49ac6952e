"""Well-known tokenizers, by short name."""

from dataclasses import dataclass

from explorer.translation import N_


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    about: str
    repository: str = ""  # On Hugging Face. Without one, it is a rank file of OpenAI's.
    gated: bool = False

    @property
    def source(self) -> str:
        """What to load. A folder may well be called gpt2, so the longer name is safer."""
        return self.repository or self.name


# fmt: off
ENTRIES = (
    Entry("gpt2", "GPT-2", N_("The classic byte-level BPE"), "openai-community/gpt2"),
    Entry("o200k_base", "o200k_base", "OpenAI GPT-4o, GPT-4.1, GPT-5, o1, o3"),
    Entry("cl100k_base", "cl100k_base", N_("OpenAI GPT-4, GPT-3.5, embeddings")),
    Entry("o200k_harmony", "o200k_harmony", "OpenAI gpt-oss"),
    Entry("p50k_base", "p50k_base", "OpenAI Codex, text-davinci-003"),
    Entry("r50k_base", "r50k_base", "OpenAI GPT-3"),
    Entry("qwen3", "Qwen3", "Alibaba", "Qwen/Qwen3-8B"),
    Entry("deepseek-v3", "DeepSeek-V3", "DeepSeek", "deepseek-ai/DeepSeek-V3"),
    Entry("llama4", "Llama 4", "Meta", "meta-llama/Llama-4-Scout-17B-16E-Instruct", gated=True),
    Entry("llama3", "Llama 3.1", "Meta", "meta-llama/Llama-3.1-8B-Instruct", gated=True),
    Entry("llama2", "Llama 2", "Meta", "meta-llama/Llama-2-7b-chat-hf", gated=True),
    Entry("gemma3", "Gemma 3", "Google", "google/gemma-3-1b-it", gated=True),
    Entry("mistral-nemo", "Mistral NeMo", "Tekken", "mistralai/Mistral-Nemo-Instruct-2407"),
    Entry("mistral-7b", "Mistral 7B", N_("Byte fallback"), "mistralai/Mistral-7B-Instruct-v0.3"),
    Entry("phi-4", "Phi-4", "Microsoft", "microsoft/phi-4"),
    Entry("smollm2", "SmolLM2", N_("A small chat model"), "HuggingFaceTB/SmolLM2-135M-Instruct"),
    Entry("gpt-neox", "GPT-NeoX", N_("Also Pythia"), "EleutherAI/gpt-neox-20b"),
    Entry("bert-base-uncased", "BERT", N_("English WordPiece"), "google-bert/bert-base-uncased"),
    Entry("bert-base-multilingual-cased", "Multilingual BERT", "WordPiece",
          "google-bert/bert-base-multilingual-cased"),
    Entry("roberta-base", "RoBERTa", N_("English byte-level BPE"), "FacebookAI/roberta-base"),
    Entry("xlm-roberta-base", "XLM-R", N_("Multilingual Unigram"), "FacebookAI/xlm-roberta-base"),
    Entry("t5-small", "T5", "Unigram", "google-t5/t5-small"),
    Entry("whisper-tiny", "Whisper", N_("Multilingual speech"), "openai/whisper-tiny"),
)
# fmt: on


def find(source: str) -> Entry | None:
    """The entry with that name, title or repository, in any letter case."""
    wanted = source.casefold()
    for entry in ENTRIES:
        if wanted in (entry.name, entry.title.casefold(), entry.source.casefold()):
            return entry
    return None
