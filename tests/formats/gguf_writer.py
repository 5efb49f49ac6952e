"""Write the metadata of a GGUF file, for tests."""

import struct


def _value(value):
    """The type's number, and the bytes."""
    if isinstance(value, bool):
        return 7, struct.pack("<?", value)
    if isinstance(value, int):
        return 4, struct.pack("<I", value)
    if isinstance(value, float):
        return 6, struct.pack("<f", value)
    if isinstance(value, str):
        return 8, struct.pack("<Q", len(value.encode())) + value.encode()
    items = [_value(item) for item in value]
    return 9, struct.pack("<IQ", items[0][0], len(items)) + b"".join(data for _, data in items)


def gguf_bytes(**tokenizer_keys):
    """Keys go under tokenizer.ggml, except those that hold a dot."""
    data = b"GGUF" + struct.pack("<IQQ", 3, 0, len(tokenizer_keys))
    for key, value in tokenizer_keys.items():
        kind, body = _value(value)
        name = key if "." in key else f"tokenizer.ggml.{key}"
        data += _value(name)[1] + struct.pack("<I", kind) + body
    return data
