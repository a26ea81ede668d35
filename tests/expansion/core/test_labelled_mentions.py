import json
from zlib import crc32

import pytest

from expansion.core.evaluation.mentions import detection_table, read_labelled, undefined_cases
from expansion.core.expander import Expander
from expansion.core.glossary import MemoryGlossary
from tests.expansion.core.small import ENTRIES, TELLER

TEXT = "The ATM's govt, the QZR, the XYZ and the blah."
LABELS = {"mentions": [[4, 7, TELLER], [10, 14], [41, 45]], "optional": [[29, 32]]}


def labelled(tmp_path, row, data=None):
    (tmp_path / "labels.jsonl").write_text(json.dumps(row))
    return read_labelled(tmp_path / "labels.jsonl", data)


def test_precision_and_recall_leave_optional_stretches_out(tmp_path):
    passages = labelled(tmp_path, {"text": TEXT, **LABELS})
    table = detection_table(Expander(MemoryGlossary(ENTRIES), tmp_path), passages)
    assert table[-1] == ["All", "3", "66.7", "66.7"]
    assert [(case.start, case.expansion) for case in undefined_cases(passages)] == [(4, TELLER)]


def test_labels_may_point_into_a_file_that_must_not_have_changed(tmp_path):
    (tmp_path / "news.txt").write_text(f"First line\nSo. {TEXT} More")
    place = {"file": "news.txt", "line": 2, "start": 4, "end": 4 + len(TEXT)}
    row = {**place, **LABELS, "crc32": crc32(TEXT.encode())}
    assert labelled(tmp_path, row, tmp_path)[0].text == TEXT
    with pytest.raises(ValueError, match="--data"):
        labelled(tmp_path, row)
    with pytest.raises(ValueError, match="no longer has the text"):
        labelled(tmp_path, row | {"start": 3}, tmp_path)
    with pytest.raises(ValueError, match="line 1: expected"):
        labelled(tmp_path, {"text": TEXT, "mentions": [4]})
