"""The terms that the window uses, each in a sentence or two."""

from explorer.translation import N_, _

TERMS = {
    N_("Token"): N_(
        "A piece of text that a model reads as one unit, known to it by a number, its id."
    ),
    N_("Vocabulary"): N_("All the tokens that a tokenizer knows, with their ids."),
    N_("Byte"): N_(
        "UTF-8 stores a character in one to four bytes, written here in hex. 你 is E4 BD A0."
    ),
    N_("Partial token"): N_("A token that holds only some of a character's bytes."),
    N_("Normalization"): N_(
        "Changes made to the text before it is cut, such as lower-casing or removing accents."
    ),
    N_("Pre-token"): N_(
        "A stretch of text, usually a word, that is cut into tokens on its own. No token crosses "
        "from one to the next."
    ),
    N_("Split pattern"): N_("The regular expression that cuts a text into pre-tokens."),
    N_("BPE"): N_(
        "Byte-pair encoding. Training joins the most frequent pair of neighbours into a new "
        "token, again and again."
    ),
    N_("Merge"): N_(
        "One such joining. Encoding repeats the merges in the order they were learned."
    ),
    N_("Unigram"): N_(
        "A model that gives each token a probability, and takes the likeliest way to cut a word."
    ),
    N_("Log probability"): N_(
        "The logarithm of a probability. It is negative, nearer to zero is likelier, and adding "
        "them multiplies the probabilities."
    ),
    N_("WordPiece"): N_(
        "A model that takes the longest token that fits, from the left. ## marks a token that "
        "continues a word."
    ),
    N_("Ġ form"): N_(
        "How byte-level vocabularies write bytes as printable letters. A space is Ġ, and a "
        "newline is Ċ."
    ),
    N_("Spelling"): N_("How the vocabulary's own file writes a token: ▁the, ##ing or <0xE4>."),
    "▁": N_("How SentencePiece writes a space."),
    N_("Unknown token"): N_("Stands for text that the vocabulary cannot spell. That text is lost."),
    N_("Byte fallback"): N_("Spelling a character in bytes when it has no token of its own."),
    N_("Special token"): N_(
        "A token that is a signal and not text, such as BOS at the start and EOS at the end."
    ),
    N_("Chat template"): N_("A model's recipe for turning a list of messages into one text."),
    N_("Premium"): N_(
        "How many times as many tokens a language needs as the reference does for the same meaning."
    ),
    N_("Floor"): N_(
        "The lowest premium that the split pattern allows, however many merges there are."
    ),
}


def meaning(term: str) -> str:
    """What a term says when the pointer rests on it. `term` is in English."""
    return _(TERMS[term])


def spelling_term(byte_level: bool) -> str:
    """The term, in English, for the way in which that kind of vocabulary writes its tokens."""
    return "Ġ form" if byte_level else "Spelling"
