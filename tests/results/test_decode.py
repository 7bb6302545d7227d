import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.readers.catalog import read_catalog
from dashboard.readers.loader import read_paths
from dashboard.results.catalog import BUNDLED_CATALOG
from dashboard.results.history import BUNDLED_HISTORY, read_history
from dashboard.results.text import decode

TABLE = "name,model,users,max_ttft\n{},gpt-oss-120b,3000,600\n"
NAMES = {
    "cp1252": ["Café", "Übersetzung für Büro", "5 €", "£5", "¥300", "1\xa0200", "8 × B200", "Atención", "MLPerf® “x”"],
    "windows-1252": ["Aide à la clientèle", "8×H100", "Réservé 3 ans", "Joe’s box"],
    "cp1250": ["Obsługa klientów", "Příliš žluťoučký", "Ügyfélszolgálati csevegő"],
    "cp1253": ["Συνομιλία υποστήριξης"],
    "cp1254": ["Müşteri desteği"],
    "cp1255": ["שירות לקוחות"],
    "cp1256": ["خدمة العملاء"],
    "cp874": ["บริการลูกค้า"],
    "cp1251": ["Чат поддержки", "Поиск"],
    "gbk": ["内部聊天", "代码助手和文档搜索"],
    "big5": ["客服機器人"],
    "cp932": ["社内チャット", "顧客サポート①"],
    "cp949": ["사내 채팅", "문서 검색"],
    **{name: ["Chat", "社内チャット"] for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "utf-8": ["a+AGE-b", "~{ab~}", "\x1b[32mok\x1b(B\x1b[m", "<meta charset=gbk>é"],
}


@pytest.mark.parametrize(("encoding", "name"), [(key, name) for key, names in NAMES.items() for name in names])
def test_a_table_reads_the_same_however_it_was_saved(encoding, name):
    assert decode(TABLE.format(name).encode(encoding)) == TABLE.format(name)


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0")))
def test_utf_8_is_never_misread(name):
    assert decode(TABLE.format(name).encode()) == TABLE.format(name)


@pytest.mark.parametrize("text", ["", "BM,é\n", "# coding: latin-1\né", "a,1\n" * 100_000 + "é"], ids=len)
def test_utf_8_is_not_judged_by_its_start(text):
    assert decode(text.encode()) == text


def test_starting_with_the_bundled_files_needs_no_detection(monkeypatch):
    monkeypatch.delattr("chardet.detect")
    assert len(read_catalog(BUNDLED_CATALOG)) and read_history(BUNDLED_HISTORY)


def test_a_tree_in_utf_8_needs_no_detection(tree, monkeypatch):
    monkeypatch.delattr("chardet.detect")
    assert len(read_paths([tree]).points) == 10
