"""The bundled sentence encoder."""

MASK = "[MASK]"
#: The words that it reads on each side of a mention.
WINDOW_WORDS = 16
MAX_PIECES = 56
LABEL_PIECES = 24
#: A sentence's vector is the mean of its pieces' vectors, plus this much of the mask's.
MASK_SHARE = 0.5
NETWORK, TOKENIZER = "encoder.onnx", "tokenizer.json"
